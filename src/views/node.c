/* Describing a node. */
#include "node.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "input/model.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int32_t write_to_stream(void *out, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, out) != size;
}

char *node_condition(const dt_tree *tree, int32_t node)
{
    char *text = NULL;
    size_t size;
    FILE *out = allocated(open_memstream(&text, &size));
    bool whole = dt_tree_condition(tree, node, write_to_stream, out, NULL) == DT_OK;
    return allocated(fclose(out) == 0 && whole ? text : NULL);
}

char *node_contents(const dt_tree *tree, int32_t node)
{
    const double *observed = dt_tree_observed(tree, node);
    if (dt_tree_class_count(tree) == 0)
        return format_text("mean %.10g", *observed);
    char *text = NULL;
    size_t size;
    FILE *out = allocated(open_memstream(&text, &size));
    for (int32_t k = 0, listed = 0; k < dt_tree_class_count(tree); k++)
        if (observed[k] > 0)
            fprintf(out, "%s%s: %.10g", listed++ ? ", " : "", dt_tree_class_name(tree, k),
                    observed[k]);
    bool whole = !ferror(out);
    return allocated(fclose(out) == 0 && whole ? text : NULL);
}

void node_print(const char *title, int32_t number, const dt_tree *tree, int32_t node)
{
    dt_node figures = model_node(tree, node);
    char criterion[DT_VALUE_SIZE];
    dt_params_get(dt_tree_params(tree), "criterion", criterion, sizeof criterion, NULL);
    char *contents = node_contents(tree, node), *shown = text_printable(contents);
    printf("%s %" PRId32 ": %" PRId64 " row%s (%s), %s %.6g\n", title, number, figures.rows,
           plural(figures.rows), shown, strcmp(criterion, "gain_ratio") ? criterion : "entropy",
           figures.impurity);
    free(shown);
    free(contents);
}

void node_write_values(struct json *json, const char *key, const dt_tree *tree,
                       const double *values)
{
    if (dt_tree_class_count(tree) == 0) {
        json_number(json, key, *values);
        return;
    }
    json_open(json, key, '{');
    for (int32_t k = 0; k < dt_tree_class_count(tree); k++)
        json_number(json, dt_tree_class_name(tree, k), values[k]);
    json_close(json, '}');
}

void node_write_json(struct json *json, const dt_tree *tree, int32_t node)
{
    dt_node figures = model_node(tree, node);
    json_number(json, "rows", (double)figures.rows);
    json_number(json, "weight", figures.weight);
    json_number(json, "impurity", figures.impurity);
    node_write_values(json, dt_tree_class_count(tree) ? "counts" : "mean", tree,
                      dt_tree_observed(tree, node));
}
