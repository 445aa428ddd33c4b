#include "tests/common/project.h"

#include <glib/gstdio.h>

Project project_new()
{
    return (Project){g_dir_make_tmp("bpelnet-XXXXXX", nullptr), arena_new(), findings_new(),
                     nullptr};
}

void project_clear(Project *project)
{
    g_autoptr(GDir) listing = g_dir_open(project->folder, 0, nullptr);
    for (const char *name; (name = g_dir_read_name(listing)) != nullptr;)
        g_remove(arena_printf(project->arena, "%s/%s", project->folder, name));
    g_rmdir(project->folder);
    g_free(project->folder);
    arena_free(project->arena);
    findings_free(project->findings);
}

void project_write(const Project *project, const char *name, const char *content)
{
    const char *path = arena_printf(project->arena, "%s/%s", project->folder, name);
    ck_assert(g_file_set_contents_full(path, content, -1, G_FILE_SET_CONTENTS_NONE, 0600, nullptr));
}

void project_write_wsdl(const Project *project, const char *name, const char *definitions)
{
    project_write(
        project, name,
        arena_printf(
            project->arena,
            "<definitions targetNamespace='urn:t' xmlns='" WSDL_SPACE "' xmlns:t='urn:t'" XSD ">"
            "<types><x:schema targetNamespace='urn:t'><x:element name='item' type='x:int'/>"
            "<x:element name='other' type='x:int'/><x:complexType "
            "name='record'/></x:schema></types>"
            "<message name='in'><part name='a' element='t:item'/></message>"
            "<message name='out'><part name='a' type='x:int'/><part name='b' "
            "type='x:int'/></message>"
            "<portType name='port'><operation name='tell'><input message='t:in'/></operation>"
            "<operation name='ask'><input message='t:in'/><output message='t:out'/>"
            "<fault name='no' message='t:in'/></operation></portType>"
            "<partnerLinkType name='link'><role name='r' portType='t:port'/></partnerLinkType>"
            "<property name='id' type='x:int'/>"
            "<propertyAlias propertyName='t:id' messageType='t:in' part='a'/>%s</definitions>",
            definitions));
}

void project_read(Project *project, const char *document, const ReadOptions *options)
{
    const char *file = arena_printf(project->arena, "%s/test.bpel", project->folder);
    g_autoptr(GBytes) content = g_bytes_new(document, strlen(document));
    const XmlElement *root = xml_parse(project->arena, file, content, project->findings);
    ck_assert_msg(root != nullptr, "%s", document);
    project->process = process_read(project->arena, file, root, options, project->findings);
}

static const char *or_else(const char *text, const char *otherwise)
{
    return text != nullptr ? text : otherwise;
}

Project project_of(Sample sample)
{
    Project project = project_new();
    project_write_wsdl(&project, "service.wsdl", or_else(sample.wsdl, ""));
    if (sample.other != nullptr)
        project_write(&project, "other.xml", sample.other);
    project_read(
        &project,
        arena_printf(
            project.arena,
            "<process xmlns='" BPEL_FAULT_SPACE "' xmlns:b='" BPEL_FAULT_SPACE
            "' xmlns:t='urn:t'" XSD "xmlns:o='http://schemas.oracle.com/bpel/extension'"
            " xmlns:ae='http://www.activebpel.org/2006/09/bpel/extension/activity'>"
            "<import namespace='urn:t' location='service.wsdl' importType='" WSDL_SPACE "'/>"
            "<partnerLinks><partnerLink name='p' partnerLinkType='t:link' myRole='r' "
            "partnerRole='r'/>"
            "</partnerLinks><variables><variable name='in' messageType='t:in'/>"
            "<variable name='out' messageType='t:out'/><variable name='e' element='t:item'/>"
            "<variable name='n' type='x:int'/></variables>"
            "<correlationSets><correlationSet name='c' properties='t:id'/></correlationSets>"
            "%s<sequence>%s%s</sequence></process>",
            or_else(sample.head, ""),
            or_else(sample.start, "<receive createInstance='yes' variable='in'" ON("tell") "/>"),
            or_else(sample.body, "")),
        nullptr);
    ck_assert_ptr_nonnull(project.process);
    return project;
}

const Activity *activity_named(const Process *process, const char *name)
{
    for (uint32_t i = 0; i < process->activity_count; i++)
        if (g_strcmp0(process->activities[i]->name, name) == 0)
            return process->activities[i];
    ck_abort_msg("no activity '%s'", name);
    return nullptr;
}

char *rule_ids(const Findings *findings)
{
    GString *ids = g_string_new(nullptr);
    for (guint i = 0; i < findings->items->len; i++)
        g_string_append_printf(ids, "%s%s", i > 0 ? " " : "",
                               rule_id(((const Finding *)findings->items->pdata[i])->rule));
    return g_string_free(ids, false);
}
