/* What the model is: the summary, and its parameters and notes. */
#include "base/message.h"
#include "base/text.h"
#include "html.h"
#include "input/model.h"
#include "report.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_NOTES = 200, MOST_NOTE_CHARACTERS = 2000 };

static void write_result(const struct report *report)
{
    FILE *out = report->out;
    const struct outcomes *outcomes = report->outcomes;
    fputs("<p class=lead>On ", out);
    html_count(out, outcomes->all.rows, "row", "rows");
    if (!outcomes->classes) {
        fputs(", the tree's prediction is off by <b>", out);
        html_number(out, tally_mae(&outcomes->all));
        fputs("</b> on average.</p>\n", out);
        return;
    }
    int32_t commonest = 0;
    for (int32_t i = 1; i < outcomes->classes; i++)
        if (outcomes->by_class[i].rows > outcomes->by_class[commonest].rows)
            commonest = i;
    fputs(", the tree is right for <b>", out);
    html_percent(out, 1 - tally_error_rate(&outcomes->all));
    html_wrap(out, "</b>. Always answering <q>", dt_tree_class_name(report->tree, commonest),
              "</q> would be right for ");
    html_percent(out, share(outcomes->by_class[commonest].rows, outcomes->all.rows));
    fputs(".</p>\n", out);
}

static const char *file_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool report_summary(const struct report *report)
{
    FILE *out = report->out;
    const dt_tree *tree = report->tree;
    write_result(report);
    html_wrap(out, "<dl>\n<dt>Model<dd>", file_name(report->model_path), "\n");
    html_wrap(out, "<dt>Scored on<dd>", file_name(report->data_path), "\n<dt>Predicts<dd>");
    if (report->outcomes->classes) {
        fputs("One of ", out);
        html_count(out, report->outcomes->classes, "class", "classes");
    } else {
        fputs("A number", out);
    }
    fputs(", from ", out);
    html_count(out, dt_tree_feature_count(tree), "feature", "features");
    fputs("\n<dt>Trained on<dd>", out);
    html_count(out, model_node(tree, 0).rows, "row", "rows");
    fputs("\n<dt>Size<dd>", out);
    html_count(out, dt_tree_leaf_count(tree), "leaf", "leaves");
    fputs(", depth ", out);
    html_count(out, dt_tree_depth(tree), NULL, NULL);
    fprintf(out, "\n<dt>Schema fingerprint<dd>%016" PRIx64 "\n</dl>\n", dt_tree_fingerprint(tree));
    fputs("<p class=note>If the tree was trained on the rows that it is scored on, the scores "
          "overstate how well it will do on new ones.</p>\n",
          out);
    return true;
}

static void write_notes(FILE *out, const dt_tree *tree)
{
    if (!dt_tree_note_key(tree, 0))
        return;
    fputs("<h3>Notes in the model</h3>\n<dl>\n", out);
    const char *key;
    for (int32_t i = 0; i < MOST_NOTES && (key = dt_tree_note_key(tree, i)); i++) {
        html_wrap(out, "<dt>", key, "<dd>");
        html_text_within(out, dt_tree_note(tree, key), MOST_NOTE_CHARACTERS);
    }
    fputs("\n</dl>\n", out);
    if (dt_tree_note_key(tree, MOST_NOTES))
        fprintf(out, "<p class=note>Notes after the first %d are left out.</p>\n", MOST_NOTES);
}

static void write_named_settings(FILE *out, const dt_params *params)
{
    const char *name;
    double weight = 0;
    for (int32_t i = 0; (name = dt_params_class_weight_at(params, i, &weight)); i++) {
        char text[NUMBER_TEXT_SIZE];
        html_wrap(out, "<dt>weight of class ", name, "<dd>");
        fprintf(out, "%s\n", text_of_number(weight, text));
    }
    int32_t direction = 0;
    for (int32_t i = 0; (name = dt_params_monotonic_at(params, i, &direction)); i++)
        html_wrap(out, "<dt>monotonic in ", name, direction > 0 ? "<dd>rising\n" : "<dd>falling\n");
}

bool report_parameters(const struct report *report)
{
    FILE *out = report->out;
    fputs("<p class=note>The values in force.</p>\n<dl class=parameters>\n", out);
    const dt_param_info *info;
    for (int32_t i = 0; (info = dt_param_at(i)); i++) {
        char value[DT_VALUE_SIZE];
        dt_error err;
        if (dt_params_get(dt_tree_params(report->tree), info->name, value, sizeof value, &err))
            return fail("%s", err.message);
        html_wrap(out, "<dt title=\"", info->help, "\">");
        html_text(out, info->name);
        html_wrap(out, "<dd>", value, "\n");
    }
    write_named_settings(out, dt_tree_params(report->tree));
    fputs("</dl>\n", out);
    write_notes(out, report->tree);
    return true;
}
