/* Soundness in the property language of the Model Checking Contest, in the files that its tools
 * look for. Each property holds in a sound net. */
#include "petri/write/writers.h"

#define ALWAYS                                                                                   \
    "<integer-le><integer-constant>0</integer-constant><integer-constant>0</integer-constant></" \
    "integer-le>\n"

static GString *begin_file(GTree *files, const char *name)
{
    GString *out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                "<property-set xmlns=\"http://mcc.lip6.fr/\">\n");
    g_tree_insert(files, g_strdup(name), out);
    return out;
}

static void begin_property(GString *out, Slice id, const char *description)
{
    put_between(out, "<property>\n<id>", id, "</id>\n<description>");
    put_xml_text(out, description);
    put(out, "</description>\n<formula>\n");
}

static void end_property(GString *out)
{
    put(out, "</formula>\n</property>\n");
}

static void put_constant(GString *out, uint64_t value)
{
    put(out, "<integer-constant>");
    put_number(out, value);
    put(out, "</integer-constant>");
}

typedef enum { AT_MOST, AT_LEAST } Bound;

/* Compares the tokens on the places from first up to, not including, end. */
static void put_bound(GString *out, const Slice *first, const Slice *end, Bound bound,
                      uint64_t value)
{
    put(out, "<integer-le>");
    if (bound == AT_LEAST)
        put_constant(out, value);
    put(out, "<tokens-count>");
    for (const Slice *place = first; place != end; place++)
        put_between(out, "<place>", *place, "</place>");
    put(out, "</tokens-count>");
    if (bound == AT_MOST)
        put_constant(out, value);
    put(out, "</integer-le>\n");
}

/* Bounds every place, or the end places only, by its final tokens. The bound on their sum
 * follows from the others, and gives the conjunction the two operands that it must have. */
static void put_bounds(GString *out, const Net *net, const NodeIds *ids, Bound bound,
                       bool ends_only)
{
    g_autoptr(GArray) bounded = g_array_new(FALSE, FALSE, sizeof(Slice));
    uint64_t sum = 0;
    put(out, "<conjunction>\n");
    for (Place p = 0; p < net->place_count; p++) {
        const uint32_t tokens = net->places[p].final_tokens;
        if (ends_only && tokens == 0)
            continue;
        put_bound(out, &ids->places[p], &ids->places[p + 1], bound, tokens);
        g_array_append_val(bounded, ids->places[p]);
        sum += tokens;
    }
    if (bounded->len == 0) { /* no end place, or no place at all; a conjunction needs two terms */
        put(out, ALWAYS ALWAYS);
    } else {
        const Slice *first = &g_array_index(bounded, Slice, 0);
        put_bound(out, first, first + bounded->len, bound, sum);
    }
    put(out, "</conjunction>\n");
}

static void put_completion(GString *out, const Net *net, const NodeIds *ids)
{
    const bool exact = net->final_rule == FINAL_EXACT;
    begin_property(out, slice_of("completion"), "A final marking can always be reached");
    put(out, "<all-paths><globally><exists-path><finally>\n");
    if (exact) {
        put(out, "<conjunction>\n");
        put_bounds(out, net, ids, AT_LEAST, true);
    }
    put_bounds(out, net, ids, AT_MOST, false);
    put(out, exact ? "</conjunction>\n" : "");
    put(out, "</finally></exists-path></globally></all-paths>\n");
    end_property(out);
}

static void put_proper_completion(GString *out, const Net *net, const NodeIds *ids)
{
    const bool exact = net->final_rule == FINAL_EXACT;
    begin_property(out, slice_of("proper-completion"), "No token is left at the end");
    put(out, "<all-paths><globally>\n");
    if (exact) {
        put(out, "<disjunction><negation>\n");
        put_bounds(out, net, ids, AT_LEAST, true);
        put(out, "</negation>\n");
    }
    put_bounds(out, net, ids, AT_MOST, !exact);
    put(out, exact ? "</disjunction>\n" : "");
    put(out, "</globally></all-paths>\n");
    end_property(out);
}

static void put_activities(GString *out, const Net *net, const NodeIds *ids)
{
    for (Transition t = 0; t < net->transition_count; t++) {
        const TransitionInfo *info = &net->transitions[t];
        if (!is_activity(info))
            continue;
        begin_property(out, ids->transitions[t], info->label != nullptr ? info->label : info->id);
        put_between(out, "<exists-path><finally><is-fireable><transition>", ids->transitions[t],
                    "</transition></is-fireable></finally></exists-path>\n");
        end_property(out);
    }
}

void write_contest_properties(GTree *files, const Net *net, const NodeIds *ids)
{
    static const struct {
        const char *name;
        NetWriter *put_properties;
    } examinations[] = {
        {"CTLCardinality.xml", put_completion},
        {"ReachabilityCardinality.xml", put_proper_completion},
        {"ReachabilityFireability.xml", put_activities},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examinations); i++) {
        GString *out = begin_file(files, examinations[i].name);
        examinations[i].put_properties(out, net, ids);
        put(out, "</property-set>\n");
    }
}
