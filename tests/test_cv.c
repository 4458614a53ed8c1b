/* Cross-validation, against plain loops of dt_fit, dt_tree_prune and dt_predict. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/random.h"
#include "select/folds.h"
#include "support/check.h"
#include "support/fitting.h"
#include "support/trial.h"

#define FOLDS 4

/* The library's fold for each row; -1 for a row without weight. */
static int32_t *folds_of(table *t)
{
    dt_dataset *d = table_dataset(t);
    dt_params params = dti_default_params();
    params.settings.cv_folds = FOLDS;
    dti_worker leader;
    assert_true(dti_team_start(&leader, &params.heap,
                               &(dti_team_plan){.threads = 1, .min_shared_work = 1}));
    dti_prepared prepared = {.features.data = d};
    dti_folds folds;
    assert_ok(dti_gather_samples(&folds, &prepared, &params, NULL, &leader, &err));
    dti_deal_folds(&folds, FOLDS, 0, &leader);
    int32_t *fold_of = zeroed(t->rows, sizeof *fold_of);
    memset(fold_of, -1, (size_t)t->rows * sizeof *fold_of);
    for (int32_t position = 0; position < folds.samples.count; position++)
        fold_of[folds.samples.rows[position]] = folds.part_of[position];
    assert_ok(dti_team_end(&leader, &err));
    dt_dataset_free(d);
    return fold_of;
}

static table part_of(const table *t, const int32_t *fold_of, int32_t fold, bool inside)
{
    int32_t *rows = zeroed(t->rows, sizeof *rows);
    int32_t count = 0;
    for (int32_t row = 0; row < t->rows; row++)
        if (fold_of[row] >= 0 && (fold_of[row] == fold) == inside)
            rows[count++] = row;
    table part = table_select(t, rows, count);
    free(rows);
    return part;
}

typedef struct sums {
    double weight, error, loss;
} sums;

static sums score_rows(const dt_tree *tree, table *t)
{
    double *predicted = predictions(tree, t);
    int32_t *leaves = zeroed(t->rows, sizeof *leaves);
    dt_matrix x = table_matrix(t);
    assert_ok(dt_predict_leaf(tree, &x, leaves, t->rows, &err));
    sums all = {0};
    for (int32_t row = 0; row < t->rows; row++) {
        double weight = t->weights ? t->weights[row] : 1;
        double miss = predicted[row] - t->targets[row];
        all.weight += weight;
        all.error += weight * (t->classes ? miss != 0 : miss * miss);
        for (int32_t k = 0; k < t->classes; k++)
            all.loss +=
                weight * pow(dt_tree_estimate(tree, leaves[row])[k] - (k == t->targets[row]), 2);
    }
    all.loss = t->classes ? all.loss : all.error;
    free(leaves);
    free(predicted);
    return all;
}

/* What turns an error into 1 less a score. */
static double unit_of(table *t)
{
    dt_tree *root = fit_table(t, "max_depth=0");
    double unit = t->classes ? 1 : node_at(root, 0).impurity;
    dt_tree_free(root);
    return unit;
}

static dt_cv_score by_plain_loop(table *t, const char *settings, double alpha)
{
    int32_t *fold_of = folds_of(t);
    dt_cv_score score = {0};
    sums parts[FOLDS];
    sums all = {0};
    for (int32_t fold = 0; fold < FOLDS; fold++) {
        table training = part_of(t, fold_of, fold, false);
        table held_out = part_of(t, fold_of, fold, true);
        dt_tree *whole = fit_table(&training, settings);
        dt_tree *tree = NULL;
        assert_ok(dt_tree_prune(&tree, whole, alpha, &err));
        sums seen = score_rows(tree, &training);
        sums part = parts[fold] = score_rows(tree, &held_out);
        all = (sums){all.weight + part.weight, all.error + part.error, all.loss + part.loss};
        score.leaves += dt_tree_leaf_count(tree) / (double)FOLDS;
        score.training_score += (1 - seen.error / seen.weight / unit_of(&training)) / FOLDS;
        dt_tree_free(tree);
        dt_tree_free(whole);
        table_free(&training);
        table_free(&held_out);
    }
    free(fold_of);
    double mean = all.error / all.weight;
    double unit = unit_of(t);
    double variance = 0;
    for (const sums *part = parts; part < parts + FOLDS; part++)
        variance += part->weight / all.weight * pow((part->error / part->weight - mean) / unit, 2);
    score.score = 1 - mean / unit;
    score.standard_error = sqrt(variance / (FOLDS - 1));
    score.loss = all.loss / all.weight;
    return score;
}

/* Targets far from zero lose digits in a leaf's mean, so only their deviations are kept. */
static void tame(trial *t)
{
    for (int32_t row = 0; row < t->data.rows && !t->data.classes; row++)
        t->data.targets[row] = draw_below(t, 50) + 20 * (t->data.values[row] > t->data.values[0]);
}

static bool validates_as_a_plain_loop(trial *t)
{
    static const char *const extras[] = {
        "seed=0",           "smoothing=3",           "ccp_alpha=0.01",
        "split_tie=margin", "prune=cv smoothing=cv", "tune=true"};
    char settings[640];
    (void)snprintf(settings, sizeof settings, "%s cv_folds=4 seed=0 %s", t->settings,
                   extras[t->seed % 6]);
    tame(t);
    dt_dataset *d = table_dataset(&t->data);
    dt_params *p = params_from(settings, NULL);
    dt_cv_score actual;
    assert_ok(dt_cross_validate(d, p, &actual, &err));
    dt_cv_score wanted = by_plain_loop(&t->data, settings, 0);
    assert_close(actual.leaves, wanted.leaves, 0);
    assert_close(actual.training_score, wanted.training_score, 1e-9);
    assert_close(actual.score, wanted.score, 1e-9);
    assert_close(actual.standard_error, wanted.standard_error, 1e-9);
    assert_close(actual.loss, wanted.loss, 1e-9 * (1 + wanted.loss));
    dt_params_free(p);
    dt_dataset_free(d);
    return true;
}

static void run_on_every_kind(int32_t seeds, bool (*check)(trial *))
{
    static const int kinds[] = {0, MESSY | WITH_LIMITS, REGRESSION, REGRESSION | MESSY,
                                TWO_CLASSES | WITH_MONOTONIC};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        run_trials((trial_plan){seeds, 30, 90, kinds[i]}, check);
}

static void cross_validation_equals_a_plain_loop(void **state)
{
    (void)state;
    run_on_every_kind(18, validates_as_a_plain_loop);
    run_trials((trial_plan){12, 30, 90, WITH_C45 | MESSY}, validates_as_a_plain_loop);
}

/* The leaves of the smallest step whose error is within so many standard errors of the least. */
static int64_t leaves_by_rule(const dt_tree *tree, double standard_errors)
{
    const dt_prune_step *best = dt_tree_cv_step(tree, 0);
    const dt_prune_step *step = NULL;
    int64_t leaves = 0;
    for (int32_t i = 0; (step = dt_tree_cv_step(tree, i)) != NULL; i++) {
        best = step->error <= best->error ? step : best;
        if (step->error <= best->error + standard_errors * best->standard_error + 1e-12)
            leaves = step->leaves;
    }
    return leaves;
}

static bool tabulates_as_a_plain_loop(trial *t)
{
    tame(t);
    bool one_se = one_in(t, 2);
    char plain[600];
    char chosen[640];
    (void)snprintf(plain, sizeof plain, "%s seed=0 smoothing=%d", t->settings, draw_below(t, 3));
    (void)snprintf(chosen, sizeof chosen, "%s cv_folds=4 prune=%s", plain,
                   one_se ? "cv_1se" : "cv");
    dt_tree *whole = fit_table(&t->data, plain);
    dt_tree *tree = fit_table(&t->data, chosen);
    dt_prune_step path[90];
    int64_t count = 0;
    assert_ok(dt_tree_pruning_path(whole, path, 90, &count, &err));
    double unit = unit_of(&t->data);
    int32_t row = 0;
    for (int32_t i = 0; i < count; i++) {
        const dt_prune_step *step = dt_tree_cv_step(tree, row);
        if (step->leaves != path[i].leaves && path[i].leaves >= 50)
            continue;
        row++;
        double alpha = i + 1 < count ? sqrt(path[i].alpha) * sqrt(path[i + 1].alpha)
                       : i > 0       ? DBL_MAX
                                     : 0;
        dt_cv_score wanted = by_plain_loop(&t->data, plain, alpha);
        assert_same_double(step->alpha, path[i].alpha);
        assert_close(1 - step->error / unit, wanted.score, 1e-9);
        assert_close(step->standard_error / unit, wanted.standard_error, 1e-9);
        if (step->leaves == dt_tree_leaf_count(tree))
            assert_close(dt_tree_cv_score(tree)->loss, wanted.loss, 1e-9 * (1 + wanted.loss));
    }
    assert_null(dt_tree_cv_step(tree, row));
    assert_int_equal(dt_tree_leaf_count(tree), leaves_by_rule(tree, one_se));
    dt_tree_free(tree);
    dt_tree_free(whole);
    return true;
}

static void the_table_of_sizes_equals_a_plain_loop(void **state)
{
    (void)state;
    run_on_every_kind(10, tabulates_as_a_plain_loop);
}

/* Sizes are left out only where they could not have won, and those kept have their true errors. */
static void a_large_table_leaves_out_only_hopeless_sizes(void **state)
{
    (void)state;
    table t = table_new(20000, 2, 0);
    for (int32_t row = 0; row < t.rows; row++) {
        double x = table_column(&t, 0)[row] = (double)(dti_draw(1, (uint64_t)row) % 1000);
        table_column(&t, 1)[row] = (double)(dti_draw(2, (uint64_t)row) % 1000);
        t.targets[row] = x + (double)(dti_draw(3, (uint64_t)row) % 500);
    }
    dt_tree *chosen = fit_table(&t, "prune=cv cv_folds=5");
    const dt_prune_step *largest = dt_tree_cv_step(chosen, 0);
    assert_true(largest->leaves <= 256 &&
                largest->leaves > 2 * (int64_t)dt_tree_leaf_count(chosen));

    /* Under a limit on leaves that never binds, every fold grows its whole tree. */
    dt_tree *slow = fit_table(&t, "prune=cv cv_folds=5 max_leaf_nodes=30000");
    assert_true(trees_match(chosen, slow, true));
    for (int32_t i = 0; dt_tree_cv_step(slow, i); i++)
        assert_true(fabs(dt_tree_cv_step(chosen, i)->error / dt_tree_cv_step(slow, i)->error - 1) <
                    1e-12);
    dt_tree_free(slow);
    dt_tree_free(chosen);
    table_free(&t);
}

static void folds_share_out_every_class_evenly(void **state)
{
    (void)state;
    table t = table_new(103, 1, 3);
    for (int32_t row = 0; row < t.rows; row++)
        t.targets[row] = row % 50 == 0 ? 2 : row % 4 == 0;
    int32_t *fold_of = folds_of(&t);
    int32_t counts[3][FOLDS + 1] = {{0}};
    for (int32_t row = 0; row < t.rows; row++) {
        counts[(int)t.targets[row]][fold_of[row]]++;
        counts[(int)t.targets[row]][FOLDS]++;
    }
    for (int32_t k = 0; k < 3; k++)
        for (int32_t fold = 0; fold < FOLDS; fold++)
            assert_close(counts[k][fold], counts[k][FOLDS] / (double)FOLDS, 0.75);
    free(fold_of);
    table_free(&t);
}

static void too_few_rows_and_unfit_folds_are_errors(void **state)
{
    (void)state;
    table one = table_of((double[]){1, 0}, 1, 1, 2);
    dt_dataset *d = table_dataset(&one);
    dt_cv_score score;
    assert_fails(dt_cross_validate(d, NULL, &score, &err), DT_ERR_DATA, "at least 2 rows");
    assert_fails(dt_cross_validate(d, NULL, NULL, &err), DT_ERR_ARGUMENT, "out");
    dt_dataset_free(d);
    table_free(&one);

    table counts = table_of((double[]){1, 0, 2, 0, 3, 5}, 3, 1, 0);
    d = table_dataset(&counts);
    dt_params *p = params_from("criterion=poisson", NULL);
    assert_fails(dt_cross_validate(d, p, &score, &err), DT_ERR_DATA, "fold ");
    dt_params_free(p);
    dt_dataset_free(d);
    table_free(&counts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cross_validation_equals_a_plain_loop),
        cmocka_unit_test(the_table_of_sizes_equals_a_plain_loop),
        cmocka_unit_test(a_large_table_leaves_out_only_hopeless_sizes),
        cmocka_unit_test(folds_share_out_every_class_evenly),
        cmocka_unit_test(too_few_rows_and_unfit_folds_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
