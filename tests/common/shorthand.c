#include "tests/common/shorthand.h"

#include <check.h>
#include <string.h>

typedef struct {
    GString *out;
    bool old; /* BPEL 1.1 */
    unsigned conditions;
} Writer;

static void write_link_end(Writer *w, const char *tag, const char *link)
{
    const int length = (int)strcspn(link, "?");
    g_string_append_printf(w->out, "<%s linkName='%.*s'", tag, length, link);
    if (link[length] == '\0')
        g_string_append(w->out, "/>");
    else if (w->old)
        g_string_append_printf(
            w->out, " transitionCondition=\"bpel:getVariableData('x', 'c%u')\"/>", w->conditions++);
    else
        g_string_append_printf(w->out, "><transitionCondition>$x/c%u</transitionCondition></%s>",
                               w->conditions++, tag);
}

static void write_link_ends(Writer *w, char **words, char sign, const char *tag)
{
    bool any = false;
    for (; *words != nullptr; words++) {
        if (**words != sign)
            continue;
        if (!any && !w->old)
            g_string_append_printf(w->out, "<%ss>", tag);
        any = true;
        write_link_end(w, tag, *words + 1);
    }
    if (any && !w->old)
        g_string_append_printf(w->out, "</%ss>", tag);
}

static void write_links(Writer *w, char **words)
{
    g_string_append(w->out, "<links>");
    for (; *words != nullptr; words++)
        g_string_append_printf(w->out, "<link name='%s'/>", *words + (**words == '='));
    g_string_append(w->out, "</links>");
}

static void write_activity(Writer *w, char **words)
{
    const char *name = words[0];
    const char *tag = *name == '!' ? "throw" : *name == '<' || *name == '>' ? nullptr : "empty";
    if (*name == '!')
        g_string_append_printf(w->out, "<throw name='%s' faultName='t:%s'>", name, name + 1);
    else if (tag != nullptr)
        g_string_append_printf(w->out, "<empty name='%s'>", name);
    write_link_ends(w, words, '<', "target");
    write_link_ends(w, words, '>', "source");
    if (tag != nullptr)
        g_string_append_printf(w->out, "</%s>", tag);
}

static void write_braces(Writer *w, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", 0);
    if (*text == '?')
        g_string_append_printf(w->out, "<condition>$x/c%u</condition>", w->conditions++);
    else if (*text == '=')
        write_links(w, words);
    else if (strcmp(words[0], "on") == 0)
        g_string_append_printf(w->out, "name='%s' partnerLink='p' operation='%s'", words[1],
                               words[1]);
    else
        write_activity(w, words);
}

char *shorthand_document(Dialect dialect, const char *attributes, const char *content)
{
    const char *space = dialect == DIALECT_1_1
                            ? "http://schemas.xmlsoap.org/ws/2003/03/business-process/"
                            : BPEL_FAULT_SPACE;
    Writer w = {g_string_new(nullptr), dialect == DIALECT_1_1, 0};
    g_string_printf(w.out,
                    "<process name='test' targetNamespace='urn:t' xmlns:t='urn:t' xmlns='%s' "
                    "xmlns:bpel='%s' xmlns:bpelx='http://schemas.oracle.com/bpel/extension' "
                    "xmlns:ae='http://www.activebpel.org/2006/09/bpel/extension/activity' %s %s>"
                    "<partnerLinks><partnerLink name='p' partnerLinkType='t:p' myRole='me' "
                    "partnerRole='you'/></partnerLinks><variables><variable name='x' "
                    "element='t:x'/><variable name='y' messageType='t:y'/></variables>",
                    space, space, attributes,
                    strstr(attributes, "suppress") ? "" : "suppressJoinFailure='yes'");
    for (const char *open; (open = strchr(content, '{')) != nullptr;
         content = strchr(open, '}') + 1) {
        g_autofree char *text = g_strndup(open + 1, strcspn(open + 1, "}"));
        g_string_append_len(w.out, content, open - content);
        write_braces(&w, text);
    }
    g_string_append_printf(w.out, "%s</process>", content);
    return g_string_free(w.out, FALSE);
}

const Process *read_document(Arena *arena, const char *document, Findings *findings)
{
    g_autoptr(GBytes) content = g_bytes_new_static(document, strlen(document));
    const XmlElement *root = xml_parse(arena, "test.bpel", content, findings);
    ck_assert_msg(root != nullptr, "not XML: %.3000s", document);
    const Process *process = process_read(arena, "test.bpel", root, &(ReadOptions){}, findings);
    ck_assert_msg(process != nullptr, "no process: %.3000s", document);
    return process;
}

char *shorthand_repeat(const char *opening, const char *piece, uint32_t count, const char *closing)
{
    GString *content = g_string_new(opening);
    for (uint32_t i = 0; i < count; i++) {
        g_autoptr(GString) copy = g_string_new(piece);
        g_autofree char *number = g_strdup_printf("%u", i);
        g_string_replace(copy, "#", number, 0);
        g_string_append(content, copy->str);
    }
    return g_string_free(g_string_append(content, closing), FALSE);
}
