/* One row's way down a tree, and what each feature adds to its prediction. */
#include "core/error.h"
#include "tree/tree.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Records a split's step, and returns the child that the row goes on to. */
static int32_t take_step(dt_step *step, const dt_tree *t, const double *row)
{
    dti_node node = t->nodes[step->node];
    int32_t missing_branch = node.missing_branch;
    node.missing_branch = -1; /* so that a value with no branch of its own shows itself */
    int32_t branch = dti_branch(t, &node, row[node.feature]);
    if (branch < 0)
        step->reading = isnan(row[node.feature]) ? DT_READ_MISSING : DT_READ_UNSEEN;
    return node.first_child + (branch < 0 ? missing_branch : branch);
}

static void add_contributions(double *out, const dt_tree *t, const dt_step *path, int64_t count)
{
    size_t width = (size_t)t->width;
    memset(out, 0, (size_t)t->schema.feature_names.count * width * sizeof *out);
    for (int64_t i = 0; i + 1 < count; i++) {
        const double *before = t->estimates + (size_t)path[i].node * width;
        const double *after = t->estimates + (size_t)path[i + 1].node * width;
        for (size_t k = 0; k < width; k++)
            out[(size_t)path[i].feature * width + k] += after[k] - before[k];
    }
}

dt_status dt_explain(const dt_tree *t, const double *row, int64_t n, dt_step *path,
                     int64_t capacity, int64_t *count, double *contributions,
                     int64_t contributions_len, dt_error *err)
{
    DTI_REQUIRE(t, err);
    DTI_REQUIRE(row, err);
    DTI_REQUIRE(path, err);
    DTI_REQUIRE(count, err);
    int32_t features = t->schema.feature_names.count;
    if (n != features)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "n is %" PRId64 ", but the tree has %d features", n,
                        features);
    /* Even for a short path: a host's mistake should show on its first row, not on a rare one. */
    if (capacity <= t->depth)
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "capacity is %" PRId64 ", but a path in this tree has up to %d steps",
                        capacity, t->depth + 1);
    if (contributions_len != 0)
        DTI_REQUIRE(contributions, err);
    if (contributions && contributions_len != n * t->width)
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "contributions_len is %" PRId64 ", but must be %d features x %d",
                        contributions_len, features, t->width);
    int64_t steps = 0;
    for (int32_t node = 0; node >= 0; steps++) {
        path[steps] = (dt_step){node, t->nodes[node].feature, DT_READ_KNOWN};
        node = t->nodes[node].kind == DT_NODE_LEAF ? -1 : take_step(&path[steps], t, row);
    }
    *count = steps;
    if (contributions)
        add_contributions(contributions, t, path, steps);
    return DT_OK;
}
