/* Describing a tree through the public API. */
#include "description.h"

#include <stdlib.h>

#include "check.h"
#include "fitting.h"

#define PUT(...) assert_true(fprintf(out, __VA_ARGS__) > 0)

table described_rows(void)
{
    return table_read("tests/models/rows.csv", READ_REGRESSION);
}

static int32_t width_of(const dt_tree *tree)
{
    return dt_tree_class_count(tree) ? dt_tree_class_count(tree) : 1;
}

static void put_numbers(FILE *out, const char *label, const double *numbers, int32_t count)
{
    PUT(" %s", label);
    for (int32_t i = 0; i < count; i++)
        PUT(" %.17g", numbers[i]);
}

static void describe_schema(FILE *out, const dt_tree *tree)
{
    PUT("fingerprint %016llx\n", (unsigned long long)dt_tree_fingerprint(tree));
    PUT("target %s\n", dt_tree_target_name(tree));
    for (int32_t i = 0; i < dt_tree_class_count(tree); i++)
        PUT("class %s\n", dt_tree_class_name(tree, i));
    for (int32_t i = 0; i < dt_tree_feature_count(tree); i++) {
        PUT("feature %s", dt_tree_feature_name(tree, i));
        for (int32_t level = 0; level < dt_tree_level_count(tree, i); level++)
            PUT(" [%s]", dt_tree_level_name(tree, i, level));
        PUT("\n");
    }
    const char *key = NULL;
    for (int32_t i = 0; (key = dt_tree_note_key(tree, i)); i++)
        PUT("note %s: %s\n", key, dt_tree_note(tree, key));
}

/* Those that 1.0 stores, and not dt_param_at's, which a later release may add to. */
static void describe_parameters(FILE *out, const dt_tree *tree)
{
    static const char *const names[] = {"algorithm",
                                        "criterion",
                                        "categorical_split",
                                        "prune",
                                        "max_depth",
                                        "min_samples_split",
                                        "min_samples_leaf",
                                        "min_weight_fraction_leaf",
                                        "max_leaf_nodes",
                                        "min_impurity_decrease",
                                        "max_features",
                                        "ccp_alpha",
                                        "class_weight",
                                        "leaf_tie",
                                        "split_tie",
                                        "smoothing",
                                        "tune",
                                        "cv_folds",
                                        "seed"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char value[DT_VALUE_SIZE];
        assert_ok(dt_params_get(dt_tree_params(tree), names[i], value, sizeof value, &err));
        PUT("parameter %s %s\n", names[i], value);
    }
}

static void describe_selection(FILE *out, const dt_tree *tree)
{
    const dt_cv_score *cv = dt_tree_cv_score(tree);
    if (cv)
        PUT("cv_score %.17g %.17g %.17g %.17g %.17g\n", cv->leaves, cv->training_score, cv->score,
            cv->standard_error, cv->loss);
    const dt_prune_step *step = NULL;
    for (int32_t i = 0; (step = dt_tree_cv_step(tree, i)); i++)
        PUT("cv_step %.17g %lld %.17g %.17g %.17g\n", step->alpha, (long long)step->leaves,
            step->impurity, step->error, step->standard_error);
}

static void describe_node(FILE *out, const dt_tree *tree, int32_t index)
{
    dt_node n = node_at(tree, index);
    PUT("node %d: %d %d %d %d %d %d %d %d %lld %.17g %.17g %.17g", index, n.kind, n.feature,
        n.parent, n.depth, n.first_child, n.child_count, n.missing_child, n.predicted_class,
        (long long)n.rows, n.weight, n.impurity, n.threshold);
    put_numbers(out, "observed", dt_tree_observed(tree, index), width_of(tree));
    put_numbers(out, "estimate", dt_tree_estimate(tree, index), width_of(tree));
    for (int32_t level = 0; level < dt_tree_level_count(tree, n.feature); level++)
        PUT("%s %d", level ? "" : " children", dt_tree_child(tree, index, level));
    PUT("\n");
}

static void describe_predictions(FILE *out, const dt_tree *tree)
{
    table rows = described_rows();
    rows.classes = dt_tree_class_count(tree);
    double *predicted = predictions(tree, &rows);
    dt_matrix x = table_matrix(&rows);
    int32_t *leaves = zeroed(rows.rows, sizeof *leaves);
    assert_ok(dt_predict_leaf(tree, &x, leaves, rows.rows, &err));
    int64_t length = (int64_t)rows.rows * width_of(tree);
    double *probabilities = zeroed(length, sizeof *probabilities);
    if (rows.classes)
        assert_ok(dt_predict_proba(tree, &x, probabilities, length, &err));
    for (int32_t row = 0; row < rows.rows; row++) {
        PUT("row %d: leaf %d predicts %.17g", row, leaves[row], predicted[row]);
        if (rows.classes)
            put_numbers(out, "from", probabilities + (ptrdiff_t)row * rows.classes, rows.classes);
        PUT("\n");
    }
    free(probabilities);
    free(leaves);
    free(predicted);
    table_free(&rows);
}

void describe_tree(FILE *out, const dt_tree *tree)
{
    describe_schema(out, tree);
    describe_parameters(out, tree);
    describe_selection(out, tree);
    for (int32_t index = 0; index < dt_tree_node_count(tree); index++)
        describe_node(out, tree, index);
    describe_predictions(out, tree);
}
