/* dtree train: fits a tree, saves it and sums it up. */
#include "commands.h"
#include "input/datafile.h"
#include "input/model.h"
#include "input/parameters.h"
#include "input/training.h"
#include "output/json.h"
#include "output/progress.h"
#include "output/table.h"
#include "views/importances.h"
#include "views/selection.h"

#include <inttypes.h>
#include <string.h>

/* The tree fits on a screen. */
enum { MOST_NODES_SHOWN = 40 };

/* The leaves' figures, each weighted by its share of the total weight. */
struct fit {
    double impurity, accuracy;
};

static struct fit measure_fit(const dt_tree *tree)
{
    struct fit sums = {0, 0};
    for (int32_t i = 0; i < dt_tree_node_count(tree); i++) {
        dt_node node = model_node(tree, i);
        if (node.kind != DT_NODE_LEAF)
            continue;
        sums.impurity += node.weight * node.impurity;
        if (node.predicted_class >= 0)
            sums.accuracy += dt_tree_observed(tree, i)[node.predicted_class];
    }
    double total = model_node(tree, 0).weight;
    return (struct fit){sums.impurity / total, sums.accuracy / total};
}

static void write_json(const dt_tree *tree, int64_t rows, const dt_params *params,
                       const struct arguments *arguments)
{
    struct json json = {0};
    struct fit fit = measure_fit(tree);
    bool classifies = dt_tree_class_count(tree) > 0;
    json_open(&json, NULL, '{');
    json_string(&json, "task", classifies ? "classify" : "regress");
    json_string(&json, "target", dt_tree_target_name(tree));
    json_number(&json, "rows", (double)rows);
    json_names(&json, "features", tree, dt_tree_feature_name);
    if (classifies) {
        json_names(&json, "classes", tree, dt_tree_class_name);
        json_number(&json, "training_accuracy", fit.accuracy);
    }
    json_number(&json, "leaves", dt_tree_leaf_count(tree));
    json_number(&json, "depth", dt_tree_depth(tree));
    json_number(&json, "leaf_impurity", fit.impurity);
    if (dt_tree_is_proven(tree) >= 0)
        json_string(&json, "search", dt_tree_is_proven(tree) ? "proven" : "stopped");
    importances_write_json(&json, tree);
    choices_write_json(&json, tree, params, arguments);
    json_close(&json, '}');
}

static bool print_summary(const dt_tree *tree, int64_t rows, const dt_params *params,
                          const struct arguments *arguments)
{
    struct fit fit = measure_fit(tree);
    struct table table = {.columns = 2, .text_columns = 2};
    table_pair(&table, "Target", "%s", dt_tree_target_name(tree));
    table_pair(&table, "Rows", "%" PRId64, rows);
    table_pair(&table, "Features", "%" PRId32, dt_tree_feature_count(tree));
    table_pair(&table, "Leaves", "%" PRId32, dt_tree_leaf_count(tree));
    table_pair(&table, "Depth", "%" PRId32, dt_tree_depth(tree));
    table_pair(&table, "Leaf impurity", "%.6g", fit.impurity);
    if (dt_tree_class_count(tree))
        table_pair(&table, "Training accuracy", "%.6g", fit.accuracy);
    if (dt_tree_is_proven(tree) >= 0)
        table_pair(&table, "Search", "%s",
                   dt_tree_is_proven(tree) ? "proven optimal (before any pruning)"
                                           : "stopped at --time-limit, so not proven optimal");
    choices_add_rows(&table, tree, params, arguments);
    importances_add_rows(&table, tree);
    table_finish(&table);
    if (dt_tree_node_count(tree) > MOST_NODES_SHOWN)
        return true;
    putchar('\n');
    return model_write(tree, DT_FORMAT_TEXT, NULL, "-");
}

static bool fit_tree(dt_tree **out, const struct training_set *set, dt_params *params)
{
    dt_error err;
    struct progress progress = progress_start("Training");
    dt_params_set_progress(params, progress_update, &progress);
    dt_status status = dt_fit(out, set->dataset, params, &err);
    dt_params_set_progress(params, NULL, NULL);
    progress_end(&progress);
    return training_succeeded(status, &err);
}

static bool deliver(const dt_tree *tree, int64_t rows, const dt_params *params,
                    const struct arguments *arguments)
{
    const char *output = argument(arguments, "output");
    if (output && !model_save(tree, output))
        return false;
    if (output && strcmp(output, "-") == 0)
        return true;
    if (!argument(arguments, "json"))
        return print_summary(tree, rows, params, arguments);
    write_json(tree, rows, params, arguments);
    return true;
}

static bool run(const struct arguments *arguments)
{
    const char *path = arguments->operands[0];
    dt_params *params = NULL;
    dt_tree *tree = NULL;
    struct training_set set = {0};
    bool ok = model_check_output(argument(arguments, "output"), path) &&
              parameters_from_flags(&params, arguments) &&
              training_load(&set, path, arguments, NULL) && fit_tree(&tree, &set, params);
    dt_dataset_free(set.dataset);
    ok = ok && training_annotate(tree, &set, arguments) &&
         deliver(tree, set.rows, params, arguments);
    dt_tree_free(tree);
    dt_params_free(params);
    return ok;
}

static const struct flag_group output_flags = {
    "Output", (const struct flag[]){
                  {"output", "MODEL", "Save the model here: JSON, or binary for *.dtb.", 'o'},
                  {"json", NULL, "Print the summary as one JSON object.", 0},
                  {0},
              }};

const struct command train_command = {
    .name = "train",
    .operands = "DATA",
    .operand_count = 1,
    .summary = "Fit a tree to a CSV file",
    .examples = "  dtree train loans.csv --tune -o model.json\n"
                "  dtree train loans.csv --max-depth 4 -o model.json\n"
                "  dtree train loans.csv --target approved --drop branch --algorithm c45\n"
                "  dtree train loans.csv --monotonic income=+1 --class-weight Yes=2,No=1\n",
    .groups = {&output_flags, &training_flags, &reading_flags, &constraint_flags},
    .takes_parameters = true,
    .run = run,
};
