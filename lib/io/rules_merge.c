/* Finding the subtrees and the siblings that one rule can stand for. */
#include "core/random.h"
#include "io/rules.h"

#include <math.h>
#include <string.h>

static double common_prediction(const dt_tree *tree, const dti_group *groups, int32_t index)
{
    const dti_node *node = &tree->nodes[index];
    if (node->kind == DT_NODE_LEAF)
        return dti_tree_is_regression(tree) ? tree->estimates[index] : node->predicted_class;
    const dti_group *children = groups + node->first_child;
    for (int32_t i = 1; i < node->child_count; i++)
        if (children[i].prediction != children[0].prediction)
            return NAN;
    return children[0].prediction;
}

/* slots is a hash table of each group's latest member, so that a wide split takes linear time. */
static void group_children(const dti_node *node, dti_group *groups, int32_t *slots)
{
    size_t size = 2 * (size_t)node->child_count;
    memset(slots, 0, size * sizeof *slots);
    for (int32_t child = node->first_child; child < node->first_child + node->child_count;
         child++) {
        double prediction = groups[child].prediction;
        if (isnan(prediction))
            continue;
        uint64_t bits = 0;
        memcpy(&bits, &prediction, sizeof bits);
        size_t slot = (size_t)(dti_draw(bits, 0) % size);
        while (slots[slot] && groups[slots[slot]].prediction != prediction)
            slot = (slot + 1) % size;
        if (slots[slot]) {
            groups[slots[slot]].next = child;
            groups[child].first = groups[slots[slot]].first;
        }
        slots[slot] = child;
    }
}

dti_group *dti_group_nodes(dti_heap *heap, const dt_tree *tree)
{
    dti_group *groups = DTI_NEW(heap, dti_group, tree->node_count);
    int32_t *slots = DTI_NEW(heap, int32_t, 2 * (int64_t)tree->node_count);
    if (!groups || !slots)
        return NULL;
    for (int32_t i = tree->node_count - 1; i >= 0; i--) {
        groups[i] = (dti_group){common_prediction(tree, groups, i), i, 0};
        if (isnan(groups[i].prediction))
            group_children(&tree->nodes[i], groups, slots);
    }
    dti_free(heap, slots);
    return groups;
}
