#include "analyze/open/knowledge.h"

#include "analyze/open/pruning.h"

/* Dropping implied clauses is quadratic, and only makes a formula easier to read. */
enum { MOST_COMPARED_CLAUSES = 64, NODE_WORK = 40 };

/* Forgetting must free several times what it keeps and what the next node brings back. */
enum { SPARE_SITUATIONS = 1 << 18, FORGETTING_GAIN = 8, MUCH_REUSE = 2 };

Knowledge *knowledge_new(const Automaton *automaton, Alphabet alphabet, Terms terms,
                         Breadth breadth, Budget *budget)
{
    const Knowledge knowledge = {
        .situations = situations_new(automaton, alphabet, terms, budget),
        .guideline = guideline_new(alphabet),
        .breadth = breadth,
        .kernels = tuples_new(),
        .spare_situations = SPARE_SITUATIONS,
        .inherited = g_array_new(FALSE, FALSE, sizeof(uint64_t)),
        .offering = g_new0(Numbers, alphabet.count + 1),
        .is_tried = g_new0(bool, alphabet.count + 1),
    };
    return g_memdup2(&knowledge, sizeof knowledge);
}

void knowledge_free(Knowledge *k)
{
    for (Letter letter = 0; letter < k->situations->alphabet.count; letter++)
        numbers_clear(&k->offering[letter]);
    Numbers *lists[] = {&k->closure, &k->seeds, &k->letters, &k->clauses, &k->tried};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        numbers_clear(lists[i]);
    g_free(k->offering);
    g_free(k->is_tried);
    g_array_unref(k->inherited);
    tuples_clear(&k->kernels);
    guideline_free(k->guideline);
    situations_free(k->situations);
    g_free(k);
}

bool knowledge_affords(Knowledge *k, uint64_t bytes)
{
    Situations *all = k->situations;
    const Guideline *guideline = k->guideline;
    all->store.other_bytes = bytes + situations_bytes(all) + k->kernels.bytes +
                             guideline->formulas.bytes + guideline->clauses.bytes +
                             guideline->nodes->len * sizeof(GuidelineNode) +
                             guideline->turns->len * sizeof(Turn);
    all->stopped = all->stopped || !store_reserve(&all->store, 0) ||
                   !budget_holds(all->store.budget, guideline->nodes->len, 0);
    return !all->stopped;
}

static Tuple successors_of(const Situations *all, Situation situation)
{
    const SituationInfo *info = &all->infos[situation];
    return (Tuple){info->successor_count > 0 ? all->successors.items + info->first_successor
                                             : nullptr,
                   info->successor_count};
}

/* A situation's mark is its position in the closure, if it is in there. */
static bool in_closure(const Knowledge *k, Situation situation)
{
    const uint32_t mark = k->situations->infos[situation].mark;
    return mark < k->closure.count && k->closure.items[mark] == situation;
}

static void add_to_closure(Knowledge *k, Situation situation)
{
    if (!in_closure(k, situation)) {
        k->situations->infos[situation].mark = k->closure.count;
        numbers_add(&k->closure, situation);
    }
}

static void complete_closure(Knowledge *k)
{
    for (uint32_t i = 0; i < k->closure.count; i++) {
        const Tuple successors = successors_of(k->situations, k->closure.items[i]);
        FOR_EACH (next, successors)
            add_to_closure(k, next);
    }
    Store *store = &k->situations->store;
    k->situations->stopped |=
        !budget_spend(store->budget, (3ULL + store->width) * k->closure.count);
}

const Numbers *knowledge_closure(Knowledge *k, uint32_t node)
{
    const Tuple kernel = tuples_get(&k->kernels, node);
    k->closure.count = 0;
    FOR_EACH (situation, kernel) {
        /* It is, short of a limit; but its successors may have been forgotten. */
        if (situation_is_hopeful(k->situations, situation))
            add_to_closure(k, situation);
    }
    complete_closure(k);
    return &k->closure;
}

/* Drops the seeds that follow from others. */
static void reduce_seeds(Knowledge *k)
{
    k->closure.count = 0;
    FOR_EACH (seed, k->seeds) {
        const Tuple successors = successors_of(k->situations, seed);
        FOR_EACH (next, successors)
            add_to_closure(k, next);
    }
    complete_closure(k);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < k->seeds.count; i++) {
        if (!in_closure(k, k->seeds.items[i]))
            k->seeds.items[kept++] = k->seeds.items[i];
    }
    k->seeds.count = kept;
}

/* The node of the seeds, or FORBIDDEN. */
static uint32_t enter_seeds(Knowledge *k, bool are_kernel)
{
    numbers_sort_distinct(&k->seeds);
    const uint32_t known = tuples_find(&k->kernels, tuple_of(&k->seeds));
    if (known != NO_NODE)
        return known;
    FOR_EACH (seed, k->seeds) {
        if (!situation_is_hopeful(k->situations, seed))
            return FORBIDDEN;
    }
    if (!are_kernel && k->seeds.count > 1)
        reduce_seeds(k);
    const uint32_t node = tuples_enter(&k->kernels, tuple_of(&k->seeds));
    if (node == k->guideline->nodes->len) {
        g_array_append_val(k->guideline->nodes, ((GuidelineNode){.good = true}));
        k->kernel_size += k->seeds.count;
    }
    return node;
}

/* Sending keeps a kernel one: a step that is possible with a message to spare is so without it. */
static uint32_t take_turn(Knowledge *k, Tuple from, Letter letter)
{
    k->seeds.count = 0;
    FOR_EACH (situation, from) {
        situation_after_letter(k->situations, situation, letter, &k->seeds);
        if (k->seeds.items[k->seeds.count - 1] == OVERFLOW)
            return FORBIDDEN;
    }
    return enter_seeds(k, k->guideline->alphabet.items[letter].kind != CHANNEL_SYNCHRONOUS);
}

static void add_outputs(const Situations *all, uint32_t word, uint64_t bits, Numbers *letters)
{
    for (; bits != 0; bits &= bits - 1)
        numbers_add(letters, pending_letter(all, word, bits));
}

static void add_labels(const Situations *all, Situation situation, Numbers *letters)
{
    const uint32_t phase = situation_phase(all, situation);
    FOR_PHASE_EDGES (edge, all->automaton, phase) {
        const Letter meets = all->automaton->exchanges[edge->via].meets;
        if (meets != NO_NODE && situation_allows(all, situation, edge))
            numbers_add(letters, meets);
    }
}

static void try_letter(Knowledge *k, Letter letter)
{
    if (!k->is_tried[letter])
        numbers_add(&k->tried, letter);
    k->is_tried[letter] = true;
}

/* The outputs of a node only grow along its steps, so the kernel after receiving one comes from
 * the situations that have it while none of their predecessors does. */
static void collect_offers(Knowledge *k)
{
    const Situations *all = k->situations;
    const uint32_t width = all->store.width;
    g_array_set_size(k->inherited, k->closure.count * width);
    uint64_t *inherited = memset(k->inherited->data, 0, k->inherited->len * sizeof *inherited);
    FOR_EACH (situation, k->closure) {
        const Tuple successors = successors_of(all, situation);
        for (uint32_t w = 0; w < width; w++) {
            const uint64_t outputs = situation_pending(all, situation, CHANNEL_OUTPUT, w);
            for (uint32_t i = 0; outputs != 0 && i < successors.count; i++)
                inherited[(size_t)all->infos[successors.items[i]].mark * width + w] |= outputs;
        }
    }
    FOR_EACH (situation, k->closure) {
        k->letters.count = 0;
        for (uint32_t w = 0; w < width; w++)
            add_outputs(all, w,
                        situation_pending(all, situation, CHANNEL_OUTPUT, w) & ~*inherited++,
                        &k->letters);
        if (all->synchronizes)
            add_labels(all, situation, &k->letters);
        FOR_EACH (letter, k->letters) {
            numbers_add(&k->offering[letter], situation);
            try_letter(k, letter);
        }
    }
}

static bool is_waiting(const Situations *all, Situation situation)
{
    return all->infos[situation].successor_count == 0 &&
           (all->terms.criterion == CRITERION_LIVELOCK_FREE ||
            !all->automaton->phases[situation_phase(all, situation)].spins);
}

static uint32_t clause_of(Knowledge *k, Situation situation)
{
    Situations *all = k->situations;
    if (all->infos[situation].clause == 0) {
        k->letters.count = 0;
        for (uint32_t w = 0; w < all->store.width; w++)
            add_outputs(all, w, situation_pending(all, situation, CHANNEL_OUTPUT, w), &k->letters);
        add_labels(all, situation, &k->letters);
        if (situation_is_final(all, situation))
            numbers_add(&k->letters, all->alphabet.count);
        numbers_sort_distinct(&k->letters);
        all->infos[situation].clause =
            1 + tuples_enter(&k->guideline->clauses, tuple_of(&k->letters));
    }
    return all->infos[situation].clause - 1;
}

static bool is_subset(Tuple part, Tuple whole)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < whole.count && found < part.count; i++)
        found += whole.items[i] == part.items[found];
    return found == part.count;
}

static uint32_t enter_formula(Knowledge *k)
{
    const Tuples *clauses = &k->guideline->clauses;
    numbers_sort_distinct(&k->clauses);
    const uint32_t compared = MIN(k->clauses.count, MOST_COMPARED_CLAUSES);
    k->letters.count = 0;
    FOR_EACH (clause, k->clauses) {
        bool implied = false;
        for (uint32_t i = 0; i < compared && !implied; i++)
            implied =
                k->clauses.items[i] != clause &&
                is_subset(tuples_get(clauses, k->clauses.items[i]), tuples_get(clauses, clause));
        if (!implied)
            numbers_add(&k->letters, clause);
    }
    return tuples_enter(&k->guideline->formulas, tuple_of(&k->letters));
}

/* Waiting for a message that is sure to come loses no partner, who can act as if it had not come
 * yet. But in a loop, only being quicker than that message may lead the service to its end. */
static bool may_await_output(const Knowledge *k)
{
    const Situations *all = k->situations;
    return k->breadth == BREADTH_HASTY ||
           (k->breadth == BREADTH_FRUGAL && !may_livelock(all->automaton, all->terms));
}

/* An output that is there wherever the service waits, or NO_NODE. */
static Letter sure_output(const Knowledge *k, uint32_t formula)
{
    const Guideline *guideline = k->guideline;
    const Tuple clauses = tuples_get(&guideline->formulas, formula);
    const Tuple first =
        clauses.count > 0 ? tuples_get(&guideline->clauses, clauses.items[0]) : clauses;
    FOR_EACH (letter, first) {
        bool sure = letter < guideline->alphabet.count &&
                    guideline->alphabet.items[letter].kind == CHANNEL_OUTPUT;
        FOR_EACH (clause, clauses)
            sure = sure && is_subset((Tuple){&letter, 1}, tuples_get(&guideline->clauses, clause));
        if (sure)
            return letter;
    }
    return NO_NODE;
}

static void note_wants(Knowledge *k, Situation situation)
{
    const Automaton *automaton = k->situations->automaton;
    FOR_PHASE_EDGES (edge, automaton, situation_phase(k->situations, situation)) {
        FOR_EACH (take, automaton->exchanges[edge->via].takes) {
            if (situation_count(k->situations, situation, take.node) < take.weight)
                try_letter(k, take.node);
        }
    }
}

/* Fills in the node's formula and whether it is final, and notes the sends worth trying. */
static void survey(Knowledge *k, GuidelineNode *node)
{
    const Situations *all = k->situations;
    Situation needy = NO_SITUATION;
    k->clauses.count = 0;
    for (Letter letter = 0; k->breadth == BREADTH_FULL && letter < all->alphabet.count; letter++) {
        if (guideline_sends(k->guideline, letter))
            try_letter(k, letter);
    }
    FOR_EACH (situation, k->closure) {
        node->final |= situation_is_final(all, situation);
        if (k->breadth == BREADTH_FRUGAL)
            note_wants(k, situation);
        if (!is_waiting(all, situation))
            continue;
        const uint32_t clause = clause_of(k, situation);
        numbers_add(&k->clauses, clause);
        if (k->breadth == BREADTH_HASTY && tuples_get(&k->guideline->clauses, clause).count == 0)
            needy = situation;
    }
    if (needy != NO_SITUATION)
        note_wants(k, needy);
    node->formula = enter_formula(k);
}

/* Uses up the letters that are to be tried. With `only`, the others are passed over. */
static void add_turns(Knowledge *k, uint32_t node, Letter only)
{
    bool may_send = true;
    numbers_sort_distinct(&k->tried);
    FOR_EACH (letter, k->tried) {
        const bool sends = guideline_sends(k->guideline, letter);
        const Tuple from = sends ? tuples_get(&k->kernels, node) : tuple_of(&k->offering[letter]);
        k->offering[letter].count = 0;
        k->is_tried[letter] = false;
        if ((sends && !may_send) || (only != NO_NODE && only != letter))
            continue;
        const Turn turn = {letter, take_turn(k, from, letter)};
        if (sends && turn.target == FORBIDDEN)
            continue;
        g_array_append_val(k->guideline->turns, turn);
        may_send &= !sends || k->breadth != BREADTH_HASTY;
    }
    k->situations->stopped |=
        !budget_spend(k->situations->store.budget, NODE_WORK + k->tried.count);
    k->tried.count = 0;
}

static void expand(Knowledge *k, uint32_t index)
{
    Guideline *guideline = k->guideline;
    GuidelineNode node = {.first_turn = guideline->turns->len, .good = true};
    knowledge_closure(k, index);
    if (k->situations->stopped)
        return;
    k->closures_size += k->closure.count;
    k->largest_closure = MAX(k->largest_closure, k->closure.count);
    survey(k, &node);
    collect_offers(k);
    add_turns(k, index, may_await_output(k) ? sure_output(k, node.formula) : NO_NODE);
    node.turn_count = guideline->turns->len - node.first_turn;
    *guideline_node(guideline, index) = node;
}

static bool should_forget(const Knowledge *k)
{
    const uint64_t held = k->situations->store.count;
    return k->breadth == BREADTH_FULL && held >= k->spare_situations &&
           held > FORGETTING_GAIN * (k->kernel_size + k->largest_closure) &&
           k->closures_size < MUCH_REUSE * held;
}

/* Keeps only the kernels' situations. The others are found again where they are needed. */
static void forget(Knowledge *k)
{
    Situations *old = k->situations;
    Situations *kept = situations_new(old->automaton, old->alphabet, old->terms, old->store.budget);
    Tuples kernels = tuples_new();
    for (uint32_t node = 0; node < k->guideline->nodes->len; node++) {
        k->seeds.count = 0;
        FOR_EACH (situation, tuples_get(&k->kernels, node))
            numbers_add(&k->seeds, situation_adopt(kept, old, situation));
        numbers_sort_distinct(&k->seeds);
        tuples_enter(&kernels, tuple_of(&k->seeds));
    }
    situations_free(old);
    tuples_clear(&k->kernels);
    k->situations = kept;
    k->kernels = kernels;
    k->closures_size = 0;
}

Answer knowledge_decide(Knowledge *k, Situation start)
{
    const uint32_t first = k->expanded;
    k->seeds.count = 0;
    numbers_add(&k->seeds, start);
    const uint32_t root = enter_seeds(k, true);
    while (knowledge_affords(k, 0) && k->expanded < k->guideline->nodes->len) {
        if (should_forget(k))
            forget(k);
        else
            expand(k, k->expanded++);
    }
    prune_nodes(k, first);
    if (k->situations->stopped)
        return ANSWER_UNKNOWN;
    return root != FORBIDDEN && guideline_node(k->guideline, root)->good ? ANSWER_YES : ANSWER_NO;
}
