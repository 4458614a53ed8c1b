/* Scoring the cuts inside the bins that no bound could rule out. */
#ifndef DTREE_BINNED_REFINE_H
#define DTREE_BINNED_REFINE_H

#include "binned/histogram.h"
#include "split/contest.h"

/* One lane's surviving bins. */
typedef struct dti_survivors {
    int32_t lane;
    int32_t rows;
    uint8_t survives[DTI_BINS];
    uint8_t fullest_ruled_out; /* the bin with the most rows, of those that do not survive */
    int32_t *positions;
    _Atomic int32_t gathered;
} dti_survivors;

/* Fills each lane's positions, in any order, in the worker's scratch. The lanes rise. */
void dti_gather(const dti_contest *contest, const dti_bins *bins, dti_survivors *lanes,
                int32_t count, dti_worker *worker);

void dti_refine(dti_contest *contest, const dti_histogram *histogram, dti_survivors *lanes,
                int32_t count, const dti_worker *worker);

#endif
