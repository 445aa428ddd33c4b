/* A subprocess of the workflow graph is entered once and as a whole. UML's structured nodes and
 * interruptible regions let edges cross their border anywhere, so not each of them can be one. */
#include "frontend/graph/uml/activity.h"

bool uml_is_inside(UmlNode *node, const UmlNode *scope)
{
    for (const UmlNode *around = uml_host(node)->scope; around != nullptr; around = around->scope) {
        if (around == scope)
            return true;
    }
    return false;
}

UmlFlows uml_outer_flows(Arena *arena, const UmlNode *node, bool leaving)
{
    if (node->pins.count == 0)
        return leaving ? node->out : node->in;
    UmlFlows flows = {};
    for (uint32_t i = 0; i <= node->pins.count; i++) {
        const UmlNode *end = i < node->pins.count ? node->pins.items[i] : node;
        const UmlFlows attached = leaving ? end->out : end->in;
        FOR_EACH (flow, attached) {
            UmlNode *other = leaving ? flow->target : flow->source;
            const bool passes_through = node->role == UML_STRUCTURED && other->owner == node;
            if (!uml_is_inside(other, node) && !passes_through)
                ARENA_PUSH(arena, flows, flow);
        }
    }
    return flows;
}

/* A structured node that no edge of its own reaches or leaves only groups the nodes inside it. */
static void dissolve_if_crossed(const UmlFile *file, UmlNode *inner, UmlNode *outer)
{
    for (UmlNode *scope = uml_host(inner)->scope;
         scope != nullptr && uml_host(outer) != scope && !uml_is_inside(outer, scope);
         scope = scope->scope) {
        if (scope->in.count + scope->out.count + scope->pins.count + scope->handlers.count == 0 &&
            !scope->handles) {
            scope->dissolved = true;
            uml_assume(file, &scope->element,
                       "only groups its nodes, since edges cross its border");
        } else {
            uml_assume(file, &scope->element,
                       "takes the edges that cross its border at its start and its end");
        }
    }
}

static bool waits_for_event(Arena *arena, const UmlNode *node)
{
    return node->role == UML_ACCEPT && uml_outer_flows(arena, node, false).count == 0;
}

/* The nodes that start and end the whole activity stay outside, and their edges cross. */
static UmlNodes move_into_region(const UmlFile *file, UmlNode *region)
{
    UmlNodes moved = {};
    FOR_EACH (member, region->members) {
        const UmlRole role = member->role;
        if ((role != UML_INITIAL || region->in.count > 0) && role != UML_ACTIVITY_FINAL &&
            role != UML_PIN && role != UML_PARAMETER && role != UML_REGION &&
            member->scope == region->scope) {
            member->scope = region;
            ARENA_PUSH(file->arena, moved, member);
        }
    }
    return moved;
}

static uint32_t count_crossing(Arena *arena, const UmlNode *node, const UmlNode *region,
                               bool leaving)
{
    const UmlFlows flows = uml_outer_flows(arena, node, leaving);
    uint32_t count = 0;
    FOR_EACH (flow, flows)
        count += !uml_is_inside(leaving ? flow->target : flow->source, region);
    return count;
}

static void settle_exits(const UmlFile *file, UmlNode *region)
{
    uint32_t exits = 0;
    bool may_stay = false; /* a token may end or wait inside */
    FOR_EACH (member, region->members) {
        const UmlFlows out = uml_outer_flows(file->arena, member, true);
        const bool waits = waits_for_event(file->arena, member);
        if (waits && count_crossing(file->arena, member, region, true) == out.count) {
            member->scope = region->scope;
            member->interrupts = region;
            continue;
        }
        may_stay |= waits || member->role == UML_FLOW_FINAL;
        FOR_EACH (flow, out)
            exits += !flow->interrupts && !uml_is_inside(flow->target, region);
    }
    region->leaves_at_end = exits == 1 && !may_stay && region->out.count == 0;
    if (!region->leaves_at_end && exits > 0)
        uml_assume(file, &region->element, "is interrupted by every edge that leaves it");
}

static void settle_region(const UmlFile *file, UmlNode *region)
{
    region->members = move_into_region(file, region);
    uint32_t entries = 0;
    FOR_EACH (member, region->members)
        entries += count_crossing(file->arena, member, region, false);
    /* Enterprise Architect lets an edge end at the region itself. */
    if (entries == 1 || region->in.count + region->out.count > 0) {
        settle_exits(file, region);
        return;
    }
    region->dissolved = true;
    FOR_EACH (member, region->members)
        member->scope = region->scope;
    uml_assume(file, &region->element,
               "interrupts nothing, since it is not entered by exactly one edge");
}

void uml_settle_scopes(const UmlFile *file, UmlActivity *activity)
{
    FOR_EACH (flow, activity->flows) {
        dissolve_if_crossed(file, flow->source, flow->target);
        dissolve_if_crossed(file, flow->target, flow->source);
    }
    FOR_EACH (node, activity->nodes) {
        while (node->scope != nullptr && node->scope->dissolved)
            node->scope = node->scope->scope;
    }
    FOR_EACH (node, activity->nodes) {
        if (node->role == UML_REGION)
            settle_region(file, node);
    }
}
