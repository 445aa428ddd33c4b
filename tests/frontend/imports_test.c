#include "tests/frontend/tests.h"

#define PROCESS(space, head)                                                                   \
    "<process xmlns='" space "' xmlns:t='urn:t'>" head                                         \
    "<partnerLinks><partnerLink name='p' partnerLinkType='t:link' myRole='r'/></partnerLinks>" \
    "<sequence><receive name='ask'" ON("ask") "/><receive name='tell'" ON(                     \
        "tell") "/>"                                                                           \
                "<receive name='replied'" ON("other") "/><reply" ON(                           \
                    "other") "/></sequence></process>"

static Answer two_way(const Project *project, const char *name)
{
    return activity_named(project->process, name)->message->two_way;
}

START_TEST(the_wsdl_gives_faults_and_their_types)
{
    g_auto(Project) project = project_of(
        (Sample){.wsdl = "<import location='service.wsdl'/>",
                 .body = "<invoke name='call'" ON(
                     "ask") "/><throw name='fail' faultName='t:f' faultVariable='in'/>"});
    const Message *message = activity_named(project.process, "call")->message;
    ck_assert_uint_eq(project.process->imports.count, 1);
    ck_assert_int_eq(message->two_way, ANSWER_YES);
    ck_assert_uint_eq(message->fault_count, 1);
    ck_assert(qname_equal(message->faults[0].name, (QName){"urn:t", "no"}));
    ck_assert(qname_equal(message->faults[0].element, (QName){"urn:t", "item"}));
    ck_assert(qname_equal(activity_named(project.process, "fail")->fault->element,
                          (QName){"urn:t", "item"}));
}
END_TEST

START_TEST(an_import_map_resolves_what_is_not_local)
{
    const char *document =
        PROCESS(BPEL_FAULT_SPACE, "<import location='oramds:/apps/my%20service.wsdl'/>");
    g_autoptr(ImportCache) cache = import_cache_new();
    g_auto(Project) project = project_new();
    project_write_wsdl(&project, "my service.wsdl", "");
    project_read(&project, document, nullptr);
    ck_assert_int_eq(two_way(&project, "ask"), ANSWER_UNKNOWN);
    ck_assert_int_eq(two_way(&project, "replied"), ANSWER_YES);

    char *map[] = {arena_printf(project.arena, "oramds:/apps=%s", project.folder), nullptr};
    project_read(&project, document, &(ReadOptions){map, cache});
    const Document *first = project.process->imports.items[0].document;
    project_read(&project, document, &(ReadOptions){map, cache});
    ck_assert_ptr_eq(project.process->imports.items[0].document, first);
    ck_assert_int_eq(two_way(&project, "ask"), ANSWER_YES);
    g_autofree char *ids = rule_ids(project.findings);
    ck_assert_str_eq(ids, "unresolved-import");
}
END_TEST

START_TEST(wsdl_beside_a_1_1_process_counts_unless_it_disagrees)
{
    const char *document = PROCESS("http://schemas.xmlsoap.org/ws/2003/03/business-process/", "");
    g_auto(Project) project = project_new();
    project_write_wsdl(&project, "a.wsdl", "");
    project_write_wsdl(&project, "copy.WSDL", "");
    project_read(&project, document, nullptr);
    ck_assert_int_eq(two_way(&project, "tell"), ANSWER_NO);

    project_write(&project, "old.wsdl",
                  "<definitions targetNamespace='urn:t'><portType name='port'/></definitions>");
    project_read(&project, document, nullptr);
    ck_assert_int_eq(two_way(&project, "tell"), ANSWER_UNKNOWN);
}
END_TEST

START_TEST(the_1_1_processes_of_a_folder_share_its_wsdl)
{
    const char *document = PROCESS("http://schemas.xmlsoap.org/ws/2003/03/business-process/", "");
    g_autoptr(ImportCache) cache = import_cache_new();
    g_auto(Project) project = project_new();
    g_auto(Project) elsewhere = project_new();
    project_write_wsdl(&project, "a.wsdl", "");
    project_read(&project, document, &(ReadOptions){.cache = cache});
    const ImportIndex *first = project.process->imports.index;
    project_read(&project, document, &(ReadOptions){.cache = cache});
    project_read(&elsewhere, document, &(ReadOptions){.cache = cache});
    ck_assert_ptr_eq(project.process->imports.index, first);
    ck_assert_int_eq(two_way(&project, "tell"), ANSWER_NO);
    ck_assert_int_eq(two_way(&elsewhere, "tell"), ANSWER_UNKNOWN);
}
END_TEST

void add_import_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "imports");
    tcase_add_test(tests, the_wsdl_gives_faults_and_their_types);
    tcase_add_test(tests, an_import_map_resolves_what_is_not_local);
    tcase_add_test(tests, wsdl_beside_a_1_1_process_counts_unless_it_disagrees);
    tcase_add_test(tests, the_1_1_processes_of_a_folder_share_its_wsdl);
}
