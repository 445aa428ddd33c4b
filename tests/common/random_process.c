#include "tests/common/random_process.h"

#include "tests/common/shorthand.h"

/* An activity whose opening tag has been written. Its link ends go in at `at`, once all are known.
 */
typedef struct {
    gsize at;
    GString *targets, *sources, *join;
    bool may_be_target;
} End;

typedef struct {
    GRand *random;
    GString *out;
    GPtrArray *ends; /* of End, in document order */
    int names;
} Generator;

/* What the code around an activity allows. */
typedef struct {
    GPtrArray *linkable; /* collects the activities that a flow around can link; may be nullptr */
    bool only_sources;
    bool in_catch, in_handler, in_loop, isolated;
} Room;

static void activity(Generator *g, int size, Room room);

static bool chance(Generator *g, double probability)
{
    return g_rand_double(g->random) < probability;
}

static int below(Generator *g, int limit)
{
    return g_rand_int_range(g->random, 0, limit);
}

#define PUT(g, ...) g_string_append_printf((g)->out, __VA_ARGS__)

static void open_activity(Generator *g, const char *tag, const char *attributes, Room room)
{
    PUT(g, "\n<%s name='%c%d' %s%s>", tag, tag[0], g->names++, attributes,
        chance(g, 0.1) ? " suppressJoinFailure='no'" : "");
    End *end = g_new(End, 1);
    *end = (End){g->out->len, g_string_new(nullptr), g_string_new(nullptr), g_string_new(nullptr),
                 !room.only_sources};
    g_ptr_array_add(g->ends, end);
    if (room.linkable != nullptr)
        g_ptr_array_add(room.linkable, end);
}

static void leaf(Generator *g, Room room)
{
    const struct {
        const char *tag, *attributes;
        double chance;
    } kinds[] = {
        {"throw", "faultName='t:f'", 0.12},
        {"throw", "faultName='t:g'", 0.06},
        {"exit", "", 0.04},
        {"rethrow", "", room.in_catch ? 0.2 : 0},
        {"compensate", "", room.in_handler ? 0.45 : 0},
        {"ae:break", "", room.in_loop ? 0.08 : 0},
        {"ae:continue", "", room.in_loop ? 0.08 : 0},
        {"invoke", "partnerLink='p' operation='o' inputVariable='x'", 0.15},
        {"empty", "bpelx:skipCondition='$x/skip'", 0.05},
        {"empty", "", 1},
    };
    size_t kind = 0;
    while (!chance(g, kinds[kind].chance))
        kind++;
    open_activity(g, kinds[kind].tag, kinds[kind].attributes, room);
    PUT(g, "</%s>", kinds[kind].tag);
}

static void part(Generator *g, const char *tag, const char *opening, int size, Room room)
{
    PUT(g, "<%s %s", tag, opening);
    activity(g, size, room);
    PUT(g, "</%s>", tag);
}

static void event(Generator *g, const char *tag, int size, Room room)
{
    g_autofree char *opening = chance(g, 0.5) ? nullptr : g_strdup_printf("{on e%d}>", g->names++);
    if (opening != nullptr)
        part(g, tag, opening, size, room);
    else
        part(g, "onAlarm", "><for>'PT1S'</for>", size, room);
}

static Room closed(Room room)
{
    room.linkable = nullptr;
    room.only_sources = false;
    return room;
}

static void handlers(Generator *g, Room room)
{
    Room inside = room;
    inside.only_sources = inside.in_handler = inside.in_catch = true;
    if (chance(g, 0.6)) {
        PUT(g, "<faultHandlers>");
        const bool named = chance(g, 0.5);
        if (named)
            part(g, "catch", "faultName='t:f'>", 1 + below(g, 2), inside);
        if (!named || chance(g, 0.4))
            part(g, "catchAll", ">", 1 + below(g, 3), inside);
        PUT(g, "</faultHandlers>");
    }
    inside.in_catch = inside.in_loop = false;
    if (chance(g, 0.4))
        part(g, "compensationHandler", ">", 1 + below(g, 2), closed(inside));
    if (chance(g, 0.3))
        part(g, "terminationHandler", ">", 1, inside);
    if (chance(g, 0.1)) {
        PUT(g, "<eventHandlers>");
        event(g, "onEvent", 1, closed(room));
        PUT(g, "</eventHandlers>");
    }
}

static void scope(Generator *g, int size, Room room)
{
    const bool isolated = !room.isolated && chance(g, 0.2);
    open_activity(g, "scope", isolated ? "isolated='yes'" : "", room);
    room.isolated |= isolated;
    handlers(g, room);
    activity(g, size - 1, room);
    PUT(g, "</scope>");
}

static void add_link(Generator *g, End *source, End *target, GString *declared)
{
    const int link = g->names++;
    g_string_append_printf(declared, "<link name='l%d'/>", link);
    g_string_append_printf(source->sources, "<source linkName='l%d'>%s</source>", link,
                           chance(g, 0.4) ? "<transitionCondition>$x/more</transitionCondition>"
                                          : "");
    g_string_append_printf(target->targets, "<target linkName='l%d'/>", link);
    static const char *const operators[] = {" and ", " or ", " != "};
    g_string_append_printf(target->join, chance(g, 0.25) ? "%snot($l%d)" : "%s$l%d",
                           target->join->len == 0 ? "" : operators[below(g, 3)], link);
}

/* Links lead from the first branch to the second, so they close no cycle. */
static void flow(Generator *g, int size, Room room)
{
    open_activity(g, "flow", "", room);
    g_autoptr(GPtrArray) first = g_ptr_array_new();
    g_autoptr(GPtrArray) second = g_ptr_array_new();
    Room inside = closed(room);
    const int cut = 1 + below(g, size - 1);
    inside.linkable = first;
    activity(g, cut, inside);
    inside.linkable = second;
    activity(g, size - cut, inside);
    g_autoptr(GString) declared = g_string_new(nullptr);
    for (int links = below(g, 4); links > 0; links--) {
        End *source = first->pdata[below(g, (int)first->len)];
        End *target = second->pdata[below(g, (int)second->len)];
        if (target->may_be_target)
            add_link(g, source, target, declared);
    }
    PUT(g, declared->len > 0 ? "<links>%s</links></flow>" : "%s</flow>", declared->str);
    g_ptr_array_extend(first, second, nullptr, nullptr);
    for (guint i = 0; room.linkable != nullptr && i < first->len; i++) {
        ((End *)first->pdata[i])->may_be_target &= !room.only_sources;
        g_ptr_array_add(room.linkable, first->pdata[i]);
    }
}

static void for_each(Generator *g, int size, Room room)
{
    static const char *const counts[] = {"1", "2", "3", "$x/n", "$x/n"};
    static const char *const quotas[] = {"1", "2", "$x/enough"};
    open_activity(
        g, "forEach",
        chance(g, 0.6) ? "counterName='i' parallel='yes'" : "counterName='i' parallel='no'", room);
    PUT(g, "<startCounterValue>1</startCounterValue><finalCounterValue>%s</finalCounterValue>",
        counts[below(g, 5)]);
    if (chance(g, 0.5)) {
        PUT(g, "<completionCondition><branches successfulBranchesOnly='%s'>",
            chance(g, 0.5) ? "yes" : "no");
        PUT(g, "%s</branches></completionCondition>", quotas[below(g, 3)]);
    }
    room.in_loop = true;
    scope(g, MIN(size - 1, 2), closed(room));
    PUT(g, "</forEach>");
}

static void loop(Generator *g, int size, Room room)
{
    const char *tag = chance(g, 0.5) ? "while" : "repeatUntil";
    open_activity(g, tag, "", room);
    PUT(g, "{?}");
    room.in_loop = true;
    activity(g, size - 1, closed(room));
    PUT(g, "</%s>", tag);
}

static void pair(Generator *g, const char *tag, int size, Room room)
{
    const int cut = 1 + below(g, size - 1);
    open_activity(g, tag, "", room);
    if (*tag == 'p') {
        event(g, "onMessage", cut, room);
        event(g, "onMessage", size - cut, room);
    } else if (*tag == 'i') {
        PUT(g, "{?}");
        activity(g, cut, room);
        const bool last = chance(g, 0.6);
        part(g, last ? "else" : "elseif", last ? ">" : ">{?}", size - cut, room);
    } else {
        activity(g, cut, room);
        activity(g, size - cut, room);
    }
    PUT(g, "</%s>", tag);
}

static void activity(Generator *g, int size, Room room)
{
    const int kind = below(g, 20);
    if (size <= 1 && !(size == 1 && chance(g, 0.12)))
        leaf(g, room);
    else if (size == 1 || kind < 4)
        scope(g, size, room);
    else if (kind < 10)
        flow(g, size, room);
    else if (kind < 17)
        pair(g, kind < 14 ? "sequence" : kind < 16 ? "if" : "pick", size, room);
    else
        (kind < 19 ? loop : for_each)(g, size, room);
}

/* From the last to the first, so that the positions still hold. */
static void insert_link_ends(Generator *g)
{
    for (guint i = g->ends->len; i-- > 0;) {
        g_autofree End *end = g->ends->pdata[i];
        g_autoptr(GString) targets = end->targets;
        g_autoptr(GString) sources = end->sources;
        g_autoptr(GString) join = end->join;
        g_autoptr(GString) text = g_string_new(nullptr);
        if (targets->len > 0)
            g_string_printf(text, "<targets><joinCondition>%s</joinCondition>%s</targets>",
                            join->str, targets->str);
        if (sources->len > 0)
            g_string_append_printf(text, "<sources>%s</sources>", sources->str);
        g_string_insert(g->out, (gssize)end->at, text->str);
    }
}

char *random_process(uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) out = g_string_new(nullptr);
    g_autoptr(GPtrArray) ends = g_ptr_array_new();
    Generator g = {random, out, ends, 0};
    (seed % 2 == 0 ? scope : flow)(&g, 3 + below(&g, 4), (Room){});
    insert_link_ends(&g);
    return shorthand_document(seed % 7 == 0 ? DIALECT_1_1 : DIALECT_2_0, "", out->str);
}
