/* The life of a tree, and the meaning of its questions. */
#include "tree/tree.h"

#include "core/error.h"

#include <math.h>

static dt_status furnish(dt_tree *tree, const dti_schema *schema, const dt_params *params,
                         dt_error *err)
{
    dti_heap *heap = &tree->heap;
    DTI_TRY(dti_schema_copy(heap, &tree->schema, schema, err));
    tree->params = DTI_NEW_ZEROED(heap, dt_params, 1);
    if (!tree->params)
        return DTI_NO_MEMORY(err);
    DTI_TRY(dti_params_copy(tree->params, params, &heap->allocator, err));
    DTI_TRY(dti_params_pin(tree->params, dti_tree_is_regression(tree), err));

    tree->width = dti_tree_is_regression(tree) ? 1 : schema->classes.count;
    int64_t numbers = (int64_t)tree->node_count * tree->width;
    tree->nodes = DTI_NEW(heap, dti_node, tree->node_count);
    tree->routes = DTI_NEW(heap, dti_route, tree->route_count);
    tree->observed = DTI_NEW(heap, double, numbers);
    tree->estimates = DTI_NEW(heap, double, numbers);
    return heap->failed ? DTI_NO_MEMORY(err) : DT_OK;
}

dt_status dti_tree_new(dt_tree **out, const dti_schema *schema, const dt_params *params,
                       int32_t node_count, int32_t route_count, dt_error *err)
{
    *out = NULL;
    dti_heap heap = dti_heap_like(&params->heap);
    dt_tree *tree = DTI_NEW(&heap, dt_tree, 1);
    if (!tree)
        return DTI_NO_MEMORY(err);
    *tree = (dt_tree){.heap = heap, .node_count = node_count, .route_count = route_count};
    dt_status status = furnish(tree, schema, params, err);
    if (status == DT_OK)
        *out = tree;
    else
        dt_tree_free(tree);
    return status;
}

dt_status dti_tree_finish(dt_tree *tree, dt_error *err)
{
    dti_place *places = DTI_NEW(&tree->heap, dti_place, tree->node_count);
    if (!places)
        return DTI_NO_MEMORY(err);
    places[0] = (dti_place){.parent = -1};
    int32_t leaves = 0;
    for (int32_t i = 0; i < tree->node_count; i++) {
        const dti_node *node = &tree->nodes[i];
        leaves += node->kind == DT_NODE_LEAF;
        for (int32_t branch = 0; branch < node->child_count; branch++)
            places[node->first_child + branch] = (dti_place){i, places[i].depth + 1};
    }
    tree->places = places;
    tree->leaf_count = leaves;
    tree->depth = places[tree->node_count - 1].depth;
    tree->fingerprint = dti_schema_fingerprint(&tree->schema);
    return dti_serving_build(tree, err);
}

void dt_tree_free(dt_tree *t)
{
    if (!t)
        return;
    if (t->params)
        dti_heap_release(&t->params->heap);
    dti_heap_release(&t->heap);
}

int32_t dti_branch(const dt_tree *tree, const dti_node *node, double value)
{
    if (isnan(value))
        return node->missing_branch;
    if (node->kind == DT_NODE_THRESHOLD)
        return value > node->threshold;
    if (node->kind == DT_NODE_PRESENCE)
        return 0;
    const dti_route *route = tree->routes + node->first_route;
    for (int32_t count = node->route_count; count > 1; count -= count / 2) {
        int32_t half = count / 2;
        route += route[half].level <= value ? half : 0;
    }
    return node->route_count > 0 && route->level == value ? route->branch : node->missing_branch;
}
