/* split_tie=margin. In a small node many features often divide the rows in just the same way. The
 * one that leaves the widest gap is the likeliest to send new rows the right way. */
#ifndef DTREE_SELECT_MARGIN_H
#define DTREE_SELECT_MARGIN_H

#include "core/team.h"
#include "data/dataset.h"
#include "tree/tree.h"

/* Replaces *tree, as dti_train gave it, by one in which every training row meets the same figures.
 * The caller frees *tree whatever the status. */
dt_status dti_widen_margins(dt_tree **tree, const dt_dataset *data, const bool *held_out,
                            dti_worker scope, dt_error *err);

#endif
