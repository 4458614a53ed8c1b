/* A node's rows tallied by bin: one cell for each class, block, bin and lane, in that order. Rows
 * stand by class, so counting touches one class's cells at a time. The cells of a class that is
 * absent from the node are unset. */
#ifndef DTREE_BINNED_HISTOGRAM_H
#define DTREE_BINNED_HISTOGRAM_H

#include "binned/bins.h"
#include "split/groups.h"

typedef struct dti_histogram {
    int64_t *cells;
    const dti_bins *bins;
    const dti_features *features;
    const dti_frame *frame;
} dti_histogram;

/* In words. */
static inline int64_t dti_block_size(int32_t words)
{
    return (int64_t)DTI_BINS * DTI_LANES * words;
}

static inline int64_t dti_class_size(const dti_features *features, int32_t words)
{
    return dti_blocks(features->binnable) * dti_block_size(words);
}

/* Bin 0 of a lane; each later bin is DTI_LANES cells further on. Regression has class 0 alone. */
static inline int64_t *dti_lane_cells(const dti_histogram *histogram, int32_t label, int32_t lane)
{
    int32_t words = histogram->frame->words;
    return histogram->cells + label * dti_class_size(histogram->features, words) +
           lane / DTI_LANES * dti_block_size(words) + (int64_t)(lane % DTI_LANES) * words;
}

void dti_fill_histogram(const dti_histogram *histogram, const dti_samples *samples,
                        const dti_worker *worker);

/* Takes some of its rows out of a histogram, by counting them or through a histogram of theirs. */
void dti_remove_rows(const dti_histogram *histogram, const dti_samples *samples,
                     const dti_worker *worker);
void dti_subtract_histogram(const dti_histogram *histogram, const int64_t *cells,
                            const dti_samples *samples);

/* One lane's bins as groups: group b is bin b, even if it is empty, and group `count` is the
 * missing values. The tallies are in the worker's scratch. */
void dti_read_bins(dti_groups *groups, const dti_histogram *histogram, const dti_summary *node,
                   int32_t lane, dti_worker *worker);

/* Keeps only the groups that have rows, and lists their bins as their levels. */
void dti_drop_empty_groups(dti_groups *groups, const dti_summary *node);

/* The lanes that one pass over the rows counts: their cells about fill the first-level cache. */
#define DTI_PASS_LANES 32

/* Adds sign times each row to its bins, in the lanes of one pass; `cells` is for the first. */
typedef void dti_count_fn(int64_t *cells, const dti_histogram *histogram, int32_t first_lane,
                          const dti_samples *samples, int32_t sign);
DTI_DECLARE_KERNEL(dti_count_fn, dti_count_rows);

#endif
