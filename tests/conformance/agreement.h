/* One tree, the rows to try it on, and the engines that must all answer as the library does. */
#ifndef DTREE_TESTS_AGREEMENT_H
#define DTREE_TESTS_AGREEMENT_H

#include "support/check.h"

#include <stdbool.h>

typedef struct exam {
    const dt_tree *tree;
    int32_t rows, features;
    int32_t width;  /* the class count, or 1 */
    double *values; /* row by row */
    /* The library's answers. In regression, classes is NULL. */
    int32_t *classes;
    double *estimates;
} exam;

/* A sample of the given rows, and for a sample of the splits, copies of a row that reaches the
 * split with the values on which engines could differ. */
exam exam_new(const dt_tree *tree, const double *rows, int32_t count);
void exam_free(exam *e);

static inline double *exam_row(const exam *e, int32_t row)
{
    return e->values + (ptrdiff_t)row * e->features;
}

/* These fail the test, naming the engine and the row, unless the answer is the library's. */
void expect_class(const exam *e, const char *engine, int32_t row, int32_t class_index);
void expect_estimate(const exam *e, const char *engine, int32_t row, const double *estimate);

/* The compiled export, for this machine; and whether it links for a Cortex-M0 with no C library. */
void examine_c(const exam *e);
void build_for_cortex_m0(const dt_tree *tree);

void examine_sqlite(const exam *e);

/* DTREE_POSTGRES is the folder of the socket of the server that with_postgres.sh started. */
void examine_postgres(const exam *e);

#endif
