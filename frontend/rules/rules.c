#include "frontend/rules/rules.h"

#include "frontend/rules/checker.h"

/* The processes that a rule applies to. */
enum { ANY = 0, ONLY_2_0 = 1, EXECUTABLE = 2 };

static const struct {
    Severity severity;
    unsigned applies;
    const char *hint;
} POLICIES[RULE_COUNT] = {
    [RULE_UNDECLARED_NAME] = {SEVERITY_WARNING, EXECUTABLE, "declare it, or correct the name"},
    [RULE_SA00001] = {SEVERITY_ERROR, ANY,
                      "give the operation an input first, or move it to another port type"},
    [RULE_SA00002] = {SEVERITY_ERROR, ANY, "rename one of the operations"},
    [RULE_SA00003] = {SEVERITY_ERROR, ONLY_2_0,
                      "remove the catch, or set exitOnStandardFault=\"no\" on its scope"},
    [RULE_SA00004] = {SEVERITY_NOTE, ANY, "make sure that the engine supports the language"},
    [RULE_SA00005] = {SEVERITY_WARNING, ANY, "correct the portType, or leave it out"},
    [RULE_SA00006] = {SEVERITY_ERROR, ANY, "move it into a catch or catchAll, or use throw"},
    [RULE_SA00007] = {SEVERITY_ERROR, ANY, "move it into a handler of the scope around its target"},
    [RULE_SA00008] = {SEVERITY_ERROR, ANY, "move it into a handler"},
    [RULE_SA00009] = {SEVERITY_NOTE, ONLY_2_0, "make sure that the engine supports the extension"},
    [RULE_SA00010] = {SEVERITY_WARNING, ONLY_2_0 | EXECUTABLE,
                      "correct the name, or import the file that defines it"},
    [RULE_SA00011] = {SEVERITY_WARNING, ONLY_2_0, "make the two namespaces equal"},
    [RULE_SA00012] = {SEVERITY_WARNING, ONLY_2_0, "add the namespace to the import"},
    [RULE_SA00013] = {SEVERITY_WARNING, ONLY_2_0,
                      "use the namespace of WSDL or of XML Schema, as the file requires"},
    [RULE_SA00014] = {SEVERITY_WARNING, ONLY_2_0,
                      "keep one definition, and import it where it is needed"},
    [RULE_SA00015] = {SEVERITY_ERROR, EXECUTABLE,
                      "set createInstance=\"yes\" on the first receive or pick"},
    [RULE_SA00016] = {SEVERITY_ERROR, ANY, "add myRole, partnerRole or both"},
    [RULE_SA00017] = {SEVERITY_ERROR, ANY, "add a partnerRole, or remove initializePartnerRole"},
    [RULE_SA00018] = {SEVERITY_ERROR, ANY, "rename or remove one of them"},
    [RULE_SA00019] = {SEVERITY_ERROR, ONLY_2_0, "keep exactly one of type and element"},
    [RULE_SA00020] = {SEVERITY_ERROR, ONLY_2_0, "keep messageType with part, or type, or element"},
    [RULE_SA00021] = {SEVERITY_ERROR, ONLY_2_0 | EXECUTABLE, "add a propertyAlias for this type"},
    [RULE_SA00022] = {SEVERITY_ERROR, ONLY_2_0, "remove one of the aliases"},
    [RULE_SA00023] = {SEVERITY_ERROR, ANY, "rename or remove one of them"},
    [RULE_SA00024] = {SEVERITY_ERROR, ONLY_2_0,
                      "rename it: in an expression the dot starts a part name"},
    [RULE_SA00025] = {SEVERITY_ERROR, EXECUTABLE, "keep exactly one of them"},
    [RULE_SA00026] = {SEVERITY_WARNING, ONLY_2_0,
                      "compute the value in an assign after the start activity"},
    [RULE_SA00027] = {SEVERITY_WARNING, ONLY_2_0,
                      "start the path at a variable, or put quotes around a string"},
    [RULE_SA00028] = {SEVERITY_ERROR, ONLY_2_0, "test the data in a transition condition"},
    [RULE_SA00029] = {SEVERITY_ERROR, ONLY_2_0, "use a path within the message part"},
    [RULE_SA00030] = {SEVERITY_ERROR, ANY, "write the variable and the property in quotes"},
    [RULE_SA00031] = {SEVERITY_ERROR, ANY, "write prefix:name, with a declared prefix"},
    [RULE_SA00032] = {SEVERITY_WARNING, ONLY_2_0 | EXECUTABLE,
                      "keep one of: variable, partner link, property, expression, literal"},
    [RULE_SA00033] = {SEVERITY_WARNING, ONLY_2_0, "start it with $variable"},
    [RULE_SA00034] = {SEVERITY_ERROR, ANY, "remove the part, or use a query"},
    [RULE_SA00035] = {SEVERITY_ERROR, ANY, "add myRole to the partner link"},
    [RULE_SA00036] = {SEVERITY_ERROR, ANY, "add partnerRole to the partner link"},
    [RULE_SA00037] = {SEVERITY_ERROR, ANY, "add partnerRole to the partner link"},
    [RULE_SA00038] = {SEVERITY_ERROR, ONLY_2_0, "wrap the content in one element"},
    [RULE_SA00039] = {SEVERITY_ERROR, ONLY_2_0, "write the style sheet's URI in quotes"},
    [RULE_SA00040] = {SEVERITY_ERROR, ONLY_2_0, "give each parameter a name and a value"},
    [RULE_SA00041] = {SEVERITY_ERROR, ONLY_2_0, "write the name in quotes"},
    [RULE_SA00042] = {SEVERITY_ERROR, ONLY_2_0, "remove keepSrcElementName"},
    [RULE_SA00043] = {SEVERITY_WARNING, ANY, "copy the parts one by one"},
    [RULE_SA00044] = {SEVERITY_ERROR, ANY, "rename or remove one of them"},
    [RULE_SA00045] = {SEVERITY_ERROR, ANY,
                      "give the property a simple type, and select the value in its alias"},
    [RULE_SA00046] = {SEVERITY_WARNING, ONLY_2_0,
                      "state a pattern on request-response operations alone"},
    [RULE_SA00047] = {SEVERITY_WARNING, ONLY_2_0 | EXECUTABLE,
                      "add or remove the variable or the parts"},
    [RULE_SA00048] = {SEVERITY_ERROR, ANY,
                      "declare the variable with the operation's message type"},
    [RULE_SA00050] = {SEVERITY_ERROR, ONLY_2_0 | EXECUTABLE, "add a toPart for it"},
    [RULE_SA00051] = {SEVERITY_ERROR, ANY, "remove one of them"},
    [RULE_SA00052] = {SEVERITY_ERROR, ANY, "remove one of them"},
    [RULE_SA00053] = {SEVERITY_ERROR, ANY, "use a part name from the WSDL"},
    [RULE_SA00054] = {SEVERITY_ERROR, ANY, "use a part name from the WSDL"},
    [RULE_SA00055] = {SEVERITY_ERROR, ANY, "remove one of them"},
    [RULE_SA00056] = {SEVERITY_WARNING, EXECUTABLE,
                      "put the start activities first, and order the rest after them"},
    [RULE_SA00057] = {SEVERITY_ERROR, ANY,
                      "give all of them one correlation set with initiate=\"join\""},
    [RULE_SA00058] = {SEVERITY_ERROR, ANY,
                      "declare the variable with the operation's message type"},
    [RULE_SA00059] = {SEVERITY_ERROR, ANY, "remove one of them"},
    [RULE_SA00060] = {SEVERITY_WARNING, ONLY_2_0,
                      "give each request and its reply a messageExchange of their own"},
    [RULE_SA00061] = {SEVERITY_WARNING, ONLY_2_0,
                      "declare it in a scope around both the request and the reply"},
    [RULE_SA00062] = {SEVERITY_ERROR, ANY, "remove the onAlarm"},
    [RULE_SA00063] = {SEVERITY_ERROR, ANY, "remove one of them"},
    [RULE_SA00064] = {SEVERITY_ERROR, ANY, "rename or remove one of them"},
    [RULE_SA00065] = {SEVERITY_ERROR, ANY, "declare the link in a flow around both its ends"},
    [RULE_SA00066] = {SEVERITY_ERROR, ANY, "use one link for each pair of activities"},
    [RULE_SA00067] = {SEVERITY_ERROR, ANY, "merge the links, and their conditions"},
    [RULE_SA00068] = {SEVERITY_ERROR, ANY, "remove the repeated source"},
    [RULE_SA00069] = {SEVERITY_ERROR, ANY, "remove the repeated target"},
    [RULE_SA00070] = {SEVERITY_ERROR, ANY,
                      "attach the link to the loop or scope itself, or declare it inside"},
    [RULE_SA00071] = {SEVERITY_ERROR, ANY, "attach the link to the scope itself"},
    [RULE_SA00072] = {SEVERITY_ERROR, ANY,
                      "remove a link of the cycle; to repeat work, use a loop"},
    [RULE_SA00073] = {SEVERITY_ERROR, ANY,
                      "use only this activity's links, with and, or and not()"},
    [RULE_SA00074] = {SEVERITY_ERROR, ONLY_2_0, "use a whole number from 0 to 4294967295"},
    [RULE_SA00075] = {SEVERITY_ERROR, ONLY_2_0, "lower the number of branches"},
    [RULE_SA00076] = {SEVERITY_ERROR, ANY, "rename the variable or the counter"},
    [RULE_SA00077] = {SEVERITY_ERROR, ANY,
                      "name a child scope, and let its handler compensate deeper ones"},
    [RULE_SA00078] = {SEVERITY_ERROR, ANY,
                      "name a scope or invoke with a compensation or fault handler"},
    [RULE_SA00079] = {SEVERITY_ERROR, ONLY_2_0,
                      "remove the compensation handler, or put another scope around it"},
    [RULE_SA00080] = {SEVERITY_WARNING, ANY, "add a catch or catchAll, or remove the element"},
    [RULE_SA00081] = {SEVERITY_ERROR, ONLY_2_0,
                      "give faultVariable with one of faultMessageType and faultElement"},
    [RULE_SA00082] = {SEVERITY_ERROR, ONLY_2_0, "let all links between these scopes point one way"},
    [RULE_SA00083] = {SEVERITY_WARNING, ANY, "add an onEvent or onAlarm, or remove the element"},
    [RULE_SA00084] = {SEVERITY_ERROR, ONLY_2_0,
                      "declare a partner link whose myRole has the operation"},
    [RULE_SA00085] = {SEVERITY_ERROR, ONLY_2_0,
                      "remove variable, messageType and element, or the fromParts"},
    [RULE_SA00086] = {SEVERITY_ERROR, ONLY_2_0,
                      "remove the declaration: the onEvent declares the variable"},
    [RULE_SA00087] = {SEVERITY_ERROR, ONLY_2_0,
                      "use the operation's message type, or the element of its only part"},
    [RULE_SA00088] = {SEVERITY_ERROR, ONLY_2_0,
                      "declare the set, with properties that the message has"},
    [RULE_SA00089] = {SEVERITY_WARNING, ONLY_2_0, "declare the message exchange"},
    [RULE_SA00090] = {SEVERITY_ERROR, ONLY_2_0 | EXECUTABLE, "give exactly one of them"},
    [RULE_SA00091] = {SEVERITY_ERROR, ANY, "isolate only one of the two"},
    [RULE_SA00092] = {SEVERITY_WARNING, ONLY_2_0, "rename one of them"},
    [RULE_SA00093] = {SEVERITY_ERROR, ANY, "remove or merge one of them"},
    [RULE_SA00094] = {SEVERITY_ERROR, ONLY_2_0,
                      "remove keepSrcElementName, or put the element in the group"},
    [RULE_SA00095] = {SEVERITY_ERROR, ONLY_2_0, "copy the value to a variable of an outer scope"},
    [RULE_AP1] = {SEVERITY_WARNING, ANY,
                  "remove what follows the exit, or put the exit under a condition"},
    [RULE_AP2] = {SEVERITY_WARNING, ANY, "put the exit under a condition, or after the loop"},
    [RULE_AP3] = {SEVERITY_WARNING, ANY, "put the exit under a condition, or after the loop"},
    [RULE_AP4] = {SEVERITY_WARNING, ANY,
                  "exit after the flow, or throw a fault to a scope around it"},
    [RULE_AP5] = {SEVERITY_WARNING, ANY,
                  "exit after the flow, or throw a fault to a scope around it"},
    [RULE_AP6] = {SEVERITY_WARNING, ANY, "put the whole flow inside that scope"},
    [RULE_AP7] = {SEVERITY_WARNING, ANY, "put the whole flow inside that scope"},
    [RULE_AP8] = {SEVERITY_WARNING, ANY, "let a branch go on, or remove what follows"},
    [RULE_AP9] = {SEVERITY_WARNING, ANY, "use a completion condition, or exit after the forEach"},
    [RULE_AP10] = {SEVERITY_WARNING, ANY, "put the whole forEach inside that scope"},
};

bool rule_applies(const Checker *c, Rule rule)
{
    const Process *process = c->process;
    bool is_2_0 = process->dialect == DIALECT_2_0 && !process->draft;
    return (is_2_0 || (POLICIES[rule].applies & ONLY_2_0) == 0) &&
           (!process->abstract || (POLICIES[rule].applies & EXECUTABLE) == 0);
}

Finding *report_at(Checker *c, Rule rule, Position position, const char *format, ...)
{
    if (!rule_applies(c, rule))
        return &c->discarded;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Finding *finding =
        findings_add(c->findings, rule, POLICIES[rule].severity, position, "%s", message);
    finding->hint = POLICIES[rule].hint;
    return finding;
}

const XmlElement *seen_before(Checker *c, const XmlElement *element, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *key = arena_vprintf(c->arena, format, arguments);
    va_end(arguments);
    const XmlElement *first = g_hash_table_lookup(c->seen, key);
    if (first == nullptr)
        g_hash_table_insert(c->seen, key, (void *)element);
    return first;
}

void process_check_rules(const Process *process, Findings *findings)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Checker c = {.arena = arena,
                 .process = process,
                 .findings = findings,
                 .seen = seen,
                 .graph = flow_graph_build(arena, process)};
    check_declarations(&c);
    check_imports(&c);
    check_starts(&c);
    check_messages(&c);
    check_requests(&c);
    check_copies(&c);
    check_expressions(&c);
    check_links(&c);
    check_handlers(&c);
    check_anti_patterns(&c);
    g_clear_pointer(&c.spaces, g_hash_table_unref);
}
