/* The text and the refusals of the C and SQL exports. conformance/test_agreement.c runs them. */
#include "core/limits.h"
#include "support/allocator.h"
#include "support/check.h"
#include "support/fitting.h"
#include "support/random_tree.h"

#include <stdlib.h>
#include <string.h>

static int32_t discard(void *context, const void *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
    return 0;
}

static dt_status write_with(const dt_tree *tree, int32_t format, const char *name,
                            const char *value, dt_error *err)
{
    return dt_tree_write(tree, format, (const char *[]){name, value, NULL}, discard, NULL, err);
}

static dt_tree *awkward_tree(const dt_allocator *allocator)
{
    dt_dataset *data = NULL;
    dt_tree *tree = NULL;
    dt_params *params = params_from("", allocator);
    assert_ok(dt_dataset_new_empty(&data, 5, NULL, &err));
    assert_ok(dt_dataset_add_numbers(data, "age", (double[]){1, 1, 2, 2, 1}, 5, &err));
    assert_ok(dt_dataset_add_strings(data, "a\"`b",
                                     (const char *[]){"x", "x", "x", "x", "o'\\${y}"}, 5, &err));
    assert_ok(dt_dataset_set_labels(data, (const char *[]){"n", "n", "y", "y", "?"}, 5, &err));
    assert_ok(dt_fit(&tree, data, params, &err));
    dt_params_free(params);
    dt_dataset_free(data);
    return tree;
}

static void each_dialect_quotes_in_its_own_way(void **state)
{
    (void)state;
    dt_tree *tree = awkward_tree(NULL);
    char *standard = tree_as_text(tree, DT_FORMAT_SQL, NULL);
    assert_string_equal(standard, "SELECT CASE\n"
                                  "  WHEN t.\"age\" > 1.5 THEN 'y'\n"
                                  "  WHEN t.\"a\"\"`b\" IN ('o''\\${y}') THEN '?'\n"
                                  "  ELSE 'n'\n"
                                  "END AS prediction\nFROM \"data\" AS t\n");
    char *spark = tree_as_text(tree, DT_FORMAT_SQL,
                               (const char *[]){"dialect", "spark", "table", "new rows", NULL});
    assert_string_equal(spark, "SELECT CASE\n"
                               "  WHEN t.`age` > 1.5e0 THEN 'y'\n"
                               "  WHEN t.`a\"``b` IN ('o\\'\\\\$\\{y}') THEN '?'\n"
                               "  ELSE 'n'\n"
                               "END AS prediction\nFROM `new rows` AS t\n");
    free(standard);
    free(spark);
    dt_tree_free(tree);
}

static void bad_options_are_refused(void **state)
{
    (void)state;
    dt_tree *tree = awkward_tree(NULL);
    const char *prefixes[] = {"",    "9a", "_a", "a-b",
                              "a b", "é",  "dt", "a2345678901234567890123456789012345678901"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        assert_fails(write_with(tree, DT_FORMAT_C, "prefix", prefixes[i], &err), DT_ERR_ARGUMENT,
                     "prefix");
    assert_ok(write_with(tree, DT_FORMAT_C, "prefix", "Loan_2", &err));
    assert_fails(write_with(tree, DT_FORMAT_SQL, "table", "", &err), DT_ERR_ARGUMENT, "empty");
    assert_fails(write_with(tree, DT_FORMAT_SQL, "table", "\xff", &err), DT_ERR_DATA, "UTF-8");
    assert_fails(write_with(tree, DT_FORMAT_SQL, "dialect", "x", &err), DT_ERR_ARGUMENT, "spark");
    dt_tree_free(tree);
}

static void size_is_linear_in_a_deep_tree(void **state)
{
    (void)state;
    dt_tree *tree = random_tree(1, (tree_shape){19999, 2, true, true});
    for (int32_t format = DT_FORMAT_C; format <= DT_FORMAT_SQL; format++) {
        char *text = tree_as_text(tree, format, NULL);
        assert_true(strlen(text) < 100 * (size_t)tree->node_count);
        free(text);
    }
    dt_tree_free(tree);
}

static void sql_refuses_too_many_leaves(void **state)
{
    (void)state;
    dt_tree *tree = random_tree(1, (tree_shape){DTI_MAX_SQL_LEAVES, 0, false, false});
    assert_fails(write_with(tree, DT_FORMAT_SQL, NULL, NULL, &err), DT_ERR_LIMIT, "prune");
    dt_tree_free(tree);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    test_allocator heap;
    dt_tree *tree = awkward_tree(test_allocator_init(&heap));
    for (int32_t format = DT_FORMAT_C; format <= DT_FORMAT_SQL; format++) {
        dt_status status = DT_ERR_MEMORY;
        for (int64_t n = 1; status != DT_OK; n++) {
            int64_t before = heap.failures;
            test_allocator_fail_nth(&heap, n);
            status = write_with(tree, format, NULL, NULL, NULL);
            assert_int_equal(status, heap.failures > before ? DT_ERR_MEMORY : DT_OK);
        }
    }
    dt_tree_free(tree);
    assert_all_freed(&heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_dialect_quotes_in_its_own_way),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(size_is_linear_in_a_deep_tree),
        cmocka_unit_test(sql_refuses_too_many_leaves),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
