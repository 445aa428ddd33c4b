/* The static-analysis rules of WS-BPEL 2.0, which has no SA00049, and the anti-patterns. */
#pragma once

#define STANDARD_RULES(RULE)                                                                       \
    RULE(SA00001, "SA00001", "A port type in use has no operation that starts with an output")     \
    RULE(SA00002, "SA00002", "A port type does not overload an operation name")                    \
    RULE(SA00003, "SA00003", "With exitOnStandardFault, no catch names a standard fault")          \
    RULE(SA00004, "SA00004", "The engine must support each expression and query language")         \
    RULE(SA00005, "SA00005", "An activity's portType is that of its partner link's role")          \
    RULE(SA00006, "SA00006", "rethrow stands in a fault handler")                                  \
    RULE(SA00007, "SA00007",                                                                       \
         "compensateScope stands in a fault, compensation or termination handler")                 \
    RULE(SA00008, "SA00008", "compensate stands in a fault, compensation or termination handler")  \
    RULE(SA00009, "SA00009", "The engine must support each mandatory extension")                   \
    RULE(SA00010, "SA00010", "What the process uses of WSDL and XML Schema is imported")           \
    RULE(SA00011, "SA00011", "An import states the target namespace of its file")                  \
    RULE(SA00012, "SA00012", "An import of a file with a target namespace states it")              \
    RULE(SA00013, "SA00013", "An import's importType matches its file")                            \
    RULE(SA00014, "SA00014", "Imported files do not define one name twice")                        \
    RULE(SA00015, "SA00015", "An executable process has a start activity")                         \
    RULE(SA00016, "SA00016", "A partner link has a role")                                          \
    RULE(SA00017, "SA00017", "initializePartnerRole comes with a partnerRole")                     \
    RULE(SA00018, "SA00018", "A scope declares a partner link name once")                          \
    RULE(SA00019, "SA00019", "A property has a type or an element, not both")                      \
    RULE(SA00020, "SA00020", "A property alias names a message part, a type or an element")        \
    RULE(SA00021, "SA00021", "A property has an alias for each type that it is used with")         \
    RULE(SA00022, "SA00022", "A property has one alias for a type")                                \
    RULE(SA00023, "SA00023", "A scope declares a variable name once")                              \
    RULE(SA00024, "SA00024", "A variable name has no dot")                                         \
    RULE(SA00025, "SA00025", "A variable has one of messageType, type and element")                \
    RULE(SA00026, "SA00026", "An initializer that runs before the start activity is idempotent")   \
    RULE(SA00027, "SA00027", "An expression has no path without a variable")                       \
    RULE(SA00028, "SA00028", "A join condition calls no function of BPEL")                         \
    RULE(SA00029, "SA00029", "A property alias query uses no variable and no function of BPEL")    \
    RULE(SA00030, "SA00030", "The arguments of getVariableProperty are string literals")           \
    RULE(SA00031, "SA00031", "getVariableProperty names its property by a QName")                  \
    RULE(SA00032, "SA00032", "A from or to has one of the standard's forms")                       \
    RULE(SA00033, "SA00033", "The expression of a to starts at a variable")                        \
    RULE(SA00034, "SA00034", "Only a message variable has parts")                                  \
    RULE(SA00035, "SA00035", "A copy from myRole has a partner link with that role")               \
    RULE(SA00036, "SA00036", "A copy from partnerRole has a partner link with that role")          \
    RULE(SA00037, "SA00037", "A copy to a partner link has one with a partnerRole")                \
    RULE(SA00038, "SA00038", "A literal is text or a single element")                              \
    RULE(SA00039, "SA00039", "doXslTransform names its style sheet by a string literal")           \
    RULE(SA00040, "SA00040", "The parameters of doXslTransform come in pairs")                     \
    RULE(SA00041, "SA00041", "doXslTransform names each parameter by a literal QName")             \
    RULE(SA00042, "SA00042", "keepSrcElementName copies an element to an element")                 \
    RULE(SA00043, "SA00043", "A whole message is copied to a message of its own type")             \
    RULE(SA00044, "SA00044", "A scope declares a correlation set name once")                       \
    RULE(SA00045, "SA00045", "The properties of a correlation set have simple types")              \
    RULE(SA00046, "SA00046",                                                                       \
         "An invoke's correlation has a pattern if and only if a response comes")                  \
    RULE(SA00047, "SA00047",                                                                       \
         "A message activity has a variable or parts for each message with content")               \
    RULE(SA00048, "SA00048", "An invoke's variables fit the operation's messages")                 \
    RULE(SA00050, "SA00050", "toParts fills each part of the message")                             \
    RULE(SA00051, "SA00051", "An invoke has an inputVariable or toParts, not both")                \
    RULE(SA00052, "SA00052", "An invoke has an outputVariable or fromParts, not both")             \
    RULE(SA00053, "SA00053", "A fromPart names a part of the message")                             \
    RULE(SA00054, "SA00054", "A toPart names a part of the message")                               \
    RULE(SA00055, "SA00055", "A receive has a variable or fromParts, not both")                    \
    RULE(SA00056, "SA00056", "Nothing runs before or beside the start activities")                 \
    RULE(SA00057, "SA00057", "Start activities that correlate share a set, and join it")           \
    RULE(SA00058, "SA00058", "The variable of a receive or reply fits the operation's message")    \
    RULE(SA00059, "SA00059", "A reply has a variable or toParts, not both")                        \
    RULE(SA00060, "SA00060",                                                                       \
         "Requests that are open together on one operation name their message exchanges")          \
    RULE(SA00061, "SA00061", "A message exchange is declared around the activities that name it")  \
    RULE(SA00062, "SA00062", "A pick that creates the instance has no onAlarm")                    \
    RULE(SA00063, "SA00063", "An onMessage has a variable or fromParts, not both")                 \
    RULE(SA00064, "SA00064", "A flow declares a link name once")                                   \
    RULE(SA00065, "SA00065", "A source or target names a link of a flow around it")                \
    RULE(SA00066, "SA00066", "A link has one source and one target")                               \
    RULE(SA00067, "SA00067", "Two activities are joined by one link at most")                      \
    RULE(SA00068, "SA00068", "An activity is the source of a link once")                           \
    RULE(SA00069, "SA00069", "An activity is the target of a link once")                           \
    RULE(SA00070, "SA00070",                                                                       \
         "A link stays inside its loop, event handler or compensation handler")                    \
    RULE(SA00071, "SA00071",                                                                       \
         "A link only leaves a fault or termination handler, and then its scope too")              \
    RULE(SA00072, "SA00072", "Links form no cycle")                                                \
    RULE(SA00073, "SA00073", "A join condition is a Boolean function of the incoming links")       \
    RULE(SA00074, "SA00074", "The counter values and branches of a forEach are unsigned integers") \
    RULE(SA00075, "SA00075", "A forEach waits for no more branches than it has")                   \
    RULE(SA00076, "SA00076", "The scope of a forEach does not declare its counter again")          \
    RULE(SA00077, "SA00077", "compensateScope names a scope directly inside the handler's own")    \
    RULE(SA00078, "SA00078", "compensateScope names a scope or invoke that has a handler")         \
    RULE(SA00079, "SA00079", "The outermost scope in a handler has no compensation handler")       \
    RULE(SA00080, "SA00080", "faultHandlers holds a handler")                                      \
    RULE(SA00081, "SA00081", "A catch has a fault variable if and only if it has one type for it") \
    RULE(SA00082, "SA00082", "Peer scopes do not depend on each other in a circle")                \
    RULE(SA00083, "SA00083", "eventHandlers holds a handler")                                      \
    RULE(SA00084, "SA00084",                                                                       \
         "An onEvent's partner link, sought in its own scope first, offers the operation")         \
    RULE(SA00085, "SA00085", "An onEvent with fromParts has no variable and no type")              \
    RULE(SA00086, "SA00086",                                                                       \
         "The scope of an onEvent does not declare the event's variables again")                   \
    RULE(SA00087, "SA00087", "An onEvent's variable fits the operation's input")                   \
    RULE(SA00088, "SA00088",                                                                       \
         "An onEvent's correlation sets, sought in its own scope first, fit its message")          \
    RULE(SA00089, "SA00089", "An onEvent's message exchange is declared in or around its scope")   \
    RULE(SA00090, "SA00090", "An onEvent's variable has a messageType or an element")              \
    RULE(SA00091, "SA00091", "An isolated scope holds no other")                                   \
    RULE(SA00092, "SA00092", "The scopes directly inside a scope have different names")            \
    RULE(SA00093, "SA00093", "No two catches of a scope are for the same fault")                   \
    RULE(SA00094, "SA00094", "keepSrcElementName keeps within the target's substitution group")    \
    RULE(SA00095, "SA00095", "An onEvent's variable is used only inside the event's scope")

#define ANTI_PATTERN_RULES(RULE)                                                              \
    RULE(AP1, "AP1", "An exit has a successor in its sequence")                               \
    RULE(AP2, "AP2", "An exit ends a while in its first round")                               \
    RULE(AP3, "AP3", "An exit ends a repeatUntil in its first round")                         \
    RULE(AP4, "AP4", "An exit cuts off the other branches of a flow")                         \
    RULE(AP5, "AP5", "An exit cuts off other branches of a flow with conditional links")      \
    RULE(AP6, "AP6", "A scope's handler ends the process from one branch of a flow")          \
    RULE(AP7, "AP7", "A scope's handler ends the process from a flow with conditional links") \
    RULE(AP8, "AP8", "Each branch of a choice exits, though more is to follow")               \
    RULE(AP9, "AP9", "An exit cuts off the other instances of a parallel forEach")            \
    RULE(AP10, "AP10", "A scope's handler ends the process from a parallel forEach")
