/* Changes XML as a tree. Changes to its bytes rarely get past the parser, to the readers. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* libFuzzer's own mutation of bytes, which also draws on its dictionary. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

/* In place. Gives the new size; or 0, with the data unchanged, if it is no XML or would not fit. */
size_t mutate_xml(uint8_t *data, size_t size, size_t capacity, uint32_t seed);
