#include "frontend/graph/xmi.h"

#include <stdlib.h>

const char *xmi_id(const XmlElement *element)
{
    return xml_qualified_attribute(element, "id");
}

const char *xmi_type(const XmlElement *element)
{
    const char *type = xml_qualified_attribute(element, "type");
    return type != nullptr ? without_prefix(type) : element->name.local;
}

static const char *reference_of(const XmlElement *element)
{
    const char *id = xml_qualified_attribute(element, "idref");
    return id != nullptr ? id : xml_attribute(element, "href");
}

bool xmi_is_reference(const XmlElement *element)
{
    return reference_of(element) != nullptr;
}

static void index_ids(Xmi *xmi, const XmlElement *element)
{
    const char *id = xmi_id(element);
    if (id != nullptr && !g_hash_table_contains(xmi->by_id, id))
        g_hash_table_insert(xmi->by_id, (void *)id, (void *)element);
    FOR_ELEMENTS (child, element)
        index_ids(xmi, child);
}

static void free_table(void *table)
{
    g_hash_table_unref(table);
}

Xmi xmi_open(Arena *arena, const XmlElement *root)
{
    Xmi xmi = {arena, root, g_hash_table_new(g_str_hash, g_str_equal),
               g_hash_table_new_full(nullptr, nullptr, nullptr, free_table)};
    index_ids(&xmi, root);
    return xmi;
}

void xmi_close(Xmi *xmi)
{
    g_hash_table_unref(xmi->by_id);
    g_hash_table_unref(xmi->features);
}

static GHashTable *children_by_tag(Xmi *xmi, const XmlElement *parent)
{
    GHashTable *by_tag = g_hash_table_lookup(xmi->features, parent);
    if (by_tag != nullptr)
        return by_tag;
    by_tag = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(xmi->features, (void *)parent, by_tag);
    FOR_ELEMENTS (child, parent) {
        XmlElements *alike = g_hash_table_lookup(by_tag, child->name.local);
        if (alike == nullptr) {
            alike = ARENA_NEW(xmi->arena, XmlElements, 1);
            g_hash_table_insert(by_tag, (void *)child->name.local, alike);
        }
        ARENA_PUSH(xmi->arena, *alike, child);
    }
    return by_tag;
}

/* Follows "/@tag.index/@tag...", which it cuts into pieces. */
static const XmlElement *follow_path(Xmi *xmi, const XmlElement *element, char *path)
{
    char *rest = nullptr;
    for (char *step = strtok_r(path, "/", &rest); step != nullptr;
         step = strtok_r(nullptr, "/", &rest)) {
        char *dot = strchr(step, '.');
        guint64 index = 0;
        if (dot != nullptr) {
            *dot = '\0';
            if (!g_ascii_string_to_unsigned(dot + 1, 10, 0, UINT32_MAX, &index, nullptr))
                return nullptr;
        }
        const XmlElements *alike =
            step[0] == '@' ? g_hash_table_lookup(children_by_tag(xmi, element), step + 1) : nullptr;
        if (alike == nullptr || index >= alike->count)
            return nullptr;
        element = alike->items[index];
    }
    return element;
}

static const XmlElement *resolve(Xmi *xmi, const char *reference)
{
    reference += reference[0] == '#';
    if (reference[0] != '/')
        return g_hash_table_lookup(xmi->by_id, reference);

    /* The first step numbers the roots, of which xmi:XMI wraps several. */
    g_autofree char *path = g_strdup(reference + 1);
    char *rest = nullptr;
    const XmlElement *root = xml_is(xmi->root, "XMI") ? xmi->root->first_child : xmi->root;
    for (unsigned long number = strtoul(path, &rest, 10); number > 0 && root != nullptr; number--)
        root = root->next;
    return root != nullptr ? follow_path(xmi, root, rest) : nullptr;
}

static void add_found(Xmi *xmi, XmlElements *list, const XmlElement *found)
{
    if (found != nullptr)
        ARENA_PUSH(xmi->arena, *list, found);
}

XmlElements xmi_all(Xmi *xmi, const XmlElement *element, const char *feature)
{
    XmlElements found = {};
    g_autofree char *words = g_strdup(xml_attribute(element, feature));
    char *rest = nullptr;
    for (char *word = words != nullptr ? strtok_r(words, " ", &rest) : nullptr; word != nullptr;
         word = strtok_r(nullptr, " ", &rest))
        add_found(xmi, &found, resolve(xmi, word));
    FOR_ELEMENTS (child, element) {
        if (xml_is(child, feature))
            add_found(xmi, &found,
                      xmi_is_reference(child) ? resolve(xmi, reference_of(child)) : child);
    }
    return found;
}

const XmlElement *xmi_one(Xmi *xmi, const XmlElement *element, const char *feature)
{
    const char *reference = xml_attribute(element, feature);
    if (reference != nullptr && strchr(reference, ' ') == nullptr)
        return resolve(xmi, reference);
    const XmlElements all = xmi_all(xmi, element, feature);
    return all.count > 0 ? all.items[0] : nullptr;
}
