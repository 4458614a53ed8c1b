/* Finds each value's bin by vector comparisons: which sixteen edges, then which of those. The time
 * does not depend on how the values are distributed. Each step is a loop of its own, so that the
 * processor never waits for the one before. */
#include "binned/bins.h"
#include "core/vector.h"

#define BATCH 128

DTI_INLINE void read_values(double *values, const char *first, int64_t stride, int32_t count,
                            int32_t dtype)
{
#pragma GCC unroll 4
    for (int64_t i = 0; i < count; i++)
        values[i] = dti_read_number(first + i * stride, dtype);
}

static void assign_batch(const dti_binning *binning, const double *values, int32_t count,
                         uint8_t *restrict codes, int64_t stride, uint8_t *restrict seen)
{
    _Alignas(vfloat) float keys[BATCH];
    _Alignas(vint) int32_t bins[BATCH];
    _Alignas(vint) int32_t missing[BATCH];
    for (int32_t i = 0; i < BATCH; i++)
        keys[i] = (float)(values[i] - binning->offset);
    for (int32_t i = 0; i < count; i += DTI_WIDTH) {
        vfloat key = *(const vfloat *)&keys[i];
        vint groups = {0};
        for (int32_t edge = DTI_LANES - 1; edge < binning->count - 1; edge += DTI_LANES)
            groups -= key > binning->edges[edge];
        *(vint *)&bins[i] = groups * DTI_LANES;
        *(vint *)&missing[i] = ~(key <= __builtin_inff()) & DTI_MISSING_BIN;
    }
#pragma GCC unroll 4
    for (int64_t i = 0; i < count; i++) {
        int32_t below = vcount_below(binning->edges + bins[i], keys[i]);
        codes[i * stride] = (uint8_t)(bins[i] + below + missing[i]);
    }
    for (int64_t i = 0; seen && i < count; i++) {
        uint8_t bin = codes[i * stride];
        bool usual = dti_bits_of(values[i] + 0.0) == dti_bits_of(binning->value[bin]);
        seen[bin + usual * DTI_BINS] = 1;
    }
}

void DTI_KERNEL(dti_assign_bins)(const dti_binning *binning, const dti_column *column,
                                 int32_t begin, int32_t end, uint8_t *codes, int64_t stride,
                                 uint8_t *seen)
{
    double values[BATCH] = {0};
    for (int64_t row = begin; row < end; row += BATCH) {
        int32_t count = (int32_t)DTI_MIN(end - row, BATCH);
        const char *first = column->values + row * column->stride;
        if (column->dtype == DT_F32)
            read_values(values, first, column->stride, count, DT_F32);
        else
            read_values(values, first, column->stride, count, DT_F64);
        assign_batch(binning, values, count, codes + row * stride, stride, seen);
    }
}
