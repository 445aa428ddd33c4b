/* Disjoint sets of numbers, as a forest: each number leads on to the leader of its set. */
#pragma once

#include <stdint.h>

/* It shortens the way for the next time. */
static inline uint32_t leader_of(uint32_t *leaders, uint32_t member)
{
    while (leaders[member] != member) {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    return member;
}
