/* From a root bud to a tree whose numbering does not depend on the order of growth. */
#include "grow/grow.h"

#include "core/error.h"
#include "core/limits.h"

static void open_stores(dti_growth *growth, const dti_worker *leader)
{
    for (int32_t i = 0; i < dti_team_size(leader); i++) {
        dti_store *store = &growth->stores[i];
        *store = (dti_store){.heap = dti_heap_like(leader->heap)};
        store->arena =
            (dti_worker){.status = leader->status, .heap = &store->heap, .chunk = &store->no_chunk};
    }
}

static int32_t heaviest_branch(const dti_grown *grown)
{
    double most = 0;
    for (int32_t branch = 0; branch < grown->node.child_count; branch++)
        most = DTI_MAX(most, grown->children[branch].node.weight);
    int32_t branch = grown->node.child_count - 1;
    while (!dti_reaches(grown->children[branch].node.weight, most))
        branch--;
    return branch;
}

/* How many nodes ahead of the one being copied are asked for. */
#define READ_AHEAD 16

static void number_nodes(dt_tree *tree, const dti_grown *root, const dti_grown **queue)
{
    int32_t queued = 0;
    int32_t routes = 0;
    size_t width = (size_t)tree->width;
    queue[queued++] = root;
    for (int32_t i = 0; i < queued; i++) {
        const dti_grown *grown = queue[i];
        __builtin_prefetch(queue[DTI_MIN(i + READ_AHEAD, queued - 1)]);
        __builtin_prefetch(queue[DTI_MIN(i + READ_AHEAD / 2, queued - 1)]->children);
        dti_node *node = &tree->nodes[i];
        *node = grown->node;
        memcpy(tree->observed + (size_t)i * width, grown->observed, width * sizeof(double));
        if (node->kind == DT_NODE_LEAF)
            continue;
        node->first_child = queued;
        for (int32_t branch = 0; branch < node->child_count; branch++)
            queue[queued++] = &grown->children[branch];
        if (!node->saw_missing)
            node->missing_branch = heaviest_branch(grown);
        if (node->kind == DT_NODE_LEVELS) {
            node->first_route = routes;
            memcpy(tree->routes + routes, grown->routes,
                   (size_t)node->route_count * sizeof(dti_route));
            routes += node->route_count;
        }
    }
}

static dt_status assemble(dt_tree **out, const dti_growth *growth, const dti_grown *root,
                          const dt_params *params, dti_worker scope, dt_error *err)
{
    int64_t nodes = 0;
    int64_t routes = 0;
    for (int32_t i = 0; i < dti_team_size(&scope); i++) {
        nodes += growth->stores[i].nodes;
        routes += growth->stores[i].routes;
    }
    if (routes > DTI_MAX_ROUTES)
        return DTI_FAIL(err, DT_ERR_LIMIT, "the tree's questions list over %d levels in all",
                        DTI_MAX_ROUTES);
    const dti_grown **queue = DTI_SCRATCH(&scope, const dti_grown *, nodes);
    if (dti_stopped(&scope))
        return DT_OK;
    DTI_TRY(dti_tree_new(out, &growth->features->data->schema, params, (int32_t)nodes,
                         (int32_t)routes, err));
    number_nodes(*out, root, queue);
    return DT_OK;
}

dt_status dti_grow(dt_tree **out, dti_growth *growth, const dt_params *params,
                   const dti_worker *leader, dt_error *err)
{
    bool limited = growth->settings->max_leaf_nodes != DTI_NO_LIMIT;
    return dti_grow_by(out, growth, params, limited ? dti_grow_best_first : dti_grow_depth_first,
                       leader, err);
}

dt_status dti_grow_by(dt_tree **out, dti_growth *growth, const dt_params *params,
                      dti_growth_order *order, const dti_worker *leader, dt_error *err)
{
    *out = NULL;
    dti_worker scope = *leader;
    growth->stores = DTI_SCRATCH(&scope, dti_store, dti_team_size(leader));
    if (dti_stopped(leader))
        return DT_OK;
    open_stores(growth, leader);
    dti_grown *root = dti_new_nodes(growth, 1, leader);
    dti_bud *bud = dti_new_bud(growth, root, leader);
    if (bud) {
        *bud = (dti_bud){.growth = growth,
                         .grown = root,
                         .target_unit = 1,
                         .count = growth->training->samples.count,
                         .seed = growth->settings->seed};
        order(bud, &scope);
    }
    dt_status status = assemble(out, growth, root, params, scope, err);
    for (int32_t i = 0; i < dti_team_size(leader); i++)
        dti_heap_release(&growth->stores[i].heap);
    return status;
}
