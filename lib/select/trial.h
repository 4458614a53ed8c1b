/* Cross-validating one way of growing, at every size and smoothing that is left open. */
#ifndef DTREE_SELECT_TRIAL_H
#define DTREE_SELECT_TRIAL_H

#include "select/score.h"

typedef struct dti_trial {
    dt_tree *tree;        /* from all the samples, and not yet cut to size; the caller frees it */
    dt_prune_step *steps; /* its sizes, one for each of the grid's alphas */
    dti_grid grid;
    dti_scores scores;
} dti_trial;

/* Grows fold_count + 1 trees. The arrays are in the leader's scratch. */
dt_status dti_run_trial(dti_trial *trial, const dti_folds *folds, int32_t fold_count,
                        const dt_params *params, dti_worker *leader, dt_error *err);

/* Gives the tree one cell's size and smoothing, the parameters that say so, and the results. */
dt_status dti_settle_trial(dti_trial *trial, const dti_folds *folds, int32_t cell,
                           const dti_worker *leader, dt_error *err);

#endif
