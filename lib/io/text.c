/* The text export: one line for each node, indented by its depth. */
#include "core/error.h"
#include "io/condition.h"
#include "io/formats.h"
#include "io/walk.h"

/* Deeper lines state their depth, so that the output stays linear in the nodes. */
#define DEEPEST_INDENT 32

static void put_indent(dti_sink *sink, int32_t depth)
{
    for (int32_t i = 0; i < depth && i < DEEPEST_INDENT; i++)
        dti_put(sink, "|   ");
    if (depth > DEEPEST_INDENT) {
        dti_put(sink, "[depth ");
        dti_put_number(sink, depth);
        dti_put(sink, "] ");
    }
}

static void put_shares(dti_sink *sink, const dt_tree *tree, const double *estimate)
{
    const char *separator = "; ";
    for (int32_t i = 0; i < tree->schema.classes.count; i++) {
        if (estimate[i] == 0)
            continue;
        dti_put(sink, separator);
        dti_put_name(sink, tree->schema.classes.items[i]);
        dti_put(sink, " ");
        dti_put_share(sink, estimate[i]);
        separator = ", ";
    }
}

static void put_outcome(dti_sink *sink, const dt_tree *tree, int32_t index)
{
    const dti_node *node = &tree->nodes[index];
    const double *estimate = dt_tree_estimate(tree, index);
    dti_put(sink, ": ");
    if (dti_tree_is_regression(tree))
        dti_put_number(sink, *estimate);
    else
        dti_put_name(sink, tree->schema.classes.items[node->predicted_class]);
    dti_put(sink, " (");
    dti_put_rows(sink, node->rows);
    put_shares(sink, tree, estimate);
    dti_put(sink, ")");
}

static void put_line(dti_sink *sink, const dti_conditions *conditions, const dti_walk *walk)
{
    const dt_tree *tree = walk->tree;
    int32_t depth = tree->places[walk->node].depth;
    put_indent(sink, depth);
    if (depth == 0) {
        dti_put_name(sink, tree->schema.target_name);
    } else {
        dti_condition condition = dti_condition_of(conditions, walk->node);
        dti_put_condition(sink, &tree->schema, &condition);
    }
    put_outcome(sink, tree, walk->node);
    bool cut = depth == walk->max_depth && tree->nodes[walk->node].kind != DT_NODE_LEAF;
    dti_put(sink, cut ? " ...\n" : "\n");
}

dt_status dti_write_text(dti_sink *sink, const dt_tree *tree, const dti_write_options *options,
                         dti_heap *scratch, dt_error *err)
{
    dti_conditions conditions;
    DTI_TRY(dti_conditions_init(&conditions, scratch, tree, err));
    dti_walk walk = {.tree = tree, .max_depth = options->max_depth};
    do {
        if (!walk.leaving)
            put_line(sink, &conditions, &walk);
    } while (!sink->failed && dti_walk_next(&walk));
    return DT_OK;
}
