/* Making tables, and handing them to the library. */
#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

void *zeroed(int64_t count, size_t size)
{
    void *block = calloc((size_t)count + 1, size);
    if (!block)
        abort();
    return block;
}

table table_new(int32_t rows, int32_t features, int32_t classes)
{
    return (table){.rows = rows,
                   .features = features,
                   .classes = classes,
                   .values = zeroed((int64_t)rows * features, sizeof(double)),
                   .levels = zeroed(features, sizeof(int32_t)),
                   .targets = zeroed(rows, sizeof(double))};
}

table table_of(const double *cells, int32_t rows, int32_t features, int32_t classes)
{
    table t = table_new(rows, features, classes);
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t feature = 0; feature < features; feature++)
            table_column(&t, feature)[row] = *cells++;
        t.targets[row] = *cells++;
    }
    return t;
}

table table_select(const table *t, const int32_t *rows, int32_t count)
{
    table copy = table_new(count, t->features, t->classes);
    copy.float32 = t->float32;
    copy.layout = t->layout;
    memcpy(copy.levels, t->levels, (size_t)t->features * sizeof *t->levels);
    double *weights = t->weights ? table_add_weights(&copy) : NULL;
    for (int32_t i = 0; i < count; i++) {
        for (int32_t feature = 0; feature < t->features; feature++)
            table_column(&copy, feature)[i] = table_column(t, feature)[rows[i]];
        copy.targets[i] = t->targets[rows[i]];
        if (weights)
            weights[i] = t->weights[rows[i]];
    }
    return copy;
}

void table_free(table *t)
{
    free(t->values);
    free(t->levels);
    free(t->targets);
    free(t->weights);
    free(t->stored);
}

double *table_add_weights(table *t)
{
    free(t->weights);
    t->weights = zeroed(t->rows, sizeof(double));
    for (int32_t row = 0; row < t->rows; row++)
        t->weights[row] = 1;
    return t->weights;
}

void table_narrow(table *t)
{
    t->float32 = true;
    for (int64_t i = 0; i < (int64_t)t->rows * t->features; i++)
        t->values[i] = (float)t->values[i];
}

dt_matrix table_matrix(table *t)
{
    int64_t size = t->float32 ? 4 : 8;
    int64_t gap = t->layout == BACKWARDS_UNALIGNED ? 3 : 0;
    int64_t cell = size + gap;
    if (!t->stored)
        t->stored = zeroed(cell * t->rows * t->features - 1, 1);

    dt_matrix x = {
        NULL, t->rows, t->features, cell * t->features, cell, t->float32 ? DT_F32 : DT_F64};
    unsigned char *first = t->stored + gap;
    if (t->layout == COLUMN_MAJOR) {
        x.row_stride = cell;
        x.col_stride = cell * t->rows;
    } else if (t->layout == BACKWARDS_UNALIGNED) {
        first += x.row_stride * (t->rows - 1);
        x.row_stride = -x.row_stride;
    }
    for (int32_t feature = 0; feature < t->features; feature++)
        for (int32_t row = 0; row < t->rows; row++) {
            double wide = table_column(t, feature)[row];
            float narrow = t->float32 ? (float)wide : 0;
            memcpy(first + row * x.row_stride + feature * x.col_stride,
                   t->float32 ? (void *)&narrow : (void *)&wide, (size_t)size);
        }
    x.data = first;
    return x;
}

/* The classes are declared, so that the last one counts even if no row has it. */
static void set_classes(dt_dataset *d, const table *t)
{
    char(*text)[12] = zeroed(t->classes, sizeof *text);
    const char **names = zeroed(t->classes, sizeof *names);
    for (int32_t k = 0; k < t->classes; k++) {
        (void)snprintf(text[k], sizeof *text, "%d", k);
        names[k] = text[k];
    }
    int32_t *labels = zeroed(t->rows, sizeof *labels);
    for (int32_t row = 0; row < t->rows; row++)
        labels[row] = (int32_t)t->targets[row];
    assert_ok(dt_dataset_declare_classes(d, names, t->classes, &err));
    assert_ok(dt_dataset_set_classes(d, labels, t->rows, &err));
    free(labels);
    free(names);
    free(text);
}

dt_dataset *table_dataset(table *t)
{
    dt_matrix x = table_matrix(t);
    dt_dataset *d = NULL;
    assert_ok(dt_dataset_borrow(&d, &x, NULL, &err));
    for (int32_t feature = 0; feature < t->features; feature++)
        if (t->levels[feature])
            assert_ok(dt_dataset_set_levels(d, feature, NULL, t->levels[feature], &err));
    if (t->classes)
        set_classes(d, t);
    else
        assert_ok(dt_dataset_set_targets(d, t->targets, t->rows, &err));
    if (t->weights)
        assert_ok(dt_dataset_set_weights(d, t->weights, t->rows, &err));
    return d;
}
