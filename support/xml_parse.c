/* libxml2's events to a tree, within the limits. */
#include "support/xml.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

enum {
    NAME_CACHE_SIZE = 256,
    REFERENCE_COST = 32, /* charged on top of an entity's length, so that empty ones count too */
};

/* How libxml2 hands over one attribute. */
enum { ATTRIBUTE_LOCAL, ATTRIBUTE_PREFIX, ATTRIBUTE_SPACE, VALUE_START, VALUE_END, ATTRIBUTE_SIZE };

typedef struct {
    XmlElement *element, *last_child;
    size_t text_start;
} OpenElement;

typedef struct {
    Arena *arena;
    xmlParserCtxt *parser;
    OpenElement *open; /* open[0] stands for the document */
    uint32_t depth;
    GString *text; /* that of the open elements, outermost first */
    size_t expanded;
    const char *error;
    uint32_t error_line;
    /* libxml2 interns names, so its pointers identify them. */
    struct {
        const xmlChar *theirs;
        const char *ours;
    } names[NAME_CACHE_SIZE];
} TreeBuilder;

/* An entity's content is parsed in a context of its own, which shares the builder. */
static TreeBuilder *builder_of(void *context)
{
    return ((xmlParserCtxt *)context)->_private;
}

static uint32_t current_line(const TreeBuilder *b)
{
    return b->parser->inputNr > 0 ? (uint32_t)b->parser->inputTab[0]->line : 0;
}

static void refuse(void *context, const char *reason)
{
    TreeBuilder *b = builder_of(context);
    if (b->error == nullptr) {
        b->error = reason;
        b->error_line = current_line(b);
    }
    xmlStopParser(context);
}

/* Counts what a DTD adds to the document. False past the limit, or after any error. */
static bool charge(void *context, size_t bytes)
{
    TreeBuilder *b = builder_of(context);
    b->expanded += bytes;
    if (b->error == nullptr && b->expanded <= XML_EXPANSION_LIMIT)
        return true;
    refuse(context,
           arena_printf(b->arena,
                        "default attributes and entities expand to more than the limit of %d MiB",
                        XML_EXPANSION_LIMIT >> 20));
    return false;
}

/* Errors below fatal are those of namespaces, which engines read past. */
static void on_error(void *builder, xmlError *error)
{
    TreeBuilder *b = builder;
    if (b->error != nullptr || error->level != XML_ERR_FATAL)
        return;
    g_autofree char *message = g_utf8_make_valid(error->message ? error->message : "", -1);
    g_strchomp(g_strdelimit(message, "\n", ' '));
    b->error = arena_printf(b->arena, "malformed XML: %s", message);
    b->error_line = current_line(b);
}

static const char *keep_name(TreeBuilder *b, const xmlChar *name)
{
    if (name == nullptr)
        return "";
    size_t slot = (uintptr_t)name % NAME_CACHE_SIZE;
    if (b->names[slot].theirs != name) {
        b->names[slot].theirs = name;
        b->names[slot].ours = arena_strdup(b->arena, (const char *)name);
    }
    return b->names[slot].ours;
}

static bool is_in_entity(const TreeBuilder *b, const xmlParserCtxt *context)
{
    return context != b->parser || context->inputNr > 1;
}

static uint32_t current_offset(const TreeBuilder *b)
{
    const xmlParserInput *input = b->parser->input;
    return (uint32_t)input->consumed + (uint32_t)(input->cur - input->base);
}

/* The parser stands at the end of the tag, and no '<' can occur inside one. */
static uint32_t start_tag_line(const TreeBuilder *b, const xmlParserCtxt *context)
{
    uint32_t line = current_line(b);
    if (is_in_entity(b, context))
        return line;
    for (const xmlChar *c = context->input->cur; c > context->input->base && c[-1] != '<'; c--)
        line -= c[-1] == '\n';
    return line;
}

static const XmlBinding *bind(TreeBuilder *b, const XmlBinding *outer, const xmlChar **pairs,
                              size_t count)
{
    for (size_t i = 0; i < count; i++) {
        XmlBinding *binding = ARENA_NEW(b->arena, XmlBinding, 1);
        *binding = (XmlBinding){keep_name(b, pairs[2 * i]), keep_name(b, pairs[2 * i + 1]), outer};
        outer = binding;
    }
    return outer;
}

static const XmlAttribute *keep_attributes(TreeBuilder *b, const xmlChar **fields, size_t count)
{
    XmlAttribute *attributes = count > 0 ? ARENA_NEW(b->arena, XmlAttribute, count) : nullptr;
    for (size_t i = 0; i < count; i++, fields += ATTRIBUTE_SIZE) {
        const xmlChar *space = fields[ATTRIBUTE_SPACE];
        attributes[i].name.space = keep_name(b, space ? space : fields[ATTRIBUTE_PREFIX]);
        attributes[i].name.local = keep_name(b, fields[ATTRIBUTE_LOCAL]);
        attributes[i].value = arena_strndup(b->arena, (const char *)fields[VALUE_START],
                                            (size_t)(fields[VALUE_END] - fields[VALUE_START]));
    }
    return attributes;
}

/* Default attributes come last. Default bindings cannot be told from written ones. */
static size_t size_of_defaults(const xmlChar **attributes, int count, int defaulted, int bindings)
{
    size_t size = (size_t)(defaulted + bindings) * REFERENCE_COST;
    for (size_t i = (size_t)(count - defaulted); i < (size_t)count; i++) {
        const xmlChar **fields = attributes + i * ATTRIBUTE_SIZE;
        size += (size_t)(fields[VALUE_END] - fields[VALUE_START]);
    }
    return size;
}

static void on_start(void *context, const xmlChar *local, const xmlChar *prefix,
                     const xmlChar *space, int binding_count, const xmlChar **bindings,
                     int attribute_count, int defaulted, const xmlChar **attributes)
{
    TreeBuilder *b = builder_of(context);
    if (b->depth == XML_NESTING_LIMIT) {
        refuse(context, arena_printf(b->arena, "elements are nested deeper than the limit of %d",
                                     XML_NESTING_LIMIT));
        return;
    }
    if (b->parser->attsDefault != nullptr &&
        !charge(context, size_of_defaults(attributes, attribute_count, defaulted, binding_count)))
        return;
    OpenElement *outer = &b->open[b->depth];
    XmlElement *element = ARENA_NEW(b->arena, XmlElement, 1);
    element->name = (QName){keep_name(b, space ? space : prefix), keep_name(b, local)};
    element->parent = outer->element;
    element->bindings = bind(b, outer->element ? outer->element->bindings : nullptr, bindings,
                             (size_t)binding_count);
    element->attributes = keep_attributes(b, attributes, (size_t)attribute_count);
    element->attribute_count = (uint32_t)attribute_count;
    element->text = "";
    element->line = start_tag_line(b, context);
    element->tag_end = is_in_entity(b, context) ? 0 : current_offset(b);

    if (outer->last_child != nullptr)
        outer->last_child->next = element;
    else if (outer->element != nullptr)
        outer->element->first_child = element;
    outer->last_child = element;
    b->open[++b->depth] = (OpenElement){.element = element, .text_start = b->text->len};
}

static void on_end(void *context, [[maybe_unused]] const xmlChar *local,
                   [[maybe_unused]] const xmlChar *prefix, [[maybe_unused]] const xmlChar *space)
{
    TreeBuilder *b = builder_of(context);
    if (b->error != nullptr)
        return;
    const OpenElement *closed = &b->open[b->depth--];
    const char *text = b->text->str + closed->text_start;
    size_t length = b->text->len - closed->text_start;
    if (length > 0 && strspn(text, " \t\r\n") < length)
        closed->element->text = arena_strndup(b->arena, text, length);
    g_string_truncate(b->text, closed->text_start);
}

static void on_text(void *context, const xmlChar *text, int length)
{
    g_string_append_len(builder_of(context)->text, (const char *)text, length);
}

/* External entities stay undeclared, so nothing can load them. */
static void on_entity_declared(void *context, const xmlChar *name, int type,
                               const xmlChar *public_id, const xmlChar *system_id, xmlChar *content)
{
    if (type == XML_INTERNAL_GENERAL_ENTITY || type == XML_INTERNAL_PARAMETER_ENTITY)
        xmlSAX2EntityDecl(context, name, type, public_id, system_id, content);
}

static xmlEntity *charge_expansion(void *context, xmlEntity *entity)
{
    return charge(context, REFERENCE_COST + (entity ? (size_t)entity->length : 0)) ? entity
                                                                                   : nullptr;
}

static xmlEntity *on_entity_used(void *context, const xmlChar *name)
{
    TreeBuilder *b = builder_of(context);
    xmlEntity *entity = xmlGetDocEntity(b->parser->myDoc, name);
    if (entity == nullptr && !((xmlParserCtxt *)context)->inSubset)
        refuse(context, arena_printf(b->arena,
                                     "entity '%s' is not defined in the file; external entities "
                                     "and DTDs are never loaded",
                                     name));
    return charge_expansion(context, entity);
}

static xmlEntity *on_parameter_entity_used(void *context, const xmlChar *name)
{
    return charge_expansion(context, xmlSAX2GetParameterEntity(context, name));
}

static const xmlSAXHandler HANDLER = {
    .initialized = XML_SAX2_MAGIC,
    .startDocument = xmlSAX2StartDocument, /* the document only holds the entities */
    .internalSubset = xmlSAX2InternalSubset,
    .entityDecl = on_entity_declared,
    .getEntity = on_entity_used,
    .getParameterEntity = on_parameter_entity_used,
    .startElementNs = on_start,
    .endElementNs = on_end,
    .characters = on_text,
    .ignorableWhitespace = on_text,
    .cdataBlock = on_text,
};

static void initialize_libxml()
{
    static gsize initialized;
    if (g_once_init_enter(&initialized)) {
        xmlInitParser();
        g_once_init_leave(&initialized, 1);
    }
}

static void build_tree(TreeBuilder *b, const char *data, int size)
{
    initialize_libxml();
    b->parser = xmlNewParserCtxt();
    *b->parser->sax = HANDLER;
    b->parser->_private = b;
    xmlSetStructuredErrorFunc(b, (xmlStructuredErrorFunc)on_error); /* for this thread only */
    /* HUGE lifts libxml2's own limits; ours take their place. */
    xmlFreeDoc(xmlCtxtReadMemory(b->parser, data, size, nullptr, nullptr,
                                 XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_HUGE));
    xmlSetStructuredErrorFunc(nullptr, nullptr);
    if (b->error == nullptr && (!b->parser->wellFormed || b->depth > 0 || !b->open[0].last_child))
        b->error = "malformed XML";
    xmlFreeParserCtxt(b->parser);
}

/* libxml2 counts only line feeds. Gives a copy with those for a text whose lines end in carriage
 * returns alone, and nullptr for any other. */
static char *with_line_feeds(const char *data, size_t size)
{
    if (size == 0 || memchr(data, '\n', size) != nullptr || memchr(data, '\0', size) != nullptr)
        return nullptr;
    return g_strdelimit(g_strndup(data, size), "\r", '\n');
}

const XmlElement *xml_parse(Arena *arena, const char *file, GBytes *content, Findings *findings)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(content, &size);
    g_autofree char *mended = with_line_feeds(data, size);
    g_autofree OpenElement *open = g_new(OpenElement, XML_NESTING_LIMIT + 1);
    g_autoptr(GString) text = g_string_new(nullptr);
    TreeBuilder b = {.arena = arena, .open = open, .text = text};
    open[0] = (OpenElement){};

    if (size == 0 || size > INT_MAX)
        b.error = size == 0 ? "the file is empty" : "the file is too large";
    else
        build_tree(&b, mended != nullptr ? mended : data, (int)size);
    if (b.error == nullptr)
        return open[0].last_child;
    findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){file, b.error_line}, "%s",
                 b.error);
    return nullptr;
}

/* The document starts once its declaration has been read. */
static void note_encoding(void *context)
{
    xmlParserCtxt *parser = context;
    const xmlCharEncodingHandler *encoder =
        parser->input->buf ? parser->input->buf->encoder : nullptr;
    parser->_private = encoder != nullptr ? g_strdup(encoder->name) : nullptr;
    xmlStopParser(parser);
}

char *xml_encoding(GBytes *content)
{
    enum { DECLARATION_BYTES = 4096 };
    gsize size = 0;
    const char *data = g_bytes_get_data(content, &size);
    initialize_libxml();
    xmlParserCtxt *parser = xmlNewParserCtxt();
    *parser->sax = (xmlSAXHandler){.initialized = XML_SAX2_MAGIC, .startDocument = note_encoding};
    xmlSetStructuredErrorFunc(&(TreeBuilder){.error = ""}, (xmlStructuredErrorFunc)on_error);
    xmlFreeDoc(xmlCtxtReadMemory(parser, data, (int)MIN(size, DECLARATION_BYTES), nullptr, nullptr,
                                 XML_PARSE_NONET));
    xmlSetStructuredErrorFunc(nullptr, nullptr);
    char *name = parser->_private;
    xmlFreeParserCtxt(parser);
    return name != nullptr ? name : g_strdup("UTF-8");
}
