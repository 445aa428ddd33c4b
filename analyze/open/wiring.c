#include "analyze/open/joiner.h"
#include "support/leaders.h"

void joiner_join_channels(Joiner *joiner, Terminal one, Terminal other)
{
    const uint32_t a = joiner->first_channel[one.member] + one.index;
    const uint32_t b = joiner->first_channel[other.member] + other.index;
    leaders_unite(joiner->leaders, a, b);
    joiner->matched[a] = joiner->matched[b] = true;
    joiner->joined[one.member][joiner_channel(joiner, one)->port] = true;
    joiner->joined[other.member][joiner_channel(joiner, other)->port] = true;
}

static bool is_taken(const Wiring *wiring, const char *name)
{
    FOR_EACH (member, wiring->members) {
        if (strcmp(member.name, name) == 0)
            return true;
    }
    return false;
}

static const char *unique_name(const Wiring *wiring, const char *wanted)
{
    const char *name = wanted;
    for (uint32_t number = 2; is_taken(wiring, name); number++)
        name = arena_printf(wiring->arena, "%s_%u", wanted, number);
    return name;
}

static Joiner joiner_start(Wiring *wiring, const Directory *directory, Findings *findings)
{
    Arena *arena = wiring->arena;
    const uint32_t count = wiring->members.count;
    Joiner joiner = {wiring, directory, findings, ARENA_NEW(arena, uint32_t, count + 1),
                     .joined = ARENA_NEW(arena, bool *, count)};
    for (uint32_t m = 0; m < count; m++) {
        const OpenNet *open = wiring->members.items[m].open;
        joiner.first_channel[m + 1] = joiner.first_channel[m] + open->channels.count;
        joiner.joined[m] = ARENA_NEW(arena, bool, open->ports.count);
    }
    joiner.leaders = ARENA_NEW(arena, uint32_t, joiner.first_channel[count]);
    joiner.matched = ARENA_NEW(arena, bool, joiner.first_channel[count]);
    for (uint32_t c = 0; c < joiner.first_channel[count]; c++)
        joiner.leaders[c] = c;
    return joiner;
}

static void list_unmatched(const Member *member, const Channel *channel, bool closed,
                           Findings *findings)
{
    static const char *const consequences[] = {"nobody sends it", "nobody receives it",
                                               "nobody joins in it"};
    const bool harmless = !closed || channel->kind == CHANNEL_INPUT;
    findings_add(findings, RULE_UNMATCHED_CHANNEL, harmless ? SEVERITY_NOTE : SEVERITY_WARNING,
                 (Position){member_file(member), channel->line}, "'%s' of %s matches nothing: %s",
                 channel->name, member->name,
                 closed ? consequences[channel->kind] : "it is left to somebody outside");
}

static void number_wires(Joiner *joiner, bool leaves_open)
{
    Wiring *wiring = joiner->wiring;
    Letter *wires = ARENA_NEW(wiring->arena, Letter, joiner->first_channel[wiring->members.count]);
    for (uint32_t m = 0; m < wiring->members.count; m++) {
        Member *member = &wiring->members.items[m];
        member->letters = wires + joiner->first_channel[m];
        for (uint32_t c = 0; c < member->open->channels.count; c++) {
            const Channel *channel = &member->open->channels.items[c];
            const uint32_t own = joiner->first_channel[m] + c,
                           leader = leader_of(joiner->leaders, own);
            const bool closed = joiner->matched[own] || channel->optional ||
                                (joiner->joined[m][channel->port] && !leaves_open);
            wires[own] = !closed ? NO_NODE : leader == own ? wiring->wire_count++ : wires[leader];
            if (!joiner->matched[own] && !channel->optional)
                list_unmatched(member, channel, closed, joiner->findings);
        }
    }
}

/* Its verdict would be that of the service alone, which hardly anybody means to ask. */
static void warn_of_loners(const Joiner *joiner)
{
    const Wiring *wiring = joiner->wiring;
    for (uint32_t m = 0; wiring->members.count > 1 && m < wiring->members.count; m++) {
        const Member *member = &wiring->members.items[m];
        const uint32_t count = member->open->channels.count;
        if (count > 0 && memchr(joiner->matched + joiner->first_channel[m], true, count) == nullptr)
            findings_add(joiner->findings, RULE_UNMATCHED_CHANNEL, SEVERITY_WARNING,
                         (Position){member_file(member), 0},
                         "%s shares no channel with the other services", member->name)
                ->hint = "if it should, join them with --wire PROCESS.LINK=PROCESS.LINK";
    }
}

static bool waits_for_members(const Member *member)
{
    bool waits = member->open->unborn != nullptr;
    for (uint32_t c = 0; c < member->open->channels.count; c++)
        waits &= !member->open->channels.items[c].creates_instance || member->letters[c] != NO_NODE;
    return waits;
}

/* A process that nobody calls has no instance to get stuck. But if each waits to be called, that
 * is a deadlock. */
static void excuse_unborn(const Wiring *wiring)
{
    bool one_starts = false;
    FOR_EACH (member, wiring->members)
        one_starts |= !waits_for_members(&member);
    FOR_EACH (member, wiring->members) {
        OpenNet *open = member.open;
        Arena *arena = open_net_arena(open);
        if (one_starts && waits_for_members(&member))
            open->ending =
                ending_add(arena, ending_add(arena, ending_new(arena, ENDING_ANY), open->ending),
                           open->unborn);
    }
}

Wiring *wiring_new(OpenNet **nets, uint32_t count, const WiringOptions *options, Findings *findings)
{
    g_autoptr(Wiring) wiring = g_new0(Wiring, 1);
    wiring->arena = arena_new();
    for (uint32_t m = 0; m < count; m++) {
        const Member member = {nets[m], .name = unique_name(wiring, open_net_name(nets[m]))};
        ARENA_PUSH(wiring->arena, wiring->members, member);
    }
    g_autoptr(Directory) directory = directory_new(wiring);
    Joiner joiner = joiner_start(wiring, directory, findings);
    if (!joiner_join_all(&joiner, options))
        return nullptr;
    number_wires(&joiner, options->leaves_open);
    warn_of_loners(&joiner);
    excuse_unborn(wiring);
    return g_steal_pointer(&wiring);
}

Answer wiring_qualify(const Wiring *wiring, Answer answer, Findings *findings)
{
    if (wiring->has_crowd && answer == ANSWER_NO)
        ((Finding *)findings->items->pdata[findings->items->len - 1])->severity = SEVERITY_WARNING;
    return wiring->has_crowd ? ANSWER_UNKNOWN : answer;
}

void wiring_free(Wiring *wiring)
{
    FOR_EACH (member, wiring->members)
        open_net_free(member.open);
    arena_free(wiring->arena);
    g_free(wiring);
}
