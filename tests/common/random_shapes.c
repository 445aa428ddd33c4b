#include "tests/common/random_shapes.h"

static void fill(GString *text, GRand *random, const char *frame, Shapes shapes, int depth)
{
    for (const char *c = frame; *c != '\0'; c++) {
        if (*c == '@') {
            const bool nests = depth > 0 && g_rand_int_range(random, 0, 5) < 3;
            const char *const *choices = nests ? shapes.branches : shapes.leaves;
            const gint32 count = (gint32)g_strv_length((char **)choices);
            fill(text, random, choices[g_rand_int_range(random, 0, count)], shapes, depth - 1);
        } else if (*c == '#') {
            g_string_append_printf(text, "%zu", text->len);
        } else {
            g_string_append_c(text, *c);
        }
    }
}

char *random_shapes(GRand *random, const char *frame, Shapes shapes, int depth)
{
    GString *text = g_string_new(nullptr);
    fill(text, random, frame, shapes, depth);
    return g_string_free(text, FALSE);
}
