/* A row's explanation, as text and as JSON. */
#include "explanation.h"

#include "base/text.h"
#include "input/model.h"
#include "node.h"

#include <inttypes.h>
#include <stdlib.h>

static bool is_numeric(const struct explanation *e, const dt_step *step)
{
    return dt_tree_level_count(e->stream->tree, step->feature) < 0;
}

/* A categorical value by the model's name for it, or else as the file has it. */
static const char *level_at(const struct explanation *e, const dt_step *step)
{
    const struct stream *stream = e->stream;
    const char *name =
        dt_tree_level_name(stream->tree, step->feature, (int32_t)e->row[step->feature]);
    return name ? name : reader_cell(&stream->data.reader, stream->encoders[step->feature].column);
}

static void print_name(const char *before, const char *name)
{
    char *shown = text_printable(name);
    fputs(before, stdout);
    fputs(shown, stdout);
    free(shown);
}

static void print_step(const struct explanation *e, const dt_step *step)
{
    char number[NUMBER_TEXT_SIZE];
    printf("  Node %" PRId32 ": ", step->node);
    print_name("", dt_tree_feature_name(e->stream->tree, step->feature));
    if (step->reading == DT_READ_MISSING)
        fputs(" is missing", stdout);
    else if (is_numeric(e, step))
        printf(" is %s", text_of_number(e->row[step->feature], number));
    else
        print_name(" is ", level_at(e, step));
    printf("%s, so %s%s\n", step->reading == DT_READ_UNSEEN ? ", a level unseen here" : "",
           step->reading == DT_READ_KNOWN ? "" : "it goes with ", e->conditions[step[1].node]);
}

static void print_probabilities(const dt_tree *tree, int32_t leaf)
{
    const double *estimate = dt_tree_estimate(tree, leaf);
    for (int32_t k = 0, listed = 0; k < dt_tree_class_count(tree); k++) {
        if (estimate[k] == 0)
            continue;
        print_name(listed++ ? ", " : "  Probabilities: ", dt_tree_class_name(tree, k));
        printf(": %.6g", estimate[k]);
    }
    putchar('\n');
}

void explanation_print(const struct explanation *e)
{
    const dt_tree *tree = e->stream->tree;
    int32_t leaf = e->path[e->steps - 1].node, predicted = model_node(tree, leaf).predicted_class;
    const char *label = dt_tree_class_name(tree, predicted);
    char number[NUMBER_TEXT_SIZE];
    printf("%sRow %" PRId64, e->number > 1 ? "\n" : "", e->number);
    print_name(": ", label ? label : text_of_number(*dt_tree_estimate(tree, leaf), number));
    putchar('\n');
    for (int64_t i = 0; i + 1 < e->steps; i++)
        print_step(e, &e->path[i]);
    node_print("  Leaf", leaf, tree, leaf);
    if (label)
        print_probabilities(tree, leaf);
    print_name("  Contributions to ", label ? label : dt_tree_target_name(tree));
    int32_t k = label ? predicted : 0;
    printf(": %.6g at the root", dt_tree_estimate(tree, 0)[k]);
    for (int32_t i = 0; i < e->asked_count; i++) {
        print_name(", ", dt_tree_feature_name(tree, e->asked[i]));
        printf(" %+.6g", e->contributions[(ptrdiff_t)e->asked[i] * e->width + k]);
    }
    putchar('\n');
}

static void write_step(struct json *json, const struct explanation *e, const dt_step *step)
{
    static const char *const readings[] = {
        [DT_READ_KNOWN] = "known", [DT_READ_MISSING] = "missing", [DT_READ_UNSEEN] = "unseen"};
    json_open(json, NULL, '{');
    json_number(json, "node", step->node);
    json_string(json, "feature", dt_tree_feature_name(e->stream->tree, step->feature));
    if (step->reading == DT_READ_MISSING || is_numeric(e, step))
        json_number(json, "value", e->row[step->feature]);
    else
        json_string(json, "value", level_at(e, step));
    json_string(json, "reading", readings[step->reading]);
    json_string(json, "branch", e->conditions[step[1].node]);
    json_close(json, '}');
}

void explanation_write_json(const struct explanation *e)
{
    const dt_tree *tree = e->stream->tree;
    int32_t leaf = e->path[e->steps - 1].node;
    const char *label = dt_tree_class_name(tree, model_node(tree, leaf).predicted_class);
    struct json json = {0};
    json_open(&json, NULL, '{');
    json_number(&json, "row", (double)e->number);
    if (label)
        json_string(&json, "prediction", label);
    node_write_values(&json, label ? "probabilities" : "prediction", tree,
                      dt_tree_estimate(tree, leaf));
    json_open(&json, "path", '[');
    for (int64_t i = 0; i + 1 < e->steps; i++)
        write_step(&json, e, &e->path[i]);
    json_close(&json, ']');
    json_open(&json, "leaf", '{');
    json_number(&json, "node", leaf);
    node_write_json(&json, tree, leaf);
    json_close(&json, '}');
    node_write_values(&json, "baseline", tree, dt_tree_estimate(tree, 0));
    json_open(&json, "contributions", '{');
    for (int32_t i = 0; i < e->asked_count; i++)
        node_write_values(&json, dt_tree_feature_name(tree, e->asked[i]), tree,
                          e->contributions + (ptrdiff_t)e->asked[i] * e->width);
    json_close(&json, '}');
    json_close(&json, '}');
}
