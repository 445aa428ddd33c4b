/* The structure of a PNML file: pages, reference nodes, WoPeD's subprocesses, final markings.
 * Nodes are read first, since an arc may come before its ends. */
#include "petri/read/pnml_labels.h"

typedef struct {
    Intake intake;
    GPtrArray *transitions, *arcs; /* of XmlElement */
    GHashTable *references;        /* from id to XmlElement */
    GHashTable *refined;           /* the ids of transitions that a page of the same id replaces */
} Reader;

static bool required(Reader *r, const XmlElement *element, const char *attribute, Word *word)
{
    const char *value = xml_attribute(element, attribute);
    *word = (Word){slice_of(value != nullptr ? value : ""), element->line};
    return value != nullptr ||
           intake_fail(&r->intake, element->line, "<%s> lacks the attribute '%s'",
                       element->name.local, attribute);
}

static bool is_place(const Reader *r, Word id)
{
    return symbols_value(&r->intake.places, id.text) != NO_NODE;
}

static bool is_new(Reader *r, Word id)
{
    return (!is_place(r, id) && !g_hash_table_contains(r->references, id.text.start)) ||
           intake_fail_on(&r->intake, "the id", id, " is declared twice");
}

/* A subprocess repeats the places at its border. */
static bool read_place(Reader *r, const XmlElement *element, bool in_subprocess)
{
    Word id;
    uint32_t tokens = 0;
    if (!required(r, element, "id", &id) || !pnml_vet_place(&r->intake, element))
        return false;
    if (in_subprocess && is_place(r, id))
        return true;
    return is_new(r, id) && pnml_label_count(&r->intake, element, "initialMarking", &tokens) &&
           intake_add_place(&r->intake, id, pnml_label(element, "name")) != NO_NODE &&
           intake_use_place(&r->intake, ROLE_MARKED, id, tokens);
}

static bool read_reference(Reader *r, const XmlElement *element)
{
    Word id, target;
    return required(r, element, "id", &id) && required(r, element, "ref", &target) &&
           is_new(r, id) &&
           g_hash_table_insert(r->references, (void *)id.text.start, (void *)element);
}

static bool collect(Reader *r, const XmlElement *container, bool in_subprocess);

static bool collect_page(Reader *r, const XmlElement *page, bool in_subprocess)
{
    const XmlElement *subprocess = xml_child(page, "net");
    const char *id = xml_attribute(page, "id");
    if (subprocess != nullptr && id != nullptr && xml_child(subprocess, "transition") != nullptr)
        g_hash_table_add(r->refined, (void *)id);
    return collect(r, page, in_subprocess) &&
           (subprocess == nullptr || collect(r, subprocess, true));
}

/* Reads places and references, and keeps transitions and arcs for later. */
static bool collect(Reader *r, const XmlElement *container, bool in_subprocess)
{
    FOR_ELEMENTS (child, container) {
        if (xml_is(child, "arc") || g_str_has_suffix(child->name.local, "Arc"))
            g_ptr_array_add(r->arcs, (void *)child);
        else if (xml_is(child, "transition"))
            g_ptr_array_add(r->transitions, (void *)child);
        else if (xml_is(child, "place"))
            read_place(r, child, in_subprocess);
        else if (xml_is(child, "referencePlace") || xml_is(child, "referenceTransition"))
            read_reference(r, child);
        else if (xml_is(child, "instance"))
            intake_refuse(&r->intake, child->line, "instances of modules");
        if (r->intake.failed)
            return false;
    }
    FOR_ELEMENTS (child, container) {
        if (xml_is(child, "page") && !collect_page(r, child, in_subprocess))
            return false;
    }
    return true;
}

static bool read_transition(Reader *r, const XmlElement *element)
{
    Word id;
    if (!required(r, element, "id", &id) || !is_new(r, id) ||
        !pnml_vet_transition(&r->intake, element))
        return false;
    if (g_hash_table_contains(r->refined, id.text.start))
        return true;
    const char *name = pnml_label(element, "name");
    if (intake_add_transition(&r->intake, id, name) == NO_NODE)
        return false;
    if (name == nullptr || pnml_is_invisible(element))
        builder_transition(r->intake.builder, r->intake.transition)->label = nullptr;
    return true;
}

/* Follows references to a node's own id, and shortens the chain for the next time. */
static bool resolve(Reader *r, Word *id)
{
    const guint count = g_hash_table_size(r->references);
    const XmlElement *last = nullptr;
    const char *end = id->text.start;
    guint steps = 0;
    for (const XmlElement *next; count > 0 && (next = g_hash_table_lookup(r->references, end));) {
        if (steps++ == count)
            return intake_fail_on(&r->intake, "the references from", *id, " form a cycle");
        last = next;
        end = xml_attribute(next, "ref");
    }
    for (const char *at = id->text.start; steps-- > 1;) {
        const XmlElement *passed = g_hash_table_lookup(r->references, at);
        g_hash_table_insert(r->references, (void *)at, (void *)last);
        at = xml_attribute(passed, "ref");
    }
    id->text = slice_of(end);
    return true;
}

static bool fail_on_ends(Reader *r, Word source, Word target)
{
    const Word ends[] = {source, target};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        if (!is_place(r, ends[i]) && symbols_value(&r->intake.transitions, ends[i].text) == NO_NODE)
            return intake_fail_on(&r->intake, "the arc's end", ends[i], " is not declared");
    }
    return intake_fail(&r->intake, source.line, "the arc joins two %s",
                       is_place(r, source) ? "places" : "transitions");
}

static bool read_arc(Reader *r, const XmlElement *element)
{
    Intake *intake = &r->intake;
    Word source, target;
    uint32_t weight = 1;
    const ArcKind kind = pnml_vet_arc(intake, element);
    if (kind == ARC_REFUSED || !required(r, element, "source", &source) ||
        !required(r, element, "target", &target) || !resolve(r, &source) || !resolve(r, &target) ||
        !pnml_label_count(intake, element, "inscription", &weight) ||
        !pnml_count(intake, xml_attribute(element, "weight"), element->line, &weight))
        return false;

    const bool consumes = is_place(r, source);
    const Word place = consumes ? source : target;
    const Word transition = consumes ? target : source;
    intake->transition = symbols_value(&intake->transitions, transition.text);
    if (intake->transition == NO_NODE && g_hash_table_contains(r->refined, transition.text.start))
        return true;
    if (intake->transition == NO_NODE || !is_place(r, place))
        return fail_on_ends(r, source, target);
    if (consumes || kind == ARC_BOTH_WAYS)
        intake_use_place(intake, ROLE_INPUT, place, weight);
    if (!consumes || kind == ARC_BOTH_WAYS)
        intake_use_place(intake, ROLE_OUTPUT, place, weight);
    return true;
}

static bool read_final_tokens(Reader *r, const XmlElement *entry, bool *marks_any)
{
    Word id;
    uint32_t tokens = 0;
    const XmlElement *text = xml_child(entry, "text");
    if (!required(r, entry, "idref", &id) || !resolve(r, &id) ||
        !pnml_count(&r->intake, text != nullptr ? text->text : "1", entry->line, &tokens))
        return false;
    if (tokens == 0)
        return true;
    const Place place = intake_find_place(&r->intake, id);
    if (place == NO_NODE)
        return false;
    builder_place(r->intake.builder, place)->final_tokens = tokens;
    *marks_any = true;
    return true;
}

/* ProM writes a marking without tokens where it knows none. */
static void read_final_markings(Reader *r, const XmlElement *net)
{
    const XmlElement *markings = xml_child(net, "finalmarkings");
    if (markings == nullptr && net->parent != nullptr)
        markings = xml_child(net->parent, "finalmarkings");
    if (markings == nullptr)
        return;
    uint32_t stated = 0;
    FOR_ELEMENTS (marking, markings) {
        bool marks_any = false;
        FOR_ELEMENTS (entry, marking) {
            if (xml_is(entry, "place") && !read_final_tokens(r, entry, &marks_any))
                return;
        }
        stated += marks_any;
        if (stated > 1)
            intake_fail(&r->intake, marking->line, "only one final marking is supported");
    }
}

static bool read_each(Reader *r, const GPtrArray *elements,
                      bool (*read_one)(Reader *, const XmlElement *))
{
    for (guint i = 0; i < elements->len; i++) {
        if (!read_one(r, elements->pdata[i]))
            return false;
    }
    return true;
}

static void read_net(Reader *r, const XmlElement *net)
{
    for (const XmlElement *other = net->next; other != nullptr; other = other->next) {
        if (xml_is(other, "net"))
            findings_assume(r->intake.findings, "only the first net of the file is read");
    }
    if (pnml_vet_net(&r->intake, net) && collect(r, net, false) &&
        read_each(r, r->transitions, read_transition) && read_each(r, r->arcs, read_arc))
        read_final_markings(r, net);
}

Net *read_pnml(const char *file, const XmlElement *root, Findings *findings)
{
    const XmlElement *module = xml_child(root, "module");
    const XmlElement *net = xml_child(root, "net");
    if (net == nullptr && module != nullptr)
        net = xml_child(module, "net");
    g_autoptr(GPtrArray) transitions = g_ptr_array_new();
    g_autoptr(GPtrArray) arcs = g_ptr_array_new();
    g_autoptr(GHashTable) references = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) refined = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {
        intake_start(file, net != nullptr ? pnml_label(net, "name") : nullptr, findings),
        transitions, arcs, references, refined};
    if (net != nullptr)
        read_net(&reader, net);
    else
        intake_fail(&reader.intake, root->line, "the PNML file holds no <net>");
    return intake_finish(&reader.intake);
}
