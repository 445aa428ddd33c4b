/* Process structure trees and their statistics. Each function appends to `out`. */
#pragma once

#include "analyze/graph/tree.h"

void text_forest(GString *out, const Forest *forest);
void json_forest(GString *out, const Forest *forest);

void text_tree_statistics(GString *out, const TreeStatistics *statistics);
void json_tree_statistics(GString *out, const TreeStatistics *statistics);
