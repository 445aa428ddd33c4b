/* A partner as an abstract process: unfolded to a tree if that is small, else as a state machine.
 */
#include "petri/write/text.h"
#include "report/guideline.h"

enum { LARGEST_TREE = 400 };

typedef struct {
    GString *out;
    const Guideline *guideline;
    const OpenNet *service;
    Arena *arena;
    bool unfolds;
    uint32_t depth;
} Writer;

/* Writes a line; one that opens or closes an element moves the margin. */
G_GNUC_PRINTF(2, 3) static void line(Writer *w, const char *format, ...)
{
    w->depth -= format[1] == '/';
    for (uint32_t i = 0; i < w->depth; i++)
        put(w->out, "  ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(w->out, format, arguments);
    va_end(arguments);
    put(w->out, "\n");
    w->depth += strstr(format, "</") == nullptr && !g_str_has_suffix(format, "/>");
}

static const char *quoted(Writer *w, const char *text)
{
    g_autoptr(GString) value = g_string_new("\"");
    put_escaped(value, text, "&<\"", (const char *const[]){"&amp;", "&lt;", "&quot;"});
    return arena_strdup(w->arena, g_string_append_c(value, '"')->str);
}

static const char *link_name(Writer *w, const Port *port)
{
    return quoted(w, port->name[0] != '\0' ? port->name : "service");
}

/* An answer that the partner receives is an operation of its own, since a two-way invoke could
 * neither stand in a pick nor let anything happen while it waits. */
static const char *address(Writer *w, const Channel *channel)
{
    const char *operation = channel->message == nullptr      ? channel->name
                            : channel->kind == CHANNEL_INPUT ? channel->operation
                                                             : channel->message;
    return arena_printf(w->arena, "partnerLink=%s operation=%s",
                        link_name(w, &w->service->ports.items[channel->port]),
                        quoted(w, operation));
}

static void put_node(Writer *w, uint32_t node);

static void go_to(Writer *w, int64_t node)
{
    if (!w->unfolds)
        line(w,
             "<assign><copy><from>%" G_GINT64_FORMAT
             "</from><to variable=\"state\"/></copy></assign>",
             node);
    else if (node < 0)
        line(w, "<empty/>");
    else
        put_node(w, (uint32_t)node);
}

static void put_send(Writer *w, Turn turn)
{
    const Channel *channel = &w->guideline->alphabet.items[turn.letter];
    line(w, "<sequence>");
    if (channel->cargo == CARRIES_FAULT)
        line(w, "<reply %s faultName=%s/>", address(w, channel),
             quoted(w, channel->fault != nullptr ? channel->fault : "anyFault"));
    else
        line(w, "<%s %s/>", channel->cargo == CARRIES_ANSWER ? "reply" : "invoke",
             address(w, channel));
    go_to(w, turn.target);
    line(w, "</sequence>");
}

static uint32_t count_turns(const Writer *w, uint32_t node, bool sends)
{
    uint32_t count = 0;
    FOR_EACH (turn, guideline_turns(w->guideline, node))
        count += turn.target != FORBIDDEN && guideline_sends(w->guideline, turn.letter) == sends;
    return count;
}

static bool is_ending(const void *guideline, Letter letter)
{
    return letter == ((const Guideline *)guideline)->alphabet.count;
}

static bool is_receiving(const void *guideline, Letter letter)
{
    return !is_ending(guideline, letter);
}

/* Sending is always enough. Ending is offered where it is enough, or where nothing else is. */
static bool offers_end(const Writer *w, uint32_t node)
{
    const Guideline *guideline = w->guideline;
    if (count_turns(w, node, true) == 0 &&
        guideline_unmet_clause(guideline, node, is_receiving, guideline) != NO_NODE)
        return true;
    return guideline_node(guideline, node)->final &&
           guideline_unmet_clause(guideline, node, is_ending, guideline) == NO_NODE;
}

/* What the partner does of its own accord: one of `count` things. */
static void put_own_choice(Writer *w, uint32_t node, uint32_t count)
{
    const Turns turns = guideline_turns(w->guideline, node);
    for (uint32_t i = 0, written = 0; written < count; i++) {
        if (i < turns.count && !guideline_sends(w->guideline, turns.items[i].letter))
            continue;
        const bool is_first = written == 0, is_last = ++written == count;
        if (count > 1)
            line(w, "<%s>", is_first ? "if" : is_last ? "else" : "elseif");
        if (!is_last)
            line(w, "<condition opaque=\"yes\"/>");
        if (i < turns.count)
            put_send(w, turns.items[i]);
        else
            go_to(w, -1);
        if (!is_first)
            line(w, "</%s>", is_last ? "else" : "elseif");
    }
    if (count > 1)
        line(w, "</if>");
}

static void put_node(Writer *w, uint32_t node)
{
    const uint32_t own = count_turns(w, node, true) + offers_end(w, node);
    if (count_turns(w, node, false) == 0) {
        put_own_choice(w, node, MAX(own, 1));
        return;
    }
    line(w, "<pick>");
    FOR_EACH (turn, guideline_turns(w->guideline, node)) {
        if (turn.target == FORBIDDEN || guideline_sends(w->guideline, turn.letter))
            continue;
        line(w, "<onMessage %s>", address(w, &w->guideline->alphabet.items[turn.letter]));
        go_to(w, turn.target);
        line(w, "</onMessage>");
    }
    if (own > 0) {
        line(w, "<onAlarm>");
        line(w, "<for opaque=\"yes\"/>");
        put_own_choice(w, node, own);
        line(w, "</onAlarm>");
    }
    line(w, "</pick>");
}

/* Counts the tree's nodes off `room`. False if that runs out, as it does on a cycle. */
static bool tree_fits(const Guideline *guideline, uint32_t node, uint32_t *room)
{
    if (--*room == 0)
        return false;
    FOR_EACH (turn, guideline_turns(guideline, node)) {
        if (turn.target != FORBIDDEN && !tree_fits(guideline, turn.target, room))
            return false;
    }
    return true;
}

static void put_state_machine(Writer *w)
{
    line(w, "<variables>");
    line(w, "<variable name=\"state\" type=\"xsd:int\"><from>0</from></variable>");
    line(w, "</variables>");
    line(w, "<while>");
    line(w, "<condition>$state != -1</condition>");
    line(w, "<if>");
    for (uint32_t node = 0; node < w->guideline->nodes->len; node++) {
        if (node > 0)
            line(w, "<elseif>");
        line(w, "<condition>$state = %u</condition>", node);
        put_node(w, node);
        if (node > 0)
            line(w, "</elseif>");
    }
    line(w, "</if>");
    line(w, "</while>");
}

static const char *role(Writer *w, const char *attribute, const char *name)
{
    return name != nullptr ? arena_printf(w->arena, " %s=%s", attribute, quoted(w, name)) : "";
}

/* Does the partner need a role to take messages on the link (outputs), or to invoke on it? */
static bool needs_role(const Writer *w, uint32_t port, ChannelKind kind)
{
    FOR_EACH (channel, w->service->channels) {
        if (channel.port == port && channel.kind == kind &&
            (kind == CHANNEL_OUTPUT || channel.cargo == CARRIES_REQUEST))
            return true;
    }
    return false;
}

static void put_link(Writer *w, uint32_t index)
{
    const Port *port = &w->service->ports.items[index];
    const char *own = port->partner_role, *theirs = port->own_role;
    if (own == nullptr && needs_role(w, index, CHANNEL_OUTPUT))
        own = port->own_role;
    if (theirs == nullptr && needs_role(w, index, CHANNEL_INPUT))
        theirs = port->partner_role;
    if (port->type.local == nullptr) {
        line(w,
             "<partnerLink name=%s partnerLinkType=\"##opaque\" myRole=\"partner\" "
             "partnerRole=\"service\"/>",
             link_name(w, port));
        return;
    }
    const bool spaced = port->type.space[0] != '\0';
    line(w, "<partnerLink name=%s%s partnerLinkType=%s%s%s/>", link_name(w, port),
         role(w, "xmlns:link", spaced ? port->type.space : nullptr),
         quoted(w, arena_printf(w->arena, "%s%s", spaced ? "link:" : "", port->type.local)),
         role(w, "myRole", own), role(w, "partnerRole", theirs));
}

const char *guideline_bpel_caveat(const Guideline *guideline)
{
    const Writer w = {.guideline = guideline};
    for (uint32_t node = 0; node < guideline->nodes->len; node++) {
        if (offers_end(&w, node) &&
            guideline_unmet_clause(guideline, node, is_ending, guideline) != NO_NODE)
            return "the partner must be ready both to receive and to have ended, which BPEL cannot "
                   "say: an alarm ends it, and may do so too early";
    }
    uint32_t room = LARGEST_TREE;
    if (!tree_fits(guideline, 0, &room))
        return "the partner is a loop over the variable 'state', whose value bpelnet does not "
               "follow when it checks this file";
    return nullptr;
}

void guideline_write_bpel(GString *out, const Depiction *depiction)
{
    g_autoptr(Arena) arena = arena_new();
    uint32_t room = LARGEST_TREE;
    Writer w = {out, depiction->guideline, depiction->service, arena,
                .unfolds = tree_fits(depiction->guideline, 0, &room)};
    put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    line(&w,
         "<process name=%s targetNamespace=\"urn:bpelnet:partner\"\n"
         "    xmlns=\"http://docs.oasis-open.org/wsbpel/2.0/process/abstract\"\n"
         "    xmlns:xsd=\"http://www.w3.org/2001/XMLSchema\"\n"
         "    "
         "abstractProcessProfile=\"http://docs.oasis-open.org/wsbpel/2.0/process/abstract/ap11/"
         "2006/08\">",
         quoted(&w, arena_printf(arena, "%s-partner", open_net_name(w.service))));
    if (w.service->ports.count > 0) {
        line(&w, "<partnerLinks>");
        for (uint32_t i = 0; i < w.service->ports.count; i++)
            put_link(&w, i);
        line(&w, "</partnerLinks>");
    }
    if (w.unfolds)
        put_node(&w, 0);
    else
        put_state_machine(&w);
    line(&w, "</process>");
}
