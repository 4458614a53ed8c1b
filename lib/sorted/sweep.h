/* Rating every cut in up to 16 sorted lists of a node's rows at once. */
#ifndef DTREE_SORTED_SWEEP_H
#define DTREE_SORTED_SWEEP_H

#include "sorted/table.h"
#include "split/contest.h"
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

/* The arrays are in the worker's scratch. */
void dti_prepare_sweep(dti_sweep *sweep, const dti_contest *contest, dti_worker *worker);

/* What each lane has on the left before its first line. */
typedef struct dti_head_start {
    _Alignas(DTI_VECTOR_BYTES) int32_t rows[DTI_LANES];
    float weight[DTI_LANES], deviations[DTI_LANES];
    float slots[][DTI_LANES];
} dti_head_start;

/* All zero, in the worker's scratch. */
dti_head_start *dti_new_head_start(const dti_sweep *sweep, dti_worker *worker);
void dti_set_head_start(dti_head_start *start, int32_t lane, const dti_sweep *sweep,
                        const dti_summary *node, const int64_t *tally);

typedef struct dti_lists {
    const int32_t *entries; /* a block, in which every entry has a valid position */
    int32_t lines, lanes;

    /* For lists that are only stretches of a feature's order: a start with missing values on the
     * right and, if there are any, one with them on the left. Whole orders have neither. */
    const dti_head_start *starts[2];

    /* Also a block. Line i rates the cut above line i, with missing values on the better side, and
     * line 0 is each lane's highest rating. */
    float *ratings;
} dti_lists;

/* Sets lists->ratings, in the worker's scratch. */
void dti_rate_lists(dti_lists *lists, const dti_sweep *sweep, dti_isa isa, dti_worker *worker);

/* `sums` is room for two lines a slot. */
typedef void dti_sweep_fn(const dti_sweep *sweep, const dti_lists *lists, float *sums);
DTI_DECLARE_KERNEL(dti_sweep_fn, dti_sweep_lists);

#endif
