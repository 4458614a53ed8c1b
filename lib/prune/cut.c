/* Copying a tree without some of its subtrees. */
#include "core/error.h"
#include "prune/prune.h"

#include <string.h>

static void copy_nodes(dt_tree *copy, const dt_tree *tree, const bool *cut, const int32_t *kept)
{
    int32_t children = 1;
    int32_t routes = 0;
    size_t width = (size_t)tree->width;
    for (int32_t i = 0; i < copy->node_count; i++) {
        const dti_node *old = &tree->nodes[kept[i]];
        dti_node *node = &copy->nodes[i];
        memcpy(copy->observed + (size_t)i * width, tree->observed + (size_t)kept[i] * width,
               width * sizeof(double));
        memcpy(copy->estimates + (size_t)i * width, tree->estimates + (size_t)kept[i] * width,
               width * sizeof(double));
        if (cut[kept[i]] || old->kind == DT_NODE_LEAF) {
            *node = (dti_node){.feature = -1,
                               .predicted_class = old->predicted_class,
                               .rows = old->rows,
                               .weight = old->weight,
                               .impurity = old->impurity};
            continue;
        }
        *node = *old;
        node->first_child = children;
        children += node->child_count;
        if (node->kind == DT_NODE_LEVELS) {
            node->first_route = routes;
            memcpy(copy->routes + routes, tree->routes + old->first_route,
                   (size_t)node->route_count * sizeof(dti_route));
            routes += node->route_count;
        }
    }
}

dt_status dti_cut_tree(dt_tree **out, const dt_tree *tree, const bool *cut, const dt_params *params,
                       dt_error *err)
{
    *out = NULL;
    dti_heap heap = dti_heap_like(&tree->heap);
    int32_t *kept = DTI_NEW(&heap, int32_t, tree->node_count);
    if (!kept)
        return DTI_NO_MEMORY(err);
    int32_t count = 0;
    int32_t routes = 0;
    kept[count++] = 0;
    for (int32_t i = 0; i < count; i++) {
        const dti_node *node = &tree->nodes[kept[i]];
        if (cut[kept[i]])
            continue;
        routes += node->route_count;
        for (int32_t branch = 0; branch < node->child_count; branch++)
            kept[count++] = node->first_child + branch;
    }
    dt_status status = dti_tree_new(out, &tree->schema, params, count, routes, err);
    if (status == DT_OK)
        copy_nodes(*out, tree, cut, kept);
    for (int32_t i = 0; i < tree->note_count && status == DT_OK; i++)
        status = dt_tree_set_note(*out, tree->notes[i].key, tree->notes[i].value, err);
    if (status != DT_OK) {
        dt_tree_free(*out);
        *out = NULL;
    }
    dti_heap_release(&heap);
    return status;
}
