/* The token game, written plainly: it replays what the fast engines find. */
#pragma once

#include "petri/net.h"

/* A firing sequence from the initial marking: a GArray of Transition. */
typedef GArray Run;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, g_array_unref)

Run *run_new();

static inline Transition run_step(const Run *run, uint32_t index)
{
    return g_array_index(run, Transition, index);
}

/* A marking is a token count for each place. Free it with g_free. */
uint32_t *marking_initial(const Net *net);
bool marking_enables(const Net *net, const uint32_t *marking, Transition transition);
void marking_fire(const Net *net, uint32_t *marking, Transition transition);
/* Does it enable nothing? */
bool marking_is_dead(const Net *net, const uint32_t *marking);
bool marking_is_final(const Net *net, const uint32_t *marking);
/* The final marking plus other tokens; under FINAL_SINKS, too many tokens on a sink. */
bool marking_is_improper(const Net *net, const uint32_t *marking);

/* The marking after the run, or nullptr if a step is not enabled. */
uint32_t *run_replay(const Net *net, const Run *run);

/* Drops the steps that the last one does not depend on. */
void run_slice(const Net *net, Run *run);
