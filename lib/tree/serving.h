/* The form of a tree that prediction reads: 16 bytes a node, kept apart from the statistics.
 *
 * A row is at a spot: twice its node's number, plus one if that is a leaf. So a walk knows that it
 * has arrived without reading the leaf. An answer is a jump from the spot of the first child. */
#ifndef DTREE_TREE_SERVING_H
#define DTREE_TREE_SERVING_H

#include "dtree.h"

#define DTI_ARRIVED 1U

/* Where the fields of a link start. Below them is the spot of the first child. */
enum dti_link_field {
    DTI_JUMP_IF_GREATER = 32,
    DTI_JUMP_IF_MISSING = 34,
    DTI_ASKS_LEVEL = 36, /* the jump is in a table, and the two above are zero */
    DTI_SEARCHES = 37,   /* the levels are too far apart for a table: search the routes */
    DTI_FEATURE = 40
};
#define DTI_JUMP_MASK 3U

/* Steps are numbered as the nodes are. A leaf is its own first child and has no jumps, so a row
 * that has arrived may keep stepping. */
typedef struct dti_step {
    union {
        double threshold;
        /* The low half is where the table starts, and the high half its size. It has a jump for
         * each code below the size, then one for any other value. */
        uint64_t table;
    };
    uint64_t link;
} dti_step;

/* There are never fewer steps than this, so that a kernel may read them all at once. */
#define DTI_TOP_STEPS 16

typedef struct dti_serving {
    dti_step *steps;
    uint32_t *tables; /* NULL if no node asks for a level; the first entry is zero */
    uint32_t root_spot;
    int32_t top_levels;  /* how many lie wholly within the top steps */
    int32_t blind_steps; /* how many a batch takes before it looks for rows that have arrived */
} dti_serving;

/* steps + spot / 2, in a form that is one instruction shorter. */
static inline const dti_step *dti_step_at(const dti_step *steps, uint32_t spot)
{
    return (const dti_step *)((const char *)steps + (spot & ~DTI_ARRIVED) * (sizeof *steps / 2));
}

/* Fills tree->serving from the nodes, routes and places. */
dt_status dti_serving_build(dt_tree *tree, dt_error *err);

/* The jump that a value takes at a node, found without its step. */
uint32_t dti_search_jump(const dt_tree *tree, uint32_t spot, double value);

#endif
