#include "petri/write/conditions.h"

/* Checkers parse and evaluate formulas by recursion, so long lists are bracketed in groups. */
enum { GROUP_SIZE = 64 };

typedef struct {
    const char *relation; /* between a place's tokens and its final tokens */
    bool ends_only;
    const char *connective, *if_empty;
} Comparisons;

static void put_comparisons(GString *out, const Net *net, const Slice *places, Comparisons list)
{
    uint32_t count = 0;
    put(out, "((");
    for (Place p = 0; p < net->place_count; p++) {
        if (list.ends_only && net->places[p].final_tokens == 0)
            continue;
        if (count > 0 && count % GROUP_SIZE == 0)
            put_between(out, ")\n", slice_of(list.connective), "(");
        else if (count > 0)
            put(out, list.connective);
        put_between(out, "", places[p], list.relation);
        put_number(out, net->places[p].final_tokens);
        count++;
    }
    put(out, count == 0 ? list.if_empty : "");
    put(out, "))");
}

void put_is_final(GString *out, const Net *net, const Slice *places, const Syntax *syntax)
{
    const char *relation = net->final_rule == FINAL_EXACT ? syntax->equals : " <= ";
    put_comparisons(out, net, places,
                    (Comparisons){relation, false, syntax->conjunction, syntax->truth});
}

void put_is_improper(GString *out, const Net *net, const Slice *places, const Syntax *syntax)
{
    const bool exact = net->final_rule == FINAL_EXACT;
    if (exact) {
        put_comparisons(out, net, places,
                        (Comparisons){" >= ", true, syntax->conjunction, syntax->truth});
        put(out, syntax->conjunction);
    }
    put_comparisons(out, net, places,
                    (Comparisons){" > ", !exact, syntax->disjunction, syntax->falsity});
}
