/* C4.5's error-based pruning, at its usual confidence of 25%, without subtree raising. */
#include "core/error.h"
#include "core/arithmetic.h"
#include "prune/prune.h"

#include <math.h>

#define Z_SCORE 0.67449
#define TRAINING_ERROR_SLACK 0.001
#define ESTIMATE_SLACK 0.1

static double training_errors(const dt_tree *tree, int32_t node)
{
    const double *weights = tree->observed + (size_t)node * (size_t)tree->width;
    double most = 0;
    double others = 0;
    for (int32_t k = 0; k < tree->width; k++) {
        others += DTI_MIN(most, weights[k]);
        most = DTI_MAX(most, weights[k]);
    }
    return others;
}

/* 1 - 0.25^(1/n), by a series and then doubling, so that every platform rounds alike. */
static double error_rate_after_none(double n)
{
    double x = -2 * DTI_LN2 / DTI_MAX(n, 1.0 / 32);
    int32_t halvings = DTI_MAX(dti_exponent(-x) + 11, 0);
    x *= dti_power_of_two(-halvings);
    double less_one = x * (1 + x / 2 * (1 + x / 3 * (1 + x / 4 * (1 + x / 5))));
    for (; halvings > 0; halvings--)
        less_one *= 2 + less_one;
    return -less_one;
}

static double wilson_errors(double n, double errors)
{
    if (errors + 0.5 >= n)
        return n;
    double rate = (errors + 0.5) / n;
    double z2 = Z_SCORE * Z_SCORE;
    double reach = Z_SCORE * sqrt(rate * (1 - rate) / n + z2 / (4 * n * n));
    return n * (rate + z2 / (2 * n) + reach) / (1 + z2 / n);
}

static double estimated_errors(double n, double errors)
{
    if (errors >= 1)
        return wilson_errors(n, errors);
    double at_none = n * error_rate_after_none(n);
    return at_none + errors * (wilson_errors(n, 1) - at_none);
}

/* Whether a subtree fails the first test depends only on the tree as grown, so one bottom-up pass
 * can make both. */
dt_status dti_mark_by_error(bool *cut, const dt_tree *tree, dt_error *err)
{
    typedef struct subtree {
        double errors;   /* as grown */
        double estimate; /* as pruned */
    } subtree;
    dti_heap heap = dti_heap_like(&tree->heap);
    subtree *subtrees = DTI_NEW(&heap, subtree, tree->node_count);
    if (!subtrees)
        return DTI_NO_MEMORY(err);
    for (int32_t i = tree->node_count - 1; i >= 0; i--) {
        const dti_node *node = &tree->nodes[i];
        double errors = training_errors(tree, i);
        subtree leaf = {errors, estimated_errors(node->weight, errors)};
        subtree whole = node->kind == DT_NODE_LEAF ? leaf : (subtree){0};
        for (int32_t child = node->first_child; child < node->first_child + node->child_count;
             child++) {
            whole.errors += subtrees[child].errors;
            whole.estimate += subtrees[child].estimate;
        }
        cut[i] = whole.errors >= leaf.errors - TRAINING_ERROR_SLACK ||
                 leaf.estimate <= whole.estimate + ESTIMATE_SLACK;
        subtrees[i] = (subtree){whole.errors, cut[i] ? leaf.estimate : whole.estimate};
    }
    dti_heap_release(&heap);
    return DT_OK;
}
