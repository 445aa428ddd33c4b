/* Checks the inputs on all cores, and prints each report as soon as those before it are out. */
#include "analyze/graph/tree.h"
#include "analyze/open/services.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/save.h"
#include "cli/stack.h"

typedef struct {
    GString *text; /* nullptr until the input is checked */
    bool is_error; /* for stderr */
} Rendered;

typedef struct {
    const Options *options;
    const GPtrArray *inputs;
    guint thread_count;
    TextStyle out_style, error_style;
    gint next_input; /* atomic */
    GRWLock memory;  /* readers use a share of the memory limit; a writer uses all of it */

    StatusLine status; /* its lock guards the rest */
    Results results;
    Rendered *parts;
    guint printed;
    bool needs_separator;
    Tally tally;
} Batch;

static Outcome *check_together(const Options *options, Budget *budget)
{
    Terms terms = options->terms;
    terms.criterion = options->criterion_given ? terms.criterion : CRITERION_LIVELOCK_FREE;
    return services_check((const char *const *)options->files, &options->model, &options->wiring,
                          terms, budget);
}

static Outcome *check_within(Batch *batch, const char *file, uint64_t bytes, LimitKind *reached,
                             Model *model)
{
    const Options *options = batch->options;
    Limits limits = options->limits;
    limits.bytes = bytes;
    Progress progress = {&batch->status, file};
    Budget budget = watched_budget(limits, &progress);
    Outcome *outcome = options->together
                           ? check_together(options, &budget)
                           : model_check(file, &options->model, &options->check, &budget, model);
    *reached = budget.reached;
    if (options->report == &HTML_REPORT)
        find_unsound_nodes(model, options->model.semantics, &budget, outcome);
    return outcome;
}

/* An input that outgrows its share is checked again alone, so that no result depends on the
 * number of cores. A pipe can be read only once, and so is alone from the start. */
static Outcome *check_input(Batch *batch, const char *file, Model *model)
{
    const uint64_t bytes = batch->options->limits.bytes;
    LimitKind reached = LIMIT_NONE;
    if (batch->thread_count > 1 && g_file_test(file, G_FILE_TEST_IS_REGULAR)) {
        const uint64_t share = bytes / batch->thread_count + (bytes % batch->thread_count != 0);
        g_rw_lock_reader_lock(&batch->memory);
        Outcome *outcome = check_within(batch, file, share, &reached, model);
        g_rw_lock_reader_unlock(&batch->memory);
        if (reached != LIMIT_MEMORY)
            return outcome;
        outcome_free(outcome);
        model_clear(model);
    }
    g_rw_lock_writer_lock(&batch->memory);
    Outcome *outcome = check_within(batch, file, bytes, &reached, model);
    g_rw_lock_writer_unlock(&batch->memory);
    return outcome;
}

static void drop_disabled(Findings *findings, const bool *disabled)
{
    GPtrArray *items = findings->items;
    guint kept = 0;
    for (guint i = 0; i < items->len; i++) {
        const Finding *finding = items->pdata[i];
        if (!disabled[finding->rule])
            items->pdata[kept++] = items->pdata[i];
    }
    g_ptr_array_set_size(items, (gint)kept);
}

static Rendered render(const Batch *batch, const Outcome *outcome, const Model *model)
{
    const ReportFormat *report = batch->options->report;
    const bool is_error = report == &TEXT_REPORT && outcome->verdict == VERDICT_INVALID;
    const Rendered part = {g_string_new(nullptr), is_error};
    report->outcome(part.text, outcome, model, is_error ? batch->error_style : batch->out_style);
    return part;
}

static void print_ready_parts(Batch *batch)
{
    for (; batch->printed < batch->inputs->len; batch->printed++) {
        Rendered *part = &batch->parts[batch->printed];
        if (part->text == nullptr)
            return;
        if (part->text->len > 0)
            status_line_erase(&batch->status);
        if (part->is_error) {
            print(stderr, part->text);
        } else if (part->text->len > 0) {
            results_add(&batch->results,
                        batch->needs_separator ? batch->options->report->separator : "");
            results_add(&batch->results, part->text->str);
            batch->needs_separator = true;
        }
        g_string_free(g_steal_pointer(&part->text), TRUE);
    }
}

static void *work(void *data)
{
    Batch *batch = data;
    while (!ferror(stdout)) {
        const guint index = (guint)g_atomic_int_add(&batch->next_input, 1);
        if (index >= batch->inputs->len)
            break;
        g_auto(Model) model = {};
        g_autoptr(Outcome) outcome = check_input(batch, batch->inputs->pdata[index], &model);
        drop_disabled(outcome->findings, batch->options->disabled);
        const Rendered part = render(batch, outcome, &model);

        g_mutex_lock(&batch->status.lock);
        tally_add(&batch->tally, outcome);
        batch->parts[index] = part;
        print_ready_parts(batch);
        g_mutex_unlock(&batch->status.lock);
    }
    return nullptr;
}

static void work_on_all_threads(Batch *batch)
{
    g_autofree pthread_t *helpers = g_new(pthread_t, batch->thread_count);
    guint count = 0;
    while (count + 1 < batch->thread_count && start_thread(&helpers[count], work, batch))
        count++;
    work(batch);
    while (count > 0)
        pthread_join(helpers[--count], nullptr);
    status_line_erase(&batch->status);
}

/* Services that are checked together count as one input. nullptr after a complaint. */
static GPtrArray *list_inputs(const Options *options)
{
    const bool has_terms = options->bound_given || options->criterion_given ||
                           options->wiring.wires != nullptr || options->wiring.topology != nullptr;
    if (!options->together && !has_terms)
        return find_inputs(options->files);
    if (!options->together) {
        complain("--bound, --criterion, --wire and --topology need --together");
    } else if (options->check.relaxed || options->check.method != 0) {
        complain("--together takes neither --relaxed nor --method");
    } else if (options->report == &HTML_REPORT) {
        complain("--together has no HTML report, which draws one model at a time");
    } else if (spares_inputs(options->output, options->files, g_strv_length(options->files))) {
        GPtrArray *inputs = g_ptr_array_new();
        g_ptr_array_add(inputs, options->files[0]);
        return inputs;
    }
    return nullptr;
}

Status check_command(const Options *options)
{
    g_autoptr(GPtrArray) inputs = list_inputs(options);
    if (inputs == nullptr || !spares_inputs(options->output, (char **)inputs->pdata, inputs->len))
        return STATUS_BAD_INPUT;
    g_autofree Rendered *parts = g_new0(Rendered, inputs->len);
    Batch batch = {
        .options = options,
        .inputs = inputs,
        .thread_count = MIN(inputs->len, options->jobs),
        .out_style = options->output == nullptr ? style_for(stdout) : (TextStyle){},
        .error_style = style_for(stderr),
        .results = results_open(options->output),
        .parts = parts,
    };
    g_rw_lock_init(&batch.memory);
    g_autoptr(GString) text = g_string_new(nullptr);
    if (options->report->open != nullptr)
        options->report->open(text);
    results_add(&batch.results, text->str);
    work_on_all_threads(&batch);
    g_rw_lock_clear(&batch.memory);
    results_add(&batch.results, options->report->closing);
    if (!results_close(&batch.results))
        return STATUS_BAD_INPUT;

    if ((inputs->len > 1 || options->output != nullptr) && !ferror(stdout)) {
        text_summary(g_string_truncate(text, 0), &batch.tally);
        print(options->report == &TEXT_REPORT && options->output == nullptr ? stdout : stderr,
              text);
    }
    return tally_status(&batch.tally, options->strict);
}
