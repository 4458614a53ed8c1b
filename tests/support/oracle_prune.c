/* The oracle's two passes of prune=error. */
#include <math.h>
#include <stdlib.h>

#include "oracle.h"

static real training_errors(const oracle *o, const oracle_node *node)
{
    real most = 0;
    for (int32_t k = 0; k < o->data->classes; k++)
        most = fmaxl(most, node->tally[VOTES + k]);
    return fmaxl(0, node->tally[WEIGHT] - most);
}

static real wilson_errors(real n, real errors)
{
    const real z = 0.67449L;
    if (errors + 0.5L >= n)
        return n;
    real rate = (errors + 0.5L) / n;
    real spread = z * sqrtl(rate * (1 - rate) / n + z * z / (4 * n * n));
    return n * (rate + z * z / (2 * n) + spread) / (1 + z * z / n);
}

static real estimated_errors(const oracle *o, const oracle_node *node)
{
    real n = node->tally[WEIGHT];
    real errors = training_errors(o, node);
    if (errors >= 1)
        return wilson_errors(n, errors);
    real with_none = -n * expm1l(logl(0.25L) / n);
    return with_none + errors * (wilson_errors(n, 1) - with_none);
}

/* Makes a leaf of each node that has at most `slack` more errors than its subtree. Top down, a
 * node is compared with its subtree as grown; bottom up, with what pruning has left of it. */
static void cut(oracle *o, real (*errors_of)(const oracle *, const oracle_node *), real slack,
                bool bottom_up)
{
    real *errors = zeroed(o->node_count, sizeof *errors);
    for (int32_t i = o->node_count - 1; i >= 0; i--) {
        oracle_node *node = &o->nodes[i];
        real as_leaf = errors_of(o, node);
        real as_subtree = node->first_child ? 0 : as_leaf;
        for (int32_t b = 0; node->first_child && b < node->split.branches; b++)
            as_subtree += errors[node->first_child + b];
        if (as_leaf <= as_subtree + slack)
            node->first_child = 0;
        errors[i] = bottom_up && !node->first_child ? as_leaf : as_subtree;
    }
    free(errors);
}

void oracle_prune(oracle *o)
{
    cut(o, training_errors, 0.001L, false);
    cut(o, estimated_errors, 0.1L, true);
}
