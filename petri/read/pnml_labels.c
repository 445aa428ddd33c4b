#include "petri/read/pnml_labels.h"

#include <string.h>

static const char *unless_empty(const char *text)
{
    return text != nullptr && text[0] != '\0' ? text : nullptr;
}

const char *pnml_label(const XmlElement *owner, const char *local)
{
    const XmlElement *label = xml_child(owner, local);
    if (label == nullptr)
        return unless_empty(xml_attribute(owner, local));
    const XmlElement *holder = xml_child(label, "text");
    if (holder == nullptr)
        holder = xml_child(label, "value");
    if (holder != nullptr)
        return unless_empty(holder->text);
    return unless_empty(label->text[0] != '\0' ? label->text : xml_attribute(label, "value"));
}

static Slice trimmed(const char *text)
{
    Slice slice = slice_of(text + strspn(text, " \t\r\n"));
    while (slice.length > 0 && g_ascii_isspace(slice.start[slice.length - 1]))
        slice.length--;
    return slice;
}

/* Is the text one of the words, in any case? An absent text is the default, and always is. */
static bool is_among(const char *text, const char *const *words)
{
    if (text == nullptr)
        return true;
    const Slice word = trimmed(text);
    for (; *words != nullptr; words++) {
        if (strlen(*words) == word.length &&
            g_ascii_strncasecmp(*words, word.start, word.length) == 0)
            return true;
    }
    return false;
}

#define IS_AMONG(text, ...) is_among(text, (const char *const[]){__VA_ARGS__, nullptr})

/* PIPE writes pairs of colour and count, also where the only colour in use is "Default". */
static bool count_by_colour(Intake *intake, const char *text, uint32_t line, uint32_t *count)
{
    g_auto(GStrv) fields = g_strsplit(text, ",", -1);
    *count = 0;
    for (char **pair = fields; pair[0] != nullptr; pair += 2) {
        uint32_t tokens = 0;
        if (pair[1] == nullptr)
            return intake_count(intake, (Word){trimmed(text), line}, count);
        if (!intake_count(intake, (Word){trimmed(pair[1]), line}, &tokens))
            return false;
        if (tokens > 0 && (*count > 0 || !IS_AMONG(pair[0], "Default")))
            return intake_refuse(intake, line, "coloured tokens");
        *count += tokens;
    }
    return true;
}

bool pnml_count(Intake *intake, const char *text, uint32_t line, uint32_t *count)
{
    if (text == nullptr)
        return true;
    if (strchr(text, ',') != nullptr)
        return count_by_colour(intake, text, line, count);
    return intake_count(intake, (Word){trimmed(text), line}, count);
}

bool pnml_label_count(Intake *intake, const XmlElement *owner, const char *local, uint32_t *count)
{
    const char *text = pnml_label(owner, local);
    const XmlElement *label = xml_child(owner, local);
    if (text != nullptr || label == nullptr)
        return pnml_count(intake, text, owner->line, count);
    FOR_ELEMENTS (child, label) {
        if (!IS_AMONG(child->name.local, "text", "value", "graphics", "toolspecific"))
            return intake_fail(intake, child->line, "expected a number in the <%s>, not <%s>",
                               local, child->name.local);
    }
    return true;
}

bool pnml_is_invisible(const XmlElement *transition)
{
    FOR_ELEMENTS (child, transition) {
        if (xml_is(child, "toolspecific") &&
            g_strcmp0(xml_attribute(child, "activity"), "$invisible$") == 0)
            return true;
    }
    return g_strcmp0(xml_attribute(transition, "invisible"), "true") == 0;
}

static bool refuse_as(Intake *intake, const XmlElement *element, const char *noun, const char *text)
{
    const Slice kind = trimmed(text);
    g_autofree char *lower = g_ascii_strdown(kind.start, (gssize)kind.length);
    g_autofree char *feature = g_strdup_printf("%s of type '%s'", noun, lower);
    return intake_refuse(intake, element->line, feature);
}

static bool lacks_colours(Intake *intake, const XmlElement *element)
{
    FOR_ELEMENTS (label, element) {
        if (xml_is(label, "hlinitialMarking") || xml_is(label, "hlinscription") ||
            (xml_is(label, "type") && xml_child(label, "structure") != nullptr))
            return intake_refuse(intake, label->line, "the colours of a high-level net");
    }
    return true;
}

bool pnml_vet_net(Intake *intake, const XmlElement *net)
{
    const char *type = xml_attribute(net, "type");
    if (type != nullptr && (strstr(type, "symmetricnet") || strstr(type, "highlevelnet")))
        return intake_refuse(intake, net->line, "the colours of a high-level net");
    return true;
}

bool pnml_vet_place(Intake *intake, const XmlElement *place)
{
    const char *type = pnml_label(place, "type");
    if (!IS_AMONG(pnml_label(place, "capacity"), "0"))
        return intake_refuse(intake, place->line, "the capacity of a place");
    if (!IS_AMONG(pnml_label(place, "invariant"), "< inf"))
        return intake_refuse(intake, place->line, "time invariants");
    return lacks_colours(intake, place) &&
           (IS_AMONG(type, "channel", "normal", "internal", "start", "finish", "end") ||
            refuse_as(intake, place, "places", type));
}

bool pnml_vet_transition(Intake *intake, const XmlElement *transition)
{
    static const struct {
        const char *label, *feature;
    } gates[] = {{"type", "transitions"},
                 {"splitType", "splits"},
                 {"joinType", "joins"},
                 {"splittype", "splits"},
                 {"jointype", "joins"}};
    for (size_t i = 0; i < G_N_ELEMENTS(gates); i++) {
        const char *type = pnml_label(transition, gates[i].label);
        if (!IS_AMONG(type, "and", "normal"))
            return refuse_as(intake, transition, gates[i].feature, type);
    }
    if (!IS_AMONG(pnml_label(transition, "priority"), "0", "1"))
        return intake_refuse(intake, transition->line, "priorities");
    if (!IS_AMONG(pnml_label(transition, "timed"), "false") || xml_child(transition, "delay"))
        findings_assume(intake->findings, "timed transitions may fire at any time");
    if (!IS_AMONG(pnml_label(transition, "guard"), "true") || xml_child(transition, "condition"))
        findings_assume(intake->findings, "guards on data are free choices");
    if (xml_child(transition, "receive") || xml_child(transition, "synchronize"))
        findings_assume(intake->findings, "the partner of the open net is ready for every message");
    return true;
}

ArcKind pnml_vet_arc(Intake *intake, const XmlElement *arc)
{
    const char *type = pnml_label(arc, "arctype");
    if (type == nullptr)
        type = pnml_label(arc, "type");
    if (!xml_is(arc, "arc") && !xml_is(arc, "inputArc") && !xml_is(arc, "outputArc")) {
        g_autofree char *kind = g_strndup(arc->name.local, strlen(arc->name.local) - strlen("Arc"));
        refuse_as(intake, arc, "arcs", kind);
        return ARC_REFUSED;
    }
    if (!lacks_colours(intake, arc))
        return ARC_REFUSED;
    if (IS_AMONG(type, "normal", "regular"))
        return ARC_NORMAL;
    if (IS_AMONG(type, "read", "test", "biflow"))
        return ARC_BOTH_WAYS;
    refuse_as(intake, arc, "arcs", type);
    return ARC_REFUSED;
}
