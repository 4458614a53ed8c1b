/* Textbook trees: the depth study on the advertising table, and the weather table. */
#include <stdlib.h>

#include "../support/check.h"
#include "../support/fitting.h"
#include "../support/pruning.h"

static void each_depth_scores_as_in_the_study(void **state)
{
    (void)state;
    static const struct {
        const char *settings;
        int32_t leaves, training_errors, confusion[4];
    } study[] = {{"criterion=entropy max_depth=1", 2, 54, {66, 2, 9, 23}},
                 {"criterion=entropy max_depth=2", 4, 27, {64, 4, 2, 30}},
                 {"criterion=entropy max_depth=3", 8, 27, {64, 4, 2, 30}},
                 {"criterion=entropy max_depth=4", 13, 25, {65, 3, 2, 30}},
                 {"criterion=entropy max_depth=4 leaf_tie=first", 13, 25, {65, 3, 4, 28}},
                 {"criterion=entropy", 52, 0, {62, 6, 3, 29}},
                 {"criterion=gini", 49, 0, {62, 6, 4, 28}}};
    table train = table_read_public("worked", "ads-train", READ_ALL);
    table test = table_read_public("worked", "ads-test", READ_ALL);
    for (size_t i = 0; i < sizeof study / sizeof *study; i++) {
        assert_true(always_exact(&train, study[i].settings, i));
        dt_tree *tree = fit_table(&train, study[i].settings);
        assert_int_equal(dt_tree_leaf_count(tree), study[i].leaves);
        assert_int_equal(count_errors(tree, &train), study[i].training_errors);
        double *predicted = predictions(tree, &test);
        int32_t confusion[4] = {0};
        for (int32_t row = 0; row < test.rows; row++)
            confusion[(int32_t)(2 * test.targets[row] + predicted[row])]++;
        assert_memory_equal(confusion, study[i].confusion, sizeof confusion);
        free(predicted);
        dt_tree_free(tree);
    }
    table_free(&test);
    table_free(&train);
}

static void the_full_tree_asks_about_age_and_then_salary(void **state)
{
    (void)state;
    static const struct {
        int32_t feature;
        double threshold, votes[2];
    } top[] = {{0, 44.5, {189, 111}}, {1, 90500, {175, 40}}, {1, 41500, {14, 71}}};
    table train = table_read_public("worked", "ads-train", READ_ALL);
    dt_tree *tree = fit_table(&train, "criterion=entropy");
    assert_close(node_at(tree, 0).impurity, 0.950672, 5e-7);
    for (int32_t i = 0; i < 3; i++) {
        assert_int_equal(node_at(tree, i).feature, top[i].feature);
        assert_close(node_at(tree, i).threshold, top[i].threshold, 0);
        assert_memory_equal(dt_tree_observed(tree, i), top[i].votes, sizeof top[i].votes);
    }
    static const double people[] = {30, 87000, 30, 150000, 45, 87000};
    static const double wanted[] = {1, 0, 0, 1, 0, 1};
    double shares[6];
    dt_matrix x = dt_matrix_f64(people, 3, 2);
    assert_ok(dt_predict_proba(tree, &x, shares, 6, &err));
    assert_memory_equal(shares, wanted, sizeof wanted);
    dt_tree_free(tree);
    table_free(&train);
}

static void the_tree_of_depth_two_is_pruned_in_two_steps(void **state)
{
    (void)state;
    table train = table_read_public("worked", "ads-train", READ_ALL);
    dt_tree *tree = fit_table(&train, "criterion=entropy max_depth=2");
    pruning_path path = path_of(tree);
    assert_int_equal(path.count, 3);
    assert_close(path.steps[1].alpha, 0.017154, 5e-7);
    assert_close(path.steps[2].alpha, 0.272871, 5e-7);
    assert_close(path.steps[2].impurity, 0.950672, 5e-7);
    free(path.steps);
    dt_tree_free(tree);
    table_free(&train);
}

static void id3_and_c45_grow_the_weather_tree(void **state)
{
    (void)state;
    enum { OUTLOOK, TEMPERATURE, HUMIDITY, WIND };
    enum { OVERCAST, RAIN, SUNNY };
    static const char *const settings[] = {"algorithm=id3", "algorithm=c45"};
    table t = table_read_public("worked", "weather", READ_ALL);
    for (int i = 0; i < 2; i++) {
        dt_tree *tree = fit_table(&t, settings[i]);
        assert_int_equal(node_at(tree, 0).feature, OUTLOOK);
        assert_int_equal(node_at(tree, dt_tree_child(tree, 0, SUNNY)).feature, HUMIDITY);
        assert_int_equal(node_at(tree, dt_tree_child(tree, 0, RAIN)).feature, WIND);
        assert_int_equal(dt_tree_leaf_count(tree), 5);
        assert_int_equal(count_errors(tree, &t), 0);
        dt_tree_free(tree);
    }
    table_free(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_depth_scores_as_in_the_study),
        cmocka_unit_test(the_full_tree_asks_about_age_and_then_salary),
        cmocka_unit_test(the_tree_of_depth_two_is_pruned_in_two_steps),
        cmocka_unit_test(id3_and_c45_grow_the_weather_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
