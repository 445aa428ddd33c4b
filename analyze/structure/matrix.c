#include "analyze/structure/matrix.h"

#include <gmp.h>

/* In the budget's steps. */
enum { WORK_PER_TERM = 16 };

typedef struct {
    uint32_t column;
    mpz_t value;
} Term;

/* No term is 0, and the columns ascend. */
typedef struct {
    Term *terms;
    uint32_t count;
} Row;

typedef struct {
    uint32_t column;
    int32_t value;
} Entry;

/* In echelon form all along. */
struct Matrix {
    uint32_t columns, rank;
    Row *pivots;     /* for each column, the row that begins there; it may be empty */
    GArray *written; /* of Entry: the next row */
    uint64_t effort, bytes;
    Budget *budget;
    mpz_t divisor;
};

Matrix *matrix_new(uint32_t columns, uint64_t effort, Budget *budget)
{
    Matrix *matrix = g_new(Matrix, 1);
    *matrix = (Matrix){
        .columns = columns,
        .pivots = g_new0(Row, columns),
        .written = g_array_new(FALSE, FALSE, sizeof(Entry)),
        .effort = effort,
        .budget = budget,
    };
    mpz_init(matrix->divisor);
    return matrix;
}

static void row_clear(Row *row)
{
    for (uint32_t i = 0; i < row->count; i++)
        mpz_clear(row->terms[i].value);
    g_free(row->terms);
}

void matrix_free(Matrix *matrix)
{
    for (uint32_t column = 0; column < matrix->columns; column++)
        row_clear(&matrix->pivots[column]);
    g_free(matrix->pivots);
    g_array_unref(matrix->written);
    mpz_clear(matrix->divisor);
    g_free(matrix);
}

void matrix_add(Matrix *matrix, uint32_t column, int32_t value)
{
    const Entry entry = {column, value};
    g_array_append_val(matrix->written, entry);
}

static int by_column(const void *one, const void *other)
{
    const Entry *a = one, *b = other;
    return (a->column > b->column) - (a->column < b->column);
}

static Row take_written(Matrix *matrix)
{
    g_array_sort(matrix->written, by_column);
    const Entry *entries = (void *)matrix->written->data;
    const uint32_t count = matrix->written->len;
    Row row = {g_new(Term, count), 0};
    long sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += entries[i].value;
        if (sum != 0 && (i + 1 == count || entries[i + 1].column != entries[i].column)) {
            row.terms[row.count].column = entries[i].column;
            mpz_init_set_si(row.terms[row.count++].value, sum);
            sum = 0;
        }
    }
    g_array_set_size(matrix->written, 0);
    return row;
}

static void divide_by_content(Row *row, mpz_t divisor)
{
    mpz_set_ui(divisor, 0);
    for (uint32_t i = 0; i < row->count; i++) {
        mpz_gcd(divisor, divisor, row->terms[i].value);
        if (mpz_cmp_ui(divisor, 1) == 0)
            return;
    }
    for (uint32_t i = 0; i < row->count; i++)
        mpz_divexact(row->terms[i].value, row->terms[i].value, divisor);
}

/* The combination of the two in which their common first column cancels. Consumes `row`. */
static Row eliminate(Row row, const Row *pivot)
{
    Row result = {g_new(Term, row.count + pivot->count), 0};
    for (uint32_t i = 1, j = 1; i < row.count || j < pivot->count;) {
        const uint32_t own = i < row.count ? row.terms[i].column : UINT32_MAX;
        const uint32_t other = j < pivot->count ? pivot->terms[j].column : UINT32_MAX;
        Term *term = &result.terms[result.count];
        if (own <= other) {
            *term = row.terms[i++];
            mpz_mul(term->value, term->value, pivot->terms[0].value);
        } else {
            term->column = other;
            mpz_init(term->value);
        }
        if (other <= own)
            mpz_submul(term->value, pivot->terms[j++].value, row.terms[0].value);
        if (mpz_sgn(term->value) == 0)
            mpz_clear(term->value);
        else
            result.count++;
    }
    row.count = 1;
    row_clear(&row);
    return result;
}

static uint64_t row_size(const Row *row)
{
    return row->count * mpz_size(row->terms[0].value);
}

static bool spend(Matrix *matrix, uint64_t terms)
{
    matrix->effort -= MIN(terms, matrix->effort);
    return matrix->effort > 0 && budget_spend(matrix->budget, WORK_PER_TERM * terms) &&
           budget_holds(matrix->budget, 0, matrix->bytes);
}

bool matrix_end_row(Matrix *matrix)
{
    Row row = take_written(matrix);
    while (row.count > 0) {
        Row *pivot = &matrix->pivots[row.terms[0].column];
        if (pivot->count == 0) {
            *pivot = row;
            matrix->rank++;
            matrix->bytes += 2 * sizeof(Term) * row_size(&row);
            return true;
        }
        if (!spend(matrix, row_size(&row) + row_size(pivot))) {
            row_clear(&row);
            return false;
        }
        /* The shorter row makes the better pivot: it fills in less. */
        if (row.count < pivot->count) {
            const Row longer = *pivot;
            *pivot = row;
            row = longer;
        }
        row = eliminate(row, pivot);
        divide_by_content(&row, matrix->divisor);
    }
    row_clear(&row);
    return true;
}

uint32_t matrix_rank(const Matrix *matrix)
{
    return matrix->rank;
}

/* Solves the row for its first column. The column without a row is set to 1. */
static void substitute(const Row *row, mpq_t *solution, mpq_t result, mpq_t product)
{
    mpq_set_ui(result, row->count == 0, 1);
    for (uint32_t i = 1; i < row->count; i++) {
        mpq_set_z(product, row->terms[i].value);
        mpq_mul(product, product, solution[row->terms[i].column]);
        mpq_sub(result, result, product);
    }
    if (row->count > 0) {
        mpq_set_z(product, row->terms[0].value);
        mpq_div(result, result, product);
    }
}

bool matrix_kernel_is_positive_line(const Matrix *matrix)
{
    if (matrix->rank + 1 != matrix->columns)
        return false;
    g_autofree mpq_t *solution = g_new(mpq_t, matrix->columns);
    mpq_t product;
    mpq_init(product);
    bool positive = true;
    uint32_t column = matrix->columns;
    while (positive && column > 0) {
        mpq_init(solution[--column]);
        substitute(&matrix->pivots[column], solution, solution[column], product);
        positive = mpq_sgn(solution[column]) > 0;
    }
    for (; column < matrix->columns; column++)
        mpq_clear(solution[column]);
    mpq_clear(product);
    return positive;
}
