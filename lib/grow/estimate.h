/* From what each node observed to what it predicts. */
#ifndef DTREE_GROW_ESTIMATE_H
#define DTREE_GROW_ESTIMATE_H

#include "core/worker.h"
#include "tree/tree.h"

/* Sets every node's estimate and predicted class. Neither depends on the node's descendants, so
 * pruning leaves them right. `monotonic` is a direction for each feature. It reads none of the
 * old estimates, so one tree can be estimated again with another amount of smoothing. */
void dti_estimate(dt_tree *tree, const int8_t *monotonic, double smoothing,
                  const dti_worker *worker);

#endif
