/* Making and freeing a dataset, and the steps that its setters share. */
#include "data/dataset.h"

#include "core/error.h"
#include "core/limits.h"
#include "data/matrix.h"

#include <inttypes.h>

dt_status dti_dataset_settle(dt_dataset *d, dti_heap *aside, dt_status status)
{
    if (status == DT_OK)
        dti_heap_adopt(&d->heap, aside);
    else
        dti_heap_release(aside);
    return status;
}

dt_status dti_located(dt_status status, const char *place, int32_t index, dt_error *err)
{
    if (!err || status == DT_OK || status == DT_ERR_MEMORY)
        return status;
    dt_error inner = *err;
    return DTI_FAIL(err, status, "%s %d: %s", place, index, inner.message);
}

dt_status dt_dataset_new_empty(dt_dataset **out, int64_t rows, const dt_allocator *allocator,
                               dt_error *err)
{
    DTI_REQUIRE(out, err);
    *out = NULL;
    if (rows < 1)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "a dataset needs at least one row, not %" PRId64,
                        rows);
    if (rows > DTI_MAX_ROWS)
        return DTI_FAIL(err, DT_ERR_LIMIT, "%" PRId64 " rows are over the limit of %d", rows,
                        DTI_MAX_ROWS);
    dti_heap heap;
    DTI_TRY(dti_heap_init(&heap, allocator, err));
    dt_dataset *d = DTI_NEW(&heap, dt_dataset, 1);
    const char *target_name = dti_copy_text(&heap, "y");
    if (heap.failed) {
        dti_heap_release(&heap);
        return DTI_NO_MEMORY(err);
    }
    *d = (dt_dataset){.heap = heap, .schema.target_name = target_name, .rows = (int32_t)rows};
    *out = d;
    return DT_OK;
}

static dt_status take_matrix(dt_dataset *d, const dt_matrix *x, bool copy, dt_error *err)
{
    if (x->cols == 0)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the matrix has no columns");
    if (x->cols > DTI_MAX_FEATURES)
        return DTI_FAIL(err, DT_ERR_LIMIT, "%" PRId64 " columns are over the limit of %d", x->cols,
                        DTI_MAX_FEATURES);
    dt_matrix view = *x;
    DTI_TRY(copy ? dti_matrix_pack(&d->heap, &view, x, 0, err)
                 : dti_matrix_refuse_infinity(x, err));
    d->columns = DTI_NEW(&d->heap, dti_column, x->cols);
    d->schema.features = DTI_NEW_ZEROED(&d->heap, dti_feature, x->cols);
    if (d->heap.failed)
        return DTI_NO_MEMORY(err);
    for (int32_t i = 0; i < x->cols; i++)
        d->columns[i] = (dti_column){(const char *)view.data + i * view.col_stride, view.row_stride,
                                     view.dtype};
    return dti_names_number(&d->heap, &d->schema.feature_names, "x", (int32_t)x->cols, err);
}

static dt_status from_matrix(dt_dataset **out, const dt_matrix *x, bool copy,
                             const dt_allocator *allocator, dt_error *err)
{
    DTI_REQUIRE(out, err);
    *out = NULL;
    DTI_TRY(dti_check_matrix(x, err));
    dt_dataset *d = NULL;
    DTI_TRY(dt_dataset_new_empty(&d, x->rows, allocator, err));
    dt_status status = take_matrix(d, x, copy, err);
    if (status == DT_OK)
        *out = d;
    else
        dt_dataset_free(d);
    return status;
}

dt_status dt_dataset_new(dt_dataset **out, const dt_matrix *x, const dt_allocator *allocator,
                         dt_error *err)
{
    return from_matrix(out, x, true, allocator, err);
}

dt_status dt_dataset_borrow(dt_dataset **out, const dt_matrix *x, const dt_allocator *allocator,
                            dt_error *err)
{
    return from_matrix(out, x, false, allocator, err);
}

void dt_dataset_free(dt_dataset *d)
{
    if (d)
        dti_heap_release(&d->heap);
}
