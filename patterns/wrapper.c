/* What every activity has around it: its join, its outgoing links, and dead-path elimination.
 * After Figs. 3 and 4 of Lohmann et al., "Comparing and Evaluating Petri Net Semantics for BPEL".
 */
#include "patterns/links.h"
#include "patterns/patterns.h"

/* Conditions that are evaluated in one step: a group of related ones, and constants beside it. */
typedef struct {
    const ConditionGroup *group; /* or nullptr */
    Places constants;
    Places falses; /* of this stage and all later ones */
} Stage;

typedef struct {
    Stage *items;
    uint32_t count;
} Stages;

static Place outlet(Builder *b, const Step *source, const ConditionGroup *group, uint32_t row,
                    uint32_t member)
{
    const Truth link = link_outlet(b, source->sources.items[group->members[member]]);
    return group->values[(size_t)row * group->member_count + member] ? link.is_true : link.is_false;
}

static Stages stages_of(Builder *b, const Step *source)
{
    const PlanLinks links = source->sources;
    const Expression **conditions = ARENA_NEW(b->arena, const Expression *, links.count);
    for (uint32_t i = 0; i < links.count; i++)
        conditions[i] = links.items[i]->link->condition;
    const ConditionGroups groups = conditions_relate(b->arena, conditions, links.count);

    Stages stages = {};
    ARENA_PUSH(b->arena, stages, (Stage){});
    for (uint32_t g = 0; g < groups.count; g++) {
        const ConditionGroup *group = &groups.items[g];
        if (group->case_count > 1 && stages.items[stages.count - 1].group != nullptr)
            ARENA_PUSH(b->arena, stages, (Stage){});
        Stage *stage = &stages.items[stages.count - 1];
        if (group->case_count > 1)
            stage->group = group;
        for (uint32_t m = 0; m < group->member_count; m++) {
            ARENA_PUSH(b->arena, stage->falses,
                       link_outlet(b, links.items[group->members[m]]).is_false);
            if (group->case_count == 1)
                ARENA_PUSH(b->arena, stage->constants, outlet(b, source, group, 0, m));
        }
    }
    for (uint32_t i = stages.count - 1; i-- > 0 && source->link_raises.count > 0;)
        stages.items[i].falses =
            bundle(b, source, stages.items[i].falses, stages.items[i + 1].falses);
    return stages;
}

/* A structured activity can come to its end after its scope was stopped. It has not completed
 * then, which matters to a target that goes on (L16). */
static bool may_end_too_late(const Step *source)
{
    FOR_EACH (link, source->sources) {
        for (const Step *at = source->parent; at != link->target->targets->home; at = at->parent) {
            if (at->kind == ACTIVITY_SCOPE || at->landing != LANDING_NONE)
                return source->kind >= ACTIVITY_SEQUENCE || source->kind == ACTIVITY_COMPENSATE;
        }
    }
    return false;
}

/* Transition conditions, one after the other (L21). A fault leaves the rest false (L22). */
static void source_pattern(Builder *b, Site site, Place done, Place finished)
{
    const Step *source = site.step;
    const Stages stages = stages_of(b, source);
    if (site.stops->watches != nullptr && may_end_too_late(source)) {
        const Place completed = place(b, source, "completed");
        guarded(b, site, "complete", FROM(done), TO(completed));
        interruptible(b, dropping(b, site, false_links(b, source)), FROM(done));
        done = completed;
    }
    for (uint32_t i = 0; i < stages.count; i++) {
        const Stage stage = stages.items[i];
        const Place next = i + 1 == stages.count ? finished : place(b, source, "linking");
        for (uint32_t row = 0; row < (stage.group ? stage.group->case_count : 1); row++) {
            const Transition set = transition(b, source, "set_links", FROM(done), TO(next));
            for (uint32_t m = 0; stage.group != nullptr && m < stage.group->member_count; m++)
                gives(b, set, TO(outlet(b, source, stage.group, row, m)));
            means(b, gives(b, set, stage.constants), EVENT_LINKS, source);
        }
        if (stage.group != nullptr && source->link_raises.count > 0)
            may_fail(b, dropping(b, site, stage.falses), FROM(done), source->link_raises);
        done = next;
    }
}

/* The tokens that skip the step and then mark `after`. Its own links turn false last (L14).
 * `inner` has a skip path if the skip must pass through; `shared` if it does so for two reasons. */
static Places skip_tokens(Builder *b, const Step *step, Ports inner, bool shared, Place after)
{
    Places tokens = {};
    if (inner.to_skip == NO_NODE) {
        const Places links = bundle(b, step, false_links(b, step), dropped_inside(b, step));
        ARENA_PUSH(b->arena, tokens, after);
        FOR_EACH (token, links)
            ARENA_PUSH(b->arena, tokens, token);
        return tokens;
    }
    const Place why = shared ? place(b, step, "skipping") : NO_NODE;
    gives(b, transition(b, step, "end_skip", FROM(why, inner.skipped), TO(after)),
          false_links(b, step));
    ARENA_PUSH(b->arena, tokens, inner.to_skip);
    ARENA_PUSH(b->arena, tokens, why);
    return tokens;
}

/* A dead activity waits for its incoming links, whatever their values. */
static void skip_pattern(Builder *b, Site site, Place to_skip, Places skip)
{
    const Step *step = site.step;
    if (step->targets == nullptr) {
        transition(b, step, "skip", FROM(to_skip), skip);
        return;
    }
    const TargetPlaces *join = target_places(b, step);
    const Places decisions = PLACES(join->decision.is_true, join->decision.is_false);
    FOR_EACH (decision, decisions) {
        const Transition pass = transition(b, step, "skip", FROM(to_skip, decision), skip);
        means(b, gives(b, pass, TO(join->settled)), EVENT_JOIN, step);
    }
    for (const Watch *watch = site.stops->watches; watch && step->targets->remote;
         watch = watch->next) {
        const Transition hurry = transition(b, step, "stop_waiting", FROM(to_skip), skip);
        reads(b, gives(b, hurry, TO(join->ignored)), stopping(b, watch->flag));
    }
}

/* A stopped step may wait for a link from within its scope: that one is sure to come. */
static void target_pattern(Builder *b, Site site, Ports self, Ports inner)
{
    const Step *step = site.step;
    const TargetPlaces *join = target_places(b, step);
    const Places if_false = FROM(self.ready, join->decision.is_false);
    const Places if_true = FROM(self.ready, join->decision.is_true);
    means(b, transition(b, step, "join_holds", if_true, TO(inner.ready, join->settled)), EVENT_JOIN,
          step);
    if (step->activity->suppress_join_failure) {
        const Places skip = skip_tokens(b, step, inner, step->skippable, self.finished);
        const Transition suppress = transition(b, step, "join_fails", if_false, skip);
        means(b, gives(b, suppress, TO(join->settled)), EVENT_JOIN_FALSE, step);
    }
    FOR_EACH (signal, step->targets->failure) {
        const Places links = bundle(b, step, false_links(b, step), dropped_inside(b, step));
        const Site failing = dropping(b, dropping(b, site, links), TO(join->settled));
        /* Links that a stop has made false are no failure, however late the stop arrives. */
        means(b, strictly(b, site, pass_on(b, failing, if_false, signal)), EVENT_JOIN_FALSE, step);
    }
    if (step->targets->remote && site.stops->watches != nullptr)
        interruptible(b, dropping(b, site, dropped(b, step)), FROM(self.ready));
}

void translate(Builder *b, Site site, Ports self)
{
    const Step *step = site.step;
    const bool has_links = step->targets != nullptr || step->sources.count > 0;
    if (!has_links && step->skippable == step->skips_children) {
        translate_inside(b, site, self);
        return;
    }
    Ports inner = between(self.ready, self.finished);
    inner.recovered = self.recovered;
    if (step->skips_children) {
        inner.to_skip = place(b, step, "to_skip");
        inner.skipped = place(b, step, "skipped");
    }
    if (step->sources.count > 0)
        inner.finished = place(b, step, "done");
    if (step->targets != nullptr) {
        inner.ready = place(b, step, "started");
        target_pattern(b, site, self, inner);
    }
    if (step->skippable) {
        const bool shared = step->targets != nullptr && step->activity->suppress_join_failure;
        const Transition first = builder_transition_count(b->net);
        skip_pattern(b, site, self.to_skip, skip_tokens(b, step, inner, shared, self.skipped));
        for (Transition t = first; t < builder_transition_count(b->net); t++)
            skips(b, t);
    }
    translate_inside(b, step_may_abort(step) ? dropping(b, site, false_links(b, step)) : site,
                     inner);
    if (step->sources.count > 0)
        source_pattern(b, site, inner.finished, self.finished);
}
