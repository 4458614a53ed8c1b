/* Each value's bin: a byte that keeps the values' order. Bins only speed the search, and never
 * limit it: a cut inside a bin is still found. A category's bin is its level. */
#ifndef DTREE_BINNED_BINS_H
#define DTREE_BINNED_BINS_H

#include "split/features.h"

/* One feature's bins. A value's key is (float)(value - offset), and its bin is the number of edges
 * below that key. */
typedef struct dti_binning {
    _Alignas(DTI_VECTOR_BYTES) float edges[DTI_BINS]; /* rising, then infinity */
    double offset;
    int32_t count;
    bool repeats;           /* otherwise every bin counts as mixed, without a look */
    double value[DTI_BINS]; /* unless a bin is mixed, all that it holds */
    bool mixed[DTI_BINS];
} dti_binning;

typedef struct dti_bins {
    dti_binning *lanes;
    uint8_t *codes; /* row by row, for every row of the dataset; a block may be read at any row */
    int64_t stride; /* the lanes, padded with zeros to a multiple of 4 */
} dti_bins;

/* The arrays are in the worker's scratch. */
void dti_make_bins(dti_bins *bins, const dti_features *features, int32_t max_bins,
                   dti_worker *worker);

/* Writes the bins of rows `begin` to `end` - 1 at codes[row * stride]. Unless seen is NULL, it sets
 * seen[bin] for a value that is not the bin's own, and may write anything to the DTI_BINS bytes
 * after those. */
typedef void dti_assign_fn(const dti_binning *binning, const dti_column *column, int32_t begin,
                           int32_t end, uint8_t *codes, int64_t stride, uint8_t *seen);
DTI_DECLARE_KERNEL(dti_assign_fn, dti_assign_bins);

#endif
