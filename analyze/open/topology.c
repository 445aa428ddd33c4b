/* BPEL4Chor: a message link names two participants, and an activity of each by its id. */
#include "analyze/open/joiner.h"
#include "support/file.h"

typedef struct {
    Joiner *joiner;
    const char *file;
    GHashTable *behaviours;   /* a participant type's name to that of its process */
    GHashTable *participants; /* a participant's or set's name to that of its type */
} Topology;

static bool fail(const Topology *topology, const XmlElement *at, const char *cause,
                 const char *name)
{
    findings_add(topology->joiner->findings, RULE_WIRING, SEVERITY_ERROR,
                 (Position){topology->file, at->line}, "%s '%s'", cause,
                 name != nullptr ? name : "");
    return false;
}

static void note(GHashTable *table, const XmlElement *element, const char *value)
{
    const char *name = xml_attribute(element, "name");
    if (name != nullptr && value != nullptr)
        g_hash_table_insert(table, (char *)name, (char *)without_prefix(value));
}

static void read_participants(Topology *topology, const XmlElement *parent, const char *inherited)
{
    FOR_ELEMENTS (element, parent) {
        const char *type = xml_attribute(element, "type");
        type = type != nullptr ? type : inherited;
        if (xml_is(element, "participantType"))
            note(topology->behaviours, element,
                 xml_attribute(element, "participantBehaviorDescription"));
        if (xml_is(element, "participant") || xml_is(element, "participantSet"))
            note(topology->participants, element, type);
        topology->joiner->wiring->has_crowd |= xml_is(element, "participantSet");
        read_participants(topology, element, type);
    }
}

static bool is_used_by(const Channel *channel, const char *activity)
{
    FOR_EACH (user, channel->users) {
        if (strcmp(user, activity) == 0)
            return true;
    }
    return false;
}

/* An invoke has several inputs; a link means its answer. */
static bool find_end(const Topology *topology, const XmlElement *link, const char *participant,
                     const char *activity, ChannelKind kind, Terminal *end)
{
    const char *type = g_hash_table_lookup(topology->participants, participant);
    const char *process =
        type != nullptr ? g_hash_table_lookup(topology->behaviours, type) : nullptr;
    if (process == nullptr)
        return fail(topology, link, "the topology gives no behaviour for the participant",
                    participant);
    const Wiring *wiring = topology->joiner->wiring;
    *end = (Terminal){0, NO_NODE};
    while (end->member < wiring->members.count &&
           strcmp(wiring->members.items[end->member].name, process) != 0)
        end->member++;
    if (end->member == wiring->members.count)
        return fail(topology, link, "no given file holds the process", process);
    const OpenNet *open = wiring->members.items[end->member].open;
    for (uint32_t c = 0; c < open->channels.count; c++) {
        const Channel *channel = &open->channels.items[c];
        if (channel->kind == kind && is_used_by(channel, activity) &&
            (end->index == NO_NODE || channel->cargo != CARRIES_FAULT))
            end->index = c;
    }
    return end->index != NO_NODE ||
           fail(topology, link,
                kind == CHANNEL_INPUT ? "no activity that can receive has the id"
                                      : "no activity that can send has the id",
                activity);
}

static bool follow_link(const Topology *topology, const XmlElement *link)
{
    const char *senders =
        xml_attribute(link, xml_attribute(link, "senders") ? "senders" : "sender");
    const char *receiver = xml_attribute(link, "receiver");
    const char *sending = xml_attribute(link, "sendActivity");
    const char *receiving = xml_attribute(link, "receiveActivity");
    if (senders == nullptr || receiver == nullptr || sending == nullptr || receiving == nullptr)
        return fail(topology, link, "a participant or activity is missing in the message link",
                    xml_attribute(link, "name"));
    Terminal from, to;
    if (!find_end(topology, link, receiver, receiving, CHANNEL_INPUT, &to))
        return false;
    g_auto(GStrv) names = g_strsplit_set(senders, " \t\n", -1);
    for (char **sender = names; *sender != nullptr; sender++) {
        if (**sender == '\0')
            continue;
        if (!find_end(topology, link, *sender, sending, CHANNEL_OUTPUT, &from))
            return false;
        joiner_join_channels(topology->joiner, from, to);
    }
    return true;
}

bool joiner_follow_topology(Joiner *joiner, const char *file)
{
    g_autoptr(GBytes) content = file_read(file, joiner->findings);
    g_autoptr(Arena) arena = arena_new();
    const XmlElement *root =
        content != nullptr ? xml_parse(arena, file, content, joiner->findings) : nullptr;
    if (root == nullptr)
        return false;
    g_autoptr(GHashTable) behaviours = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) participants = g_hash_table_new(g_str_hash, g_str_equal);
    Topology topology = {joiner, file, behaviours, participants};
    const XmlElement *links = xml_child(root, "messageLinks");
    if (!xml_is(root, "topology") || links == nullptr)
        return fail(&topology, root, "expected a topology with messageLinks, not",
                    root->name.local);
    read_participants(&topology, root, nullptr);
    FOR_ELEMENTS (link, links) {
        if (xml_is(link, "messageLink") && !follow_link(&topology, link))
            return false;
    }
    if (joiner->wiring->has_crowd)
        findings_assume(
            joiner->findings,
            "one process stands for each set of participants, so the verdict stays open");
    return true;
}
