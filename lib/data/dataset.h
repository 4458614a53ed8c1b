/* Training data, already validated: no infinity, every level code whole and in range, every label
 * below the class count, and some weight above zero. A fit only reads it. */
#ifndef DTREE_DATA_DATASET_H
#define DTREE_DATA_DATASET_H

#include "core/error.h"
#include "data/schema.h"

#include <inttypes.h>
#include <string.h>

/* One feature's values, in the dataset's memory or the host's, at any alignment. */
typedef struct dti_column {
    const char *values;
    int64_t stride; /* bytes from one row to the next */
    int32_t dtype;
} dti_column;

struct dt_dataset {
    dti_heap heap;
    dti_schema schema;
    int32_t rows;
    dti_column *columns;
    uint16_t *labels; /* at most one of labels and targets is set */
    double *targets;
    double *weights; /* NULL: every row weighs 1 */

    /* While there are both labels and declared classes, schema.classes shares these blocks. */
    dti_names declared_classes;
    bool labels_came_as_strings;
};

/* A call that changes a dataset builds the new parts in a heap of their own, and ends with this.
 * The dataset adopts them if status is DT_OK; otherwise they are released. Returns status. */
dt_status dti_dataset_settle(dt_dataset *d, dti_heap *aside, dt_status status);

/* The first check of a call that takes one item per row. `what` is their plural noun. */
static inline dt_status dti_dataset_check_rows(const dt_dataset *d, const void *items, int64_t n,
                                               const char *what, dt_error *err)
{
    DTI_REQUIRE(d, err);
    if (!items)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the array of %s is NULL", what);
    if (n != d->rows)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "there are %" PRId64 " %s for %d rows", n, what,
                        d->rows);
    return DT_OK;
}

/* Returns an inner call's status. If that is a failure, a place such as "row 3" goes before its
 * message. */
dt_status dti_located(dt_status status, const char *place, int32_t index, dt_error *err);

static inline double dti_read_number(const char *address, int32_t dtype)
{
    if (dtype == DT_F32) {
        float narrow = 0;
        memcpy(&narrow, address, sizeof narrow);
        return narrow;
    }
    double wide = 0;
    memcpy(&wide, address, sizeof wide);
    return wide;
}

static inline double dti_column_value(const dti_column *column, int32_t row)
{
    return dti_read_number(column->values + row * column->stride, column->dtype);
}

#endif
