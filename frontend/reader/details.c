/* What an activity says of itself, apart from its children, links and data. */
#include "frontend/reader/reader.h"

static Fault *new_fault(Reader *r, QName name)
{
    Fault *fault = ARENA_NEW(r->arena, Fault, 1);
    *fault = (Fault){.name = name, .message_type.space = "", .element.space = ""};
    return fault;
}

static const Counter *read_counter(Reader *r, const Activity *loop)
{
    const XmlElement *element = loop->element;
    Counter *counter = ARENA_NEW(r->arena, Counter, 1);
    if (xml_is(element, "flowN")) {
        counter->last = require_expression(r, loop, element, "N");
        counter->parallel = true;
        return counter;
    }
    counter->first = require_expression(r, loop, element, "startCounterValue");
    counter->last = require_expression(r, loop, element, "finalCounterValue");
    counter->parallel = read_flag(r, element, "parallel", false);
    const XmlElement *completion = xml_child(element, "completionCondition");
    if (completion != nullptr)
        counter->branches = read_expression(r, loop, completion, "branches", EXPRESSION_VALUE);
    if (counter->branches != nullptr)
        counter->successful_only =
            read_flag(r, counter->branches->element, "successfulBranchesOnly", false) ||
            read_flag(r, counter->branches->element, "countCompletedBranchesOnly", false);
    return counter;
}

static void read_assert(Reader *r, Activity *assertion)
{
    const XmlElement *element = assertion->element;
    assertion->condition = read_expression(r, assertion, element, "expression", EXPRESSION_VALUE);
    if (assertion->condition == nullptr)
        assertion->condition =
            new_expression(r, assertion, element, element->text, EXPRESSION_VALUE);
    QName name = read_fault_name(r, element, xml_attribute(element, "faultName"));
    if (name.local == nullptr)
        name = (QName){ORACLE_SPACE,
                       xml_is(element, "postAssert") ? "postAssertFailure" : "assertFailure"};
    assertion->fault = new_fault(r, name);
}

static void read_receive(Reader *r, Activity *receive)
{
    const XmlElement *element = receive->element;
    receive->creates_instance = read_flag(r, element, "createInstance", false);
    if (receive->creates_instance) /* no instance is there yet to time out */
        return;
    receive->times_out = xml_child(element, "for") || xml_child(element, "until") ||
                         xml_qualified_attribute(element, "for") ||
                         xml_qualified_attribute(element, "until");
    if (receive->times_out)
        receive->fault = new_fault(r, (QName){ORACLE_SPACE, "timeout"});
}

static void read_throw(Reader *r, Activity *throw)
{
    QName name =
        read_fault_name(r, throw->element, required_attribute(r, throw->element, "faultName"));
    if (qname_equal(name, (QName){ORACLE_SPACE, "replay"}))
        throw->kind = ACTIVITY_REPLAY;
    else
        throw->fault = new_fault(r, name);
}

static bool holds_activity(Reader *r, const XmlElement *element)
{
    FOR_ELEMENTS (child, element)
        if (reader_tag(r, child).role == ROLE_ACTIVITY || holds_activity(r, child))
            return true;
    return false;
}

static void read_extension(Reader *r, const XmlElement *element)
{
    if (reader_tag(r, element).role == ROLE_UNKNOWN &&
        !xml_is(element->parent, "extensionActivity"))
        warn_schema(r, element, "<%s> is no activity of BPEL; it is read as one step",
                    element->name.local);
    if (holds_activity(r, element))
        findings_assume(r->findings,
                        "<%s> at line %u is one step: the activities in it are not modelled",
                        element->name.local, element->line);
    else
        findings_assume(r->findings, "the extension <%s> is one step that may fault",
                        element->name.local);
}

static const char *either_attribute(const XmlElement *element, const char *name, const char *other)
{
    const char *value = xml_attribute(element, name);
    return value != nullptr ? value : xml_attribute(element, other);
}

void read_details(Reader *r, Activity *activity)
{
    const XmlElement *element = activity->element;
    switch (activity->kind) {
    case ACTIVITY_RECEIVE:
        read_receive(r, activity);
        break;
    case ACTIVITY_THROW:
        read_throw(r, activity);
        break;
    case ACTIVITY_COMPENSATE:
    case ACTIVITY_REPLAY:
    case ACTIVITY_CALL:
        activity->target_name = xml_is(element, "compensateScope")
                                    ? required_attribute(r, element, "target")
                                    : either_attribute(element, "target", "scope");
        break;
    case ACTIVITY_ASSERT:
        read_assert(r, activity);
        break;
    case ACTIVITY_EXTENSION:
        read_extension(r, element);
        break;
    case ACTIVITY_WHILE:
    case ACTIVITY_REPEAT_UNTIL:
        activity->condition = require_expression(r, activity, element, "condition");
        break;
    case ACTIVITY_FOR_EACH:
        activity->counter = read_counter(r, activity);
        break;
    case ACTIVITY_CATCH:
        activity->fault =
            new_fault(r, read_fault_name(r, element, xml_attribute(element, "faultName")));
        break;
    case ACTIVITY_ON_ALARM:
        activity->repeats =
            activity_is_event_handler(activity) &&
            (xml_child(element, "repeatEvery") || xml_attribute(element, "repeatEvery"));
        break;
    default:
        break;
    }
}
