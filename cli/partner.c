#include "analyze/open/partner.h"

#include "analyze/open/services.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/save.h"
#include "report/guideline.h"
#include "report/partner.h"
#include "support/file.h"

/* Graphviz takes minutes for more, and nobody could read the picture. */
enum { MOST_DRAWN_EDGES = 1000 };

typedef struct {
    const char *extension;
    void (*write)(GString *out, const Depiction *depiction);
    bool holds_formulas, needs_layout;
} PartnerFormat;

static const PartnerFormat FORMATS[] = {
    {".json", guideline_write_json, .holds_formulas = true},
    {".dot", guideline_write_dot, .holds_formulas = true},
    {".svg", guideline_write_dot, .holds_formulas = true, .needs_layout = true},
    {".owfn", .write = guideline_write_owfn},
    {".bpel", .write = guideline_write_bpel},
};

/* A name without an extension, like /dev/stdout, gets JSON. */
static const PartnerFormat *format_for(const char *path, bool annotated)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (file_has_extension(path, FORMATS[i].extension) &&
            (FORMATS[i].holds_formulas || !annotated))
            return &FORMATS[i];
    }
    g_autofree char *name = g_path_get_basename(path);
    return strchr(name + 1, '.') == nullptr ? FORMATS : nullptr;
}

static bool paths_make_sense(char **paths, bool annotated, const Options *options)
{
    for (char **path = paths; path != nullptr && *path != nullptr; path++) {
        if (format_for(*path, annotated) == nullptr)
            return complain("'%s' must end in %s", *path,
                            annotated ? ".json, .dot or .svg"
                                      : ".json, .dot, .svg, .owfn or .bpel");
        if (!spares_inputs(*path, options->files, g_strv_length(options->files)))
            return false;
        for (char **other = options->partners; annotated && other != nullptr && *other != nullptr;
             other++) {
            if (is_same_output(*path, *other))
                return complain("the partner and the guideline cannot both go to '%s'", *path);
        }
    }
    return true;
}

static bool usage_makes_sense(const Options *options)
{
    const bool writes = options->partners != nullptr || options->guidelines != nullptr;
    if (writes + (options->fits != nullptr) + (options->replaces != nullptr) > 1)
        return complain("--fits, --replaces and the outputs exclude each other");
    if (options->small && options->guidelines != nullptr)
        return complain("a guideline describes all partners; leave out --small");
    if (options->fits == nullptr &&
        (options->wiring.wires != nullptr || options->wiring.topology != nullptr))
        return complain("--wire and --topology need --fits");
    return paths_make_sense(options->partners, false, options) &&
           paths_make_sense(options->guidelines, true, options);
}

static bool meets_synchronously(const Guideline *guideline)
{
    for (guint i = 0; i < guideline->turns->len; i++) {
        const Turn turn = g_array_index(guideline->turns, Turn, i);
        if (turn.target != FORBIDDEN &&
            guideline->alphabet.items[turn.letter].kind == CHANNEL_SYNCHRONOUS)
            return true;
    }
    return false;
}

static void warn_if_inexact(const char *path, const Guideline *guideline)
{
    const char *caveat = guideline_bpel_caveat(guideline);
    if (caveat != nullptr)
        remark_on(path, SEVERITY_WARNING, caveat, "the partner as .owfn is exact");
}

static bool write_file(const char *path, const Depiction *depiction)
{
    const PartnerFormat *format = format_for(path, depiction->annotated);
    if (format->write == guideline_write_bpel && meets_synchronously(depiction->guideline))
        return complain("cannot write '%s': BPEL has no synchronous steps", path);
    if (format->needs_layout && depiction->guideline->turns->len > MOST_DRAWN_EDGES)
        return complain("cannot draw '%s': it has more than %d edges; try --small, or .dot", path,
                        MOST_DRAWN_EDGES);
    g_autoptr(GString) text = g_string_new(nullptr);
    format->write(text, depiction);
    if (format->write == guideline_write_bpel)
        warn_if_inexact(path, depiction->guideline);
    if (!format->needs_layout)
        return save(path, text);
    g_autoptr(GError) error = nullptr;
    g_autoptr(GString) picture = lay_out(text, &error);
    return picture != nullptr ? save(path, picture) : complain("%s", error->message);
}

static bool write_files(char **paths, Depiction depiction, bool annotated)
{
    depiction.annotated = annotated;
    for (char **path = paths; path != nullptr && *path != nullptr; path++) {
        if (!write_file(*path, &depiction))
            return false;
    }
    return true;
}

static Status tell(const Advice *advice, const Options *options, StatusLine *line)
{
    status_line_erase(line);
    g_autoptr(GString) text = g_string_new(nullptr);
    FILE *stream = advice->readable || options->report == &JSON_REPORT ? stdout : stderr;
    if (options->report == &JSON_REPORT)
        json_advice(text, advice);
    else
        text_advice(text, advice, style_for(stream));
    print(stream, text);
    return advice->readable ? answer_status(advice->answer) : STATUS_BAD_INPUT;
}

static Status synthesize(Advice *advice, const Options *options, Budget *budget, StatusLine *line)
{
    const bool writes = options->partners != nullptr || options->guidelines != nullptr;
    g_autoptr(OpenNet) service =
        service_load(advice->file, &options->model, COMPANY_SOUGHT, advice->findings);
    g_autoptr(Guideline) guideline = nullptr;
    advice->readable = service != nullptr;
    advice->most_permissive = writes && !options->small;
    if (service != nullptr)
        advice->answer = service_has_partner(
            service, advice->terms, advice->most_permissive ? SYNTHESIS_FULL : SYNTHESIS_SMALL,
            &guideline, budget, advice->findings);
    advice->guideline = guideline;
    const Status status = tell(advice, options, line);
    if (guideline == nullptr)
        return status == STATUS_HOLDS ? STATUS_UNDECIDED : status;
    const Depiction depiction = {guideline, service, .terms = advice->terms};
    return write_files(options->partners, depiction, false) &&
                   write_files(options->guidelines, depiction, true)
               ? status
               : STATUS_BAD_INPUT;
}

static void try_partner(Advice *advice, const Options *options, Budget *budget)
{
    const char *files[] = {advice->file, advice->other, nullptr};
    g_autoptr(Wiring) wiring =
        services_load(files, &options->model, &options->wiring, advice->findings);
    advice->readable = wiring != nullptr;
    if (wiring != nullptr)
        advice->answer = partner_fits(wiring, advice->terms, budget, advice->findings);
}

static void try_replacement(Advice *advice, const Options *options, Budget *budget)
{
    g_autoptr(OpenNet) successor =
        service_load(advice->file, &options->model, COMPANY_UNKNOWN, advice->findings);
    g_autoptr(OpenNet) old =
        service_load(advice->other, &options->model, COMPANY_UNKNOWN, advice->findings);
    advice->readable = successor != nullptr && old != nullptr;
    if (advice->readable)
        advice->answer = service_replaces(successor, old, advice->terms, budget, advice->findings);
}

Status partner_command(const Options *options)
{
    if (!usage_makes_sense(options))
        return STATUS_BAD_INPUT;
    g_autoptr(Findings) findings = findings_new();
    Advice advice = {.file = options->files[0], .terms = options->terms, .findings = findings};
    StatusLine line = {};
    Progress progress = {&line, advice.file};
    Budget budget = watched_budget(options->limits, &progress);
    if (options->fits != nullptr) {
        advice.question = QUESTION_FITS;
        advice.other = options->fits;
        try_partner(&advice, options, &budget);
    } else if (options->replaces != nullptr) {
        advice.question = QUESTION_REPLACES;
        advice.other = options->replaces;
        try_replacement(&advice, options, &budget);
    } else {
        return synthesize(&advice, options, &budget, &line);
    }
    return tell(&advice, options, &line);
}
