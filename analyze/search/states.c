#include "analyze/search/census.h"
#include "analyze/search/stubborn.h"

StateCount search_states(const Net *net, SearchMode mode, Budget *budget)
{
    StateCount count = {0};
    if (mode == SEARCH_FULL && census_take(net, &count, budget))
        return count;
    g_autoptr(Graph) graph = graph_new(net, GRAPH_PLAIN, budget);
    Stubborn *stubborn = stubborn_new(graph, mode);
    while (graph->pump.kind == FLAW_NONE && graph_next(graph))
        stubborn_expand(stubborn);
    count = (StateCount){ANSWER_YES, graph->store.count, graph->edge_count, graph->pump};
    graph->pump.run = NULL;
    if (count.flaw.kind != FLAW_NONE)
        count.finite = ANSWER_NO;
    else if (graph->stopped)
        count.finite = ANSWER_UNKNOWN;
    return count;
}
