/* What tune, and the other choices by cross-validation, promise of their trees. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "grow/strategy.h"
#include "support/check.h"
#include "support/fitting.h"
#include "support/trial.h"

static void assert_same_results(const dt_tree *a, const dt_tree *b)
{
    assert_true(trees_match(a, b, true));
    assert_true(!dt_tree_cv_score(a) == !dt_tree_cv_score(b));
    if (dt_tree_cv_score(a))
        assert_memory_equal(dt_tree_cv_score(a), dt_tree_cv_score(b), sizeof(dt_cv_score));
    int32_t i = 0;
    for (; dt_tree_cv_step(a, i) && dt_tree_cv_step(b, i); i++)
        assert_memory_equal(dt_tree_cv_step(a, i), dt_tree_cv_step(b, i), sizeof(dt_prune_step));
    assert_true(!dt_tree_cv_step(a, i) && !dt_tree_cv_step(b, i));
}

static void assert_stored(const dt_tree *tree, const char *name, const char *wanted)
{
    char value[DT_VALUE_SIZE];
    assert_ok(dt_params_get(dt_tree_params(tree), name, value, sizeof value, &err));
    assert_string_equal(value, wanted);
}

static dt_tree *fit_without_weightless_rows(const table *t, const char *settings)
{
    int32_t *rows = zeroed(t->rows, sizeof *rows);
    int32_t count = 0;
    for (int32_t row = 0; row < t->rows; row++)
        if (!t->weights || t->weights[row] > 0)
            rows[count++] = row;
    table rest = table_select(t, rows, count);
    dt_tree *tree = fit_table(&rest, settings);
    table_free(&rest);
    free(rows);
    return tree;
}

static bool is_repeatable(trial *t)
{
    static const char *const choices[] = {"tune=true", "prune=cv", "smoothing=cv",
                                          "prune=cv_1se smoothing=cv ccp_alpha=0.001"};
    char settings[640];
    (void)snprintf(settings, sizeof settings, "%s cv_folds=3 %s", t->settings,
                   choices[t->seed % 4]);
    dt_tree *tree = fit_table(&t->data, settings);
    dt_dataset *d = table_dataset(&t->data);
    dt_tree *other = NULL;
    assert_ok(dt_fit(&other, d, dt_tree_params(tree), &err));
    assert_true(trees_match(tree, other, true));
    assert_null(dt_tree_cv_score(other));
    dt_tree_free(other);

    dt_params *p = params_from(settings, NULL);
    assert_ok(dt_params_set(p, "threads", "3", &err));
    dti_strategy eager = {.isa = dti_best_isa(), .min_thread_work = 1};
    assert_ok(dti_fit(&other, d, p, &eager, &err));
    assert_same_results(tree, other);
    dt_tree_free(other);

    other = fit_without_weightless_rows(&t->data, settings);
    assert_same_results(tree, other);
    dt_tree_free(other);
#ifndef DTI_NO_JSON
    other = saved_and_loaded(tree);
    assert_same_results(tree, other);
    dt_tree_free(other);
#endif
    dt_tree_free(tree);
    dt_params_free(p);
    dt_dataset_free(d);
    return true;
}

static void refitting_threads_weightless_rows_and_saving_change_nothing(void **state)
{
    (void)state;
    static const int kinds[] = {0,
                                MESSY | WITH_LIMITS | WITH_CLASS_WEIGHTS,
                                REGRESSION | MESSY,
                                WITH_C45 | MESSY,
                                TWO_CLASSES | WITH_MONOTONIC,
                                REGRESSION | WITH_WEIGHTS | WITH_EXTREME_WEIGHTS};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        run_trials((trial_plan){16, 1, 6, kinds[i]}, is_repeatable);
        run_trials((trial_plan){16, 7, 200, kinds[i]}, is_repeatable);
    }
    run_trials((trial_plan){1, 70000, 70000, SHALLOW}, is_repeatable);
}

/* The class is whether x0 is above a half, but one label in five is flipped. */
static table noisy_step(int32_t rows)
{
    trial draws = {.seed = 1};
    table t = table_new(rows, 4, 2);
    for (int32_t i = 0; i < t.rows * t.features; i++)
        t.values[i] = draw_uniform(&draws);
    for (int32_t row = 0; row < t.rows; row++)
        t.targets[row] = (t.values[row] > 0.5) != one_in(&draws, 5);
    return t;
}

static void tune_finds_the_signal_and_not_the_noise(void **state)
{
    (void)state;
    table t = noisy_step(2000);
    dt_tree *tree = fit_table(&t, "tune=true");
    assert_true(dt_tree_leaf_count(tree) <= 6);
    assert_int_equal(node_at(tree, 0).feature, 0);
    assert_close(node_at(tree, 0).threshold, 0.5, 0.02);
    assert_close(dt_tree_cv_score(tree)->score, 0.8, 0.025);
    assert_close(dt_tree_cv_score(tree)->loss, 2 * 0.8 * 0.2, 0.03);
    assert_stored(tree, "tune", "false");
    dt_tree_free(tree);
    table_free(&t);
}

static void tune_keeps_what_the_host_set(void **state)
{
    (void)state;
    static const char *const kept[][2] = {{"algorithm", "id3"},      {"criterion", "gini"},
                                          {"min_samples_leaf", "2"}, {"smoothing", "0"},
                                          {"ccp_alpha", "0.001"},    {"prune", "error"},
                                          {"split_tie", "first"},    {"max_depth", "3"}};
    table t = noisy_step(200);
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        char settings[64];
        (void)snprintf(settings, sizeof settings, "tune=true %s=%s", kept[i][0], kept[i][1]);
        dt_tree *tree = fit_table(&t, settings);
        assert_stored(tree, kept[i][0], kept[i][1]);
        dt_tree_free(tree);
    }
    table_free(&t);
}

static void the_margin_rule_asks_the_feature_with_the_widest_gap(void **state)
{
    (void)state;
    table t = table_of((double[]){1, 21, 0, 2, 20, 0, 3, 22, 0, 4, 2, 1, 5, 1, 1}, 5, 2, 2);
    dt_tree *tree = fit_table(&t, "split_tie=margin");
    assert_int_equal(node_at(tree, 0).feature, 1);
    assert_same_double(node_at(tree, 0).threshold, 11);
    assert_int_equal(node_at(tree, 0).missing_child, 2);
    assert_int_equal(count_errors(tree, &t), 0);
    dt_tree_free(tree);
    table_free(&t);
}

static bool margins_keep_every_row_in_its_leaf(trial *t)
{
    char settings[640];
    (void)snprintf(settings, sizeof settings, "%s split_tie=margin", t->settings);
    dt_tree *trees[] = {fit_table(&t->data, t->settings), fit_table(&t->data, settings)};
    double *wanted = predictions(trees[0], &t->data);
    double *actual = predictions(trees[1], &t->data);
    bool passed = dt_tree_leaf_count(trees[0]) == dt_tree_leaf_count(trees[1]);
    for (int32_t row = 0; row < t->data.rows; row++)
        passed &= actual[row] == wanted[row];
    free(wanted);
    free(actual);
    dt_tree_free(trees[0]);
    dt_tree_free(trees[1]);
    return passed;
}

static void the_margin_rule_changes_no_training_prediction(void **state)
{
    (void)state;
    int traits = WITH_MISSING | WITH_CATEGORIES | WITH_LIMITS;
    run_trials((trial_plan){100, 2, 200, traits}, margins_keep_every_row_in_its_leaf);
    run_trials((trial_plan){100, 2, 200, traits | REGRESSION | WITH_MONOTONIC},
               margins_keep_every_row_in_its_leaf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refitting_threads_weightless_rows_and_saving_change_nothing),
        cmocka_unit_test(tune_finds_the_signal_and_not_the_noise),
        cmocka_unit_test(tune_keeps_what_the_host_set),
        cmocka_unit_test(the_margin_rule_asks_the_feature_with_the_widest_gap),
        cmocka_unit_test(the_margin_rule_changes_no_training_prediction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
