/* Building the steps and level tables that prediction reads. */
#include "core/error.h"
#include "tree/tree.h"

/* This keeps the tables' memory linear in the routes, however many levels a feature has. */
#define MOST_ENTRIES_PER_ROUTE 32

static uint32_t spot_of(const dt_tree *tree, int32_t node)
{
    return 2 * (uint32_t)node + (tree->nodes[node].kind == DT_NODE_LEAF ? DTI_ARRIVED : 0);
}

static uint32_t jump_to(const dt_tree *tree, const dti_node *node, int32_t branch)
{
    return spot_of(tree, node->first_child + branch) - spot_of(tree, node->first_child);
}

uint32_t dti_search_jump(const dt_tree *tree, uint32_t spot, double value)
{
    const dti_node *node = &tree->nodes[spot / 2];
    return jump_to(tree, node, dti_branch(tree, node, value));
}

/* The number of codes in a node's table, or 0 for no table, given the entries that come before. */
static int32_t table_size(const dt_tree *tree, const dti_node *node, int32_t used)
{
    if (node->route_count == 0)
        return 0;
    int32_t size = tree->routes[node->first_route + node->route_count - 1].level + 1;
    return size / MOST_ENTRIES_PER_ROUTE <= node->route_count && size < INT32_MAX - used ? size : 0;
}

static void fill_table(uint32_t *table, uint32_t size, const dt_tree *tree, const dti_node *node)
{
    uint32_t unlisted = jump_to(tree, node, node->missing_branch);
    for (uint32_t code = 0; code <= size; code++)
        table[code] = unlisted;
    const dti_route *routes = tree->routes + node->first_route;
    for (int32_t i = 0; i < node->route_count; i++)
        table[routes[i].level] = jump_to(tree, node, routes[i].branch);
}

static dt_status build_tables(dt_tree *tree, int32_t entries, dt_error *err)
{
    dti_serving *serving = &tree->serving;
    serving->tables = DTI_NEW(&tree->heap, uint32_t, entries);
    if (!serving->tables)
        return DTI_NO_MEMORY(err);
    serving->tables[0] = 0;
    for (int32_t i = 0; i < tree->node_count; i++) {
        uint64_t table = serving->steps[i].table;
        if (tree->nodes[i].kind == DT_NODE_LEVELS && table != 0)
            fill_table(serving->tables + (uint32_t)table, (uint32_t)(table >> 32), tree,
                       &tree->nodes[i]);
    }
    return DT_OK;
}

static dti_step make_step(const dt_tree *tree, int32_t index, int32_t *entries)
{
    const dti_node *node = &tree->nodes[index];
    if (node->kind == DT_NODE_LEAF)
        return (dti_step){.link = spot_of(tree, index)};
    uint64_t link = spot_of(tree, node->first_child) | (uint64_t)node->feature << DTI_FEATURE;
    if (node->kind != DT_NODE_LEVELS) {
        link |= (uint64_t)jump_to(tree, node, node->kind == DT_NODE_THRESHOLD)
                << DTI_JUMP_IF_GREATER;
        link |= (uint64_t)jump_to(tree, node, node->missing_branch) << DTI_JUMP_IF_MISSING;
        return (dti_step){.threshold = node->threshold, .link = link};
    }
    link |= (uint64_t)1 << DTI_ASKS_LEVEL;
    int32_t size = table_size(tree, node, *entries);
    if (size == 0)
        return (dti_step){.table = 0, .link = link | (uint64_t)1 << DTI_SEARCHES};
    dti_step step = {.table = (uint64_t)size << 32 | (uint32_t)*entries, .link = link};
    *entries += size + 1;
    return step;
}

dt_status dti_serving_build(dt_tree *tree, dt_error *err)
{
    dti_serving *serving = &tree->serving;
    bool small = tree->node_count <= DTI_TOP_STEPS;
    *serving = (dti_serving){.steps = small ? DTI_NEW_ZEROED(&tree->heap, dti_step, DTI_TOP_STEPS)
                                            : DTI_NEW(&tree->heap, dti_step, tree->node_count),
                             .root_spot = spot_of(tree, 0),
                             .top_levels = small ? tree->depth : tree->places[DTI_TOP_STEPS].depth};
    if (!serving->steps)
        return DTI_NO_MEMORY(err);
    int32_t entries = 1;
    bool asks_levels = false;
    int64_t arrived = 0;
    for (int32_t i = 0; i < tree->node_count; i++) {
        const dti_node *node = &tree->nodes[i];
        serving->steps[i] = make_step(tree, i, &entries);
        asks_levels |= node->kind == DT_NODE_LEVELS;
        /* A blind step is the cheaper kind until about a quarter of the rows have arrived. */
        if (4 * arrived < tree->nodes[0].rows)
            serving->blind_steps = tree->places[i].depth;
        arrived += node->kind == DT_NODE_LEAF ? node->rows : 0;
    }
    return asks_levels ? build_tables(tree, entries, err) : DT_OK;
}
