/* A host's matrix view: the one check of it, for training and prediction alike, and copying it. */
#ifndef DTREE_DATA_MATRIX_H
#define DTREE_DATA_MATRIX_H

#include "core/heap.h"

static inline int64_t dti_dtype_size(int32_t dtype)
{
    return dtype == DT_F32 ? 4 : 8;
}

dt_status dti_check_matrix_fully(const dt_matrix *x, dt_error *err);

/* After DT_OK, x is not NULL, its dtype is known, its sizes are not negative, and no element's
 * byte offset overflows a ptrdiff_t. data is NULL only if there is no element. Strides may be zero,
 * so rows x cols, or rows times anything else, can still overflow. */
static inline dt_status dti_check_matrix(const dt_matrix *x, dt_error *err)
{
    /* Four numbers of half a pointer's width, less a bit, cannot overflow an offset. */
    const int small_bits = (int)sizeof(ptrdiff_t) * 4 - 1;
    if (x && x->data && (x->dtype == DT_F32 || x->dtype == DT_F64) &&
        (uint64_t)(x->rows | x->cols | x->row_stride | x->col_stride) >> small_bits == 0)
        return DT_OK;
    return dti_check_matrix_fully(x, err);
}

/* These two take a checked matrix that is within the limits and not empty, and fail at an infinity.
 */

dt_status dti_matrix_refuse_infinity(const dt_matrix *x, dt_error *err);

/* *out views a new block of the heap, without gaps and of the same dtype. It is column-major if
 * the columns of x are contiguous, and row-major otherwise. Messages count its columns from
 * first_column. */
dt_status dti_matrix_pack(dti_heap *heap, dt_matrix *out, const dt_matrix *x, int32_t first_column,
                          dt_error *err);

#endif
