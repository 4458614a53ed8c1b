/* Cost-complexity pruning of a finished tree, for the host. */
#include "core/arithmetic.h"
#include "core/error.h"
#include "prune/path.h"

#include <math.h>

static dt_status copy_steps(const dti_path *path, dt_prune_step *out, int64_t capacity,
                            int64_t *count, dt_error *err)
{
    if (capacity < path->count)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the path has %d steps, but there is room for %lld",
                        (int)path->count, (long long)capacity);
    memcpy(out, path->steps, (size_t)path->count * sizeof *out);
    *count = path->count;
    return DT_OK;
}

dt_status dt_tree_pruning_path(const dt_tree *t, dt_prune_step *out, int64_t capacity,
                               int64_t *count, dt_error *err)
{
    DTI_REQUIRE(count, err);
    *count = 0;
    DTI_REQUIRE(t, err);
    DTI_REQUIRE(out, err);
    dti_heap heap = dti_heap_like(&t->heap);
    dti_path path;
    dt_status status = dti_find_path(&path, t, &heap, err);
    if (status == DT_OK)
        status = copy_steps(&path, out, capacity, count, err);
    dti_heap_release(&heap);
    return status;
}

static double alpha_for_leaves(const dti_path *path, int64_t max_leaves)
{
    const dt_prune_step *step = path->steps;
    while (step->leaves > max_leaves)
        step++;
    return step->alpha;
}

/* Pruning twice is pruning once at the greater alpha, so that is the one that the tree stores. */
static dt_status make_pruned(dt_tree **out, const dt_tree *tree, double alpha, int64_t max_leaves,
                             dti_heap *heap, dt_error *err)
{
    dti_path path;
    DTI_TRY(dti_find_path(&path, tree, heap, err));
    alpha = fmax(alpha, alpha_for_leaves(&path, max_leaves));
    DTI_TRY(dti_cut_at_alpha(out, tree, &path, alpha, tree->params, err));
    dti_settings *stored = &(*out)->params->settings;
    stored->ccp_alpha = DTI_MAX(alpha, stored->ccp_alpha);

    return dti_tree_finish(*out, err);
}

static dt_status prune(dt_tree **out, const dt_tree *t, double alpha, int64_t max_leaves,
                       dt_error *err)
{
    DTI_REQUIRE(out, err);
    *out = NULL;
    DTI_REQUIRE(t, err);
    if (!isfinite(alpha) || alpha < 0)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "ccp_alpha must be a finite number from 0");
    if (max_leaves < 1)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "a tree has at least 1 leaf, and max_leaves is %lld",
                        (long long)max_leaves);
    dti_heap heap = dti_heap_like(&t->heap);
    dt_tree *pruned = NULL;
    dt_status status = make_pruned(&pruned, t, alpha, max_leaves, &heap, err);
    dti_heap_release(&heap);
    if (status == DT_OK)
        *out = pruned;
    else
        dt_tree_free(pruned);
    return status;
}

dt_status dt_tree_prune(dt_tree **out, const dt_tree *t, double ccp_alpha, dt_error *err)
{
    return prune(out, t, ccp_alpha, INT64_MAX, err);
}

dt_status dt_tree_prune_to_leaves(dt_tree **out, const dt_tree *t, int64_t max_leaves,
                                  dt_error *err)
{
    return prune(out, t, 0, max_leaves, err);
}
