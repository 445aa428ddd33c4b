/* What a scope's pattern needs in order to be compensated. */
#pragma once

#include "patterns/kit.h"

/* Records that the scope has completed (C1). Gives the place before that. */
Place install_snapshot(Builder *b, const Step *scope, Place installed);

/* A scope that starts again forgets what its children did last time. Gives the place after that. */
Place forget_snapshots(Builder *b, const Step *scope, Place entered);

/* The scope's compensation handler, as a subroutine for the compensate activities of its owner. */
void compensation_handler_pattern(Builder *b, const Step *scope);
