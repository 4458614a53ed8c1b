/* Finds each value's bin in two vector comparisons: which sixteen edges, then which of those. The
 * time does not depend on how the values are distributed. */
#include "binned/bins.h"
#include "core/vector.h"

#include <math.h>

DTI_INLINE void assign(int32_t dtype, const dti_binning *binning, const dti_column *column,
                       int64_t begin, int64_t end, uint8_t *restrict codes, int64_t stride,
                       uint8_t *restrict seen)
{
    const char *values = column->values;
    int64_t step = column->stride;
    double offset = binning->offset;
    for (int64_t row = begin; row < end; row++) {
        double value = dti_read_number(values + row * step, dtype);
        float key = (float)(value - offset);
        int64_t bin = (int64_t)vcount_below(binning->coarse_edges, key) * DTI_LANES;
        bin += vcount_below(binning->edges + bin, key);
        bin |= -(int64_t)(isnan(key) != 0) & DTI_MISSING_BIN;
        codes[row * stride] = (uint8_t)bin;
        seen[bin + (dti_bits_of(value + 0.0) == dti_bits_of(binning->value[bin]) ? DTI_BINS : 0)] =
            1;
    }
}

void DTI_KERNEL(dti_assign_bins)(const dti_binning *binning, const dti_column *column,
                                 int32_t begin, int32_t end, uint8_t *codes, int64_t stride,
                                 uint8_t *seen)
{
    if (column->dtype == DT_F32)
        assign(DT_F32, binning, column, begin, end, codes, stride, seen);
    else
        assign(DT_F64, binning, column, begin, end, codes, stride, seen);
}
