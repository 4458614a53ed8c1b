/* What a node's rows amount to: the figures that the tree keeps, and the totals that every
 * candidate split is scored against. */
#ifndef DTREE_SPLIT_SUMMARY_H
#define DTREE_SPLIT_SUMMARY_H

#include "split/impurity.h"
#include "split/tally.h"

/* A node is scored only with at least this variance, so that no square underflows. */
#define DTI_LEAST_VARIANCE 1e-150

typedef struct dti_summary {
    dti_samples samples;
    int32_t criterion;
    double weight, impurity;
    bool pure;

    /* Classification. A slot is a class that is present; shape.slots counts them. */
    dti_shape shape;
    int32_t *slot_end;   /* one past each slot's last position */
    double *slot_weight; /* by slot */
    int32_t *slot_of;    /* by class; unset for absent ones */

    /* Regression. The spread is the mean absolute deviation. */
    double mean, variance, spread;

    /* The rest is set by dti_prepare_scoring. */
    dti_frame frame;
    int64_t *total; /* a tally */
    double mass;
    double *slot_share;
    double offset; /* the mean, less the frame's centre */
} dti_summary;

/* The arrays of both calls are in the worker's scratch. */
void dti_summarize(dti_summary *node, const dti_samples *samples, int32_t criterion,
                   int32_t classes, dti_worker *worker);

/* *frame is the parent's. Returns true if the node needed a new one, and has replaced it. */
bool dti_prepare_scoring(dti_summary *node, dti_frame *frame, dti_worker *worker);

static inline int32_t dti_slot_class(const dti_summary *node, int32_t slot)
{
    return node->samples.labels[node->slot_end[slot] - 1];
}

DTI_INLINE void dti_tally_row(dti_shape shape, const dti_summary *node, int64_t *tally,
                              int32_t position)
{
    int64_t cell[DTI_MOST_WORDS] = {0};
    dti_row_cell(shape.words, &node->frame, &node->samples, position, cell);
    dti_add_words(tally, cell, shape.words);
    if (shape.words == DTI_MOST_WORDS)
        return;
    int64_t slot = shape.slots == 2 ? position >= node->slot_end[0]
                                    : node->slot_of[node->samples.labels[position]];
    dti_add_words(tally + (1 + slot) * shape.words, cell, shape.words);
}

/* A tally's share of one slot's class, or in regression its mean less the node's. */
DTI_INLINE double dti_tally_mean(dti_shape shape, const dti_summary *node, const int64_t *tally,
                                 int64_t slot)
{
    double mass = dti_cell_mass(shape.words, &node->frame, tally);
    if (shape.words == DTI_MOST_WORDS)
        return (double)tally[DTI_SUM] / (mass * node->frame.sum_scale) - node->offset;
    return dti_cell_mass(shape.words, &node->frame, tally + (1 + slot) * shape.words) / mass;
}

/* One branch's part of a split's gain. This function decides every winner. */
DTI_INLINE double dti_branch_gain(dti_shape shape, const dti_summary *node, const int64_t *tally)
{
    double divergence = 0;
    if (shape.words == DTI_MOST_WORDS)
        divergence =
            dti_divergence(node->criterion, dti_tally_mean(shape, node, tally, 0), node->mean);
    for (int32_t slot = 0; slot < shape.slots; slot++) {
        double base = node->slot_share[slot];
        divergence +=
            dti_divergence(node->criterion, dti_tally_mean(shape, node, tally, slot) - base, base);
    }
    return divergence * (dti_cell_mass(shape.words, &node->frame, tally) / node->mass);
}

#endif
