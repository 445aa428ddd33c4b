#include "analyze/model.h"

#include "analyze/graph/graph_check.h"
#include "analyze/open/services.h"
#include "analyze/process/process_check.h"
#include "frontend/graph/readers.h"
#include "petri/read/read.h"
#include "support/file.h"

#include <string.h>

typedef enum { SYNTAX_UNKNOWN, SYNTAX_XML, SYNTAX_LOLA, SYNTAX_TPN, SYNTAX_OWFN } Syntax;

typedef struct {
    const char *text;
    Syntax syntax;
} Sign;

static const Sign EXTENSIONS[] = {
    {".bpel", SYNTAX_XML},       {".bpmn", SYNTAX_XML},  {".bpmn2", SYNTAX_XML},
    {".bpmn20.xml", SYNTAX_XML}, {".pnml", SYNTAX_XML},  {".uml", SYNTAX_XML},
    {".xmi", SYNTAX_XML},        {".mdxml", SYNTAX_XML}, {".workflow", SYNTAX_XML},
    {".lola", SYNTAX_LOLA},      {".tpn", SYNTAX_TPN},   {".owfn", SYNTAX_OWFN}};

/* The last two are the byte order marks of UTF-16, which only XML may be in. */
static const Sign OPENINGS[] = {
    {"<", SYNTAX_XML},         {"PLACE", SYNTAX_LOLA},   {"{", SYNTAX_LOLA},
    {"/*", SYNTAX_LOLA},       {"place", SYNTAX_TPN},    {"--", SYNTAX_TPN},
    {"\xFF\xFE<", SYNTAX_XML}, {"\xFE\xFF", SYNTAX_XML},
};

void model_clear(Model *model)
{
    net_free(model->net);
    g_free(model->open);
    arena_free(model->arena);
    g_bytes_unref(model->content);
    *model = (Model){};
}

static Syntax syntax_by_extension(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        if (file_has_extension(path, EXTENSIONS[i].text))
            return EXTENSIONS[i].syntax;
    }
    return SYNTAX_UNKNOWN;
}

bool has_model_extension(const char *path)
{
    return syntax_by_extension(path) != SYNTAX_UNKNOWN;
}

/* The content decides, and the extension where the content looks like nothing known. */
static Syntax syntax_of(const char *path, GBytes *content)
{
    const char *text = g_bytes_get_data(content, nullptr);
    text += strspn(text, "\xEF\xBB\xBF \t\r\n");
    /* An open net begins like one of LoLA. */
    const Syntax named = syntax_by_extension(path);
    const bool is_open =
        named == SYNTAX_UNKNOWN ? strstr(text, "INITIALMARKING") != nullptr : named == SYNTAX_OWFN;
    if (is_open && text[0] != '<')
        return SYNTAX_OWFN;
    for (size_t i = 0; i < G_N_ELEMENTS(OPENINGS); i++) {
        if (g_str_has_prefix(text, OPENINGS[i].text))
            return OPENINGS[i].syntax;
    }
    return named;
}

static Model load_xml(const char *file, GBytes *content, const ReadOptions *options,
                      Findings *findings)
{
    g_autoptr(Arena) arena = arena_new();
    const XmlElement *root = xml_parse(arena, file, content, findings);
    if (root == nullptr)
        return (Model){};
    if (strcmp(root->name.local, "pnml") == 0)
        return (Model){.net = read_pnml(file, root, findings)};
    GraphReader *read_graphs = graph_reader_for(root);
    if (read_graphs != nullptr) {
        const Graphs graphs = read_graphs(arena, file, root, findings);
        return (Model){.graphs = graphs, .arena = g_steal_pointer(&arena)};
    }
    const Process *process = process_read(arena, file, root, options, findings);
    return (Model){.process = process, .arena = g_steal_pointer(&arena)};
}

static Model parse(const char *file, GBytes *content, const ReadOptions *options,
                   Findings *findings)
{
    switch (syntax_of(file, content)) {
    case SYNTAX_XML:
        return load_xml(file, content, options, findings);
    case SYNTAX_LOLA:
        return (Model){.net = read_lola(file, content, findings)};
    case SYNTAX_TPN:
        return (Model){.net = read_tpn(file, content, findings)};
    case SYNTAX_OWFN: {
        OpenNet *open = read_owfn(file, content, findings);
        return (Model){.net = open != nullptr ? open->inner : nullptr, .open = open};
    }
    case SYNTAX_UNKNOWN:
        break;
    }
    findings_add(
        findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){file, 0},
        "the file is neither XML (BPEL, BPMN, UML, JWT, PNML) nor a net in LoLA, TPN or oWFN");
    return (Model){};
}

Model model_load(const char *file, const ReadOptions *options, Findings *findings)
{
    GBytes *content = file_read(file, findings);
    Model model = content != nullptr ? parse(file, content, options, findings) : (Model){};
    model.content = content;
    return model;
}

static void assume_any_partner(const Model *model, Findings *findings)
{
    if (model->open != nullptr && model->open->channels.count > 0)
        findings_assume(findings,
                        "every message is there when it is wanted; see 'bpelnet partner'");
}

Net *model_compile(const char *file, const ModelOptions *options, Findings *findings)
{
    g_auto(Model) model = model_load(file, &options->read, findings);
    assume_any_partner(&model, findings);
    if (model.process != nullptr)
        model.net = process_compile(model.process, options->semantics, findings);
    else if (model.graphs.count > 0)
        model.net = graphs_compile(model.graphs, options->semantics, findings);
    if (model.net != nullptr && options->reduce)
        return net_reduce(model.net, options->goal, nullptr);
    return g_steal_pointer(&model.net);
}

/* Some editors save a workflow net without its initial marking. */
static void mark_source_if_unmarked(Net *net, Findings *findings)
{
    Place source = NO_NODE;
    for (Place p = 0; p < net->place_count; p++) {
        const bool is_source = arcs_count(net_producers(net, p)) == 0;
        if (net->places[p].tokens > 0 || (is_source && source != NO_NODE))
            return;
        if (is_source)
            source = p;
    }
    if (source == NO_NODE)
        return;
    net->places[source].tokens = 1;
    findings_assume(findings, "the net has no token; it starts with one on its source place '%s'",
                    net_origin(net, net->places[source].origin)->name);
}

void model_judge(const Model *model, const ModelOptions *options, const CheckOptions *check,
                 Budget *budget, Outcome *outcome)
{
    assume_any_partner(model, outcome->findings);
    if (model->open != nullptr && !ending_as_marking(model->open->ending, model->net)) {
        open_net_check(model->open, budget, outcome);
    } else if (model->process != nullptr) {
        process_check(model->process, options->semantics, check, budget, outcome);
    } else if (model->graphs.count > 0) {
        graphs_check(model->graphs, options->semantics, check, budget, outcome);
    } else if (model->net != nullptr) {
        mark_source_if_unmarked(model->net, outcome->findings);
        net_check(model->net, check, budget, outcome);
    } else {
        outcome->verdict = VERDICT_INVALID;
    }
}

Outcome *model_check(const char *file, const ModelOptions *options, const CheckOptions *check,
                     Budget *budget, Model *model)
{
    Outcome *outcome = outcome_new(file);
    *model = model_load(file, &options->read, outcome->findings);
    model_judge(model, options, check, budget, outcome);
    return outcome;
}

Comparison *model_compare(const char *file, const ModelOptions *options, bool all_four,
                          Budget *budget, Model *model)
{
    Comparison *comparison = comparison_new(file);
    *model = model_load(file, &options->read, comparison->findings);
    if (model->process != nullptr)
        compare_behaviour(model->process, options->semantics, budget, comparison);
    else if (!findings_have(comparison->findings, SEVERITY_ERROR))
        findings_add(comparison->findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){file, 0},
                     "the file is no BPEL process, and only those have two semantics");
    if (comparison->readable)
        compare_figures(model->process, options->semantics, all_four, comparison);
    return comparison;
}

StateCount model_count_states(const Net *net, SearchMode mode, Budget *budget, Findings *findings)
{
    StateCount count = search_states(net, mode, budget);
    const Position file = {net->source->file, 0};
    if (count.finite == ANSWER_NO)
        net_explain_flaw(net, &count.flaw, findings);
    else if (count.finite == ANSWER_UNKNOWN)
        findings_add(findings, RULE_LIMIT, SEVERITY_NOTE, file, "the count ended at the %s limit",
                     limit_name(budget->reached));
    flaw_clear(&count.flaw);
    return count;
}
