#include "analyze/open/situation.h"

enum { PHASE_BITS = WORD_BITS / 2, LOOKUP_WORK = 12 };

typedef struct {
    uint32_t word, shift;
} Field;

static Field field_of(const Situations *all, Letter letter)
{
    const uint32_t bit = PHASE_BITS + letter * all->bits;
    return (Field){bit / WORD_BITS, bit % WORD_BITS};
}

static uint32_t count_in(const Situations *all, const uint64_t *words, Letter letter)
{
    const Field field = field_of(all, letter);
    return (uint32_t)(words[field.word] >> field.shift) & ((1U << all->bits) - 1);
}

Situations *situations_new(const Automaton *automaton, Alphabet alphabet, Terms terms,
                           Budget *budget)
{
    Situations *all = g_new(Situations, 1);
    *all = (Situations){.automaton = automaton, .alphabet = alphabet, .terms = terms, .bits = 1};
    while (terms.bound >> all->bits != 0)
        all->bits *= 2;
    const uint32_t width = (PHASE_BITS + alphabet.count * all->bits - 1) / WORD_BITS + 1;
    all->store = (Store){.width = width, .budget = budget};
    all->key = g_new0(uint64_t, width);
    for (ChannelKind kind = 0; kind < CHANNEL_KINDS; kind++)
        all->masks[kind] = g_new0(uint64_t, width);
    for (Letter letter = 0; letter < alphabet.count; letter++) {
        const Field field = field_of(all, letter);
        all->masks[alphabet.items[letter].kind][field.word] |= UINT64_C(1) << field.shift;
        all->synchronizes |= alphabet.items[letter].kind == CHANNEL_SYNCHRONOUS;
    }
    return all;
}

void situations_free(Situations *all)
{
    store_clear(&all->store);
    for (ChannelKind kind = 0; kind < CHANNEL_KINDS; kind++)
        g_free(all->masks[kind]);
    numbers_clear(&all->successors);
    numbers_clear(&all->stack);
    g_free(all->infos);
    g_free(all->key);
    g_free(all);
}

uint64_t situations_bytes(const Situations *all)
{
    return all->automaton->bytes + all->store.count * sizeof(SituationInfo) +
           all->successors.count * sizeof(Situation);
}

uint32_t situation_count(const Situations *all, Situation situation, Letter letter)
{
    return count_in(all, store_words(&all->store, situation), letter);
}

bool situation_is_final(const Situations *all, Situation situation)
{
    const uint64_t *words = store_words(&all->store, situation);
    uint64_t messages = words[0] >> PHASE_BITS;
    for (uint32_t w = 1; w < all->store.width; w++)
        messages |= words[w];
    return messages == 0 && all->automaton->phases[(uint32_t)words[0]].final;
}

static void load_key(Situations *all, Situation situation)
{
    const uint64_t *words = store_words(&all->store, situation);
    for (uint32_t w = 0; w < all->store.width; w++)
        all->key[w] = words[w];
}

static void take_from_key(Situations *all, Arc messages)
{
    const Field field = field_of(all, messages.node);
    all->key[field.word] -= (uint64_t)messages.weight << field.shift;
}

/* False past the bound. */
static bool add_to_key(Situations *all, Arc messages)
{
    const Field field = field_of(all, messages.node);
    if (messages.weight > all->terms.bound - count_in(all, all->key, messages.node)) {
        all->overflowing = messages.node;
        return false;
    }
    all->key[field.word] += (uint64_t)messages.weight << field.shift;
    return true;
}

static Situation enter_key(Situations *all)
{
    const Situation situation = store_enter(&all->store, all->key);
    all->stopped |=
        situation == NO_NODE || !budget_spend(all->store.budget, LOOKUP_WORK + all->store.width);
    if (situation == all->info_room) {
        all->info_room += all->info_room / 2 + WORD_BITS;
        all->infos = g_renew(SituationInfo, all->infos, all->info_room);
    }
    if (situation == all->info_count)
        all->infos[all->info_count++] = (SituationInfo){};
    return all->stopped ? OVERFLOW : situation;
}

/* Sends what the edge gives, and goes on to the first phase that does not hurry. */
static Situation arrive(Situations *all, Uses gives, uint32_t phase)
{
    const Automaton *automaton = all->automaton;
    for (;;) {
        FOR_EACH (give, gives) {
            if (!add_to_key(all, give))
                return OVERFLOW;
        }
        if (!automaton->phases[phase].hurries)
            break;
        const Edge *edge = &automaton->edges[automaton->phases[phase].first_edge];
        gives = automaton->exchanges[edge->via].gives;
        phase = edge->target;
    }
    all->key[0] = all->key[0] >> PHASE_BITS << PHASE_BITS | phase;
    return enter_key(all);
}

Situation situation_initial(Situations *all)
{
    const Automaton *automaton = all->automaton;
    memset(all->key, 0, all->store.width * sizeof *all->key);
    for (uint32_t c = 0; c < automaton->open->channels.count; c++) {
        const Arc messages = {automaton->letters[c], automaton->open->channels.items[c].tokens};
        if (messages.node != NO_NODE && !add_to_key(all, messages))
            return OVERFLOW;
    }
    return arrive(all, (Uses){}, automaton->start);
}

Situation situation_adopt(Situations *all, const Situations *other, Situation situation)
{
    memcpy(all->key, store_words(&other->store, situation), all->store.width * sizeof *all->key);
    return enter_key(all);
}

bool situation_allows(const Situations *all, Situation situation, const Edge *edge)
{
    FOR_EACH (take, all->automaton->exchanges[edge->via].takes) {
        if (situation_count(all, situation, take.node) < take.weight)
            return false;
    }
    return true;
}

Situation situation_after_edge(Situations *all, Situation situation, const Edge *edge)
{
    const Exchange *exchange = &all->automaton->exchanges[edge->via];
    load_key(all, situation);
    FOR_EACH (take, exchange->takes)
        take_from_key(all, take);
    return arrive(all, exchange->gives, edge->target);
}

/* The steps of the service with this synchronous label; with NO_NODE, those without one. */
static void add_steps(Situations *all, Situation situation, Letter meets, Numbers *next)
{
    const uint32_t phase = situation_phase(all, situation);
    FOR_PHASE_EDGES (edge, all->automaton, phase) {
        if (all->automaton->exchanges[edge->via].meets == meets &&
            situation_allows(all, situation, edge))
            numbers_add(next, situation_after_edge(all, situation, edge));
    }
    const Phase *info = &all->automaton->phases[phase];
    all->stopped |= !budget_spend(all->store.budget, info[1].first_edge - info->first_edge);
}

void situation_after_letter(Situations *all, Situation situation, Letter letter, Numbers *next)
{
    const ChannelKind kind = all->alphabet.items[letter].kind;
    load_key(all, situation);
    if (kind == CHANNEL_SYNCHRONOUS) {
        add_steps(all, situation, letter, next);
    } else if (kind == CHANNEL_INPUT) {
        numbers_add(next, add_to_key(all, (Arc){letter, 1}) ? enter_key(all) : OVERFLOW);
    } else if (count_in(all, all->key, letter) > 0) {
        take_from_key(all, (Arc){letter, 1});
        numbers_add(next, enter_key(all));
    }
}

/* No end can follow. That is no deadlock yet if the service may go on for ever. */
static bool is_plainly_lost(const Situations *all, Situation situation)
{
    const Phase *phase = &all->automaton->phases[situation_phase(all, situation)];
    if (all->terms.criterion == CRITERION_DEADLOCK_FREE && !phase->halts)
        return false;
    Sketch pending = 0;
    for (uint32_t w = 0; w < all->store.width; w++) {
        for (uint64_t bits = situation_pending(all, situation, CHANNEL_INPUT, w); bits != 0;
             bits &= bits - 1)
            pending |= sketch_of(pending_letter(all, w, bits));
    }
    return !phase->finishes || (pending & ~phase->wants_later) != 0;
}

static Outlook outlook_of(const Situations *all, Situation situation)
{
    return situation == OVERFLOW ? OUTLOOK_LOST : all->infos[situation].outlook;
}

static void open_situation(Situations *all, Situation situation)
{
    if (is_plainly_lost(all, situation)) {
        all->infos[situation].outlook = OUTLOOK_LOST;
        return;
    }
    const uint32_t first = all->successors.count;
    add_steps(all, situation, NO_NODE, &all->successors);
    SituationInfo *info = &all->infos[situation];
    info->successor_count = (all->successors.count - first) & (UINT32_MAX >> 2);
    info->first_successor = info->successor_count > 0 ? first : 0;
    info->outlook = OUTLOOK_OPEN;
}

/* Settles an open situation, or gives a successor that must be settled first. */
static Situation settle(Situations *all, Situation situation)
{
    SituationInfo *info = &all->infos[situation];
    Situation unknown = NO_SITUATION;
    for (uint32_t i = 0; i < info->successor_count; i++) {
        const Situation next = all->successors.items[info->first_successor + i];
        const Outlook outlook = outlook_of(all, next);
        if (outlook == OUTLOOK_LOST) {
            info->outlook = OUTLOOK_LOST;
            return NO_SITUATION;
        }
        if (outlook == OUTLOOK_UNKNOWN)
            unknown = next;
    }
    if (unknown == NO_SITUATION)
        info->outlook = OUTLOOK_HOPEFUL;
    return unknown;
}

bool situation_is_hopeful(Situations *all, Situation situation)
{
    if (outlook_of(all, situation) == OUTLOOK_UNKNOWN)
        numbers_add(&all->stack, situation);
    while (all->stack.count > 0) {
        const Situation top = all->stack.items[all->stack.count - 1];
        if (all->infos[top].outlook == OUTLOOK_UNKNOWN)
            open_situation(all, top);
        const Situation first =
            all->infos[top].outlook == OUTLOOK_OPEN ? settle(all, top) : NO_SITUATION;
        if (first != NO_SITUATION)
            numbers_add(&all->stack, first);
        else
            all->stack.count--;
    }
    return outlook_of(all, situation) == OUTLOOK_HOPEFUL;
}
