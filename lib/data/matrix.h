/* The one check of a host's matrix view, for training and prediction alike. */
#ifndef DTREE_DATA_MATRIX_H
#define DTREE_DATA_MATRIX_H

#include "dtree.h"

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

#endif
