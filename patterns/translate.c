/* The process as a whole: one source, one sink, and the choice of a pattern for each step. */
#include "patterns/links.h"
#include "patterns/patterns.h"

static void apply_pattern(Builder *b, Site site, Ports self)
{
    switch (site.step->kind) {
    case ACTIVITY_SEQUENCE:
        (site.step->landing == LANDING_NONE ? sequence_pattern : landing_pattern)(b, site, self);
        break;
    case ACTIVITY_FLOW:
        flow_pattern(b, site, self);
        break;
    case ACTIVITY_IF:
    case ACTIVITY_PICK:
        choice_pattern(b, site, self);
        break;
    case ACTIVITY_WHILE:
        while_pattern(b, site, self);
        break;
    case ACTIVITY_REPEAT_UNTIL:
        repeat_until_pattern(b, site, self);
        break;
    case ACTIVITY_FOR_EACH:
        for_each_pattern(b, site, self);
        break;
    case ACTIVITY_SCOPE:
        scope_pattern(b, site, self);
        break;
    case ACTIVITY_COMPENSATE:
        compensate_pattern(b, site, self);
        break;
    case ACTIVITY_RETHROW:
        rethrow_pattern(b, site, self);
        break;
    default:
        basic_pattern(b, site, self);
    }
}

void translate_inside(Builder *b, Site site, Ports self)
{
    const Transition first = builder_transition_count(b->net);
    apply_pattern(b, site, self);
    b->extents[site.step->index] = (Extent){first, builder_transition_count(b->net), self.ready,
                                            self.finished, self.recovered};
}

/* Takes the variable's token, whatever its value. Gives the place after that. */
static Place sweep(Builder *b, const Variable *variable, Place from)
{
    const Place swept = place(b, variable->owner, "swept");
    FOR_EACH (value, variable->values) {
        const bool first = value == variable->values.items[0];
        const Transition clear =
            transition(b, variable->owner, "sweep",
                       FROM(from, value, first ? NO_NODE : variable->changed), TO(swept));
        if (variable->settles && !first)
            spare(b, clear);
    }
    return swept;
}

/* Ending by exit or by an uncaught fault is completing. */
static void process_pattern(Builder *b)
{
    const Step *root = b->plan->root;
    const Place source = place(b, root, "source"), ready = place(b, root, "ready");
    const Place ended = place(b, root, "ended");
    const Transition start = transition(b, root, "start", FROM(source), TO(ready));
    translate(b, at((Site){.aborted = ended}, root), between(ready, ended));

    Place last = place(b, root, "unlocked");
    means(b, takes(b, transition(b, root, "end", FROM(ended), TO(last)), b->locks), EVENT_END,
          root);
    gives(b, start, b->locks);
    FOR_EACH (variable, b->variables) {
        gives(b, start, TO(variable->values.items[0]));
        last = sweep(b, variable, last);
    }
    builder_place(b->net, source)->tokens = 1;
    *builder_place(b->net, last) =
        (PlaceInfo){.role = "sink", .origin = root->activity->index, .final_tokens = 1};
}

static void add_origins(NetBuilder *net, const Process *process)
{
    Arena *text = builder_arena(net);
    for (uint32_t i = 0; i < process->activity_count; i++) {
        const Activity *activity = process->activities[i];
        builder_add_origin(
            net, (Origin){arena_strdup(text, activity->tag), arena_strdup(text, activity->name),
                          activity->line,
                          activity->parent == nullptr ? NO_NODE : activity->parent->index});
    }
    FOR_EACH (link, process->links)
        builder_add_origin(
            net, (Origin){"link", arena_strdup(text, link->name), link->line, link->flow->index});
}

Translation translate_process(const Plan *plan)
{
    const Process *process = plan->process;
    g_autoptr(Arena) arena = arena_new();
    Builder b = {
        .net = builder_new(process->file, process->root->name),
        .arena = arena,
        .plan = plan,
        .meanings = g_array_new(FALSE, TRUE, sizeof(Meaning)),
        .extents = g_new0(Extent, plan->steps.count),
        .steps = ARENA_NEW(arena, StepPlaces, plan->steps.count),
        .flags = ARENA_NEW(arena, const Variable *, plan->flag_count),
        .links = ARENA_NEW(arena, LinkPlaces, plan->links.count),
        .targets = ARENA_NEW(arena, TargetPlaces, plan->target_count),
        .undos = ARENA_NEW(arena, Subroutine *, plan->undo_count),
        .isolation = ARENA_NEW(arena, Place, plan->lock_count),
        .labels = ARENA_NEW(arena, const char *, process->activity_count),
    };
    for (uint32_t i = 0; i < plan->lock_count; i++)
        b.isolation[i] = NO_NODE;
    add_origins(b.net, process);
    process_pattern(&b);
    g_autoptr(GArray) meanings = b.meanings;
    return (Translation){builder_finish(b.net), g_array_steal(meanings, nullptr), b.extents};
}

void translation_clear(Translation *translation)
{
    g_clear_pointer(&translation->net, net_free);
    g_clear_pointer(&translation->meanings, g_free);
    g_clear_pointer(&translation->extents, g_free);
}
