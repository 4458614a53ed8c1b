/* Writing the JSON model, one node to a line. cJSON's printer would round some numbers, and would
 * hold the whole model in memory, so this streams the text. */
#include "io/formats.h"
#include "io/json_model.h"
#include "io/sink.h"

static void put_string(dti_sink *sink, const char *before, const char *text)
{
    dti_put(sink, before);
    dti_put_escaped(sink, text, true);
}

static void put_number(dti_sink *sink, const char *before, double value)
{
    dti_put(sink, before);
    dti_put_number(sink, value);
}

static void put_names(dti_sink *sink, const char *before, const dti_names *names)
{
    dti_put(sink, before);
    for (int32_t i = 0; i < names->count; i++)
        put_string(sink, i > 0 ? ", " : "", names->items[i]);
    dti_put(sink, "]");
}

static void put_numbers(dti_sink *sink, const char *before, const double *values, int32_t count)
{
    dti_put(sink, before);
    for (int32_t i = 0; i < count; i++)
        put_number(sink, i > 0 ? ", " : "", values[i]);
    dti_put(sink, "]");
}

static const char *new_line(int32_t index)
{
    return index > 0 ? ",\n    " : "\n    ";
}

static void put_schema(dti_sink *sink, const dti_schema *schema)
{
    put_string(sink, ",\n  \"target\": ", schema->target_name);
    put_names(sink, ",\n  \"classes\": [", &schema->classes);
    dti_put(sink, ",\n  \"features\": [");
    for (int32_t i = 0; i < schema->feature_names.count; i++) {
        dti_put(sink, new_line(i));
        put_string(sink, "{\"name\": ", schema->feature_names.items[i]);
        if (schema->features[i].categorical)
            put_names(sink, ", \"levels\": [", &schema->features[i].levels);
        dti_put(sink, "}");
    }
    dti_put(sink, "\n  ]");
}

static void put_named_numbers(dti_sink *sink, const char *before, const dti_named_numbers *list)
{
    if (list->count == 0)
        return;
    dti_put(sink, before);
    for (int32_t i = 0; i < list->count; i++) {
        put_string(sink, new_line(i), list->items[i].name);
        put_number(sink, ": ", list->items[i].value);
    }
    dti_put(sink, "\n  }");
}

static void put_params(dti_sink *sink, const dt_params *params)
{
    dti_put(sink, ",\n  \"parameters\": {");
    char value[DT_VALUE_SIZE];
    const char *name = NULL;
    for (int32_t i = 0; (name = dti_params_stored(params, i, value)) != NULL; i++) {
        put_string(sink, new_line(i), name);
        put_string(sink, ": ", value);
    }
    dti_put(sink, "\n  }");
    put_named_numbers(sink, ",\n  \"class_weights\": {", &params->class_weights);
    put_named_numbers(sink, ",\n  \"monotonic\": {", &params->monotonic);
}

static void put_notes(dti_sink *sink, const dt_tree *tree)
{
    if (tree->note_count == 0)
        return;
    dti_put(sink, ",\n  \"notes\": {");
    for (int32_t i = 0; i < tree->note_count; i++) {
        put_string(sink, new_line(i), tree->notes[i].key);
        put_string(sink, ": ", tree->notes[i].value);
    }
    dti_put(sink, "\n  }");
}

static void put_cv(dti_sink *sink, const dt_tree *tree)
{
    if (tree->cv_step_count == 0)
        return;
    put_number(sink, ",\n  \"cv_score\": {\"leaves\": ", tree->cv_score.leaves);
    put_number(sink, ", \"training_score\": ", tree->cv_score.training_score);
    put_number(sink, ", \"score\": ", tree->cv_score.score);
    put_number(sink, ", \"standard_error\": ", tree->cv_score.standard_error);
    put_number(sink, ", \"loss\": ", tree->cv_score.loss);
    dti_put(sink, "},\n  \"cv_steps\": [");
    for (int32_t i = 0; i < tree->cv_step_count; i++) {
        const dt_prune_step *step = &tree->cv_steps[i];
        dti_put(sink, new_line(i));
        put_number(sink, "{\"alpha\": ", step->alpha);
        put_number(sink, ", \"leaves\": ", (double)step->leaves);
        put_number(sink, ", \"impurity\": ", step->impurity);
        put_number(sink, ", \"error\": ", step->error);
        put_number(sink, ", \"standard_error\": ", step->standard_error);
        dti_put(sink, "}");
    }
    dti_put(sink, "\n  ]");
}

static void put_question(dti_sink *sink, const dt_tree *tree, const dti_node *node)
{
    put_number(sink, ", \"feature\": ", node->feature);
    if (node->kind == DT_NODE_THRESHOLD)
        put_number(sink, ", \"threshold\": ", node->threshold);
    if (node->kind == DT_NODE_LEVELS) {
        const dti_route *routes = tree->routes + node->first_route;
        dti_put(sink, ", \"routes\": [");
        for (int32_t i = 0; i < node->route_count; i++) {
            put_number(sink, i > 0 ? ", [" : "[", routes[i].level);
            put_number(sink, ", ", routes[i].branch);
            dti_put(sink, "]");
        }
        dti_put(sink, "]");
    }
    put_number(sink, ", \"first_child\": ", node->first_child);
    put_number(sink, ", \"children\": ", node->child_count);
    put_number(sink, ", \"missing_branch\": ", node->missing_branch);
    dti_put(sink, node->saw_missing ? ", \"saw_missing\": true" : "");
}

static void put_node(dti_sink *sink, const dt_tree *tree, int32_t index)
{
    const dti_node *node = &tree->nodes[index];
    dti_put(sink, new_line(index));
    put_number(sink, "{\"id\": ", index);
    if (node->kind != DT_NODE_LEAF)
        put_question(sink, tree, node);
    put_number(sink, ", \"rows\": ", node->rows);
    put_number(sink, ", \"weight\": ", node->weight);
    put_number(sink, ", \"impurity\": ", node->impurity);
    put_numbers(sink, ", \"observed\": [", dt_tree_observed(tree, index), tree->width);
    put_numbers(sink, ", \"estimate\": [", dt_tree_estimate(tree, index), tree->width);
    if (!dti_tree_is_regression(tree))
        put_number(sink, ", \"class\": ", node->predicted_class);
    dti_put(sink, "}");
}

/* Stands before the host's callback, so that no model is saved that could not be loaded. */
typedef struct meter {
    dt_write_fn write;
    void *context;
    dt_error *err;
    dti_json_size size;
    dt_status status;
} meter;

static int32_t write_metered(void *context, const void *bytes, size_t size)
{
    meter *m = context;
    m->status = dti_json_measure(&m->size, bytes, size, m->err);
    return m->status != DT_OK || m->write(m->context, bytes, size) != 0;
}

dt_status dti_write_json(dti_sink *sink, const dt_tree *tree, const dti_write_options *options,
                         dti_heap *scratch, dt_error *err)
{
    (void)options;
    (void)scratch;
    meter m = {.write = sink->write, .context = sink->context, .err = err};
    sink->write = write_metered;
    sink->context = &m;
    put_string(sink, "{\n  \"format\": ", DTI_JSON_FORMAT);
    put_number(sink, ",\n  \"version\": ", DTI_JSON_VERSION);
    put_schema(sink, &tree->schema);
    put_params(sink, tree->params);
    put_notes(sink, tree);
    put_cv(sink, tree);
    dti_put(sink, ",\n  \"nodes\": [");
    for (int32_t i = 0; i < tree->node_count && !sink->failed; i++)
        put_node(sink, tree, i);
    dti_put(sink, "\n  ]\n}\n");
    (void)dti_sink_flush(sink, NULL);
    sink->write = m.write;
    sink->context = m.context;
    return m.status;
}
