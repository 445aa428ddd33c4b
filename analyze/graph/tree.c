#include "analyze/graph/tree.h"

#include "analyze/graph/condense.h"
#include "analyze/graph/fragment.h"
#include "analyze/graph/judgement.h"
#include "analyze/process/process_check.h"
#include "analyze/structure/parts.h"
#include "frontend/graph/roles.h"
#include "frontend/graph/rules.h"
#include "petri/workflow.h"

static const Landmark THE_STARTS = {"the start", 0}, THE_ENDS = {"the end", 0};

/* A structure tree with what is known about its gates and fragments. */
typedef struct {
    const GateGraph *gates;
    const StructureTree *tree;
    Landmark *landmarks; /* by gate */
    bool *is_node;       /* by gate: it stands for an element, and is the first that does */
    Verdict *verdicts;   /* by fragment */
} Survey;

static Survey survey_start(const GateGraph *gates, const StructureTree *tree)
{
    return (Survey){gates, tree, g_new0(Landmark, gates->node_count),
                    g_new0(bool, gates->node_count), g_new0(Verdict, tree->fragment_count)};
}

static void survey_clear(Survey *survey)
{
    g_free(survey->landmarks);
    g_free(survey->is_node);
    g_free(survey->verdicts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

static uint32_t next_in_preorder(const StructureTree *tree, uint32_t f)
{
    if (tree->fragments[f].first_child != NO_INDEX)
        return tree->fragments[f].first_child;
    while (f != NO_INDEX && tree->fragments[f].next_sibling == NO_INDEX)
        f = tree->fragments[f].parent;
    return f == NO_INDEX ? NO_INDEX : tree->fragments[f].next_sibling;
}

static TreeFragment describe_fragment(const Survey *survey, uint32_t f)
{
    const Fragment *fragment = &survey->tree->fragments[f];
    const GateEdge entry = survey->gates->edges[fragment->entry],
                   exit = survey->gates->edges[fragment->exit];
    TreeFragment described = {
        .parent = NO_INDEX,
        .category = fragment->category,
        .has_cycle = fragment->has_cycle,
        .verdict = category_is_sound(fragment->category) ? VERDICT_SOUND : survey->verdicts[f],
        .size = f == 0 ? 0 : 2, /* the root has its entry and exit among its own edges */
        .first = survey->landmarks[f == 0 && survey->is_node[entry.from] ? entry.from : entry.to],
        .last = survey->landmarks[f == 0 && survey->is_node[exit.to] ? exit.to : exit.from],
    };
    for (uint32_t e = fragment->first_edge; e != NO_INDEX; e = survey->tree->next_edge[e])
        described.size++;
    return described;
}

static void describe_tree(Arena *arena, const Survey *survey, Tree *tree)
{
    g_autofree uint32_t *rank = g_new0(uint32_t, survey->tree->fragment_count);
    tree->size = survey->gates->edge_count;
    tree->fragments = ARENA_NEW(arena, TreeFragment, survey->tree->fragment_count);
    for (uint32_t f = 0; f != NO_INDEX; f = next_in_preorder(survey->tree, f)) {
        TreeFragment *fragment = &tree->fragments[rank[f] = tree->fragment_count++];
        *fragment = describe_fragment(survey, f);
        if (f > 0) {
            fragment->parent = rank[survey->tree->fragments[f].parent];
            fragment->depth = tree->fragments[fragment->parent].depth + 1;
        }
    }
    for (uint32_t gate = 0; gate < survey->gates->node_count; gate++) {
        TreeFragment *fragment = &tree->fragments[rank[survey->tree->fragment_of[gate]]];
        if (survey->is_node[gate])
            ARENA_PUSH(arena, fragment->nodes, survey->landmarks[gate]);
    }
}

static Landmark landmark_of(Arena *arena, const Element *element)
{
    return (Landmark){arena_strdup(arena, element_label(arena, element)), element->line};
}

static Tree scope_tree(Arena *arena, const Graph *graph, const Outline *outline,
                       Semantics semantics, Budget *budget)
{
    Tree tree = {};
    if (outline->tree == nullptr) {
        tree.why_none = arena_printf(arena, "%s is on no path from a start to an end",
                                     node_describe(graph, outline->stray));
        return tree;
    }
    g_auto(Survey) survey = survey_start(&outline->gates, outline->tree);
    for (uint32_t gate = 0; gate < outline->gates.node_count; gate++) {
        const GateSource source = outline->sources[gate];
        survey.landmarks[gate] =
            source.part != PART_FRAME ? landmark_of(arena, &graph_node(graph, source.node)->element)
            : outline->gates.gates[gate] == GATE_ENDS || gate == outline->gates.stop ? THE_ENDS
                                                                                     : THE_STARTS;
        survey.is_node[gate] = source.part == PART_WHOLE;
    }
    g_autofree NodeId *scratch = fragment_scratch_new(outline);
    for (uint32_t f = 0; f < outline->tree->fragment_count; f++) {
        if (category_is_sound(outline->tree->fragments[f].category))
            continue;
        const Graph *part = graph_condense(fragment_graph(graph, outline, f, scratch));
        g_autoptr(Judgement) judgement = graph_judge(part, semantics, &(CheckOptions){}, budget);
        survey.verdicts[f] = judgement->diagnosis.verdict;
    }
    describe_tree(arena, &survey, &tree);
    return tree;
}

static void add_graph_trees(Forest *forest, const Graph *graph, Semantics semantics, Budget *budget)
{
    Arena *arena = forest->outcome->findings->arena;
    g_autofree uint32_t *scratch = g_new(uint32_t, graph->nodes.count);
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (!node_is_scope(graph_node(graph, n)))
            continue;
        g_auto(Outline) outline = outline_of(graph, n, nullptr, scratch);
        Tree tree = scope_tree(arena, graph, &outline, semantics, budget);
        tree.owner = landmark_of(arena, &graph_node(graph, n)->element);
        ARENA_PUSH(arena, forest->trees, tree);
    }
}

static Landmark landmark_in_net(Arena *arena, const Net *net, uint32_t node)
{
    if (node >= net_node_count(net))
        return THE_ENDS;
    return (Landmark){arena_strdup(arena, net_node_name(net, node)),
                      net_node_position(net, node).line};
}

/* A compiled process is safe, so where it completes, each of its fragments does. */
static Tree net_tree(Arena *arena, const Net *net, bool known_to_complete, Budget *budget)
{
    Tree tree = {
        .owner = {arena_strdup(arena, net->source->name != nullptr ? net->source->name : "net"),
                  0}};
    g_autoptr(NetTree) parts = net_tree_new(net);
    if (parts == nullptr) {
        tree.why_none = "it is no workflow net with weights of 1 that ends in its sinks";
        return tree;
    }
    g_auto(Survey) survey = survey_start(&parts->graph, parts->tree);
    for (uint32_t node = 0; node < parts->graph.node_count; node++) {
        survey.landmarks[node] = landmark_in_net(arena, net, node);
        survey.is_node[node] = node < net_node_count(net);
    }
    for (uint32_t f = 0; f < parts->tree->fragment_count; f++) {
        survey.verdicts[f] = VERDICT_SOUND;
        if (known_to_complete || category_is_sound(parts->tree->fragments[f].category))
            continue;
        g_auto(FragmentNet) part = fragment_net(parts, f);
        g_auto(Diagnosis) diagnosis = diagnose(part.net, &(CheckOptions){}, budget);
        survey.verdicts[f] = diagnosis.verdict;
    }
    describe_tree(arena, &survey, &tree);
    return tree;
}

Forest model_forest(const char *file, const ModelOptions *options, Budget *budget)
{
    Forest forest = {.outcome = outcome_new(file)};
    Findings *findings = forest.outcome->findings;
    g_auto(Model) model = model_load(file, &options->read, findings);
    model_judge(&model, options, &(CheckOptions){}, budget, forest.outcome);
    if (forest.outcome->verdict == VERDICT_INVALID)
        return forest;
    FOR_EACH (graph, model.graphs)
        add_graph_trees(&forest, graph, options->semantics, budget);
    if (model.process != nullptr)
        model.net = process_compile(model.process, options->semantics, findings);
    if (model.net != nullptr) {
        const bool is_sound = model.process != nullptr && forest.outcome->verdict == VERDICT_SOUND;
        const Tree tree = net_tree(findings->arena, model.net, is_sound, budget);
        ARENA_PUSH(findings->arena, forest.trees, tree);
    }
    return forest;
}

static void add_unsound_nodes(const Tree *tree, Outcome *outcome)
{
    uint32_t unsound_depth = NO_INDEX; /* of the outermost unsound fragment around */
    for (uint32_t f = 0; f < tree->fragment_count; f++) {
        const TreeFragment *fragment = &tree->fragments[f];
        if (fragment->depth <= unsound_depth)
            unsound_depth = fragment->verdict == VERDICT_UNSOUND ? fragment->depth : NO_INDEX;
        for (uint32_t i = 0; unsound_depth != NO_INDEX && i < fragment->nodes.count; i++)
            ARENA_PUSH(outcome->findings->arena, outcome->unsound_nodes, fragment->nodes.items[i]);
    }
}

void find_unsound_nodes(const Model *model, Semantics semantics, Budget *budget, Outcome *outcome)
{
    if (outcome->verdict != VERDICT_UNSOUND)
        return;
    Forest forest = {.outcome = outcome};
    FOR_EACH (graph, model->graphs)
        add_graph_trees(&forest, graph, semantics, budget);
    FOR_EACH (tree, forest.trees)
        add_unsound_nodes(&tree, outcome);
    if (model->net != nullptr) {
        const Tree tree = net_tree(outcome->findings->arena, model->net, false, budget);
        add_unsound_nodes(&tree, outcome);
    }
}

void forest_clear(Forest *forest)
{
    outcome_free(forest->outcome);
}
