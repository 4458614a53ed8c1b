/* Building a dataset: features, classes, targets and weights. */
#include "data/dataset.h"
#include "support/allocator.h"
#include "support/check.h"
#include "support/retry.h"

#include <math.h>

#define STRINGS(...) ((const char *const[]){__VA_ARGS__})
#define NUMBERS(...) ((const double[]){__VA_ARGS__})
#define LABELS(...) ((const int32_t[]){__VA_ARGS__})

/* Each test gets three rows of one feature, named "code". */
static int make_dataset(void **state)
{
    dt_dataset *d = NULL;
    assert_ok(dt_dataset_new_empty(&d, 3, NULL, &err));
    assert_ok(dt_dataset_add_numbers(d, "code", NUMBERS(2, NAN, 0), 3, &err));
    *state = d;
    return 0;
}

static int free_dataset(void **state)
{
    dt_dataset_free(*state);
    return 0;
}

/* Each name is followed by a space. */
static void expect_names(const dti_names *names, const char *expected)
{
    char joined[100] = "";
    char *end = joined;
    for (int32_t i = 0; i < names->count; i++)
        end = stpcpy(stpcpy(end, names->items[i]), " ");
    assert_string_equal(joined, expected);
}

static void expect_labels(const dt_dataset *d, const char *classes, const int32_t labels[3])
{
    expect_names(&d->schema.classes, classes);
    assert_null(d->targets);
    for (int row = 0; row < 3; row++)
        assert_int_equal(d->labels[row], labels[row]);
}

static void strings_become_levels_in_byte_order(void **state)
{
    dt_dataset *d = *state;
    assert_ok(dt_dataset_add_strings(d, "town", STRINGS("é", "a", "Z"), 3, &err));
    assert_ok(dt_dataset_add_strings(d, "blank", STRINGS(NULL, "", NULL), 3, &err));
    expect_names(&d->schema.features[1].levels, "Z a é ");
    expect_names(&d->schema.features[2].levels, "");
    assert_true(d->schema.features[2].categorical && !d->schema.features[0].categorical);
    for (int32_t row = 0; row < 3; row++) {
        assert_same_double(dti_column_value(&d->columns[1], row), 2 - row);
        assert_same_double(dti_column_value(&d->columns[2], row), NAN);
    }
}

static void a_bad_feature_is_placed_and_not_added(void **state)
{
    dt_dataset *d = *state;
    assert_fails(dt_dataset_add_numbers(d, "code", NUMBERS(1, 2, 3), 3, &err), DT_ERR_ARGUMENT,
                 "'code' is used twice");
    assert_fails(dt_dataset_add_numbers(d, "a", NUMBERS(1, 2), 2, &err), DT_ERR_ARGUMENT,
                 "2 values for 3 rows");
    assert_fails(dt_dataset_add_numbers(d, "a", NUMBERS(1, 2, INFINITY), 3, &err), DT_ERR_DATA,
                 "row 2, column 1");
    assert_fails(dt_dataset_add_strings(d, "a", STRINGS("a", "a", "caf\xE9"), 3, &err), DT_ERR_DATA,
                 "column 1: row 2: the level name 'caf...' is not valid UTF-8");
    assert_fails(dt_dataset_add_strings(d, NULL, STRINGS("a", "b", "c"), 3, &err), DT_ERR_ARGUMENT,
                 "NULL");
    expect_names(&d->schema.feature_names, "code ");
}

static void levels_must_cover_every_code(void **state)
{
    dt_dataset *d = *state;
    assert_ok(dt_dataset_add_numbers(d, "half", NUMBERS(0, 0.5, 1), 3, &err));
    assert_fails(dt_dataset_set_levels(d, 1, NULL, 2, &err), DT_ERR_DATA, "row 1, column 1 is 0.5");
    assert_fails(dt_dataset_set_levels(d, 0, NULL, 2, &err), DT_ERR_DATA, "row 0, column 0 is 2");
    assert_fails(dt_dataset_set_levels(d, 2, NULL, 3, &err), DT_ERR_ARGUMENT, "no feature 2");
    assert_fails(dt_dataset_set_levels(d, 0, NULL, INT64_MAX, &err), DT_ERR_LIMIT, "levels");
    assert_fails(dt_dataset_set_levels(d, 0, STRINGS("a", "", "b"), 3, &err), DT_ERR_ARGUMENT,
                 "level 1: a level name is empty");
    assert_false(d->schema.features[0].categorical);
    assert_ok(dt_dataset_set_levels(d, 0, NULL, 4, &err));
    expect_names(&d->schema.features[0].levels, "0 1 2 3 ");
    assert_ok(dt_dataset_set_levels(d, 0, STRINGS("low", "mid", "high"), 3, &err));
    expect_names(&d->schema.features[0].levels, "low mid high ");
}

static void renaming_is_whole_or_not_at_all(void **state)
{
    dt_dataset *d = *state;
    assert_ok(dt_dataset_add_numbers(d, "age", NUMBERS(1, 2, 3), 3, &err));
    assert_fails(dt_dataset_set_feature_names(d, STRINGS("a", "a"), 2, &err), DT_ERR_ARGUMENT,
                 "column 1: the feature name 'a' is used twice");
    assert_fails(dt_dataset_set_feature_names(d, STRINGS("a"), 1, &err), DT_ERR_ARGUMENT,
                 "1 names for 2 features");
    expect_names(&d->schema.feature_names, "code age ");
    assert_ok(dt_dataset_set_feature_names(d, STRINGS("age", "code"), 2, &err));
    expect_names(&d->schema.feature_names, "age code ");
}

static void string_labels_keep_their_names_when_classes_are_declared(void **state)
{
    dt_dataset *d = *state;
    assert_ok(dt_dataset_set_labels(d, STRINGS("yes", "no", "yes"), 3, &err));
    assert_fails(dt_dataset_declare_classes(d, STRINGS("yes", "maybe"), 2, &err), DT_ERR_DATA,
                 "row 1: the label 'no'");
    expect_labels(d, "no yes ", LABELS(1, 0, 1));
    assert_ok(dt_dataset_declare_classes(d, STRINGS("yes", "maybe", "no"), 3, &err));
    expect_labels(d, "yes maybe no ", LABELS(0, 2, 0));
    assert_ok(dt_dataset_declare_classes(d, STRINGS("no", "yes"), 2, &err));
    assert_fails(dt_dataset_set_labels(d, STRINGS("no", "no", "maybe"), 3, &err), DT_ERR_DATA,
                 "row 2: the label 'maybe'");
    expect_labels(d, "no yes ", LABELS(1, 0, 1));
}

static void numbered_labels_keep_their_numbers_when_classes_are_declared(void **state)
{
    dt_dataset *d = *state;
    assert_ok(dt_dataset_set_classes(d, LABELS(2, 0, 0), 3, &err));
    assert_fails(dt_dataset_declare_classes(d, STRINGS("b", "a"), 2, &err), DT_ERR_DATA, "row 0");
    expect_labels(d, "0 1 2 ", LABELS(2, 0, 0));
    assert_ok(dt_dataset_declare_classes(d, STRINGS("2", "1", "0"), 3, &err));
    assert_fails(dt_dataset_set_classes(d, LABELS(0, 3, 0), 3, &err), DT_ERR_DATA, "3 declared");
    expect_labels(d, "2 1 0 ", LABELS(2, 0, 0));
}

static void declared_classes_outlast_a_regression_target(void **state)
{
    dt_dataset *d = *state;
    assert_ok(dt_dataset_set_targets(d, NUMBERS(1, 2, 3), 3, &err));
    assert_ok(dt_dataset_declare_classes(d, STRINGS("b", "a"), 2, &err));
    for (int round = 0; round < 2; round++) {
        expect_names(&d->schema.classes, "");
        assert_null(d->labels);
        assert_same_double(d->targets[2], 3);
        assert_ok(dt_dataset_set_labels(d, STRINGS("a", "a", "a"), 3, &err));
        expect_labels(d, "b a ", LABELS(1, 1, 1));
        assert_ok(dt_dataset_set_targets(d, NUMBERS(1, 2, 3), 3, &err));
    }
}

static void a_bad_target_names_its_row_and_keeps_the_old_one(void **state)
{
    dt_dataset *d = *state;
    assert_ok(dt_dataset_set_classes(d, LABELS(0, 65534, 0), 3, &err));
    assert_string_equal(d->schema.classes.items[65534], "65534");
    assert_ok(dt_dataset_set_classes(d, LABELS(0, 1, 0), 3, &err));
    assert_fails(dt_dataset_set_classes(d, LABELS(0, 0, -1), 3, &err), DT_ERR_DATA,
                 "row 2: the label -1 is negative");
    assert_fails(dt_dataset_set_classes(d, LABELS(0, 65535, 0), 3, &err), DT_ERR_LIMIT, "row 1");
    assert_fails(dt_dataset_set_labels(d, STRINGS("a", "", "b"), 3, &err), DT_ERR_DATA,
                 "row 1: the label is missing");
    assert_fails(dt_dataset_set_targets(d, NUMBERS(0, NAN, 0), 3, &err), DT_ERR_DATA,
                 "row 1: the target is NaN");
    assert_fails(dt_dataset_set_targets(d, NUMBERS(0, 0, -1e101), 3, &err), DT_ERR_LIMIT, "row 2");
    assert_fails(dt_dataset_set_targets(d, NULL, 3, &err), DT_ERR_ARGUMENT, "NULL");
    expect_labels(d, "0 1 ", LABELS(0, 1, 0));
}

static void weights_are_checked_and_can_be_removed(void **state)
{
    dt_dataset *d = *state;
    assert_ok(dt_dataset_set_weights(d, NUMBERS(0, 0, 2), 3, &err));
    assert_fails(dt_dataset_set_weights(d, NUMBERS(1, -1, 1), 3, &err), DT_ERR_DATA,
                 "row 1: the weight -1 is negative");
    assert_fails(dt_dataset_set_weights(d, NUMBERS(INFINITY, 1, 1), 3, &err), DT_ERR_DATA,
                 "row 0: the weight is infinite");
    assert_fails(dt_dataset_set_weights(d, NUMBERS(1, 1, 1e101), 3, &err), DT_ERR_LIMIT, "row 2");
    assert_fails(dt_dataset_set_weights(d, NUMBERS(0, 0, 0), 3, &err), DT_ERR_DATA, "zero");
    assert_fails(dt_dataset_set_weights(d, NULL, 3, &err), DT_ERR_ARGUMENT, "NULL");
    assert_same_double(d->weights[2], 2);
    assert_ok(dt_dataset_set_weights(d, NULL, 0, &err));
    assert_null(d->weights);
}

static void replace_everything(dt_dataset *d)
{
    assert_ok_on_retry(dt_dataset_set_levels(d, 0, NULL, 3, &err));
    assert_ok_on_retry(dt_dataset_set_levels(d, 0, STRINGS("p", "q", "r"), 3, &err));
    assert_ok_on_retry(dt_dataset_set_feature_names(d, STRINGS("a", "b", "c"), 3, &err));
    assert_ok_on_retry(dt_dataset_set_target_name(d, "repaid", &err));
    assert_ok_on_retry(dt_dataset_set_weights(d, NUMBERS(1, 2, 3), 3, &err));
    assert_ok_on_retry(dt_dataset_set_targets(d, NUMBERS(1, 2, 3), 3, &err));
    assert_ok_on_retry(dt_dataset_set_classes(d, LABELS(0, 1, 0), 3, &err));
    assert_ok_on_retry(dt_dataset_set_labels(d, STRINGS("yes", "no", "no"), 3, &err));
    assert_ok_on_retry(dt_dataset_declare_classes(d, STRINGS("yes", "no"), 2, &err));
}

static void any_allocation_may_fail_and_replaced_parts_are_given_back(void **state)
{
    (void)state;
    const dt_matrix x = dt_matrix_f64(NUMBERS(0, 1, 2), 3, 1);
    test_allocator counts = {.failures = 1};
    for (int64_t n = 1; counts.failures > 0; n++) {
        const dt_allocator *allocator = test_allocator_init(&counts);
        test_allocator_fail_nth(&counts, n);
        dt_dataset *d = NULL;
        assert_ok_on_retry(dt_dataset_new(&d, &x, allocator, &err));
        assert_ok_on_retry(dt_dataset_add_numbers(d, "age", NUMBERS(1, 2, 3), 3, &err));
        assert_ok_on_retry(dt_dataset_add_strings(d, "job", STRINGS("z", "y", "x"), 3, &err));
        expect_names(&d->schema.feature_names, "x0 age job ");
        expect_names(&d->schema.features[2].levels, "x y z ");
        replace_everything(d);
        int64_t blocks = counts.live_blocks;
        replace_everything(d);
        assert_int_equal(counts.live_blocks, blocks);
        expect_labels(d, "yes no ", LABELS(0, 1, 1));
        dt_dataset_free(d);
        assert_all_freed(&counts);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, make_dataset, free_dataset)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(strings_become_levels_in_byte_order),
        TEST(a_bad_feature_is_placed_and_not_added),
        TEST(levels_must_cover_every_code),
        TEST(renaming_is_whole_or_not_at_all),
        TEST(string_labels_keep_their_names_when_classes_are_declared),
        TEST(numbered_labels_keep_their_numbers_when_classes_are_declared),
        TEST(declared_classes_outlast_a_regression_target),
        TEST(a_bad_target_names_its_row_and_keeps_the_old_one),
        TEST(weights_are_checked_and_can_be_removed),
        cmocka_unit_test(any_allocation_may_fail_and_replaced_parts_are_given_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
