/* Fitted models as files: what survives saving, what editors do to them, and what is refused. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/limits.h"
#include "support/check.h"
#include "support/fitting.h"
#include "support/random_tree.h"
#include "support/trial.h"

static char *json_of(const dt_tree *tree)
{
    require_json();
    return tree_as_text(tree, DT_FORMAT_JSON, NULL);
}

static void assert_saves_as(dt_tree *tree, const char *expected)
{
    char *text = json_of(tree);
    assert_string_equal(text, expected);
    free(text);
    dt_tree_free(tree);
}

/* Two splits, on fractions, with every optional member of the file. */
static char *small_model(void)
{
    table t = table_of((double[]){0.25, 0, 0.5, 0, 0.5, 1, 1.5, 1}, 4, 1, 2);
    dt_params *p = params_from("min_impurity_decrease=0.001 monotonic:x0=1", NULL);
    assert_ok(dt_params_set_class_weight(p, "1", 2.5, &err));
    dt_dataset *d = table_dataset(&t);
    dt_tree *tree = NULL;
    assert_ok(dt_fit(&tree, d, p, &err));
    assert_ok(dt_tree_set_note(tree, "by", "two\r\nlines", &err));
    char *text = json_of(tree);
    dt_tree_free(tree);
    dt_dataset_free(d);
    dt_params_free(p);
    table_free(&t);
    return text;
}

static bool refits_from_its_file(trial *t)
{
    dt_tree *fitted = fit_table(&t->data, t->settings);
    char *text = json_of(fitted);
    dt_tree *loaded = saved_and_loaded(fitted);
    dt_params *p = NULL;
    assert_ok(dt_params_copy(&p, dt_tree_params(loaded), &err));
    assert_saves_as(loaded, text);
    dt_dataset *d = table_dataset(&t->data);
    dt_tree *refitted = NULL;
    assert_ok(dt_fit(&refitted, d, p, &err));
    bool same = trees_match(fitted, refitted, true);
    assert_saves_as(refitted, text);
    dt_dataset_free(d);
    dt_params_free(p);
    dt_tree_free(fitted);
    free(text);
    return same;
}

static void stored_parameters_reproduce_the_tree(void **state)
{
    (void)state;
    static const int kinds[] = {TWO_CLASSES | WITH_CLASS_WEIGHTS | WITH_MONOTONIC,
                                WITH_C45 | WITH_CLASS_WEIGHTS, WITH_MAX_FEATURES | WITH_PRUNING,
                                REGRESSION | WITH_POISSON | WITH_MONOTONIC};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        run_trials((trial_plan){15, 20, 200, kinds[i] | MESSY | WITH_LIMITS}, refits_from_its_file);
}

static void a_decimal_comma_changes_no_file(void **state)
{
    (void)state;
    char *plain = small_model();
    assert_contains(plain, "\"threshold\": 0.375,");
    assert_contains(plain, "\"class_weights\": {\n    \"1\": 2.5\n");
    assert_contains(plain, "\"monotonic\": {\n    \"x0\": 1\n");
    assert_non_null(setlocale(LC_ALL, "de_DE.UTF-8"));
    char *text = small_model();
    assert_string_equal(text, plain);
    dt_tree *tree = NULL;
    assert_ok(dt_tree_load_memory(&tree, text, strlen(text), NULL, &err));
    char *shown = tree_as_text(tree, DT_FORMAT_TEXT, NULL);
    assert_contains(shown, "x0 <= 0.375:");
    assert_contains(shown, "71.4%");
    assert_saves_as(tree, plain);
#ifdef __GLIBC__ /* musl accepts the locale, but always uses a decimal point. */
    assert_string_equal(localeconv()->decimal_point, ",");
#endif
    assert_non_null(setlocale(LC_ALL, "C"));
    free(shown);
    free(text);
    free(plain);
}

static void a_file_loads_with_a_byte_order_mark_and_crlf(void **state)
{
    (void)state;
    char *text = small_model();
    char path[] = "/tmp/dtree-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    assert_non_null(file);
    (void)fputs("\xEF\xBB\xBF", file);
    for (const char *c = text; *c; c++)
        (void)fprintf(file, "%s%c", *c == '\n' ? "\r" : "", *c);
    assert_int_equal(fclose(file), 0);
    dt_tree *tree = NULL;
    assert_ok(dt_tree_load(&tree, path, NULL, &err));
    assert_saves_as(tree, text);
    assert_int_equal(unlink(path), 0);
    free(text);
}

static void a_path_gives_back_what_was_saved(void **state)
{
    (void)state;
    dt_tree *tree = random_tree(1, (tree_shape){2000, 3, true, true});
    char *text = json_of(tree);
    char path[] = "/tmp/dtree-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    dt_tree *loaded = NULL;
    assert_fails(dt_tree_load(&loaded, path, NULL, &err), DT_ERR_FORMAT, "empty");
    assert_ok(dt_tree_save(tree, DT_FORMAT_JSON, NULL, path, &err));
    assert_ok(dt_tree_load(&loaded, path, NULL, &err));
    assert_saves_as(loaded, text);
    assert_int_equal(unlink(path), 0);
    assert_fails(dt_tree_load(&loaded, path, NULL, &err), DT_ERR_IO, path);
    assert_null(loaded);
    assert_fails(dt_tree_load(&loaded, "/tmp", NULL, &err), DT_ERR_IO, "/tmp");
    dt_tree_free(tree);
    free(text);
}

static void any_name_stays_text(void **state)
{
    (void)state;
    static const char *const names[] = {"a\"b, <c> & \\ */ ?\?/ \n\xE6\x9C\xA8", "\\u0000"};
    dt_dataset *d = NULL;
    assert_ok(dt_dataset_new_empty(&d, 2, NULL, &err));
    assert_ok(dt_dataset_add_strings(d, names[0], names, 2, &err));
    assert_ok(dt_dataset_set_labels(d, names, 2, &err));
    assert_ok(dt_dataset_set_target_name(d, names[0], &err));
    dt_tree *tree = NULL;
    assert_ok(dt_fit(&tree, d, NULL, &err));
    require_json();
    dt_tree *loaded = saved_and_loaded(tree);
    assert_true(dt_tree_fingerprint(loaded) == dt_tree_fingerprint(tree));
    assert_string_equal(dt_tree_target_name(loaded), names[0]);
    char *text = tree_as_text(loaded, DT_FORMAT_TEXT, NULL);
    assert_contains(text, "= \"a\\\"b, <c> & \\\\ */ ?\?/ \\u000a\xE6\x9C\xA8\": ");
    int32_t lines = 0;
    for (const char *c = text; *c; c++)
        lines += *c == '\n';
    assert_int_equal(lines, dt_tree_node_count(loaded));
    free(text);
    dt_tree_free(loaded);
    dt_tree_free(tree);
    dt_dataset_free(d);
}

static void each_kind_of_damage_is_named(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"\"version\": 1", "\"version\": 2", "format version 2"},
        {"\"dtree\"", "\"other\"", "not a dtree model"},
        {"\"first_child\": 3", "\"first_child\": 0", "node 2: its children"},
        {"\"first_child\": 3", "\"first_child\": 9", "node 2: its children"},
        {"\"feature\": 0", "\"feature\": 1", "node 0: its feature"},
        {"\"class\": 1", "\"class\": 2", "node 0: its class"},
        {"\"rows\": 4", "\"rows\": 5", "do not add up"},
        {"\"weight\": 7", "\"weight\": 0", "node 0: its rows, weight"},
        {"\"impurity\": 0.4", "\"impurity\": -14", "node 0: its rows, weight or impurity"},
        {"0.375", "1e999", "'threshold' needs a finite number"},
        {"\"gini\"", "\"tiny\"", "criterion cannot be 'tiny'"}};
    dt_tree *tree = NULL;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *text = small_model();
        char *place = strstr(text, cases[i][0]);
        assert_non_null(place);
        memcpy(place, cases[i][1], strlen(cases[i][0]));
        assert_fails(dt_tree_load_memory(&tree, text, strlen(text), NULL, &err), DT_ERR_FORMAT,
                     cases[i][2]);
        free(text);
    }
}

static void a_model_cut_short_anywhere_is_refused(void **state)
{
    (void)state;
    char *text = small_model();
    dt_tree *tree = NULL;
    for (size_t size = 0; size < strlen(text) - 1; size++)
        assert_fails(dt_tree_load_memory(&tree, text, size, NULL, &err), DT_ERR_FORMAT,
                     "not a JSON model");
    free(text);
}

static int32_t discard(void *context, const void *bytes, size_t size)
{
    (void)context;
    (void)bytes;
    (void)size;
    return 0;
}

static void saving_and_loading_have_the_same_limits(void **state)
{
    (void)state;
    dt_tree *tree = random_tree(1, (tree_shape){.splits = 1});
    require_json();
    const size_t size = DTI_MAX_JSON_VALUES + 1;
    char *commas = memset(zeroed(DTI_MAX_MODEL_BYTES + 1, 1), ',', size);
    dt_tree *loaded = NULL;
    assert_fails(dt_tree_load_memory(&loaded, commas, size, NULL, &err), DT_ERR_LIMIT, "values");
    assert_fails(dt_tree_load_memory(&loaded, commas, DTI_MAX_MODEL_BYTES + 1, NULL, &err),
                 DT_ERR_LIMIT, "bytes");
    commas[DTI_MAX_NAME_BYTES] = '\0';
    for (char key[] = "A"; key[0] - 'A' < DTI_MAX_JSON_VALUES / DTI_MAX_NAME_BYTES; key[0]++)
        assert_ok(dt_tree_set_note(tree, key, commas, &err));
    assert_fails(dt_tree_write(tree, DT_FORMAT_JSON, NULL, discard, NULL, &err), DT_ERR_LIMIT,
                 "values");
    free(commas);
    dt_tree_free(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stored_parameters_reproduce_the_tree),
        cmocka_unit_test(a_decimal_comma_changes_no_file),
        cmocka_unit_test(a_file_loads_with_a_byte_order_mark_and_crlf),
        cmocka_unit_test(a_path_gives_back_what_was_saved),
        cmocka_unit_test(any_name_stays_text),
        cmocka_unit_test(each_kind_of_damage_is_named),
        cmocka_unit_test(a_model_cut_short_anywhere_is_refused),
        cmocka_unit_test(saving_and_loading_have_the_same_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
