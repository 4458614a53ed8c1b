/* Hierarchical shrinkage: its definition, and the promises that it must not break. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/check.h"
#include "support/fitting.h"
#include "support/trial.h"

static dt_tree *fit_smoothed(trial *t, double smoothing)
{
    char settings[sizeof t->settings + 64];
    snprintf(settings, sizeof settings, "%s smoothing=%.17g", t->settings, smoothing);
    return fit_table(&t->data, settings);
}

static double share_at(const dt_tree *tree, int32_t node, int32_t k)
{
    double observed = dt_tree_observed(tree, node)[k];
    return dt_tree_class_count(tree) ? observed / node_at(tree, node).weight : observed;
}

static void assert_by_definition(const dt_tree *tree, int32_t node, int32_t k, double smoothing)
{
    double sum = share_at(tree, 0, k);
    double size = fabs(sum);
    for (int32_t child = node; child > 0; child = node_at(tree, child).parent) {
        int32_t parent = node_at(tree, child).parent;
        sum += (share_at(tree, child, k) - share_at(tree, parent, k)) /
               (1 + smoothing / node_at(tree, parent).weight);
        size += fabs(share_at(tree, child, k));
    }
    assert_close(dt_tree_estimate(tree, node)[k], sum, 1e-13 * size);
}

static void assert_predicts_from_a_distribution(const dt_tree *tree, int32_t node)
{
    const double *estimate = dt_tree_estimate(tree, node);
    double chosen = estimate[node_at(tree, node).predicted_class];
    double total = 0;
    for (int32_t k = 0; k < dt_tree_class_count(tree); k++) {
        assert_true(estimate[k] >= 0 && estimate[k] <= 1 && estimate[k] <= chosen + 1e-12);
        total += estimate[k];
    }
    assert_close(total, 1, 1e-12);
}

static bool follows_the_definition(trial *t)
{
    static const double amounts[] = {1e-300, 1e-15, 0.5, 10, 1000, 1e300};
    double smoothing = amounts[draw_below(t, sizeof amounts / sizeof *amounts)];
    dt_tree *plain = fit_smoothed(t, 0);
    dt_tree *tree = fit_smoothed(t, smoothing);
    assert_int_equal(dt_tree_node_count(tree), dt_tree_node_count(plain));
    int32_t classes = dt_tree_class_count(tree);
    for (int32_t node = 0; node < dt_tree_node_count(tree); node++) {
        assert_int_equal(node_at(tree, node).feature, node_at(plain, node).feature);
        assert_same_double(node_at(tree, node).threshold, node_at(plain, node).threshold);
        for (int32_t k = 0; k < (classes ? classes : 1); k++) {
            assert_same_double(dt_tree_estimate(plain, node)[k], share_at(plain, node, k));
            assert_by_definition(tree, node, k, smoothing);
        }
        if (classes)
            assert_predicts_from_a_distribution(tree, node);
        if (t->traits & WITH_POISSON)
            assert_true(*dt_tree_estimate(tree, node) >= 0);
    }
    dt_tree_free(tree);
    dt_tree_free(plain);
    return true;
}

static void each_step_is_damped_by_its_parents_weight(void **state)
{
    (void)state;
    const int traits[] = {MESSY, WITH_EXTREME_WEIGHTS, WITH_C45, REGRESSION | MESSY,
                          REGRESSION | WITH_POISSON};
    for (size_t i = 0; i < sizeof traits / sizeof *traits; i++)
        run_trials((trial_plan){40, 2, 200, traits[i]}, follows_the_definition);
}

static void a_lone_row_is_outvoted_by_its_parent(void **state)
{
    (void)state;
    table t = table_of((double[]){0, 0, 0, 0, 0, 0, 1, 1}, 4, 1, 2);
    dt_tree *tree = fit_table(&t, "smoothing=12");
    assert_close(dt_tree_estimate(tree, 1)[1], 3.0 / 16, 1e-15);
    assert_close(dt_tree_estimate(tree, 2)[1], 7.0 / 16, 1e-15);
    assert_int_equal(node_at(tree, 2).predicted_class, 0);
    dt_tree_free(tree);
    table_free(&t);
}

static double constrained_estimate(const dt_tree *tree, const double *row, int32_t features)
{
    double out[2];
    int32_t width = dt_tree_class_count(tree) ? 2 : 1;
    assert_ok(dt_predict_row(tree, row, features, out, width, &err));
    return out[width - 1];
}

static bool stays_monotonic(trial *t)
{
    table *data = &t->data;
    if (data->levels[0])
        return true;
    int direction = one_in(t, 2) ? 1 : -1;
    char settings[sizeof t->settings + 64];
    snprintf(settings, sizeof settings, "%s monotonic:x0=%d smoothing=%d", t->settings, direction,
             1 << draw_below(t, 8));
    dt_tree *tree = fit_table(data, settings);
    double *row = zeroed(data->features, sizeof *row);
    bool holds = true;
    for (int32_t pair = 0; pair < 1000; pair++) {
        for (int32_t feature = 0; feature < data->features; feature++)
            row[feature] = table_column(data, feature)[draw_below(t, data->rows)];
        double first = row[0];
        double before = constrained_estimate(tree, row, data->features);
        row[0] = table_column(data, 0)[draw_below(t, data->rows)];
        double change = constrained_estimate(tree, row, data->features) - before;
        holds &= !(row[0] > first) || change * direction >= 0;
    }
    for (int32_t node = 0; node < dt_tree_node_count(tree) && data->classes; node++)
        assert_predicts_from_a_distribution(tree, node);
    free(row);
    dt_tree_free(tree);
    return holds;
}

static void monotonic_constraints_still_hold(void **state)
{
    (void)state;
    run_trials((trial_plan){100, 20, 400, TWO_CLASSES | MESSY | WITH_MONOTONIC}, stays_monotonic);
    run_trials((trial_plan){100, 20, 400, REGRESSION | MESSY | WITH_MONOTONIC}, stays_monotonic);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_is_damped_by_its_parents_weight),
        cmocka_unit_test(a_lone_row_is_outvoted_by_its_parent),
        cmocka_unit_test(monotonic_constraints_still_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
