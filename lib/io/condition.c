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

dti_condition dti_condition_of(const dti_conditions *conditions, int32_t node)
{
    const dti_node *parent = &conditions->tree->nodes[conditions->tree->places[node].parent];
    const int32_t *starts = conditions->starts;
    int32_t branch = node - parent->first_child;
    dti_condition condition = {.feature = parent->feature,
                               .threshold = parent->threshold,
                               .levels = conditions->levels + starts[node],
                               .level_count = starts[node + 1] - starts[node],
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

void dti_put_name(dti_sink *sink, const char *name)
{
    size_t length = strlen(name);
    dti_put_escaped(sink, name,
                    length == 0 || name[0] == ' ' || name[length - 1] == ' ' ||
                        strpbrk(name, ",{}\"") || strstr(name, ": ") ||
                        strstr(name, " or missing"));
}

static void put_levels(dti_sink *sink, const dti_names *names, const dti_condition *condition)
{
    bool several = condition->level_count > 1;
    dti_put(sink, several ? " in {" : " = ");
    for (int32_t i = 0; i < condition->level_count; i++) {
        dti_put(sink, i > 0 ? ", " : "");
        dti_put_name(sink, names->items[condition->levels[i]]);
    }
    dti_put(sink, several ? "}" : "");
}

void dti_put_condition(dti_sink *sink, const dti_schema *schema, const dti_condition *condition)
{
    dti_put_name(sink, schema->feature_names.items[condition->feature]);
    switch (condition->test) {
    case DTI_AT_MOST:
    case DTI_ABOVE:
        dti_put(sink, condition->test == DTI_AT_MOST ? " <= " : " > ");
        dti_put_number(sink, condition->threshold);
        break;
    case DTI_AMONG:
        put_levels(sink, &schema->features[condition->feature].levels, condition);
        break;
    case DTI_IS_PRESENT:
        dti_put(sink, " is present");
        break;
    case DTI_IS_MISSING:
        dti_put(sink, " is missing");
        return;
    case DTI_IS_NOTHING:
        dti_put(sink, " in {}");
        break;
    }
    if (condition->saw_missing)
        dti_put(sink, " or missing");
}
