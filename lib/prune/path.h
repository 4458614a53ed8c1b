/* Cost-complexity pruning: every size of a tree, from whole to a single leaf. */
#ifndef DTREE_PRUNE_PATH_H
#define DTREE_PRUNE_PATH_H

#include "tree/tree.h"

typedef struct dti_path {
    /* For each node, the least alpha at which it is a leaf or is gone: 0 for a leaf, and a step's
     * alpha for a split. It never rises from parent to child, so at a given alpha a row stops at
     * the first node on its way whose collapse is <= alpha. */
    double *collapse;
    /* The whole tree at alpha 0, then strictly rising alphas. The two errors are NaN. */
    dt_prune_step *steps;
    int32_t count;
} dti_path;

/* The tree need not be finished, and its estimates play no part. The arrays belong to the heap. */
dt_status dti_find_path(dti_path *path, const dt_tree *tree, dti_heap *heap, dt_error *err);

/* As dti_cut_tree, with the nodes cut whose collapse is <= alpha. */
dt_status dti_cut_at_alpha(dt_tree **out, const dt_tree *tree, const dti_path *path, double alpha,
                           const dt_params *params, dt_error *err);

#endif
