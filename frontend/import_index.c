/* Finds a definition by its name among all the files that a process imports. */
#include "frontend/wsdl.h"

/* An alias goes by its property and a type, and has an entry for each type that it states. */
typedef enum { BY_NAME, BY_MESSAGE_TYPE, BY_ELEMENT, BY_TYPE } Key;

typedef struct {
    Source source;
    Key key;
    bool disputed; /* files that merely lie beside the process disagree on it */
} Entry;

/* Not a GHashTable, since it lives in an arena. */
struct ImportIndex {
    struct {
        Entry *items;
        uint32_t count;
    } entries;       /* in the order of the files */
    uint32_t *slots; /* an entry's position plus one, or 0; at least half are free */
    uint32_t slot_bits;
};

static QName stated_type(const Definition *alias, Key key)
{
    return key == BY_MESSAGE_TYPE ? alias->message_type
           : key == BY_ELEMENT    ? alias->element_type
                                  : alias->type;
}

static uint32_t hash_name(QName name)
{
    return 31 * g_str_hash(name.space) + g_str_hash(name.local);
}

static bool is_entry_for(const Entry *entry, const Definition *wanted, Key key)
{
    const Definition *found = entry->source.definition;
    return entry->key == key && found->kind == wanted->kind &&
           qname_equal(found->name, wanted->name) &&
           (key == BY_NAME || qname_equal(stated_type(found, key), stated_type(wanted, key)));
}

/* The slot of the entry, or the free one where it belongs. */
static uint32_t *slot_for(const ImportIndex *index, const Definition *wanted, Key key)
{
    const uint32_t golden_ratio = 0x9E3779B9, last = (UINT32_C(1) << index->slot_bits) - 1;
    const uint32_t hash =
        hash_name(wanted->name) +
        (key == BY_NAME ? wanted->kind : 31 * hash_name(stated_type(wanted, key)));
    uint32_t at = hash * golden_ratio >> (32 - index->slot_bits);
    while (index->slots[at] != 0 &&
           !is_entry_for(&index->entries.items[index->slots[at] - 1], wanted, key))
        at = (at + 1) & last;
    return &index->slots[at];
}

static const Entry *find_entry(const ImportIndex *index, const Definition *wanted, Key key)
{
    const bool is_stated = wanted->name.local != nullptr &&
                           (key == BY_NAME || stated_type(wanted, key).local != nullptr);
    const uint32_t number = is_stated ? *slot_for(index, wanted, key) : 0;
    return number != 0 ? &index->entries.items[number - 1] : nullptr;
}

static void enter(Arena *arena, ImportIndex *index, Source source, Key key)
{
    uint32_t *slot = slot_for(index, source.definition, key);
    if (*slot == 0) {
        ARENA_PUSH(arena, index->entries, ((Entry){source, key, false}));
        *slot = index->entries.count;
        return;
    }
    Entry *first = &index->entries.items[*slot - 1];
    if (first->source.import->origin == nullptr && first->source.import != source.import)
        first->disputed |= !definitions_agree(first->source.definition, source.definition);
}

static void enter_definitions(Arena *arena, ImportIndex *index, const Import *import)
{
    for (uint32_t i = 0; i < import->document->definition_count; i++) {
        const Source source = {import, &import->document->definitions[i]};
        if (source.definition->kind != DEFINED_ALIAS) {
            enter(arena, index, source, BY_NAME);
            continue;
        }
        for (Key key = BY_MESSAGE_TYPE; key <= BY_TYPE; key++)
            if (stated_type(source.definition, key).local != nullptr)
                enter(arena, index, source, key);
    }
}

const ImportIndex *import_index_new(Arena *arena, const Import *imports, uint32_t count)
{
    size_t definitions = 0;
    for (uint32_t i = 0; i < count; i++)
        definitions += imports[i].document->definition_count;
    ImportIndex *index = ARENA_NEW(arena, ImportIndex, 1);
    index->slot_bits = g_bit_storage(definitions * 2 * BY_TYPE);
    index->slots = ARENA_NEW(arena, uint32_t, (size_t)1 << index->slot_bits);
    for (uint32_t i = 0; i < count; i++)
        enter_definitions(arena, index, &imports[i]);
    return index;
}

Source imports_first_namesake(const Imports *imports, const Definition *definition)
{
    return find_entry(imports->index, definition, BY_NAME)->source;
}

const Definition *imports_find(const Imports *imports, DefinitionKind kind, QName name)
{
    const Entry *entry =
        find_entry(imports->index, &(Definition){.kind = kind, .name = name}, BY_NAME);
    if (entry != nullptr)
        return entry->disputed ? nullptr : entry->source.definition;
    /* A schema with no namespace takes that of the schema which includes it. */
    if (kind >= DEFINED_ELEMENT && name.local != nullptr && name.space[0] != '\0')
        return imports_find(imports, kind, (QName){"", name.local});
    return nullptr;
}

const Definition *imports_find_alias(const Imports *imports, QName property,
                                     const Definition *types)
{
    Definition wanted = *types;
    wanted.kind = DEFINED_ALIAS;
    wanted.name = property;
    const Entry *first = nullptr;
    for (Key key = BY_MESSAGE_TYPE; key <= BY_TYPE; key++) {
        const Entry *entry = find_entry(imports->index, &wanted, key);
        if (entry != nullptr && (first == nullptr || entry < first))
            first = entry;
    }
    return first != nullptr ? first->source.definition : nullptr;
}

Answer imports_may_substitute(Arena *arena, const Imports *imports, QName element, QName head,
                              uint32_t *distance)
{
    for (uint32_t step = 0; step < LONGEST_DERIVATION; step++) {
        if (qname_equal(element, head)) {
            *distance = step;
            return ANSWER_YES;
        }
        const Definition *definition = imports_find(imports, DEFINED_ELEMENT, element);
        if (definition == nullptr)
            return ANSWER_UNKNOWN;
        element = xml_qname_attribute(arena, definition->element, "substitutionGroup");
        if (element.local == nullptr)
            return ANSWER_NO;
    }
    return ANSWER_UNKNOWN;
}

bool alias_is_broken(const Imports *imports, const Definition *alias)
{
    const Definition *message = imports_find(imports, DEFINED_MESSAGE, alias->message_type);
    const char *part = xml_attribute(alias->element, "part");
    return message != nullptr && part != nullptr && message_part(message, part) == nullptr;
}
