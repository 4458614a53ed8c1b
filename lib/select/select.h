/* One tree from any parameters: whatever they leave open is chosen by cross-validation. */
#ifndef DTREE_SELECT_SELECT_H
#define DTREE_SELECT_SELECT_H

#include "grow/prepared.h"

/* How many trees dti_select grows from this dataset, about: 1 if nothing is left open. */
int64_t dti_trees_to_select(const dt_dataset *data, const dt_params *params);

/* As dti_train_plain. The tree's parameters are the choices, so they leave nothing open. */
dt_status dti_select(dt_tree **out, const dti_prepared *prepared, const dt_params *params,
                     const bool *held_out, const dti_worker *leader, dt_error *err);

#endif
