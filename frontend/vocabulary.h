/* The names of BPEL's elements in all dialects, and of the vendor extensions that bpelnet knows. */
#pragma once

#include "frontend/process.h"

#define ORACLE_SPACE "http://schemas.oracle.com/bpel/extension"

typedef enum {
    ROLE_FOREIGN,  /* of another namespace, and not known */
    ROLE_UNKNOWN,  /* of BPEL's namespace, but not of BPEL */
    ROLE_REMARK,   /* has no bearing on control */
    ROLE_DETAIL,   /* its parent reads it: a declaration, condition, link end or copy */
    ROLE_ACTIVITY, /* of this kind */
    ROLE_WRAPPER,  /* extensionActivity */
    ROLE_PART,     /* a branch, event or handler of this kind */
    ROLE_PARTS,    /* a list of those */
} Role;

typedef struct {
    Role role;
    ActivityKind kind;
} Tag;

Tag tag_of(const XmlElement *process, const XmlElement *element);

/* Is this the namespace of any version of BPEL? */
bool is_bpel_space(const char *space);

/* Is the element BPEL's own, and no extension? */
bool is_bpel_element(const XmlElement *process, const XmlElement *element);

/* Oracle's assert inside an invoke or receive: the older form of a postAssert. */
bool is_inline_assert(const XmlElement *element);

/* Is the attribute there and "yes"? */
bool is_yes(const XmlElement *element, const char *attribute);

/* Is it a version of XPath? nullptr stands for the default language. */
bool language_is_xpath(const char *language);
bool language_is_xpath_1(const char *language);

typedef enum { VARIABLE_PLAIN, VARIABLE_INPUT, VARIABLE_OUTPUT, VARIABLE_FAULT } VariableAttribute;

/* The name of a variable, which 1.0 calls a container; or nullptr. */
const char *variable_attribute(const XmlElement *element, VariableAttribute which);
