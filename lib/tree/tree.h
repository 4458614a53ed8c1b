/* A fitted tree. It knows nothing of how it was grown.
 *
 * Nodes are numbered level by level, so the children of the splits, taken in order, are exactly
 * the nodes 1, 2, 3 and so on. A parent therefore comes before its children: a forward loop is a
 * top-down pass and a backward loop a bottom-up one, with no recursion. Routes are in node order.
 */
#ifndef DTREE_TREE_TREE_H
#define DTREE_TREE_TREE_H

#include "core/params.h"
#include "data/schema.h"
#include "tree/serving.h"

/* Where one level goes. A node lists the levels that it saw, in rising order. */
typedef struct dti_route {
    int32_t level, branch;
} dti_route;

/* A leaf has feature -1, and zero in every other field of the question. */
typedef struct dti_node {
    double threshold; /* DT_NODE_THRESHOLD only */
    int32_t feature;
    int32_t first_child, child_count;
    int32_t missing_branch;           /* counted from first_child */
    int32_t first_route, route_count; /* DT_NODE_LEVELS only */
    uint8_t kind;                     /* an enum dt_node_kind */
    uint8_t saw_missing;              /* 1 if a training row here lacked the feature */

    uint16_t predicted_class; /* 0 in regression */
    int32_t rows;
    double weight, impurity;
} dti_node;

typedef struct dti_place {
    int32_t parent, depth;
} dti_place;

/* The note in which search=optimal records how it ended. A note needs no new model format. */
#define DTI_SEARCH_NOTE "dtree.search"
#define DTI_SEARCH_FINISHED "finished"

typedef struct dti_note {
    const char *key, *value;
} dti_note;

struct dt_tree {
    dti_heap heap;
    dti_schema schema;
    dt_params *params;
    int32_t width; /* numbers per node in observed and estimates: the class count, or 1 */

    int32_t node_count, route_count;
    dti_node *nodes;
    dti_route *routes;
    double *observed;  /* class weights, or the mean */
    double *estimates; /* probabilities, or the predicted value */

    /* Derived by dti_tree_finish. */
    int32_t leaf_count, depth;
    uint64_t fingerprint;
    dti_place *places;
    dti_serving serving;

    /* What cross-validation found, if it chose anything. Without it there are no steps. */
    dt_cv_score cv_score;
    int32_t cv_step_count;
    dt_prune_step *cv_steps;

    int32_t note_count;
    dti_note *notes; /* in byte order of the keys */
};

/* A tree with copies of the schema and the parameters, using their allocator, and with room for
 * its nodes, routes, observed and estimates. The copy drops `threads` and the progress callback,
 * and holds the settings as resolved for the task. The caller fills the four arrays, then calls
 * dti_tree_finish, or dt_tree_free. */
dt_status dti_tree_new(dt_tree **out, const dti_schema *schema, const dt_params *params,
                       int32_t node_count, int32_t route_count, dt_error *err);

/* Builds everything that follows from the four arrays. The tree is usable after this. */
dt_status dti_tree_finish(dt_tree *tree, dt_error *err);

/* The branch that a value takes at a split. This defines it: faster paths are tested against it. */
int32_t dti_branch(const dt_tree *tree, const dti_node *node, double value);

static inline bool dti_tree_is_regression(const dt_tree *tree)
{
    return tree->schema.classes.count == 0;
}

/* A node's share of the root's weight. A loaded tree's weights need not add up, hence the cap. */
static inline double dti_weight_share(const dt_tree *tree, int32_t node)
{
    double share = tree->nodes[node].weight / tree->nodes[0].weight;
    return share < 1 ? share : 1;
}

/* What a node would add to the tree's impurity as a leaf. */
static inline double dti_node_cost(const dt_tree *tree, int32_t node)
{
    return dti_weight_share(tree, node) * tree->nodes[node].impurity;
}

/* A class's share of what a node observed, or in regression its mean. */
static inline double dti_observed_share(const dt_tree *tree, int32_t node, int32_t k)
{
    double observed = tree->observed[(size_t)node * (size_t)tree->width + (size_t)k];
    return dti_tree_is_regression(tree) ? observed : observed / tree->nodes[node].weight;
}

#endif
