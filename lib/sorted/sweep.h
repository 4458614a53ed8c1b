/* Rating every cut in a block of a sorted table. */
#ifndef DTREE_SORTED_SWEEP_H
#define DTREE_SORTED_SWEEP_H

#include "sorted/table.h"
#include "split/gauge.h"

/* A node in the gauge's units. */
typedef struct dti_sweep {
    dti_gauge gauge;
    int32_t rows, min_rows;
    float min_weight;
    float row_weight;        /* of every row, if weights is NULL; sums of it are exact */
    const float *weights;    /* by position */
    const float *deviations; /* by position, in regression: weight times deviation from the mean */
    int32_t slots;
    const int32_t *slot_end;
    const float *slot_weight;
} dti_sweep;

/* ratings has the block's shape: line i rates the cut above line i, with missing values on the
 * better side. Line 0 gets each lane's highest rating. `sums` is room for two lines a slot. */
typedef void dti_sweep_fn(const dti_sweep *sweep, const int32_t *entries, int32_t lanes,
                          float *ratings, float *sums);
DTI_DECLARE_KERNEL(dti_sweep_fn, dti_sweep_block);

#endif
