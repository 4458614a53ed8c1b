/* Numbers at the edges of what their types hold, and tables with next to nothing in them. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/check.h"
#include "support/fitting.h"
#include "support/pruning.h"
#include "support/random_tree.h"

#define MISSING ((double)NAN)

/* Fits one feature, after checking that every strategy finds the oracle's tree. */
static dt_tree *fit_pairs(const double *cells, int32_t rows, int32_t classes)
{
    table t = table_of(cells, rows, 1, classes);
    assert_true(always_exact(&t, "", 0));
    dt_tree *tree = fit_table(&t, "");
    table_free(&t);
    return tree;
}

/* Returns the threshold. */
static double split_two_values(double low, double high, bool float32)
{
    table t = table_of((double[]){high, 1, low, 0}, 2, 1, 2);
    if (float32)
        table_narrow(&t);
    assert_true(always_exact(&t, "", 0));
    dt_tree *fitted = fit_table(&t, "");
    dt_tree *loaded = saved_and_loaded(fitted);
    assert_int_equal(dt_tree_leaf_count(fitted), 2);
    assert_true(trees_match(fitted, loaded, true));
    assert_int_equal(count_errors(fitted, &t), 0);
    assert_int_equal(count_errors(loaded, &t), 0);
    double threshold = node_at(fitted, 0).threshold;
    assert_true(isfinite(threshold));
    dt_tree_free(loaded);
    dt_tree_free(fitted);
    table_free(&t);
    return threshold;
}

static void any_two_distinct_values_can_be_split(void **state)
{
    (void)state;
    const double wide[][2] = {{0, 1e-9},
                              {0x1p24, 0x1p24 + 1},
                              {1, 1 + DBL_EPSILON},
                              {1 + DBL_EPSILON, 1 + 2 * DBL_EPSILON},
                              {1e308, 1.7e308},
                              {nextafter(DBL_MAX, 0), DBL_MAX},
                              {-DBL_MAX, DBL_MAX},
                              {0, DBL_TRUE_MIN}};
    const float narrow[][2] = {{0, 1e-9F},           {0x1p24F, 0x1p24F + 2},
                               {1, 1 + FLT_EPSILON}, {1 + FLT_EPSILON, 1 + 2 * FLT_EPSILON},
                               {1e38F, 3.4e38F},     {nextafterf(FLT_MAX, 0), FLT_MAX},
                               {-FLT_MAX, FLT_MAX},  {0, FLT_TRUE_MIN}};
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
        split_two_values(wide[i][0], wide[i][1], false);
        split_two_values(-wide[i][1], -wide[i][0], false);
        split_two_values(narrow[i][0], narrow[i][1], true);
        split_two_values(-narrow[i][1], -narrow[i][0], true);
    }
}

static void thresholds_are_short_decimals(void **state)
{
    (void)state;
    static const double cases[][3] = {
        {0.1, 0.2, 0.15},     {-0.2, -0.1, -0.15},   {1.1, 1.3, 1.2},    {0.7, 0.8, 0.75},
        {-0.3, 0.3, 0},       {44, 45, 44.5},        {2.45, 2.6, 2.525}, {-0.1, 0.3, 0.1},
        {1e-9, 2e-9, 1.5e-9}, {90000, 91000, 90500}, {1e20, 3e20, 2e20}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_close(split_two_values(cases[i][0], cases[i][1], false), cases[i][2], 0);
        assert_close(split_two_values(cases[i][0], cases[i][1], true), cases[i][2], 0);
    }
}

static void assert_side_of_threshold(const dt_tree *tree, double value, bool float32)
{
    int32_t side = value > node_at(tree, 0).threshold;
    table t = table_of((double[]){value, side}, 1, 1, 2);
    t.float32 = float32;
    assert_int_equal(count_errors(tree, &t), 0);
    assert_int_equal(dt_tree_child(tree, 0, value), 1 + side);
    double shares[2];
    assert_ok(dt_predict_row(tree, &value, 1, shares, 2, &err));
    assert_close(shares[side], 1, 0);
    table_free(&t);
}

static void both_types_agree_one_step_from_a_float32_threshold(void **state)
{
    (void)state;
    for (int32_t tenths = -30; tenths < 30; tenths++) {
        table t = table_of((double[]){tenths / 10.0, 0, (tenths + 1) / 10.0, 1}, 2, 1, 2);
        table_narrow(&t);
        dt_tree *tree = fit_table(&t, "");
        double wide = node_at(tree, 0).threshold;
        float narrow = (float)wide;
        const double doubles[] = {nextafter(wide, -9), wide, nextafter(wide, 9)};
        const float floats[] = {nextafterf(narrow, -9), narrow, nextafterf(narrow, 9)};
        for (int i = 0; i < 3; i++) {
            assert_side_of_threshold(tree, doubles[i], false);
            assert_side_of_threshold(tree, floats[i], false);
            assert_side_of_threshold(tree, floats[i], true);
        }
        dt_tree_free(tree);
        table_free(&t);
    }
}

static void assert_one_leaf(const double *cells, int32_t rows, int32_t classes)
{
    dt_tree *tree = fit_pairs(cells, rows, classes);
    dt_tree *loaded = saved_and_loaded(tree);
    assert_int_equal(dt_tree_node_count(tree), 1);
    assert_true(trees_match(tree, loaded, true));
    dt_tree_free(loaded);
    dt_tree_free(tree);
}

static void the_two_zeros_are_one_value(void **state)
{
    (void)state;
    assert_one_leaf((double[]){-0.0, 0, 0.0, 1}, 2, 2);
}

static void nothing_to_split_gives_one_leaf(void **state)
{
    (void)state;
    for (int32_t classes = 0; classes <= 2; classes += 2) {
        assert_one_leaf((double[]){MISSING, 0, MISSING, 1}, 2, classes);
        assert_one_leaf((double[]){5, 0, 5, 1}, 2, classes);
        assert_one_leaf((double[]){5, 1}, 1, classes);
    }
    assert_one_leaf((double[]){1, 0, 2, 0}, 2, 1);
    assert_one_leaf((double[]){1, 0.1, 2, 0.1, 3, 0.1}, 3, 0);
}

/* Each row's value is predicted exactly, by a leaf with no variance. */
static void assert_exact_leaves(const double *cells, int32_t rows, int32_t leaves)
{
    dt_tree *tree = fit_pairs(cells, rows, 0);
    assert_int_equal(dt_tree_leaf_count(tree), leaves);
    table t = table_of(cells, rows, 1, 0);
    assert_int_equal(count_errors(tree, &t), 0);
    for (int32_t index = 0; index < dt_tree_node_count(tree); index++) {
        dt_node node = node_at(tree, index);
        assert_true(node.kind == DT_NODE_LEAF ? node.impurity == 0 : node.impurity > 0);
    }
    table_free(&t);
    dt_tree_free(tree);
}

static void targets_of_any_size_are_told_apart(void **state)
{
    (void)state;
    assert_exact_leaves((double[]){0, 1e12, 1, 1e12, 2, 1e12 + 1, 3, 1e12 + 1}, 4, 2);
    assert_exact_leaves((double[]){0, 0, 1, 1e-10}, 2, 2);
    assert_exact_leaves((double[]){0, 0, 1, 1e-6, 2, 1e9}, 3, 3);
    assert_exact_leaves((double[]){0, -1e100, 1, 1, 2, 2, 3, 1e100}, 4, 4);
}

static void minute_targets_get_the_best_split(void **state)
{
    (void)state;
    table t = table_of((double[]){0, 0, 1, 0, 2, 1e-170, 3, 1e-170, 4, 1}, 5, 1, 0);
    dt_tree *tree = fit_table(&t, "max_depth=2");
    assert_true(node_at(tree, 1).threshold == 1.5);
    assert_int_equal(count_errors(tree, &t), 0);
    dt_tree_free(tree);
    table_free(&t);
}

static void weights_of_any_ratio_give_one_valid_tree(void **state)
{
    (void)state;
    table classes = table_of((double[]){45, 46, 1, 8, 45, 1, 23, 12, 0}, 3, 2, 2);
    memcpy(table_add_weights(&classes), (double[]){3e-30, 3, 3e-30}, 3 * sizeof(double));
    for (uint64_t seed = 0; seed < 8; seed++)
        assert_true(always_exact(&classes, "algorithm=id3", seed));
    table_free(&classes);

    table counts = table_of((double[]){0, 1e-300, 1, 1e100}, 2, 1, 0);
    memcpy(table_add_weights(&counts), (double[]){1e100, 1e-300}, 2 * sizeof(double));
    dt_tree *tree = fit_table(&counts, "criterion=poisson");
    assert_true(isfinite(node_at(tree, 0).impurity));
    assert_int_equal(count_errors(tree, &counts), 0);
    dt_tree_free(tree);
    table_free(&counts);
}

static void missingness_alone_can_split(void **state)
{
    (void)state;
    dt_tree *tree = fit_pairs((double[]){0, 0, 0, 0, MISSING, 1, MISSING, 1}, 4, 2);
    assert_int_equal(node_at(tree, 0).kind, DT_NODE_PRESENCE);
    table unseen = table_of((double[]){(double)INFINITY, 0, -1e300, 0, MISSING, 1}, 3, 1, 2);
    assert_int_equal(count_errors(tree, &unseen), 0);
    table_free(&unseen);
    dt_tree_free(tree);
}

static void xor_is_solved_beside_constant_columns(void **state)
{
    (void)state;
    static const double cells[] = {7, 0, 7, 0, 0, 7, 0, 7, 1, 1, 7, 1, 7, 0, 1, 7, 1, 7, 1, 0};
    for (int32_t classes = 0; classes <= 2; classes += 2) {
        table t = table_of(cells, 4, 4, classes);
        assert_true(always_exact(&t, "", 0));
        dt_tree *tree = fit_table(&t, "");
        assert_int_equal(dt_tree_leaf_count(tree), 4);
        assert_int_equal(count_errors(tree, &t), 0);
        dt_tree_free(tree);
        table_free(&t);
    }
}

static void the_first_of_two_identical_columns_is_used(void **state)
{
    (void)state;
    table t = table_new(200, 2, 3);
    for (int32_t row = 0; row < t.rows; row++) {
        table_column(&t, 0)[row] = table_column(&t, 1)[row] = row;
        t.targets[row] = row * row / 7 % 3;
    }
    dt_tree *tree = fit_table(&t, "");
    assert_int_equal(count_errors(tree, &t), 0);
    for (int32_t index = 0; index < dt_tree_node_count(tree); index++)
        assert_int_not_equal(node_at(tree, index).feature, 1);
    dt_tree_free(tree);
    table_free(&t);
}

static void balancing_ignores_a_class_of_no_weight(void **state)
{
    (void)state;
    table t = table_of((double[]){0, 0, 0, 0, 0, 0, 0, 1, 0, 2}, 5, 1, 3);
    table_add_weights(&t)[3] = 0;
    dt_tree *tree = fit_table(&t, "class_weight=balanced");
    assert_close(node_at(tree, 0).weight, 4, 1e-15);
    assert_close(dt_tree_estimate(tree, 0)[0], 0.5, 1e-15);
    assert_close(dt_tree_estimate(tree, 0)[1], 0, 0);
    assert_close(dt_tree_estimate(tree, 0)[2], 0.5, 1e-15);
    dt_tree_free(tree);
    table_free(&t);
}

static void *fit_a_chain(void *unused)
{
    table t = table_new(20000, 1, 2);
    for (int32_t row = 0; row < t.rows; row++) {
        t.values[row] = row;
        t.targets[row] = row % 2;
    }
    dt_tree *fitted = fit_table(&t, "");
    dt_tree *loaded = saved_and_loaded(fitted);
    assert_int_equal(dt_tree_depth(loaded), t.rows - 1);
    assert_int_equal(count_errors(loaded, &t), 0);
    char *text = tree_as_text(loaded, DT_FORMAT_TEXT, NULL);
    assert_contains(text, "[depth 19999] ");
    free(text);
    pruning_path path = path_of(loaded);
    dt_tree *pruned = pruned_at(loaded, path.steps[1].alpha);
    assert_int_equal(dt_tree_leaf_count(pruned), path.steps[1].leaves);
    dt_tree_free(pruned);
    free(path.steps);
    dt_tree_free(loaded);
    dt_tree_free(fitted);
    table_free(&t);
    return unused;
}

static void a_tree_19999_deep_needs_only_a_small_stack(void **state)
{
    (void)state;
    require_json();
    run_on_a_small_stack(fit_a_chain, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_two_distinct_values_can_be_split),
        cmocka_unit_test(thresholds_are_short_decimals),
        cmocka_unit_test(both_types_agree_one_step_from_a_float32_threshold),
        cmocka_unit_test(the_two_zeros_are_one_value),
        cmocka_unit_test(nothing_to_split_gives_one_leaf),
        cmocka_unit_test(targets_of_any_size_are_told_apart),
        cmocka_unit_test(minute_targets_get_the_best_split),
        cmocka_unit_test(weights_of_any_ratio_give_one_valid_tree),
        cmocka_unit_test(missingness_alone_can_split),
        cmocka_unit_test(xor_is_solved_beside_constant_columns),
        cmocka_unit_test(the_first_of_two_identical_columns_is_used),
        cmocka_unit_test(balancing_ignores_a_class_of_no_weight),
        cmocka_unit_test(a_tree_19999_deep_needs_only_a_small_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
