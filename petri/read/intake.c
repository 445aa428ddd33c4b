#include "petri/read/intake.h"

#include "petri/workflow.h"

#include <string.h>

enum { LONGEST_QUOTATION = 120 };

Intake intake_start(const char *file, const char *name, Findings *findings)
{
    return (Intake){
        .file = file,
        .findings = findings,
        .builder = builder_new(file, name),
        .places = symbols_new(0),
        .transitions = symbols_new(0),
        .line = 1,
    };
}

static void default_final_marking(Net *net)
{
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].final_tokens > 0)
            return;
    }
    uint32_t sinks = 0;
    for (Place p = 0; p < net->place_count; p++) {
        const bool is_sink = arcs_count(net_consumers(net, p)) == 0;
        net->places[p].final_tokens = is_sink;
        sinks += is_sink;
    }
    net->final_rule = sinks == 1 ? FINAL_EXACT : FINAL_SINKS;
}

/* Each arc in the file is within the limit, but those between the same nodes add up. */
static void refuse_heavy_arcs(Intake *intake, const Net *net, const Adjacency *lists)
{
    for (Transition t = 0; t < net->transition_count; t++) {
        FOR_ARCS (arc, adjacent(lists, t)) {
            if (arc->weight > TOKEN_LIMIT)
                intake_fail(intake, net_node_position(net, net->place_count + t).line,
                            "the arcs between this transition and one place weigh more than %d",
                            TOKEN_LIMIT);
        }
    }
}

Net *intake_end(Intake *intake)
{
    symbols_clear(&intake->places);
    symbols_clear(&intake->transitions);
    g_autoptr(Net) net = builder_finish(intake->builder);
    refuse_heavy_arcs(intake, net, &net->inputs);
    refuse_heavy_arcs(intake, net, &net->outputs);
    return intake->failed ? nullptr : g_steal_pointer(&net);
}

Net *intake_finish(Intake *intake)
{
    if (intake->places.count == 0)
        intake_fail(intake, 0, "the net has no place");
    Net *net = intake_end(intake);
    if (net != nullptr)
        default_final_marking(net);
    return net;
}

bool intake_fail(Intake *intake, uint32_t line, const char *format, ...)
{
    if (intake->failed)
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    findings_add(intake->findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){intake->file, line},
                 "%s", message);
    intake->failed = true;
    return false;
}

bool intake_refuse(Intake *intake, uint32_t line, const char *feature)
{
    return intake_fail(intake, line, "a place/transition net cannot express %s", feature);
}

bool intake_fail_on(Intake *intake, const char *before, Word word, const char *after)
{
    return intake_fail(intake, word.line, "%s '%.*s'%s", before,
                       (int)MIN(word.text.length, LONGEST_QUOTATION), word.text.start, after);
}

bool intake_accepts_text(Intake *intake, GBytes *content)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(content, &size);
    if (size == 0)
        return intake_fail(intake, 0, "the file is empty");
    intake->line_end = memchr(data, '\n', size) != nullptr ? '\n' : '\r';
    return memchr(data, '\0', size) == nullptr ||
           intake_fail(intake, 0, "the file holds NUL bytes; save it as UTF-8 text");
}

/* Gives the copy of the id, or nullptr if it is taken. */
static const char *declare(Intake *intake, Symbols *symbols, Word id, const char *kind)
{
    Symbol *symbol = symbols_enter(symbols, id.text);
    if (symbol->value != NO_NODE) {
        intake_fail_on(intake, kind, id, " is declared twice");
        return nullptr;
    }
    symbol->value = symbols->count - 1;
    return symbol->name.start =
               arena_strndup(builder_arena(intake->builder), id.text.start, id.text.length);
}

static Origin origin_of(Intake *intake, const char *kind, const char *id, const char *name,
                        uint32_t line)
{
    return (Origin){
        .kind = kind,
        .name = name == nullptr ? id : arena_strdup(builder_arena(intake->builder), name),
        .line = line,
        .parent = NO_NODE,
    };
}

Place intake_add_place(Intake *intake, Word id, const char *name)
{
    PlaceInfo info = {.id = declare(intake, &intake->places, id, "place")};
    if (info.id == nullptr)
        return NO_NODE;
    info.origin =
        builder_add_origin(intake->builder, origin_of(intake, "place", info.id, name, id.line));
    return builder_add_place(intake->builder, info);
}

Transition intake_add_transition(Intake *intake, Word id, const char *name)
{
    TransitionInfo info = {.id = declare(intake, &intake->transitions, id, "transition")};
    if (info.id == nullptr)
        return NO_NODE;
    const Origin origin = origin_of(intake, "transition", info.id, name, id.line);
    info.label = origin.name;
    info.origin = builder_add_origin(intake->builder, origin);
    return intake->transition = builder_add_transition(intake->builder, info);
}

Place intake_find_place(Intake *intake, Word id)
{
    const Place place = symbols_value(&intake->places, id.text);
    if (place == NO_NODE)
        intake_fail_on(intake, "place", id, " is not declared");
    return place;
}

bool intake_count(Intake *intake, Word digits, uint32_t *count)
{
    uint64_t value = 0;
    size_t length = 0;
    while (length < digits.text.length && g_ascii_isdigit(digits.text.start[length]) &&
           value <= TOKEN_LIMIT)
        value = 10 * value + (uint64_t)(digits.text.start[length++] - '0');
    *count = (uint32_t)value;
    return (length > 0 && length == digits.text.length && value <= TOKEN_LIMIT) ||
           intake_fail_on(intake, "expected a number from 0 to 2147483647, not", digits, "");
}

bool intake_use_place(Intake *intake, PlaceRole role, Word id, uint32_t count)
{
    const Place place = intake_find_place(intake, id);
    if (place == NO_NODE)
        return false;
    if (role == ROLE_MARKED) {
        uint32_t *tokens = &builder_place(intake->builder, place)->tokens;
        *tokens += count;
        return *tokens <= TOKEN_LIMIT ||
               intake_fail_on(intake, "place", id, " has too many tokens");
    }
    if (count > 0 && role == ROLE_INPUT)
        builder_add_input(intake->builder, intake->transition, place, count);
    else if (count > 0)
        builder_add_output(intake->builder, intake->transition, place, count);
    return true;
}
