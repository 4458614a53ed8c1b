/* A branch's condition, as data and in words. */
#include "io/condition.h"

#include "core/error.h"

#include <string.h>

dt_status dti_conditions_init(dti_conditions *out, dti_heap *heap, const dt_tree *tree,
                              dt_error *err)
{
    int32_t *levels = DTI_NEW(heap, int32_t, tree->route_count);
    int32_t *starts = DTI_NEW_ZEROED(heap, int32_t, (int64_t)tree->node_count + 1);
    if (!levels || !starts)
        return DTI_NO_MEMORY(err);
    const dti_node *end = tree->nodes + tree->node_count;
    for (const dti_node *node = tree->nodes; node < end; node++)
        for (int32_t i = 0; i < node->route_count; i++)
            starts[node->first_child + tree->routes[node->first_route + i].branch]++;
    for (int32_t i = 0; i < tree->node_count; i++)
        starts[i + 1] += starts[i];
    /* Each entry is now its group's end. Filling backwards moves it to the start. */
    for (const dti_node *node = tree->nodes; node < end; node++) {
        for (int32_t i = node->route_count - 1; i >= 0; i--) {
            dti_route route = tree->routes[node->first_route + i];
            levels[--starts[node->first_child + route.branch]] = route.level;
        }
    }
    *out = (dti_conditions){tree, levels, starts};
    return DT_OK;
}

/* Everything but the list of levels. */
static dti_condition describe(const dt_tree *tree, int32_t node, int32_t level_count)
{
    const dti_node *parent = &tree->nodes[tree->places[node].parent];
    int32_t branch = node - parent->first_child;
    dti_condition condition = {.feature = parent->feature,
                               .threshold = parent->threshold,
                               .level_count = level_count,
                               .takes_missing = branch == parent->missing_branch};
    condition.saw_missing = condition.takes_missing && parent->saw_missing;
    if (parent->kind == DT_NODE_THRESHOLD)
        condition.test = branch == 0 ? DTI_AT_MOST : DTI_ABOVE;
    else if (condition.level_count > 0)
        condition.test = DTI_AMONG;
    else if (condition.takes_missing)
        condition.test = DTI_IS_MISSING;
    else
        condition.test = parent->kind == DT_NODE_PRESENCE ? DTI_IS_PRESENT : DTI_IS_NOTHING;
    return condition;
}

dti_condition dti_condition_of(const dti_conditions *conditions, int32_t node)
{
    const int32_t *starts = conditions->starts;
    dti_condition condition = describe(conditions->tree, node, starts[node + 1] - starts[node]);
    condition.levels = conditions->levels + starts[node];
    return condition;
}

void dti_put_name(dti_sink *sink, const char *name)
{
    size_t length = strlen(name);
    dti_put_escaped(sink, name,
                    length == 0 || name[0] == ' ' || name[length - 1] == ' ' ||
                        strpbrk(name, ",{}\"") || strstr(name, ": ") ||
                        strstr(name, " or missing"));
}

/* One of count levels, with the punctuation around it. */
static void put_level(dti_sink *sink, const char *name, int32_t position, int32_t count)
{
    if (position == 0)
        dti_put(sink, count > 1 ? " in {" : " = ");
    dti_put_name(sink, name);
    if (count > 1)
        dti_put(sink, position + 1 < count ? ", " : "}");
}

/* What follows the feature's name and any levels. */
static void put_ending(dti_sink *sink, const dti_condition *condition)
{
    static const char *const words[] = {[DTI_AT_MOST] = " <= ",
                                        [DTI_ABOVE] = " > ",
                                        [DTI_AMONG] = "",
                                        [DTI_IS_PRESENT] = " is present",
                                        [DTI_IS_MISSING] = " is missing",
                                        [DTI_IS_NOTHING] = " in {}"};
    dti_put(sink, words[condition->test]);
    if (condition->test == DTI_AT_MOST || condition->test == DTI_ABOVE)
        dti_put_number(sink, condition->threshold);
    if (condition->saw_missing && condition->test != DTI_IS_MISSING)
        dti_put(sink, " or missing");
}

void dti_put_condition(dti_sink *sink, const dti_schema *schema, const dti_condition *condition)
{
    const dti_names *names = &schema->features[condition->feature].levels;
    dti_put_name(sink, schema->feature_names.items[condition->feature]);
    for (int32_t i = 0; i < condition->level_count; i++)
        put_level(sink, names->items[condition->levels[i]], i, condition->level_count);
    put_ending(sink, condition);
}

dt_status dt_tree_condition(const dt_tree *t, int32_t node, dt_write_fn write, void *context,
                            dt_error *err)
{
    DTI_REQUIRE(t, err);
    DTI_REQUIRE(write, err);
    if (node < 0 || node >= t->node_count)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "there is no node %d", node);
    if (node == 0)
        return DT_OK;
    const dti_node *parent = &t->nodes[t->places[node].parent];
    const dti_route *routes = t->routes + parent->first_route;
    const dti_names *names = &t->schema.features[parent->feature].levels;
    int32_t branch = node - parent->first_child;
    int32_t count = 0;
    for (int32_t i = 0; i < parent->route_count; i++)
        count += routes[i].branch == branch;
    dti_sink sink = {.write = write, .context = context};
    dti_put_name(&sink, t->schema.feature_names.items[parent->feature]);
    for (int32_t i = 0, position = 0; i < parent->route_count; i++)
        if (routes[i].branch == branch)
            put_level(&sink, names->items[routes[i].level], position++, count);
    dti_condition condition = describe(t, node, count);
    put_ending(&sink, &condition);
    return dti_sink_flush(&sink, err);
}
