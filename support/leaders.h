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

/* The lower of the two leaders leads the union. */
static inline void leaders_unite(uint32_t *leaders, uint32_t one, uint32_t other)
{
    const uint32_t a = leader_of(leaders, one), b = leader_of(leaders, other);
    leaders[a > b ? a : b] = a > b ? b : a;
}
