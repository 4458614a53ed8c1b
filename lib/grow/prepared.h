/* A dataset made ready for growing one tree or many. Nothing here changes after dti_prepare, so any
 * number of teams may train from it at once. */
#ifndef DTREE_GROW_PREPARED_H
#define DTREE_GROW_PREPARED_H

#include "binned/bins.h"
#include "grow/strategy.h"
#include "sorted/table.h"
#include "tree/tree.h"

typedef struct dti_prepared {
    dti_features features;
    dti_strategy strategy;
    dti_bins bins;    /* codes is NULL unless the root is searched through bins */
    dti_table sorted; /* of all rows, by row number; entries is NULL unless it is worth sharing */
} dti_prepared;

/* Any parameters may be used in training, but these settings' are the ones that are made fast. The
 * arrays are in the worker's scratch. */
void dti_prepare(dti_prepared *prepared, const dt_dataset *data, const dti_settings *settings,
                 const dti_strategy *strategy, bool many_trees, dti_worker *worker);

/* A way to grow a tree; grow.h has the usual one. */
struct dti_growth;
typedef dt_status dti_grower(dt_tree **out, struct dti_growth *growth, const dt_params *params,
                             const dti_worker *leader, dt_error *err);

/* Grows a tree from the rows that held_out, which may be NULL, does not mark. It is unpruned and
 * not yet finished, and has its estimates. Adds one unit of progress for each row of the dataset.
 * If the team stops, that is not reported here: *out is NULL, and the status is still DT_OK. */
dt_status dti_train(dt_tree **out, const dti_prepared *prepared, const dt_params *params,
                    const bool *held_out, dti_grower *grow, const dti_worker *leader,
                    dt_error *err);

#endif
