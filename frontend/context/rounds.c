#include "frontend/context/rounds.h"

/* Each counted round costs a place. */
enum { MOST_COUNTED = 32 };

/* An expression that must be an unsignedInt. */
typedef struct {
    bool known;
    double value;
} Bound;

static Bound bound(const Expression *expression, Rounds *rounds)
{
    Bound result = {};
    result.known = expression != nullptr && expression_number(expression, &result.value);
    if (result.known && !is_unsigned_int(result.value))
        rounds->invalid = "invalidExpressionValue";
    return result;
}

static Bound iterations(const Counter *counter, Rounds *rounds)
{
    const Bound first =
        counter->first == nullptr ? (Bound){true, 1} : bound(counter->first, rounds);
    const Bound last = bound(counter->last, rounds);
    return (Bound){first.known && last.known, MAX(last.value - first.value + 1, 0)};
}

static void apply_quota(Rounds *rounds, const Counter *counter, uint32_t quota)
{
    const bool needs_all = rounds->exact && rounds->least == quota;
    if (!rounds->counts_failures && (needs_all || !counter->parallel)) {
        rounds->least = quota;
        rounds->exact = true;
    } else {
        rounds->least = MAX(rounds->least, quota);
        rounds->quota = quota;
    }
}

static void apply_completion_condition(Rounds *rounds, const Activity *loop, Bound quota)
{
    /* A quota of none is met at once on some engines, and as the first branch ends on others. */
    const bool none = quota.known && quota.value == 0;
    rounds->counts_failures =
        loop->counter->successful_only && activity_handles_faults(loop->body) && !none;
    /* A skip condition stands between the loop and its scope, and hides how that has ended. */
    const bool hidden = rounds->counts_failures && loop->body->skip_condition != nullptr;
    const bool counted = quota.known && quota.value <= MOST_COUNTED && !hidden;
    rounds->may_end_early = none || !counted;
    if (counted)
        apply_quota(rounds, loop->counter, MAX((uint32_t)quota.value, 1));
}

Rounds rounds_of(const Activity *loop, Findings *findings)
{
    Rounds rounds = {};
    const bool has_quota = loop->counter->branches != nullptr;
    const Bound count = iterations(loop->counter, &rounds);
    const Bound quota = bound(loop->counter->branches, &rounds);
    rounds.reads_data = !count.known || (has_quota && !quota.known);
    if (rounds.invalid == nullptr && count.known && quota.known && quota.value > count.value)
        rounds.invalid = "invalidBranchCondition";
    if (rounds.invalid != nullptr)
        return rounds;

    if (count.known) {
        rounds.exact = count.value <= MOST_COUNTED;
        rounds.least = rounds.exact ? (uint32_t)count.value : 1;
    }
    if (has_quota && !(count.known && count.value == 0))
        apply_completion_condition(&rounds, loop, quota);
    if (!rounds.exact && (count.known || (quota.known && quota.value > MOST_COUNTED)))
        findings_assume(findings,
                        "the %s at line %u has more than %d rounds, which are not counted",
                        loop->tag, loop->line, MOST_COUNTED);
    return rounds;
}
