/* An XML file as text: its characters whatever the encoding, and edits that keep all other bytes.
 */
#pragma once

#include "support/xml.h"

/* The file in UTF-8; nullptr if it cannot be converted. */
GString *xml_decode(GBytes *content);

/* Attributes of one namespace, to be set on a file's elements. */
typedef struct {
    const char *space;
    const char *prefix;     /* gets a number if the file uses it for something else */
    GHashTable *by_element; /* to an XmlAttribute, whose namespace is not looked at */
} XmlMarks;

/* A copy of the file in which these replace all attributes of the namespace. `root` is what
 * xml_parse gave for it. Elements that come from an entity stay as they are. nullptr if the
 * encoding is unknown to iconv. */
GString *xml_mark(GBytes *content, const XmlElement *root, const XmlMarks *marks);
