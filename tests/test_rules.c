/* The rules export against the library's predictions, and the words for one branch. */
#include "core/random.h"
#include "support/allocator.h"
#include "support/check.h"
#include "support/fitting.h"
#include "support/random_tree.h"
#include "support/rules_reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double library_prediction(const dt_tree *tree, const double *row)
{
    const dti_node *node = tree->nodes;
    while (node->kind != DT_NODE_LEAF)
        node = &tree->nodes[node->first_child + dti_branch(tree, node, row[node->feature])];
    return dti_tree_is_regression(tree) ? tree->estimates[node - tree->nodes]
                                        : node->predicted_class;
}

/* Returns the size of the text. */
static size_t assert_rules_agree(const dt_tree *tree, uint64_t seed)
{
    char *text = tree_as_text(tree, DT_FORMAT_RULES, NULL);
    rule_set *rules = rules_read(text, tree);
    assert_true(rules_count(rules) <= tree->leaf_count);
    for (uint64_t i = 0; i < 1000; i++) {
        double row[RANDOM_FEATURES];
        for (uint64_t j = 0; j < RANDOM_FEATURES; j++)
            row[j] = random_value(dti_draw(seed + i, j));
        assert_same_double(rules_predict(rules, row), library_prediction(tree, row));
    }
    size_t size = strlen(text);
    rules_free(rules);
    free(text);
    return size;
}

static void exactly_one_rule_fires_and_it_is_right(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 240; seed++) {
        tree_shape shape = {(int32_t)(seed % 61 * (seed % 3 + 1)), (int32_t)(seed % 4 * 2),
                            seed % 5 > 0, seed % 7 == 0};
        dt_tree *tree = random_tree(seed, shape);
        assert_rules_agree(tree, seed << 32);
        dt_tree_free(tree);
    }
}

static void a_deep_tree_gives_short_rules(void **state)
{
    (void)state;
    dt_tree *tree = random_tree(1, (tree_shape){19999, 2, false, true});
    /* Rising thresholds leave every branch within reach. */
    for (int32_t i = 0; i < tree->node_count; i++) {
        if (tree->nodes[i].kind != DT_NODE_LEAF) {
            tree->nodes[i].kind = DT_NODE_THRESHOLD;
            tree->nodes[i].threshold = i;
        }
    }
    size_t size = assert_rules_agree(tree, 1);
    assert_true(size > (size_t)tree->depth * 50 && size < (size_t)tree->depth * 200);
    dt_tree_free(tree);
}

static void assert_rules(table t, const char *settings, const char *expected)
{
    dt_tree *tree = fit_table(&t, settings);
    char *text = tree_as_text(tree, DT_FORMAT_RULES, NULL);
    assert_string_equal(text, expected);
    free(text);
    dt_tree_free(tree);
    table_free(&t);
}

static void conditions_on_a_number_merge_into_a_range(void **state)
{
    (void)state;
    const double cells[] = {1, 0, 2, 1, 3, 0, 4, 0};
    assert_rules(
        table_of(cells, 4, 1, 2), "",
        "if x0 <= 1.5 then y = 0 (support 1 row, 25%; confidence 100%)\n"
        "if 1.5 < x0 <= 2.5 then y = 1 (support 1 row, 25%; confidence 100%)\n"
        "if x0 > 2.5 then y = 0 (support 2 rows, 50%; confidence 100%; may be missing: x0)\n");
    assert_rules(table_of(cells, 4, 1, 2), "min_samples_leaf=2 leaf_tie=first",
                 "always y = 0 (support 4 rows, 100%; confidence 75%)\n");
}

static void missing_values_seen_in_training_are_in_the_sentence(void **state)
{
    (void)state;
    const double cells[] = {1, 0, NAN, 0, 3, 1, 4, 1};
    assert_rules(table_of(cells, 4, 1, 2), "",
                 "if (x0 <= 2 or missing) then y = 0 (support 2 rows, 50%; confidence 100%)\n"
                 "if x0 > 2 then y = 1 (support 2 rows, 50%; confidence 100%)\n");
}

static void multiway_siblings_merge_and_pool_their_spread(void **state)
{
    (void)state;
    const double cells[] = {0, 1, 0, 3, 1, 9, 1, 9, 1, 9, 2, 0, 2, 4};
    table t = table_of(cells, 7, 1, 0);
    t.levels[0] = 3;
    assert_rules(
        t, "categorical_split=multiway",
        "if x0 in {0, 2} then y = 2 (support 4 rows, 57.1%; standard deviation 1.581)\n"
        "if x0 = 1 then y = 9 (support 3 rows, 42.9%; standard deviation 0; may be missing: x0)\n");
}

static void a_poisson_tree_gives_its_deviance(void **state)
{
    (void)state;
    const double cells[] = {0, 0, 0, 4};
    assert_rules(table_of(cells, 2, 1, 0), "criterion=poisson",
                 "always y = 2 (support 2 rows, 100%; mean deviance 2.773)\n");
}

static int32_t append(void *text, const void *bytes, size_t size)
{
    strncat(text, bytes, size);
    return 0;
}

static void a_branch_has_the_words_of_the_text_export(void **state)
{
    (void)state;
    dt_tree *tree = random_tree(3, (tree_shape){60, 2, true, true});
    char *text = tree_as_text(tree, DT_FORMAT_TEXT, NULL);
    const char *line = text;
    for (int32_t node = 1; node < tree->node_count; node++) {
        char words[100] = "";
        assert_ok(dt_tree_condition(tree, node, append, words, &err));
        line = strstr(strchr(line, '\n'), "x");
        assert_int_equal(strlen(words), strcspn(line, ":"));
        assert_memory_equal(words, line, strlen(words));
    }
    char none[100] = "";
    assert_ok(dt_tree_condition(tree, 0, append, none, &err));
    assert_string_equal(none, "");
    assert_fails(dt_tree_condition(tree, -1, append, none, &err), DT_ERR_ARGUMENT, "no node");
    assert_fails(dt_tree_condition(tree, tree->node_count, append, none, &err), DT_ERR_ARGUMENT,
                 "no node");
    free(text);
    dt_tree_free(tree);
}

static int32_t discard(void *context, const void *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
    return 0;
}

static void running_out_of_memory_is_reported_and_leaks_nothing(void **state)
{
    (void)state;
    test_allocator heap;
    dt_tree *tree = random_tree(1, (tree_shape){20, 2, true, false});
    dt_allocator own = tree->heap.allocator;
    for (int32_t format = DT_FORMAT_RULES; format <= DT_FORMAT_DOT; format++) {
        int64_t n = 0;
        do {
            tree->heap.allocator = *test_allocator_init(&heap);
            test_allocator_fail_nth(&heap, ++n);
            dt_status status = dt_tree_write(tree, format, NULL, discard, NULL, NULL);
            assert_int_equal(status, heap.failures ? DT_ERR_MEMORY : DT_OK);
            assert_all_freed(&heap);
        } while (heap.failures);
        assert_true(n > 1);
    }
    tree->heap.allocator = own;
    dt_tree_free(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exactly_one_rule_fires_and_it_is_right),
        cmocka_unit_test(a_deep_tree_gives_short_rules),
        cmocka_unit_test(conditions_on_a_number_merge_into_a_range),
        cmocka_unit_test(missing_values_seen_in_training_are_in_the_sentence),
        cmocka_unit_test(multiway_siblings_merge_and_pool_their_spread),
        cmocka_unit_test(a_poisson_tree_gives_its_deviance),
        cmocka_unit_test(a_branch_has_the_words_of_the_text_export),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
