#include "frontend/context/faults.h"

#include "support/order.h"

#include <string.h>

#define BY(source) (1U << SOURCE_##source)
#define BY_MESSAGES (BY(INBOUND) | BY(REPLY) | BY(INVOKE))
#define BY_EXPRESSIONS (BY(EXPRESSION) | BY(ALARM) | BY(ASSIGN) | BY(COUNTER))
#define BY_READERS \
    (BY_EXPRESSIONS | BY(VALIDATE) | BY(REPLY) | BY(INVOKE) | BY(THROWN_DATA) | BY(INITIALIZER))

typedef struct {
    const char *name;
    uint32_t sources;
} StandardFault;

/* Who can raise each standard fault, of any dialect. No source raises those that are modelled
 * exactly. */
static const StandardFault STANDARD_FAULTS[] = {
    {"ambiguousReceive", BY(INBOUND)},
    {"completionConditionFailure", BY(COUNTER)},
    {"conflictingReceive", BY(INBOUND)},
    {"conflictingRequest", BY(INBOUND)},
    {"correlationViolation", BY_MESSAGES},
    {"forcedTermination", 0},
    {"invalidBranchCondition", BY(COUNTER)},
    {"invalidExpressionValue", BY_EXPRESSIONS},
    {"invalidReply", BY(REPLY)},
    {"invalidVariables", BY(VALIDATE) | BY(ASSIGN) | BY_MESSAGES},
    {"joinFailure", 0},
    {"mismatchedAssignmentFailure", BY(ASSIGN) | BY_MESSAGES},
    {"missingReply", BY(SCOPE_END)},
    {"missingRequest", BY(REPLY)},
    {"repeatedCompensation", BY(COMPENSATE)},
    {"scopeInitializationFailure", BY(INITIALIZER) | BY(ALARM)},
    {"selectionFailure", BY_EXPRESSIONS | BY_MESSAGES | BY(INITIALIZER)},
    {"subLanguageExecutionFault", BY_EXPRESSIONS | BY_MESSAGES | BY(INITIALIZER)},
    {"uninitializedContainer", BY_READERS},
    {"uninitializedPartnerRole", BY(INVOKE) | BY(ASSIGN)},
    {"uninitializedVariable", BY_READERS},
    {"unsupportedReference", BY(ASSIGN)},
    {"xsltInvalidSource", BY_EXPRESSIONS},
    {"xsltStylesheetNotFound", BY_EXPRESSIONS},
};

/* Engines raise faults of their own namespaces at any activity that does some work. */
static const char *const ENGINE_SPACES[] = {
    "schemas.oracle.com",   "apache.org",     "sun.com",
    "active-endpoints.com", "activebpel.org", "jboss.org",
    "ibm.com/xmlns/prod",   "wso2.org",       "sap.com",
};
static const uint32_t PARTNER_SOURCES = BY(INVOKE) | BY(EXTENSION);
static const uint32_t WORKING_SOURCES = BY(THROWN_DATA) - 1;

/* An interned fault. */
typedef struct {
    Fault fault;
    uint32_t number;
    uint32_t sources;
    bool may_exit; /* a standard fault that exitOnStandardFault applies to */
} Entry;

/* The fault handlers of a scope that name faults with one local name, or "" for none. */
typedef struct {
    const Step *scope;
    const char *name;
    Steps handlers;
} Namesakes;

struct FaultBook {
    const Plan *plan;
    Arena *arena;
    GHashTable *entries;      /* of Entry, by content */
    GHashTable *signals;      /* of Signal, by its faults */
    GHashTable *caught_names; /* the local names that some catch has */
    GHashTable *namesakes;    /* of Namesakes, by scope and name */
    bool catches_by_type;     /* some catch has no name */
    bool exits_on_standard_faults;
    const Fault *other; /* stands for all that only catchAll catches */
};

struct Catchers {
    Catchers *outer;
    const Activity *scope;
    Faults caught[SOURCE_COUNT];
    bool known[SOURCE_COUNT];
};

static const Entry *entry_of(const Fault *fault)
{
    return (const Entry *)fault;
}

static bool same_name(QName a, QName b)
{
    return g_strcmp0(a.local, b.local) == 0 && (!a.local || g_strcmp0(a.space, b.space) == 0);
}

static guint hash_fault(const void *key)
{
    const Fault *fault = key;
    return fault->name.local == nullptr ? 0 : g_str_hash(fault->name.local);
}

static gboolean same_fault(const void *left, const void *right)
{
    const Fault *a = left, *b = right;
    return same_name(a->name, b->name) && a->has_data == b->has_data &&
           same_name(a->message_type, b->message_type) && same_name(a->element, b->element);
}

static guint hash_signal(const void *key)
{
    guint hash = 0;
    FOR_EACH (fault, ((const Signal *)key)->faults)
        hash = hash * 31 + entry_of(fault)->number;
    return hash;
}

static gboolean same_signal(const void *left, const void *right)
{
    const Faults a = ((const Signal *)left)->faults, b = ((const Signal *)right)->faults;
    return a.count == b.count && memcmp(a.items, b.items, a.count * sizeof(const Fault *)) == 0;
}

static guint hash_namesakes(const void *key)
{
    const Namesakes *namesakes = key;
    return 31 * g_str_hash(namesakes->name) + namesakes->scope->index;
}

static gboolean same_namesakes(const void *left, const void *right)
{
    const Namesakes *a = left, *b = right;
    return a->scope == b->scope && strcmp(a->name, b->name) == 0;
}

static const StandardFault *find_standard_fault(QName name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(STANDARD_FAULTS); i++) {
        if (qname_equal(name, (QName){BPEL_FAULT_SPACE, STANDARD_FAULTS[i].name}))
            return &STANDARD_FAULTS[i];
    }
    return nullptr;
}

bool fault_is_standard(QName name)
{
    return find_standard_fault(name) != nullptr;
}

static void classify(Entry *entry)
{
    const QName name = entry->fault.name;
    entry->sources = name.local == nullptr ? WORKING_SOURCES : PARTNER_SOURCES;
    if (name.local == nullptr || name.space == nullptr)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(ENGINE_SPACES); i++) {
        if (strstr(name.space, ENGINE_SPACES[i]) != nullptr)
            entry->sources = WORKING_SOURCES;
    }
    const StandardFault *standard = find_standard_fault(name);
    if (standard != nullptr) {
        entry->may_exit = standard->sources != 0;
        entry->sources = entry->may_exit ? standard->sources | BY(EXTENSION) : 0;
    }
}

static const Fault *intern(FaultBook *book, const Fault *fault)
{
    Entry *entry = g_hash_table_lookup(book->entries, fault);
    if (entry == nullptr) {
        entry = ARENA_NEW(book->arena, Entry, 1);
        *entry = (Entry){.fault = *fault, .number = g_hash_table_size(book->entries)};
        classify(entry);
        g_hash_table_add(book->entries, entry);
    }
    return &entry->fault;
}

/* The net carries only those differences between faults that something in the process sees. */
static const Fault *canonical(FaultBook *book, const Fault *fault)
{
    if (fault == nullptr)
        return book->other;
    fault = intern(book, fault);
    const bool seen =
        (fault->has_data && book->catches_by_type) ||
        (entry_of(fault)->may_exit && book->exits_on_standard_faults) ||
        (fault->name.local && g_hash_table_contains(book->caught_names, fault->name.local));
    return seen ? fault : book->other;
}

static void enter_handler(FaultBook *book, Step *handler)
{
    const char *name =
        handler->kind == ACTIVITY_CATCH ? handler->activity->fault->name.local : nullptr;
    const Namesakes key = {handler->parent, name != nullptr ? name : "", {}};
    Namesakes *namesakes = g_hash_table_lookup(book->namesakes, &key);
    if (namesakes == nullptr) {
        namesakes = arena_copy(book->arena, &key, sizeof key);
        g_hash_table_add(book->namesakes, namesakes);
    }
    ARENA_PUSH(book->arena, namesakes->handlers, handler);
}

FaultBook *fault_book_new(const Plan *plan)
{
    FaultBook *book = g_new(FaultBook, 1);
    *book = (FaultBook){
        .plan = plan,
        .arena = plan->arena,
        .entries = g_hash_table_new(hash_fault, same_fault),
        .signals = g_hash_table_new(hash_signal, same_signal),
        .caught_names = g_hash_table_new(g_str_hash, g_str_equal),
        .namesakes = g_hash_table_new(hash_namesakes, same_namesakes),
    };
    book->other = intern(book, &(Fault){});
    for (uint32_t i = 0; i < plan->process->activity_count; i++) {
        const Activity *activity = plan->process->activities[i];
        book->exits_on_standard_faults |= activity->exit_on_standard_fault;
        if (activity->kind == ACTIVITY_CATCH && activity->fault->name.local == nullptr)
            book->catches_by_type = true;
        else if (activity->kind == ACTIVITY_CATCH)
            g_hash_table_add(book->caught_names, (char *)activity->fault->name.local);
    }
    FOR_EACH (step, plan->steps) {
        if (step_is_fault_handler(step))
            enter_handler(book, step);
    }
    return book;
}

void fault_book_free(FaultBook *book)
{
    g_hash_table_unref(book->entries);
    g_hash_table_unref(book->signals);
    g_hash_table_unref(book->caught_names);
    g_hash_table_unref(book->namesakes);
    g_free(book);
}

/* Keeps the list ordered and free of repeats. */
static void faults_add(FaultBook *book, Faults *faults, const Fault *fault)
{
    uint32_t at = faults->count;
    while (at > 0 && entry_of(faults->items[at - 1])->number > entry_of(fault)->number)
        at--;
    if (at > 0 && faults->items[at - 1] == fault)
        return;
    ARENA_PUSH(book->arena, *faults, fault);
    memmove(&faults->items[at + 1], &faults->items[at],
            (faults->count - 1 - at) * sizeof(const Fault *));
    faults->items[at] = fault;
}

static Faults faults_copy(FaultBook *book, Faults faults)
{
    Faults copy = {};
    FOR_EACH (fault, faults)
        ARENA_PUSH(book->arena, copy, fault);
    return copy;
}

static const Signal *signal_of(FaultBook *book, Faults faults)
{
    if (faults.count == 0)
        return nullptr;
    const Signal wanted = {.kind = SIGNAL_FAULT, .faults = faults};
    Signal *signal = g_hash_table_lookup(book->signals, &wanted);
    if (signal == nullptr) {
        signal = arena_copy(book->arena, &wanted, sizeof wanted);
        g_hash_table_add(book->signals, signal);
    }
    return signal;
}

const Signal *signal_of_fault(FaultBook *book, const Fault *fault)
{
    Faults faults = {};
    faults_add(book, &faults, canonical(book, fault));
    return signal_of(book, faults);
}

const Signal *signal_of_standard_fault(FaultBook *book, const char *name)
{
    return signal_of_fault(book, &(Fault){.name = {BPEL_FAULT_SPACE, name}});
}

Catchers *catchers_push(FaultBook *book, Catchers *outer, const Activity *scope)
{
    if (!activity_handles_faults(scope))
        return outer;
    return arena_copy(book->arena, &(Catchers){.outer = outer, .scope = scope}, sizeof(Catchers));
}

/* For each handler, one fault that it catches, if the source can raise that. */
static Faults caught_faults(FaultBook *book, Catchers *catchers, FaultSource source)
{
    if (catchers == nullptr)
        return (Faults){};
    Faults *faults = &catchers->caught[source];
    if (catchers->known[source])
        return *faults;
    catchers->known[source] = true;
    *faults = faults_copy(book, caught_faults(book, catchers->outer, source));
    FOR_CHILDREN (part, catchers->scope) {
        if (!activity_is_fault_handler(part))
            continue;
        const Fault *fault = part->kind == ACTIVITY_CATCH ? intern(book, part->fault) : book->other;
        if (entry_of(fault)->sources & (1U << source))
            faults_add(book, faults, fault);
    }
    return *faults;
}

static Faults without_exiting_faults(FaultBook *book, Faults faults)
{
    Faults rest = {};
    FOR_EACH (fault, faults) {
        if (!entry_of(fault)->may_exit)
            ARENA_PUSH(book->arena, rest, fault);
    }
    return rest;
}

const Signal *signal_of_source(FaultBook *book, Catchers *catchers, FaultSource source,
                               const Activity *activity)
{
    const FaultModel model = book->plan->semantics.faults;
    if (model == FAULTS_EXPLICIT || (model == FAULTS_HANDLED && book->plan->semantics.open))
        return nullptr;
    Faults faults = caught_faults(book, catchers, source);
    if (model == FAULTS_HANDLED && activity->exit_on_standard_fault)
        faults = without_exiting_faults(book, faults);
    const uint32_t declared = source == SOURCE_INVOKE ? activity->message->fault_count : 0;
    const bool any = model == FAULTS_ALL && (WORKING_SOURCES & (1U << source));
    if (declared > 0 || any)
        faults = faults_copy(book, faults);
    for (uint32_t i = 0; i < declared; i++)
        faults_add(book, &faults, canonical(book, &activity->message->faults[i]));
    if (any) {
        const Fault standard = {.name = {BPEL_FAULT_SPACE, "subLanguageExecutionFault"}};
        faults_add(book, &faults, book->other);
        if (activity->exit_on_standard_fault)
            faults_add(book, &faults, canonical(book, &standard));
    }
    return signal_of(book, faults);
}

Signals signals_of_answers(FaultBook *book, Catchers *catchers, const Activity *invoke)
{
    const Message *message = invoke->message;
    Signals signals = {};
    for (uint32_t i = 0; i < message->fault_count; i++)
        signals_add(book->arena, &signals, signal_of_fault(book, &message->faults[i]));
    if (message->definition != nullptr)
        return signals;
    const Faults caught = caught_faults(book, catchers, SOURCE_INVOKE);
    FOR_EACH (fault, caught) {
        if (fault->name.local == nullptr || entry_of(fault)->sources == PARTNER_SOURCES)
            signals_add(book->arena, &signals, signal_of_fault(book, fault));
    }
    signals_add(book->arena, &signals, signal_of_fault(book, nullptr));
    return signals;
}

void signals_add(Arena *arena, Signals *signals, const Signal *signal)
{
    FOR_EACH (present, *signals) {
        if (present == signal)
            return;
    }
    if (signal != nullptr)
        ARENA_PUSH(arena, *signals, signal);
}

Signals signals_at(FaultBook *book, const Signal *signal, const Activity *activity)
{
    Signals signals = {};
    if (signal != nullptr && signal->kind == SIGNAL_FAULT && activity != nullptr &&
        activity->exit_on_standard_fault) {
        const Faults rest = without_exiting_faults(book, signal->faults);
        if (rest.count < signal->faults.count)
            signals_add(book->arena, &signals, book->plan->exit);
        signal = signal_of(book, rest);
    }
    signals_add(book->arena, &signals, signal);
    return signals;
}

/* The order in which handlers are tried (F3 to F6). */
typedef enum {
    MATCH_NAME_AND_TYPE,
    MATCH_NAME_AND_PART,
    MATCH_NAME,
    MATCH_TYPE,
    MATCH_PART,
    MATCH_ALL,
    MATCH_NONE,
} Rank;

typedef struct {
    Rank rank;
    bool sure;         /* false where a type is not known */
    uint32_t distance; /* the substitution groups between the data and the catch's element */
} Match;

static bool is_closer(Match a, Match b)
{
    return a.rank != b.rank ? a.rank < b.rank : a.distance < b.distance;
}

static Answer same_type(const Plan *plan, const Fault *caught, const Fault *raised,
                        uint32_t *distance)
{
    const bool by_message = caught->message_type.local != nullptr;
    const QName wanted = by_message ? caught->message_type : caught->element;
    const QName found = by_message ? raised->message_type : raised->element;
    if (wanted.local != nullptr && found.local != nullptr) {
        const bool fits = by_message
                              ? same_name(wanted, found)
                              : imports_may_substitute(plan->arena, &plan->process->imports, found,
                                                       wanted, distance) == ANSWER_YES;
        return fits ? ANSWER_YES : ANSWER_NO;
    }
    if (wanted.local == nullptr && same_fault(caught, raised))
        return ANSWER_YES;
    return by_message && raised->element.local != nullptr ? ANSWER_NO : ANSWER_UNKNOWN;
}

static bool has_catch_all(const Activity *scope)
{
    FOR_CHILDREN (part, scope) {
        if (part->kind == ACTIVITY_CATCH_ALL)
            return true;
    }
    return false;
}

static Match match(const Plan *plan, const Step *handler, const Fault *raised)
{
    const Match none = {MATCH_NONE, false, 0};
    if (handler->kind != ACTIVITY_CATCH)
        return handler->kind == ACTIVITY_CATCH_ALL ? (Match){MATCH_ALL, true, 0} : none;
    const Fault *caught = handler->activity->fault;
    const bool named = caught->name.local != nullptr;
    if (named && !same_name(caught->name, raised->name))
        return none;
    if (!caught->has_data && !named) /* the engines that accept it take it for a catchAll */
        return (Match){MATCH_PART, !has_catch_all(handler->activity->parent), 0};
    if (!caught->has_data)
        return raised->has_data && plan->process->dialect == DIALECT_1_1
                   ? none
                   : (Match){MATCH_NAME, true, 0};
    uint32_t distance = 0;
    const Answer typed = raised->has_data ? same_type(plan, caught, raised, &distance) : ANSWER_NO;
    if (typed == ANSWER_NO)
        return none;
    const bool by_part =
        caught->message_type.local == nullptr && raised->message_type.local != nullptr;
    const Rank rank = named ? (by_part ? MATCH_NAME_AND_PART : MATCH_NAME_AND_TYPE)
                            : (by_part ? MATCH_PART : MATCH_TYPE);
    return (Match){rank, typed == ANSWER_YES, distance};
}

/* The first handler with the closest match that is sure to catch a fault. */
typedef struct {
    Step *handler; /* or nullptr */
    Match match;
} Best;

static void consider(const Plan *plan, Best *best, Step *handler, const Fault *fault)
{
    const Match found = match(plan, handler, fault);
    if (found.sure && is_closer(found, best->match))
        *best = (Best){handler, found};
}

static Steps handlers_named(const FaultBook *book, const Step *scope, const char *name)
{
    const Namesakes *found =
        name != nullptr ? g_hash_table_lookup(book->namesakes, &(Namesakes){scope, name, {}})
                        : nullptr;
    return found != nullptr ? found->handlers : (Steps){};
}

typedef struct {
    Step *handler;
    const Fault *fault;
} Catch;

/* Appends a Catch for each handler that may take the fault. False if none is sure to. */
static bool find_catches(const FaultBook *book, const Step *scope, const Fault *fault,
                         GArray *catches)
{
    const Steps candidates[] = {handlers_named(book, scope, fault->name.local),
                                handlers_named(book, scope, "")};
    Best best = {.match.rank = MATCH_NONE};
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        FOR_EACH (handler, candidates[i])
            consider(book->plan, &best, handler, fault);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        FOR_EACH (handler, candidates[i]) {
            const Match found = match(book->plan, handler, fault);
            if (handler == best.handler || (!found.sure && is_closer(found, best.match)))
                g_array_append_vals(catches, &(Catch){handler, fault}, 1);
        }
    }
    return best.handler != nullptr;
}

static int compare_catches(const void *left, const void *right)
{
    return compare_numbers(&((const Catch *)left)->handler->index,
                           &((const Catch *)right)->handler->index);
}

const Signal *route_to_handlers(FaultBook *book, const Signal *raised, const Signal *signal,
                                Step *scope)
{
    g_autoptr(GArray) catches = g_array_new(false, false, sizeof(Catch));
    Faults uncaught = {};
    FOR_EACH (fault, signal->faults) {
        if (!find_catches(book, scope, fault, catches))
            faults_add(book, &uncaught, fault);
    }
    g_array_sort(catches, compare_catches);
    for (guint i = 0; i < catches->len;) {
        Step *handler = g_array_index(catches, Catch, i).handler;
        Faults caught = {};
        for (; i < catches->len && g_array_index(catches, Catch, i).handler == handler; i++)
            faults_add(book, &caught, g_array_index(catches, Catch, i).fault);
        const Route route = {raised, handler, signal_of(book, caught)};
        ARENA_PUSH(book->arena, scope->routes, route);
        signals_add(book->arena, &handler->caught, route.as);
    }
    return signal_of(book, uncaught);
}

Step *catcher_of_termination(const Plan *plan, const Step *scope)
{
    if (plan->process->dialect != DIALECT_1_1)
        return nullptr;
    const Fault forced = {.name = {BPEL_FAULT_SPACE, "forcedTermination"}};
    Best best = {.match.rank = MATCH_NONE};
    FOR_CHILDREN (handler, scope)
        consider(plan, &best, handler, &forced);
    return best.handler != nullptr && !best.handler->implicit ? best.handler : nullptr;
}
