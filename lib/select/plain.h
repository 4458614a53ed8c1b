/* One tree from parameters that leave nothing to cross-validation. */
#ifndef DTREE_SELECT_PLAIN_H
#define DTREE_SELECT_PLAIN_H

#include "grow/prepared.h"

static inline bool dti_size_is_open(const dti_settings *settings)
{
    return settings->prune == DTI_PRUNE_CV || settings->prune == DTI_PRUNE_CV_1SE;
}

/* A view of the parameters, sharing their memory, with nothing left to cross-validation. */
dt_params dti_closed_params(const dt_params *params);

/* As dti_train, and then split_tie, prune=error and ccp_alpha are applied, in that order. The
 * caller frees *out whatever the status. */
dt_status dti_train_plain(dt_tree **out, const dti_prepared *prepared, const dt_params *params,
                          const bool *held_out, const dti_worker *leader, dt_error *err);

/* Replaces *tree, with NULL on failure. The new one's ccp_alpha is the greater of the two. */
dt_status dti_prune_in_place(dt_tree **tree, double alpha, dt_error *err);

#endif
