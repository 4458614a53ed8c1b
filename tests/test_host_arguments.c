/* Every public function, given a NULL or a wrong length, in the header's order. */
#include <stdlib.h>

#include "support/binary.h"
#include "support/calls.h"
#include "support/check.h"
#include "support/fitting.h"

enum { ROWS = 40, WIDE = SCENE_FEATURES, CELLS = ROWS * SCENE_CLASSES };

/* With an error to fill, and without. */
#define assert_refuses(function, ...)                                                              \
    do {                                                                                           \
        assert_fails(function(__VA_ARGS__, &err), DT_ERR_ARGUMENT, " ");                           \
        assert_int_equal(function(__VA_ARGS__, NULL), DT_ERR_ARGUMENT);                            \
    } while (0)

static scene s;
static uint64_t digest;
static double numbers[CELLS];
static int32_t indexes[ROWS];
static const char *texts[ROWS] = {"1", "2", "3", "4", "5"};

/* Added to a right length. The last leaves its low 32 bits as they were. */
static const int64_t errors[] = {-1, 1, -1000, (int64_t)1 << 32};
#define FOR_EACH_ERROR for (const int64_t *off = errors; off < errors + 4; off++)

static int set_up(void **state)
{
    (void)state;
    s = scene_new(ROWS, SCENE_CLASSES, NULL);
    digest = scene_digest(&s);
    return 0;
}

static int check_nothing_changed(void **state)
{
    (void)state;
    assert_int_equal(scene_digest(&s), digest);
    scene_free(&s);
    return 0;
}

/* A function that takes a value for each row. */
#define assert_checks_column(function, ...)                                                        \
    do {                                                                                           \
        assert_refuses(function, NULL, __VA_ARGS__, ROWS);                                         \
        FOR_EACH_ERROR                                                                             \
        {                                                                                          \
            assert_refuses(function, s.dataset, __VA_ARGS__, ROWS + *off);                         \
        }                                                                                          \
    } while (0)

static void datasets_refuse_bad_arguments(void **state)
{
    (void)state;
    dt_dataset *d = s.dataset;
    dt_dataset *made = d;
    assert_refuses(dt_dataset_new, NULL, &s.x, NULL);
    assert_refuses(dt_dataset_new, &made, NULL, NULL);
    assert_null(made);
    assert_refuses(dt_dataset_new, &made, &s.x, &(dt_allocator){0});
    assert_refuses(dt_dataset_borrow, NULL, &s.x, NULL);
    assert_refuses(dt_dataset_borrow, &made, NULL, NULL);
    assert_refuses(dt_dataset_new_empty, NULL, 1, NULL);
    assert_refuses(dt_dataset_new_empty, &made, 0, NULL);
    assert_checks_column(dt_dataset_add_numbers, "more", numbers);
    assert_refuses(dt_dataset_add_numbers, d, NULL, numbers, ROWS);
    assert_refuses(dt_dataset_add_numbers, d, "more", NULL, ROWS);
    assert_checks_column(dt_dataset_add_strings, "more", texts);
    assert_refuses(dt_dataset_add_strings, d, NULL, texts, ROWS);
    assert_refuses(dt_dataset_add_strings, d, "more", NULL, ROWS);
    assert_refuses(dt_dataset_set_levels, NULL, 4, NULL, 6);
    assert_refuses(dt_dataset_set_levels, d, WIDE, NULL, 6);
    assert_refuses(dt_dataset_set_levels, d, 4, NULL, -1);
    assert_refuses(dt_dataset_set_levels, d, 4, texts, 6);
    assert_refuses(dt_dataset_set_feature_names, NULL, texts, WIDE);
    assert_refuses(dt_dataset_set_feature_names, d, NULL, WIDE);
    assert_refuses(dt_dataset_set_feature_names, d, texts, WIDE - 1);
    assert_refuses(dt_dataset_set_feature_names, d, texts + 1, WIDE);
    assert_refuses(dt_dataset_set_target_name, NULL, "y");
    assert_refuses(dt_dataset_set_target_name, d, NULL);
    assert_refuses(dt_dataset_declare_classes, NULL, texts, 3);
    assert_refuses(dt_dataset_declare_classes, d, NULL, 3);
    assert_refuses(dt_dataset_declare_classes, d, texts, 0);
    assert_checks_column(dt_dataset_set_classes, indexes);
    assert_refuses(dt_dataset_set_classes, d, NULL, ROWS);
    assert_checks_column(dt_dataset_set_labels, texts);
    assert_refuses(dt_dataset_set_labels, d, NULL, ROWS);
    assert_checks_column(dt_dataset_set_targets, numbers);
    assert_refuses(dt_dataset_set_targets, d, NULL, ROWS);
    assert_checks_column(dt_dataset_set_weights, numbers);
    assert_refuses(dt_dataset_set_weights, d, NULL, ROWS);
    dt_dataset_free(NULL);
}

static void parameters_refuse_bad_arguments(void **state)
{
    (void)state;
    dt_params *p = s.params;
    dt_params *made = p;
    char value[DT_VALUE_SIZE];
    assert_null(dt_param_at(-1));
    assert_refuses(dt_params_new, NULL, NULL);
    assert_refuses(dt_params_copy, NULL, p);
    assert_refuses(dt_params_copy, &made, NULL);
    assert_null(made);
    assert_refuses(dt_params_set, NULL, "seed", "1");
    assert_refuses(dt_params_set, p, NULL, "1");
    assert_refuses(dt_params_set, p, "seed", NULL);
    assert_refuses(dt_params_set_number, NULL, "seed", 1);
    assert_refuses(dt_params_set_number, p, NULL, 1);
    assert_refuses(dt_params_get, NULL, "seed", value, DT_VALUE_SIZE);
    assert_refuses(dt_params_get, p, NULL, value, DT_VALUE_SIZE);
    assert_refuses(dt_params_get, p, "seed", NULL, DT_VALUE_SIZE);
    assert_refuses(dt_params_get, p, "seed", value, 1);
    assert_refuses(dt_params_get, p, "seed", value, -1);
    assert_refuses(dt_params_reset, NULL, "seed");
    assert_refuses(dt_params_reset, p, NULL);
    assert_refuses(dt_params_set_class_weight, NULL, "0", 2);
    assert_refuses(dt_params_set_class_weight, p, NULL, 2);
    assert_refuses(dt_params_set_monotonic, NULL, "x0", 1);
    assert_refuses(dt_params_set_monotonic, p, NULL, 1);
    dt_params_set_progress(NULL, NULL, NULL);
    dt_params_free(NULL);
}

/* A function that takes a tree, its input, and an array to fill. */
#define assert_checks_output(function, tree, out, length, ...)                                     \
    do {                                                                                           \
        assert_ok(function(tree, __VA_ARGS__, out, length, &err));                                 \
        assert_refuses(function, NULL, __VA_ARGS__, out, length);                                  \
        assert_refuses(function, tree, __VA_ARGS__, NULL, length);                                 \
        FOR_EACH_ERROR                                                                             \
        {                                                                                          \
            assert_refuses(function, tree, __VA_ARGS__, out, (length) + *off);                     \
        }                                                                                          \
    } while (0)

#define assert_checks_batch(function, tree, out, length)                                           \
    do {                                                                                           \
        dt_matrix narrow = s.x;                                                                    \
        narrow.cols--;                                                                             \
        assert_checks_output(function, tree, out, length, &s.x);                                   \
        assert_refuses(function, tree, NULL, out, length);                                         \
        assert_refuses(function, tree, &narrow, out, length);                                      \
    } while (0)

static void fitting_and_predicting_refuse_bad_arguments(void **state)
{
    (void)state;
    dt_tree *t = s.tree;
    dt_tree *made = t;
    assert_refuses(dt_fit, NULL, s.dataset, NULL);
    assert_refuses(dt_fit, &made, NULL, NULL);
    assert_null(made);
    assert_refuses(dt_cross_validate, NULL, NULL, &(dt_cv_score){0});
    assert_refuses(dt_cross_validate, s.dataset, NULL, NULL);
    dt_tree_free(NULL);
    scene regression = scene_new(ROWS, 0, NULL);
    assert_checks_batch(dt_predict_proba, t, numbers, CELLS);
    assert_checks_batch(dt_predict, t, indexes, ROWS);
    assert_checks_batch(dt_predict_value, regression.tree, numbers, ROWS);
    assert_checks_batch(dt_predict_leaf, t, indexes, ROWS);
    scene_free(&regression);
    double row[WIDE] = {0};
    assert_checks_output(dt_predict_row, t, numbers, SCENE_CLASSES, row, WIDE);
    assert_refuses(dt_predict_row, t, NULL, WIDE, numbers, SCENE_CLASSES);
    assert_checks_output(dt_encode_row, t, row, WIDE, NULL, texts, WIDE);
    assert_refuses(dt_encode_row, t, NULL, NULL, WIDE, row, WIDE);
    assert_refuses(dt_encode_row, t, texts, texts, -1, row, WIDE);
    FOR_EACH_ERROR
    {
        assert_refuses(dt_predict_row, t, row, WIDE + *off, numbers, SCENE_CLASSES);
        assert_refuses(dt_encode_row, t, NULL, texts, WIDE + *off, row, WIDE);
    }
}

static void assert_nothing_at(const dt_tree *t, int32_t index, const char *name)
{
    assert_null(dt_tree_feature_name(t, index));
    assert_int_equal(dt_tree_find_feature(t, name), -1);
    assert_int_equal(dt_tree_level_count(t, index), -1);
    assert_null(dt_tree_level_name(t, index, 0));
    assert_null(dt_tree_level_name(t, 4, index));
    assert_int_equal(dt_tree_find_level(t, index, "0"), -1);
    assert_int_equal(dt_tree_find_level(t, 4, name), -1);
    assert_null(dt_tree_class_name(t, index));
    assert_int_equal(dt_tree_find_class(t, name), -1);
    assert_null(dt_tree_note(t, name));
    assert_null(dt_tree_note_key(t, index));
    assert_int_equal(dt_tree_child(t, index, 0), -1);
    assert_null(dt_tree_observed(t, index));
    assert_null(dt_tree_estimate(t, index));
    assert_null(dt_tree_cv_step(t, index));
    assert_refuses(dt_tree_node, t, index, &(dt_node){0});
    assert_refuses(dt_tree_condition, t, index, write_to_file, NULL);
}

static void accessors_give_null_or_minus_one(void **state)
{
    (void)state;
    assert_nothing_at(NULL, 0, "x0");
    assert_nothing_at(s.tree, -1, NULL);
    assert_nothing_at(s.tree, INT32_MAX, "absent");
    assert_int_equal(dt_tree_feature_count(NULL), -1);
    assert_int_equal(dt_tree_class_count(NULL), -1);
    assert_int_equal(dt_tree_node_count(NULL), -1);
    assert_int_equal(dt_tree_leaf_count(NULL), -1);
    assert_int_equal(dt_tree_depth(NULL), -1);
    assert_int_equal(dt_tree_fingerprint(NULL), 0);
    assert_null(dt_tree_target_name(NULL));
    assert_null(dt_tree_params(NULL));
    assert_null(dt_tree_cv_score(NULL));
    assert_refuses(dt_tree_node, s.tree, 0, NULL);
    assert_refuses(dt_tree_set_note, NULL, "key", "value");
    assert_refuses(dt_tree_set_note, s.tree, NULL, "value");
}

static int32_t no_visit(void *context, const dt_split *split)
{
    return context != split;
}

static void pruning_and_auditing_refuse_bad_arguments(void **state)
{
    (void)state;
    dt_tree *t = s.tree;
    dt_tree *made = t;
    dt_prune_step steps[ROWS];
    dt_step path[ROWS];
    int64_t count = 0;
    double row[WIDE] = {0};
    assert_refuses(dt_tree_pruning_path, NULL, steps, ROWS, &count);
    assert_refuses(dt_tree_pruning_path, t, NULL, ROWS, &count);
    assert_refuses(dt_tree_pruning_path, t, steps, 1, &count);
    assert_refuses(dt_tree_pruning_path, t, steps, ROWS, NULL);
    assert_refuses(dt_tree_prune, NULL, t, 0);
    assert_refuses(dt_tree_prune, &made, NULL, 0);
    assert_null(made);
    assert_refuses(dt_tree_prune_to_leaves, NULL, t, 1);
    assert_refuses(dt_tree_prune_to_leaves, &made, NULL, 1);
    assert_refuses(dt_tree_prune_to_leaves, &made, t, 0);
    assert_refuses(dt_tree_condition, t, 1, NULL, NULL);
    assert_refuses(dt_tree_importances, NULL, numbers, WIDE);
    assert_refuses(dt_tree_importances, t, NULL, WIDE);
    assert_refuses(dt_explain, NULL, row, WIDE, path, ROWS, &count, NULL, 0);
    assert_refuses(dt_explain, t, NULL, WIDE, path, ROWS, &count, NULL, 0);
    assert_refuses(dt_explain, t, row, WIDE, NULL, ROWS, &count, NULL, 0);
    assert_refuses(dt_explain, t, row, WIDE, path, dt_tree_depth(t), &count, NULL, 0);
    assert_refuses(dt_explain, t, row, WIDE, path, ROWS, NULL, NULL, 0);
    const int64_t cells = (int64_t)WIDE * SCENE_CLASSES;
    assert_refuses(dt_explain, t, row, WIDE, path, ROWS, &count, NULL, cells);
    FOR_EACH_ERROR
    {
        assert_refuses(dt_tree_importances, t, numbers, WIDE + *off);
        assert_refuses(dt_explain, t, row, WIDE + *off, path, ROWS, &count, NULL, 0);
        assert_refuses(dt_explain, t, row, WIDE, path, ROWS, &count, numbers, cells + *off);
    }
    dt_dataset *bare = NULL;
    assert_ok(dt_dataset_borrow(&bare, &s.x, NULL, &err));
    assert_refuses(dt_best_splits, bare, NULL, NULL, 0, no_visit, NULL);
    dt_dataset_free(bare);
    assert_refuses(dt_best_splits, NULL, NULL, t, 0, no_visit, NULL);
    assert_refuses(dt_best_splits, s.dataset, NULL, t, -1, no_visit, NULL);
    assert_refuses(dt_best_splits, s.dataset, NULL, NULL, 1, no_visit, NULL);
    assert_refuses(dt_best_splits, s.dataset, NULL, t, 0, NULL, NULL);
    const double counts[] = {1, 2, 3, 4};
    for (int i = 0; i < 2; i++) {
        assert_refuses((i ? dt_gini : dt_entropy), NULL, 2, numbers);
        assert_refuses((i ? dt_gini : dt_entropy), counts, -1, numbers);
        assert_refuses((i ? dt_gini : dt_entropy), counts, 2, NULL);
        assert_refuses((i ? dt_gain : dt_gain_ratio), NULL, 2, 2, numbers);
        assert_refuses((i ? dt_gain : dt_gain_ratio), counts, -1, 2, numbers);
        assert_refuses((i ? dt_gain : dt_gain_ratio), counts, 2, -1, numbers);
        assert_refuses((i ? dt_gain : dt_gain_ratio), counts, 2, 2, NULL);
    }
}

static void saving_loading_and_views_refuse_bad_arguments(void **state)
{
    (void)state;
    dt_tree *made = s.tree;
    blob model = tree_as_binary(s.tree);
    assert_refuses(dt_tree_write, NULL, DT_FORMAT_TEXT, NULL, write_to_file, NULL);
    assert_refuses(dt_tree_write, s.tree, DT_FORMAT_TEXT, NULL, NULL, NULL);
    assert_refuses(dt_tree_write, s.tree, -1, NULL, write_to_file, NULL);
    static const char *const options[][3] = {{"max_depth"}, {"max_depth", "-1"}, {"table", "t"}};
    for (int i = 0; i < 3; i++)
        assert_refuses(dt_tree_write, s.tree, DT_FORMAT_TEXT, options[i], write_to_file, NULL);
    assert_refuses(dt_tree_save, NULL, DT_FORMAT_TEXT, NULL, "unused");
    assert_refuses(dt_tree_save, s.tree, DT_FORMAT_TEXT, NULL, NULL);
    assert_refuses(dt_tree_load, NULL, "unused", NULL);
    assert_refuses(dt_tree_load, &made, NULL, NULL);
    assert_null(made);
    assert_refuses(dt_tree_load_memory, NULL, model.bytes, model.size, NULL);
    assert_refuses(dt_tree_load_memory, &made, NULL, model.size, NULL);
    assert_refuses(dt_tree_load_binary, NULL, model.bytes, model.size, NULL);
    assert_refuses(dt_tree_load_binary, &made, NULL, model.size, NULL);
    dt_view view = {0};
    assert_refuses(dt_view_predict, &view, &s.x, numbers, CELLS, indexes, ROWS);
    assert_refuses(dt_view_open, NULL, model.bytes, model.size);
    assert_refuses(dt_view_open, &view, NULL, model.size);
    assert_ok(dt_view_open(&view, model.bytes, model.size, &err));
    assert_checks_output(dt_view_predict, &view, indexes, ROWS, &s.x, numbers, CELLS);
    assert_refuses(dt_view_predict, &view, NULL, numbers, CELLS, indexes, ROWS);
    assert_refuses(dt_view_predict, &view, &s.x, NULL, CELLS, indexes, ROWS);
    assert_refuses(dt_view_predict, &view, &s.x, numbers, CELLS - 1, indexes, ROWS);
    free(model.bytes);
}

#define WITH_SCENE(test) cmocka_unit_test_setup_teardown(test, set_up, check_nothing_changed)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SCENE(datasets_refuse_bad_arguments),
        WITH_SCENE(parameters_refuse_bad_arguments),
        WITH_SCENE(fitting_and_predicting_refuse_bad_arguments),
        WITH_SCENE(accessors_give_null_or_minus_one),
        WITH_SCENE(pruning_and_auditing_refuse_bad_arguments),
        WITH_SCENE(saving_loading_and_views_refuse_bad_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
