/* Pruning in one line. Any error fails the test. */
#ifndef DTREE_TESTS_PRUNING_H
#define DTREE_TESTS_PRUNING_H

#include "dtree.h"

typedef struct pruning_path {
    dt_prune_step *steps; /* for the caller to free */
    int64_t count;
} pruning_path;

/* Also checks that it runs from the whole tree at 0 to one leaf, and that its alphas rise. */
pruning_path path_of(const dt_tree *tree);

dt_tree *pruned_at(const dt_tree *tree, double alpha);

#endif
