/* Checking and packing a host's matrix. Packing reads the host's memory once: each block is
 * searched for infinity while its copy is still in the first-level cache. */
#include "data/matrix.h"

#include "core/error.h"
#include "data/dataset.h"

#include <inttypes.h>
#include <math.h>

#define BLOCK_BYTES 8192

/* Adds the distance in bytes from the first of count items to the last, unless that overflows. */
static bool add_span(ptrdiff_t *span, int64_t count, int64_t stride)
{
    ptrdiff_t distance = 0;
    return !__builtin_mul_overflow(stride < 0 ? 1 - count : count - 1, stride, &distance) &&
           !__builtin_add_overflow(*span, distance, span);
}

dt_status dti_check_matrix_fully(const dt_matrix *x, dt_error *err)
{
    DTI_REQUIRE(x, err);
    if (x->dtype != DT_F32 && x->dtype != DT_F64)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the matrix's dtype is %d, not DT_F32 or DT_F64",
                        x->dtype);
    if (x->rows < 0 || x->cols < 0)
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "the matrix has a negative size: %" PRId64 " rows and %" PRId64 " columns",
                        x->rows, x->cols);
    if (x->rows == 0 || x->cols == 0)
        return DT_OK;
    if (!x->data)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the matrix's data is NULL");
    ptrdiff_t span = (ptrdiff_t)dti_dtype_size(x->dtype);
    if (!add_span(&span, x->rows, x->row_stride) || !add_span(&span, x->cols, x->col_stride))
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "the matrix's sizes and strides span more than the address space");
    return DT_OK;
}

/* The width that every target has. It keeps up with memory, so wider ones would gain little. */
typedef float float_vector __attribute__((vector_size(16)));
typedef double double_vector __attribute__((vector_size(16)));
typedef uint64_t bit_vector __attribute__((vector_size(16)));

static inline bit_vector infinite_lanes(const char *values, int32_t dtype)
{
    bit_vector bits;
    memcpy(&bits, values, sizeof bits);
    if (dtype == DT_F32)
        return (bit_vector)((float_vector)(bits & 0x7FFFFFFF7FFFFFFFU) == HUGE_VALF);
    return (bit_vector)((double_vector)(bits & 0x7FFFFFFFFFFFFFFFU) == HUGE_VAL);
}

static inline bool scan(const char *values, int64_t count, int64_t stride, int32_t dtype)
{
    const int64_t lanes = (int64_t)sizeof(bit_vector) / dti_dtype_size(dtype);
    bit_vector found = {0};
    int64_t i = 0;
    if (stride == dti_dtype_size(dtype)) {
#pragma GCC unroll 4
        for (; i + lanes <= count; i += lanes)
            found |= infinite_lanes(values + i * stride, dtype);
    }
    for (; i < count; i++) {
        if (isinf(dti_read_number(values + i * stride, dtype)))
            return true;
    }
    return (found[0] | found[1]) != 0;
}

static bool has_infinity(const char *values, int64_t count, int64_t stride, int32_t dtype)
{
    return dtype == DT_F32 ? scan(values, count, stride, DT_F32)
                           : scan(values, count, stride, DT_F64);
}

static void gather(char *out, const char *values, int64_t count, int64_t stride, int64_t size)
{
    if (stride == size) {
        memcpy(out, values, (size_t)(count * size));
    } else if (size == sizeof(float)) {
        for (int64_t i = 0; i < count; i++)
            memcpy(out + i * size, values + i * stride, sizeof(float));
    } else {
        for (int64_t i = 0; i < count; i++)
            memcpy(out + i * size, values + i * stride, sizeof(double));
    }
}

/* The same elements with the order of work as rows: a single one, where they follow evenly. */
static dt_matrix as_runs(const dt_matrix *x, bool by_column)
{
    dt_matrix runs = *x;
    if (by_column)
        runs = (dt_matrix){x->data, x->cols, x->rows, x->col_stride, x->row_stride, x->dtype};
    int64_t run_bytes = 0;
    if (runs.cols == 1)
        return (dt_matrix){x->data, 1, runs.rows, 0, runs.row_stride, x->dtype};
    if (!__builtin_mul_overflow(runs.cols, runs.col_stride, &run_bytes) &&
        run_bytes == runs.row_stride)
        return (dt_matrix){x->data, 1, runs.rows * runs.cols, 0, runs.col_stride, x->dtype};
    return runs;
}

static const char *element(const dt_matrix *x, int64_t row, int64_t column)
{
    return (const char *)x->data + row * x->row_stride + column * x->col_stride;
}

/* Names the first infinity in row order, so that the message does not depend on the layout. */
static dt_status report_infinity(const dt_matrix *x, int32_t first_column, dt_error *err)
{
    int64_t row = 0;
    int64_t column = 0;
    while (row + 1 < x->rows && !has_infinity(element(x, row, 0), x->cols, x->col_stride, x->dtype))
        row++;
    while (column + 1 < x->cols && !isinf(dti_read_number(element(x, row, column), x->dtype)))
        column++;
    return DTI_FAIL(err, DT_ERR_DATA,
                    "row %" PRId64 ", column %" PRId64
                    " is infinite; training values must be finite, or NaN for missing",
                    row, first_column + column);
}

static bool has_contiguous_columns(const dt_matrix *x)
{
    return x->rows > 1 && x->row_stride == dti_dtype_size(x->dtype);
}

dt_status dti_matrix_refuse_infinity(const dt_matrix *x, dt_error *err)
{
    dt_matrix runs = as_runs(x, has_contiguous_columns(x));
    for (int64_t run = 0; run < runs.rows; run++) {
        if (has_infinity(element(&runs, run, 0), runs.cols, runs.col_stride, x->dtype))
            return report_infinity(x, 0, err);
    }
    return DT_OK;
}

/* Returns false at an infinity. */
static bool pack_runs(char *out, const dt_matrix *runs)
{
    const int64_t size = dti_dtype_size(runs->dtype);
    const int64_t block = BLOCK_BYTES / size;
    for (int64_t run = 0; run < runs->rows; run++) {
        for (int64_t start = 0; start < runs->cols; start += block) {
            int64_t count = runs->cols - start < block ? runs->cols - start : block;
            gather(out, element(runs, run, start), count, runs->col_stride, size);
            if (has_infinity(out, count, size, runs->dtype))
                return false;
            out += count * size;
        }
    }
    return true;
}

dt_status dti_matrix_pack(dti_heap *heap, dt_matrix *out, const dt_matrix *x, int32_t first_column,
                          dt_error *err)
{
    const int64_t size = dti_dtype_size(x->dtype);
    char *values = dti_alloc(heap, x->rows * x->cols, (size_t)size);
    if (!values)
        return DTI_NO_MEMORY(err);
    bool by_column = has_contiguous_columns(x);
    dt_matrix runs = as_runs(x, by_column);
    if (!pack_runs(values, &runs)) {
        dti_free(heap, values);
        return report_infinity(x, first_column, err);
    }
    *out = *x;
    out->data = values;
    out->row_stride = by_column ? size : x->cols * size;
    out->col_stride = by_column ? x->rows * size : size;
    return DT_OK;
}
