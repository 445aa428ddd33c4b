/* Finds each port's and channel's counterpart. */
#include "analyze/open/joiner.h"

static const Member *member_of(const Joiner *joiner, Terminal terminal)
{
    return &joiner->wiring->members.items[terminal.member];
}

static const Port *port_of(const Joiner *joiner, Terminal port)
{
    return &member_of(joiner, port)->open->ports.items[port.index];
}

/* Over the `ports` or `channels` of all members. */
#define FOR_TERMINALS(terminal, joiner, list)                                                    \
    for (Terminal terminal = {}; terminal.member < (joiner)->wiring->members.count;              \
         terminal.member++)                                                                      \
        for (terminal.index = 0; terminal.index < member_of(joiner, terminal)->open->list.count; \
             terminal.index++)

static bool are_opposite(const Channel *a, const Channel *b)
{
    return a->kind == opposite_kind(b->kind);
}

/* A net's channel goes by the whole name of a process's, or by its message alone. */
static bool carry_the_same(const Channel *a, const Channel *b)
{
    if (!are_opposite(a, b))
        return false;
    if (a->message != nullptr && b->message != nullptr)
        return strcmp(a->message, b->message) == 0;
    return strcmp(a->name, b->name) == 0 || g_strcmp0(a->message, b->name) == 0 ||
           g_strcmp0(a->name, b->message) == 0;
}

/* The channels of the port, or of ANY_PORT, that may carry the same as this one. */
typedef struct {
    Terminals by[2];
} Likes;

static Likes likes_of(const Joiner *joiner, Terminal port, const Channel *channel)
{
    Likes likes = {{directory_look_up(joiner->directory, port, channel->name)}};
    if (has_second_word(channel))
        likes.by[1] = directory_look_up(joiner->directory, port, channel->message);
    return likes;
}

/* The first channel of the port that carries the same, or NO_NODE. */
static uint32_t find_in_port(const Joiner *joiner, Terminal port, const Channel *channel)
{
    const Likes likes = likes_of(joiner, port, channel);
    uint32_t first = NO_NODE;
    for (size_t i = 0; i < G_N_ELEMENTS(likes.by); i++) {
        FOR_EACH (theirs, likes.by[i]) {
            if (carry_the_same(joiner_channel(joiner, theirs), channel))
                first = MIN(first, theirs.index);
        }
    }
    return first;
}

/* For a fault that is sent: the channel of the port for any fault of its operation, or NO_NODE. */
static uint32_t find_catcher(const Joiner *joiner, Terminal port, const Channel *sender)
{
    if (sender->kind != CHANNEL_OUTPUT || sender->cargo != CARRIES_FAULT)
        return NO_NODE;
    g_autofree char *message = g_strconcat(sender->operation, ".fault", nullptr);
    const Terminals namesakes = directory_look_up(joiner->directory, port, message);
    FOR_EACH (theirs, namesakes) {
        const Channel *catcher = joiner_channel(joiner, theirs);
        if (catcher->kind == CHANNEL_INPUT && catcher->cargo == CARRIES_FAULT &&
            catcher->fault == nullptr && strcmp(catcher->operation, sender->operation) == 0)
            return theirs.index;
    }
    return NO_NODE;
}

static void join_toward(Joiner *joiner, Terminal from, Terminal to)
{
    joiner->joined[from.member][from.index] = true;
    const Terminals channels = directory_channels(joiner->directory, from);
    FOR_EACH (own, channels) {
        uint32_t found = find_in_port(joiner, to, joiner_channel(joiner, own));
        if (found == NO_NODE)
            found = find_catcher(joiner, to, joiner_channel(joiner, own));
        if (found != NO_NODE)
            joiner_join_channels(joiner, own, (Terminal){to.member, found});
    }
}

static void join_ports(Joiner *joiner, Terminal one, Terminal other)
{
    join_toward(joiner, one, other);
    join_toward(joiner, other, one);
}

static bool spells(const Joiner *joiner, const char *text, Terminal terminal, const char *name)
{
    const char *member = member_of(joiner, terminal)->name;
    const size_t length = strlen(member);
    return strncmp(text, member, length) == 0 && text[length] == '.' &&
           strcmp(text + length + 1, name) == 0;
}

typedef struct {
    Terminal port, channel; /* NO_NODE as the member if the text names none */
} Named;

static Named look_up(const Joiner *joiner, const char *text)
{
    Named named = {{NO_NODE, 0}, {NO_NODE, 0}};
    FOR_TERMINALS (port, joiner, ports) {
        if (spells(joiner, text, port, port_of(joiner, port)->name))
            named.port = port;
    }
    FOR_TERMINALS (channel, joiner, channels) {
        if (spells(joiner, text, channel, joiner_channel(joiner, channel)->name))
            named.channel = channel;
    }
    return named;
}

static bool refuse_wire(Joiner *joiner, const char *wire, const char *cause)
{
    g_autoptr(GString) names = g_string_new("the ports and partner links are");
    FOR_TERMINALS (port, joiner, ports)
        g_string_append_printf(names, " %s.%s", member_of(joiner, port)->name,
                               port_of(joiner, port)->name);
    const Position first = {member_file(joiner->wiring->members.items), 0};
    findings_add(joiner->findings, RULE_WIRING, SEVERITY_ERROR, first, "the wire '%s' %s", wire,
                 cause)
        ->hint = arena_strdup(joiner->findings->arena, names->str);
    return false;
}

static bool follow_wire(Joiner *joiner, const char *wire)
{
    const char *equals = strchr(wire, '=');
    g_autofree char *left = g_strndup(wire, (size_t)(equals - wire));
    const Named a = look_up(joiner, left), b = look_up(joiner, equals + 1);
    const bool ports = a.port.member != NO_NODE && b.port.member != NO_NODE;
    if (!ports && (a.channel.member == NO_NODE || b.channel.member == NO_NODE))
        return refuse_wire(joiner, wire, "names neither two partner links nor two channels");
    if (ports ? a.port.member == b.port.member : a.channel.member == b.channel.member)
        return refuse_wire(joiner, wire, "joins a service with itself");
    if (ports)
        join_ports(joiner, a.port, b.port);
    else if (are_opposite(joiner_channel(joiner, a.channel), joiner_channel(joiner, b.channel)))
        joiner_join_channels(joiner, a.channel, b.channel);
    else
        return refuse_wire(joiner, wire, "joins channels that do not go in opposite directions");
    return true;
}

/* Gives false. */
static bool doubt(Joiner *joiner, Terminal at, uint32_t line, const char *const names[3],
                  const Terminal rivals[2])
{
    const char *own = member_of(joiner, at)->name, *first = member_of(joiner, rivals[0])->name;
    findings_add(joiner->findings, RULE_WIRING, SEVERITY_ERROR,
                 (Position){member_file(member_of(joiner, at)), line},
                 "%s.%s could be joined with %s.%s or with %s.%s", own, names[0], first, names[1],
                 member_of(joiner, rivals[1])->name, names[2])
        ->hint = arena_printf(joiner->findings->arena, "state it, as in --wire %s.%s=%s.%s", own,
                              names[0], first, names[1]);
    return false;
}

typedef struct {
    Terminal items[2];
    uint32_t count; /* may be more than are kept */
} Candidates;

static void propose(Candidates *candidates, Terminal terminal)
{
    candidates->items[MIN(candidates->count, 1)] = terminal;
    candidates->count++;
}

static bool is_matched(const Joiner *joiner, Terminal channel)
{
    return joiner->matched[joiner->first_channel[channel.member] + channel.index];
}

/* A channel that is matched has none, and is none. */
static Candidates namesakes_of(const Joiner *joiner, Terminal own)
{
    const Channel *channel = joiner_channel(joiner, own);
    const Likes likes = likes_of(joiner, ANY_PORT, channel);
    Candidates found = {};
    for (size_t i = 0; i < G_N_ELEMENTS(likes.by) && !is_matched(joiner, own); i++) {
        FOR_EACH (theirs, likes.by[i]) {
            const Channel *other = joiner_channel(joiner, theirs);
            if (theirs.member != own.member && !is_matched(joiner, theirs) &&
                (channel->message == nullptr || other->message == nullptr) &&
                carry_the_same(channel, other))
                propose(&found, theirs);
        }
    }
    return found;
}

/* Where one of the two is a net. All doubts are looked for first, so the order cannot matter. */
static bool join_namesakes(Joiner *joiner)
{
    FOR_TERMINALS (own, joiner, channels) {
        const Candidates found = namesakes_of(joiner, own);
        const Channel *channel = joiner_channel(joiner, own);
        if (found.count > 1)
            return doubt(joiner, own, channel->line,
                         (const char *[]){channel->name,
                                          joiner_channel(joiner, found.items[0])->name,
                                          joiner_channel(joiner, found.items[1])->name},
                         found.items);
    }
    FOR_TERMINALS (own, joiner, channels) {
        const Candidates found = namesakes_of(joiner, own);
        if (found.count == 1)
            joiner_join_channels(joiner, own, found.items[0]);
    }
    return true;
}

/* A link may leave out a role that its process does not use. */
static bool have_mirrored_roles(const Joiner *joiner, Terminal one, Terminal other)
{
    const Port *a = port_of(joiner, one), *b = port_of(joiner, other);
    if (!qname_equal(a->type, b->type))
        return false;
    const char *pairs[][2] = {{a->own_role, b->partner_role}, {a->partner_role, b->own_role}};
    bool agree = false;
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        if (pairs[i][0] != nullptr && pairs[i][1] != nullptr &&
            strcmp(pairs[i][0], pairs[i][1]) != 0)
            return false;
        agree |= pairs[i][0] != nullptr && pairs[i][1] != nullptr;
    }
    return agree;
}

/* Where a port type is not known, the operation's name must do, unless the links have types. */
static bool share_an_operation(const Joiner *joiner, Terminal one, Terminal other)
{
    const bool typed = port_of(joiner, one)->type.local != nullptr &&
                       port_of(joiner, other)->type.local != nullptr;
    const bool same_type = qname_equal(port_of(joiner, one)->type, port_of(joiner, other)->type);
    const Terminals channels = directory_channels(joiner->directory, one);
    FOR_EACH (own, channels) {
        const Channel *channel = joiner_channel(joiner, own);
        const uint32_t found =
            channel->message != nullptr ? find_in_port(joiner, other, channel) : NO_NODE;
        if (found == NO_NODE)
            continue;
        const QName theirs = joiner_channel(joiner, (Terminal){other.member, found})->port_type;
        const bool known = channel->port_type.local != nullptr && theirs.local != nullptr;
        if (known ? qname_equal(channel->port_type, theirs) : !typed || same_type)
            return true;
    }
    return false;
}

typedef bool Affinity(const Joiner *joiner, Terminal one, Terminal other);

/* Among several, a single link of the same name wins. */
static Candidates counterparts_of(const Joiner *joiner, Terminal own, Affinity *belong_together)
{
    Candidates found = {}, namesakes = {};
    if (joiner->joined[own.member][own.index])
        return found;
    FOR_TERMINALS (theirs, joiner, ports) {
        if (theirs.member == own.member || joiner->joined[theirs.member][theirs.index] ||
            !belong_together(joiner, own, theirs))
            continue;
        propose(&found, theirs);
        if (strcmp(port_of(joiner, own)->name, port_of(joiner, theirs)->name) == 0)
            propose(&namesakes, theirs);
    }
    return namesakes.count == 1 ? namesakes : found;
}

static bool join_links(Joiner *joiner, Affinity *belong_together)
{
    FOR_TERMINALS (own, joiner, ports) {
        const Candidates found = counterparts_of(joiner, own, belong_together);
        const Port *port = port_of(joiner, own);
        if (found.count > 1)
            return doubt(joiner, own, port->line,
                         (const char *[]){port->name, port_of(joiner, found.items[0])->name,
                                          port_of(joiner, found.items[1])->name},
                         found.items);
    }
    FOR_TERMINALS (own, joiner, ports) {
        const Candidates found = counterparts_of(joiner, own, belong_together);
        const Candidates back =
            found.count == 1 ? counterparts_of(joiner, found.items[0], belong_together) : found;
        if (found.count == 1 && back.items[0].member == own.member &&
            back.items[0].index == own.index)
            join_ports(joiner, own, found.items[0]);
    }
    return true;
}

bool joiner_join_all(Joiner *joiner, const WiringOptions *options)
{
    for (char **wire = options->wires; wire != nullptr && *wire != nullptr; wire++) {
        if (!follow_wire(joiner, *wire))
            return false;
    }
    return (options->topology == nullptr || joiner_follow_topology(joiner, options->topology)) &&
           join_namesakes(joiner) && join_links(joiner, have_mirrored_roles) &&
           join_links(joiner, share_an_operation);
}
