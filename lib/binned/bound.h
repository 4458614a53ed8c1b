/* Rating each bin of a block: no cut inside the bin, or at either end of it, gains more. */
#ifndef DTREE_BINNED_BOUND_H
#define DTREE_BINNED_BOUND_H

#include "binned/histogram.h"
#include "split/gauge.h"

/* Sides are found by subtraction in double. */
#define DTI_BOUND_SLACK 1e-14F

typedef struct dti_bounding {
    const dti_histogram *histogram;
    const dti_summary *node;
    dti_gauge gauge;
} dti_bounding;

/* Writes a line of ratings for each bin, and each lane's highest in the line of the missing bin.
 * `sums` is room for three lines a slot. */
typedef void dti_bound_fn(const dti_bounding *bounding, int32_t block, float *ratings,
                          double *sums);
DTI_DECLARE_KERNEL(dti_bound_fn, dti_bound_block);

#endif
