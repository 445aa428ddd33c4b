#include "tests/graphs/notation.h"

#include "analyze/graph/graph_check.h"
#include "frontend/graph/readers.h"
#include "support/order.h"
#include "tests/common/suite.h"

typedef struct {
    const char *word, *xml;
} Term;

static const Term KINDS[] = {
    {"start", "startEvent"},
    {"end", "endEvent"},
    {"task", "task"},
    {"receive", "receiveTask"},
    {"call", "callActivity"},
    {"sub", "subProcess"},
    {"xor", "exclusiveGateway"},
    {"and", "parallelGateway"},
    {"or", "inclusiveGateway"},
    {"race", "eventBasedGateway"},
    {"complex", "complexGateway"},
    {"on", "boundaryEvent"},
    {"catch", "intermediateCatchEvent"},
    {"throw", "intermediateThrowEvent"},
};

/* Attributes start with a blank. */
static const Term MARKS[] = {
    {"beside", " cancelActivity='false' isInterrupting='false'"},
    {"event", " triggeredByEvent='true'"},
    {"undo", " isForCompensation='true'"},
    {"instantiate", " instantiate='true'"},
    {"message", "<messageEventDefinition/>"},
    {"timer", "<timerEventDefinition><timeDuration>P1D</timeDuration></timerEventDefinition>"},
    {"cycle", "<timerEventDefinition><timeCycle>R/P1D</timeCycle></timerEventDefinition>"},
    {"signal", "<signalEventDefinition/>"},
    {"error", "<errorEventDefinition/>"},
    {"errorA", "<errorEventDefinition errorRef='A'/>"},
    {"errorB", "<errorEventDefinition errorRef='B'/>"},
    {"escalation", "<escalationEventDefinition/>"},
    {"cancel", "<cancelEventDefinition/>"},
    {"compensate", "<compensateEventDefinition/>"},
    {"link", "<linkEventDefinition name='L'/>"},
    {"terminate", "<terminateEventDefinition/>"},
    {"loop", "<standardLoopCharacteristics/>"},
    {"many", "<multiInstanceLoopCharacteristics/>"},
};

static const char *term_for(const Term *terms, size_t count, const char *word)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(terms[i].word, word) == 0)
            return terms[i].xml;
    }
    g_error("unknown word '%s'", word);
}

static void put_flows(GString *flows, GString *attributes, const char *source, const char *targets)
{
    g_auto(GStrv) list = g_strsplit(targets, ",", -1);
    for (guint i = 0; list[i] != nullptr; i++) {
        if (g_str_has_suffix(list[i], "!"))
            g_string_append_printf(attributes, " default='%s_%u'", source, i);
        g_string_append_printf(
            flows, "<sequenceFlow id='%s_%u' sourceRef='%s' targetRef='%.*s'>%s</sequenceFlow>",
            source, i, source, (int)strcspn(list[i], "?!"), list[i],
            g_str_has_suffix(list[i], "?") ? "<conditionExpression>c</conditionExpression>" : "");
    }
}

static void put_node(GString *xml, const char *word, bool stays_open)
{
    g_auto(GStrv) sides = g_strsplit(word, ">", 2);
    g_auto(GStrv) placed = g_strsplit(sides[0], "@", 2);
    g_auto(GStrv) parts = g_strsplit_set(placed[0], ":.", -1);
    g_autoptr(GString) attributes = g_string_new(nullptr);
    g_autoptr(GString) content = g_string_new(nullptr);
    if (sides[1] != nullptr)
        put_flows(xml, attributes, parts[1], sides[1]);
    if (placed[1] != nullptr)
        g_string_append_printf(attributes, " attachedToRef='%s'", placed[1]);
    for (guint i = 2; parts[i] != nullptr; i++) {
        const char *mark = term_for(MARKS, G_N_ELEMENTS(MARKS), parts[i]);
        g_string_append(mark[0] == ' ' ? attributes : content, mark);
    }
    const char *tag = term_for(KINDS, G_N_ELEMENTS(KINDS), parts[0]);
    g_string_append_printf(xml, "<%s id='%s'%s>%s", tag, parts[1], attributes->str, content->str);
    if (!stays_open)
        g_string_append_printf(xml, "</%s>", tag);
}

char *bpmn_xml(const char *words)
{
    GString *xml = g_string_new(
        "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'><process id='pool'>");
    g_autoptr(GString) messages = g_string_new(nullptr);
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    for (guint i = 0; list[i] != nullptr; i++) {
        const char *equals = strchr(list[i], '=');
        if (equals != nullptr)
            g_string_append_printf(messages, "<messageFlow sourceRef='%.*s' targetRef='%s'/>",
                                   (int)(equals - list[i]), list[i], equals + 1);
        else if (list[i][0] == '|')
            g_string_append_printf(xml, "</process><process id='pool%u'>", i);
        else if (list[i][0] == '}')
            g_string_append(xml, "</subProcess>");
        else if (list[i][0] != '{' && list[i][0] != '\0')
            put_node(xml, list[i], g_strcmp0(list[i + 1], "{") == 0);
        g_string_append_c(xml, '\n');
    }
    g_string_append_printf(xml, "</process><collaboration>%s</collaboration></definitions>",
                           messages->str);
    return g_string_free(xml, FALSE);
}

Graphs graphs_from_xml(Arena *arena, const char *xml, Findings *findings)
{
    g_autoptr(GBytes) content = g_bytes_new_static(xml, strlen(xml));
    const XmlElement *root = xml_parse(arena, "test.bpmn", content, findings);
    ck_assert(root != nullptr && graph_reader_for(root) == bpmn_read);
    return bpmn_read(arena, "test.bpmn", root, findings);
}

Outcome *check_xml(const char *xml, PatternChoice patterns, Methods method)
{
    g_autoptr(Arena) arena = arena_new();
    Outcome *outcome = outcome_new("test.bpmn");
    const Graphs graphs = graphs_from_xml(arena, xml, outcome->findings);
    Budget budget = budget_start((Limits){.states = 200'000});
    graphs_check(graphs, (Semantics){.patterns = patterns, .instances = DEFAULT_INSTANCES},
                 &(CheckOptions){.method = method}, &budget, outcome);
    return outcome;
}

char *rules_found(const Findings *findings)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < findings->items->len; i++) {
        char *id = (char *)rule_id(((const Finding *)findings->items->pdata[i])->rule);
        if (!g_ptr_array_find(ids, id, nullptr))
            g_ptr_array_add(ids, id);
    }
    g_ptr_array_sort(ids, compare_strings);
    g_ptr_array_add(ids, nullptr);
    return g_strjoinv(" ", (char **)ids->pdata);
}
