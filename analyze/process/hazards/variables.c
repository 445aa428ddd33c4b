/* Variables that are read before they are set (M11, M12), or used by parallel branches. */
#include "analyze/process/hazards/pairs.h"
#include "analyze/process/hazards/reliance.h"
#include "analyze/process/hazards/steering.h"

#include <string.h>

/* One copy of a declared variable. */
typedef struct Instance {
    const Declaration *declaration;
    const Step *owner;
    Uses uses;   /* by transition, and within one in their order */
    Facts parts; /* that it has a value: in any part, then in each that is read */
    struct {
        const char **items;
        uint32_t count;
    } part_names;
    struct Instance *next;
} Instance;

typedef struct {
    Inquiry *inquiry;
    Instance **instances;   /* for each declaration, a list */
    Indices writes_unknown; /* transitions that may set any variable */
    Answer updates_read;    /* does a write through a query need a value to change? */
    struct {
        const Step **items;
        uint32_t count;
    } failing; /* the assigns that never find a value */
} Survey;

static Instance *instance_of(Survey *s, const Declaration *declaration, const Step *user)
{
    const Step *owner = declaring_step(user, declaration);
    Instance **link = &s->instances[declaration->index];
    while (*link != nullptr && (*link)->owner != owner)
        link = &(*link)->next;
    if (*link == nullptr)
        *link =
            arena_copy(s->inquiry->arena, &(Instance){.declaration = declaration, .owner = owner},
                       sizeof(Instance));
    return *link;
}

static void add_uses(Survey *s, Transition t, Accesses accesses)
{
    const Step *step = inquiry_step(s->inquiry, t);
    FOR_EACH (access, accesses) {
        Instance *instance = instance_of(s, access.variable, step);
        ARENA_PUSH(s->inquiry->arena, instance->uses, ((Use){t, step, access}));
    }
}

static void add_reads(Survey *s, Transition t, const Expression *expression)
{
    if (expression != nullptr)
        add_uses(s, t, expression->reads);
}

static void survey_transition(Survey *s, Transition t)
{
    const Meaning meaning = s->inquiry->subject->meanings[t];
    if (meaning.step == nullptr)
        return;
    const Activity *activity = meaning.step->activity;
    switch (meaning.event) {
    case EVENT_RAISE:
    case EVENT_PERFORM:
    case EVENT_ENTER:
        if (meaning.event == EVENT_RAISE && activity->kind != ACTIVITY_THROW)
            break;
        add_uses(s, t, activity->accesses);
        add_reads(s, t, activity->condition);
        if (activity->writes_unknown)
            ARENA_PUSH(s->inquiry->arena, s->writes_unknown, t);
        break;
    case EVENT_HANDLE:
        if (meaning.step->kind == ACTIVITY_CATCH)
            add_uses(s, t, activity->accesses);
        break;
    case EVENT_BRANCH:
        add_reads(s, t,
                  activity->kind == ACTIVITY_BRANCH ? activity->condition
                  : meaning.step->parent->implicit  ? activity->skip_condition
                                                    : nullptr);
        break;
    case EVENT_REPEAT:
        add_reads(s, t,
                  activity->counter == nullptr ? activity->condition : activity->counter->first);
        add_reads(s, t, activity->counter == nullptr ? nullptr : activity->counter->last);
        break;
    case EVENT_LINKS:
        FOR_EACH (link, meaning.step->sources)
            add_reads(s, t, link->link->condition);
        break;
    default:
        break;
    }
}

/* nullptr stands for the whole variable. */
static bool parts_overlap(const char *a, const char *b)
{
    return a == nullptr || b == nullptr || strcmp(a, b) == 0;
}

/* A message must be whole to be sent; a copy takes the parts that there are. */
static bool needs_every_part(const Use *use)
{
    const ActivityKind kind = use->step->kind;
    return use->access.part == nullptr && use->access.variable->message != nullptr &&
           (kind == ACTIVITY_INVOKE || kind == ACTIVITY_REPLY);
}

static bool is_read(const Survey *s, const Use *use)
{
    return use->access.kind == ACCESS_READ ||
           (use->access.kind == ACCESS_UPDATE && s->updates_read != ANSWER_NO);
}

static void add_fact(Survey *s, Instance *instance, const char *part)
{
    Arena *arena = s->inquiry->arena;
    FOR_EACH (known, instance->part_names) {
        if (g_strcmp0(known, part) == 0)
            return;
    }
    Fact *fact = ARENA_NEW(arena, Fact, 1);
    ARENA_PUSH(arena, instance->part_names, part);
    ARENA_PUSH(arena, instance->parts, fact);
    FOR_EACH (use, instance->uses) {
        const bool just_set =
            fact->sets.count > 0 && fact->sets.items[fact->sets.count - 1] == use.transition;
        const bool needs_it =
            needs_every_part(&use) ? part != nullptr : g_strcmp0(use.access.part, part) == 0;
        if (is_read(s, &use) && needs_it && !just_set)
            ARENA_PUSH(arena, fact->needed,
                       ((Question){use.transition, NO_NODE, arena_copy(arena, &use, sizeof use)}));
        if (use.access.kind != ACCESS_READ && parts_overlap(use.access.part, part) && !just_set)
            ARENA_PUSH(arena, fact->sets, use.transition);
    }
}

static void add_facts(Survey *s, Instance *instance)
{
    const Definition *message = instance->declaration->message;
    if (instance->declaration->implicit || instance->declaration->external ||
        (message != nullptr && message->part_count == 0))
        return;
    FOR_EACH (use, instance->uses) {
        for (uint32_t i = 0; needs_every_part(&use) && is_read(s, &use) && i < message->part_count;
             i++)
            add_fact(s, instance, message->parts[i].name);
        if (!needs_every_part(&use) && is_read(s, &use))
            add_fact(s, instance, use.access.part);
    }
}

static const char *describe_variable(const Inquiry *inquiry, const Declaration *variable,
                                     const char *part)
{
    const bool one_part = variable->message != nullptr && variable->message->part_count == 1;
    if (part == nullptr || one_part)
        return arena_printf(inquiry->arena, "variable '%s'", variable->name);
    return arena_printf(inquiry->arena, "part '%s' of variable '%s'", part, variable->name);
}

static Witness find_early_access(Inquiry *inquiry, const Fact *fact, AccessKind kind)
{
    Questions questions = {};
    FOR_EACH (question, fact->needed) {
        if (((const Use *)question.about)->access.kind == kind)
            ARENA_PUSH(inquiry->arena, questions, question);
    }
    return find_witness(inquiry, RULE_UNINITIALIZED_VARIABLE, fact, questions, RELY_ON_LIKELY);
}

/* A variable that nothing writes may stand for no data. Without its WSDL it may have no parts, and
 * Oracle calls an operation that has no parameters with such a variable. */
static bool may_need_no_value(const Survey *s, const Instance *instance, const Use *read)
{
    const Declaration *variable = instance->declaration;
    const ActivityKind kind = read->step->kind;
    if (kind != ACTIVITY_INVOKE && kind != ACTIVITY_REPLY)
        return false;
    FOR_EACH (use, instance->uses) {
        if (use.access.kind != ACCESS_READ)
            return false;
    }
    return (variable->message_type.local != nullptr && variable->message == nullptr) ||
           (kind == ACTIVITY_INVOKE &&
            xml_sees_namespace(s->inquiry->subject->process->root->element, "oracle.com"));
}

static bool report_early_read(Survey *s, const Instance *instance, const Fact *fact,
                              const char *variable)
{
    Inquiry *inquiry = s->inquiry;
    g_auto(Witness) witness = find_early_access(inquiry, fact, ACCESS_READ);
    if (witness.run == nullptr)
        return false;
    const Use *use = witness.question.about;
    const Step *step = use->step;
    const bool certain = severity_of(inquiry, fact, &witness) == SEVERITY_ERROR;
    const bool excused = may_need_no_value(s, instance, use);
    const Hazard hazard = {RULE_UNINITIALIZED_VARIABLE,
                           certain && !excused ? SEVERITY_ERROR : SEVERITY_WARNING, step->activity,
                           excused
                               ? "nothing sets it, which will do only if the message needs no data"
                               : "set it on this path too, or give it an initial value",
                           use->access.variable->name};
    if (hazard.severity == SEVERITY_ERROR && step->kind == ACTIVITY_ASSIGN)
        ARENA_PUSH(inquiry->arena, s->failing, step);
    report_witness(inquiry, &witness, hazard, "%s %s %s before it has a value",
                   describe(inquiry, step->activity), certain ? "reads" : "can read", variable);
    return true;
}

static bool report_early_update(const Survey *s, const Fact *fact, const char *variable)
{
    g_auto(Witness) witness = find_early_access(s->inquiry, fact, ACCESS_UPDATE);
    if (witness.run == nullptr)
        return false;
    const Use *use = witness.question.about;
    const bool strict = s->updates_read == ANSWER_YES;
    const Hazard hazard = {RULE_UNINITIALIZED_VARIABLE, strict ? SEVERITY_WARNING : SEVERITY_NOTE,
                           use->step->activity,
                           "a query needs something to select: copy a literal to it first",
                           use->access.variable->name};
    report_witness(s->inquiry, &witness, hazard, "%s can write into %s before it has a value%s",
                   describe(s->inquiry, hazard.at), variable,
                   strict ? "" : ", which only some engines allow");
    return true;
}

static bool is_written_by_parts(const Instance *instance)
{
    FOR_EACH (use, instance->uses) {
        if (use.access.kind != ACCESS_READ && use.access.part != nullptr)
            return true;
    }
    return false;
}

static bool report_uninitialized(Survey *s, const Instance *instance)
{
    for (uint32_t i = 0; i < instance->parts.count; i++) {
        Fact *fact = instance->parts.items[i];
        if (fact->needed.count == 0)
            continue;
        if (!inquiry_takes(s->inquiry, RULE_UNINITIALIZED_VARIABLE))
            return false;
        FOR_EACH (t, s->writes_unknown)
            ARENA_PUSH(s->inquiry->arena, fact->sets, t);
        trust_steered_guards(s->inquiry, fact);
        obscure_ways_around(s->inquiry, fact);
        const char *variable = describe_variable(
            s->inquiry, instance->declaration,
            is_written_by_parts(instance) ? instance->part_names.items[i] : nullptr);
        if (report_early_read(s, instance, fact, variable) ||
            report_early_update(s, fact, variable))
            return true;
    }
    return false;
}

static const Step *isolation_of(const Step *step)
{
    while (step != nullptr && (step->scope == nullptr || !step->activity->isolated))
        step = step->parent;
    return step;
}

/* Queries may well select different nodes, so a write through one races only with a use of the
 * whole value. */
static bool race(const Use *writer, const Use *other)
{
    const Step *ours = isolation_of(writer->step), *theirs = isolation_of(other->step);
    if (!parts_overlap(writer->access.part, other->access.part) ||
        (ours != nullptr && theirs != nullptr && ours != theirs))
        return false;
    const bool sends = other->step->activity->message != nullptr;
    return writer->access.kind == ACCESS_WRITE || other->access.kind == ACCESS_WRITE || sends;
}

static bool report_race(Inquiry *inquiry, const Instance *instance)
{
    g_auto(Witness) witness = find_clash(inquiry, RULE_DATA_RACE, instance->uses, race);
    if (witness.run == nullptr)
        return false;
    const UsePair *pair = witness.question.about;
    const Activity *writer = pair->first->step->activity;
    const Hazard hazard = {
        RULE_DATA_RACE, SEVERITY_WARNING, writer,
        "declare the variable inside the branch, order the two, or put each in an isolated scope",
        instance->declaration->name};
    report_witness(inquiry, &witness, hazard, "%s writes %s, and %s can %s it at the same time",
                   describe(inquiry, writer),
                   describe_variable(inquiry, instance->declaration, pair->first->access.part),
                   describe_other(inquiry, pair),
                   pair->second->access.kind == ACCESS_READ ? "read" : "write");
    return true;
}

static bool names_any(const Process *process, const char *const *domains)
{
    const XmlElement *root = process->root->element;
    const char *own = xml_attribute(root, "targetNamespace");
    for (; *domains != nullptr; domains++) {
        if (xml_sees_namespace(root, *domains) ||
            (own != nullptr && strstr(own, *domains) != nullptr))
            return true;
    }
    return false;
}

/* Some engines create whatever a query's path lacks, and so did those of BPEL 1.1. A process for
 * one that follows the standard shows it by its namespaces, or by filling in XML literals. */
static Answer updates_read(const Process *process)
{
    static const char *const lenient[] = {"oracle.com",    "sun.com",        "netbeans.org",
                                          "seebeyond.com", "activebpel.org", "active-endpoints.com",
                                          "ibm.com",       "intalio.com",    nullptr};
    static const char *const strict[] = {"apache.org", "eclipse.org", "jboss.org", "wso2.org",
                                         nullptr};
    if (process->dialect == DIALECT_1_1 || process->draft || names_any(process, lenient))
        return ANSWER_NO;
    FOR_EACH (copy, process->copies) {
        const XmlElement *from = copy->from.element;
        const XmlElement *literal = from == nullptr ? nullptr : xml_child(from, "literal");
        if (literal != nullptr && literal->first_child != nullptr)
            return ANSWER_YES;
    }
    return names_any(process, strict) ? ANSWER_YES : ANSWER_UNKNOWN;
}

/* Not if values may come from where the model cannot see. */
static bool knows_all_writes(const Process *process)
{
    for (uint32_t i = 0; i < process->activity_count; i++) {
        if (process->activities[i]->kind == ACTIVITY_CALL && process->activities[i]->writes_unknown)
            return false;
    }
    return !process->abstract;
}

/* One finding of each kind for each declaration: the first fault ends the run. */
void find_variable_hazards(Inquiry *inquiry)
{
    const Process *process = inquiry->subject->process;
    const uint32_t count = process->declarations.count;
    Survey s = {inquiry, ARENA_NEW(inquiry->arena, Instance *, count),
                .updates_read = updates_read(process)};
    for (Transition t = 0; t < inquiry->subject->net->transition_count; t++) {
        if (inquiry_may_fire(inquiry, t))
            survey_transition(&s, t);
    }
    Facts facts = {};
    for (uint32_t i = knows_all_writes(process) ? 0 : count; i < count; i++) {
        for (Instance *instance = s.instances[i]; instance != nullptr; instance = instance->next) {
            add_facts(&s, instance);
            FOR_EACH (fact, instance->parts)
                ARENA_PUSH(inquiry->arena, facts, fact);
        }
    }
    sift_facts(inquiry, facts, s.writes_unknown);
    for (uint32_t i = 0; i < count; i++) {
        bool uninitialized = false, races = false;
        for (const Instance *instance = s.instances[i]; instance != nullptr;
             instance = instance->next) {
            uninitialized = uninitialized || report_uninitialized(&s, instance);
            races = races || report_race(inquiry, instance);
        }
    }
    FOR_EACH (step, s.failing)
        doom_step(inquiry, step, "uninitializedVariable");
}
