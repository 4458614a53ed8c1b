/* Changes to a table that must not change its tree, and the promise of a monotonic constraint. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/check.h"
#include "support/fitting.h"
#include "support/trial.h"

/* Frees the changed table. */
static bool gives_the_same_tree(trial *t, table changed)
{
    dt_tree *before = fit_table(&t->data, t->settings);
    dt_tree *after = fit_table(&changed, t->settings);
    bool same = trees_match(before, after, false);
    double *first = predictions(before, &t->data);
    double *second = predictions(after, &t->data);
    double largest = 0;
    for (int32_t row = 0; row < t->data.rows; row++)
        largest = fmax(largest, fabs(t->data.targets[row]));
    for (int32_t row = 0; row < t->data.rows; row++)
        same &= fabs(first[row] - second[row]) <= 1e-14 * largest;
    free(second);
    free(first);
    dt_tree_free(after);
    dt_tree_free(before);
    table_free(&changed);
    return same;
}

/* Each row as many times as `copies` says, or once if that is NULL. */
static table repeated(const table *data, const double *copies)
{
    int32_t count = 0;
    for (int32_t row = 0; row < data->rows; row++)
        count += copies ? (int32_t)copies[row] : 1;
    int32_t *rows = zeroed(count, sizeof *rows);
    count = 0;
    for (int32_t row = 0; row < data->rows; row++)
        for (int32_t i = 0; i < (copies ? (int32_t)copies[row] : 1); i++)
            rows[count++] = row;
    table copy = table_select(data, rows, count);
    free(rows);
    return copy;
}

static bool survives_a_shuffle(trial *t)
{
    int32_t *rows = zeroed(t->data.rows, sizeof *rows);
    for (int32_t row = 0; row < t->data.rows; row++) {
        int32_t place = draw_below(t, row + 1);
        rows[row] = rows[place];
        rows[place] = row;
    }
    table shuffled = table_select(&t->data, rows, t->data.rows);
    free(rows);
    return gives_the_same_tree(t, shuffled);
}

static bool survives_scaled_weights(trial *t)
{
    table scaled = repeated(&t->data, NULL);
    if (!scaled.weights)
        table_add_weights(&scaled);
    double factor = one_in(t, 2) ? 1.1 : one_in(t, 2) ? 1e-90 : 1e90;
    for (int32_t row = 0; row < scaled.rows; row++)
        scaled.weights[row] *= factor;
    return gives_the_same_tree(t, scaled);
}

/* Row 0 is always kept, so that there is something to fit. */
static table with_drawn_copies(trial *t, int32_t most)
{
    double *copies = table_add_weights(&t->data);
    for (int32_t row = 1; row < t->data.rows; row++)
        copies[row] = draw_below(t, most + 1);
    table copy = repeated(&t->data, copies);
    free(copy.weights);
    copy.weights = NULL;
    return copy;
}

static bool survives_repeating_rows(trial *t)
{
    return gives_the_same_tree(t, with_drawn_copies(t, 4));
}

static bool survives_dropping_rows(trial *t)
{
    return gives_the_same_tree(t, with_drawn_copies(t, 1));
}

static bool survives_another_layout(trial *t)
{
    table moved = repeated(&t->data, NULL);
    moved.layout = (moved.layout + 1) % (BACKWARDS_UNALIGNED + 1);
    dt_tree *before = fit_table(&t->data, t->settings);
    dt_tree *after = fit_table(&moved, t->settings);
    bool same = trees_match(before, after, true);
    dt_tree_free(after);
    dt_tree_free(before);
    table_free(&moved);
    return same;
}

static void run_on_every_task(int traits, bool (*check)(trial *))
{
    static const int tasks[] = {0, WITH_CLASS_WEIGHTS, WITH_GAIN_RATIO, REGRESSION,
                                REGRESSION | WITH_POISSON};
    traits |= WITH_MISSING | WITH_CATEGORIES;
    for (size_t i = 0; i < sizeof tasks / sizeof *tasks; i++)
        run_trials((trial_plan){30, 2, 600, tasks[i] | traits}, check);
}

static void the_order_of_rows_does_not_matter(void **state)
{
    (void)state;
    run_on_every_task(WITH_LIMITS | WITH_WEIGHTS, survives_a_shuffle);
}

static void the_scale_of_weights_does_not_matter(void **state)
{
    (void)state;
    run_on_every_task(WITH_LIMITS, survives_scaled_weights);
    run_on_every_task(WITH_WEIGHTS, survives_scaled_weights);
}

static void whole_weights_act_as_repeated_rows(void **state)
{
    (void)state;
    run_on_every_task(0, survives_repeating_rows);
}

static void rows_of_no_weight_have_no_effect(void **state)
{
    (void)state;
    run_on_every_task(WITH_LIMITS, survives_dropping_rows);
    run_trials((trial_plan){30, 2, 600, WITH_C45 | WITH_CATEGORIES}, survives_dropping_rows);
}

static void the_layout_of_the_matrix_does_not_matter(void **state)
{
    (void)state;
    run_on_every_task(WITH_WEIGHTS, survives_another_layout);
}

/* The value, or the second class's probability, and then the class. */
static void predict_both(const dt_tree *tree, const double *row, double *out)
{
    int32_t features = dt_tree_feature_count(tree);
    int32_t width = dt_tree_class_count(tree) ? 2 : 1;
    assert_ok(dt_predict_row(tree, row, features, out, width, &err));
    out[0] = out[width - 1];
    int32_t label = 0;
    dt_matrix x = dt_matrix_f64(row, 1, features);
    assert_true(width == 1 || dt_predict(tree, &x, &label, 1, NULL) == DT_OK);
    out[1] = label;
}

/* Makes rows from random cells, so that they reach combinations that training never saw. */
static bool follows_direction(trial *t, const dt_tree *tree, int32_t feature, double direction)
{
    const table *data = &t->data;
    double *row = zeroed(data->features, sizeof *row);
    bool follows = true;
    for (int32_t probe = 0; probe < 500; probe++) {
        for (int32_t f = 0; f < data->features; f++)
            row[f] = table_column(data, f)[draw_below(t, data->rows)];
        double other = table_column(data, feature)[draw_below(t, data->rows)];
        double step = direction * (other - row[feature]);
        double before[2];
        double after[2];
        predict_both(tree, row, before);
        row[feature] = other;
        predict_both(tree, row, after);
        for (int i = 0; i < 2; i++)
            follows &= !(step > 0 && after[i] < before[i]) && !(step < 0 && after[i] > before[i]);
    }
    free(row);
    return follows;
}

static bool is_monotonic(trial *t)
{
    dt_tree *tree = fit_table(&t->data, t->settings);
    bool monotonic = true;
    const char *prefix = "monotonic:x";
    for (char *at = strstr(t->settings, prefix); at; at = strstr(at, prefix)) {
        int32_t feature = (int32_t)strtol(at + strlen(prefix), &at, 10);
        monotonic &= follows_direction(t, tree, feature, strtod(at + 1, NULL));
    }
    dt_tree_free(tree);
    return monotonic;
}

static void constrained_predictions_never_go_the_wrong_way(void **state)
{
    (void)state;
    static const int kinds[] = {TWO_CLASSES,
                                TWO_CLASSES | MESSY | WITH_LIMITS | WITH_CLASS_WEIGHTS,
                                TWO_CLASSES | WITH_C45 | WITH_MISSING,
                                REGRESSION,
                                REGRESSION | MESSY | WITH_LIMITS,
                                REGRESSION | WITH_POISSON | WITH_MISSING};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        run_trials((trial_plan){50, 4, 500, kinds[i] | WITH_MONOTONIC}, is_monotonic);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_rows_does_not_matter),
        cmocka_unit_test(the_scale_of_weights_does_not_matter),
        cmocka_unit_test(whole_weights_act_as_repeated_rows),
        cmocka_unit_test(rows_of_no_weight_have_no_effect),
        cmocka_unit_test(the_layout_of_the_matrix_does_not_matter),
        cmocka_unit_test(constrained_predictions_never_go_the_wrong_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
