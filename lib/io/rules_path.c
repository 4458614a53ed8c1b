/* The conditions on the way to a node, merged into one range for each feature. A step costs no more
 * than the levels that its split lists, however deep it is. */
#include "core/error.h"
#include "io/rules.h"

#include <math.h>
#include <string.h>

/* Returns the largest number of levels in a feature, or -1 if memory runs out. */
static int32_t allow_everything(dti_rule_path *path, dti_heap *heap, const dti_schema *schema)
{
    int64_t total = 0;
    for (int32_t i = 0; i < schema->feature_names.count; i++)
        total += schema->features[i].levels.count;
    int32_t *room = DTI_NEW(heap, int32_t, 2 * total);
    if (!room)
        return -1;
    int32_t most = 0;
    for (int32_t i = 0; i < schema->feature_names.count; i++) {
        int32_t count = schema->features[i].levels.count;
        path->ranges[i] = (dti_range){
            .above = -INFINITY, .at_most = INFINITY, .end = count, .takes_missing = true};
        path->orders[i] = (dti_level_order){room, room + count};
        for (int32_t level = 0; level < count; level++)
            room[level] = room[count + level] = level;
        room += 2 * (ptrdiff_t)count;
        most = count > most ? count : most;
    }
    return most;
}

dt_status dti_path_init(dti_rule_path *out, dti_heap *heap, const dt_tree *tree, dt_error *err)
{
    int32_t features = tree->schema.feature_names.count;
    *out = (dti_rule_path){0};
    DTI_TRY(dti_conditions_init(&out->conditions, heap, tree, err));
    out->groups = dti_group_nodes(heap, tree);
    out->ranges = DTI_NEW(heap, dti_range, features);
    out->orders = DTI_NEW(heap, dti_level_order, features);
    out->replaced = DTI_NEW(heap, dti_range, (int64_t)tree->depth + 1);
    out->asked = DTI_NEW(heap, int32_t, features);
    int32_t most = heap->failed ? -1 : allow_everything(out, heap, &tree->schema);
    out->sorted = most < 0 ? NULL : DTI_NEW(heap, int32_t, most);
    return out->sorted ? DT_OK : DTI_NO_MEMORY(err);
}

/* Moves those of a branch's levels that lie in [front, end) to its start, and returns their end. */
static int32_t gather(dti_rule_path *path, int32_t node, int32_t front, int32_t end)
{
    dti_condition condition = dti_condition_of(&path->conditions, node);
    dti_level_order order = path->orders[condition.feature];
    for (int32_t i = 0; i < condition.level_count; i++) {
        int32_t level = condition.levels[i];
        int32_t position = order.positions[level];
        if (position < front || position >= end)
            continue;
        order.levels[position] = order.levels[front];
        order.positions[order.levels[position]] = position;
        order.levels[front] = level;
        order.positions[level] = front++;
    }
    return front;
}

/* The group that takes missing values also takes every level that the split does not list. */
static void narrow_levels(dti_rule_path *path, const dti_node *parent, int32_t node,
                          bool takes_missing, dti_range *range)
{
    if (takes_missing) {
        for (int32_t i = parent->first_child; i < parent->first_child + parent->child_count; i++)
            if (path->groups[i].first != node)
                range->begin = gather(path, i, range->begin, range->end);
        return;
    }
    int32_t front = range->begin;
    for (int32_t member = node; member; member = path->groups[member].next)
        front = gather(path, member, front, range->end);
    range->end = front;
}

bool dti_path_enter(dti_rule_path *path, int32_t node)
{
    const dt_tree *tree = path->conditions.tree;
    const dti_node *parent = &tree->nodes[tree->places[node].parent];
    dti_range *range = &path->ranges[parent->feature];
    path->replaced[tree->places[node].depth] = *range;
    if (!range->asked)
        path->asked[path->asked_count++] = parent->feature;
    bool takes_missing = path->groups[parent->first_child + parent->missing_branch].first == node;
    range->asked = true;
    range->takes_missing = range->takes_missing && takes_missing;
    range->saw_missing = range->takes_missing && parent->saw_missing;
    dti_test test = dti_condition_of(&path->conditions, node).test;
    if (parent->kind == DT_NODE_LEVELS)
        narrow_levels(path, parent, node, takes_missing, range);
    else if (test == DTI_AT_MOST && parent->threshold < range->at_most)
        range->at_most = parent->threshold;
    else if (test == DTI_ABOVE && parent->threshold > range->above)
        range->above = parent->threshold;
    else if (test == DTI_IS_MISSING)
        range->above = INFINITY;
    return range->takes_missing ||
           dti_range_has_values(range, &tree->schema.features[parent->feature]);
}

void dti_path_leave(dti_rule_path *path, int32_t node)
{
    const dt_tree *tree = path->conditions.tree;
    dti_range *range = &path->ranges[tree->nodes[tree->places[node].parent].feature];
    *range = path->replaced[tree->places[node].depth];
    path->asked_count -= !range->asked;
}

/* Puts a value in the hole at `at`, in a heap with its largest item first. */
static void sift_down(int32_t *items, int32_t count, int32_t at, int32_t value)
{
    while (at < count / 2) {
        int32_t child = 2 * at + 1;
        child += child + 1 < count && items[child + 1] > items[child];
        if (items[child] <= value)
            break;
        items[at] = items[child];
        at = child;
    }
    items[at] = value;
}

const int32_t *dti_path_levels(const dti_rule_path *path, int32_t feature, int32_t begin,
                               int32_t end)
{
    int32_t count = end - begin;
    int32_t *items = path->sorted;
    memcpy(items, path->orders[feature].levels + begin, (size_t)count * sizeof *items);
    for (int32_t i = count / 2 - 1; i >= 0; i--)
        sift_down(items, count, i, items[i]);
    for (int32_t last = count - 1; last > 0; last--) {
        int32_t value = items[last];
        items[last] = items[0];
        sift_down(items, last, 0, value);
    }
    return items;
}
