/* A dataset's target and weights. */
#include "core/error.h"
#include "core/limits.h"
#include "core/number.h"
#include "data/dataset.h"

#include <inttypes.h>
#include <math.h>

_Static_assert(DTI_MAX_CLASSES <= UINT16_MAX, "a label is a uint16_t");

/* Labels in the making. classes is empty if the dataset has declared its own. */
typedef struct labelling {
    dti_heap heap;
    uint16_t *labels;
    dti_names classes;
} labelling;

dt_status dt_dataset_set_target_name(dt_dataset *d, const char *name, dt_error *err)
{
    DTI_REQUIRE(d, err);
    return dti_schema_set_target_name(&d->heap, &d->schema, name, err);
}

static void drop_target(dt_dataset *d)
{
    if (d->declared_classes.count == 0)
        dti_names_free(&d->heap, &d->schema.classes);
    dti_free(&d->heap, d->labels);
    dti_free(&d->heap, d->targets);
    d->schema.classes = (dti_names){0};
    d->labels = NULL;
    d->targets = NULL;
}

static dt_status make_room(labelling *next, int32_t rows, dt_error *err)
{
    next->labels = DTI_NEW(&next->heap, uint16_t, rows);
    return next->labels ? DT_OK : DTI_NO_MEMORY(err);
}

static void install_labels(dt_dataset *d, const labelling *next, bool came_as_strings)
{
    drop_target(d);
    d->labels = next->labels;
    d->schema.classes = d->declared_classes.count > 0 ? d->declared_classes : next->classes;
    d->labels_came_as_strings = came_as_strings;
}

static dt_status refuse_label(int32_t row, int32_t label, int32_t declared_count, dt_error *err)
{
    if (label < 0)
        return DTI_FAIL(err, DT_ERR_DATA, "row %d: the label %d is negative", row, label);
    if (declared_count > 0)
        return DTI_FAIL(err, DT_ERR_DATA, "row %d: the label %d is past the %d declared classes",
                        row, label, declared_count);
    return DTI_FAIL(err, DT_ERR_LIMIT, "row %d: the label %d is past the limit of %d classes", row,
                    label, DTI_MAX_CLASSES);
}

static dt_status label_by_number(labelling *next, const dt_dataset *d, const int32_t *labels,
                                 dt_error *err)
{
    int32_t declared_count = d->declared_classes.count;
    int32_t limit = declared_count > 0 ? declared_count : DTI_MAX_CLASSES;
    int32_t highest = 0;
    for (int32_t row = 0; row < d->rows; row++) {
        if (labels[row] < 0 || labels[row] >= limit)
            return refuse_label(row, labels[row], declared_count, err);
        next->labels[row] = (uint16_t)labels[row];
        highest = labels[row] > highest ? labels[row] : highest;
    }
    if (declared_count > 0)
        return DT_OK;
    return dti_names_number(&next->heap, &next->classes, "", highest + 1, err);
}

dt_status dt_dataset_set_classes(dt_dataset *d, const int32_t *labels, int64_t n, dt_error *err)
{
    DTI_TRY(dti_dataset_check_rows(d, labels, n, "labels", err));
    labelling next = {.heap = dti_heap_like(&d->heap)};
    DTI_TRY(make_room(&next, d->rows, err));
    DTI_TRY(dti_dataset_settle(d, &next.heap, label_by_number(&next, d, labels, err)));
    install_labels(d, &next, false);
    return DT_OK;
}

static dt_status undeclared(int32_t row, const char *label, dt_error *err)
{
    return DTI_FAIL(err, DT_ERR_DATA, "row %d: the label '%.*s' is not a declared class", row,
                    dti_excerpt(label), label);
}

static dt_status sort_classes(labelling *next, int32_t rows, dt_error *err)
{
    int32_t *new_number = DTI_NEW(&next->heap, int32_t, next->classes.count);
    if (!new_number)
        return DTI_NO_MEMORY(err);
    DTI_TRY(dti_names_sort(&next->heap, &next->classes, new_number, err));
    for (int32_t row = 0; row < rows; row++)
        next->labels[row] = (uint16_t)new_number[next->labels[row]];
    dti_free(&next->heap, new_number);
    return DT_OK;
}

static dt_status label_by_name(labelling *next, const dt_dataset *d, const char *const *labels,
                               dt_error *err)
{
    bool declared = d->declared_classes.count > 0;
    for (int32_t row = 0; row < d->rows; row++) {
        const char *name = labels[row];
        if (!name || name[0] == '\0')
            return DTI_FAIL(err, DT_ERR_DATA, "row %d: the label is missing", row);
        int32_t label = dti_names_find(declared ? &d->declared_classes : &next->classes, name);
        if (label < 0 && declared)
            return undeclared(row, name, err);
        if (label < 0) {
            label = next->classes.count;
            DTI_TRY(dti_located(dti_add_class(&next->heap, &next->classes, name, err), "row", row,
                                err));
        }
        next->labels[row] = (uint16_t)label;
    }
    return declared ? DT_OK : sort_classes(next, d->rows, err);
}

dt_status dt_dataset_set_labels(dt_dataset *d, const char *const *labels, int64_t n, dt_error *err)
{
    DTI_TRY(dti_dataset_check_rows(d, (const void *)labels, n, "labels", err));
    labelling next = {.heap = dti_heap_like(&d->heap)};
    DTI_TRY(make_room(&next, d->rows, err));
    DTI_TRY(dti_dataset_settle(d, &next.heap, label_by_name(&next, d, labels, err)));
    install_labels(d, &next, true);
    return DT_OK;
}

/* Lists the declared classes in next, and carries the dataset's labels, if any, over to them. */
static dt_status relabel(labelling *next, const dt_dataset *d, const char *const *names,
                         int32_t count, dt_error *err)
{
    for (int32_t i = 0; i < count; i++)
        DTI_TRY(dti_located(dti_add_class(&next->heap, &next->classes, names[i], err), "class", i,
                            err));
    if (!d->labels)
        return DT_OK;
    DTI_TRY(make_room(next, d->rows, err));
    for (int32_t row = 0; row < d->rows; row++) {
        int32_t label = d->labels[row];
        if (d->labels_came_as_strings) {
            const char *name = d->schema.classes.items[label];
            label = dti_names_find(&next->classes, name);
            if (label < 0)
                return undeclared(row, name, err);
        } else if (label >= count) {
            return refuse_label(row, label, count, err);
        }
        next->labels[row] = (uint16_t)label;
    }
    return DT_OK;
}

dt_status dt_dataset_declare_classes(dt_dataset *d, const char *const *names, int64_t n,
                                     dt_error *err)
{
    DTI_REQUIRE(d, err);
    DTI_REQUIRE(names, err);
    if (n < 1 || n > DTI_MAX_CLASSES)
        return DTI_FAIL(err, n < 1 ? DT_ERR_ARGUMENT : DT_ERR_LIMIT,
                        "a dataset has from 1 to %d classes, not %" PRId64, DTI_MAX_CLASSES, n);
    labelling next = {.heap = dti_heap_like(&d->heap)};
    DTI_TRY(dti_dataset_settle(d, &next.heap, relabel(&next, d, names, (int32_t)n, err)));
    if (next.labels)
        drop_target(d);
    dti_names_free(&d->heap, &d->declared_classes);
    d->declared_classes = next.classes;
    if (next.labels)
        install_labels(d, &next, d->labels_came_as_strings);
    return DT_OK;
}

/* Every value must lie from least to most. */
static dt_status check_range(const double *values, int32_t rows, const char *what, double least,
                             double most, dt_error *err)
{
    int32_t row = 0;
    while (row < rows && values[row] >= least && values[row] <= most)
        row++;
    if (row == rows)
        return DT_OK;
    char text[DTI_NUMBER_SIZE];
    dti_format_number(text, values[row]);
    if (!isfinite(values[row]))
        return DTI_FAIL(err, DT_ERR_DATA, "row %d: the %s is %s, but must be finite", row, what,
                        isnan(values[row]) ? "NaN" : "infinite");
    if (values[row] < 0 && least == 0)
        return DTI_FAIL(err, DT_ERR_DATA, "row %d: the %s %s is negative", row, what, text);
    return DTI_FAIL(err, DT_ERR_LIMIT, "row %d: the %s %s is past the limit of %g in magnitude",
                    row, what, text, most);
}

dt_status dt_dataset_set_targets(dt_dataset *d, const double *y, int64_t n, dt_error *err)
{
    DTI_TRY(dti_dataset_check_rows(d, y, n, "targets", err));
    DTI_TRY(check_range(y, d->rows, "target", -DTI_MAX_TARGET, DTI_MAX_TARGET, err));
    double *targets = dti_copy(&d->heap, y, n, sizeof *y);
    if (!targets)
        return DTI_NO_MEMORY(err);
    drop_target(d);
    d->targets = targets;
    return DT_OK;
}

static dt_status check_weights(const dt_dataset *d, const double *w, int64_t n, dt_error *err)
{
    DTI_TRY(dti_dataset_check_rows(d, w, n, "weights", err));
    DTI_TRY(check_range(w, d->rows, "weight", 0, DTI_MAX_WEIGHT, err));
    for (int32_t row = 0; row < d->rows; row++) {
        if (w[row] > 0)
            return DT_OK;
    }
    return DTI_FAIL(err, DT_ERR_DATA, "all the weights are zero");
}

dt_status dt_dataset_set_weights(dt_dataset *d, const double *w, int64_t n, dt_error *err)
{
    DTI_REQUIRE(d, err);
    double *weights = NULL;
    if (w || n != 0) {
        DTI_TRY(check_weights(d, w, n, err));
        weights = dti_copy(&d->heap, w, n, sizeof *w);
        if (!weights)
            return DTI_NO_MEMORY(err);
    }
    dti_free(&d->heap, d->weights);
    d->weights = weights;
    return DT_OK;
}
