/* The form of a tree that prediction reads: 16 bytes a node, kept apart from the statistics. */
#ifndef DTREE_TREE_SERVING_H
#define DTREE_TREE_SERVING_H

#include "dtree.h"

/* The low bits of a step's question. A leaf has none of them. */
enum dti_step_flag { DTI_MISSING_SECOND = 1, DTI_ASKS_NUMBER = 2, DTI_ASKS_LEVEL = 4 };
#define DTI_STEP_FLAG_BITS 3

/* Steps are numbered as the nodes are. A presence split compares with infinity, which no number
 * exceeds. So does a leaf, which is its own first child: a row that has arrived may keep stepping.
 */
typedef struct dti_step {
    union {
        double threshold;
        /* The child of each code below size, then the child of any other value. A node whose
         * levels are too far apart for a table has size 0, and its routes are searched. */
        struct {
            int32_t start, size;
        } table;
    };
    int32_t first_child;
    uint32_t question; /* the feature, above the flags */
} dti_step;

typedef struct dti_serving {
    dti_step *steps;
    int32_t *tables;
    int32_t blind_steps; /* how many a batch takes before it looks for rows that have arrived */
} dti_serving;

/* Fills tree->serving from the nodes, routes and places. */
dt_status dti_serving_build(dt_tree *tree, dt_error *err);

#endif
