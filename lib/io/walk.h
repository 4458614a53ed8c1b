/* The one depth-first walk of the exports. It needs no stack: a node knows its parent. */
#ifndef DTREE_IO_WALK_H
#define DTREE_IO_WALK_H

#include "tree/tree.h"

/* Each node is entered, and left after its descendants. A walk starts as {tree, max_depth}: it is
 * then entering the root. Setting `leaving` while entering a node passes over its descendants. */
typedef struct dti_walk {
    const dt_tree *tree;
    int32_t max_depth; /* nodes below this are passed over */
    int32_t node;
    bool leaving;
} dti_walk;

/* Moves to the next visit, or returns false after leaving the root. */
static inline bool dti_walk_next(dti_walk *walk)
{
    const dti_node *nodes = walk->tree->nodes;
    dti_place place = walk->tree->places[walk->node];
    if (!walk->leaving) {
        walk->leaving = nodes[walk->node].kind == DT_NODE_LEAF || place.depth >= walk->max_depth;
        if (!walk->leaving)
            walk->node = nodes[walk->node].first_child;
        return true;
    }
    if (place.parent < 0)
        return false;
    const dti_node *parent = &nodes[place.parent];
    walk->leaving = walk->node + 1 == parent->first_child + parent->child_count;
    walk->node = walk->leaving ? place.parent : walk->node + 1;
    return true;
}

#endif
