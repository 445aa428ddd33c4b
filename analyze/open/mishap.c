#include "analyze/open/mishap.h"

typedef struct {
    const Composition *whole;
    const Run *run;
    const uint32_t *marking; /* after it */
    Findings *findings;
} Scene;

static const Member *member_of(const Scene *scene, Share share)
{
    return &scene->whole->wiring->members.items[share.member];
}

static Share share_of(const Scene *scene, Transition t)
{
    return scene->whole->shares.items[2 * (size_t)t];
}

static const Origin *origin_of(const Scene *scene, Share share)
{
    const Net *net = member_of(scene, share)->open->inner;
    return net_origin(net, net->transitions[share.transition].origin);
}

static Position position_of(const Scene *scene, Share share)
{
    return (Position){member_file(member_of(scene, share)), origin_of(scene, share)->line};
}

static Position last_position(const Scene *scene)
{
    const Run *run = scene->run;
    return run->len > 0 ? position_of(scene, share_of(scene, run_step(run, run->len - 1)))
                        : (Position){scene->whole->open->inner->source->file, 0};
}

static const char *traffic_of(const Scene *scene, Share share)
{
    static const char *const verbs[] = {"receives", "sends", "meets"};
    const OpenNet *open = member_of(scene, share)->open;
    g_autoptr(GString) text = g_string_new(nullptr);
    FOR_EACH (use, open->uses.items[share.transition]) {
        const Channel *channel = &open->channels.items[use.node];
        g_string_append_printf(text, "%s%s %s", text->len > 0 ? ", " : "", verbs[channel->kind],
                               channel->name);
    }
    return text->len > 0 ? arena_strdup(scene->findings->arena, text->str) : nullptr;
}

static void attach_run(const Scene *scene, Finding *finding)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(TraceStep));
    for (uint32_t i = 0; i < 2 * scene->run->len; i++) {
        const Share share = scene->whole->shares.items[2 * run_step(scene->run, i / 2) + i % 2];
        if (share.member == NO_NODE)
            continue;
        const Member *member = member_of(scene, share);
        TraceStep step = open_net_step(member->open, share.transition);
        step.process = member->name;
        step.file = member_file(member);
        step.detail = step.detail != nullptr ? step.detail : traffic_of(scene, share);
        if (step.name != nullptr)
            g_array_append_val(steps, step);
    }
    findings_set_trace(scene->findings, finding, (const TraceStep *)steps->data, steps->len);
}

static const Wire *wire_above(const Scene *scene, uint32_t tokens)
{
    for (Letter letter = 0; letter < scene->whole->wiring->wire_count; letter++) {
        const Wire *wire = &scene->whole->wires[letter];
        if (wire->place != NO_NODE && scene->marking[wire->place] > tokens)
            return wire;
    }
    return nullptr;
}

/* Where the last message on the wire was sent. */
static Position position_of_sender(const Scene *scene, const Wire *wire)
{
    for (uint32_t i = scene->run->len; i-- > 0;) {
        FOR_ARCS (arc, net_outputs(scene->whole->open->inner, run_step(scene->run, i))) {
            if (arc->node == wire->place)
                return position_of(scene, share_of(scene, run_step(scene->run, i)));
        }
    }
    return (Position){member_file(wire->member), wire->channel->line};
}

/* Says what the member waits for. Gives the place of that, or of the member as a whole. */
static Position describe_wait(GString *text, const Scene *scene, uint32_t m)
{
    const Member *member = &scene->whole->wiring->members.items[m];
    const OpenNet *open = member->open;
    const uint32_t *marking = scene->marking + scene->whole->first_places[m];
    for (Share share = {m, 0}; share.transition < open->uses.count; share.transition++) {
        if (!marking_enables(open->inner, marking, share.transition))
            continue;
        FOR_EACH (use, open->uses.items[share.transition]) {
            const Channel *channel = &open->channels.items[use.node];
            const Letter letter = member->letters[use.node];
            const Place place = letter != NO_NODE ? scene->whole->wires[letter].place : NO_NODE;
            if (letter == NO_NODE || channel->kind == CHANNEL_OUTPUT ||
                (place != NO_NODE && scene->marking[place] >= use.weight))
                continue;
            const Position position = position_of(scene, share);
            g_string_append_printf(text, "%s waits for '%s' (%s:%u)", member->name, channel->name,
                                   position.file, position.line);
            return position;
        }
    }
    g_string_append_printf(text, "%s is stuck before its end", member->name);
    return (Position){member_file(member), 0};
}

static Finding *report_stuck(const Scene *scene)
{
    const Wiring *wiring = scene->whole->wiring;
    g_autoptr(GString) text = g_string_new(nullptr);
    Position first = {};
    for (uint32_t m = 0; m < wiring->members.count; m++) {
        if (ending_holds(wiring->members.items[m].open->ending,
                         scene->marking + scene->whole->first_places[m]))
            continue;
        const Position position =
            describe_wait(g_string_append(text, text->len > 0 ? ", and " : ""), scene, m);
        first = first.line == 0 ? position : first;
    }
    const Wire *left = wire_above(scene, 0);
    if (text->len == 0)
        return findings_add(scene->findings, RULE_UNCONSUMED_MESSAGE, SEVERITY_ERROR,
                            position_of_sender(scene, left),
                            "all have ended, and the message '%s' of %s is never consumed",
                            left->channel->name, left->member->name);
    if (left != nullptr)
        g_string_append_printf(text, ", while the message '%s' of %s is not consumed",
                               left->channel->name, left->member->name);
    return findings_add(scene->findings, RULE_DEADLOCK, SEVERITY_ERROR,
                        first.line != 0 ? first : last_position(scene), "%s", text->str);
}

static Finding *report_overflow(const Scene *scene, uint32_t bound)
{
    const Wire *wire = wire_above(scene, bound);
    Finding *finding = findings_add(
        scene->findings, RULE_BUFFER_OVERFLOW, SEVERITY_ERROR, position_of_sender(scene, wire),
        "the channel '%s' of %s can hold more messages than the bound of %u", wire->channel->name,
        wire->member->name, bound);
    finding->hint = "wait for an acknowledgement before sending again, or raise --bound";
    return finding;
}

void report_mishap(const Composition *composition, Mishap mishap, uint32_t bound,
                   Findings *findings)
{
    g_autofree uint32_t *marking = run_replay(composition->open->inner, mishap.run);
    g_assert(marking != nullptr);
    const Scene scene = {composition, mishap.run, marking, findings};
    Finding *finding = nullptr;
    if (mishap.kind == MISHAP_STUCK)
        finding = report_stuck(&scene);
    else if (mishap.kind == MISHAP_OVERFLOW)
        finding = report_overflow(&scene, bound);
    else if (mishap.kind == MISHAP_LIVELOCK)
        finding = findings_add(findings, RULE_LIVELOCK, SEVERITY_ERROR, last_position(&scene),
                               "from here steps go on for ever, and no end can follow");
    else
        finding = findings_add(findings, RULE_UNBOUNDED, SEVERITY_WARNING, last_position(&scene),
                               "tokens can pile up inside a service, so the search has no end");
    attach_run(&scene, finding);
}
