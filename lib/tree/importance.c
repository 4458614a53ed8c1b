/* Each feature's share of the impurity that a tree's splits remove. */
#include "core/arithmetic.h"
#include "core/error.h"
#include "tree/tree.h"

#include <inttypes.h>

/* A fall that is tied with zero is rounding error, which normalising could blow up to 1. */
static double fall_at(const dt_tree *t, int32_t index)
{
    const dti_node *node = &t->nodes[index];
    dti_sum children = {0};
    for (int32_t branch = 0; branch < node->child_count; branch++)
        dti_sum_add(&children, dti_node_cost(t, node->first_child + branch));
    double fall = dti_node_cost(t, index) - dti_sum_value(children);
    return fall > DTI_TOLERANCE * dti_node_cost(t, index) ? fall : 0;
}

dt_status dt_tree_importances(const dt_tree *t, double *out, int64_t out_len, dt_error *err)
{
    DTI_REQUIRE(t, err);
    DTI_REQUIRE(out, err);
    int32_t features = t->schema.feature_names.count;
    if (out_len != features)
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "out_len is %" PRId64 ", but the tree has %d features", out_len, features);
    memset(out, 0, (size_t)features * sizeof *out);
    double total = 0;
    for (int32_t i = 0; i < t->node_count; i++) {
        if (t->nodes[i].kind == DT_NODE_LEAF)
            continue;
        double fall = fall_at(t, i);
        out[t->nodes[i].feature] += fall;
        total += fall;
    }
    for (int32_t feature = 0; feature < features && total > 0; feature++)
        out[feature] /= total;
    return DT_OK;
}
