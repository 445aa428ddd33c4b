/* The runs and findings that only one semantics has: cheap proofs first, then a short search, a
 * look at a few branches at a time, and a search with all that is left. */
#include "analyze/process/compare/blame.h"
#include "analyze/process/compare/fragments.h"
#include "analyze/process/compare/observer.h"
#include "analyze/process/compare/slice_view.h"
#include "analyze/process/compare/slices.h"
#include "analyze/process/process_check.h"

enum {
    SHORT_WORK = 40'000'000,
    SLICE_WORK = 10'000'000,
    CHECK_WORK = 400'000'000,
    WORK_PER_TRANSITION = 1000,
    MOST_SLICES = 48,
};

typedef struct {
    Arena *arena;
    const Process *process;
    Semantics semantics;
    Budget *budget;
    Subject *subjects[2][2]; /* by DPE and stop; made on first use */
    const Subject *sides[SIDE_COUNT];
    const bool *frozen; /* where the words were found in a slice; else nullptr */
    Comparison *result;
} Comparer;

static void comparer_clear(Comparer *c)
{
    for (size_t i = 0; i < 4; i++)
        g_clear_pointer(&c->subjects[i / 2][i % 2], subject_free);
    arena_free(c->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comparer, comparer_clear)

static const Subject *subject_under(Comparer *c, Dpe dpe, Stop stop, Findings *findings)
{
    Subject **subject = &c->subjects[dpe][stop];
    if (*subject != nullptr)
        return *subject;
    *subject = subject_new(c->process, semantics_with(c->semantics, dpe, stop), findings);
    if (*subject != nullptr)
        subject_drop_spares(*subject);
    return *subject;
}

static Budget share_of(const Comparer *c, uint64_t work)
{
    const uint64_t size = c->sides[SIDE_HUB]->net->transition_count;
    return budget_share(c->budget, work + WORK_PER_TRANSITION * size);
}

/* Has the net this word? A yes comes with a run that has been replayed on the whole net. */
static Run *run_for(const Comparer *c, const Subject *subject, Word word)
{
    if (subject == nullptr)
        return nullptr;
    g_autoptr(Arena) arena = arena_new();
    g_auto(Excerpt) slice = slice_at_most(arena, subject, c->frozen);
    g_autoptr(Run) run = run_new();
    g_array_append_vals(run, &(Transition){}, 1);
    Budget budget = share_of(c, CHECK_WORK);
    budget.limits.seconds = 0; /* a run found at the last moment still gets its cause */
    if (view_has(slice.view, word, run, &budget) != ANSWER_YES)
        return nullptr;
    for (guint i = 1; i < run->len; i++)
        g_array_index(run, Transition, i) = slice.originals[run_step(run, i)];
    g_autofree uint32_t *marking = run_replay(subject->net, run);
    return marking != nullptr ? g_steal_pointer(&run) : nullptr;
}

/* The step that was overtaken ends the run where it can, so that the order can be seen. */
static Word with_overtaken(const Comparer *c, const Subject *subject, Word word, Blame blame)
{
    if (blame.overtaken == nullptr)
        return word;
    Word longer = {};
    FOR_EACH (letter, word)
        ARENA_PUSH(c->arena, longer, letter);
    ARENA_PUSH(c->arena, longer, blame.overtaken->index);
    g_autoptr(Run) run = run_for(c, subject, longer);
    return run != nullptr ? longer : word;
}

static void list_steps(const Comparer *c, Word word, Difference *difference)
{
    Arena *text = c->result->findings->arena;
    difference->steps = ARENA_NEW(text, TraceStep, word.count);
    FOR_EACH (letter, word) {
        const Activity *activity = c->process->activities[letter];
        if (letter != LETTER_END)
            difference->steps[difference->step_count++] =
                (TraceStep){activity_label(text, activity), .line = activity->line,
                            .element = element_number(activity->index)};
    }
}

/* The cause is the one choice that is enough to give the other side this word too. */
static Blame find_cause(Comparer *c, Side side, Word word, const Run *run, uint32_t *causes)
{
    Arena *text = c->result->findings->arena;
    const Letter last = word.items[word.count - 1];
    const bool hub = side == SIDE_HUB;
    g_autoptr(Findings) unused = findings_new();
    const Subject *by_dpe = subject_under(c, hub ? DPE_IMMEDIATE : DPE_RECURSIVE,
                                          hub ? STOP_GLOBAL : STOP_ASYNC, unused);
    g_autoptr(Run) dpe_run = run_for(c, by_dpe, word);
    *causes = CAUSE_DPE;
    if (dpe_run != nullptr)
        return blame_dpe(text, by_dpe, dpe_run, last);
    const Subject *by_stop = subject_under(c, hub ? DPE_RECURSIVE : DPE_IMMEDIATE,
                                           hub ? STOP_ASYNC : STOP_GLOBAL, unused);
    g_autoptr(Run) stop_run = run_for(c, by_stop, word);
    *causes = CAUSE_STOP;
    if (stop_run != nullptr)
        return blame_stop(text, by_stop, stop_run);
    *causes = CAUSE_DPE | CAUSE_STOP;
    const Blame blame = blame_dpe(text, c->sides[side], run, last);
    return blame.message != nullptr ? blame : blame_stop(text, c->sides[side], run);
}

static void add_difference(Comparer *c, Side side, Word word)
{
    Arena *text = c->result->findings->arena;
    g_autoptr(Run) run = run_for(c, c->sides[side], word);
    if (run == nullptr)
        return;
    Difference difference = {.shared = word.count - 1};
    Blame blame = find_cause(c, side, word, run, &difference.causes);
    if (blame.message == nullptr || side == SIDE_QUT) {
        const Activity *last = c->process->activities[word.items[word.count - 1]];
        const Activity *scope = last->scope != nullptr ? last->scope : last;
        blame = (Blame){
            {arena_strdup(text, scope->tag), arena_strdup(text, scope->name), scope->line},
            last == scope ? "only under this semantics can the process end after these steps"
                          : arena_printf(text, "only under this semantics can %s follow here",
                                         activity_label(text, last)),
            nullptr};
    }
    difference.culprit = blame.culprit;
    difference.message = blame.message;
    list_steps(c, with_overtaken(c, c->sides[side], word, blame), &difference);
    ARENA_PUSH(text, c->result->only[side].runs, difference);
    c->result->same = ANSWER_NO;
}

/* Gives whether that settles the question. */
static bool accept(Comparer *c, Contrast contrast, bool shortest)
{
    Comparison *result = c->result;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (word, contrast.only[side])
            add_difference(c, side, word);
        result->only[side].runs_known = result->only[side].runs.count > 0 ||
                                        (contrast.complete && contrast.only[side].count == 0);
    }
    if (result->same == ANSWER_NO)
        result->shortest = shortest;
    else if (result->only[SIDE_QUT].runs_known && result->only[SIDE_HUB].runs_known)
        result->proof = PROOF_SEARCH;
    return result->same == ANSWER_NO || result->proof != PROOF_NONE;
}

static void view_both(const Comparer *c, View *views)
{
    for (Side side = 0; side < SIDE_COUNT; side++)
        views[side] = view_of(c->arena, c->sides[side]);
}

static bool search_whole(Comparer *c, Budget *budget)
{
    View views[SIDE_COUNT];
    view_both(c, views);
    return accept(c, contrast_search(c->arena, views, WANT_SHORTEST, budget), true);
}

static bool walk_whole(Comparer *c)
{
    View views[SIDE_COUNT];
    view_both(c, views);
    Budget budget = share_of(c, SHORT_WORK);
    return accept(c, contrast_walks(c->arena, views, &budget), false);
}

/* HUB's side has fewer runs than its net and QUT's more, so what only HUB has here is real. */
static bool search_slice(Comparer *c, Lead lead)
{
    g_autoptr(Arena) arena = arena_new();
    const bool *frozen = freeze_beside(arena, c->process, lead);
    if (frozen == nullptr)
        return false;
    g_auto(Excerpt) qut = slice_at_least(arena, c->sides[SIDE_QUT], frozen);
    g_auto(Excerpt) hub = slice_at_most(arena, c->sides[SIDE_HUB], frozen);
    const View views[SIDE_COUNT] = {[SIDE_QUT] = qut.view, [SIDE_HUB] = hub.view};
    const uint64_t size = hub.net->transition_count;
    Budget budget = budget_share(c->budget, SLICE_WORK + WORK_PER_TRANSITION * size);
    Contrast contrast = contrast_search(arena, views, WANT_HUB, &budget);
    if (!contrast.complete && contrast.only[SIDE_HUB].count == 0) {
        budget = budget_share(c->budget, SLICE_WORK + WORK_PER_TRANSITION * size);
        contrast = contrast_walks(arena, views, &budget);
    }
    contrast.complete = false;
    c->frozen = frozen;
    const bool found = accept(c, contrast, false);
    c->frozen = nullptr;
    return found;
}

static bool search_slices(Comparer *c)
{
    const Leads leads = find_leads(c->arena, c->sides[SIDE_HUB]->plan);
    for (uint32_t i = 0; i < MIN(leads.count, MOST_SLICES) && budget_look(c->budget); i++) {
        if (search_slice(c, leads.items[i]))
            return true;
    }
    return false;
}

static bool prove_by_fragments(const Comparer *c, Budget budget)
{
    if (fragments_agree(c->sides, &budget))
        c->result->proof = PROOF_FRAGMENTS;
    return c->result->proof != PROOF_NONE;
}

static void compare_runs(Comparer *c)
{
    Budget short_search = share_of(c, SHORT_WORK);
    if (prove_by_fragments(c, share_of(c, SHORT_WORK)) || search_whole(c, &short_search) ||
        search_slices(c) || walk_whole(c) || prove_by_fragments(c, *c->budget) ||
        search_whole(c, c->budget))
        return;
    findings_add(c->result->findings, RULE_LIMIT, SEVERITY_NOTE, (Position){c->process->file, 0},
                 "no run was found to differ, and the search ended at the %s limit",
                 limit_name(c->budget->reached));
}

/* A check shows one way to get stuck, and one example for each topic. Which one is chance. */
static char *key_of(const Finding *finding)
{
    if (finding->rule == RULE_DEADLOCK || finding->rule == RULE_LIVELOCK)
        return g_strdup("stuck");
    if (finding->topic != nullptr)
        return g_strdup_printf("%d on %s", finding->rule, finding->topic);
    return g_strdup_printf("%d %u %s", finding->rule, finding->position.line,
                           finding->position.file);
}

static void copy_findings_unless_in(Findings *to, const Findings *from, const Findings *other)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint i = 0; i < other->items->len; i++)
        g_hash_table_add(known, key_of(other->items->pdata[i]));
    for (guint i = 0; i < from->items->len; i++) {
        const Finding *finding = from->items->pdata[i];
        g_autofree char *key = key_of(finding);
        if (g_hash_table_contains(known, key))
            continue;
        Finding *copy = findings_add(to, finding->rule, finding->severity, finding->position, "%s",
                                     finding->message);
        copy->hint = arena_strdup(to->arena, finding->hint);
        if (finding->has_trace)
            findings_set_trace(to, copy, finding->trace, finding->trace_length);
    }
}

/* nullptr unless the check is finished: what it did not get to would look like a difference. */
static Outcome *check_side(const Comparer *c, Side side)
{
    g_autoptr(Outcome) outcome = outcome_new(c->process->file);
    Budget budget = share_of(c, CHECK_WORK);
    process_check(c->process, c->sides[side]->plan->semantics, &(CheckOptions){}, &budget, outcome);
    bool finished = outcome->verdict != VERDICT_UNDECIDED && outcome->dead != nullptr;
    for (guint i = 0; i < outcome->findings->items->len; i++)
        finished &= ((const Finding *)outcome->findings->items->pdata[i])->rule != RULE_LIMIT;
    return finished ? g_steal_pointer(&outcome) : nullptr;
}

static void compare_findings(const Comparer *c)
{
    g_autoptr(Outcome) qut = check_side(c, SIDE_QUT);
    g_autoptr(Outcome) hub = qut == nullptr ? nullptr : check_side(c, SIDE_HUB);
    if (hub == nullptr)
        return;
    copy_findings_unless_in(c->result->only[SIDE_QUT].findings, qut->findings, hub->findings);
    copy_findings_unless_in(c->result->only[SIDE_HUB].findings, hub->findings, qut->findings);
    c->result->findings_known = true;
}

void compare_behaviour(const Process *process, Semantics semantics, Budget *budget,
                       Comparison *comparison)
{
    g_auto(Comparer) c = {arena_new(), process, semantics, budget, .result = comparison};
    c.sides[SIDE_QUT] = subject_under(&c, DPE_RECURSIVE, STOP_GLOBAL, comparison->findings);
    if (c.sides[SIDE_QUT] != nullptr)
        c.sides[SIDE_HUB] = subject_under(&c, DPE_IMMEDIATE, STOP_ASYNC, comparison->findings);
    comparison->readable = c.sides[SIDE_HUB] != nullptr;
    if (!comparison->readable)
        return;
    if (nets_are_equal(c.sides)) {
        comparison->proof = PROOF_EQUAL_NETS;
        comparison->findings_known = true;
    } else {
        compare_runs(&c);
        compare_findings(&c);
    }
    if (comparison->proof != PROOF_NONE) {
        comparison->same = ANSWER_YES;
        comparison->only[SIDE_QUT].runs_known = comparison->only[SIDE_HUB].runs_known = true;
    }
}

Comparison *comparison_new(const char *file)
{
    Comparison *comparison = g_new0(Comparison, 1);
    comparison->findings = findings_new();
    comparison->file = arena_strdup(comparison->findings->arena, file);
    for (Side side = 0; side < SIDE_COUNT; side++)
        comparison->only[side].findings = findings_new();
    return comparison;
}

void comparison_free(Comparison *comparison)
{
    for (Side side = 0; side < SIDE_COUNT; side++)
        findings_free(comparison->only[side].findings);
    findings_free(comparison->findings);
    g_free(comparison);
}
