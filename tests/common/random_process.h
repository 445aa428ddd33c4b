#pragma once

#include <stdint.h>

/* A small process that uses any part of the language, with links across everything that they may
 * cross, and no cycle. It always completes. The same seed gives the same document. */
char *random_process(uint32_t seed);
