/* The sequences of labels that a net allows, by the subset construction on its whole graph. */
#pragma once

#include "petri/net.h"

typedef struct Runs Runs;

/* nullptr if the net has more markings than that. The net must outlive the result. */
Runs *runs_new(const Net *net, uint64_t most_states);
void runs_free(Runs *runs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runs, runs_free)

/* The complete runs of at most so many steps, sorted: "a b | b a". The empty run is "-". */
char *runs_list(const Runs *runs, uint32_t longest);

/* A shortest run that `left` has and `right` lacks, with "(end)" after a complete one; or nullptr.
 */
char *runs_extra(const Runs *left, const Runs *right);
