#include "tests/fuzz/targets.h"

#include "analyze/model.h"
#include "analyze/open/partner.h"
#include "analyze/process/subject.h"
#include "frontend/rules/rules.h"
#include "frontend/xpath/constant.h"
#include "petri/formats.h"
#include "petri/read/read.h"
#include "report/report.h"

#include <glib/gstdio.h>
#include <jansson.h>

static const Limits SMALL_LIMITS = {.states = 2000, .bytes = 64 << 20, .work = 200'000};
enum { SMALL_NET = 400 }; /* transitions */

struct Trial {
    const char *path;
    GBytes *content;
    ModelOptions options;
    uint32_t dice; /* from a hash of the input, so that the file alone repeats a run */
};

static uint32_t draw(uint32_t *dice, uint32_t sides)
{
    const uint32_t value = *dice % sides;
    *dice /= sides;
    return value;
}

static void put(const char *path, const void *data, size_t size)
{
    FILE *stream = fopen(path, "we");
    g_assert_true(stream != nullptr && fwrite(data, 1, size, stream) == size &&
                  fclose(stream) == 0);
}

static void try_xpath(const Trial *trial)
{
    g_autoptr(Arena) arena = arena_new();
    const XPath *tree = xpath_parse(arena, g_bytes_get_data(trial->content, nullptr));
    if (tree == nullptr)
        return;
    g_assert_cmpuint(tree->height, <=, XPATH_NESTING_LIMIT);
    xpath_truth(tree);
    xpath_number(tree);
}

static Outcome *check_and_report(const char *path, const ModelOptions *options, Methods method)
{
    Budget budget = budget_start(SMALL_LIMITS);
    g_auto(Model) model = {};
    Outcome *outcome =
        model_check(path, options, &(CheckOptions){.method = method}, &budget, &model);
    g_autoptr(GString) text = g_string_new(nullptr);
    JSON_REPORT.outcome(text, outcome, &model, (TextStyle){});
    json_auto_t *json = json_loads(text->str, 0, nullptr);
    g_assert_nonnull(json);
    SARIF_REPORT.outcome(text, outcome, &model, (TextStyle){});
    TEXT_REPORT.outcome(text, outcome, &model, (TextStyle){});
    if (model.process != nullptr) /* any other model would start Graphviz */
        HTML_REPORT.outcome(text, outcome, &model, (TextStyle){});
    g_assert_true(g_utf8_validate(text->str, (gssize)text->len, nullptr));
    return outcome;
}

static void assert_compatible(Answer a, Answer b)
{
    g_assert_true(a == b || a == ANSWER_UNKNOWN || b == ANSWER_UNKNOWN);
}

static void assert_no_contradiction(const Outcome *a, const Outcome *b)
{
    if (a->verdict != VERDICT_UNDECIDED && b->verdict != VERDICT_UNDECIDED)
        g_assert_cmpint(a->verdict, ==, b->verdict);
    assert_compatible(a->completes, b->completes);
    if (a->dead != nullptr && b->dead != nullptr)
        g_assert_cmpuint(a->dead->len, ==, b->dead->len);
}

static void assert_reads_back(const Net *net, const GString *pnml)
{
    g_autoptr(GBytes) content = g_bytes_new_static(pnml->str, pnml->len);
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Arena) arena = arena_new();
    const XmlElement *root = xml_parse(arena, "written", content, findings);
    g_assert_nonnull(root);
    g_autoptr(Net) copy = read_pnml("written", root, findings);
    g_assert_true(copy == nullptr || (copy->place_count == net->place_count &&
                                      copy->transition_count == net->transition_count));
}

static void export(const char *path, const ModelOptions *options, uint32_t *dice)
{
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Net) net = model_compile(path, options, findings);
    if (net == nullptr)
        return;
    g_auto(GStrv) names = g_strsplit(FORMAT_NAMES, "|", -1);
    const Format *format = format_named(names[draw(dice, g_strv_length(names))]);
    if (format->needs_layout)
        return;
    g_auto(NodeIds) ids = node_ids_new(net);
    g_autoptr(GString) text = format_write(format, net, &ids, nullptr);
    if (format == format_named("pnml"))
        assert_reads_back(net, text);
    if (format->write_properties != nullptr)
        g_tree_unref(format_write_properties(format, net, &ids));
}

/* Imports are looked for beside the input only. The caller frees the import map. */
static ModelOptions draw_options(const char *path, uint32_t *dice)
{
    g_autofree char *folder = g_path_get_dirname(path);
    ModelOptions options = {.read.import_map = g_new0(char *, 2)};
    options.read.import_map[0] = g_strconcat("=", folder, nullptr);
    options.semantics.dpe = (Dpe)draw(dice, 2);
    options.semantics.stop = (Stop)draw(dice, 2);
    options.semantics.faults = (FaultModel)draw(dice, 3);
    options.semantics.patterns = (PatternChoice)draw(dice, 2);
    options.semantics.instances = 1 + draw(dice, 2);
    options.reduce = draw(dice, 2) == 0;
    return options;
}

/* Always a check; now and then a second one by search alone, or an export. */
static void try_model(const Trial *trial)
{
    uint32_t dice = trial->dice;
    g_autoptr(Outcome) outcome = check_and_report(trial->path, &trial->options, 0);
    if (outcome->verdict == VERDICT_INVALID)
        return;
    if (draw(&dice, 2) == 0) {
        g_autoptr(Outcome) by_search =
            check_and_report(trial->path, &trial->options, METHOD_SEARCH);
        assert_no_contradiction(outcome, by_search);
    }
    if (draw(&dice, 8) == 0)
        export(trial->path, &trial->options, &dice);
}

/* Both ways to look for a partner give one answer. */
static void try_service(const Trial *trial)
{
    Trial rest = *trial;
    g_autoptr(Findings) findings = findings_new();
    g_auto(Model) model = model_load(trial->path, &trial->options.read, findings);
    if (model.open == nullptr)
        return;
    const Terms terms = {1 + draw(&rest.dice, 2), (Criterion)draw(&rest.dice, 2)};
    Answer answers[SYNTHESIS_FULL + 1];
    for (Synthesis way = SYNTHESIS_SMALL; way <= SYNTHESIS_FULL; way++) {
        Budget budget = budget_start(SMALL_LIMITS);
        g_autoptr(Guideline) guideline = nullptr;
        answers[way] = service_has_partner(model.open, terms, way, &guideline, &budget, findings);
    }
    assert_compatible(answers[SYNTHESIS_SMALL], answers[SYNTHESIS_FULL]);
    try_model(&rest);
}

/* Always the rules, the plan and the translation. The check costs many times as much. */
static void try_process(const Trial *trial)
{
    Trial rest = *trial;
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Arena) arena = arena_new();
    const XmlElement *root = xml_parse(arena, trial->path, trial->content, findings);
    const Process *process =
        root ? process_read(arena, trial->path, root, &trial->options.read, findings) : nullptr;
    if (process == nullptr)
        return;
    process_check_rules(process, findings);
    g_autoptr(Subject) subject = subject_new(process, trial->options.semantics, findings);
    if (subject != nullptr && subject->net->transition_count < SMALL_NET &&
        draw(&rest.dice, 8) == 0)
        try_model(&rest);
}

/* A process that uses each kind of definition in inputs/wsdl/shop.wsdl. */
static const char WSDL_USER[] =
    "<process name='p' targetNamespace='urn:p' xmlns='" BPEL_FAULT_SPACE "' xmlns:s='urn:shop'>"
    "<import namespace='urn:shop' location='input.wsdl' importType='" WSDL_SPACE "'/>"
    "<partnerLinks><partnerLink name='l' partnerLinkType='s:trade' myRole='seller'"
    " partnerRole='buyer'/></partnerLinks>"
    "<variables><variable name='m' messageType='s:order'/><variable name='e' element='s:item'/>"
    "<variable name='t' type='s:sum'/></variables>"
    "<correlationSets><correlationSet name='c' properties='s:id'/></correlationSets>"
    "<sequence><receive partnerLink='l' operation='buy' variable='m' createInstance='yes'>"
    "<correlations><correlation set='c' initiate='yes'/></correlations></receive>"
    "<assign><copy><from variable='m' property='s:id'/><to variable='t'/></copy>"
    "<copy><from>$m.item</from><to variable='e'/></copy></assign>"
    "<invoke partnerLink='l' operation='ask'><toParts><toPart part='item' fromVariable='e'/>"
    "</toParts><fromParts><fromPart part='sum' toVariable='t'/></fromParts>"
    "<catch faultName='s:refused' faultVariable='f' faultMessageType='s:bill'><exit/></catch>"
    "</invoke><reply partnerLink='l' operation='buy' faultName='s:refused' variable='m'/>"
    "</sequence></process>";

static void try_wsdl(const Trial *trial)
{
    g_autofree char *path = g_strconcat(trial->path, ".bpel", nullptr);
    g_autoptr(GBytes) content = g_bytes_new_static(WSDL_USER, strlen(WSDL_USER));
    put(path, WSDL_USER, strlen(WSDL_USER));
    try_process(&(Trial){path, content, trial->options, trial->dice});
    g_unlink(path);
}

static const FuzzTarget TARGETS[] = {
    {"xpath", try_xpath, .is_xml = false}, {"lola", try_model, .is_xml = false},
    {"tpn", try_model, .is_xml = false},   {"owfn", try_service, .is_xml = false},
    {"pnml", try_model, .is_xml = true},   {"bpel", try_process, .is_xml = true},
    {"wsdl", try_wsdl, .is_xml = true},    {"bpmn", try_model, .is_xml = true},
    {"uml", try_model, .is_xml = true},    {"workflow", try_model, .is_xml = true},
};

const FuzzTarget *fuzz_target_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++) {
        if (g_strcmp0(TARGETS[i].name, name) == 0)
            return &TARGETS[i];
    }
    return nullptr;
}

void fuzz_run(const FuzzTarget *target, const char *folder, const void *data, size_t size)
{
    g_autofree char *path = g_strconcat(folder, "/input.", target->name, nullptr);
    put(path, data, size);
    g_autoptr(GBytes) content = g_string_free_to_bytes(g_string_new_len(data, (gssize)size));
    Trial trial = {path, content, .dice = g_bytes_hash(content)};
    trial.options = draw_options(path, &trial.dice);
    target->run(&trial);
    g_strfreev(trial.options.read.import_map);
    g_unlink(path);
}
