/* An XML file as a tree of elements that know their line. libxml2 parses; external entities and
 * DTDs are never loaded. */
#pragma once

#include "support/finding.h"

#include <string.h>

enum {
    XML_NESTING_LIMIT = 2048,       /* elements inside one another */
    XML_EXPANSION_LIMIT = 16 << 20, /* bytes that entities and default attributes add */
};

typedef struct {
    const char *space; /* the namespace, "" for none */
    const char *local;
} QName;

typedef struct {
    QName name;
    const char *value;
} XmlAttribute;

typedef struct XmlBinding {
    const char *prefix, *space;
    const struct XmlBinding *outer;
} XmlBinding;

typedef struct XmlElement {
    QName name;
    const struct XmlElement *parent, *first_child, *next;
    const XmlAttribute *attributes;
    const XmlBinding *bindings; /* the prefixes in scope */
    const char *text;           /* its own text and CDATA, joined; "" if that is only blanks */
    uint32_t attribute_count;
    uint32_t line;    /* where the start tag begins */
    uint32_t tag_end; /* in a UTF-8 file, the offset of that tag's ">" or "/>"; 0 in an entity */
} XmlElement;

#define FOR_ELEMENTS(child, element) \
    for (const XmlElement *child = (element)->first_child; child != nullptr; child = child->next)

/* The root element, in the arena; or nullptr, with one `unreadable` error among the findings. */
const XmlElement *xml_parse(Arena *arena, const char *file, GBytes *content, Findings *findings);

/* The name of the encoding that the parser reads the file in. Free it with g_free. */
char *xml_encoding(GBytes *content);

/* The value of the attribute of that name in no namespace, or nullptr. */
const char *xml_attribute(const XmlElement *element, const char *local);

/* The same in any namespace but none: those of vendors and of XMI change with each version. */
const char *xml_qualified_attribute(const XmlElement *element, const char *local);

/* Does the name of a namespace that is in scope at the element contain this text? */
bool xml_sees_namespace(const XmlElement *element, const char *text);

/* The first child of that local name in any namespace, or nullptr. */
const XmlElement *xml_child(const XmlElement *element, const char *local);

/* The namespace of a prefix at this element, or nullptr. The prefix "" is the default namespace. */
const char *xml_namespace(const XmlElement *element, const char *prefix);

/* Resolves "prefix:local" at this element. nullptr text gives a nullptr local. An undeclared prefix
 * stands in for its namespace, so that names which are written alike stay equal. */
QName xml_qname(Arena *arena, const XmlElement *element, const char *text);

/* The same for an attribute in no namespace. */
QName xml_qname_attribute(Arena *arena, const XmlElement *element, const char *local);

/* False if either has no local name. */
bool qname_equal(QName a, QName b);

/* The local part of "prefix:local". */
const char *without_prefix(const char *name);

/* A copy with one blank for each run of white space, and none at its ends. */
const char *xml_normalize_space(Arena *arena, const char *text);

/* Has it this local name, in any namespace? */
static inline bool xml_is(const XmlElement *element, const char *local)
{
    return element->name.local[0] == local[0] && strcmp(element->name.local, local) == 0;
}
