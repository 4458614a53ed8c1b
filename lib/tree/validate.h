/* The rules that a tree from outside must keep, for every loader. They need no memory. */
#ifndef DTREE_TREE_VALIDATE_H
#define DTREE_TREE_VALIDATE_H

#include "tree/tree.h"

/* Checks the four arrays, before dti_tree_finish. A breach is DT_ERR_FORMAT, and names the node. */
dt_status dti_tree_validate(const dt_tree *tree, dt_error *err);

#endif
