/* Training data as plain arrays, which both the library and the oracle can be given. */
#ifndef DTREE_TESTS_TABLE_H
#define DTREE_TESTS_TABLE_H

#include <stdbool.h>

#include "dtree.h"

typedef enum table_layout { ROW_MAJOR, COLUMN_MAJOR, BACKWARDS_UNALIGNED } table_layout;

typedef struct table {
    int32_t rows, features;
    int32_t classes; /* 0 for regression */
    double *values;  /* column by column */
    int32_t *levels; /* for each feature; 0 if it is numeric */
    double *targets; /* class numbers, or values */
    double *weights; /* NULL for all ones */

    /* How the library sees the values. With float32 they must be exact in that type. */
    bool float32;
    table_layout layout;
    unsigned char *stored;
} table;

/* calloc that cannot fail. */
void *zeroed(int64_t count, size_t size);

/* All zeros, numeric and unweighted. */
table table_new(int32_t rows, int32_t features, int32_t classes);

/* From rows that each hold the features and then the target. */
table table_of(const double *cells, int32_t rows, int32_t features, int32_t classes);

/* The listed rows, which may repeat. */
table table_select(const table *t, const int32_t *rows, int32_t count);

void table_free(table *t);

static inline double *table_column(const table *t, int32_t feature)
{
    return t->values + (ptrdiff_t)feature * t->rows;
}

/* Gives every row a weight of 1, for the caller to change. */
double *table_add_weights(table *t);

/* Rounds the values to float32, and has the library see them as such. */
void table_narrow(table *t);

/* The values in the table's type and layout. The view lives as long as the table. */
dt_matrix table_matrix(table *t);

/* A dataset that borrows that view. Features, levels and classes have their default names. */
dt_dataset *table_dataset(table *t);

/* What table_read makes of a file; these may be combined. */
enum { READ_ALL = 0, READ_REGRESSION = 1, READ_NUMBERS_ONLY = 2 };

/* A CSV file with a header, no quotes, and the target last. An empty cell is missing. A column
 * with any text is categorical; levels and classes are numbered in byte order. */
table table_read(const char *path, int options);

/* folder/NAME.csv of the public tables, which the environment variable DTREE_DATA locates. */
table table_read_public(const char *folder, const char *name, int options);

/* The whole text of folder/NAME.EXTENSION there, for the caller to free. */
char *read_public_text(const char *folder, const char *name, const char *extension);

#endif
