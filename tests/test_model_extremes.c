/* Models whose figures no fit would give: each is refused, or gives finite results. */
#include "support/binary.h"
#include "support/check.h"
#include "support/random_tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SPLITS = 12 };

static dt_tree *regression_tree(void)
{
    return random_tree(5, (tree_shape){.splits = SPLITS});
}

static void assert_both_formats_refuse(const dt_tree *tree, const char *message)
{
    blob binary = tree_as_binary(tree);
    dt_tree *loaded = NULL;
    assert_fails(dt_tree_load_memory(&loaded, binary.bytes, binary.size, NULL, &err), DT_ERR_FORMAT,
                 message);
#ifndef DTI_NO_JSON
    char *json = tree_as_text(tree, DT_FORMAT_JSON, NULL);
    assert_fails(dt_tree_load_memory(&loaded, json, strlen(json), NULL, &err), DT_ERR_FORMAT,
                 message);
    free(json);
#endif
    free(binary.bytes);
}

static void figures_that_could_overflow_are_refused(void **state)
{
    (void)state;
    dt_tree *tree = regression_tree();
    const struct {
        double *figure, value;
        const char *message;
    } cases[] = {{&tree->nodes[1].weight, 0x1p800, "node 1: its rows, weight or impurity"},
                 {&tree->nodes[1].impurity, 0x1p800, "node 1: its rows, weight or impurity"},
                 {&tree->observed[1], 0x1p400, "node 1: its value is too large"},
                 {&tree->estimates[1], -0x1p400, "node 1: its value is too large"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        double before = *cases[i].figure;
        *cases[i].figure = cases[i].value;
        assert_both_formats_refuse(tree, cases[i].message);
        *cases[i].figure = before;
    }
    dt_tree_free(tree);
}

static void assert_results_are_finite(const dt_tree *tree)
{
    double row[RANDOM_FEATURES] = {0};
    double shares[RANDOM_FEATURES];
    double moves[RANDOM_FEATURES];
    double total = 0;
    dt_step path[SPLITS + 1];
    dt_prune_step steps[SPLITS + 1];
    int64_t count = 0;
    assert_ok(dt_tree_importances(tree, shares, RANDOM_FEATURES, &err));
    assert_ok(dt_explain(tree, row, RANDOM_FEATURES, path, SPLITS + 1, &count, moves,
                         RANDOM_FEATURES, &err));
    for (int32_t feature = 0; feature < RANDOM_FEATURES; feature++) {
        assert_true(isfinite(moves[feature]));
        total += shares[feature];
    }
    assert_close(total, 1, 1e-12);
    assert_ok(dt_tree_pruning_path(tree, steps, SPLITS + 1, &count, &err));
    for (int64_t i = 0; i < count; i++)
        assert_true(isfinite(steps[i].alpha) && isfinite(steps[i].impurity));
}

static void the_largest_figures_that_load_give_finite_results(void **state)
{
    (void)state;
    dt_tree *tree = regression_tree();
    for (int32_t i = 0; i < tree->node_count; i++) {
        tree->nodes[i].weight = i == 0 ? 1e-300 : nextafter(0x1p800, 0);
        tree->nodes[i].impurity = tree->nodes[i].kind == DT_NODE_LEAF ? 0 : nextafter(0x1p800, 0);
        tree->observed[i] = tree->estimates[i] = nextafter(i % 2 ? 0x1p400 : -0x1p400, 0);
    }
    blob binary = tree_as_binary(tree);
    dt_tree *loaded = NULL;
    assert_ok(dt_tree_load_binary(&loaded, binary.bytes, binary.size, NULL, &err));
    assert_results_are_finite(loaded);
    dt_tree_free(loaded);
    free(binary.bytes);
    dt_tree_free(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_that_could_overflow_are_refused),
        cmocka_unit_test(the_largest_figures_that_load_give_finite_results)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
