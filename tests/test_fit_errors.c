/* What dt_fit refuses: the message names the cause, and the handles stay usable. */
#include <string.h>

#include "support/check.h"
#include "support/fitting.h"

static void assert_refused(const dt_dataset *d, const dt_params *p, const char *cause)
{
    dt_error err = {0};
    dt_tree *tree = (dt_tree *)&err;
    dt_status status = dt_fit(&tree, d, p, &err);
    assert_true(status == DT_ERR_ARGUMENT || status == DT_ERR_DATA);
    assert_int_equal(err.status, status);
    assert_null(tree);
    if (!strcasestr(err.message, cause))
        fail_msg("\"%s\" does not mention \"%s\"", err.message, cause);
    assert_int_equal(dt_fit(&tree, d, p, NULL), status);
}

static void assert_fits(const dt_dataset *d, const dt_params *p)
{
    dt_tree *tree = NULL;
    assert_ok(dt_fit(&tree, d, p, &err));
    assert_true(dt_tree_leaf_count(tree) > 1);
    dt_tree_free(tree);
}

/* x0 is a number and x1 a category. */
static table three_rows(int32_t classes, double second_target, double third_target)
{
    table t = table_of((double[]){0, 0, 0, 1, 1, second_target, 2, 0, third_target}, 3, 2, classes);
    t.levels[1] = 2;
    return t;
}

/* Frees the table. */
static void assert_settings_refused(table t, const char *settings, const char *cause)
{
    dt_dataset *d = table_dataset(&t);
    dt_params *p = params_from(settings, NULL);
    assert_refused(d, p, cause);
    assert_fits(d, NULL);
    dt_params_free(p);
    dt_dataset_free(d);
    table_free(&t);
}

static void null_arguments_are_refused(void **state)
{
    (void)state;
    table t = three_rows(2, 1, 1);
    dt_dataset *d = table_dataset(&t);
    assert_refused(NULL, NULL, "NULL");
    assert_int_equal(dt_fit(NULL, d, NULL, NULL), DT_ERR_ARGUMENT);
    dt_dataset_free(d);
    table_free(&t);
}

static void a_dataset_needs_a_target_and_a_feature(void **state)
{
    (void)state;
    static const double numbers[] = {1, 2};
    dt_dataset *d = NULL;
    dt_matrix x = dt_matrix_f64(numbers, 2, 1);
    assert_ok(dt_dataset_new(&d, &x, NULL, &err));
    assert_refused(d, NULL, "target");
    assert_ok(dt_dataset_set_targets(d, numbers, 2, &err));
    assert_fits(d, NULL);
    dt_dataset_free(d);

    assert_ok(dt_dataset_new_empty(&d, 2, NULL, &err));
    assert_ok(dt_dataset_set_targets(d, numbers, 2, &err));
    assert_refused(d, NULL, "feature");
    assert_ok(dt_dataset_add_numbers(d, "size", numbers, 2, &err));
    assert_fits(d, NULL);
    dt_dataset_free(d);
}

static void settings_must_suit_the_task(void **state)
{
    (void)state;
    assert_settings_refused(three_rows(2, 1, 1), "criterion=poisson", "poisson");
    assert_settings_refused(three_rows(2, 1, 1), "criterion=squared_error", "squared_error");
    assert_settings_refused(three_rows(0, 1, 1), "criterion=gini", "gini");
    assert_settings_refused(three_rows(0, 1, 1), "prune=error", "prune");
    assert_settings_refused(three_rows(0, 1, 1), "class_weight=balanced", "class");
    assert_settings_refused(three_rows(0, 1, 1), "weight:1=2", "class");
}

static void names_in_the_parameters_must_exist(void **state)
{
    (void)state;
    assert_settings_refused(three_rows(2, 1, 1), "weight:badger=2", "badger");
    assert_settings_refused(three_rows(2, 1, 1), "monotonic:height=1", "height");
}

static void a_constraint_needs_an_order(void **state)
{
    (void)state;
    assert_settings_refused(three_rows(2, 1, 1), "monotonic:x1=1", "x1");
    assert_settings_refused(three_rows(3, 1, 2), "monotonic:x0=1", "classes");
}

static void some_row_must_keep_its_weight(void **state)
{
    (void)state;
    assert_settings_refused(three_rows(2, 1, 1), "weight:0=0 weight:1=0", "weight");
    table t = three_rows(3, 1, 2);
    table_add_weights(&t)[2] = 0;
    assert_settings_refused(t, "weight:0=0 weight:1=0 class_weight=balanced", "weight");
}

static void poisson_needs_counts(void **state)
{
    (void)state;
    table t = three_rows(0, 0, 0);
    dt_dataset *d = table_dataset(&t);
    dt_params *p = params_from("criterion=poisson", NULL);
    assert_refused(d, p, "poisson");
    assert_ok(dt_dataset_set_targets(d, (double[]){1, 2, -1}, 3, &err));
    assert_refused(d, p, "negative");
    assert_refused(d, p, "row 2");
    assert_ok(dt_dataset_set_weights(d, (double[]){1, 1, 0}, 3, &err));
    assert_fits(d, p);
    dt_params_free(p);
    dt_dataset_free(d);
    table_free(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_arguments_are_refused),
        cmocka_unit_test(a_dataset_needs_a_target_and_a_feature),
        cmocka_unit_test(settings_must_suit_the_task),
        cmocka_unit_test(names_in_the_parameters_must_exist),
        cmocka_unit_test(a_constraint_needs_an_order),
        cmocka_unit_test(some_row_must_keep_its_weight),
        cmocka_unit_test(poisson_needs_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
