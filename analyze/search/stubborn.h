/* Strong stubborn sets (Valmari), for the state that a graph has in hand.
 *
 * A set is closed under three rules. An enabled transition that lowers a place brings in all that
 * need the place. One that only reads a place brings in those that lower it, so readers do not
 * conflict. A disabled one brings in all that raise one of the places it lacks. Then nothing
 * outside can enable or disable a member, and an enabled member can overtake any steps outside. */
#pragma once

#include "analyze/search/space.h"

typedef struct Stubborn Stubborn;

/* It lives as long as the graph. Under SEARCH_FULL every set is that of all transitions. */
Stubborn *stubborn_new(Space *space, SearchMode mode);

/* From each state of the reduced graph, every run to a dead marking remains, in some order of its
 * steps. So if final markings are dead, "can always complete" is preserved with no cycle proviso.
 */
void stubborn_expand(Stubborn *self);

typedef enum {
    AIM_CLOSELY, /* only steps that a goal depends on; it costs the way back from the goal */
    AIM_LOOSELY, /* any small set: cheaper, if nearly all steps bear on the goals anyway */
    AIM_FAIRLY,  /* all steps that a goal depends on: the only aim for an infinite graph */
} Aim;

/* If a run from a state of the reduced graph ends with a goal, then such a run remains, perhaps
 * with steps added. Goals may be dropped between calls. The graph must keep its edges. */
void stubborn_expand_toward(Stubborn *self, Transitions goals, Aim aim);
