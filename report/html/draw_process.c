#include "frontend/conditions.h"
#include "patterns/translate.h"
#include "report/html/drawing.h"

static const char *form_of(const Activity *activity)
{
    switch (activity->kind) {
    case ACTIVITY_SEQUENCE:
        return "sequence";
    case ACTIVITY_FLOW:
        return "flow";
    case ACTIVITY_IF:
    case ACTIVITY_PICK:
        return "choice";
    case ACTIVITY_SCOPE:
        return "scope";
    default:
        if (activity->kind < ACTIVITY_SEQUENCE)
            return "step";
        if (activity_is_loop(activity))
            return "loop";
        return activity->parent->kind == ACTIVITY_SCOPE ? "handler" : "branch";
    }
}

static const char *detail_of(Arena *arena, const Activity *activity)
{
    if (activity->message != nullptr)
        return arena_printf(arena, "%s/%s", activity->message->partner_link,
                            activity->message->operation);
    if (activity->condition != nullptr)
        return expression_text(activity->condition);
    if (activity->fault != nullptr)
        return activity->fault->name.local;
    if (activity->counter != nullptr && activity->counter->parallel)
        return "in parallel";
    return activity->target_name;
}

/* Where the last start tag inside the element begins. */
static uint32_t last_line(const XmlElement *element)
{
    while (element->first_child != nullptr) {
        element = element->first_child;
        while (element->next != nullptr)
            element = element->next;
    }
    return element->line;
}

static json_t *activity_json(Arena *arena, const Activity *activity)
{
    const Activity *parent = activity->parent;
    const uint32_t last = activity->first_child == nullptr ? last_line(activity->element) : 0;
    return json_pack("{sI sI sI ss ss ss* ss ss* sI so*}", "element",
                     (json_int_t)element_number(activity->index), "line",
                     (json_int_t)activity->line, "last", (json_int_t)last, "label",
                     activity_label(arena, activity), "tag", activity->tag, "name", activity->name,
                     "form", form_of(activity), "detail", detail_of(arena, activity), "parent",
                     parent != nullptr ? (json_int_t)parent->index : (json_int_t)-1, "implicit",
                     activity->implicit ? json_true() : nullptr);
}

static json_t *link_json(const Process *process, const Link *link)
{
    return json_pack("{sI sI ss ss sI sI ss*}", "element",
                     (json_int_t)element_number(process->activity_count + link->index), "line",
                     (json_int_t)link->line, "label", link->name, "tag", "link", "source",
                     (json_int_t)link->source->index, "target", (json_int_t)link->target->index,
                     "detail",
                     link->condition != nullptr ? expression_text(link->condition) : nullptr);
}

json_t *draw_process(const Process *process)
{
    g_autoptr(Arena) arena = arena_new();
    json_t *activities = json_array(), *links = json_array();
    for (uint32_t i = 0; i < process->activity_count; i++)
        json_array_append_new(activities, activity_json(arena, process->activities[i]));
    FOR_EACH (link, process->links)
        json_array_append_new(links, link_json(process, link));
    return json_pack("{so so}", "activities", activities, "links", links);
}
