#include "cli/option_table.h"

#include "support/file.h"

#include <math.h>
#include <string.h>
#include <sys/resource.h>

enum { MOST_INSTANCES = 64, MOST_JOBS = 1024 };

/* Under `ulimit -v`, a search must leave room for the libraries, the model and its own growth. */
static uint64_t default_memory()
{
    enum { LIBRARY_BYTES = 64 << 20 };
    struct rlimit cap = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &cap);
    const uint64_t spare = cap.rlim_cur - MIN(cap.rlim_cur, LIBRARY_BYTES);
    return CLAMP(spare / 3, UINT64_C(1) << 20, UINT64_C(2) << 30);
}

Options default_options()
{
    return (Options){
        .model.semantics.instances = DEFAULT_INSTANCES,
        .limits = {.states = 100'000'000, .bytes = default_memory(), .seconds = 60},
        .terms.bound = DEFAULT_BOUND,
        .report = &TEXT_REPORT,
        .jobs = g_get_num_processors(),
    };
}

/* Defines set_NAME for an option whose value needs no further check. */
#define SETTER(name, field, expression)                                           \
    static const char *set_##name(Options *options, [[maybe_unused]] Value value) \
    {                                                                             \
        options->field = (expression);                                            \
        return nullptr;                                                           \
    }
#define CHOICE(Type, ...) ((const Type[]){__VA_ARGS__})[value.choice]

typedef const ReportFormat *Report;

SETTER(output, output, value.text)
SETTER(to, format, format_named(value.text))
SETTER(annotate, annotate, value.text)
SETTER(map, map, value.text)
SETTER(properties, properties, value.text)
SETTER(format, report, CHOICE(Report, &TEXT_REPORT, &JSON_REPORT, &SARIF_REPORT, &HTML_REPORT))
SETTER(together, together, true)
SETTER(open, open, true)
SETTER(small, small, true)
SETTER(partners, partners, value.all)
SETTER(guidelines, guidelines, value.all)
SETTER(fits, fits, value.text)
SETTER(replaces, replaces, value.text)
SETTER(topology, wiring.topology, value.text)
SETTER(strict, strict, true)
SETTER(loose, loose, true)
SETTER(stubborn, stubborn, true)
SETTER(combinations, combinations, true)
SETTER(relaxed, check.relaxed, true)
SETTER(method, check.method,
       CHOICE(Methods, 0, METHOD_REDUCTION, METHOD_DECOMPOSITION, METHOD_RANK_THEOREM,
              METHOD_SEARCH))
SETTER(dpe, model.semantics.dpe, CHOICE(Dpe, DPE_RECURSIVE, DPE_IMMEDIATE))
SETTER(stop, model.semantics.stop, CHOICE(Stop, STOP_GLOBAL, STOP_ASYNC))
SETTER(patterns, model.semantics.patterns,
       CHOICE(PatternChoice, PATTERNS_TAILORED, PATTERNS_GENERIC))

/* QUT makes the first choice of both, HUB the second. */
static const char *set_semantics(Options *options, Value value)
{
    set_dpe(options, value);
    return set_stop(options, value);
}

/* The extension implies the format, unless --format follows. */
static const char *set_report_output(Options *options, Value value)
{
    options->output = value.text;
    if (file_has_extension(value.text, ".html"))
        options->report = &HTML_REPORT;
    else if (file_has_extension(value.text, ".json"))
        options->report = &JSON_REPORT;
    else if (file_has_extension(value.text, ".sarif"))
        options->report = &SARIF_REPORT;
    options->csv = file_has_extension(value.text, ".csv");
    return nullptr;
}

static const char *set_table_format(Options *options, Value value)
{
    options->report = CHOICE(Report, &TEXT_REPORT, &JSON_REPORT, &TEXT_REPORT, &HTML_REPORT);
    options->csv = CHOICE(bool, false, false, true, false);
    return nullptr;
}

static const char *set_faults(Options *options, Value value)
{
    options->faults_given = true;
    options->model.semantics.faults =
        CHOICE(FaultModel, FAULTS_HANDLED, FAULTS_EXPLICIT, FAULTS_ALL);
    return nullptr;
}

static const char *set_reduce(Options *options, Value value)
{
    options->model.reduce = true;
    options->model.goal = CHOICE(ReduceGoal, GOAL_VISIBLE, GOAL_COMMUNICATION, GOAL_SOUNDNESS);
    return nullptr;
}

static bool read_count(const char *text, uint32_t most, uint32_t *count)
{
    guint64 number = 0;
    const bool valid = g_ascii_string_to_unsigned(text, 10, 1, most, &number, nullptr);
    *count = (uint32_t)number;
    return valid;
}

static const char *set_instances(Options *options, Value value)
{
    return read_count(value.text, MOST_INSTANCES, &options->model.semantics.instances)
               ? nullptr
               : "a whole number from 1 to 64";
}

static const char *set_bound(Options *options, Value value)
{
    options->bound_given = true;
    return read_count(value.text, LARGEST_BOUND, &options->terms.bound)
               ? nullptr
               : "a whole number from 1 to 255";
}

static const char *set_criterion(Options *options, Value value)
{
    options->criterion_given = true;
    options->terms.criterion =
        value.text[0] == 'd' ? CRITERION_DEADLOCK_FREE : CRITERION_LIVELOCK_FREE;
    return nullptr;
}

static const char *set_wire(Options *options, Value value)
{
    options->wiring.wires = value.all;
    return strchr(value.text, '=') != nullptr ? nullptr : "PROCESS.LINK=PROCESS.LINK";
}

static const char *set_jobs(Options *options, Value value)
{
    return read_count(value.text, MOST_JOBS, &options->jobs) ? nullptr
                                                             : "a whole number from 1 to 1024";
}

/* Digits, and perhaps K, M or G for the first three powers of `base`. */
static bool read_amount(const char *text, uint64_t base, uint64_t *amount)
{
    static const char units[] = "KMG";
    const size_t length = strspn(text, G_CSET_DIGITS);
    uint64_t scale = 1;
    if (text[length] != '\0') {
        const char *unit = strchr(units, g_ascii_toupper(text[length]));
        if (unit == nullptr || text[length + 1] != '\0')
            return false;
        for (const char *passed = units; passed <= unit; passed++)
            scale *= base;
    }
    g_autofree char *digits = g_strndup(text, length);
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(digits, 10, 0, G_MAXINT64 / scale, &number, nullptr))
        return false;
    *amount = number * scale;
    return true;
}

static const char *set_max_states(Options *options, Value value)
{
    return read_amount(value.text, 1000, &options->limits.states) ? nullptr
                                                                  : "a number like 5000 or 20M";
}

static const char *set_max_memory(Options *options, Value value)
{
    uint64_t *bytes = &options->limits.bytes;
    const bool valid = read_amount(value.text, 1024, bytes) &&
                       (*bytes == 0 || strpbrk(value.text, "KMGkmg") != nullptr);
    return valid ? nullptr : "a size with a unit, like 512M or 4G";
}

static const char *set_max_time(Options *options, Value value)
{
    char *end = nullptr;
    const double seconds = options->limits.seconds = g_ascii_strtod(value.text, &end);
    const bool valid = g_ascii_isdigit(value.text[0]) && isfinite(seconds) &&
                       (*end == '\0' || strcmp(end, "s") == 0);
    return valid ? nullptr : "a number of seconds";
}

static const char *set_import_map(Options *options, Value value)
{
    const char *equals = strchr(value.text, '=');
    options->model.read.import_map = value.all;
    return equals != nullptr && equals != value.text && g_file_test(equals + 1, G_FILE_TEST_IS_DIR)
               ? nullptr
               : "PREFIX=DIR with a folder that exists";
}

static const char *set_disable(Options *options, Value value)
{
    g_auto(GStrv) ids = g_strsplit(value.text, ",", -1);
    for (char **id = ids; *id != nullptr; id++) {
        Rule rule = 0;
        while (rule < RULE_COUNT && g_ascii_strcasecmp(rule_id(rule), *id) != 0)
            rule++;
        if (rule == RULE_COUNT)
            return "the ids of rules, as findings show them in brackets";
        if (rule == RULE_UNREADABLE)
            return "a rule that can be switched off";
        options->disabled[rule] = true;
    }
    return nullptr;
}

const Option OPTIONS[] = {
    {"output", FOR_COMPILE, "OUT", "Write to OUT instead of stdout", set_output, .letter = 'o'},
    {"to", FOR_COMPILE, FORMAT_NAMES, "The format, unless OUT implies it", .apply = set_to},
    {"properties", FOR_COMPILE, "DIR", "Also write soundness for LoLA or for PNML checkers",
     .apply = set_properties},
    {"map", FOR_COMPILE, "FILE", "Also write each node's activity and line", .apply = set_map},
    {"reduce", FOR_NETS, "visible|communication|soundness",
     "Shrink the net, keeping this; the value is optional", set_reduce, .implied = "visible"},
    {"annotate", FOR_MESSAGES, "OUT", "Write an annotated copy of the file to OUT",
     .apply = set_annotate},
    {"stubborn", FOR_STATES, nullptr, "Count what stubborn sets leave", .apply = set_stubborn},
    {"map", FOR_CONTAINS, "FILE", "JSON that maps names of HIGH to names of LOW", .apply = set_map},
    {"loose", FOR_CONTAINS, nullptr, "Match as across notations: only activities, in any case",
     .apply = set_loose},

    {"output", FOR_CHECK | FOR_COMPARE, "OUT", "Write to OUT, whose extension implies the format",
     set_report_output, .letter = 'o'},
    {"format", FOR_CHECK, "text|json|sarif|html", "The form of the results", .apply = set_format},
    {"format", FOR_TEXT_OR_JSON, "text|json", "The form of the results", .apply = set_format},
    {"format", FOR_COMPARE, "text|json|csv|html", "The form of the results",
     .apply = set_table_format},
    {"combinations", FOR_COMPARE, nullptr, "Give figures for all four pairs of DPE and stop",
     .apply = set_combinations},
    {"strict", FOR_CHECK, nullptr, "Fail on warnings too", .apply = set_strict},
    {"disable", FOR_CHECK, "RULE,...", "Leave out these rules' findings", .apply = set_disable},
    {"method", FOR_CHECK, "auto|reduction|decomposition|rank-theorem|search",
     "Use this method alone", .apply = set_method},
    {"relaxed", FOR_CHECK, nullptr, "Decide relaxed soundness", .apply = set_relaxed},
    {"jobs", FOR_CHECK, "N", "Check N files at a time (all cores)", set_jobs, .letter = 'j'},

    {"open", FOR_COMPILE, nullptr, "Give each message a place", .apply = set_open},
    {"together", FOR_CHECK, nullptr, "Check the files as services that talk to each other",
     .apply = set_together},
    {"output", FOR_PARTNER, "OUT",
     "Write the most permissive partner: .json, .dot, .svg, .owfn, .bpel", set_partners,
     .letter = 'o'},
    {"small", FOR_PARTNER, nullptr, "Write a small partner instead", .apply = set_small},
    {"guideline", FOR_PARTNER, "OUT", "Write the operating guideline: .json, .dot, .svg",
     .apply = set_guidelines},
    {"fits", FOR_PARTNER, "PARTNER", "Ask whether this partner fits", .apply = set_fits},
    {"replaces", FOR_PARTNER, "OLD", "Ask whether each partner of OLD is one of FILE",
     .apply = set_replaces},
    {"criterion", FOR_PARTNER, "deadlock-free|livelock-free", "What completing means",
     .apply = set_criterion},
    {"criterion", FOR_CHECK, "livelock-free|deadlock-free", "What completing together means",
     .apply = set_criterion},
    {"bound", FOR_CHECK | FOR_PARTNER, "N", "Messages that one channel may hold (1)",
     .apply = set_bound},
    {"wire", FOR_CHECK | FOR_COMPILE | FOR_PARTNER, "A.LINK=B.LINK",
     "Join these partner links, ports or channels", .apply = set_wire},
    {"topology", FOR_CHECK | FOR_COMPILE | FOR_PARTNER, "FILE",
     "Join as this BPEL4Chor topology says", .apply = set_topology},

    {"semantics", FOR_MODELS, "qut|hub", "Recursive and global, or immediate and async",
     .apply = set_semantics},
    {"dpe", FOR_MODELS, "recursive|immediate", "Dead-path elimination", .apply = set_dpe},
    {"stop", FOR_MODELS, "global|async", "How a fault stops its scope", .apply = set_stop},
    {"faults", FOR_MODELS | FOR_COMPARE, "handled|explicit|all", "Which faults can arise",
     .apply = set_faults},
    {"patterns", FOR_MODELS | FOR_COMPARE, "tailored|generic",
     "The smallest patterns, or the full ones", .apply = set_patterns},
    {"instances", FOR_MODELS | FOR_COMPARE, "N",
     "Overlapping copies of a handler or forEach body (2)", .apply = set_instances},
    {"import-map", FOR_MODELS | FOR_COMPARE, "PREFIX=DIR",
     "Find imports that start with PREFIX in DIR", .apply = set_import_map},

    {"max-states", FOR_SEARCH, "N", "States in one search (100M; 0: no limit)",
     .apply = set_max_states},
    {"max-memory", FOR_SEARCH, "SIZE", "Memory for searches (2G; 0: no limit)",
     .apply = set_max_memory},
    {"max-time", FOR_SEARCH | FOR_CONTAINS, "SECONDS", "Time for one file (60; 0: no limit)",
     .apply = set_max_time},
};
const size_t OPTION_COUNT = G_N_ELEMENTS(OPTIONS);
