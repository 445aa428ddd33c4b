#include "tests/fuzz/mutate_xml.h"

#include <glib.h>
#include <libxml/parser.h>
#include <string.h>

enum { TEXT_CAPACITY = 256, MOST_CHANGES = 3 };

/* Changes `element`, which is not the root. `other` is any element. */
typedef void Change(xmlNode *element, xmlNode *other, GRand *random);

static const xmlChar *xml_text(const char *text)
{
    return (const xmlChar *)text;
}

/* From the empty text, libFuzzer often makes a word of its dictionary. */
static char *mutated(const xmlChar *text)
{
    char buffer[TEXT_CAPACITY + 1] = "";
    g_strlcpy(buffer, text != nullptr ? (const char *)text : "", TEXT_CAPACITY);
    const size_t size = LLVMFuzzerMutate((uint8_t *)buffer, strlen(buffer), TEXT_CAPACITY);
    return g_utf8_make_valid(buffer, (gssize)size);
}

static char *new_name(const xmlChar *fallback)
{
    g_autofree char *word = mutated(nullptr);
    const bool fits = strlen(word) > 1 && xmlValidateNCName(xml_text(word), 0) == 0;
    return fits ? g_steal_pointer(&word) : g_strdup((const char *)fallback);
}

static const xmlAttr *any_attribute(const xmlNode *element, GRand *random)
{
    const xmlAttr *chosen = nullptr;
    int count = 0;
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
        chosen = g_rand_int_range(random, 0, ++count) == 0 ? attribute : chosen;
    return chosen;
}

static const xmlChar *value_of(const xmlAttr *attribute)
{
    return attribute != nullptr && attribute->children != nullptr ? attribute->children->content
                                                                  : nullptr;
}

static void drop(xmlNode *element, [[maybe_unused]] xmlNode *other, [[maybe_unused]] GRand *random)
{
    xmlUnlinkNode(element);
    xmlFreeNode(element);
}

static void copy_in(xmlNode *element, xmlNode *other, GRand *random)
{
    xmlNode *copy = xmlCopyNode(other, 1);
    (g_rand_boolean(random) ? xmlAddChild : xmlAddPrevSibling)(element, copy);
}

static void move(xmlNode *element, xmlNode *other, GRand *random)
{
    for (const xmlNode *outer = other; outer != nullptr; outer = outer->parent) {
        if (outer == element)
            return;
    }
    xmlAddChild(other, xmlCopyNode(element, 1));
    drop(element, other, random);
}

static void wrap(xmlNode *element, xmlNode *other, GRand *random)
{
    xmlNode *wrapper = xmlCopyNode(other, 2);
    xmlAddChild(wrapper, xmlCopyNode(element, 1));
    xmlAddPrevSibling(element, wrapper);
    drop(element, other, random);
}

static void rename_element(xmlNode *element, xmlNode *other, [[maybe_unused]] GRand *random)
{
    g_autofree char *name = new_name(other->name);
    xmlNodeSetName(element, xml_text(name));
}

static void drop_attribute(xmlNode *element, [[maybe_unused]] xmlNode *other, GRand *random)
{
    xmlRemoveProp((xmlAttr *)any_attribute(element, random));
}

/* The value is another attribute's, so that references change their target; or a mutation of it. */
static void set_attribute(xmlNode *element, xmlNode *other, GRand *random)
{
    const xmlAttr *own = any_attribute(element, random), *donor = any_attribute(other, random);
    if (donor == nullptr)
        return;
    const bool is_new = own == nullptr || g_rand_int_range(random, 0, 3) == 0;
    g_autofree char *name = is_new ? new_name(donor->name) : g_strdup((const char *)own->name);
    g_autofree char *value = g_rand_int_range(random, 0, 3) > 0
                                 ? g_strdup((const char *)value_of(donor))
                                 : mutated(g_rand_boolean(random) ? value_of(own) : nullptr);
    xmlSetNsProp(element, is_new ? nullptr : own->ns, xml_text(name), xml_text(value));
}

static void set_text(xmlNode *element, xmlNode *other, GRand *random)
{
    const xmlNode *donor = (g_rand_boolean(random) ? element : other)->children;
    if (xmlFirstElementChild(element) != nullptr)
        return;
    g_autofree char *text =
        mutated(donor != nullptr && xmlNodeIsText(donor) ? donor->content : nullptr);
    xmlNodeSetContent(element, nullptr);
    xmlNodeAddContent(element, xml_text(text));
}

static Change *const CHANGES[] = {
    drop,           copy_in,       move,          wrap,          rename_element,
    drop_attribute, set_attribute, set_attribute, set_attribute, set_text,
};

static void list_elements(GPtrArray *elements, xmlNode *element)
{
    g_ptr_array_add(elements, element);
    for (xmlNode *child = xmlFirstElementChild(element); child;
         child = xmlNextElementSibling(child))
        list_elements(elements, child);
}

static void change_once(xmlDoc *document, GRand *random)
{
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    list_elements(elements, xmlDocGetRootElement(document));
    const int count = (int)elements->len;
    if (count < 2)
        return;
    xmlNode *element = elements->pdata[g_rand_int_range(random, 1, count)];
    xmlNode *other = elements->pdata[g_rand_int_range(random, 1, count)];
    CHANGES[g_rand_int_range(random, 0, G_N_ELEMENTS(CHANGES))](element, other, random);
}

static void ignore_error([[maybe_unused]] void *context, [[maybe_unused]] xmlError *error)
{
}

size_t mutate_xml(uint8_t *data, size_t size, size_t capacity, uint32_t seed)
{
    xmlSetStructuredErrorFunc(nullptr, (xmlStructuredErrorFunc)ignore_error);
    xmlDoc *document = xmlReadMemory((const char *)data, (int)size, nullptr, nullptr,
                                     XML_PARSE_NONET | XML_PARSE_NODICT);
    if (document == nullptr)
        return 0;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (int left = g_rand_int_range(random, 0, MOST_CHANGES); left >= 0; left--)
        change_once(document, random);

    xmlChar *text = nullptr;
    int length = 0;
    xmlDocDumpMemoryEnc(document, &text, &length, "UTF-8");
    const size_t new_size = text != nullptr && (size_t)length <= capacity ? (size_t)length : 0;
    if (new_size > 0)
        memcpy(data, text, new_size);
    xmlFree(text);
    xmlFreeDoc(document);
    return new_size;
}
