/* Gaussian elimination on a sparse integer matrix, in exact arithmetic. */
#pragma once

#include "support/budget.h"

#include <glib.h>

typedef struct Matrix Matrix;

/* It gives up after `effort` operations on entries, or when the budget is spent. */
Matrix *matrix_new(uint32_t columns, uint64_t effort, Budget *budget);
void matrix_free(Matrix *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matrix, matrix_free)

/* Adds to an entry of the row that is being written. */
void matrix_add(Matrix *matrix, uint32_t column, int32_t value);
/* False if it gives up; the matrix then answers nothing. */
bool matrix_end_row(Matrix *matrix);

uint32_t matrix_rank(const Matrix *matrix);
/* Are the solutions of Ax = 0 the multiples of one vector, all of whose entries are positive? */
bool matrix_kernel_is_positive_line(const Matrix *matrix);
