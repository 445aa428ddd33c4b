/* The WSDL 1.1 and XML Schema files that a process uses, and what they define. */
#pragma once

#include "support/answer.h"
#include "support/xml.h"

#define WSDL_SPACE "http://schemas.xmlsoap.org/wsdl/"
#define XSD_SPACE "http://www.w3.org/2001/XMLSchema"

enum { LONGEST_DERIVATION = 64 }; /* of types or substitution groups, which may run in a circle */

typedef enum {
    DEFINED_MESSAGE,
    DEFINED_PORT_TYPE,
    DEFINED_PARTNER_LINK_TYPE,
    DEFINED_PROPERTY,
    DEFINED_ALIAS,   /* goes by the name of its property */
    DEFINED_ELEMENT, /* from here on, those of a schema */
    DEFINED_TYPE,
    DEFINED_GROUP,
    DEFINED_ATTRIBUTE,
    DEFINED_ATTRIBUTE_GROUP,
} DefinitionKind;

typedef struct {
    const char *name;
    QName element, type; /* local is nullptr in the one that it lacks */
} Part;

typedef struct {
    DefinitionKind kind;
    QName name;
    const XmlElement *element;
    const Part *parts; /* of a message */
    uint32_t part_count;
    QName message_type, element_type, type; /* as a property, alias or element states them */
    const XmlElement *const *operations;    /* of a port type, sorted by name */
    uint32_t operation_count;
} Definition;

typedef enum { DOCUMENT_OTHER, DOCUMENT_WSDL, DOCUMENT_SCHEMA } DocumentKind;

typedef struct {
    DocumentKind kind;
    const char *error;             /* why the file cannot be read; then all else is empty */
    const char *space;             /* the target namespace, "" for none */
    const Definition *definitions; /* in the order of the file */
    uint32_t definition_count;
    const XmlElement *const *references; /* its own imports, includes and redefines */
    uint32_t reference_count;
} Document;

typedef struct {
    const Document *document;
    const char *path;
    const XmlElement *origin; /* the process's <import> that leads here; nullptr if it lay beside */
} Import;

typedef struct {
    const Import *import;
    const Definition *definition;
} Source;

typedef struct ImportIndex ImportIndex;

typedef struct {
    const Import *items; /* each file once; those that lay beside come last */
    uint32_t count;
    const ImportIndex *index;
    const Import *direct; /* one for each <import> that names a readable file */
    uint32_t direct_count;
    /* Every import was read, so what they do not define is not defined. */
    bool has_all_wsdl, has_all_schemas;
} Imports;

/* Parsed files, for processes that share them and an import map. Several threads may use it. */
typedef struct ImportCache ImportCache;

ImportCache *import_cache_new();
void import_cache_free(ImportCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ImportCache, import_cache_free)

/* Follows the <import> elements of a process, and with `beside` reads the WSDL files of its
 * folder too. What does not resolve is a note. `map` and `cache` may be nullptr. */
Imports imports_read(Arena *arena, const char *file, const XmlElement *process, bool beside,
                     char **map, ImportCache *cache, Findings *findings);

const Document *document_read(Arena *arena, const char *path);

const ImportIndex *import_index_new(Arena *arena, const Import *imports, uint32_t count);

/* For an imported definition other than an alias: the first of its kind and name. */
Source imports_first_namesake(const Imports *imports, const Definition *definition);

/* The first definition of the name. nullptr if there is none, or if files that merely lie beside
 * the process disagree on it. */
const Definition *imports_find(const Imports *imports, DefinitionKind kind, QName name);

/* May the element stand for `head`? With a yes, `distance` receives the number of substitution
 * groups between them. Unknown where an element is not defined, or its groups run in a circle. */
Answer imports_may_substitute(Arena *arena, const Imports *imports, QName element, QName head,
                              uint32_t *distance);

/* The first alias of the property for any of the types that `types` states, or nullptr. */
const Definition *imports_find_alias(const Imports *imports, QName property,
                                     const Definition *types);

static inline bool alias_has_query(const Definition *alias)
{
    return xml_child(alias->element, "query") != nullptr ||
           xml_attribute(alias->element, "query") != nullptr;
}

/* Does the alias name a part that its message lacks? */
bool alias_is_broken(const Imports *imports, const Definition *alias);

/* Are they written alike, apart from prefixes and documentation? */
bool definitions_agree(const Definition *a, const Definition *b);

/* An attribute that names a definition. Engines read a name that falls into WSDL's own namespace,
 * for want of a prefix, as one of the file's target namespace. */
QName wsdl_reference(Arena *arena, const XmlElement *element, const char *attribute);

/* The port type of a role of a partner link type; local is nullptr if there is no such role. */
QName role_port_type(Arena *arena, const Definition *link_type, const char *role);

const XmlElement *port_type_operation(const Definition *port_type, const char *name);
const Part *message_part(const Definition *message, const char *name);

/* The element of a message that has one part; local is nullptr for any other message, or for
 * nullptr. */
QName message_element(const Definition *message);
