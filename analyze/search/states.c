#include "analyze/search/census.h"
#include "analyze/search/stubborn.h"

StateCount search_states(const Net *net, SearchMode mode, Budget *budget)
{
    StateCount count = {};
    if (mode == SEARCH_FULL && census_take(net, &count, budget))
        return count;
    g_autoptr(Space) space = space_new(net, SPACE_PLAIN, budget);
    Stubborn *stubborn = stubborn_new(space, mode);
    while (space->pump.kind == FLAW_NONE && space_next(space))
        stubborn_expand(stubborn);
    count = (StateCount){ANSWER_YES, space->store.count, space->edge_count, space->pump};
    space->pump.run = nullptr;
    if (count.flaw.kind != FLAW_NONE)
        count.finite = ANSWER_NO;
    else if (space->stopped)
        count.finite = ANSWER_UNKNOWN;
    return count;
}
