/* Pruning. It needs only a tree's own figures, so it works on loaded trees too. */
#ifndef DTREE_PRUNE_PRUNE_H
#define DTREE_PRUNE_PRUNE_H

#include "tree/tree.h"

/* A new tree, not yet finished, in which each node marked in `cut` is a leaf. It has the given
 * parameters, and the notes and the estimates are kept. */
dt_status dti_cut_tree(dt_tree **out, const dt_tree *tree, const bool *cut, const dt_params *params,
                       dt_error *err);

/* Marks the nodes that C4.5's error-based pruning turns into leaves. */
dt_status dti_mark_by_error(bool *cut, const dt_tree *tree, dt_error *err);

#endif
