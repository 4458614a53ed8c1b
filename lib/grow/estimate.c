#include "grow/estimate.h"

#include "core/arithmetic.h"

#include <math.h>

static double *estimate_of(const dt_tree *tree, int32_t node)
{
    return tree->estimates + (size_t)node * (size_t)tree->width;
}

static void take_shares(const dt_tree *tree)
{
    for (int32_t node = 0; node < tree->node_count; node++)
        for (int32_t k = 0; k < tree->width; k++)
            estimate_of(tree, node)[k] = dti_observed_share(tree, node, k);
}

/* Hierarchical shrinkage: the step from a parent's share to its child's is damped by
 * 1 / (1 + smoothing / the parent's weight). Weights fall along a path, so each result is a
 * weighted mean of the shares on it, and only rounding could take it out of their range. */
static void shrink(const dt_tree *tree, double smoothing)
{
    double least = tree->params->settings.criterion == DTI_SQUARED_ERROR ? -HUGE_VAL : 0;
    double most = dti_tree_is_regression(tree) ? HUGE_VAL : 1;
    for (int32_t i = 0; i < tree->node_count; i++) {
        const dti_node *node = &tree->nodes[i];
        if (node->kind == DT_NODE_LEAF)
            continue;
        double pull = smoothing / (smoothing + node->weight);
        for (int32_t k = 0; k < tree->width; k++) {
            double share = dti_observed_share(tree, i, k);
            double inherited = estimate_of(tree, i)[k] - share;
            for (int32_t branch = 0; branch < node->child_count; branch++) {
                double *estimate = estimate_of(tree, node->first_child + branch) + k;
                double shrunk = *estimate + (inherited + pull * (share - *estimate));
                *estimate = DTI_MIN(DTI_MAX(shrunk, least), most);
            }
        }
    }
}

typedef struct bounds {
    double low, high;
} bounds;

/* The constrained number is the value, or the second class's probability: the last either way. */
static double clip(const dt_tree *tree, int32_t node, bounds range)
{
    return DTI_MIN(DTI_MAX(estimate_of(tree, node)[tree->width - 1], range.low), range.high);
}

static void keep_monotonic(const dt_tree *tree, const int8_t *monotonic, dti_worker scope)
{
    bounds *ranges = DTI_SCRATCH(&scope, bounds, tree->node_count);
    if (dti_stopped(&scope))
        return;
    ranges[0] = (bounds){-INFINITY, INFINITY};
    for (int32_t i = 0; i < tree->node_count; i++) {
        const dti_node *node = &tree->nodes[i];
        double *estimate = estimate_of(tree, i);
        estimate[tree->width - 1] = clip(tree, i, ranges[i]);
        if (tree->width == 2)
            estimate[0] = 1 - estimate[1];
        int32_t first = node->first_child;
        for (int32_t branch = 0; branch < node->child_count; branch++)
            ranges[first + branch] = ranges[i];
        if (node->kind != DT_NODE_THRESHOLD || monotonic[node->feature] == 0)
            continue;
        double middle = (clip(tree, first, ranges[i]) + clip(tree, first + 1, ranges[i])) / 2;
        bool rising = monotonic[node->feature] > 0;
        ranges[first + !rising].high = middle;
        ranges[first + rising].low = middle;
    }
}

/* Keeps those of the classes that are likeliest at this node. Returns how many. */
static int32_t keep_likeliest(const dt_tree *tree, int32_t node, int32_t *classes, int32_t count)
{
    const double *shares = estimate_of(tree, node);
    double most = 0;
    for (int32_t i = 0; i < count; i++)
        most = DTI_MAX(most, shares[classes[i]]);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        classes[kept] = classes[i];
        kept += dti_reaches(shares[classes[i]], most);
    }
    return kept;
}

static void settle_votes(const dt_tree *tree, bool constrained, dti_worker scope)
{
    int32_t *referee =
        DTI_SCRATCH(&scope, int32_t, tree->node_count); /* who is asked next, or -1 */
    int32_t *classes = DTI_SCRATCH(&scope, int32_t, tree->width);
    if (dti_stopped(&scope))
        return;
    bool asks_ancestors = tree->params->settings.leaf_tie == DTI_TIE_PARENT;
    referee[0] = -1;
    for (int32_t i = 0; i < tree->node_count; i++) {
        dti_node *node = &tree->nodes[i];
        for (int32_t branch = 0; branch < node->child_count; branch++)
            referee[node->first_child + branch] = !asks_ancestors ? -1 : constrained ? 0 : i;
        int32_t tied = tree->width;
        for (int32_t k = 0; k < tied; k++)
            classes[k] = k;
        for (int32_t asked = i; asked >= 0 && tied > 1; asked = referee[asked])
            tied = keep_likeliest(tree, asked, classes, tied);
        node->predicted_class = (uint16_t)classes[0];
    }
}

void dti_estimate(dt_tree *tree, const int8_t *monotonic, double smoothing,
                  const dti_worker *worker)
{
    bool constrained = tree->params->monotonic.count > 0;
    take_shares(tree);
    if (smoothing > 0)
        shrink(tree, smoothing);
    if (constrained)
        keep_monotonic(tree, monotonic, *worker);
    if (tree->width > 1)
        settle_votes(tree, constrained, *worker);
}
