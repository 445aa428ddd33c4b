/* A net completes properly if each fragment does, with its children taken as single steps.
 *
 * That needs care outside free-choice nets, where several tokens can be in a fragment at once. A
 * sound free-choice fragment copes with any number, and lets at most one into each child. Any other
 * is known to cope with one, so it must lie in free-choice fragments only. Nor does a flaw of a
 * fragment count until a run of the whole net shows it. */
#include "analyze/structure/witness.h"
#include "petri/workflow.h"

/* Each run costs a pass over the whole net. */
enum { MOST_RUNS = 16 };

typedef struct {
    Checker *checker;
    NetTree *tree;
    GArray *defects;
    bool *needs_safety; /* for each fragment: it is known to be sound for one token only */
    bool *is_safe;      /* for each fragment: it lets at most one token into a child */
    bool all_sound, gave_up;
    uint32_t runs_tried;
    Completion result;
} Survey;

static Completion check_part(Survey *survey, uint32_t fragment, const FragmentNet *part)
{
    Checker *checker = survey->checker;
    const bool free_choice = survey->is_safe[fragment] = net_is_free_choice(part->net);
    const Category category = survey->tree->tree->fragments[fragment].category;
    Completion result = {};
    if (category == CATEGORY_COMPLEX_UNSOUND && (free_choice || checker->forced != 0)) {
        result = find_promised_flaw(checker, part->net);
    } else if (checker->forced == 0) {
        bool any_tokens = false;
        result = check_reduced(checker, part->net, check_directly, &any_tokens);
        survey->needs_safety[fragment] = !any_tokens && !free_choice;
    }
    survey->gave_up |= !is_decided(&result);
    return result;
}

/* In the whole net, a second token can come and free the one that was stuck in a fragment. */
static bool run_bears_out(const Net *net, const Defect *defect, const Flaw *whole)
{
    if (whole->run == nullptr || (defect->rule != RULE_DEADLOCK && defect->rule != RULE_LIVELOCK))
        return true;
    g_autofree uint32_t *end = run_replay(net, whole->run);
    return end[g_array_index(defect->places, Place, 0)] > 0;
}

static void add_defect(Survey *survey, const FragmentNet *part, const Flaw *local,
                       const Flaw *whole)
{
    Defect defect = defect_locate(part->net, local);
    for (uint32_t i = 0; i < defect.places->len; i++) {
        Place *place = &g_array_index(defect.places, Place, i);
        *place = g_array_index(part->places, Place, *place);
    }
    if (!run_bears_out(survey->tree->net, &defect, whole)) {
        g_array_unref(defect.places);
        defect = defect_locate(survey->tree->net, whole);
    }
    defect.flaw = *whole;
    if (whole->run != nullptr)
        g_array_ref(whole->run);
    g_array_append_val(survey->defects, defect);
}

static void note_flaw(Survey *survey, uint32_t fragment, const FragmentNet *part, const Flaw *local)
{
    g_auto(Completion) whole = {};
    if (survey->runs_tried++ < MOST_RUNS)
        whole = witness_of(survey->checker, survey->tree, fragment, part, local);
    if (survey->defects != nullptr &&
        (whole.flaw.kind != FLAW_NONE || net_is_free_choice(part->net)))
        add_defect(survey, part, local, &whole.flaw);
    if (whole.proper == ANSWER_NO)
        survey->result.proper = ANSWER_NO;
    if (whole.flaw.kind != FLAW_NONE && survey->result.flaw.kind == FLAW_NONE) {
        survey->result.completes = ANSWER_NO;
        survey->result.flaw = whole.flaw;
        whole.flaw.run = nullptr;
    }
}

static void check_fragment(Survey *survey, uint32_t fragment)
{
    if (category_is_sound(survey->tree->tree->fragments[fragment].category)) {
        survey->is_safe[fragment] = true;
        return;
    }
    g_auto(FragmentNet) part = fragment_net(survey->tree, fragment);
    g_auto(Completion) local = check_part(survey, fragment, &part);
    survey->all_sound &= local.completes == ANSWER_YES && local.proper == ANSWER_YES;
    if (local.flaw.kind != FLAW_NONE)
        note_flaw(survey, fragment, &part, &local.flaw);
}

static bool fragments_fit_together(Survey *survey)
{
    const StructureTree *tree = survey->tree->tree;
    for (uint32_t f = tree->fragment_count; f-- > 1;) {
        const uint32_t parent = tree->fragments[f].parent;
        if (survey->needs_safety[f] && !survey->is_safe[parent])
            return false;
        survey->needs_safety[parent] |= survey->needs_safety[f];
    }
    return true;
}

Completion check_fragments(Checker *checker, const Net *net, GArray *defects, bool *gave_up)
{
    g_autoptr(NetTree) tree = net_tree_new(net);
    if (tree == nullptr)
        return (Completion){};
    const uint32_t count = tree->tree->fragment_count;
    g_autofree bool *needs_safety = g_new0(bool, count);
    g_autofree bool *is_safe = g_new0(bool, count);
    Survey survey = {checker, tree, defects, needs_safety, is_safe, .all_sound = true};
    for (uint32_t f = 0; f < count && (defects != nullptr || !is_decided(&survey.result)); f++)
        check_fragment(&survey, f);
    if (survey.all_sound && fragments_fit_together(&survey))
        survey.result = COMPLETES_PROPERLY;
    if (is_decided(&survey.result))
        checker->used |= METHOD_DECOMPOSITION;
    else if (defects != nullptr)
        g_array_set_size(defects, 0);
    *gave_up = survey.gave_up;
    return survey.result;
}
