#include "analyze/open/partner.h"

#include "analyze/open/blame.h"
#include "analyze/open/matching.h"
#include "analyze/open/obliging.h"
#include "analyze/open/together.h"

/* A guideline can be exponentially larger than the composition with one partner. It still gets a
 * short first try, since its partners and its findings read better. */
enum { FIRST_WORK = 20'000'000, FIRST_WORK_PER_TRANSITION = 200 };
enum { GUESS_WORK = 200'000'000, GUESS_WORK_PER_TRANSITION = 5000 };

static Budget first_share(const Budget *budget, const OpenNet *service)
{
    const uint64_t size = service->inner->transition_count;
    return budget_share(budget, FIRST_WORK + FIRST_WORK_PER_TRANSITION * size);
}

static Answer decide(Knowledge *knowledge)
{
    return knowledge_decide(knowledge, situation_initial(knowledge->situations));
}

static Guideline *take_guideline(Knowledge *knowledge)
{
    guideline_trim(knowledge->guideline);
    return g_steal_pointer(&knowledge->guideline);
}

/* nullptr at a limit, or without an automaton. It has no node if there is no partner. */
static Guideline *full_guideline(const Automaton *automaton, Alphabet alphabet, Terms terms,
                                 Budget *budget)
{
    if (automaton == nullptr)
        return nullptr;
    g_autoptr(Knowledge) knowledge =
        knowledge_new(automaton, alphabet, terms, BREADTH_FULL, budget);
    return decide(knowledge) != ANSWER_UNKNOWN ? take_guideline(knowledge) : nullptr;
}

static void note_limit(const OpenNet *open, const char *what, const Budget *budget,
                       Findings *findings)
{
    if (budget->reached != LIMIT_NONE)
        findings_add(findings, RULE_LIMIT, SEVERITY_NOTE, (Position){open->inner->source->file, 0},
                     "the search for %s ended at the %s limit", what, limit_name(budget->reached));
}

static Answer search_partner(const OpenNet *service, Terms terms, Guideline **guideline,
                             Budget *budget, Findings *findings)
{
    g_autoptr(Automaton) automaton =
        automaton_new(service, own_letters(service), terms.criterion, budget, findings);
    Answer answer = automaton != nullptr ? ANSWER_NO : ANSWER_UNKNOWN;
    for (Breadth breadth = BREADTH_HASTY; breadth != BREADTH_FULL && answer == ANSWER_NO;
         breadth++) {
        g_autoptr(Knowledge) knowledge =
            knowledge_new(automaton, alphabet_of(service), terms, breadth, budget);
        answer = decide(knowledge);
        if (answer == ANSWER_YES)
            *guideline = take_guideline(knowledge);
        else if (answer == ANSWER_NO && breadth == BREADTH_FRUGAL)
            explain_uncontrollable(knowledge, findings);
    }
    return answer;
}

/* A short search, a guess, and a search with all that is left. */
static Answer find_small_partner(const OpenNet *service, Terms terms, Guideline **guideline,
                                 Budget *budget, Findings *findings)
{
    const uint64_t size = service->inner->transition_count;
    Budget share = first_share(budget, service);
    const Answer answer = search_partner(service, terms, guideline, &share, findings);
    if (answer != ANSWER_UNKNOWN || share.reached == LIMIT_NONE)
        return answer;
    share = budget_share(budget, GUESS_WORK + GUESS_WORK_PER_TRANSITION * size);
    *guideline = find_obliging_partner(service, terms, &share);
    return *guideline != nullptr ? ANSWER_YES
                                 : search_partner(service, terms, guideline, budget, findings);
}

Answer service_has_partner(const OpenNet *service, Terms terms, Synthesis synthesis,
                           Guideline **guideline, Budget *budget, Findings *findings)
{
    *guideline = nullptr;
    const Answer answer = find_small_partner(service, terms, guideline, budget, findings);
    if (answer == ANSWER_YES && synthesis == SYNTHESIS_FULL) {
        guideline_free(*guideline);
        g_autoptr(Automaton) automaton =
            automaton_new(service, own_letters(service), terms.criterion, budget, findings);
        *guideline = full_guideline(automaton, alphabet_of(service), terms, budget);
    }
    if (answer != ANSWER_NO && *guideline == nullptr)
        note_limit(service, answer == ANSWER_YES ? "the most permissive partner" : "a partner",
                   budget, findings);
    return answer;
}

/* One letter for each wire, as the service sees it. */
static Alphabet alphabet_of_wires(const Wiring *wiring)
{
    const Alphabet alphabet = {ARENA_NEW(wiring->arena, Channel, wiring->wire_count),
                               wiring->wire_count};
    for (uint32_t m = 2; m-- > 0;) {
        const Member *member = &wiring->members.items[m];
        for (uint32_t c = 0; c < member->open->channels.count; c++) {
            Channel channel = member->open->channels.items[c];
            channel.kind = m == 0 ? channel.kind : opposite_kind(channel.kind);
            if (member->letters[c] != NO_NODE)
                alphabet.items[member->letters[c]] = channel;
        }
    }
    return alphabet;
}

/* Unknown where the guideline cannot tell, has no conversation to show, or costs too much. */
static Answer match(const Wiring *wiring, Terms terms, const Budget *whole, Findings *findings)
{
    const Member *service = &wiring->members.items[0], *partner = &wiring->members.items[1];
    if (!takes_one_at_a_time(partner))
        return ANSWER_UNKNOWN;
    Budget budget = first_share(whole, service->open);
    g_autoptr(Findings) unheard = findings_new();
    g_autoptr(Automaton) served =
        automaton_new(service->open, service->letters, terms.criterion, &budget, unheard);
    g_autoptr(Guideline) guideline =
        full_guideline(served, alphabet_of_wires(wiring), terms, &budget);
    g_autoptr(Automaton) serving =
        automaton_new(partner->open, partner->letters, CRITERION_LIVELOCK_FREE, &budget, unheard);
    if (guideline == nullptr || guideline->nodes->len == 0 || serving == nullptr)
        return ANSWER_UNKNOWN;
    const Answer answer = guideline_matches(guideline, serving, &budget, findings);
    return answer == ANSWER_YES && may_livelock(served, terms) ? ANSWER_UNKNOWN : answer;
}

Answer partner_fits(const Wiring *wiring, Terms terms, Budget *budget, Findings *findings)
{
    Answer answer = match(wiring, terms, budget, findings);
    if (answer == ANSWER_UNKNOWN) {
        g_autoptr(Composition) composition = composition_new(wiring);
        answer = composition_check(composition, terms, nullptr, budget, findings);
    }
    return wiring_qualify(wiring, answer, findings);
}

static void note_alone(const OpenNet *open, const Channel *channel, const char *version,
                       Findings *findings)
{
    findings_add(findings, RULE_UNMATCHED_CHANNEL, SEVERITY_NOTE,
                 (Position){open->inner->source->file, channel->line},
                 "only the %s service has the channel '%s'", version, channel->name);
}

/* The old alphabet, and after it what only the new service has. Fills in the new one's letters. */
static Alphabet merge_alphabets(const OpenNet *new, const OpenNet *old, Letter *letters,
                                Findings *findings)
{
    Arena *arena = open_net_arena(new);
    Alphabet alphabet = {};
    g_auto(Symbols) names = symbols_new(old->channels.count);
    g_autofree bool *shared = g_new0(bool, old->channels.count + 1);
    FOR_EACH (channel, old->channels) {
        symbols_enter(&names, slice_of(channel.name))->value = alphabet.count;
        channel.line = 0;
        ARENA_PUSH(arena, alphabet, channel);
    }
    for (uint32_t c = 0; c < new->channels.count; c++) {
        const Channel *channel = &new->channels.items[c];
        letters[c] = symbols_value(&names, slice_of(channel->name));
        if (letters[c] < alphabet.count && alphabet.items[letters[c]].kind == channel->kind) {
            alphabet.items[letters[c]] = *channel;
            shared[letters[c]] = true;
        } else {
            letters[c] = alphabet.count;
            ARENA_PUSH(arena, alphabet, *channel);
            note_alone(new, channel, "new", findings);
        }
    }
    for (uint32_t c = 0; c < old->channels.count; c++) {
        if (!shared[c])
            note_alone(old, &old->channels.items[c], "old", findings);
    }
    return alphabet;
}

Answer service_replaces(const OpenNet *new, const OpenNet *old, Terms terms, Budget *budget,
                        Findings *findings)
{
    Letter *letters = own_letters(new);
    const Alphabet alphabet = merge_alphabets(new, old, letters, findings);
    g_autoptr(Automaton) before =
        automaton_new(old, own_letters(old), terms.criterion, budget, findings);
    g_autoptr(Guideline) promised = full_guideline(before, alphabet_of(old), terms, budget);
    g_autoptr(Automaton) after =
        promised != nullptr ? automaton_new(new, letters, terms.criterion, budget, findings)
                            : nullptr;
    g_autoptr(Guideline) kept = full_guideline(after, alphabet, terms, budget);
    const Position position = {new->inner->source->file, 0};
    const Answer answer = kept != nullptr
                              ? guideline_includes(kept, promised, position.file, budget, findings)
                              : ANSWER_UNKNOWN;
    if (answer == ANSWER_UNKNOWN)
        note_limit(new, "the two guidelines", budget, findings);
    if (answer != ANSWER_YES || promised->nodes->len == 0 || !may_livelock(after, terms))
        return answer;
    findings_add(findings, RULE_LIMIT, SEVERITY_NOTE, position,
                 "no old partner deadlocks with the new service, but it has loops, and whether "
                 "each leaves them is not decided");
    return ANSWER_UNKNOWN;
}
