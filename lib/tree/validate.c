/* Validating a tree in one forward pass. Each check returns the problem in words, or NULL. */
#include "tree/validate.h"

#include "core/error.h"

#include <math.h>

/* Far above the rounding error of a sum over the classes. */
#define SHARE_TOLERANCE 1e-6

/* The first node that has no parent yet, and the first route that has no node. */
typedef struct cursor {
    int32_t child, route;
} cursor;

static bool is_amount(double value)
{
    return isfinite(value) && value >= 0;
}

static const char *check_statistics(const dt_tree *tree, int32_t index)
{
    const dti_node *node = &tree->nodes[index];
    const double *observed = dt_tree_observed(tree, index);
    const double *estimate = dt_tree_estimate(tree, index);
    if (node->rows < 1 || !is_amount(node->weight) || node->weight == 0 ||
        !is_amount(node->impurity))
        return "its rows, weight or impurity are out of range";
    if (node->predicted_class >= tree->width)
        return "its class does not exist";
    if (dti_tree_is_regression(tree))
        return isfinite(*observed) && isfinite(*estimate) ? NULL : "its value is not finite";
    double total = 0;
    for (int32_t i = 0; i < tree->width; i++) {
        if (!is_amount(observed[i]) || !is_amount(estimate[i]))
            return "a class weight or probability is negative or not finite";
        total += estimate[i];
    }
    return fabs(total - 1) <= SHARE_TOLERANCE ? NULL : "its probabilities do not add up to 1";
}

static const char *check_children(const dt_tree *tree, const dti_node *node, cursor *next)
{
    if (node->child_count < 2)
        return "a split needs at least two children";
    if (node->first_child != next->child || node->child_count > tree->node_count - next->child)
        return "its children are not the next nodes that lack a parent";
    if (node->missing_branch < 0 || node->missing_branch >= node->child_count)
        return "its branch for missing values does not exist";
    int64_t rows = 0;
    for (int32_t i = 0; i < node->child_count; i++)
        rows += tree->nodes[next->child++].rows;
    return rows == node->rows ? NULL : "its children's rows do not add up to its own";
}

static const char *check_routes(const dt_tree *tree, const dti_node *node, cursor *next)
{
    if (node->first_route != next->route || node->route_count > tree->route_count - next->route ||
        node->route_count < node->child_count - 1)
        return "its levels do not fit its children";
    int32_t level_count = tree->schema.features[node->feature].levels.count;
    int32_t previous = -1;
    for (int32_t i = 0; i < node->route_count; i++) {
        dti_route route = tree->routes[next->route++];
        if (route.level <= previous || route.level >= level_count)
            return "its levels do not exist, or do not rise";
        if (route.branch < 0 || route.branch >= node->child_count)
            return "a level's branch does not exist";
        previous = route.level;
    }
    return NULL;
}

static const char *check_question(const dt_tree *tree, const dti_node *node, cursor *next)
{
    if (node->kind > DT_NODE_LEVELS || node->saw_missing > 1)
        return "its kind is unknown";
    if (node->feature < 0 || node->feature >= tree->schema.feature_names.count)
        return "its feature does not exist";
    if (tree->schema.features[node->feature].categorical != (node->kind == DT_NODE_LEVELS))
        return "its question does not suit its feature";
    if (node->kind == DT_NODE_LEVELS)
        return check_routes(tree, node, next);
    if (node->child_count != 2 || node->route_count != 0)
        return "a split on a number has two children and no levels";
    if (node->kind == DT_NODE_PRESENCE && node->missing_branch != 1)
        return "missing values must take its second child";
    return isfinite(node->threshold) ? NULL : "its threshold is not finite";
}

static const char *check_node(const dt_tree *tree, int32_t index, cursor *next)
{
    const dti_node *node = &tree->nodes[index];
    if (index >= next->child)
        return "it has no parent";
    const char *problem = check_statistics(tree, index);
    if (problem)
        return problem;
    if (node->kind == DT_NODE_LEAF)
        return node->feature == -1 && node->child_count == 0 && node->route_count == 0
                   ? NULL
                   : "a leaf has no feature, children or levels";
    problem = check_children(tree, node, next);
    return problem ? problem : check_question(tree, node, next);
}

dt_status dti_tree_validate(const dt_tree *tree, dt_error *err)
{
    if (tree->node_count < 1 || tree->schema.feature_names.count < 1)
        return DTI_FAIL(err, DT_ERR_FORMAT, "a model needs at least one node and one feature");
    cursor next = {.child = 1};
    for (int32_t i = 0; i < tree->node_count; i++) {
        const char *problem = check_node(tree, i, &next);
        if (problem)
            return DTI_FAIL(err, DT_ERR_FORMAT, "node %d: %s", i, problem);
    }
    if (next.route != tree->route_count)
        return DTI_FAIL(err, DT_ERR_FORMAT, "some levels belong to no split");
    return DT_OK;
}
