#include "petri/write/ids.h"

#include "petri/write/text.h"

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
        const bool named = origin->name != NULL && origin->name[0] != '\0';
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

static Slice name_node(Namer *namer, const char *given, OriginId origin, const char *role)
{
    const Slice stem = given == NULL ? stem_of(namer, origin) : slice_of("");
    g_string_truncate(namer->id, 0);
    put_slice(namer->id, stem);
    if (given != NULL) {
        put_cleaned(namer->id, given, LONGEST_ID);
    } else if (role != NULL) {
        put(namer->id, ".");
        put_cleaned(namer->id, role, LONGEST_NAME);
    }
    make_identifier(namer->id);
    return claim(namer, &namer->taken, ".");
}

/* Nodes are numbered as they are named: the transitions, then the places. */
static OriginId origin_of(const Net *net, uint32_t node)
{
    return node < net->transition_count ? net->transitions[node].origin
                                        : net->places[node - net->transition_count].origin;
}

static void name_one(Namer *namer, const NodeIds *ids, uint32_t node)
{
    const Net *net = namer->net;
    if (node < net->transition_count) {
        const TransitionInfo *info = &net->transitions[node];
        ids->transitions[node] = name_node(namer, info->id, info->origin, info->role);
    } else {
        const PlaceInfo *info = &net->places[node - net->transition_count];
        ids->places[node - net->transition_count] =
            name_node(namer, info->id, info->origin, info->role);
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
            origin->name != NULL && origin->name[0] != '\0' ? origin->name : origin->kind;
        apart &= strchr(name, '.') == NULL && !g_ascii_isdigit(name[0]);
    }
    for (Transition t = 0; t < net->transition_count; t++)
        apart &= net->transitions[t].id == NULL && net->transitions[t].role != NULL &&
                 net->transitions[t].origin != NO_NODE;
    for (Place p = 0; p < net->place_count; p++)
        apart &= net->places[p].id == NULL && net->places[p].role != NULL &&
                 net->places[p].origin != NO_NODE;
    return apart;
}

/* Origin by origin, forgetting ids that cannot come again: the table then stays in the cache. */
static void name_by_origin(Namer *namer, const NodeIds *ids)
{
    const Net *net = namer->net;
    const uint32_t count = net->place_count + net->transition_count;
    g_autofree uint32_t *first = g_new0(uint32_t, net->source->origins->len); /* node + 1 */
    g_autofree uint32_t *next = g_new(uint32_t, count);
    for (uint32_t node = count; node-- > 0;) {
        next[node] = first[origin_of(net, node)];
        first[origin_of(net, node)] = node + 1;
    }
    for (OriginId origin = 0; origin < net->source->origins->len; origin++) {
        if (namer->taken.count > IDS_IN_CACHE) {
            symbols_clear(&namer->taken);
            namer->taken = symbols_new(IDS_IN_CACHE);
        }
        for (uint32_t after = first[origin]; after != 0; after = next[after - 1])
            name_one(namer, ids, after - 1);
    }
}

NodeIds node_ids_new(const Net *net)
{
    const uint32_t count = net->place_count + net->transition_count;
    const bool by_origin = stems_keep_apart(net);
    const uint32_t origin_count = net->source->origins->len;
    const NodeIds ids = {arena_new(), g_new(Slice, net->place_count),
                         g_new(Slice, net->transition_count)};
    Namer namer = {
        .net = net,
        .arena = ids.arena,
        .taken = symbols_new(by_origin ? 0 : count),
        .stems = g_new0(Slice, origin_count),
        .stems_taken = symbols_new(0),
        .id = g_string_new(NULL),
    };
    if (by_origin)
        name_by_origin(&namer, &ids);
    for (uint32_t node = 0; !by_origin && node < count; node++)
        name_one(&namer, &ids, node);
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
