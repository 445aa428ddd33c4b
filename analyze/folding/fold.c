#include "analyze/folding/fold.h"

#include "petri/workflow.h"

bool fold_uses_any(const Fold *fold, Arcs transitions)
{
    FOR_ARCS (arc, transitions) {
        if (fold->in_use[arc->node])
            return true;
    }
    return false;
}

/* The only one of the transitions that is in use, or NO_NODE. */
static Transition only_in_use(const Fold *fold, Arcs transitions)
{
    Transition only = NO_NODE;
    FOR_ARCS (arc, transitions) {
        if (fold->in_use[arc->node] && only != NO_NODE)
            return NO_NODE;
        only = fold->in_use[arc->node] ? arc->node : only;
    }
    return only;
}

static bool is_variable(const Net *net, Place place)
{
    return net->places[place].claim == CLAIM_VALUE && net->places[place].leader == place;
}

static bool link_groups(Fold *fold)
{
    const Net *net = fold->net;
    for (Place p = 0; p < net->place_count; p++)
        fold->next_value[p] = NO_NODE;
    for (Place p = 0; p < net->place_count; p++) {
        const Claim claim = net->places[p].claim;
        const Place leader = fold_group(fold, p);
        if (fold_group(fold, leader) != leader ||
            net->places[leader].claim != (claim == CLAIM_CHANGED ? CLAIM_VALUE : claim))
            return false;
        if (p != leader && claim != CLAIM_CHANGED && fold_uses_any(fold, net_producers(net, p))) {
            fold->next_value[p] = fold->next_value[leader];
            fold->next_value[leader] = p;
        }
    }
    return true;
}

/* One plain place holds the only token and is never marked again; another is the only sink. */
static bool find_source_and_sink(Fold *fold)
{
    const Net *net = fold->net;
    uint64_t initial = 0, final = 0;
    for (Place p = 0; p < net->place_count; p++) {
        initial += net->places[p].tokens;
        final += net->places[p].final_tokens;
        fold->source = net->places[p].tokens > 0 ? p : fold->source;
        fold->end = net->places[p].final_tokens > 0 ? p : fold->end;
    }
    return initial == 1 && final == 1 && net->final_rule == FINAL_EXACT &&
           net->places[fold->source].claim == CLAIM_NONE &&
           !fold_uses_any(fold, net_producers(net, fold->source)) &&
           !fold_uses_any(fold, net_consumers(net, fold->end));
}

/* What a transition does to one variable. */
typedef struct {
    int32_t values; /* tokens put on its values, less those taken */
    int32_t
        changed; /* likewise on its "changed" place, less the same on all values but the first */
    bool has_changed_place;
} Balance;

static void add_to_balance(const Net *net, Balance *balances, Arcs arcs, int32_t sign)
{
    FOR_ARCS (arc, arcs) {
        const PlaceInfo *info = &net->places[arc->node];
        if (info->claim == CLAIM_CHANGED)
            balances[info->leader].changed += sign;
        if (info->claim != CLAIM_VALUE)
            continue;
        balances[info->leader].values += sign;
        if (arc->node != info->leader && balances[info->leader].has_changed_place)
            balances[info->leader].changed -= sign;
    }
}

/* Does the transition change the number of tokens on each variable that it touches by `expected`,
 * and keep "changed" right? Leaves the balances at zero. */
static bool is_balanced(const Net *net, Balance *balances, Transition t, int32_t expected)
{
    const Arcs sides[] = {net_inputs(net, t), net_outputs(net, t)};
    bool balanced = true;
    add_to_balance(net, balances, sides[0], -1);
    add_to_balance(net, balances, sides[1], 1);
    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        FOR_ARCS (arc, sides[side]) {
            const PlaceInfo *info = &net->places[arc->node];
            if (info->claim == CLAIM_VALUE || info->claim == CLAIM_CHANGED)
                balanced &= balances[info->leader].values == expected &&
                            balances[info->leader].changed == 0;
        }
    }
    if (expected != 0 || !balanced) {
        add_to_balance(net, balances, sides[0], 1);
        add_to_balance(net, balances, sides[1], -1);
    }
    return balanced;
}

/* The variable that a sweep takes: it is `before` and a value in, and one place out. */
static Place swept_value(const Fold *fold, Transition t, Place before)
{
    const Net *net = fold->net;
    const Arcs inputs = net_inputs(net, t);
    const uint32_t count = arcs_count(inputs);
    if (arcs_count(net_outputs(net, t)) != 1 || count < 2 || count > 3 ||
        inputs.begin[0].node != before)
        return NO_NODE;
    const PlaceInfo *value = &net->places[inputs.begin[1].node];
    const PlaceInfo *last = &net->places[inputs.end[-1].node];
    const bool fits = count == 2 || (last->claim == CLAIM_CHANGED && last->leader == value->leader);
    return value->claim == CLAIM_VALUE && fits ? inputs.begin[1].node : NO_NODE;
}

/* If all ways to the end are sweeps of one variable, one for each value, moves the end before them.
 */
static bool peel_sweep(Fold *fold, Balance *balances, bool *swept)
{
    const Net *net = fold->net;
    Place before = NO_NODE, variable = NO_NODE;
    FOR_ARCS (arc, net_producers(net, fold->end)) {
        if (!fold->in_use[arc->node])
            continue;
        if (before == NO_NODE && arcs_count(net_inputs(net, arc->node)) > 0)
            before = net_inputs(net, arc->node).begin->node;
        const Place value = swept_value(fold, arc->node, before);
        if (value == NO_NODE || swept[value] || !is_balanced(net, balances, arc->node, -1) ||
            (variable != NO_NODE && variable != fold_group(fold, value)))
            return false;
        variable = fold_group(fold, value);
        swept[value] = true;
    }
    if (variable == NO_NODE)
        return false;
    for (Place value = variable; value != NO_NODE; value = fold->next_value[value]) {
        if (!swept[value])
            return false;
    }
    FOR_ARCS (arc, net_producers(net, fold->end))
        fold->in_use[arc->node] = false;
    fold->end = before;
    return true;
}

/* The first transition marks each variable, the sweeps empty each, and nothing else does either. */
static bool check_variables(Fold *fold)
{
    const Net *net = fold->net;
    g_autofree Balance *balances = g_new0(Balance, net->place_count);
    g_autofree bool *swept = g_new0(bool, net->place_count);
    uint32_t unswept = 0;
    for (Place p = 0; p < net->place_count; p++) {
        unswept += is_variable(net, p);
        if (net->places[p].claim == CLAIM_CHANGED &&
            balances[net->places[p].leader].has_changed_place)
            return false;
        balances[fold_group(fold, p)].has_changed_place |= net->places[p].claim == CLAIM_CHANGED;
    }
    uint32_t unmarked = unswept;
    for (; unswept > 0; unswept--) {
        if (!peel_sweep(fold, balances, swept) ||
            fold_uses_any(fold, net_consumers(net, fold->end)))
            return false;
    }
    const Transition start = only_in_use(fold, net_consumers(net, fold->source));
    if (start == NO_NODE || arcs_count(net_inputs(net, start)) != 1)
        return false;
    FOR_ARCS (arc, net_outputs(net, start))
        unmarked -= is_variable(net, arc->node);
    for (Transition t = 0; t < net->transition_count; t++) {
        if (fold->in_use[t] && !is_balanced(net, balances, t, t == start))
            return false;
    }
    return unmarked == 0 && net->places[fold->end].claim == CLAIM_NONE;
}

bool fold_init(Fold *fold, const Net *net, const Answer *firable)
{
    *fold = (Fold){net, g_new(bool, net->transition_count),
                   .next_value = g_new(Place, net->place_count)};
    for (Transition t = 0; t < net->transition_count; t++)
        fold->in_use[t] = firable[t] != ANSWER_NO;
    return net_is_ordinary(net) && find_source_and_sink(fold) && link_groups(fold) &&
           check_variables(fold);
}

void fold_clear(Fold *fold)
{
    g_free(fold->in_use);
    g_free(fold->next_value);
}
