#include "frontend/vocabulary.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    Tag tag;
} Word;

/* Both are sorted by name. */
static const Word BPEL_WORDS[] = {
    {"assign", {ROLE_ACTIVITY, ACTIVITY_ASSIGN}},
    {"case", {ROLE_PART, ACTIVITY_BRANCH}},
    {"catch", {ROLE_PART, ACTIVITY_CATCH}},
    {"catchAll", {ROLE_PART, ACTIVITY_CATCH_ALL}},
    {"compensate", {ROLE_ACTIVITY, ACTIVITY_COMPENSATE}},
    {"compensateScope", {ROLE_ACTIVITY, ACTIVITY_COMPENSATE}},
    {"compensationHandler", {ROLE_PART, ACTIVITY_COMPENSATION_HANDLER}},
    {"completionCondition", {.role = ROLE_DETAIL}},
    {"condition", {.role = ROLE_DETAIL}},
    {"containers", {.role = ROLE_DETAIL}},
    {"copy", {.role = ROLE_DETAIL}},
    {"correlationSets", {.role = ROLE_DETAIL}},
    {"correlations", {.role = ROLE_DETAIL}},
    {"documentation", {.role = ROLE_REMARK}},
    {"else", {ROLE_PART, ACTIVITY_BRANCH}},
    {"elseif", {ROLE_PART, ACTIVITY_BRANCH}},
    {"empty", {ROLE_ACTIVITY, ACTIVITY_EMPTY}},
    {"eventHandlers", {.role = ROLE_PARTS}},
    {"exit", {ROLE_ACTIVITY, ACTIVITY_EXIT}},
    {"extensionActivity", {.role = ROLE_WRAPPER}},
    {"extensionAssignOperation", {.role = ROLE_DETAIL}},
    {"extensions", {.role = ROLE_DETAIL}},
    {"faultHandlers", {.role = ROLE_PARTS}},
    {"finalCounterValue", {.role = ROLE_DETAIL}},
    {"flow", {ROLE_ACTIVITY, ACTIVITY_FLOW}},
    {"for", {.role = ROLE_DETAIL}},
    {"forEach", {ROLE_ACTIVITY, ACTIVITY_FOR_EACH}},
    {"fromParts", {.role = ROLE_DETAIL}},
    {"if", {ROLE_ACTIVITY, ACTIVITY_IF}},
    {"import", {.role = ROLE_DETAIL}},
    {"invoke", {ROLE_ACTIVITY, ACTIVITY_INVOKE}},
    {"joinCondition", {.role = ROLE_DETAIL}},
    {"link", {.role = ROLE_DETAIL}},
    {"links", {.role = ROLE_DETAIL}},
    {"messageExchanges", {.role = ROLE_DETAIL}},
    {"onAlarm", {ROLE_PART, ACTIVITY_ON_ALARM}},
    {"onEvent", {ROLE_PART, ACTIVITY_ON_MESSAGE}},
    {"onMessage", {ROLE_PART, ACTIVITY_ON_MESSAGE}},
    {"opaqueActivity", {ROLE_ACTIVITY, ACTIVITY_OPAQUE}},
    {"otherwise", {ROLE_PART, ACTIVITY_BRANCH}},
    {"partnerLinks", {.role = ROLE_DETAIL}},
    {"partners", {.role = ROLE_DETAIL}},
    {"pick", {ROLE_ACTIVITY, ACTIVITY_PICK}},
    {"receive", {ROLE_ACTIVITY, ACTIVITY_RECEIVE}},
    {"repeatEvery", {.role = ROLE_DETAIL}},
    {"repeatUntil", {ROLE_ACTIVITY, ACTIVITY_REPEAT_UNTIL}},
    {"reply", {ROLE_ACTIVITY, ACTIVITY_REPLY}},
    {"rethrow", {ROLE_ACTIVITY, ACTIVITY_RETHROW}},
    {"scope", {ROLE_ACTIVITY, ACTIVITY_SCOPE}},
    {"sequence", {ROLE_ACTIVITY, ACTIVITY_SEQUENCE}},
    {"source", {.role = ROLE_DETAIL}},
    {"sources", {.role = ROLE_DETAIL}},
    {"startCounterValue", {.role = ROLE_DETAIL}},
    {"switch", {ROLE_ACTIVITY, ACTIVITY_IF}},
    {"target", {.role = ROLE_DETAIL}},
    {"targets", {.role = ROLE_DETAIL}},
    {"terminate", {ROLE_ACTIVITY, ACTIVITY_EXIT}},
    {"terminationHandler", {ROLE_PART, ACTIVITY_TERMINATION_HANDLER}},
    {"then", {ROLE_PART, ACTIVITY_BRANCH}},
    {"throw", {ROLE_ACTIVITY, ACTIVITY_THROW}},
    {"toParts", {.role = ROLE_DETAIL}},
    {"until", {.role = ROLE_DETAIL}},
    {"validate", {ROLE_ACTIVITY, ACTIVITY_VALIDATE}},
    {"variable", {.role = ROLE_DETAIL}},
    {"variables", {.role = ROLE_DETAIL}},
    {"wait", {ROLE_ACTIVITY, ACTIVITY_WAIT}},
    {"while", {ROLE_ACTIVITY, ACTIVITY_WHILE}},
};

static const Word ORACLE_WORDS[] = {
    {"assert", {ROLE_ACTIVITY, ACTIVITY_ASSERT}},
    {"call", {ROLE_ACTIVITY, ACTIVITY_CALL}},
    {"checkpoint", {ROLE_ACTIVITY, ACTIVITY_EXTENSION}},
    {"dehydrate", {ROLE_ACTIVITY, ACTIVITY_EXTENSION}},
    {"exec", {ROLE_ACTIVITY, ACTIVITY_EXTENSION}},
    {"flowN", {ROLE_ACTIVITY, ACTIVITY_FOR_EACH}},
    {"for", {.role = ROLE_DETAIL}},
    {"inlineSubProcess", {ROLE_PART, ACTIVITY_SUBPROCESS}},
    {"inlineSubProcesses", {.role = ROLE_PARTS}},
    {"param", {.role = ROLE_DETAIL}},
    {"postAssert", {.role = ROLE_DETAIL}},
    {"postAsserts", {.role = ROLE_DETAIL}},
    {"preAssert", {.role = ROLE_DETAIL}},
    {"preAsserts", {.role = ROLE_DETAIL}},
    {"replay", {ROLE_ACTIVITY, ACTIVITY_REPLAY}},
    {"skipCondition", {.role = ROLE_DETAIL}},
    {"until", {.role = ROLE_DETAIL}},
};

/* What designers and engines add to an activity, in namespaces of their own. */
static const char *const REMARKS[] = {
    "annotation",     "documentation", "description",    "editor",         "trace",
    "BPMNDiagram",    "input",         "output",         "property",       "inputProperty",
    "outputProperty", "toProperties",  "fromProperties", "conversationId", nullptr};

static int compare_to_word(const void *name, const void *word)
{
    return strcmp(name, ((const Word *)word)->name);
}

static const Word *find_word(const Word *words, size_t count, const XmlElement *element)
{
    return bsearch(element->name.local, words, count, sizeof *words, compare_to_word);
}

bool is_bpel_space(const char *space)
{
    static const char *const spaces[] = {"http://docs.oasis-open.org/wsbpel/2.0/process/executable",
                                         "http://docs.oasis-open.org/wsbpel/2.0/process/abstract",
                                         "http://schemas.xmlsoap.org/ws/2004/03/business-process/",
                                         "http://schemas.xmlsoap.org/ws/2003/03/business-process/",
                                         "http://schemas.xmlsoap.org/ws/2002/07/business-process/",
                                         nullptr};
    return g_strv_contains(spaces, space);
}

bool is_bpel_element(const XmlElement *process, const XmlElement *element)
{
    const char *space = element->name.space;
    return space == process->name.space || space[0] == '\0' || is_bpel_space(space);
}

bool is_inline_assert(const XmlElement *element)
{
    return xml_is(element, "assert") && strcmp(element->name.space, ORACLE_SPACE) == 0 &&
           (xml_is(element->parent, "invoke") || xml_is(element->parent, "receive"));
}

static Tag foreign_tag(const XmlElement *element)
{
    const char *space = element->name.space;
    const Word *word = strcmp(space, ORACLE_SPACE) == 0
                           ? find_word(ORACLE_WORDS, G_N_ELEMENTS(ORACLE_WORDS), element)
                           : nullptr;
    /* With an import, exec only tells the compiler of Java what to load. */
    if (word != nullptr && xml_is(element, "exec") && xml_attribute(element, "import") != nullptr)
        return (Tag){.role = ROLE_REMARK};
    if (word != nullptr)
        return is_inline_assert(element) ? (Tag){.role = ROLE_DETAIL} : word->tag;
    if (strstr(space, "activebpel.org/") != nullptr && xml_is(element, "break"))
        return (Tag){ROLE_ACTIVITY, ACTIVITY_BREAK};
    if (strstr(space, "activebpel.org/") != nullptr && xml_is(element, "continue"))
        return (Tag){ROLE_ACTIVITY, ACTIVITY_CONTINUE};
    return (Tag){g_strv_contains(REMARKS, element->name.local) ? ROLE_REMARK : ROLE_FOREIGN,
                 ACTIVITY_EXTENSION};
}

Tag tag_of(const XmlElement *process, const XmlElement *element)
{
    if (!is_bpel_element(process, element))
        return foreign_tag(element);
    const Word *word = find_word(BPEL_WORDS, G_N_ELEMENTS(BPEL_WORDS), element);
    return word != nullptr ? word->tag : (Tag){ROLE_UNKNOWN, ACTIVITY_EXTENSION};
}

bool is_yes(const XmlElement *element, const char *attribute)
{
    return g_strcmp0(xml_attribute(element, attribute), "yes") == 0;
}

bool language_is_xpath(const char *language)
{
    return language == nullptr || strstr(language, "xpath") != nullptr ||
           strstr(language, "XPath") != nullptr;
}

bool language_is_xpath_1(const char *language)
{
    return language == nullptr || g_str_has_suffix(language, ":xpath1.0") ||
           strstr(language, "REC-xpath-19991116") != nullptr ||
           g_str_has_suffix(language, "/TR/xpath");
}

const char *variable_attribute(const XmlElement *element, VariableAttribute which)
{
    static const char *const names[][2] = {
        [VARIABLE_PLAIN] = {"variable", "container"},
        [VARIABLE_INPUT] = {"inputVariable", "inputContainer"},
        [VARIABLE_OUTPUT] = {"outputVariable", "outputContainer"},
        [VARIABLE_FAULT] = {"faultVariable", "faultContainer"},
    };
    const char *name = xml_attribute(element, names[which][0]);
    if (name == nullptr)
        name = xml_attribute(element, names[which][1]);
    return name != nullptr && name[0] != '\0' && strcmp(name, "##opaque") != 0 ? name : nullptr;
}
