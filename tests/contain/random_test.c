/* The check against equations 1 to 7 of the paper, computed as they are written. */
#include "analyze/contain/containment.h"
#include "tests/contain/tests.h"

typedef enum { ACTION, DECISION, FORK, MERGE, GUARD } Type;

typedef struct {
    Type type;
    uint32_t name;
} Item;

typedef struct {
    uint32_t from, to;
    uint32_t guard; /* 0 for none */
} Arrow;

/* An activity model or, once its guards are nodes, a check model. A node's line is its index + 1.
 */
typedef struct {
    struct {
        Item *items;
        uint32_t count;
    } nodes;
    struct {
        Arrow *items;
        uint32_t count;
    } arrows;
    bool *reach;
} Plain;

typedef struct {
    Arena *arena;
    GRand *random;
    uint32_t names; /* how many there are to choose from; 0 if each is used once */
    uint32_t last_name;
} Dice;

static uint32_t roll(Dice *dice, uint32_t sides)
{
    return (uint32_t)g_rand_int_range(dice->random, 0, (int32_t)sides);
}

static uint32_t some_name(Dice *dice)
{
    return dice->names > 0 ? 1 + roll(dice, dice->names) : ++dice->last_name;
}

static void add_arrow(Dice *dice, Plain *model, uint32_t from, uint32_t to, uint32_t guard)
{
    ARENA_PUSH(dice->arena, model->arrows, ((Arrow){from, to, guard}));
}

/* Mostly forward. A merge has one way on, and a decision two or more. */
static Plain random_model(Dice *dice, uint32_t size)
{
    Plain model = {};
    const uint32_t backward = 3 + roll(dice, 10 * size);
    for (uint32_t node = 0; node < size; node++) {
        const Type type = roll(dice, 2) == 0 ? ACTION : (Type)roll(dice, GUARD);
        ARENA_PUSH(dice->arena, model.nodes, ((Item){type, some_name(dice)}));
        const uint32_t count = type == MERGE ? 1 : roll(dice, 3) + (type == DECISION ? 2 : 0);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t step = 1 + roll(dice, 4);
            const uint32_t to = roll(dice, backward) == 0 ? roll(dice, size) : node + step;
            if (to < size || type == DECISION)
                add_arrow(dice, &model, node, MIN(to, size - 1),
                          type == DECISION && roll(dice, 4) > 0 ? some_name(dice) : 0);
        }
    }
    return model;
}

/* Puts further steps on edges, and now and then makes a mistake. */
static Plain refine(Dice *dice, const Plain *high)
{
    Plain low = {};
    const uint32_t size = high->nodes.count, care = size * (1 + roll(dice, 4)) / 2;
    FOR_EACH (item, high->nodes)
        ARENA_PUSH(dice->arena, low.nodes,
                   ((Item){item.type, roll(dice, 6 * care) == 0 ? some_name(dice) : item.name}));
    FOR_EACH (arrow, high->arrows) {
        if (roll(dice, care) == 0)
            arrow.to = roll(dice, size);
        if (arrow.guard != 0 && roll(dice, 3 * care) == 0)
            arrow.guard = some_name(dice);
        if (roll(dice, 4) == 0) {
            ARENA_PUSH(dice->arena, low.nodes, ((Item){ACTION, some_name(dice)}));
            add_arrow(dice, &low, low.nodes.count - 1, arrow.to, 0);
            arrow.to = low.nodes.count - 1;
        }
        ARENA_PUSH(dice->arena, low.arrows, arrow);
    }
    return low;
}

/* The product's check model of it. Equation 1 then makes `model` a check model too. */
static CheckModel translate(Arena *arena, Plain *model, Findings *findings)
{
    static const char *const tags[] = {"Action", "DecisionNode", "ForkNode", "MergeNode"};
    Graph *graph = graph_begin(arena, NOTATION_UML, "random.uml", (Element){});
    graph_add_node(graph, (Node){.kind = NODE_PROCESS});
    FOR_EACH (item, model->nodes) {
        const Element element = {tags[item.type], arena_printf(arena, "%u", item.name), nullptr,
                                 graph->nodes.count};
        const Logic logic = item.type == DECISION || item.type == MERGE ? LOGIC_ONE : LOGIC_ALL;
        graph_add_node(graph, (Node){element, item.type == ACTION ? NODE_TASK : NODE_GATEWAY, logic,
                                     .split = logic});
    }
    for (uint32_t i = 0, count = model->arrows.count; i < count; i++) {
        const Arrow arrow = model->arrows.items[i];
        Edge edge = {.source = arrow.from + 1, .target = arrow.to + 1};
        if (arrow.guard != 0) {
            model->arrows.items[i].to = model->nodes.count;
            ARENA_PUSH(arena, model->arrows, ((Arrow){model->nodes.count, arrow.to, 0}));
            ARENA_PUSH(arena, model->nodes, ((Item){GUARD, arrow.guard}));
            edge.guard = arena_printf(arena, "%u", arrow.guard);
            edge.element.line = model->nodes.count;
        }
        graph_add_edge(graph, edge);
    }
    graph_finish(graph);
    return check_model_of_graphs(arena, (Graphs){&graph, 1}, findings);
}

static bool *reaches(const Plain *model, uint32_t from, uint32_t to)
{
    return &model->reach[from * model->nodes.count + to];
}

/* Warshall's algorithm. */
static void close_paths(Arena *arena, Plain *model)
{
    const uint32_t count = model->nodes.count;
    model->reach = ARENA_NEW(arena, bool, (size_t)count *count);
    FOR_EACH (arrow, model->arrows)
        *reaches(model, arrow.from, arrow.to) = true;
    for (uint32_t via = 0; via < count; via++) {
        const bool *onward = reaches(model, via, 0);
        g_autofree uint32_t *ends = g_new(uint32_t, count);
        uint32_t end_count = 0;
        for (uint32_t to = 0; to < count; to++) {
            if (onward[to])
                ends[end_count++] = to;
        }
        for (uint32_t from = 0; from < count; from++) {
            for (uint32_t i = 0; *reaches(model, from, via) && i < end_count; i++)
                *reaches(model, from, ends[i]) = true;
        }
    }
}

static bool has_guard(const Plain *model, uint32_t node, uint32_t guard)
{
    bool found = false;
    FOR_EACH (arrow, model->arrows)
        found |= arrow.from == node && arrow.guard == guard;
    return found;
}

/* Equations 4 and 5. */
static NodeList matches_of(Arena *arena, const Plain *high, const Plain *low, uint32_t p)
{
    NodeList matches = {};
    const Item wanted = high->nodes.items[p];
    for (uint32_t q = 0; wanted.type != MERGE && q < low->nodes.count; q++) {
        bool match =
            low->nodes.items[q].type == wanted.type && low->nodes.items[q].name == wanted.name;
        for (uint32_t i = 0; match && i < high->arrows.count; i++) {
            const Arrow arrow = high->arrows.items[i];
            match = arrow.from != p || arrow.guard == 0 || has_guard(low, q, arrow.guard);
        }
        if (match)
            ARENA_PUSH(arena, matches, q);
    }
    return matches;
}

typedef struct {
    Arena *arena;
    Plain high, low;
    NodeList *matches; /* by node of HIGH */
} Pair;

/* Equation 6, for two nodes that have matches. */
static bool lacks_path(const Pair *pair, uint32_t p, uint32_t q)
{
    bool lacks = *reaches(&pair->high, p, q) && pair->matches[p].count * pair->matches[q].count > 0;
    FOR_EACH (from, pair->matches[p]) {
        FOR_EACH (to, pair->matches[q])
            lacks &= !*reaches(&pair->low, from, to);
    }
    return lacks;
}

static bool lacks_any_path(const Pair *pair)
{
    for (uint32_t i = 0, count = pair->high.nodes.count; i < count * count; i++) {
        if (pair->high.reach[i] && lacks_path(pair, i / count, i % count))
            return true;
    }
    return false;
}

static bool share_cycle(const Plain *model, uint32_t a, uint32_t b)
{
    return *reaches(model, a, b) && *reaches(model, b, a);
}

/* Equation 7, for the nodes of the component of p that have matches. */
static bool lacks_cycle(const Pair *pair, uint32_t p)
{
    for (uint32_t root = 0; root < pair->low.nodes.count; root++) {
        bool holds_all = *reaches(&pair->low, root, root), holds_any = false;
        for (uint32_t q = 0; holds_all && q < pair->high.nodes.count; q++) {
            if (!share_cycle(&pair->high, p, q) || pair->matches[q].count == 0)
                continue;
            holds_all = false;
            FOR_EACH (match, pair->matches[q])
                holds_all |= share_cycle(&pair->low, root, match);
            holds_any = true;
        }
        if (holds_all && holds_any)
            return false;
    }
    return true;
}

static void compare_nodes_and_cycles(const Pair *pair, const Containment *result)
{
    uint32_t nodes = 0, cycles = 0;
    for (uint32_t p = 0; p < pair->high.nodes.count; p++) {
        if (pair->high.nodes.items[p].type == MERGE)
            continue;
        if (pair->matches[p].count == 0) {
            ck_assert_uint_lt(nodes, result->nodes.count);
            ck_assert_uint_eq(result->nodes.items[nodes++].node->line, p + 1);
        }
        bool is_first = share_cycle(&pair->high, p, p);
        for (uint32_t q = 0; is_first && q < p; q++)
            is_first = pair->high.nodes.items[q].type == MERGE || !share_cycle(&pair->high, p, q);
        if (!is_first || !lacks_cycle(pair, p))
            continue;
        cycles++;
        bool is_reported = false;
        FOR_EACH (cycle, result->cycles)
            is_reported |= cycle.items[0]->line == p + 1;
        ck_assert(is_reported);
    }
    ck_assert_uint_eq(result->nodes.count, nodes);
    ck_assert_uint_eq(result->cycles.count, cycles);
}

/* Does LOW still lack a path once it has those that were reported, but for one? */
static bool lacks_after_repair(Pair pair, const Containment *result, uint32_t left_out)
{
    const Plain low = pair.low;
    pair.low.arrows.count = 0;
    FOR_EACH (arrow, low.arrows)
        ARENA_PUSH(pair.arena, pair.low.arrows, arrow);
    for (uint32_t i = 0; i < result->paths.count; i++) {
        const MissingPath path = result->paths.items[i];
        if (i != left_out)
            ARENA_PUSH(pair.arena, pair.low.arrows,
                       ((Arrow){path.low_from->line - 1, path.low_to->line - 1, 0}));
    }
    close_paths(pair.arena, &pair.low);
    return lacks_any_path(&pair);
}

static Answer compare(uint32_t seed, uint32_t size, uint32_t names)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Findings) findings = findings_new();
    Dice dice = {arena, random, .names = names};
    Pair pair = {arena, .high = random_model(&dice, size)};
    pair.low = refine(&dice, &pair.high);
    const CheckModel high = translate(arena, &pair.high, findings);
    const CheckModel low = translate(arena, &pair.low, findings);
    const Containment result =
        containment_check(&high, &low, &(ContainOptions){}, &(Budget){}, findings);

    close_paths(arena, &pair.high);
    close_paths(arena, &pair.low);
    pair.matches = ARENA_NEW(arena, NodeList, pair.high.nodes.count);
    for (uint32_t p = 0; p < pair.high.nodes.count; p++)
        pair.matches[p] = matches_of(arena, &pair.high, &pair.low, p);
    compare_nodes_and_cycles(&pair, &result);
    ck_assert_msg(lacks_any_path(&pair) == (result.paths.count > 0), "seed %u", seed);
    FOR_EACH (path, result.paths)
        ck_assert_msg(lacks_path(&pair, path.from->line - 1, path.to->line - 1), "seed %u", seed);
    if (names == 0 && result.paths.count > 0) {
        ck_assert_msg(!lacks_after_repair(pair, &result, UINT32_MAX), "seed %u", seed);
        ck_assert_msg(lacks_after_repair(pair, &result, seed % result.paths.count), "seed %u",
                      seed);
    }
    return result.contained;
}

START_TEST(small_models_follow_the_paper)
{
    uint32_t answers[ANSWER_YES + 1] = {};
    const uint32_t count = 1500 * test_scale();
    for (uint32_t seed = 0; seed < count; seed++)
        answers[compare(seed, 3 + seed % 17, seed % 2 == 0 ? 0 : 1 + seed % 9)]++;
    ck_assert_uint_gt(answers[ANSWER_YES], count / 10);
    ck_assert_uint_gt(answers[ANSWER_NO], count / 10);
}
END_TEST

START_TEST(models_of_several_slices_follow_the_paper)
{
    for (uint32_t seed = 0; seed < 4 * test_scale(); seed++)
        ck_assert_int_ne(compare(seed, ROW_BITS + 100, seed % 2 * 2 * ROW_BITS), ANSWER_UNKNOWN);
}
END_TEST

void add_random_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "random");
    tcase_add_test(tests, small_models_follow_the_paper);
    tcase_add_test(tests, models_of_several_slices_follow_the_paper);
}
