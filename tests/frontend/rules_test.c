/* Each sample has one fault, and must get one finding for each rule that it breaks. */
#include "frontend/rules/rules.h"
#include "support/file.h"
#include "tests/frontend/tests.h"

#define EMPTY "<empty/>"
#define EXIT "<exit/>"
#define IN(tag, content) "<" tag ">" content "</" tag ">"
#define SCOPE(attributes, content) "<scope " attributes ">" content "</scope>"
#define CATCH_ALL(content) IN("faultHandlers", IN("catchAll", content))
#define CATCH(attributes) "<catch " attributes ">" EMPTY "</catch>"
#define UNDO IN("compensationHandler", EMPTY)
#define VARIABLE(attributes) IN("variables", "<variable " attributes "/>")
#define PARTNER(attributes) \
    IN("partnerLinks", "<partnerLink partnerLinkType='t:link' " attributes "/>")
#define IMPORT(attributes) "<import location='other.xml' " attributes "/>"
#define SCHEMA(space, content) "<x:schema" XSD "targetNamespace='" space "'>" content "</x:schema>"
#define COPY(ends) IN("assign", IN("copy", ends))
#define VALUE(expression) COPY(IN("from", expression) "<to variable='n'/>")
#define KEEP(ends) "<assign><copy keepSrcElementName='yes'>" ends "</copy></assign>"
#define PORT(operations)                                                                    \
    "<partnerLinkType name='l'><role name='r' portType='t:q'/></partnerLinkType><portType " \
    "name='q'>" operations "</portType>"
#define USE_PORT \
    "<partnerLinks><partnerLink name='q' partnerLinkType='t:l' myRole='r'/></partnerLinks>"
#define TO_PART(name) "<toPart part='" name "' fromVariable='n'/>"
#define FROM_PARTS(name) IN("fromParts", "<fromPart part='" name "' toVariable='n'/>")
#define CORRELATE(attributes) IN("correlations", "<correlation " attributes "/>")
#define START(content) \
    "<receive createInstance='yes' variable='in'" ON("tell") ">" content "</receive>"
#define EVENT(attributes, content, declarations) \
    IN("eventHandlers",                          \
       "<onEvent " attributes ">" content SCOPE("", declarations EMPTY) "</onEvent>")
#define TELL ON("tell") "variable='v' messageType='t:in' "
#define FLOW(links, content) IN("flow", IN("links", links) content)
#define L "<link name='l'/>"
#define M "<link name='m'/>"
#define SOURCE(name) "<source linkName='" name "'/>"
#define TARGET(name) "<target linkName='" name "'/>"
#define FROM(sources) IN("empty", IN("sources", sources))
#define TO(targets) IN("empty", IN("targets", targets))
#define JOINED(condition) FLOW(L, FROM(SOURCE("l")) TO(IN("joinCondition", condition) TARGET("l")))
#define OR_FLOW(content)                                                              \
    FLOW(L, FROM("<source linkName='l'>" IN("transitionCondition", "$n") "</source>") \
                TO(TARGET("l")) content)
#define CONDITION IN("condition", "$n")
#define FOR_EACH_TO(last, content)                                          \
    "<forEach counterName='i' parallel='yes'>" IN("startCounterValue", "1") \
        IN("finalCounterValue", last) content "</forEach>"
#define CANCEL SCOPE("", CATCH_ALL(EXIT) EMPTY)

static const struct {
    const char *rule;
    Sample sample;
} SAMPLES[] = {
    {"SA00001",
     {.head = USE_PORT, .wsdl = PORT("<operation name='o'><output message='t:in'/></operation>")}},
    {"SA00002", {.head = USE_PORT, .wsdl = PORT("<operation name='o'/><operation name='o'/>")}},
    {"SA00003",
     {.body = SCOPE("exitOnStandardFault='yes'",
                    IN("faultHandlers", CATCH("faultName='b:missingReply'")) EMPTY)}},
    {"",
     {.body = SCOPE("exitOnStandardFault='yes'",
                    IN("faultHandlers",
                       CATCH("faultName='b:joinFailure'") CATCH("faultName='mine'")) EMPTY)}},
    {"SA00004",
     {.body = COPY("<from expressionLanguage='urn:java'>a.b()</from><to variable='n'/>")}},
    {"SA00005", {.body = "<invoke portType='t:wrong' inputVariable='in'" ON("tell") "/>"}},
    {"SA00006", {.body = "<rethrow/>"}},
    {"SA00007", {.body = "<compensateScope target='s'/>"}},
    {"SA00008", {.body = "<compensate/>"}},
    {"SA00009", {.head = IN("extensions", "<extension namespace='urn:e' mustUnderstand='yes'/>")}},
    {"SA00010", {.head = VARIABLE("name='v' messageType='t:absent'")}},
    {"SA00010", {.head = VARIABLE("name='v' type='b:one'") VARIABLE("name='w' type='b:two'")}},
    {"", {.head = VARIABLE("name='v' messageType='t:m '"), .wsdl = "<message name='m '/>"}},
    {"SA00011",
     {.head = IMPORT("namespace='urn:v' importType='" XSD_SPACE "'"),
      .other = SCHEMA("urn:u", "")}},
    {"SA00012", {.head = IMPORT("importType='" XSD_SPACE "'"), .other = SCHEMA("urn:u", "")}},
    {"SA00013",
     {.head = IMPORT("namespace='urn:u' importType='" WSDL_SPACE "'"),
      .other = SCHEMA("urn:u", "")}},
    {"SA00014",
     {.head = IMPORT("namespace='urn:t' importType='" XSD_SPACE "'"),
      .other = SCHEMA("urn:t", "<x:element name='item'/>")}},
    {"SA00015", {.start = EMPTY}},
    {"SA00016", {.head = PARTNER("name='q'")}},
    {"SA00017", {.head = PARTNER("name='q' myRole='r' initializePartnerRole='no'")}},
    {"SA00018", {.head = PARTNER("name='p' myRole='r'")}},
    {"SA00019", {.wsdl = "<property name='q'/>"}},
    {"SA00020", {.wsdl = "<propertyAlias propertyName='t:id' messageType='t:out'/>"}},
    {"SA00021", {.body = COPY("<from variable='out' property='t:id'/><to variable='n'/>")}},
    {"SA00021",
     {.body = VALUE("b:getVariableProperty('out', 't:id')"),
      .wsdl = "<propertyAlias propertyName='t:id' messageType='t:out' part='z'/>"}},
    {"SA00021",
     {.wsdl = "<property name='q' type='x:date'/><propertyAlias propertyName='t:q' "
              "messageType='t:in' part='a'/>"}},
    {"SA00022", {.wsdl = "<propertyAlias propertyName='t:id' messageType='t:in' part='a'/>"}},
    {"SA00023", {.head = VARIABLE("name='n' type='x:int'")}},
    {"", {.body = SCOPE("", VARIABLE("name='n' type='x:int'") EMPTY)}},
    {"SA00024", {.head = VARIABLE("name='a.b' type='x:int'")}},
    {"SA00025", {.head = VARIABLE("name='v'")}},
    {"SA00026",
     {.head = IN("variables",
                 "<variable name='v' type='x:int'><from>o:generateGUID()</from></variable>")}},
    {"SA00027", {.body = VALUE("1 + /a/b")}},
    {"", {.body = VALUE("$e/a[b = /c]")}},
    {"SA00028", {.body = JOINED("b:getVariableProperty('in', 't:id')")}},
    {"SA00029",
     {.wsdl =
          "<propertyAlias propertyName='t:id' type='x:int'><query>a[$n]</query></propertyAlias>"}},
    {"SA00030", {.body = VALUE("b:getVariableProperty($n, 't:id')")}},
    {"SA00031", {.body = VALUE("b:getVariableProperty('in', 'no name')")}},
    {"SA00032", {.body = COPY("<from variable='n'>1</from><to variable='n'/>")}},
    {"SA00033", {.body = COPY("<from>1</from><to>concat($n, 1)</to>")}},
    {"SA00034", {.body = COPY("<from variable='e' part='a'/><to variable='n'/>")}},
    {"SA00035",
     {.head = PARTNER("name='q' partnerRole='r'"),
      .body = COPY("<from partnerLink='q' endpointReference='myRole'/><to variable='e'/>")}},
    {"SA00036",
     {.head = PARTNER("name='q' myRole='r'"),
      .body = COPY("<from partnerLink='q' endpointReference='partnerRole'/><to variable='e'/>")}},
    {"SA00037",
     {.head = PARTNER("name='q' myRole='r'"),
      .body = COPY("<from variable='e'/><to partnerLink='q'/>")}},
    {"SA00038", {.body = VALUE(IN("literal", "<t:a/><t:b/>"))}},
    {"SA00039", {.body = VALUE("b:doXslTransform($n, $e)")}},
    {"SA00040", {.body = VALUE("b:doXslTransform('s', $e, 'p')")}},
    {"SA00041", {.body = VALUE("b:doXslTransform('s', $e, $n, 1)")}},
    {"SA00042", {.body = KEEP("<from variable='n'/><to variable='e'/>")}},
    {"SA00043", {.body = COPY("<from variable='in'/><to variable='out'/>")}},
    {"SA00044", {.head = IN("correlationSets", "<correlationSet name='c' properties='t:id'/>")}},
    {"SA00045",
     {.head = IN("correlationSets", "<correlationSet name='d' properties='t:q'/>"),
      .wsdl = "<property name='q' type='t:record'/>"}},
    {"SA00046",
     {.body = "<invoke inputVariable='in'" ON("tell") ">" CORRELATE(
          "set='c' pattern='request'") "</invoke>"}},
    {"SA00047", {.body = "<invoke inputVariable='in'" ON("ask") "/>"}},
    {"SA00048", {.body = "<invoke inputVariable='out'" ON("tell") "/>"}},
    {"", {.body = "<invoke inputVariable='e'" ON("tell") "/>"}},
    {"SA00050", {.body = "<reply" ON("ask") ">" IN("toParts", TO_PART("a")) "</reply>"}},
    {"SA00051",
     {.body = "<invoke inputVariable='in'" ON("tell") ">" IN("toParts", TO_PART("a")) "</invoke>"}},
    {"SA00052",
     {.body = "<invoke inputVariable='in' outputVariable='out'" ON("ask") ">" FROM_PARTS(
          "a") "</invoke>"}},
    {"SA00053", {.body = "<receive" ON("tell") ">" FROM_PARTS("z") "</receive>"}},
    {"SA00054", {.body = "<invoke" ON("tell") ">" IN("toParts", TO_PART("z")) "</invoke>"}},
    {"SA00055", {.start = START(FROM_PARTS("a"))}},
    {"SA00056", {.start = IN("flow", START("") EMPTY EMPTY)}},
    {"SA00056", {.body = START("")}},
    {"", {.start = FLOW(L, TO(TARGET("l")) START(IN("sources", SOURCE("l"))))}},
    {"SA00057",
     {.start = IN("flow", START(CORRELATE("set='c' initiate='join'"))
                              START(CORRELATE("set='c' initiate='yes'")))}},
    {"SA00058", {.body = "<reply variable='in'" ON("ask") "/>"}},
    {"", {.body = "<reply variable='in' faultName='t:no'" ON("ask") "/>"}},
    {"SA00059",
     {.body = "<reply variable='out'" ON("ask") ">" IN("toParts",
                                                       TO_PART("a") TO_PART("b")) "</reply>"}},
    {"SA00060",
     {.head = IN("messageExchanges", "<messageExchange name='m'/>"),
      .body = "<receive variable='in'" ON("ask") "/><receive variable='in' messageExchange='m'" ON(
          "ask") "/>"}},
    {"SA00061", {.body = "<receive variable='in' messageExchange='m'" ON("ask") "/>"}},
    {"SA00061",
     {.head = IN("messageExchanges", "<messageExchange name='m'/>"),
      .start = "<receive createInstance='yes' variable='in'" ON("ask") "/><reply variable='out'" ON(
          "ask") "/>",
      .body = "<pick><onMessage variable='in' messageExchange='m'" ON(
          "ask") "><reply variable='out'" ON("ask") "/></onMessage></pick>"}},
    {"", {.body = "<invoke o:eventName='t:done' inputVariable='e'/>"}},
    {"SA00061",
     {.head = IN("messageExchanges", "<messageExchange name='m'/>"),
      .body = "<receive variable='in'" ON("ask") "/><reply variable='out' messageExchange='m'" ON(
          "ask") "/>"}},
    {"SA00062",
     {.start = "<pick createInstance='yes'><onMessage variable='in'" ON(
          "tell") ">" EMPTY "</onMessage>" IN("onAlarm", EMPTY) "</pick>"}},
    {"SA00063",
     {.body = IN("pick",
                 "<onMessage variable='in'" ON("tell") ">" FROM_PARTS("a") EMPTY "</onMessage>")}},
    {"SA00064", {.body = FLOW(L L, FROM(SOURCE("l")) TO(TARGET("l")))}},
    {"SA00065", {.body = TO(IN("joinCondition", "$l") TARGET("l"))}},
    {"SA00066", {.body = FLOW(L, FROM(SOURCE("l")))}},
    {"SA00067", {.body = FLOW(L M, FROM(SOURCE("l") SOURCE("m")) TO(TARGET("l") TARGET("m")))}},
    {"SA00068", {.body = FLOW(L, FROM(SOURCE("l") SOURCE("l")) TO(TARGET("l")))}},
    {"SA00069", {.body = FLOW(L, FROM(SOURCE("l")) TO(TARGET("l") TARGET("l")))}},
    {"SA00070", {.body = FLOW(L, FROM(SOURCE("l")) IN("while", CONDITION TO(TARGET("l"))))}},
    {"SA00071", {.body = FLOW(L, FROM(SOURCE("l")) SCOPE("", CATCH_ALL(TO(TARGET("l"))) EMPTY))}},
    {"", {.body = FLOW(L, TO(TARGET("l")) SCOPE("", CATCH_ALL(FROM(SOURCE("l"))) EMPTY))}},
    {"SA00072", {.body = FLOW(L, IN("sequence", TO(TARGET("l")) FROM(SOURCE("l"))))}},
    {"SA00073", {.body = JOINED("$l and $n")}},
    {"SA00074", {.body = FOR_EACH_TO("-1", SCOPE("", EMPTY))}},
    {"SA00075",
     {.body = FOR_EACH_TO("2", IN("completionCondition", IN("branches", "3")) SCOPE("", EMPTY))}},
    {"SA00076", {.body = FOR_EACH_TO("2", SCOPE("", VARIABLE("name='i' type='x:int'") EMPTY))}},
    {"SA00077",
     {.head = CATCH_ALL("<compensateScope target='s'/>"),
      .body = SCOPE("", SCOPE("name='s'", UNDO EMPTY))}},
    {"SA00078",
     {.head = CATCH_ALL("<compensateScope target='s'/>"), .body = SCOPE("name='s'", EMPTY)}},
    {"SA00077 SA00078", {.head = CATCH_ALL("<compensateScope target='nowhere'/>")}},
    {"SA00079", {.head = CATCH_ALL(SCOPE("", UNDO EMPTY))}},
    {"SA00080", {.head = "<faultHandlers/>"}},
    {"SA00081", {.head = IN("faultHandlers", CATCH("faultVariable='f'"))}},
    {"SA00082",
     {.body = FLOW(L M, SCOPE("", IN("sequence", FROM(SOURCE("l")) TO(TARGET("m"))))
                            SCOPE("", IN("sequence", FROM(SOURCE("m")) TO(TARGET("l")))))}},
    {"",
     {.body = FLOW(L M, SCOPE("", IN("sequence", FROM(SOURCE("l")) FROM(SOURCE("m"))))
                            SCOPE("", IN("sequence", TO(TARGET("m")) TO(TARGET("l")))))}},
    {"SA00083", {.head = "<eventHandlers/>"}},
    {"SA00084", {.head = EVENT(TELL, "", PARTNER("name='p' partnerRole='r'"))}},
    {"SA00085", {.head = EVENT(TELL, FROM_PARTS("a"), "")}},
    {"SA00086", {.head = EVENT(TELL, "", VARIABLE("name='v' type='x:int'"))}},
    {"SA00087", {.head = EVENT(ON("tell") "variable='v' messageType='t:out'", "", "")}},
    {"SA00088", {.head = EVENT(TELL, CORRELATE("set='d'"), "")}},
    {"SA00061 SA00089", {.head = EVENT(TELL "messageExchange='m'", "", "")}},
    {"",
     {.head = EVENT(TELL "messageExchange='m'", "",
                    IN("messageExchanges", "<messageExchange name='m'/>"))}},
    {"",
     {.body = SCOPE("", IN("partnerLinks", "<partnerLink name='rest' o:wadl='yes'/>") VARIABLE(
                            "name='j' o:json='object'") "<invoke partnerLink='rest' o:method='get' "
                                                        "inputVariable='j'/>")}},
    {"SA00090", {.head = EVENT(ON("tell") "variable='v'", "", "")}},
    {"SA00091", {.body = SCOPE("isolated='yes'", SCOPE("", SCOPE("isolated='yes'", EMPTY)))}},
    {"SA00092", {.body = SCOPE("name='s'", EMPTY) SCOPE("name='s'", EMPTY)}},
    {"SA00093",
     {.head =
          IN("faultHandlers", CATCH("faultName='t:f'") CATCH("xmlns:u='urn:t' faultName='u:f'"))}},
    {"SA00094",
     {.head = VARIABLE("name='v' element='t:other'"),
      .body = KEEP("<from variable='v'/><to variable='e'/>")}},
    {"SA00095", {.head = EVENT(TELL, "", ""), .body = VALUE("$v.a")}},
    {"undeclared-name", {.body = VALUE("$z + $z")}},
    {"undeclared-name", {.body = VALUE("$in.z")}},
    {"undeclared-name", {.body = VALUE("true")}},
    {"AP1", {.body = EXIT EMPTY}},
    {"AP2", {.body = IN("while", CONDITION IN("sequence", EMPTY EXIT))}},
    {"", {.body = IN("while", CONDITION IN("if", CONDITION EXIT))}},
    {"AP3", {.body = IN("repeatUntil", EXIT CONDITION)}},
    {"AP4", {.body = IN("flow", EMPTY IN("if", CONDITION EXIT))}},
    {"", {.body = FLOW(L, FROM(SOURCE("l")) IN("exit", IN("targets", TARGET("l"))))}},
    {"AP5", {.body = OR_FLOW(EXIT)}},
    {"AP6", {.body = IN("flow", EMPTY CANCEL)}},
    {"", {.body = SCOPE("", CATCH_ALL(EXIT) IN("flow", EMPTY EMPTY))}},
    {"AP7", {.body = OR_FLOW(CANCEL)}},
    {"AP8", {.body = IN("if", CONDITION EXIT IN("else", EXIT)) EMPTY}},
    {"", {.body = IN("if", CONDITION EXIT IN("else", EXIT))}},
    {"AP9", {.body = FOR_EACH_TO("$n", SCOPE("", EXIT))}},
    {"AP10", {.body = FOR_EACH_TO("$n", CANCEL)}},
};

START_TEST(a_fault_breaks_only_its_rules)
{
    g_auto(Project) project = project_of(SAMPLES[_i].sample);
    process_check_rules(project.process, project.findings);
    g_autofree char *ids = rule_ids(project.findings);
    ck_assert_str_eq(ids, SAMPLES[_i].rule);
    for (guint i = 0; i < project.findings->items->len; i++) {
        const Finding *finding = project.findings->items->pdata[i];
        ck_assert(finding->hint != nullptr && finding->position.line > 0);
    }
}
END_TEST

START_TEST(each_static_rule_has_a_sample)
{
    for (Rule rule = RULE_SA00001; rule <= RULE_AP10; rule++) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(SAMPLES) && !g_str_has_suffix(SAMPLES[i].rule, rule_id(rule)))
            i++;
        ck_assert_msg(i < G_N_ELEMENTS(SAMPLES), "%s", rule_id(rule));
    }
}
END_TEST

static GBytes *read_source(const char *name, Findings *findings)
{
    g_autofree char *path = g_build_filename(g_getenv("SOURCE_DIR"), name, nullptr);
    GBytes *content = file_read(path, findings);
    ck_assert_msg(content != nullptr, "%s", path);
    return content;
}

START_TEST(the_manual_lists_each_rule)
{
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(GBytes) page = read_source("docs/rules.md", findings);
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        g_autofree char *row = g_strdup_printf("| `%s` | %s |", rule_id(rule), rule_summary(rule));
        ck_assert_msg(strstr(g_bytes_get_data(page, nullptr), row), "docs/rules.md lacks: %s", row);
    }
}
END_TEST

START_TEST(the_demand_forecast_is_faulty_until_mended)
{
    static const char *const cases[][2] = {{"faulty", "AP6"}, {"mended", ""}};
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    const char *path = arena_printf(arena, "%s/examples/demand-forecast/%s.bpel",
                                    g_getenv("SOURCE_DIR"), cases[_i][0]);
    g_autoptr(GBytes) content = file_read(path, findings);
    const XmlElement *root = xml_parse(arena, path, content, findings);
    process_check_rules(process_read(arena, path, root, nullptr, findings), findings);
    g_autofree char *ids = rule_ids(findings);
    ck_assert_str_eq(ids, cases[_i][1]);
}
END_TEST

void add_rule_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "rules");
    tcase_add_loop_test(tests, a_fault_breaks_only_its_rules, 0, G_N_ELEMENTS(SAMPLES));
    tcase_add_test(tests, each_static_rule_has_a_sample);
    tcase_add_test(tests, the_manual_lists_each_rule);
    tcase_add_loop_test(tests, the_demand_forecast_is_faulty_until_mended, 0, 2);
}
