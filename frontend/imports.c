/* Finds the files that a process imports, directly or not. Only local files are ever read. */
#include "frontend/wsdl.h"
#include "support/file.h"
#include "support/order.h"

#include <string.h>
#include <sys/stat.h>

struct ImportCache {
    GMutex lock;
    GHashTable *documents; /* by file identity */
    GHashTable *folders;   /* by path: the Imports of a process with only the files beside it */
    GPtrArray *arenas;
};

ImportCache *import_cache_new()
{
    ImportCache *cache = g_new0(ImportCache, 1);
    g_mutex_init(&cache->lock);
    cache->documents = g_hash_table_new(g_str_hash, g_str_equal);
    cache->folders = g_hash_table_new(g_str_hash, g_str_equal);
    cache->arenas = g_ptr_array_new_with_free_func((GDestroyNotify)arena_free);
    return cache;
}

void import_cache_free(ImportCache *cache)
{
    if (cache == nullptr)
        return;
    g_hash_table_unref(cache->documents);
    g_hash_table_unref(cache->folders);
    g_ptr_array_unref(cache->arenas);
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

/* Values are made outside the lock: two threads may then make the same one, which does no harm. */
static const void *cache_find(ImportCache *cache, GHashTable *table, const char *key)
{
    g_mutex_lock(&cache->lock);
    const void *value = g_hash_table_lookup(table, key);
    g_mutex_unlock(&cache->lock);
    return value;
}

/* Takes over the arena that holds the value. */
static const void *cache_keep(ImportCache *cache, GHashTable *table, const char *key, Arena *arena,
                              const void *value)
{
    g_mutex_lock(&cache->lock);
    g_ptr_array_add(cache->arenas, arena);
    g_hash_table_insert(table, arena_strdup(arena, key), (void *)value);
    g_mutex_unlock(&cache->lock);
    return value;
}

static const Document *cached_document(ImportCache *cache, const char *identity, const char *path)
{
    const Document *document = cache_find(cache, cache->documents, identity);
    if (document != nullptr)
        return document;
    Arena *arena = arena_new();
    return cache_keep(cache, cache->documents, identity, arena, document_read(arena, path));
}

typedef struct {
    Arena *arena;
    const char *file;
    char **map;
    ImportCache *cache;
    Findings *findings;
    GHashTable *seen;     /* file identity to Document */
    GHashTable *reported; /* locations */
    GArray *items;
    Imports imports;
} Loader;

/* nullptr if the path names no regular file. A file new to the process joins its imports. */
static const Document *load(Loader *l, const char *path, const XmlElement *origin)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return nullptr;
    char *identity =
        arena_printf(l->arena, "%jx:%jx", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    const Document *document = g_hash_table_lookup(l->seen, identity);
    if (document != nullptr)
        return document;
    document = l->cache ? cached_document(l->cache, identity, path) : document_read(l->arena, path);
    g_hash_table_insert(l->seen, identity, (void *)document);
    Import import = {document, arena_strdup(l->arena, path), origin};
    if (document->error == nullptr)
        g_array_append_val(l->items, import);
    return document;
}

/* The longest prefix in the map wins. */
static char *mapped_path(char **map, const char *location)
{
    const char *folder = nullptr;
    size_t longest = 0;
    for (; map != nullptr && *map != nullptr; map++) {
        size_t length = strcspn(*map, "=");
        if ((*map)[length] == '=' && length >= longest && strncmp(*map, location, length) == 0) {
            folder = *map + length + 1;
            longest = length;
        }
    }
    return folder != nullptr ? g_build_filename(folder, location + longest, nullptr) : nullptr;
}

/* nullptr for a location that is not on this machine. */
static char *local_path(const Loader *l, const char *importer, const char *location)
{
    g_autofree char *unescaped = g_uri_unescape_string(location, nullptr);
    char *mapped = mapped_path(l->map, unescaped != nullptr ? unescaped : location);
    const char *scheme = g_uri_peek_scheme(location);
    if (mapped != nullptr || unescaped == nullptr)
        return mapped;
    if (scheme != nullptr)
        return g_filename_from_uri(location, nullptr, nullptr);
    g_strdelimit(unescaped, "\\", '/');
    g_autofree char *folder = g_path_get_dirname(importer);
    return g_path_is_absolute(unescaped) ? g_steal_pointer(&unescaped)
                                         : g_build_filename(folder, unescaped, nullptr);
}

static bool names_schema(const XmlElement *reference)
{
    return strcmp(reference->name.space, XSD_SPACE) == 0 ||
           g_strcmp0(xml_attribute(reference, "importType"), XSD_SPACE) == 0;
}

static void report_unresolved(Loader *l, const XmlElement *reference, const XmlElement *origin,
                              const char *location, const char *reason)
{
    bool schema = names_schema(reference);
    l->imports.has_all_schemas = false;
    l->imports.has_all_wsdl &= schema;
    if (origin == nullptr || !g_hash_table_add(l->reported, (void *)location))
        return;
    Finding *note = findings_add(
        l->findings, RULE_UNRESOLVED_IMPORT, SEVERITY_NOTE, (Position){l->file, origin->line},
        "%s '%s' is not read (%s), so %s are not checked",
        reference == origin ? "import" : "indirect import", location, reason,
        schema ? "its elements and types"
               : "its operations, declared faults, message types and properties");
    note->hint = "put the file there, or name its folder with --import-map PREFIX=DIR";
}

/* The document is nullptr if the reference does not resolve. */
static Import follow(Loader *l, const char *importer, const XmlElement *reference,
                     const XmlElement *origin)
{
    const char *location = xml_attribute(reference, "location");
    if (location == nullptr)
        location = xml_attribute(reference, "schemaLocation");
    if (location == nullptr) {
        /* Between schemas that is the usual way to name a neighbour. */
        const char *space = xml_attribute(reference, "namespace");
        if (reference == origin || !names_schema(reference))
            report_unresolved(l, reference, origin, space ? space : "", "it has no location");
        return (Import){};
    }
    g_autofree char *path = local_path(l, importer, location);
    const Document *document = path != nullptr ? load(l, path, origin) : nullptr;
    if (document != nullptr && document->error == nullptr)
        return (Import){document, arena_strdup(l->arena, path), origin};
    report_unresolved(l, reference, origin, location,
                      document != nullptr                     ? document->error
                      : path == nullptr                       ? "not a local file"
                      : g_file_test(path, G_FILE_TEST_EXISTS) ? "not a regular file"
                                                              : "no such file");
    return (Import){};
}

/* The list grows as it is walked, so long chains and cycles need no recursion. */
static void follow_references(Loader *l, guint first)
{
    for (guint i = first; i < l->items->len; i++) {
        Import import = g_array_index(l->items, Import, i);
        for (uint32_t j = 0; j < import.document->reference_count; j++)
            follow(l, import.path, import.document->references[j], import.origin);
    }
}

static void load_beside(Loader *l)
{
    g_autofree char *folder = g_path_get_dirname(l->file);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, nullptr);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; listing != nullptr && (name = g_dir_read_name(listing)) != nullptr;)
        if (file_has_extension(name, ".wsdl"))
            g_ptr_array_add(paths, g_build_filename(folder, name, nullptr));
    g_ptr_array_sort(paths, compare_strings);
    guint first = l->items->len;
    for (guint i = 0; i < paths->len; i++)
        load(l, g_ptr_array_index(paths, i), nullptr);
    follow_references(l, first);
}

static Imports load_all(Arena *arena, const char *file, const XmlElement *process, bool beside,
                        char **map, ImportCache *cache, Findings *findings)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) reported = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(Import));
    g_autoptr(GArray) direct = g_array_new(false, false, sizeof(Import));
    Loader l = {arena,    file,     map,
                cache,    findings, seen,
                reported, items,    {.has_all_wsdl = !beside, .has_all_schemas = !beside}};

    FOR_ELEMENTS (child, process) {
        Import import = xml_is(child, "import") ? follow(&l, file, child, child) : (Import){};
        if (import.document != nullptr)
            g_array_append_val(direct, import);
    }
    follow_references(&l, 0);
    if (beside)
        load_beside(&l);

    l.imports.items = arena_copy(arena, items->data, items->len * sizeof(Import));
    l.imports.count = items->len;
    l.imports.direct = arena_copy(arena, direct->data, direct->len * sizeof(Import));
    l.imports.direct_count = direct->len;
    l.imports.index = import_index_new(arena, l.imports.items, l.imports.count);
    return l.imports;
}

Imports imports_read(Arena *arena, const char *file, const XmlElement *process, bool beside,
                     char **map, ImportCache *cache, Findings *findings)
{
    if (!beside || cache == nullptr || xml_child(process, "import") != nullptr)
        return load_all(arena, file, process, beside, map, cache, findings);

    g_autofree char *folder = g_path_get_dirname(file);
    const Imports *shared = cache_find(cache, cache->folders, folder);
    if (shared != nullptr)
        return *shared;
    Arena *lasting = arena_new();
    const Imports imports = load_all(lasting, file, process, beside, map, cache, findings);
    cache_keep(cache, cache->folders, folder, lasting,
               arena_copy(lasting, &imports, sizeof imports));
    return imports;
}
