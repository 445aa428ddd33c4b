/* A join condition as a branching program with one layer for each mention of a link. Every layer
 * takes its link's token, whether the value still matters or not (L4). A layer is only as wide as
 * the formula is deep, so the net is linear in the formula and not in its truth table. */
#include "patterns/join.h"

#include "patterns/links.h"

constexpr uint32_t FREE_CHOICE = UINT32_MAX;
constexpr uint32_t AFTER_ALL_LAYERS = UINT32_MAX;

/* What is still to be found out. */
typedef struct Test {
    uint32_t layer;
    struct Test *if_true, *if_false;
    Place place; /* for waiting before the layer `placed_for` */
    uint32_t placed_for;
} Test;

typedef struct {
    Test **items;
    uint32_t count;
} Tests;

typedef struct {
    Builder *b;
    const Step *step;
    uint32_t *links; /* for each layer, an index into the targets, or FREE_CHOICE */
    uint32_t layer_count;
    Test holds, fails;
    Truth decision;
} Program;

static uint32_t leaf_count(const Join *join)
{
    uint32_t count = join->kind == JOIN_LINK || join->kind == JOIN_UNKNOWN;
    for (uint32_t i = 0; i < join->operand_count; i++)
        count += leaf_count(join->operands[i]);
    return count;
}

static Test *compile(Program *p, const Join *join, uint32_t end, Test *if_true, Test *if_false);

/* Every operand but the first is needed twice, so the largest goes first. */
static Test *compile_xor(Program *p, const Join *join, uint32_t end, Test *if_true, Test *if_false)
{
    const Join *largest = join->operands[0];
    uint32_t largest_at = 0;
    for (uint32_t i = 1; i < join->operand_count; i++) {
        if (leaf_count(join->operands[i]) > leaf_count(largest))
            largest = join->operands[largest_at = i];
    }
    for (uint32_t i = 0; i < join->operand_count; i++) {
        if (i == largest_at)
            continue;
        Test *after_true = compile(p, join->operands[i], end, if_false, if_true);
        if_false = compile(p, join->operands[i], end, if_true, if_false);
        if_true = after_true;
        end -= leaf_count(join->operands[i]);
    }
    return compile(p, largest, end, if_true, if_false);
}

/* The formula's leaves get the layers just before `end`. */
static Test *compile(Program *p, const Join *join, uint32_t end, Test *if_true, Test *if_false)
{
    switch (join->kind) {
    case JOIN_TRUE:
        return if_true;
    case JOIN_FALSE:
        return if_false;
    case JOIN_NOT:
        return compile(p, join->operands[0], end, if_false, if_true);
    case JOIN_XOR:
        return compile_xor(p, join, end, if_true, if_false);
    case JOIN_AND:
    case JOIN_OR:
        for (uint32_t i = join->operand_count; i-- > 0;) {
            Test *first = compile(p, join->operands[i], end, if_true, if_false);
            *(join->kind == JOIN_AND ? &if_true : &if_false) = first;
            end -= leaf_count(join->operands[i]);
        }
        return join->kind == JOIN_AND ? if_true : if_false;
    default: {
        const bool known = join->kind == JOIN_LINK && p->step->targets->links.items[join->link];
        p->links[end - 1] = known ? join->link : FREE_CHOICE;
        const Test test = {.layer = end - 1, .if_true = if_true, .if_false = if_false};
        return if_true == if_false ? if_true : arena_copy(p->b->arena, &test, sizeof test);
    }
    }
}

/* Adds a layer for each link that the formula leaves out, and counts each link's layers. */
static uint32_t *use_every_link(Program *p)
{
    const PlanLinks links = p->step->targets->links;
    uint32_t *mentions = ARENA_NEW(p->b->arena, uint32_t, links.count);
    for (uint32_t layer = 1; layer < p->layer_count; layer++) {
        if (p->links[layer] != FREE_CHOICE)
            mentions[p->links[layer]]++;
    }
    for (uint32_t i = 0; i < links.count; i++) {
        if (links.items[i] == nullptr)
            continue;
        p->links[0] = i;
        if (mentions[i] == 0) {
            p->links[p->layer_count++] = i;
            mentions[i]++;
        }
    }
    return mentions;
}

/* The tests that can be open before a layer, each with its place. */
typedef struct {
    uint32_t layer;
    Tests tests;
} Front;

static Place place_before(Program *p, Front *front, Test *test)
{
    if (front->layer == p->layer_count)
        return test == &p->holds ? p->decision.is_true : p->decision.is_false;
    if (test->placed_for != front->layer) {
        const Place first = front->tests.count == 0 ? NO_NODE : front->tests.items[0]->place;
        test->place = colour(p->b, p->step->activity->index, "joining", first);
        test->placed_for = front->layer;
        ARENA_PUSH(p->b->arena, front->tests, test);
    }
    return test->place;
}

/* Takes the value from `link` and, if a later layer needs it again, leaves it on `again`. */
static Front add_layer(Program *p, Front front, Truth link, Truth again)
{
    Builder *b = p->b;
    Front next = {.layer = front.layer + 1};
    Places waiting = {};
    FOR_EACH (test, front.tests)
        ARENA_PUSH(b->arena, waiting, test->place);
    for (uint32_t i = 0; i < waiting.count; i++) {
        Test *test = front.tests.items[i];
        const bool decides = test->layer == front.layer;
        const Place on_true = place_before(p, &next, decides ? test->if_true : test);
        const Place on_false = place_before(p, &next, decides ? test->if_false : test);
        transition(b, p->step, "link_true", FROM(waiting.items[i], link.is_true),
                   TO(on_true, again.is_true));
        transition(b, p->step, "link_false", FROM(waiting.items[i], link.is_false),
                   TO(on_false, again.is_false));
    }
    return next;
}

static Truth add_layers(Program *p, Test *first)
{
    Builder *b = p->b;
    const OriginId origin = p->step->activity->index;
    const PlanLinks links = p->step->targets->links;
    const Truth none = {NO_NODE, NO_NODE};
    p->decision = truth(b, origin, "join_true", "join_false");
    uint32_t *mentions = use_every_link(p);
    Truth *values = ARENA_NEW(b->arena, Truth, links.count);
    for (uint32_t i = 0; i < links.count; i++)
        values[i] = links.items[i] == nullptr ? none : link_value(b, links.items[i]);

    /* Nothing but a link's token starts the program. Layer 0 is there for one that starts with a
     * free choice. */
    Front front = {.layer = p->links[1] != FREE_CHOICE};
    mentions[p->links[0]] += front.layer == 0;
    first->place = NO_NODE;
    ARENA_PUSH(b->arena, front.tests, first);
    while (front.layer < p->layer_count) {
        const uint32_t link = p->links[front.layer];
        const Truth value = link == FREE_CHOICE ? none : values[link];
        const bool again = link != FREE_CHOICE && --mentions[link] > 0;
        if (again)
            values[link] = truth(b, origin, "again_true", "again_false");
        front = add_layer(p, front, value, again ? values[link] : none);
    }
    return p->decision;
}

Truth join_pattern(Builder *b, const Step *step)
{
    const PlanLinks links = step->targets->links;
    const Join *join = step->activity->join;
    const bool alone =
        (join->kind == JOIN_AND || join->kind == JOIN_OR) && join->operand_count == 1;
    if (links.count == 1 && (alone ? join->operands[0] : join)->kind == JOIN_LINK)
        return link_value(b, links.items[0]);
    Program p = {.b = b, .step = step, .layer_count = 1 + leaf_count(join)};
    p.links = ARENA_NEW(b->arena, uint32_t, p.layer_count + links.count);
    p.holds.layer = p.fails.layer = AFTER_ALL_LAYERS;
    return add_layers(&p, compile(&p, join, p.layer_count, &p.holds, &p.fails));
}
