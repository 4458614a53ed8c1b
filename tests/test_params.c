/* Setting, reading, copying and storing parameters. */
#include "core/params_table.h"
#include "support/allocator.h"
#include "support/check.h"
#include "support/retry.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static void expect(const dt_params *p, const char *name, const char *expected)
{
    char value[DT_VALUE_SIZE];
    assert_ok(dt_params_get(p, name, value, sizeof value, &err));
    assert_string_equal(value, expected);
}

static void each_row_reports_its_default_and_lists_its_words(void **state)
{
    (void)state;
    dt_params p = dti_default_params();
    const dti_param *row = NULL;
    for (int32_t i = 0; (row = dti_param_row(i)) != NULL; i++) {
        expect(&p, row->info.name, row->info.default_value);
        assert_ok(dt_params_set(&p, row->info.name, row->info.default_value, &err));
        assert_fails(dt_params_set(&p, row->info.name, "?", &err), DT_ERR_ARGUMENT,
                     row->info.values);
        for (int word = 0; word < DTI_MAX_PARAM_WORDS && row->words[word].text; word++)
            assert_contains(row->info.values, row->words[word].text);
    }
    assert_null(dt_param_at(-1));
}

static void the_manual_has_exactly_the_rows_of_the_table(void **state)
{
    (void)state;
    static char page[1 << 16];
    FILE *file = fopen("docs/parameters.md", "r");
    assert_non_null(file);
    assert_true(fread(page, 1, sizeof page - 1, file) > 0);
    assert_int_equal(fclose(file), 0);
    static char table[sizeof page];
    char *end = stpcpy(table, "---|\n");
    const dt_param_info *row = NULL;
    for (int32_t i = 0; (row = dt_param_at(i)) != NULL; i++)
        end += snprintf(end, 512, "| `%s` | %s | %s | %s |\n", row->name, row->values,
                        row->default_value, row->help);
    *end = '\n';
    assert_contains(page, table);
}

static void values_are_read_in_their_units(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"max_depth", "0", "0"},
        {"max_depth", "8.0", "8"},
        {"min_samples_leaf", ".05", "0.05"},
        {"min_samples_leaf", "1.0", "1"},
        {"min_impurity_decrease", "-0", "0"},
        {"max_features", "1", "1"},
        {"max_features", "1.0", "none"},
        {"max_features", "1.00", "none"},
        {"max_features", "log2", "log2"},
        {"threads", "1024", "1024"},
        {"seed", "18446744073709551615", "18446744073709551615"},
    };
    dt_params p = dti_default_params();
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_ok(dt_params_set(&p, cases[i][0], cases[i][1], &err));
        expect(&p, cases[i][0], cases[i][2]);
    }
    assert_true(p.settings.seed == UINT64_MAX);
    assert_same_double(p.settings.max_features, DTI_FEATURES_LOG2);
    assert_ok(dt_params_set_number(&p, "seed", 0x1p63, &err));
    expect(&p, "seed", "9223372036854775808");
    assert_ok(dt_params_set_number(&p, "min_impurity_decrease", 0.1 + 0.2, &err));
    assert_same_double(p.settings.min_impurity_decrease, 0.1 + 0.2);
}

static void a_bad_value_changes_nothing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"criterion", "0"},
        {"max_depth", "-1"},
        {"max_depth", "2.5"},
        {"max_depth", "3e9"},
        {"min_samples_split", "1"},
        {"min_samples_leaf", "0"},
        {"min_samples_leaf", "1.5"},
        {"min_weight_fraction_leaf", "0.51"},
        {"max_leaf_nodes", "1"},
        {"min_impurity_decrease", "0,1"},
        {"max_features", "-1"},
        {"seed", "18446744073709551616"},
        {"seed", "-1"},
        {"seed", ""},
        {"threads", "1025"},
    };
    const dt_params defaults = dti_default_params();
    dt_params p = defaults;
    for (size_t i = 0; i < COUNT(cases); i++) {
        char value[DT_VALUE_SIZE];
        assert_fails(dt_params_set(&p, cases[i][0], cases[i][1], &err), DT_ERR_ARGUMENT,
                     cases[i][0]);
        assert_ok(dt_params_get(&defaults, cases[i][0], value, sizeof value, &err));
        expect(&p, cases[i][0], value);
    }
    assert_fails(dt_params_set_number(&p, "max_depth", NAN, &err), DT_ERR_ARGUMENT, "'nan'");
    assert_fails(dt_params_set(&p, NULL, "1", &err), DT_ERR_ARGUMENT, "NULL");
    assert_int_equal(p.set, 0);
    char small[4];
    assert_fails(dt_params_get(&p, "criterion", small, 4, &err), DT_ERR_ARGUMENT, "needs 5 bytes");
}

static void an_unknown_name_gets_the_nearest_first(void **state)
{
    (void)state;
    dt_params p = dti_default_params();
    assert_fails(dt_params_set(&p, "maxdepth", "1", &err), DT_ERR_ARGUMENT, "try max_depth, ");
    assert_fails(dt_params_reset(&p, "min_sample_leaf", &err), DT_ERR_ARGUMENT,
                 "try min_samples_leaf, ");
    char name[400] = "";
    memset(name, 'z', sizeof name - 1);
    assert_fails(dt_params_reset(&p, name, &err), DT_ERR_ARGUMENT, ", ...");
}

static void presets_fill_what_is_unset_in_any_order(void **state)
{
    (void)state;
    static const char *const calls[][2] = {{"algorithm", "c45"}, {"criterion", "gini"}};
    for (int first = 0; first < 2; first++) {
        dt_params p = dti_default_params();
        assert_ok(dt_params_set(&p, calls[first][0], calls[first][1], &err));
        assert_ok(dt_params_set(&p, calls[1 - first][0], calls[1 - first][1], &err));
        expect(&p, "criterion", "gini");
        expect(&p, "categorical_split", "multiway");
        expect(&p, "prune", "error");
        assert_ok(dt_params_reset(&p, "criterion", &err));
        expect(&p, "criterion", "gain_ratio");
        assert_ok(dt_params_reset(&p, "algorithm", &err));
        expect(&p, "prune", "none");
    }
}

static void a_setting_for_the_other_task_is_named(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"algorithm", "c45", "algorithm=c45 is for classification"},
        {"prune", "error", "prune=error is for classification"},
        {"criterion", "gini", "criterion=gini is for classification"},
        {"class_weight", "balanced", "class_weight=balanced is for classification"},
        {"criterion", "poisson", "criterion=poisson is for regression"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        dt_params p = dti_default_params();
        dti_settings settings;
        bool for_regression = strstr(cases[i][2], "regression") != NULL;
        assert_ok(dt_params_set(&p, cases[i][0], cases[i][1], &err));
        assert_ok(dti_params_resolve(&settings, &p, for_regression, &err));
        assert_fails(dti_params_resolve(&settings, &p, !for_regression, &err), DT_ERR_ARGUMENT,
                     cases[i][2]);
    }
}

static void stored_parameters_give_the_same_settings(void **state)
{
    (void)state;
    dt_params p = dti_default_params();
    assert_ok(dt_params_set(&p, "algorithm", "id3", &err));
    assert_ok(dt_params_set(&p, "max_features", "1", &err));
    assert_ok(dt_params_set(&p, "threads", "4", &err));
    assert_ok(dti_params_pin(&p, true, &err));
    dt_params loaded = dti_default_params();
    char value[DT_VALUE_SIZE];
    const char *name = NULL;
    for (int32_t i = 0; (name = dti_params_stored(&p, i, value)) != NULL; i++) {
        assert_string_not_equal(name, "threads");
        assert_ok(dt_params_set(&loaded, name, value, &err));
    }
    assert_int_equal(loaded.set, p.set);
    expect(&p, "threads", "1");
    expect(&loaded, "criterion", "squared_error");
    expect(&loaded, "categorical_split", "multiway");
    expect(&loaded, "max_features", "1");
}

static void named_settings_are_sorted_replaced_and_undone(void **state)
{
    (void)state;
    dt_params *p = NULL;
    assert_ok(dt_params_new(&p, NULL, &err));
    static const char *const names[] = {"c", "a", "d", "b", "a"};
    for (size_t i = 0; i < COUNT(names); i++)
        assert_ok(dt_params_set_class_weight(p, names[i], (double)i + 2, &err));
    assert_ok(dt_params_set_class_weight(p, "b", 1, &err));
    assert_ok(dt_params_set_monotonic(p, "age", 0, &err));
    assert_fails(dt_params_set_class_weight(p, "a", NAN, &err), DT_ERR_ARGUMENT, "'a' is nan");
    assert_fails(dt_params_set_class_weight(p, "a", -1, &err), DT_ERR_ARGUMENT, "'a' is -1");
    assert_fails(dt_params_set_class_weight(p, "a", 1e101, &err), DT_ERR_LIMIT, "1e+101");
    assert_fails(dt_params_set_monotonic(p, "age", 2, &err), DT_ERR_ARGUMENT, "'age' is 2");
    assert_int_equal(p->monotonic.count, 0);
    assert_int_equal(p->class_weights.count, 3);
    assert_same_double(p->class_weights.items[0].value, 6);
    assert_string_equal(p->class_weights.items[1].name, "c");
    assert_string_equal(p->class_weights.items[2].name, "d");
    dti_settings settings;
    assert_fails(dti_params_resolve(&settings, p, true, &err), DT_ERR_ARGUMENT, "class weights");
    dt_params_free(p);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    test_allocator counts = {.failures = 1};
    for (int64_t n = 1; counts.failures > 0; n++) {
        const dt_allocator *allocator = test_allocator_init(&counts);
        test_allocator_fail_nth(&counts, n);
        dt_params *p = NULL;
        dt_params *copy = NULL;
        assert_ok_on_retry(dt_params_new(&p, allocator, &err));
        assert_ok_on_retry(dt_params_set_class_weight(p, "yes", 2, &err));
        assert_ok_on_retry(dt_params_set_monotonic(p, "debt", -1, &err));
        assert_ok_on_retry(dt_params_set_monotonic(p, "age", 1, &err));
        assert_ok_on_retry(dt_params_copy(&copy, p, &err));
        dt_params_free(p);
        assert_int_equal(copy->monotonic.count, 2);
        assert_string_equal(copy->monotonic.items[1].name, "debt");
        assert_string_equal(copy->class_weights.items[0].name, "yes");
        dt_params_free(copy);
        assert_all_freed(&counts);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_row_reports_its_default_and_lists_its_words),
        cmocka_unit_test(the_manual_has_exactly_the_rows_of_the_table),
        cmocka_unit_test(values_are_read_in_their_units),
        cmocka_unit_test(a_bad_value_changes_nothing),
        cmocka_unit_test(an_unknown_name_gets_the_nearest_first),
        cmocka_unit_test(presets_fill_what_is_unset_in_any_order),
        cmocka_unit_test(a_setting_for_the_other_task_is_named),
        cmocka_unit_test(stored_parameters_give_the_same_settings),
        cmocka_unit_test(named_settings_are_sorted_replaced_and_undone),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
