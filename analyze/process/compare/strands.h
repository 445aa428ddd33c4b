/* A fragment that opens with one split and closes with one join falls into strands that share no
 * place and no letter. Its runs are all interleavings of theirs, so each is compared alone. */
#pragma once

#include "analyze/process/compare/contrast.h"

/* Have the two fragments the same runs? One of any other shape counts as a single strand. False
 * also at a limit. */
bool strands_agree(const View views[SIDE_COUNT], Budget *budget);
