/* Building the steps and level tables that prediction reads. */
#include "core/error.h"
#include "tree/tree.h"

#include <math.h>

/* This keeps the tables' memory linear in the routes, however many levels a feature has. */
#define MOST_ENTRIES_PER_ROUTE 32

/* The number of codes in a node's table, or 0 for no table, given the entries that come before. */
static int32_t table_size(const dt_tree *tree, const dti_node *node, int32_t used)
{
    if (node->route_count == 0)
        return 0;
    int32_t size = tree->routes[node->first_route + node->route_count - 1].level + 1;
    return size / MOST_ENTRIES_PER_ROUTE <= node->route_count && size < INT32_MAX - used ? size : 0;
}

static void fill_table(int32_t *table, int32_t size, const dt_tree *tree, const dti_node *node)
{
    for (int32_t code = 0; code <= size; code++)
        table[code] = node->first_child + node->missing_branch;
    const dti_route *routes = tree->routes + node->first_route;
    for (int32_t i = 0; i < node->route_count; i++)
        table[routes[i].level] = node->first_child + routes[i].branch;
}

static dt_status build_tables(dt_tree *tree, int32_t entries, dt_error *err)
{
    dti_serving *serving = &tree->serving;
    serving->tables = DTI_NEW(&tree->heap, int32_t, entries);
    if (!serving->tables)
        return DTI_NO_MEMORY(err);
    for (int32_t i = 0; i < tree->node_count; i++) {
        const dti_step *step = &serving->steps[i];
        if ((step->question & DTI_ASKS_LEVEL) && step->table.size > 0)
            fill_table(serving->tables + step->table.start, step->table.size, tree,
                       &tree->nodes[i]);
    }
    return DT_OK;
}

static dti_step make_step(const dt_tree *tree, int32_t index, int32_t *entries)
{
    const dti_node *node = &tree->nodes[index];
    dti_step step = {.threshold = INFINITY, .first_child = index};
    if (node->kind == DT_NODE_LEAF)
        return step;
    step.first_child = node->first_child;
    step.question = (uint32_t)node->feature << DTI_STEP_FLAG_BITS;
    if (node->kind == DT_NODE_LEVELS) {
        step.question |= DTI_ASKS_LEVEL;
        step.table.start = *entries;
        step.table.size = table_size(tree, node, *entries);
        *entries += step.table.size > 0 ? step.table.size + 1 : 0;
        return step;
    }
    step.question |= DTI_ASKS_NUMBER | (node->missing_branch ? DTI_MISSING_SECOND : 0U);
    if (node->kind == DT_NODE_THRESHOLD)
        step.threshold = node->threshold;
    return step;
}

dt_status dti_serving_build(dt_tree *tree, dt_error *err)
{
    dti_serving *serving = &tree->serving;
    serving->steps = DTI_NEW(&tree->heap, dti_step, tree->node_count);
    if (!serving->steps)
        return DTI_NO_MEMORY(err);
    int32_t entries = 0;
    bool asks_levels = false;
    int64_t arrived = 0;
    for (int32_t i = 0; i < tree->node_count; i++) {
        const dti_node *node = &tree->nodes[i];
        serving->steps[i] = make_step(tree, i, &entries);
        asks_levels |= node->kind == DT_NODE_LEVELS;
        /* A blind step is the cheaper kind until about half of the rows have arrived. */
        if (2 * arrived < tree->nodes[0].rows)
            serving->blind_steps = tree->places[i].depth;
        arrived += node->kind == DT_NODE_LEAF ? node->rows : 0;
    }
    if (!asks_levels)
        return DT_OK;
    serving->blind_steps = 0; /* they can only compare numbers */
    return build_tables(tree, entries, err);
}
