#include "analyze/open/interface.h"

#include "frontend/data.h"

static QName copy_name(Arena *arena, QName name)
{
    return (QName){arena_strdup(arena, name.space), arena_strdup(arena, name.local)};
}

static uint32_t port_named(Interface *in, const char *name, const Declaration *link)
{
    Symbol *symbol = symbols_enter(&in->ports, slice_of(name));
    if (symbol->value != NO_NODE)
        return symbol->value;
    Port port = {.name = arena_strdup(in->arena, name)};
    if (link != nullptr) {
        port.type = copy_name(in->arena, partner_link_type(in->arena, link));
        port.own_role = arena_strdup(in->arena, xml_attribute(link->element, "myRole"));
        port.partner_role = arena_strdup(in->arena, xml_attribute(link->element, "partnerRole"));
        port.line = link->element->line;
    }
    ARENA_PUSH(in->arena, in->open->ports, port);
    return symbol->value = in->open->ports.count - 1;
}

Interface interface_start(OpenNet *open, Arena *arena, const Process *process)
{
    bool *has_alarm = ARENA_NEW(arena, bool, process->activity_count);
    for (uint32_t i = 0; i < process->activity_count; i++) {
        if (process->activities[i]->kind == ACTIVITY_ON_ALARM)
            has_alarm[process->activities[i]->parent->index] = true;
    }
    Interface in = {open, arena, has_alarm, symbols_new(0), symbols_new(0), symbols_new(0)};
    FOR_EACH (declaration, process->declarations) {
        if (declaration->kind == DECLARED_PARTNER_LINK)
            port_named(&in, declaration->name, declaration);
    }
    return in;
}

void interface_clear(Interface *in)
{
    symbols_clear(&in->ports);
    symbols_clear(&in->channels);
    symbols_clear(&in->names);
}

/* In BPEL4Chor an activity has an id, in some namespace, in place of link and operation. */
static const char *id_of(const Activity *activity)
{
    const XmlElement *element = activity->element;
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        if (g_ascii_strcasecmp(element->attributes[i].name.local, "id") == 0)
            return element->attributes[i].value;
    }
    return nullptr;
}

static const char *operation_of(Interface *in, const Activity *activity)
{
    const char *operation = activity->message->operation;
    if (operation[0] == '\0' || strcmp(operation, "##opaque") == 0)
        operation = id_of(activity) != nullptr ? id_of(activity) : activity->name;
    return operation != nullptr ? arena_strdup(in->arena, operation)
                                : arena_printf(in->arena, "%s_L%u", activity->tag, activity->line);
}

static const char *unique_name(Interface *in, const char *wanted)
{
    const char *word = owfn_word(in->arena, wanted);
    for (uint32_t number = 2;; number++) {
        Symbol *symbol = symbols_enter(&in->names, slice_of(word));
        if (symbol->value == NO_NODE) {
            symbol->value = 0;
            return word;
        }
        word = arena_printf(in->arena, "%s_%u", owfn_word(in->arena, wanted), number);
    }
}

static QName port_type_of(Interface *in, const Activity *activity)
{
    const Definition *known = activity->message->port_type;
    return copy_name(in->arena, known != nullptr ? known->name
                                                 : xml_qname_attribute(in->arena, activity->element,
                                                                       "portType"));
}

static const char *message_of(Arena *arena, const Channel *channel)
{
    static const char *const endings[] = {"", ".reply", ".fault"};
    return arena_printf(arena, "%s%s%s%s", channel->operation, endings[channel->cargo],
                        channel->fault != nullptr ? "." : "",
                        channel->fault != nullptr ? channel->fault : "");
}

static uint32_t enter(Interface *in, const Activity *activity, Channel channel)
{
    const char *link = activity->message->partner_link;
    channel.port = port_named(in, link, nullptr);
    channel.operation = operation_of(in, activity);
    channel.fault = arena_strdup(in->arena, channel.fault);
    const char *message = channel.message = message_of(in->arena, &channel);
    const char *key = arena_printf(in->arena, "%u %u %s", channel.port, channel.kind, message);
    Symbol *symbol = symbols_enter(&in->channels, slice_of(key));
    if (symbol->value == NO_NODE) {
        symbol->value = in->open->channels.count;
        channel.name = unique_name(
            in, link[0] == '\0' ? message : arena_printf(in->arena, "%s.%s", link, message));
        channel.line = activity->line;
        channel.port_type = port_type_of(in, activity);
        ARENA_PUSH(in->arena, in->open->channels, channel);
    }
    Channel *entered = &in->open->channels.items[symbol->value];
    entered->dispensable &= channel.dispensable;
    const char *names[] = {id_of(activity), activity->name};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (names[i] != nullptr)
            ARENA_PUSH(in->arena, entered->users, arena_strdup(in->arena, names[i]));
    }
    return symbol->value;
}

/* The event of a scope, or of a pick that has an alarm. */
static bool is_dispensable(const Interface *in, const Activity *activity)
{
    return activity->kind == ACTIVITY_ON_MESSAGE &&
           (activity_is_event_handler(activity) || in->has_alarm[activity->parent->index]);
}

uint32_t interface_channel(Interface *in, const Activity *activity)
{
    if (activity->kind != ACTIVITY_REPLY) {
        const bool sends = activity->kind == ACTIVITY_INVOKE;
        return enter(in, activity,
                     (Channel){.kind = sends ? CHANNEL_OUTPUT : CHANNEL_INPUT,
                               .dispensable = is_dispensable(in, activity)});
    }
    const char *fault = xml_attribute(activity->element, "faultName");
    return enter(in, activity,
                 (Channel){.kind = CHANNEL_OUTPUT,
                           .cargo = fault != nullptr ? CARRIES_FAULT : CARRIES_ANSWER,
                           .fault = fault != nullptr ? without_prefix(fault) : nullptr});
}

uint32_t interface_answer(Interface *in, const Activity *invoke, Cargo cargo, const char *fault)
{
    return enter(in, invoke,
                 (Channel){.kind = CHANNEL_INPUT,
                           .cargo = cargo,
                           .fault = fault,
                           .dispensable = cargo == CARRIES_FAULT});
}
