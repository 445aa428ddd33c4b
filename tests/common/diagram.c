#include "tests/common/diagram.h"

#include <check.h>
#include <string.h>

static void put_nodes(GString *out, char **words)
{
    const gboolean is_action = strcmp(words[0], "Action") == 0;
    for (char **id = words + 1; *id != nullptr; id++) {
        g_autofree char *name = g_strdelimit(g_strdup(*id), "_", ' ');
        g_string_append_printf(out, "<node xmi:type='uml:%s%s' xmi:id='%s' name='%s'/>",
                               is_action ? "Opaque" : words[0], is_action ? "Action" : "Node", *id,
                               name);
    }
}

static void put_edges(GString *out, char **words)
{
    const char *type = strchr(words[0], '=') != nullptr ? "ObjectFlow" : "ControlFlow";
    g_auto(GStrv) ends = g_strsplit_set(words[0], ">=", -1);
    for (char **end = ends; end[1] != nullptr; end++) {
        g_string_append_printf(out,
                               "<edge xmi:type='uml:%s' xmi:id='%s-%s' source='%s' target='%s'>",
                               type, end[0], end[1], end[0], end[1]);
        if (end == ends && words[1] != nullptr)
            g_string_append_printf(out, "<guard xmi:type='uml:LiteralString' value='%s'/>",
                                   words[1]);
        g_string_append(out, "</edge>");
    }
}

static void expand(GString *out, const char *content)
{
    g_auto(GStrv) pieces = g_strsplit_set(content, "{}", -1);
    for (size_t i = 0; pieces[i] != nullptr; i++) {
        g_auto(GStrv) words = g_strsplit(pieces[i], " ", -1);
        if (i % 2 == 0)
            g_string_append(out, pieces[i]);
        else if (strpbrk(words[0], ">=") != nullptr)
            put_edges(out, words);
        else
            put_nodes(out, words);
    }
}

char *diagram_document(const char *content)
{
    GString *out =
        g_string_new("<uml:Model xmlns:xmi='http://www.omg.org/spec/XMI/20131001' "
                     "xmlns:uml='http://www.eclipse.org/uml2/5.0.0/UML'>"
                     "<packagedElement xmi:type='uml:Activity' xmi:id='main' name='main'>");
    expand(out, content);
    return g_string_free(g_string_append(out, "</packagedElement></uml:Model>"), FALSE);
}
