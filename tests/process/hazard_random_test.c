/* Sifting and the search for witnesses, against a look at every reachable marking. */
#include "analyze/process/subject.h"
#include "tests/common/random_process.h"
#include "tests/process/tests.h"

#include <string.h>

enum { PROCESSES = 160, MOST_STATES = 3000 };

#define BIT(rule) (1U << (RULE_##rule - RULE_MISSING_REPLY))

/* The last word of a state, after its marking. */
enum {
    IS_OPEN = 1,
    IS_WRITTEN = 2,
    IS_MISMATCHED = 4, /* a request or a reply was out of turn */
    IS_UNLIKELY = 8,   /* a forEach has failed, which only a missing reply may rest on */
};

/* Turns the empty activities into requests and replies, or into writes and reads of y. */
static char *hazardous_process(uint32_t seed)
{
    static const char *const tags[] = {"receive", "reply", "invoke", "invoke"};
    static const char *const attributes[] = {"messageExchange='e'", "messageExchange='e'",
                                             "outputVariable='y'", "inputVariable='y'"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree char *plain = random_process(seed);
    g_auto(GStrv) pieces = g_strsplit(plain, "<empty ", 0);
    GString *text = g_string_new(pieces[0]);
    for (char **piece = pieces + 1; *piece != nullptr; piece++) {
        const uint32_t kind = seed / 2 % 2 * 2 + (uint32_t)g_rand_int_range(random, 0, 2);
        g_autofree char *closing = g_strdup_printf("</%s>", tags[kind]);
        g_string_append_printf(text, "<%s partnerLink='p' operation='ask' %s %s", tags[kind],
                               attributes[kind], *piece);
        g_string_replace(text, "</empty>", closing, 1);
    }
    g_string_replace(text, "<variables>",
                     "<messageExchanges><messageExchange name='e'/></messageExchanges><variables>",
                     1);
    g_string_replace(text, "<for>'PT1S'</for>", "<until>'2030-01-01'</until>", 0);
    return g_string_free(text, FALSE);
}

static bool has(const Meaning *meaning, const char *attribute, const char *value)
{
    return meaning->event == EVENT_PERFORM &&
           g_strcmp0(xml_attribute(meaning->step->activity->element, attribute), value) == 0;
}

static bool is_on_exchange(const Meaning *meaning, ActivityKind kind)
{
    return has(meaning, "messageExchange", "e") && meaning->step->kind == kind;
}

static bool writes(const Meaning *meaning)
{
    return has(meaning, "outputVariable", "y");
}

static bool reads(const Meaning *meaning)
{
    return has(meaning, "inputVariable", "y");
}

static bool is_left_out(const Meaning *meaning)
{
    return meaning->event == EVENT_SPARE ||
           (meaning->event == EVENT_FAIL && meaning->step->kind != ACTIVITY_INVOKE &&
            meaning->step->kind != ACTIVITY_FOR_EACH);
}

static uint32_t flags_after(const Meaning *meaning, uint32_t flags)
{
    if (is_on_exchange(meaning, ACTIVITY_RECEIVE))
        return flags | (flags & IS_OPEN ? IS_MISMATCHED : IS_OPEN);
    if (is_on_exchange(meaning, ACTIVITY_REPLY))
        return flags & IS_OPEN ? flags - IS_OPEN : flags | IS_MISMATCHED;
    if (meaning->event == EVENT_FAIL && meaning->step->kind == ACTIVITY_FOR_EACH)
        return flags | IS_UNLIKELY;
    return writes(meaning) ? flags | IS_WRITTEN : flags;
}

static uint32_t hazards_of_step(const Meaning *meaning, uint32_t flags)
{
    const uint32_t exchange = flags & (IS_OPEN | IS_MISMATCHED);
    if (meaning->event == EVENT_END && exchange == IS_OPEN)
        return BIT(MISSING_REPLY);
    if (flags & IS_UNLIKELY)
        return 0;
    if (is_on_exchange(meaning, ACTIVITY_RECEIVE) && exchange == IS_OPEN)
        return BIT(CONFLICTING_REQUEST);
    if (is_on_exchange(meaning, ACTIVITY_REPLY) && exchange == 0)
        return BIT(MISSING_REQUEST);
    return reads(meaning) && !(flags & IS_WRITTEN) ? BIT(UNINITIALIZED_VARIABLE) : 0;
}

static uint32_t hazards_of_pair(const Meaning *a, const Meaning *b, uint32_t flags)
{
    if (a->step == b->step || (flags & IS_UNLIKELY))
        return 0;
    if (is_on_exchange(a, ACTIVITY_RECEIVE) && is_on_exchange(b, ACTIVITY_RECEIVE))
        return BIT(CONFLICTING_RECEIVE);
    return writes(a) && (writes(b) || reads(b)) ? BIT(DATA_RACE) : 0;
}

static uint32_t hazards_of_state(const Subject *subject, const uint32_t *state)
{
    const Net *net = subject->net;
    const uint32_t flags = state[net->place_count];
    uint32_t hazards = 0;
    for (Transition t = 0; t < net->transition_count; t++) {
        if (!marking_enables(net, state, t))
            continue;
        hazards |= hazards_of_step(&subject->meanings[t], flags);
        for (Transition other = 0;
             subject->meanings[t].event == EVENT_PERFORM && other < net->transition_count;
             other++) {
            if (marking_enables(net, state, other))
                hazards |= hazards_of_pair(&subject->meanings[t], &subject->meanings[other], flags);
        }
    }
    return hazards;
}

/* False if there are too many states. */
static bool explore(const Subject *subject, uint32_t *hazards)
{
    const Net *net = subject->net;
    const size_t size = (net->place_count + 1) * sizeof(uint32_t);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    uint32_t *initial = g_realloc(marking_initial(net), size);
    initial[net->place_count] = 0;
    g_ptr_array_add(queue, g_bytes_new_take(initial, size));
    for (guint i = 0; i < queue->len && queue->len < MOST_STATES; i++) {
        const uint32_t *state = g_bytes_get_data(queue->pdata[i], nullptr);
        *hazards |= hazards_of_state(subject, state);
        for (Transition t = 0; t < net->transition_count; t++) {
            if (!marking_enables(net, state, t) || is_left_out(&subject->meanings[t]))
                continue;
            uint32_t *next = g_memdup2(state, size);
            marking_fire(net, next, t);
            next[net->place_count] = flags_after(&subject->meanings[t], state[net->place_count]);
            g_autoptr(GBytes) key = g_bytes_new_take(next, size);
            if (!g_hash_table_contains(seen, key)) {
                g_hash_table_add(seen, key);
                g_ptr_array_add(queue, g_steal_pointer(&key));
            }
        }
    }
    return queue->len < MOST_STATES;
}

/* Not those about the variable x or the events of the plain process. */
static uint32_t hazards_found(const Findings *findings)
{
    uint32_t hazards = 0;
    for (guint i = 0; i < findings->items->len; i++) {
        const Finding *finding = findings->items->pdata[i];
        ck_assert_int_ne(finding->rule, RULE_LIMIT);
        if (finding->rule >= RULE_MISSING_REPLY && finding->rule <= RULE_DATA_RACE &&
            strstr(finding->message, "variable 'x'") == nullptr &&
            strstr(finding->message, "wait for 'e") == nullptr)
            hazards |= 1U << (finding->rule - RULE_MISSING_REPLY);
    }
    return hazards;
}

START_TEST(the_hazards_are_those_of_the_reachability_graph)
{
    uint32_t compared = 0, ever = 0, harmless = 0;
    for (uint32_t seed = 0; seed < PROCESSES * test_scale(); seed++) {
        const Semantics semantics = {seed / 4 % 2, seed / 8 % 2, seed % 3, seed % 11 == 0,
                                     .instances = 2};
        g_autofree char *document = hazardous_process(seed);
        g_autoptr(Arena) arena = arena_new();
        g_autoptr(Findings) findings = findings_new();
        g_autoptr(Subject) subject =
            subject_new(read_document(arena, document, findings), semantics, findings);
        uint32_t expected = 0;
        if (!explore(subject, &expected))
            continue;
        if (strstr(document, "<reply") == nullptr) /* then the operation is one-way */
            expected &= ~(BIT(MISSING_REPLY) | BIT(CONFLICTING_REQUEST));
        g_autoptr(Outcome) outcome = check_document(document, semantics, 0);
        const uint32_t found = hazards_found(outcome->findings);
        ck_assert_msg(found == expected, "seed %u: found %#x, expected %#x", seed, found, expected);
        compared++;
        ever |= found;
        harmless += found == 0;
    }
    ck_assert_uint_gt(compared, PROCESSES * test_scale() * 3 / 4);
    ck_assert_uint_gt(harmless, compared / 10);
    ck_assert_uint_eq(ever, 2 * BIT(DATA_RACE) - 1 - BIT(AMBIGUOUS_RECEIVE));
}
END_TEST

void add_hazard_random_tests(Suite *suite)
{
    tcase_add_test(add_case(suite, "random hazards"),
                   the_hazards_are_those_of_the_reachability_graph);
}
