/* From a message activity to its partner link, operation and message types. */
#include "frontend/reader/reader.h"

#include <string.h>

static void read_correlations(Reader *r, Message *message, const XmlElement *element,
                              const Activity *from)
{
    const XmlElement *list = xml_child(element, "correlations");
    if (list == nullptr)
        return;
    uint32_t count = 0;
    FOR_ELEMENTS (child, list)
        count++;
    Correlation *correlations = ARENA_NEW(r->arena, Correlation, count);
    FOR_ELEMENTS (child, list) {
        if (!xml_is(child, "correlation"))
            continue;
        const char *name = required_attribute(r, child, "set");
        const char *initiate = xml_attribute(child, "initiate");
        bool joins = g_strcmp0(initiate, "join") == 0 || g_strcmp0(initiate, "rendezvous") == 0;
        bool initiates = is_yes(child, "initiate") || is_yes(child, "initiation");
        correlations[message->correlation_count++] =
            (Correlation){child, name, declaration_find(from, DECLARED_CORRELATION_SET, name),
                          joins       ? INITIATE_JOIN
                          : initiates ? INITIATE_YES
                                      : INITIATE_NO};
    }
    message->correlations = correlations;
}

/* The partner link's role decides; the activity's own portType is only a second source. */
static const Definition *find_port_type(Reader *r, const Activity *activity,
                                        const Declaration *partner)
{
    const Imports *imports = &r->process->imports;
    if (imports->count == 0)
        return nullptr;
    QName name = partner_port_type(r->arena, imports, partner, activity);
    if (name.local == nullptr)
        name = xml_qname_attribute(r->arena, activity->element, "portType");
    return imports_find(imports, DEFINED_PORT_TYPE, name);
}

static QName message_type(Reader *r, const XmlElement *use)
{
    return use != nullptr ? wsdl_reference(r->arena, use, "message") : (QName){"", nullptr};
}

static void read_declared_faults(Reader *r, Message *message)
{
    uint32_t count = 0;
    FOR_ELEMENTS (child, message->definition)
        count++;
    Fault *faults = ARENA_NEW(r->arena, Fault, count);
    FOR_ELEMENTS (child, message->definition) {
        const char *name = xml_attribute(child, "name");
        if (!xml_is(child, "fault") || name == nullptr)
            continue;
        QName type = message_type(r, child);
        faults[message->fault_count++] =
            (Fault){{message->port_type->name.space, name},
                    true,
                    type,
                    message_element(imports_find(&r->process->imports, DEFINED_MESSAGE, type))};
    }
    message->faults = faults;
}

static const XmlElement *replied_with(const XmlElement *operation, const XmlElement *reply)
{
    const char *fault = xml_attribute(reply, "faultName");
    if (fault == nullptr)
        return xml_child(operation, "output");
    FOR_ELEMENTS (child, operation)
        if (xml_is(child, "fault") &&
            g_strcmp0(xml_attribute(child, "name"), without_prefix(fault)) == 0)
            return child;
    return nullptr;
}

static void describe_from_wsdl(Reader *r, const Activity *activity, Message *message)
{
    const XmlElement *input = xml_child(message->definition, "input");
    const XmlElement *output = xml_child(message->definition, "output");
    message->two_way = answer_of(input != nullptr && output != nullptr);
    if (activity->kind == ACTIVITY_INVOKE) {
        message->outbound = message_type(r, input);
        message->inbound = message_type(r, output);
        read_declared_faults(r, message);
    } else if (activity->kind == ACTIVITY_REPLY) {
        message->outbound = message_type(r, replied_with(message->definition, activity->element));
    } else {
        message->inbound = message_type(r, input);
    }
}

static QName variable_type(const Activity *activity, VariableAttribute which)
{
    const Declaration *variable =
        declaration_find(activity, DECLARED_VARIABLE, variable_attribute(activity->element, which));
    return variable != nullptr ? variable->message_type : (QName){"", nullptr};
}

static void describe_from_use(const Activity *activity, Message *message)
{
    const XmlElement *element = activity->element;
    if (activity->kind == ACTIVITY_INVOKE) {
        message->outbound = variable_type(activity, VARIABLE_INPUT);
        message->inbound = variable_type(activity, VARIABLE_OUTPUT);
        if (variable_attribute(element, VARIABLE_OUTPUT) || xml_child(element, "fromParts") ||
            g_strcmp0(xml_attribute(element, "outputVariable"), "##opaque") == 0)
            message->two_way = ANSWER_YES;
    } else if (activity->kind == ACTIVITY_REPLY) {
        message->outbound = variable_type(activity, VARIABLE_PLAIN);
        message->two_way = ANSWER_YES;
    } else {
        message->inbound = variable_type(activity, VARIABLE_PLAIN);
    }
}

/* Oracle's REST bindings have methods in place of operations. */
static const char *read_operation(Reader *r, const XmlElement *element)
{
    const char *method = xml_qualified_attribute(element, "method");
    return method != nullptr && xml_attribute(element, "operation") == nullptr
               ? method
               : required_attribute(r, element, "operation");
}

static Message *read_message(Reader *r, const Activity *activity)
{
    const XmlElement *element = activity->element;
    /* An onEvent sees what its own scope declares. */
    const Activity *from = xml_is(element, "onEvent") && activity->body->kind == ACTIVITY_SCOPE
                               ? activity->body
                               : activity;
    Message *message = ARENA_NEW(r->arena, Message, 1);
    /* Oracle's business events go by a name of their own. */
    const char *event = xml_qualified_attribute(element, "eventName");
    message->partner_link = event != nullptr ? "" : xml_attribute(element, "partner");
    if (message->partner_link == nullptr)
        message->partner_link = required_attribute(r, element, "partnerLink");
    message->operation = event != nullptr ? "" : read_operation(r, element);
    message->partner = declaration_find(from, DECLARED_PARTNER_LINK, message->partner_link);
    message->exchange_name = xml_attribute(element, "messageExchange");
    if (message->exchange_name != nullptr && message->exchange_name[0] == '\0')
        message->exchange_name = nullptr;
    message->exchange = declaration_find(from, DECLARED_MESSAGE_EXCHANGE, message->exchange_name);
    message->inbound = message->outbound = (QName){"", nullptr};
    read_correlations(r, message, element, from);

    message->port_type = find_port_type(r, activity, message->partner);
    message->definition = message->port_type != nullptr
                              ? port_type_operation(message->port_type, message->operation)
                              : nullptr;
    if (message->definition != nullptr)
        describe_from_wsdl(r, activity, message);
    else
        describe_from_use(activity, message);
    return message;
}

void resolve_messages(Reader *r)
{
    g_autoptr(GHashTable) replied =
        g_hash_table_new(message_operation_hash, message_operation_equal);
    g_autoptr(GPtrArray) requests = g_ptr_array_new();
    for (uint32_t i = 0; i < r->activities->len; i++) {
        Activity *activity = reader_activity(r, i);
        if (activity->kind > ACTIVITY_INVOKE && activity->kind != ACTIVITY_ON_MESSAGE)
            continue;
        Message *message = read_message(r, activity);
        activity->message = message;
        if (activity->kind == ACTIVITY_REPLY)
            g_hash_table_add(replied, message);
        else if (activity->kind != ACTIVITY_INVOKE && message->two_way == ANSWER_UNKNOWN)
            g_ptr_array_add(requests, message);
    }
    for (guint i = 0; i < requests->len; i++)
        if (g_hash_table_contains(replied, requests->pdata[i]))
            ((Message *)requests->pdata[i])->two_way = ANSWER_YES;
}
