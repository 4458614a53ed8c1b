/* dt_explain and dt_tree_importances. */
#include <math.h>

#include "core/random.h"
#include "support/allocator.h"
#include "support/check.h"
#include "support/fitting.h"
#include "support/random_tree.h"

enum { MOST_STEPS = 64, MOST_CLASSES = 3 };

static void check_row(const dt_tree *tree, const double *row, int32_t width)
{
    dt_step path[MOST_STEPS];
    double contributions[RANDOM_FEATURES * MOST_CLASSES], predicted[MOST_CLASSES];
    int64_t steps = 0;
    assert_ok(dt_explain(tree, row, RANDOM_FEATURES, path, MOST_STEPS, &steps, contributions,
                         (int64_t)RANDOM_FEATURES * width, &err));
    assert_ok(dt_predict_row(tree, row, RANDOM_FEATURES, predicted, width, &err));
    bool asked[RANDOM_FEATURES] = {false};
    assert_int_equal(path[0].node, 0);
    assert_int_equal(path[steps - 1].feature, -1);
    for (int64_t i = 0; i + 1 < steps; i++) {
        dt_node node = node_at(tree, path[i].node);
        assert_int_equal(path[i].feature, node.feature);
        assert_int_equal(path[i + 1].node, dt_tree_child(tree, path[i].node, row[node.feature]));
        assert_true((path[i].reading == DT_READ_MISSING) == !!isnan(row[node.feature]));
        assert_true(path[i].reading == DT_READ_KNOWN || path[i + 1].node == node.missing_child);
        asked[node.feature] = true;
    }
    for (int32_t k = 0; k < width; k++) {
        double sum = dt_tree_estimate(tree, 0)[k];
        for (int32_t feature = 0; feature < RANDOM_FEATURES; feature++) {
            sum += contributions[feature * width + k];
            assert_true(asked[feature] || contributions[feature * width + k] == 0);
        }
        assert_close(sum, predicted[k], 1e-12 * (1 + fabs(predicted[k])));
    }
}

static void contributions_sum_to_the_prediction_less_the_roots(void **state)
{
    (void)state;
    for (int32_t seed = 0; seed < 60; seed++) {
        int32_t classes = (const int32_t[]){0, 2, MOST_CLASSES}[seed % 3];
        dt_tree *tree = random_tree((uint64_t)seed, (tree_shape){seed, classes, true, seed % 2});
        for (int32_t i = 0; i < 100; i++) {
            double row[RANDOM_FEATURES];
            for (int32_t f = 0; f < RANDOM_FEATURES; f++)
                row[f] = random_value(dti_feature_draw((uint64_t)seed * 100 + (uint64_t)i, f));
            check_row(tree, row, classes ? classes : 1);
        }
        dt_tree_free(tree);
    }
}

/* The root (mean 5.5) asks x0, and its first child (mean 1) never saw level 2 of x1. */
static dt_tree *two_questions(const dt_allocator *allocator)
{
    table t = table_of((const double[]){0, 0, 0, 0, 1, 2, 1, 2, 10, 1, 0, 10}, 4, 2, 0);
    t.levels[1] = 3;
    dt_dataset *data = table_dataset(&t);
    dt_params *params = params_from("", allocator);
    dt_tree *tree = NULL;
    assert_ok(dt_fit(&tree, data, params, &err));
    dt_params_free(params);
    dt_dataset_free(data);
    table_free(&t);
    return tree;
}

static void a_level_is_unseen_by_the_node_and_nothing_is_allocated(void **state)
{
    (void)state;
    test_allocator heap;
    dt_tree *tree = two_questions(test_allocator_init(&heap));
    int64_t requests = heap.requests, steps = 0;
    const double levels[] = {0, 2, 7, 0.5, NAN};
    const int32_t readings[] = {DT_READ_KNOWN, DT_READ_UNSEEN, DT_READ_UNSEEN, DT_READ_UNSEEN,
                                DT_READ_MISSING};
    for (int32_t i = 0; i < 5; i++) {
        dt_step path[3];
        double moved[2];
        assert_ok(dt_explain(tree, (double[]){0, levels[i]}, 2, path, 3, &steps, moved, 2, &err));
        assert_int_equal(steps, 3);
        assert_int_equal(path[1].reading, readings[i]);
        assert_close(moved[0], -4.5, 0);
        assert_close(moved[1], i == 0 ? -1 : 1, 0);
    }
    assert_int_equal(heap.requests, requests);
    dt_tree_free(tree);
}

static void wrong_lengths_are_refused(void **state)
{
    (void)state;
    dt_tree *tree = two_questions(NULL);
    double row[] = {1, 0}, out[2];
    dt_step path[3];
    int64_t steps = 0;
    assert_ok(dt_explain(tree, row, 2, path, 3, &steps, NULL, 0, &err));
    assert_fails(dt_explain(tree, row, 1, path, 3, &steps, NULL, 0, &err), DT_ERR_ARGUMENT, "n is");
    assert_fails(dt_explain(tree, row, 2, path, 2, &steps, NULL, 0, &err), DT_ERR_ARGUMENT,
                 "up to 3 steps");
    assert_fails(dt_explain(tree, row, 2, path, 3, &steps, out, 1, &err), DT_ERR_ARGUMENT,
                 "2 features x 1");
    assert_fails(dt_explain(tree, row, 2, path, 3, &steps, NULL, 2, &err), DT_ERR_ARGUMENT, "NULL");
    assert_fails(dt_tree_importances(tree, out, 1, &err), DT_ERR_ARGUMENT, "2 features");
    dt_tree_free(tree);
}

static void importances_are_shares_of_the_impurity_removed(void **state)
{
    (void)state;
    dt_tree *tree = two_questions(NULL);
    double shares[2];
    assert_ok(dt_tree_importances(tree, shares, 2, &err));
    assert_close(shares[0], 81.0 / 83, 1e-15);
    assert_close(shares[1], 2.0 / 83, 1e-15);
    dt_tree_free(tree);
}

static void a_tree_that_removes_no_impurity_has_no_importance(void **state)
{
    (void)state;
    table t = table_of((const double[]){0, 0, 0, 1, 1, 0, 1, 1}, 4, 1, 2);
    double *weights = table_add_weights(&t);
    for (int32_t i = 1; i < 40; i++) {
        weights[1] = 0.1 * i;
        weights[2] = 0.7;
        weights[3] = 0.7 * weights[1];
        dt_tree *tree = fit_table(&t, i == 1 ? "min_samples_split=5" : "criterion=entropy");
        double share = 1;
        assert_int_equal(dt_tree_leaf_count(tree), i == 1 ? 1 : 2);
        assert_ok(dt_tree_importances(tree, &share, 1, &err));
        assert_close(share, 0, 0);
        dt_tree_free(tree);
    }
    table_free(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contributions_sum_to_the_prediction_less_the_roots),
        cmocka_unit_test(a_level_is_unseen_by_the_node_and_nothing_is_allocated),
        cmocka_unit_test(wrong_lengths_are_refused),
        cmocka_unit_test(importances_are_shares_of_the_impurity_removed),
        cmocka_unit_test(a_tree_that_removes_no_impurity_has_no_importance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
