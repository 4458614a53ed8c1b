#include "audit/reach.h"

#include "core/random.h"

#include <math.h>

static dt_status follow_branch(dti_samples *samples, const dt_dataset *data, const dt_tree *tree,
                               const dti_node *node, int32_t branch, dti_worker scope,
                               dt_error *err)
{
    const char *name = tree->schema.feature_names.items[node->feature];
    const dti_feature *asked = &tree->schema.features[node->feature];
    int32_t feature = dti_names_find(&data->schema.feature_names, name);
    if (feature < 0 || data->schema.features[feature].categorical != asked->categorical)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the dataset needs a %s feature '%.*s'",
                        asked->categorical ? "categorical" : "numeric", dti_excerpt(name), name);
    char *const *levels = data->schema.features[feature].levels.items;
    dti_division division = {.branches = 2};
    division.branch_of = DTI_SCRATCH(&scope, int32_t, samples->count);
    if (dti_stopped(&scope))
        return DT_OK;
    for (int32_t i = 0; i < samples->count; i++) {
        double value = dti_column_value(&data->columns[feature], samples->rows[i]);
        if (asked->categorical && !isnan(value))
            value = dti_names_find(&asked->levels, levels[(int32_t)value]);
        division.branch_of[i] = dti_branch(tree, node, value) != branch;
    }
    dti_move_samples(samples, &division, &scope);
    if (!dti_stopped(&scope))
        samples->count = division.begin[1];
    return DT_OK;
}

dt_status dti_reach_node(dti_samples *samples, uint64_t *seed, const dt_dataset *data,
                         const dt_tree *tree, int32_t node, dti_worker scope, dt_error *err)
{
    int32_t depth = tree->places[node].depth;
    int32_t *path = DTI_SCRATCH(&scope, int32_t, depth + 1);
    if (dti_stopped(&scope))
        return DT_OK;
    path[depth] = node;
    for (int32_t i = depth; i > 0; i--)
        path[i - 1] = tree->places[path[i]].parent;
    for (int32_t i = 0; i < depth; i++) {
        const dti_node *parent = &tree->nodes[path[i]];
        int32_t branch = path[i + 1] - parent->first_child;
        DTI_TRY(follow_branch(samples, data, tree, parent, branch, scope, err));
        if (samples->count == 0)
            return DTI_FAIL(err, DT_ERR_DATA, "no row that has weight reaches node %d", node);
        *seed = dti_child_seed(*seed, branch);
    }
    return DT_OK;
}
