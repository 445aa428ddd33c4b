/* Elements to activities. Whatever the file holds, the tree has the shape that process.h states. */
#include "frontend/reader/reader.h"

#include <string.h>

/* An activity whose children are being read. */
typedef struct {
    Activity *activity, *last_child;
} Open;

static void read_activity(Reader *r, Open *parent, const XmlElement *element, Tag tag);
static void read_scope(Reader *r, Open *scope, const XmlElement *element);

static Open open_activity(Reader *r, Open *parent, ActivityKind kind, const XmlElement *element)
{
    Activity *activity = ARENA_NEW(r->arena, Activity, 1);
    activity->kind = kind;
    activity->line = element->line;
    activity->index = r->activities->len;
    activity->tag = element->name.local;
    activity->name = xml_attribute(element, "name");
    if (activity->name != nullptr && activity->name[0] == '\0')
        activity->name = nullptr;
    activity->element = element;
    g_ptr_array_add(r->activities, activity);
    if (parent == nullptr)
        return (Open){activity, nullptr};

    const Activity *outer = parent->activity;
    activity->parent = outer;
    activity->scope = outer->kind == ACTIVITY_SCOPE ? outer : outer->scope;
    activity->handler = activity_is_handler(outer) ? outer : outer->handler;
    activity->suppress_join_failure = outer->suppress_join_failure;
    activity->exit_on_standard_fault = outer->exit_on_standard_fault;
    *(parent->last_child ? &parent->last_child->next : &parent->activity->first_child) = activity;
    parent->last_child = activity;
    return (Open){activity, nullptr};
}

static Open open_implicit(Reader *r, Open *parent, ActivityKind kind, const XmlElement *element)
{
    Open open = open_activity(r, parent, kind, element);
    open.activity->implicit = true;
    if (kind != ACTIVITY_SCOPE)
        open.activity->name = nullptr;
    if (kind == ACTIVITY_SEQUENCE)
        open.activity->tag = "sequence";
    return open;
}

static void close_activity(Reader *r, const Open *open)
{
    open->activity->end = r->activities->len;
}

static void leave_out(Reader *r, const XmlElement *element, const char *reason)
{
    warn_schema(r, element, "<%s> %s, and is left out", element->name.local, reason);
    findings_assume(r->findings, "<%s> at line %u is left out of the model", element->name.local,
                    element->line);
}

/* A child that its parent has no use for. */
static void pass_over(Reader *r, const XmlElement *element, Tag tag)
{
    if (tag.role == ROLE_FOREIGN)
        findings_assume(r->findings, "the extension <%s> is taken not to steer control",
                        element->name.local);
    else if (tag.role != ROLE_REMARK && tag.role != ROLE_DETAIL)
        leave_out(r, element,
                  arena_printf(r->arena, "does not belong in <%s>", element->parent->name.local));
}

static bool is_part(Tag tag)
{
    return tag.role == ROLE_PART || tag.role == ROLE_PARTS;
}

static bool is_surely_activity(Tag tag)
{
    return tag.role == ROLE_ACTIVITY || tag.role == ROLE_WRAPPER;
}

static bool may_be_activity(Tag tag)
{
    return is_surely_activity(tag) || tag.role == ROLE_FOREIGN || tag.role == ROLE_UNKNOWN;
}

static uint32_t count_children(Reader *r, const XmlElement *element, bool (*test)(Tag))
{
    uint32_t count = 0;
    FOR_ELEMENTS (child, element)
        count += test(reader_tag(r, child));
    return count;
}

typedef enum { ASSERTED_BEFORE, ASSERTED_AFTER } Moment;

/* Oracle's assertions on a message, alone or in a list. Without a `parent` they are only counted.
 */
static uint32_t read_assertions(Reader *r, Open *parent, const XmlElement *element, Moment moment)
{
    const bool before = moment == ASSERTED_BEFORE;
    uint32_t count = 0;
    FOR_ELEMENTS (child, element) {
        if (xml_is(child, before ? "preAsserts" : "postAsserts")) {
            count += read_assertions(r, parent, child, moment);
        } else if (xml_is(child, before ? "preAssert" : "postAssert") ||
                   (!before && is_inline_assert(child))) {
            count++;
            if (parent != nullptr)
                read_activity(r, parent, child, (Tag){ROLE_ACTIVITY, ACTIVITY_ASSERT});
        }
    }
    return count;
}

/* The one activity in `element`. Beside a sure activity, a foreign element is taken for a remark.
 * The parts of a scope or an if are read elsewhere. */
static void read_body(Reader *r, Open *owner, const XmlElement *element, bool has_parts)
{
    bool (*is_activity)(Tag) = is_surely_activity;
    uint32_t count = count_children(r, element, is_activity);
    if (count == 0) {
        is_activity = may_be_activity;
        count = count_children(r, element, is_activity);
    }
    if (count == 0)
        warn_missing(r, element, "activity");
    if (count > 1)
        warn_schema(r, element, "<%s> has %u activities where one belongs; they run in sequence",
                    element->name.local, count);

    bool asserts = owner->activity->kind == ACTIVITY_ON_MESSAGE &&
                   read_assertions(r, nullptr, element, ASSERTED_AFTER) > 0;
    bool wraps = count != 1 || asserts;
    Open sequence = wraps ? open_implicit(r, owner, ACTIVITY_SEQUENCE, element) : (Open){};
    if (asserts)
        read_assertions(r, &sequence, element, ASSERTED_AFTER);
    FOR_ELEMENTS (child, element) {
        Tag tag = reader_tag(r, child);
        if (is_activity(tag))
            read_activity(r, wraps ? &sequence : owner, child, tag);
        else if (!has_parts || !is_part(tag))
            pass_over(r, child, tag);
    }
    if (wraps)
        close_activity(r, &sequence);
    owner->activity->body = owner->last_child;
}

static void read_part(Reader *r, Open *parent, const XmlElement *element, ActivityKind kind)
{
    Open part = open_activity(r, parent, kind, element);
    if (kind == ACTIVITY_BRANCH && (xml_is(element, "case") || xml_is(element, "elseif")))
        part.activity->condition = require_expression(r, part.activity, element, "condition");
    read_details(r, part.activity);
    const XmlElement *then = kind == ACTIVITY_BRANCH ? xml_child(element, "then") : nullptr;
    for (const XmlElement *child = element->first_child; then != nullptr && child != nullptr;
         child = child->next)
        if (child != then)
            pass_over(r, child, reader_tag(r, child));
    read_body(r, &part, then != nullptr ? then : element, false);
    close_activity(r, &part);
}

/* A subprocess is a scope that calls run, with declarations and handlers of its own. */
static void read_subprocess(Reader *r, Open *process, const XmlElement *element)
{
    Open subprocess = open_activity(r, process, ACTIVITY_SUBPROCESS, element);
    Open scope = open_implicit(r, &subprocess, ACTIVITY_SCOPE, element);
    scope.activity->name = nullptr;
    read_scope(r, &scope, element);
    close_activity(r, &scope);
    subprocess.activity->body = scope.activity;
    close_activity(r, &subprocess);
}

/* `seen` has a bit for each kind of part that the scope has. */
static void read_scope_parts(Reader *r, Open *scope, const XmlElement *element, uint64_t *seen)
{
    bool is_list = element != scope->activity->element;
    FOR_ELEMENTS (child, element) {
        Tag tag = reader_tag(r, child);
        uint64_t bit = UINT64_C(1) << tag.kind;
        bool is_single =
            ACTIVITY_CATCH_ALL <= tag.kind && tag.kind <= ACTIVITY_COMPENSATION_HANDLER;
        if (tag.role == ROLE_PARTS) {
            read_scope_parts(r, scope, child, seen);
        } else if (tag.role != ROLE_PART) {
            if (is_list)
                pass_over(r, child, tag);
        } else if (tag.kind == ACTIVITY_BRANCH ||
                   (tag.kind == ACTIVITY_SUBPROCESS && scope->activity->parent != nullptr)) {
            pass_over(r, child, tag);
        } else if (tag.kind == ACTIVITY_SUBPROCESS) {
            read_subprocess(r, scope, child);
        } else if (is_single && (*seen & bit) != 0) {
            leave_out(r, child, "is the second of its scope");
        } else {
            *seen |= bit;
            read_part(r, scope, child, tag.kind);
        }
    }
}

static void read_scope(Reader *r, Open *scope, const XmlElement *element)
{
    Activity *activity = scope->activity;
    activity->exit_on_standard_fault =
        read_flag(r, element, "exitOnStandardFault", activity->exit_on_standard_fault);
    activity->isolated = read_flag(r, element, "isolated", false) ||
                         read_flag(r, element, "variableAccessSerializable", false) ||
                         read_flag(r, element, "containerAccessSerializable", false);
    read_scope_parts(r, scope, element, &(uint64_t){});
    read_body(r, scope, element, true);
}

static void read_list(Reader *r, Open *list, const XmlElement *element)
{
    FOR_ELEMENTS (child, element) {
        Tag tag = reader_tag(r, child);
        if (may_be_activity(tag) && !xml_is(child, "failureHandling"))
            read_activity(r, list, child, tag);
        else
            pass_over(r, child, tag);
    }
    if (list->last_child == nullptr)
        warn_missing(r, element, "activity");
}

static void read_flow(Reader *r, Open *flow, const XmlElement *element)
{
    if (g_strcmp0(xml_qualified_attribute(element, "linksAreTransitions"), "yes") == 0)
        findings_assume(
            r->findings,
            "the links of the flow at line %u are read as BPEL's own, not as transitions",
            element->line);
    GPtrArray *opened = open_links(r, flow->activity);
    read_list(r, flow, element);
    close_links(r, opened);
}

static bool is_default_branch(const XmlElement *element)
{
    return xml_is(element, "else") || xml_is(element, "otherwise");
}

static void read_if(Reader *r, Open *choice, const XmlElement *element)
{
    bool is_if = xml_is(element, "if");
    const XmlElement *then = is_if ? xml_child(element, "then") : nullptr;
    if (is_if) {
        Open first = open_implicit(r, choice, ACTIVITY_BRANCH, element);
        first.activity->condition = require_expression(r, first.activity, element, "condition");
        read_body(r, &first, then != nullptr ? then : element, then == nullptr);
        close_activity(r, &first);
    }
    FOR_ELEMENTS (child, element) {
        Tag tag = reader_tag(r, child);
        if (child == then || (is_part(tag) && is_default_branch(child)))
            continue;
        if (is_part(tag) && (xml_is(child, "case") || xml_is(child, "elseif")))
            read_part(r, choice, child, ACTIVITY_BRANCH);
        else if (is_part(tag) || !is_if || then != nullptr)
            pass_over(r, child, tag);
    }
    bool has_default = false;
    FOR_ELEMENTS (child, element) {
        if (!is_default_branch(child) || reader_tag(r, child).role != ROLE_PART)
            continue;
        if (has_default)
            leave_out(r, child, "is the second of its kind");
        else
            read_part(r, choice, child, ACTIVITY_BRANCH);
        has_default = true;
    }
}

static void read_pick(Reader *r, Open *pick, const XmlElement *element)
{
    pick->activity->creates_instance = read_flag(r, element, "createInstance", false);
    FOR_ELEMENTS (child, element) {
        Tag tag = reader_tag(r, child);
        if (tag.role == ROLE_PART &&
            (tag.kind == ACTIVITY_ON_MESSAGE || tag.kind == ACTIVITY_ON_ALARM))
            read_part(r, pick, child, tag.kind);
        else
            pass_over(r, child, tag);
    }
}

static void read_basic(Reader *r, Activity *activity, bool has_handlers)
{
    read_details(r, activity);
    if (activity->kind == ACTIVITY_ASSERT || activity->kind == ACTIVITY_EXTENSION)
        return; /* its content is its own */
    FOR_ELEMENTS (child, activity->element) {
        Tag tag = reader_tag(r, child);
        bool is_operation = activity->kind == ACTIVITY_ASSIGN && tag.role == ROLE_FOREIGN;
        if (!is_operation && (!has_handlers || !is_part(tag)))
            pass_over(r, child, tag);
    }
}

static void read_content(Reader *r, Open *open, bool has_handlers)
{
    Activity *activity = open->activity;
    const XmlElement *element = activity->element;
    switch (activity->kind) {
    case ACTIVITY_SEQUENCE:
        read_list(r, open, element);
        break;
    case ACTIVITY_FLOW:
        read_flow(r, open, element);
        break;
    case ACTIVITY_IF:
    case ACTIVITY_PICK:
        (activity->kind == ACTIVITY_IF ? read_if : read_pick)(r, open, element);
        if (open->last_child == nullptr) {
            warn_missing(r, element, "branch");
            activity->kind = ACTIVITY_SEQUENCE;
            activity->creates_instance = false;
        }
        break;
    case ACTIVITY_WHILE:
    case ACTIVITY_REPEAT_UNTIL:
    case ACTIVITY_FOR_EACH:
        read_details(r, activity);
        read_body(r, open, element, false);
        break;
    case ACTIVITY_SCOPE:
        read_scope(r, open, element);
        break;
    default:
        read_basic(r, activity, has_handlers);
    }
}

/* What every activity may have goes to the outermost activity that stands for its element. */
static void read_standard_parts(Reader *r, Activity *activity, const XmlElement *element)
{
    if (activity->parent->element == element && element == activity->element)
        return;
    if (xml_is(element->parent, "extensionActivity"))
        read_standard_parts(r, activity, element->parent);
    activity->suppress_join_failure =
        read_flag(r, element, "suppressJoinFailure", activity->suppress_join_failure);
    read_link_ends(r, activity, element);
    const Expression *skip =
        read_expression(r, activity, element, "skipCondition", EXPRESSION_VALUE);
    if (skip != nullptr && skip->text[0] != '\0')
        activity->skip_condition = skip;
}

static void read_plain(Reader *r, Open *parent, const XmlElement *element, ActivityKind kind,
                       bool has_handlers)
{
    Open open = open_activity(r, parent, kind, element);
    read_standard_parts(r, open.activity, element);
    read_content(r, &open, has_handlers);
    close_activity(r, &open);
}

/* A receive, reply or invoke with assertions stands in a sequence with them. */
static void read_asserted(Reader *r, Open *parent, const XmlElement *element, ActivityKind kind,
                          bool has_handlers)
{
    if (kind > ACTIVITY_INVOKE || (read_assertions(r, nullptr, element, ASSERTED_BEFORE) == 0 &&
                                   read_assertions(r, nullptr, element, ASSERTED_AFTER) == 0)) {
        read_plain(r, parent, element, kind, has_handlers);
        return;
    }
    Open sequence = open_implicit(r, parent, ACTIVITY_SEQUENCE, element);
    read_standard_parts(r, sequence.activity, element);
    read_assertions(r, &sequence, element, ASSERTED_BEFORE);
    read_plain(r, &sequence, element, kind, has_handlers);
    read_assertions(r, &sequence, element, ASSERTED_AFTER);
    close_activity(r, &sequence);
}

/* The element that an extensionActivity wraps; the wrapper itself if there is none. */
static const XmlElement *unwrap(Reader *r, const XmlElement *wrapper)
{
    const XmlElement *content = nullptr;
    FOR_ELEMENTS (child, wrapper) {
        Tag tag = reader_tag(r, child);
        if (content == nullptr && may_be_activity(tag))
            content = child;
        else
            pass_over(r, child, tag);
    }
    return content != nullptr ? content : wrapper;
}

static void read_activity(Reader *r, Open *parent, const XmlElement *element, Tag tag)
{
    if (tag.role == ROLE_WRAPPER) {
        element = unwrap(r, element);
        tag = reader_tag(r, element);
    }
    ActivityKind kind = tag.role == ROLE_ACTIVITY ? tag.kind : ACTIVITY_EXTENSION;
    if (kind == ACTIVITY_INVOKE && (xml_child(element, "script") || xml_child(element, "task")))
        kind = ACTIVITY_EXTENSION; /* IBM's Java snippets and human tasks call no partner */
    if ((kind != ACTIVITY_INVOKE && kind != ACTIVITY_EXTENSION) ||
        count_children(r, element, is_part) == 0) {
        read_asserted(r, parent, element, kind, false);
        return;
    }
    Open scope = open_implicit(r, parent, ACTIVITY_SCOPE, element);
    read_standard_parts(r, scope.activity, element);
    read_scope_parts(r, &scope, element, &(uint64_t){});
    read_asserted(r, &scope, element, kind, true);
    scope.activity->body = scope.last_child;
    close_activity(r, &scope);
}

bool read_tree(Reader *r, const XmlElement *root)
{
    Open process = open_activity(r, nullptr, ACTIVITY_SCOPE, root);
    r->process->root = process.activity;
    if (count_children(r, root, may_be_activity) == 0)
        return false;
    process.activity->suppress_join_failure = read_flag(r, root, "suppressJoinFailure", false);
    read_scope(r, &process, root);
    close_activity(r, &process);
    return true;
}
