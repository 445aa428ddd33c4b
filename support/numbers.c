#include "support/numbers.h"

#include "support/order.h"

#include <stdlib.h>

/* Up to here, insertion beats qsort's call for each comparison. */
enum { FEW = 24 };

uint32_t sort_distinct(uint32_t *numbers, uint32_t count)
{
    if (count > FEW)
        qsort(numbers, count, sizeof *numbers, compare_numbers);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t number = numbers[i];
        uint32_t at = kept;
        while (at > 0 && numbers[at - 1] > number)
            at--;
        if (at > 0 && numbers[at - 1] == number)
            continue;
        for (uint32_t moved = kept++; moved > at; moved--)
            numbers[moved] = numbers[moved - 1];
        numbers[at] = number;
    }
    return kept;
}

uint32_t find_sorted(const uint32_t *numbers, uint32_t count, uint32_t wanted)
{
    const uint32_t *found =
        count > 0 ? bsearch(&wanted, numbers, count, sizeof wanted, compare_numbers) : nullptr;
    return found != nullptr ? (uint32_t)(found - numbers) : count;
}
