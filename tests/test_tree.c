/* What a host reads from a tree: its schema, its nodes, its notes and encoded requests. */
#include <math.h>
#include <stdio.h>

#include "core/limits.h"
#include "support/allocator.h"
#include "support/check.h"
#include "support/fitting.h"

#define MISSING ((double)NAN)
#define STRINGS(...) ((const char *const[]){__VA_ARGS__})

/* age <= 35 (or missing): no.  Above that, job = clerk: no, and job = pilot: yes. */
static dt_tree *loans(const dt_allocator *allocator)
{
    dt_dataset *d = NULL;
    assert_ok(dt_dataset_new_empty(&d, 7, NULL, &err));
    assert_ok(
        dt_dataset_add_numbers(d, "age", (double[]){20, 30, MISSING, 40, 40, 40, 40}, 7, &err));
    assert_ok(dt_dataset_add_strings(
        d, "job", STRINGS("pilot", "pilot", "pilot", "pilot", "pilot", "pilot", "clerk"), 7, &err));
    assert_ok(dt_dataset_declare_classes(d, STRINGS("yes", "no", "maybe"), 3, &err));
    assert_ok(
        dt_dataset_set_labels(d, STRINGS("no", "no", "no", "yes", "yes", "yes", "no"), 7, &err));
    assert_ok(dt_dataset_set_weights(d, (double[]){2, 1, 1, 1, 1, 1, 1}, 7, &err));
    assert_ok(dt_dataset_set_target_name(d, "approved", &err));
    dt_params *p = params_from("", allocator);
    dt_tree *tree = NULL;
    assert_ok(dt_fit(&tree, d, p, &err));
    dt_params_free(p);
    dt_dataset_free(d);
    return tree;
}

static void names_are_found_by_number_and_numbers_by_name(void **state)
{
    (void)state;
    dt_tree *tree = loans(NULL);
    assert_string_equal(dt_tree_target_name(tree), "approved");
    assert_int_equal(dt_tree_feature_count(tree), 2);
    assert_string_equal(dt_tree_feature_name(tree, 1), "job");
    assert_int_equal(dt_tree_find_feature(tree, "job"), 1);
    assert_int_equal(dt_tree_level_count(tree, 1), 2);
    assert_string_equal(dt_tree_level_name(tree, 1, 0), "clerk");
    assert_int_equal(dt_tree_find_level(tree, 1, "pilot"), 1);
    assert_int_equal(dt_tree_class_count(tree), 3);
    assert_string_equal(dt_tree_class_name(tree, 2), "maybe");
    assert_int_equal(dt_tree_find_class(tree, "no"), 1);
    assert_int_not_equal(dt_tree_fingerprint(tree), 0);
    dt_tree_free(tree);
}

static void nodes_hold_their_questions_and_figures(void **state)
{
    (void)state;
    dt_tree *tree = loans(NULL);
    assert_int_equal(dt_tree_node_count(tree), 5);
    assert_int_equal(dt_tree_leaf_count(tree), 3);
    assert_int_equal(dt_tree_depth(tree), 2);
    static const dt_node expected[] = {
        {DT_NODE_THRESHOLD, 0, -1, 0, 1, 2, 1, 1, 7, 8, 30.0 / 64, 35},
        {DT_NODE_LEAF, -1, 0, 1, -1, 0, -1, 1, 3, 4, 0, 0},
        {DT_NODE_LEVELS, 1, 0, 1, 3, 2, 4, 0, 4, 4, 6.0 / 16, 0},
        {DT_NODE_LEAF, -1, 2, 2, -1, 0, -1, 1, 1, 1, 0, 0},
        {DT_NODE_LEAF, -1, 2, 2, -1, 0, -1, 0, 3, 3, 0, 0}};
    for (int32_t i = 0; i < 5; i++) {
        dt_node node = node_at(tree, i);
        assert_memory_equal(&node, &expected[i], sizeof node);
    }
    assert_memory_equal(dt_tree_observed(tree, 0), ((double[]){3, 5, 0}), 3 * sizeof(double));
    assert_memory_equal(dt_tree_estimate(tree, 2), ((double[]){0.75, 0.25, 0}), 3 * sizeof(double));
    static const struct {
        double value;
        int32_t node, child;
    } steps[] = {{35, 0, 1}, {35.5, 0, 2}, {MISSING, 0, 1}, {0, 2, 3},
                 {1, 2, 4},  {0.5, 2, 4},  {MISSING, 2, 4}, {0, 1, -1}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        assert_int_equal(dt_tree_child(tree, steps[i].node, steps[i].value), steps[i].child);
    dt_tree_free(tree);
}

static void a_regression_tree_has_no_classes(void **state)
{
    (void)state;
    table t = table_of((double[]){0, 1, 1, 4}, 2, 1, 0);
    dt_tree *tree = fit_table(&t, "");
    assert_int_equal(dt_tree_class_count(tree), 0);
    assert_int_equal(node_at(tree, 0).predicted_class, -1);
    assert_close(*dt_tree_observed(tree, 0), 2.5, 0);
    assert_close(*dt_tree_estimate(tree, 2), 4, 0);
    dt_matrix x = table_matrix(&t);
    double out[2];
    assert_fails(dt_predict_proba(tree, &x, out, 2, &err), DT_ERR_ARGUMENT, "dt_predict_value");
    dt_tree_free(tree);
    table_free(&t);
}

static void assert_nothing_at(const dt_tree *tree, int32_t index, const char *name)
{
    assert_true(!dt_tree_feature_name(tree, index) && !dt_tree_class_name(tree, index));
    assert_true(!dt_tree_level_name(tree, 1, index) && !dt_tree_level_name(tree, index, 0));
    assert_true(!dt_tree_observed(tree, index) && !dt_tree_estimate(tree, index));
    assert_true(!dt_tree_note_key(tree, index) && !dt_tree_note(tree, name));
    assert_int_equal(dt_tree_level_count(tree, index), -1);
    assert_int_equal(dt_tree_child(tree, index, 0), -1);
    assert_int_equal(dt_tree_find_feature(tree, name), -1);
    assert_int_equal(dt_tree_find_class(tree, name), -1);
    assert_int_equal(dt_tree_find_level(tree, 1, name), -1);
    dt_node node;
    assert_fails(dt_tree_node(tree, index, &node, &err), DT_ERR_ARGUMENT, tree ? "node" : "NULL");
}

static void what_does_not_exist_gives_null_or_minus_one(void **state)
{
    (void)state;
    dt_tree *tree = loans(NULL);
    assert_nothing_at(tree, -1, NULL);
    assert_nothing_at(tree, 5, "Job");
    assert_nothing_at(NULL, 0, "job");
    assert_int_equal(dt_tree_level_count(tree, 0), -1);
    assert_true(dt_tree_feature_count(NULL) == -1 && dt_tree_class_count(NULL) == -1);
    assert_true(dt_tree_node_count(NULL) == -1 && dt_tree_leaf_count(NULL) == -1);
    assert_true(dt_tree_depth(NULL) == -1 && dt_tree_fingerprint(NULL) == 0);
    assert_true(!dt_tree_target_name(NULL) && !dt_tree_params(NULL));
    dt_tree_free(tree);
}

static void assert_notes(const dt_tree *tree, const char *expected)
{
    char text[64] = "";
    int used = 0;
    const char *key = NULL;
    for (int32_t i = 0; (key = dt_tree_note_key(tree, i)) != NULL; i++)
        used += snprintf(text + used, sizeof text - (size_t)used, "%s=%s;", key,
                         dt_tree_note(tree, key));
    assert_string_equal(text, expected);
}

static void notes_are_sorted_replaced_and_removed(void **state)
{
    (void)state;
    test_allocator heap;
    dt_tree *tree = loans(test_allocator_init(&heap));
    assert_ok(dt_tree_set_note(tree, "b", NULL, &err));
    assert_ok(dt_tree_set_note(tree, "b", "1", &err));
    assert_ok(dt_tree_set_note(tree, "c", "", &err));
    assert_ok(dt_tree_set_note(tree, "a", "3", &err));
    assert_notes(tree, "a=3;b=1;c=;");
    int64_t blocks = heap.live_blocks;
    /* The arguments may be the tree's own strings. */
    assert_ok(dt_tree_set_note(tree, dt_tree_note_key(tree, 1), dt_tree_note(tree, "a"), &err));
    assert_ok(dt_tree_set_note(tree, "a", dt_tree_note(tree, "a"), &err));
    assert_fails(dt_tree_set_note(tree, "a", "\xFF", &err), DT_ERR_DATA, "UTF-8");
    assert_fails(dt_tree_set_note(tree, NULL, "", &err), DT_ERR_ARGUMENT, "key");
    for (int64_t request = 1; request <= 2; request++) {
        test_allocator_fail_nth(&heap, request);
        assert_fails(dt_tree_set_note(tree, "b", "lost", &err), DT_ERR_MEMORY, "memory");
    }
    assert_notes(tree, "a=3;b=3;c=;");
    assert_int_equal(heap.live_blocks, blocks);
    assert_ok(dt_tree_set_note(tree, dt_tree_note_key(tree, 1), NULL, &err));
    assert_notes(tree, "a=3;c=;");
    assert_ok(dt_tree_set_note(tree, "c", NULL, &err));
    assert_ok(dt_tree_set_note(tree, "a", NULL, &err));
    assert_notes(tree, "");
    dt_tree_free(tree);
    assert_all_freed(&heap);
}

static void a_full_tree_takes_no_new_note(void **state)
{
    (void)state;
    dt_tree *tree = loans(NULL);
    char key[16];
    for (int i = 0; i < DTI_MAX_NOTES; i++) {
        (void)snprintf(key, sizeof key, "%06d", i);
        assert_ok(dt_tree_set_note(tree, key, "old", &err));
    }
    assert_fails(dt_tree_set_note(tree, "more", "", &err), DT_ERR_LIMIT, "notes");
    assert_ok(dt_tree_set_note(tree, key, "new", &err));
    assert_string_equal(dt_tree_note(tree, key), "new");
    dt_tree_free(tree);
}

static void a_request_is_answered_without_allocating(void **state)
{
    (void)state;
    test_allocator heap;
    dt_tree *tree = loans(test_allocator_init(&heap));
    int64_t requests = heap.requests;
    double row[2];
    double shares[3];
    assert_ok(dt_encode_row(tree, NULL, STRINGS("4e1", "pilot"), 2, row, 2, &err));
    assert_true(row[0] == 40 && row[1] == 1);
    assert_ok(dt_predict_row(tree, row, 2, shares, 3, &err));
    assert_close(shares[0], 1, 0);
    assert_ok(dt_encode_row(tree, STRINGS("job", "age"), STRINGS("1", NULL), 2, row, 2, &err));
    assert_true(isnan(row[0]) && isnan(row[1]));
    assert_int_equal(heap.requests, requests);
    dt_tree_free(tree);
}

static void a_malformed_request_is_refused(void **state)
{
    (void)state;
    dt_tree *tree = loans(NULL);
    double row[3];
    static const char *const ages[] = {"1,5", " 1", "inf", "nan", "1e999", "0x10"};
    for (size_t i = 0; i < sizeof ages / sizeof *ages; i++)
        assert_fails(dt_encode_row(tree, NULL, STRINGS(ages[i], ""), 2, row, 2, &err), DT_ERR_DATA,
                     "'age'");
    const char *const *values = STRINGS("", "");
    assert_fails(dt_encode_row(tree, NULL, values, 1, row, 2, &err), DT_ERR_ARGUMENT, "1 values");
    assert_fails(dt_encode_row(tree, NULL, values, 2, row, 3, &err), DT_ERR_ARGUMENT, "out_len");
    assert_fails(dt_encode_row(tree, STRINGS("age", NULL), values, 2, row, 2, &err),
                 DT_ERR_ARGUMENT, "name 1");
    assert_fails(dt_encode_row(tree, STRINGS("age", "age"), values, 2, row, 2, &err),
                 DT_ERR_ARGUMENT, "twice");
    dt_tree_free(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_found_by_number_and_numbers_by_name),
        cmocka_unit_test(nodes_hold_their_questions_and_figures),
        cmocka_unit_test(a_regression_tree_has_no_classes),
        cmocka_unit_test(what_does_not_exist_gives_null_or_minus_one),
        cmocka_unit_test(notes_are_sorted_replaced_and_removed),
        cmocka_unit_test(a_full_tree_takes_no_new_note),
        cmocka_unit_test(a_request_is_answered_without_allocating),
        cmocka_unit_test(a_malformed_request_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
