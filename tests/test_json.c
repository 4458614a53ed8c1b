/* The JSON model: exact round trips, damaged files and failed allocations. */
#include "support/allocator.h"
#include "support/check.h"
#include "support/random_tree.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

static char *model_text(int32_t splits)
{
    require_json();
    dt_tree *tree =
        random_tree((uint64_t)splits, (tree_shape){splits, splits % 2 * 3, true, false});
    assert_ok(dt_tree_set_note(tree, "b", "\"\\u0000\n\xC2\x85", &err));
    assert_ok(dt_tree_set_note(tree, "a", "", &err));
    char *text = tree_as_text(tree, DT_FORMAT_JSON, NULL);
    dt_tree_free(tree);
    return text;
}

static void a_model_round_trips_in_any_locale(void **state)
{
    (void)state;
    for (int32_t splits = 0; splits < 40; splits++) {
        char *text = model_text(splits);
        assert_non_null(setlocale(LC_ALL, splits % 3 ? "de_DE.UTF-8" : "C"));
        dt_tree *tree = NULL;
        assert_ok(dt_tree_load_memory(&tree, text, strlen(text), NULL, &err));
        assert_string_equal(dt_tree_note(tree, "b"), "\"\\u0000\n\xC2\x85");
        char *again = tree_as_text(tree, DT_FORMAT_JSON, NULL);
        assert_string_equal(again, text);
        free(again);
        free(text);
        dt_tree_free(tree);
    }
}

static void a_damaged_model_is_refused_or_usable(void **state)
{
    (void)state;
    char *text = model_text(7);
    size_t size = strlen(text);
    dt_tree *tree = NULL;
    for (size_t i = (size_t)(strstr(text, "\"nodes\"") - text); i < size; i++) {
        char kept = text[i];
        text[i] = "09-1"[i % 4];
        dt_status status = dt_tree_load_memory(&tree, text, size, NULL, NULL);
        assert_true(status == DT_OK || (status == DT_ERR_FORMAT && !tree));
        if (tree)
            free(tree_as_text(tree, DT_FORMAT_TEXT, NULL));
        dt_tree_free(tree);
        text[i] = kept;
    }
    text[size - 1] = 'x';
    assert_fails(dt_tree_load_memory(&tree, text, size, NULL, &err), DT_ERR_FORMAT, "after");
    strstr(text, "\"b\":")[1] = 'a';
    assert_fails(dt_tree_load_memory(&tree, text, size - 1, NULL, &err), DT_ERR_FORMAT, "'a'");
    free(text);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    char *text = model_text(5);
    test_allocator heap;
    int64_t request = 0;
    do {
        const dt_allocator *allocator = test_allocator_init(&heap);
        test_allocator_fail_nth(&heap, ++request);
        dt_tree *tree = NULL;
        dt_status status = dt_tree_load_memory(&tree, text, strlen(text), allocator, NULL);
        assert_int_equal(status, heap.failures ? DT_ERR_MEMORY : DT_OK);
        dt_tree_free(tree);
        assert_all_freed(&heap);
    } while (heap.failures);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_model_round_trips_in_any_locale),
                                       cmocka_unit_test(a_damaged_model_is_refused_or_usable),
                                       cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
