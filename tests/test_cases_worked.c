/* Two small loan tables, whose trees can be worked out by hand. Levels and classes are numbered in
 * byte order, so No is 0 and Yes is 1, and High comes before Low. */
#include <string.h>

#include "support/check.h"
#include "support/fitting.h"

enum { NO, YES };
enum { INCOME, EMPLOYED };
enum { SALARY, CREDIT_SCORE, LOAN, EMPLOYMENT, PREVIOUS_DEFAULT };

static const double six_places = 5e-7;

static double gain_at(const dt_tree *tree, int32_t index)
{
    dt_node node = node_at(tree, index);
    double gain = node.impurity;
    for (int32_t b = 0; b < node.child_count; b++) {
        dt_node child = node_at(tree, node.first_child + b);
        gain -= child.impurity * child.weight / node.weight;
    }
    return gain;
}

static void assert_split(const dt_tree *tree, int32_t index, int32_t feature, double gain)
{
    assert_int_equal(node_at(tree, index).feature, feature);
    assert_close(gain_at(tree, index), gain, six_places);
}

static void assert_votes(const dt_tree *tree, int32_t index, double yes, double no)
{
    assert_close(dt_tree_observed(tree, index)[YES], yes, 0);
    assert_close(dt_tree_observed(tree, index)[NO], no, 0);
}

static void id3_grows_the_loan10_tree(void **state)
{
    (void)state;
    table t = table_read("examples/data/loan10.csv", READ_ALL);
    dt_tree *tree = fit_table(&t, "algorithm=id3");
    assert_int_equal(dt_tree_leaf_count(tree), 4);
    assert_votes(tree, 0, 6, 4);
    assert_close(node_at(tree, 0).impurity, 0.970951, six_places);
    assert_close(node_at(tree, 1).impurity, 0.811278, six_places);
    assert_close(node_at(tree, 2).impurity, 0.650022, six_places);
    assert_split(tree, 0, EMPLOYED, 0.256426);
    assert_split(tree, 1, INCOME, 0.311278);
    assert_split(tree, 2, INCOME, 0.190875);
    assert_votes(tree, 3, 1, 1);
    assert_votes(tree, 4, 0, 2);
    assert_votes(tree, 5, 3, 0);
    assert_votes(tree, 6, 2, 1);
    dt_tree_free(tree);
    table_free(&t);
}

static int32_t class_of_the_tied_leaf(table *t, const char *settings)
{
    dt_tree *tree = fit_table(t, settings);
    assert_close(dt_tree_estimate(tree, 3)[NO], 0.5, 0);
    assert_close(dt_tree_estimate(tree, 3)[YES], 0.5, 0);
    int32_t predicted = node_at(tree, 3).predicted_class;
    dt_tree_free(tree);
    return predicted;
}

static void a_tied_leaf_follows_its_parent(void **state)
{
    (void)state;
    table t = table_read("examples/data/loan10.csv", READ_ALL);
    assert_int_equal(class_of_the_tied_leaf(&t, "algorithm=id3"), NO);
    for (int32_t row = 0; row < t.rows; row++)
        t.targets[row] = 1 - t.targets[row];
    assert_int_equal(class_of_the_tied_leaf(&t, "algorithm=id3"), YES);
    assert_int_equal(class_of_the_tied_leaf(&t, "algorithm=id3 leaf_tie=first"), NO);
    table_free(&t);
}

static void id3_splits_on_a_row_name_and_c45_does_not(void **state)
{
    (void)state;
    table loans = table_read("examples/data/loan10.csv", READ_ALL);
    const int32_t name = loans.features;
    table t = table_new(loans.rows, name + 1, loans.classes);
    for (int32_t row = 0; row < t.rows; row++) {
        for (int32_t feature = 0; feature < name; feature++)
            table_column(&t, feature)[row] = table_column(&loans, feature)[row];
        table_column(&t, name)[row] = row;
        t.targets[row] = loans.targets[row];
    }
    memcpy(t.levels, loans.levels, (size_t)name * sizeof *t.levels);
    t.levels[name] = t.rows;

    dt_tree *id3 = fit_table(&t, "algorithm=id3");
    assert_int_equal(node_at(id3, 0).feature, name);
    assert_int_equal(dt_tree_leaf_count(id3), t.rows);
    dt_tree *c45 = fit_table(&t, "algorithm=c45 prune=none");
    assert_int_equal(node_at(c45, 0).feature, EMPLOYED);
    for (int32_t index = 0; index < dt_tree_node_count(c45); index++)
        assert_int_not_equal(node_at(c45, index).feature, name);
    dt_tree_free(c45);
    dt_tree_free(id3);
    table_free(&t);
    table_free(&loans);
}

static void id3_grows_the_loan12_tree(void **state)
{
    (void)state;
    table t = table_read("examples/data/loan12.csv", READ_ALL);
    dt_tree *tree = fit_table(&t, "algorithm=id3");
    assert_close(node_at(tree, 0).impurity, 0.979869, six_places);
    assert_split(tree, 0, CREDIT_SCORE, 0.406715);
    assert_int_equal(node_at(tree, 1).kind, DT_NODE_LEAF);
    assert_votes(tree, 1, 0, 3);
    assert_votes(tree, 2, 7, 2);
    assert_close(node_at(tree, 2).impurity, 0.764205, six_places);
    assert_split(tree, 2, LOAN, 0.281036); /* tied with previous_default */
    assert_close(node_at(tree, 2).threshold, 32.5, 0);
    dt_tree_free(tree);
    table_free(&t);
}

static dt_tree *loan12_by_one_feature(int32_t kept, const char *settings)
{
    table t = table_read("examples/data/loan12.csv", READ_ALL);
    for (int32_t feature = 0; feature < t.features; feature++)
        if (feature != kept)
            memset(table_column(&t, feature), 0, (size_t)t.rows * sizeof(double));
    dt_tree *tree = fit_table(&t, settings);
    table_free(&t);
    return tree;
}

static void each_loan12_feature_has_its_known_best_question(void **state)
{
    (void)state;
    static const struct {
        double gain, threshold;
        int32_t branches;
    } best[] = {[SALARY] = {0.333923, 42.5, 2},
                [CREDIT_SCORE] = {0.406715, 622.5, 2},
                [LOAN] = {0.195710, 19, 2},
                [EMPLOYMENT] = {0.061573, 0, 3},
                [PREVIOUS_DEFAULT] = {0.245460, 0, 2}};
    for (int32_t feature = SALARY; feature <= PREVIOUS_DEFAULT; feature++) {
        dt_tree *tree = loan12_by_one_feature(feature, "algorithm=id3");
        assert_split(tree, 0, feature, best[feature].gain);
        assert_close(node_at(tree, 0).threshold, best[feature].threshold, 0);
        assert_int_equal(node_at(tree, 0).child_count, best[feature].branches);
        dt_tree_free(tree);
    }
}

static void a_binary_split_sets_the_self_employed_apart(void **state)
{
    (void)state;
    enum { BUSINESS, SALARIED, SELF_EMPLOYED };
    dt_tree *tree = loan12_by_one_feature(EMPLOYMENT, "criterion=entropy");
    assert_split(tree, 0, EMPLOYMENT, 0.061573);
    assert_int_equal(dt_tree_child(tree, 0, SELF_EMPLOYED), 1);
    assert_int_equal(dt_tree_child(tree, 0, BUSINESS), 2);
    assert_int_equal(dt_tree_child(tree, 0, SALARIED), 2);
    dt_tree_free(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(id3_grows_the_loan10_tree),
        cmocka_unit_test(a_tied_leaf_follows_its_parent),
        cmocka_unit_test(id3_splits_on_a_row_name_and_c45_does_not),
        cmocka_unit_test(id3_grows_the_loan12_tree),
        cmocka_unit_test(each_loan12_feature_has_its_known_best_question),
        cmocka_unit_test(a_binary_split_sets_the_self_employed_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
