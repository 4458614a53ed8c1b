/* Seeded random trees with every kind of node, built without the engine. */
#ifndef DTREE_TESTS_RANDOM_TREE_H
#define DTREE_TESTS_RANDOM_TREE_H

#include "tree/tree.h"

/* x0 and x1 are numeric, x2 has 5 levels, and x3 has too many for a table at every node. */
#define RANDOM_FEATURES 4

typedef struct tree_shape {
    int32_t splits;
    int32_t classes; /* 0 for regression */
    bool levels;     /* x2 and x3 are asked too */
    bool chain;      /* only each last child is split */
} tree_shape;

dt_tree *random_tree(uint64_t seed, tree_shape shape);

/* Often a threshold or a level, sometimes NaN, infinite or out of range. */
double random_value(uint64_t draw);

/* What dt_tree_write gives. The caller frees it. */
char *tree_as_text(const dt_tree *tree, int32_t format, const char *const *options);

#endif
