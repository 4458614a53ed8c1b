/* Bringing a fit back to one node of a tree. */
#ifndef DTREE_AUDIT_REACH_H
#define DTREE_AUDIT_REACH_H

#include "grow/training.h"
#include "tree/tree.h"

/* Keeps the samples that reach the node, in their order, and turns the root's seed into the node's.
 * The dataset's features and levels match the tree's by name. */
dt_status dti_reach_node(dti_samples *samples, uint64_t *seed, const dt_dataset *data,
                         const dt_tree *tree, int32_t node, dti_worker scope, dt_error *err);

#endif
