/* From the patterns' net to the one that users get, on which any checker reaches our verdict. */
#include "analyze/process/fragments.h"
#include "analyze/process/liveness.h"
#include "analyze/process/process_check.h"
#include "analyze/trim.h"

/* The work that may go into proving transitions dead or live. Walks, and searches of small parts,
 * get enough to cover a net of any size. A search gets about a fifth of a second on a small net,
 * and less on a larger one, where it costs more and seldom ends. */
enum { WALK_WORK_PER_TRANSITION = 250, SEARCH_WORK = 50'000'000, SMALL_NET = 600 };
enum { PAIR_BYTES = 2 << 20 }; /* about 4,000 places */

/* Each link that crosses from one branch to another can triple the size of a decision diagram. */
enum { DIAGRAM_WORK = 25'000'000, FEW_LINKS = 100 };

static void decide_firable(Subject *subject)
{
    const Net *net = subject->net;
    const uint32_t undecided = count_undecided(net, subject->firable);
    const uint64_t size = MAX(undecided, SMALL_NET);
    const uint64_t for_walks = WALK_WORK_PER_TRANSITION * size;
    const uint64_t for_search = SEARCH_WORK / size * SMALL_NET / size * SMALL_NET;
    Budget budget = budget_start((Limits){.work = for_walks});
    search_walks(net, nullptr, subject->firable, nullptr, &budget);
    if (count_undecided(net, subject->firable) > 0) {
        budget = budget_start((Limits){.work = SEARCH_WORK, .bytes = PAIR_BYTES});
        search_exclusive(net, nullptr, subject->firable, &budget);
    }
    if (count_undecided(net, subject->firable) > 0) {
        budget = budget_start((Limits){.work = for_walks});
        refute_in_fragments(subject, nullptr, &budget);
    }

    if (count_undecided(net, subject->firable) > 0 && for_search >= for_walks) {
        budget = budget_start((Limits){.work = for_walks + for_search});
        search_firable(net, nullptr, subject->firable, SEARCH_STUBBORN, &budget);
    }
    if (count_undecided(net, subject->firable) > 0 && subject->plan->links.count <= FEW_LINKS)
        search_diagrams(net, subject->firable, DIAGRAM_WORK);
}

/* Keeps what may fire, and one transition of each dead activity that makes the process unsound. */
static bool *transitions_to_keep(const Subject *subject)
{
    const Net *net = subject->net;
    g_autofree Life *lives = lives_of(subject);
    bool *keep = g_new0(bool, net->transition_count);
    for (Transition t = 0; t < net->transition_count; t++) {
        keep[t] = subject->firable[t] != ANSWER_NO;
        if (net->transitions[t].label == nullptr)
            continue;
        Life *life = &lives[net->transitions[t].origin];
        if (life->runs == ANSWER_NO && life->expected != ANSWER_NO && !life->handler) {
            keep[t] = true;
            life->expected = ANSWER_NO;
        }
    }
    return keep;
}

static void list_sources(const Net *net, const bool *kept, Transition *sources)
{
    for (Transition t = 0; t < net->transition_count; t++) {
        if (kept[t])
            *sources++ = t;
    }
    *sources = NO_NODE;
}

Net *subject_compile(Subject *subject, Transition *sources, Findings *findings)
{
    const Net *net = subject->net;
    subject_drop_spares(subject);
    decide_firable(subject);
    note_undecided(net, subject->firable, findings);

    g_autofree bool *transitions = transitions_to_keep(subject);
    if (sources != nullptr)
        list_sources(net, transitions, sources);
    return net_trim(net, transitions);
}

Net *process_compile(const Process *process, Semantics semantics, Findings *findings)
{
    g_autoptr(Subject) subject = subject_new(process, semantics, findings);
    return subject != nullptr ? subject_compile(subject, nullptr, findings) : nullptr;
}
