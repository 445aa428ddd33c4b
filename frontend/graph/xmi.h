/* What UML and JWT files share: XMI's way to state a type and to refer to an element. */
#pragma once

#include "frontend/graph/readers.h"

typedef struct {
    Arena *arena;
    const XmlElement *root;
    GHashTable *by_id;
    GHashTable *features; /* element -> tag -> its children of that tag; filled on demand */
} Xmi;

Xmi xmi_open(Arena *arena, const XmlElement *root);
void xmi_close(Xmi *xmi);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Xmi, xmi_close)

/* Its xmi:id, or nullptr. */
const char *xmi_id(const XmlElement *element);

/* Its xmi:type or xsi:type without the prefix; failing that, its tag. */
const char *xmi_type(const XmlElement *element);

/* Does it only point to an element that is defined elsewhere? */
bool xmi_is_reference(const XmlElement *element);

/* The elements of this file that a feature holds or refers to: by id, or by a path such as
 * //@elements.0/@nodes.3; in an attribute, or in child elements. */
XmlElements xmi_all(Xmi *xmi, const XmlElement *element, const char *feature);

/* The first of them, or nullptr. */
const XmlElement *xmi_one(Xmi *xmi, const XmlElement *element, const char *feature);
