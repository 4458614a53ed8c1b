/* dt_best_splits: the table of each feature's best question. */
#include <math.h>
#include <string.h>

#include "support/allocator.h"
#include "support/check.h"
#include "support/fitting.h"
#include "support/trial.h"

enum { SALARY, CREDIT_SCORE, LOAN, EMPLOYMENT, PREVIOUS_DEFAULT };

static const double six_places = 5e-7;

/* A table, with copies of its trees. */
typedef struct questions {
    dt_split splits[64];
    int32_t count, chosen;
} questions;

static int32_t keep(void *context, const dt_split *split)
{
    questions *q = context;
    assert_true(q->count < 64);
    assert_int_equal(split->feature, q->count);
    dt_tree *copy = NULL;
    assert_ok(dt_tree_prune(&copy, split->tree, 0, &err));
    q->splits[q->count] = *split;
    q->splits[q->count++].tree = copy;
    if (split->chosen) {
        assert_int_equal(q->chosen, -1);
        q->chosen = split->feature;
    }
    return 0;
}

/* NULL settings are the tree's. */
static questions ask(const dt_dataset *data, const char *settings, const dt_tree *tree,
                     int32_t node)
{
    questions q = {.chosen = -1};
    dt_params *params = settings ? params_from(settings, NULL) : NULL;
    assert_ok(dt_best_splits(data, params, tree, node, keep, &q, &err));
    dt_params_free(params);
    return q;
}

static void forget(const questions *q)
{
    for (int32_t i = 0; i < q->count; i++)
        dt_tree_free((dt_tree *)q->splits[i].tree);
}

static void assert_question(const dt_split *split, int32_t branches, double threshold, double gain)
{
    assert_int_equal(node_at(split->tree, 0).child_count, branches);
    assert_close(node_at(split->tree, 0).threshold, threshold, 0);
    assert_close(split->gain, gain, six_places);
}

static void loan12_has_its_worked_table(void **state)
{
    (void)state;
    table t = table_read("examples/data/loan12.csv", READ_ALL);
    dt_dataset *data = table_dataset(&t);
    questions q = ask(data, "algorithm=id3", NULL, 0);
    assert_close(node_at(q.splits[LOAN].tree, 0).impurity, 0.979869, six_places);
    assert_question(&q.splits[CREDIT_SCORE], 2, 622.5, 0.406715);
    assert_question(&q.splits[SALARY], 2, 42.5, 0.333923);
    assert_question(&q.splits[PREVIOUS_DEFAULT], 2, 0, 0.245460);
    assert_question(&q.splits[LOAN], 2, 19, 0.195710);
    assert_question(&q.splits[EMPLOYMENT], 3, 0, 0.061573);
    assert_int_equal(q.chosen, CREDIT_SCORE);
    forget(&q);

    q = ask(data, "criterion=entropy", NULL, 0);
    assert_question(&q.splits[EMPLOYMENT], 2, 0, 0.061573);
    const dt_tree *jobs = q.splits[EMPLOYMENT].tree;
    assert_int_equal(dt_tree_child(jobs, 0, 0), dt_tree_child(jobs, 0, 1));
    assert_int_not_equal(dt_tree_child(jobs, 0, 0), dt_tree_child(jobs, 0, 2));
    forget(&q);

    dt_tree *tree = fit_table(&t, "algorithm=id3");
    q = ask(data, NULL, tree, 2);
    assert_close(node_at(q.splits[LOAN].tree, 0).impurity, 0.764205, six_places);
    assert_question(&q.splits[LOAN], 2, 32.5, 0.281036);
    assert_question(&q.splits[PREVIOUS_DEFAULT], 2, 0, 0.281036);
    assert_int_equal(q.chosen, LOAN);
    forget(&q);
    dt_tree_free(tree);
    dt_dataset_free(data);
    table_free(&t);
}

static void loan10_has_its_worked_figures(void **state)
{
    (void)state;
    enum { INCOME, EMPLOYED };
    table t = table_read("examples/data/loan10.csv", READ_ALL);
    dt_dataset *data = table_dataset(&t);
    dt_tree *tree = fit_table(&t, "algorithm=id3");
    questions q = ask(data, NULL, tree, 0);
    assert_question(&q.splits[EMPLOYED], 2, 0, 0.256426);
    assert_close(q.splits[EMPLOYED].split_information, 0.970951, six_places);
    assert_close(q.splits[EMPLOYED].gain_ratio, 0.264098, six_places);
    assert_close(node_at(q.splits[EMPLOYED].tree, 1).impurity, 0.811278, six_places);
    assert_close(node_at(q.splits[EMPLOYED].tree, 2).impurity, 0.650022, six_places);
    assert_question(&q.splits[INCOME], 2, 0, 0.124511);
    assert_close(q.splits[INCOME].split_information, 1, 0);
    forget(&q);
    for (int32_t node = 1; node <= 2; node++) {
        q = ask(data, NULL, tree, node);
        assert_question(&q.splits[INCOME], 2, 0, node == 1 ? 0.311278 : 0.190875);
        assert_question(&q.splits[EMPLOYED], 0, 0, 0);
        forget(&q);
    }
    dt_tree_free(tree);
    dt_dataset_free(data);
    table_free(&t);
}

static void a_question_is_listed_though_growth_would_refuse_it(void **state)
{
    (void)state;
    table t = table_of((const double[]){1, 0, 2, 0, 3, 1, 4, 0, 5, 1, 6, 0, 7, 1, 8, 0}, 8, 1, 2);
    dt_dataset *data = table_dataset(&t);
    const char *refusals[] = {"min_samples_split=9", "min_impurity_decrease=0.9", "algorithm=c45"};
    for (int32_t i = 0; i < 3; i++) {
        questions q = ask(data, refusals[i], NULL, 0);
        assert_int_equal(q.chosen, -1);
        assert_close(node_at(q.splits[0].tree, 0).threshold, 2.5, 0);
        /* Five cuts leave two rows on each side. */
        assert_close(q.splits[0].charge, i == 2 ? log2(5) / 8 : 0, 1e-15);
        forget(&q);
    }
    dt_dataset_free(data);
    table_free(&t);
}

static void assert_same_split(const dt_tree *tree, int32_t index, const dt_split *split)
{
    dt_node node = node_at(tree, index);
    dt_node root = node_at(split->tree, 0);
    assert_int_equal(root.kind, node.kind);
    assert_int_equal(root.child_count, node.child_count);
    assert_same_double(root.threshold, node.threshold);
    assert_int_equal(root.missing_child - 1, node.missing_child - node.first_child);
    for (int32_t level = 0; level < dt_tree_level_count(tree, node.feature); level++)
        assert_int_equal(dt_tree_child(split->tree, 0, level) - 1,
                         dt_tree_child(tree, index, level) - node.first_child);
    double fall = node.impurity;
    for (int32_t branch = 0; branch < node.child_count; branch++) {
        dt_node child = node_at(tree, node.first_child + branch);
        assert_int_equal(node_at(split->tree, 1 + branch).rows, child.rows);
        assert_same_double(node_at(split->tree, 1 + branch).weight, child.weight);
        fall -= child.weight / node.weight * child.impurity;
    }
    assert_close(split->gain, fall, 1e-9 * node.impurity);
}

static bool agrees_with_the_fit(trial *t)
{
    dt_dataset *data = table_dataset(&t->data);
    dt_tree *tree = fit_table(&t->data, t->settings);
    bool by_gain = !(t->traits & (WITH_GAIN_RATIO | WITH_C45 | WITH_MAX_FEATURES));
    bool cut_short = t->traits & WITH_C45 || strstr(t->settings, "max_leaf_nodes");
    for (int32_t i = 0; i < dt_tree_node_count(tree); i++) {
        dt_node node = node_at(tree, i);
        questions q = ask(data, NULL, tree, i);
        assert_int_equal(node_at(q.splits[0].tree, 0).rows, node.rows);
        if (node.kind != DT_NODE_LEAF || !cut_short)
            assert_int_equal(q.chosen, node.feature);
        if (node.kind != DT_NODE_LEAF)
            assert_same_split(tree, i, &q.splits[node.feature]);
        for (int32_t f = 0; by_gain && q.chosen >= 0 && f < q.count; f++)
            assert_true(q.splits[f].gain <= q.splits[q.chosen].gain + 2e-12 * node.impurity);
        forget(&q);
    }
    dt_tree_free(tree);
    dt_dataset_free(data);
    return true;
}

static void the_best_of_the_table_is_the_trees_split_at_every_node(void **state)
{
    (void)state;
    const int traits[] = {0,
                          WITH_CLASS_WEIGHTS | WITH_LIMITS,
                          WITH_MAX_FEATURES,
                          WITH_GAIN_RATIO,
                          WITH_C45,
                          TWO_CLASSES | WITH_MONOTONIC,
                          REGRESSION | WITH_LIMITS,
                          REGRESSION | WITH_POISSON};
    for (size_t i = 0; i < sizeof traits / sizeof *traits; i++)
        run_trials((trial_plan){20, 2, 120, MESSY | traits[i]}, agrees_with_the_fit);
    run_trials((trial_plan){2, 13000, 14000, MESSY | SHALLOW}, agrees_with_the_fit);
}

static dt_dataset *jobs_and_ages(const char *const *jobs, bool age_first)
{
    const double ages[] = {1, 2, 1, 2};
    dt_dataset *data = NULL;
    assert_ok(dt_dataset_new_empty(&data, 4, NULL, &err));
    if (age_first)
        assert_ok(dt_dataset_add_numbers(data, "age", ages, 4, &err));
    assert_ok(dt_dataset_add_strings(data, "job", jobs, 4, &err));
    assert_ok(dt_dataset_set_classes(data, (const int32_t[]){0, 0, 1, 1}, 4, &err));
    return data;
}

static int32_t stop(void *context, const dt_split *split)
{
    (void)context, (void)split;
    return 1;
}

static void other_data_meets_the_tree_by_name(void **state)
{
    (void)state;
    dt_dataset *old = jobs_and_ages((const char *const[]){"b", "b", "c", "c"}, false);
    dt_dataset *fresh = jobs_and_ages((const char *const[]){"a", "b", "c", "c"}, true);
    dt_dataset *all_c = jobs_and_ages((const char *const[]){"c", "c", "c", "c"}, false);
    dt_tree *tree = NULL;
    assert_ok(dt_fit(&tree, old, NULL, &err));
    int32_t of_b = dt_tree_child(tree, 0, 0);
    questions q = ask(fresh, NULL, tree, of_b);
    assert_int_equal(node_at(q.splits[0].tree, 0).rows,
                     1 + (node_at(tree, 0).missing_child == of_b));
    assert_string_equal(dt_tree_feature_name(q.splits[1].tree, 0), "job");
    forget(&q);
    assert_fails(dt_best_splits(all_c, NULL, tree, of_b, stop, NULL, &err), DT_ERR_DATA, "no row");
    assert_fails(dt_best_splits(old, NULL, tree, 3, stop, NULL, &err), DT_ERR_ARGUMENT, "node 3");
    assert_fails(dt_best_splits(old, NULL, NULL, 1, stop, NULL, &err), DT_ERR_ARGUMENT, "node 1");
    assert_fails(dt_best_splits(old, NULL, NULL, 0, stop, NULL, &err), DT_ERR_CANCELLED, "stop");
    assert_ok(dt_dataset_set_feature_names(old, (const char *const[]){"work"}, 1, &err));
    assert_fails(dt_best_splits(old, NULL, tree, 1, stop, NULL, &err), DT_ERR_ARGUMENT, "'job'");
    dt_tree_free(tree);
    dt_dataset_free(old);
    dt_dataset_free(fresh);
    dt_dataset_free(all_c);
}

static int32_t add_gain(void *context, const dt_split *split)
{
    *(double *)context += split->gain;
    return 0;
}

static bool survives_each_failure(trial *t)
{
    dt_dataset *data = table_dataset(&t->data);
    dt_tree *tree = fit_table(&t->data, t->settings);
    int32_t node = dt_tree_node_count(tree) > 1;
    double expected = 0;
    assert_ok(dt_best_splits(data, NULL, tree, node, add_gain, &expected, &err));
    test_allocator heap = {.failures = 1};
    for (int64_t n = 1; heap.failures > 0; n++) {
        dt_params *params = params_from(t->settings, test_allocator_init(&heap));
        test_allocator_fail_nth(&heap, n);
        double sum = 0;
        dt_status status = dt_best_splits(data, params, tree, node, add_gain, &sum, NULL);
        assert_int_equal(status, heap.failures > 0 ? DT_ERR_MEMORY : DT_OK);
        assert_true(status != DT_OK || sum == expected);
        dt_params_free(params);
        assert_all_freed(&heap);
    }
    dt_tree_free(tree);
    dt_dataset_free(data);
    return true;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    run_trials((trial_plan){2, 30, 60, MESSY | WITH_C45}, survives_each_failure);
    run_trials((trial_plan){2, 30, 60, MESSY | REGRESSION}, survives_each_failure);
    run_trials((trial_plan){1, 13000, 13001, MESSY | SHALLOW}, survives_each_failure);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loan12_has_its_worked_table),
        cmocka_unit_test(loan10_has_its_worked_figures),
        cmocka_unit_test(a_question_is_listed_though_growth_would_refuse_it),
        cmocka_unit_test(the_best_of_the_table_is_the_trees_split_at_every_node),
        cmocka_unit_test(other_data_meets_the_tree_by_name),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
