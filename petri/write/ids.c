#include "petri/write/ids.h"

#include "petri/workflow.h"
#include "petri/write/text.h"
#include "support/digraph.h"

#include <libxml/chvalid.h>

/* In bytes. A name is repeated at every arc, so a long one would multiply the size of the file. */
enum { LONGEST_NAME = 48, LONGEST_ID = 200 };
enum { IDS_IN_CACHE = 3000 };

typedef struct {
    const Net *net;
    Arena *arena;
    Symbols taken; /* the value is the last number given to a namesake */
    Slice *stems;  /* by origin; empty until needed */
    Symbols stems_taken;
    GString *id;
} Namer;

static bool is_plain(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '.';
}

/* Each run of characters that an id cannot hold becomes one '_'. */
static void put_cleaned(GString *id, const char *text, size_t longest)
{
    for (const size_t end = id->len + longest; *text != '\0' && id->len < end;) {
        size_t length = 0;
        while (is_plain(text[length]) && id->len + length < end)
            length++;
        if (length == 0) {
            const char *next = text;
            const gunichar c = next_character(&next);
            length = (size_t)(next - text);
            if (!xmlIsBaseCharQ(c) && !xmlIsIdeographicQ(c)) {
                if (id->len == 0 || id->str[id->len - 1] != '_')
                    put(id, "_");
                text = next;
                continue;
            }
        }
        put_slice(id, (Slice){text, length});
        text += length;
    }
}

/* LoLA's keywords are in capitals, but for the one for infinity. */
static bool may_be_keyword(const char *id)
{
    const char *rest = id;
    while (g_ascii_isupper(*rest))
        rest++;
    return *rest == '\0' || strcmp(id, "oo") == 0;
}

static void make_identifier(GString *id)
{
    if (g_ascii_isdigit(id->str[0]) || id->str[0] == '.')
        g_string_prepend_c(id, '_');
    if (may_be_keyword(id->str))
        put(id, "_");
}

/* Keeps namer->id, with a number after it if it is taken. */
static Slice claim(Namer *namer, Symbols *taken, const char *separator)
{
    GString *id = namer->id;
    const size_t base_length = id->len;
    Symbol *symbol = symbols_enter(taken, (Slice){id->str, id->len});
    const ptrdiff_t base = symbol - taken->items;
    while (symbol->value != NO_NODE) {
        g_string_truncate(id, base_length);
        put(id, separator);
        put_number(id, ++taken->items[base].value);
        symbol = symbols_enter(taken, (Slice){id->str, id->len});
    }
    symbol->value = 1;
    symbol->name.start = arena_strndup(namer->arena, id->str, id->len);
    return symbol->name;
}

static Slice stem_of(Namer *namer, OriginId id)
{
    if (id == NO_NODE)
        return slice_of("net");
    if (namer->stems[id].length == 0) {
        const Origin *origin = net_origin(namer->net, id);
        const bool named = origin->name != nullptr && origin->name[0] != '\0';
        g_string_truncate(namer->id, 0);
        put_cleaned(namer->id, named ? origin->name : origin->kind, LONGEST_NAME);
        if (!named) {
            put(namer->id, "_L");
            put_number(namer->id, origin->line);
        }
        namer->stems[id] = claim(namer, &namer->stems_taken, "_");
    }
    return namer->stems[id];
}

static Slice new_id(Namer *namer, const char *given, OriginId origin, const char *role)
{
    const Slice stem = given == nullptr ? stem_of(namer, origin) : slice_of("");
    g_string_truncate(namer->id, 0);
    put_slice(namer->id, stem);
    if (given != nullptr) {
        put_cleaned(namer->id, given, LONGEST_ID);
    } else if (role != nullptr) {
        put(namer->id, ".");
        put_cleaned(namer->id, role, LONGEST_NAME);
    }
    make_identifier(namer->id);
    return claim(namer, &namer->taken, ".");
}

static void name_node(Namer *namer, const NodeIds *ids, uint32_t node)
{
    const Net *net = namer->net;
    if (node < net->place_count) {
        const PlaceInfo *info = &net->places[node];
        ids->places[node] = new_id(namer, info->id, info->origin, info->role);
    } else {
        const TransitionInfo *info = &net->transitions[node - net->place_count];
        ids->transitions[node - net->place_count] =
            new_id(namer, info->id, info->origin, info->role);
    }
}

/* Is every id its origin's stem as it stands, up to the first dot? Then only nodes of one origin
 * can be namesakes. */
static bool stems_keep_apart(const Net *net)
{
    bool apart = true;
    for (OriginId o = 0; o < net->source->origins->len; o++) {
        const Origin *origin = net_origin(net, o);
        const char *name =
            origin->name != nullptr && origin->name[0] != '\0' ? origin->name : origin->kind;
        apart &= strchr(name, '.') == nullptr && !g_ascii_isdigit(name[0]);
    }
    for (Transition t = 0; t < net->transition_count; t++)
        apart &= net->transitions[t].id == nullptr && net->transitions[t].role != nullptr &&
                 net->transitions[t].origin != NO_NODE;
    for (Place p = 0; p < net->place_count; p++)
        apart &= net->places[p].id == nullptr && net->places[p].role != nullptr &&
                 net->places[p].origin != NO_NODE;
    return apart;
}

/* The nodes of each origin, and after the last those that have none. Transitions come first, so
 * that among namesakes the place gets the number. */
static Neighbours nodes_by_origin(Arena *arena, const Net *net)
{
    const uint32_t count = net_node_count(net), origin_count = net->source->origins->len;
    g_autofree DirectedEdge *members = g_new(DirectedEdge, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t node = (net->place_count + i) % count;
        members[i] = (DirectedEdge){MIN(net_node_origin(net, node), origin_count), node};
    }
    return neighbours_of(arena, origin_count + 1, members, count, true);
}

/* Forgetting the ids that cannot come again keeps the table in the cache. */
static void name_nodes(Namer *namer, const NodeIds *ids)
{
    g_autoptr(Arena) arena = arena_new();
    const Neighbours nodes = nodes_by_origin(arena, namer->net);
    const bool may_forget = stems_keep_apart(namer->net);
    for (OriginId origin = 0; origin <= namer->net->source->origins->len; origin++) {
        if (may_forget && namer->taken.count > IDS_IN_CACHE) {
            symbols_clear(&namer->taken);
            namer->taken = symbols_new(IDS_IN_CACHE);
        }
        FOR_NEIGHBOURS (node, nodes, origin)
            name_node(namer, ids, node);
    }
}

NodeIds node_ids_new(const Net *net)
{
    const NodeIds ids = {arena_new(), g_new(Slice, net->place_count),
                         g_new(Slice, net->transition_count)};
    Namer namer = {
        .net = net,
        .arena = ids.arena,
        .taken = symbols_new(0),
        .stems = g_new0(Slice, net->source->origins->len),
        .stems_taken = symbols_new(0),
        .id = g_string_new(nullptr),
    };
    name_nodes(&namer, &ids);
    g_string_free(namer.id, TRUE);
    symbols_clear(&namer.stems_taken);
    g_free(namer.stems);
    symbols_clear(&namer.taken);
    return ids;
}

void node_ids_clear(NodeIds *ids)
{
    arena_free(ids->arena);
    g_free(ids->places);
    g_free(ids->transitions);
}
