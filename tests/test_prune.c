/* Pruning a finished tree: known answers, what the new tree keeps, and failures. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "support/allocator.h"
#include "support/check.h"
#include "support/fitting.h"
#include "support/pruning.h"
#include "support/random_tree.h"
#include "support/trial.h"

/* Frees the table. The alphas are those after the first, which is 0. */
static void assert_alphas(table t, const char *settings, const double *alphas, int64_t count)
{
    dt_tree *tree = fit_table(&t, settings);
    pruning_path path = path_of(tree);
    assert_int_equal(path.count, count + 1);
    for (int64_t i = 0; i < count; i++)
        assert_close(path.steps[i + 1].alpha, alphas[i], 1e-12 * alphas[i]);
    dt_tree *stump = pruned_at(tree, DBL_MAX);
    assert_int_equal(dt_tree_node_count(stump), 1);
    dt_tree_free(stump);
    free(path.steps);
    dt_tree_free(tree);
    table_free(&t);
}

static void a_single_leaf_has_one_step(void **state)
{
    (void)state;
    assert_alphas(table_of((double[]){1, 0}, 1, 1, 2), "", NULL, 0);
    assert_alphas(table_of((double[]){NAN, 0, NAN, 1}, 2, 1, 2), "", NULL, 0);
    assert_alphas(table_of((double[]){1, 0, 2, 0}, 2, 1, 1), "", NULL, 0);
}

static void splits_that_gain_nothing_go_at_the_smallest_double(void **state)
{
    (void)state;
    for (int i = 0; i < 2; i++) {
        table t = table_new(15, 1, 2);
        for (int32_t row = 0; row < t.rows; row++) {
            t.values[row] = row % 3;
            t.targets[row] = row >= 6;
        }
        assert_alphas(t, i ? "criterion=entropy" : "", (double[]){DBL_TRUE_MIN}, 1);
    }
}

static void xor_goes_all_at_once(void **state)
{
    (void)state;
    table t = table_of((double[]){0, 0, 0, 0, 1, 1, 1, 0, 1, 1, 1, 0}, 4, 2, 2);
    assert_alphas(t, "", (double[]){0.5 / 3}, 1);
}

static void a_multiway_split_pays_for_each_leaf_that_it_adds(void **state)
{
    (void)state;
    table t = table_of((double[]){0, 0, 1, 1, 2, 2, 3, 3}, 4, 1, 4);
    t.levels[0] = 4;
    assert_alphas(t, "algorithm=id3", (double[]){2.0 / 3}, 1);
}

static void strengths_keep_their_digits(void **state)
{
    (void)state;
    assert_alphas(table_of((double[]){0, 0, 1, 1e-6, 2, 1e9}, 3, 1, 0), "",
                  (double[]){1e-12 / 6, 2e18 / 9}, 2);

    /* The root's mean, 1e12 + 1/3, is rounded in its fifth decimal. */
    assert_alphas(table_of((double[]){0, 1e12, 1, 1e12, 2, 1e12 + 1}, 3, 1, 0), "",
                  (double[]){2.0 / 9}, 1);

    /* A gain that is 2e-10 of the impurity. */
    double gap = 0x1p-15;
    assert_alphas(table_of((double[]){0, -1.1, 0, 1.1, 1, gap - 1.125, 1, gap + 1.125}, 4, 1, 0),
                  "", (double[]){gap * gap / 4}, 1);
}

static void assert_same_and_free(const dt_tree *expected, dt_tree *tree)
{
    assert_true(trees_match(expected, tree, true));
    dt_tree_free(tree);
}

static void assert_refits(const dt_tree *tree, table *t)
{
    dt_dataset *data = table_dataset(t);
    dt_tree *again = NULL;
    assert_ok(dt_fit(&again, data, dt_tree_params(tree), &err));
    assert_same_and_free(tree, again);
    dt_dataset_free(data);
}

static bool every_route_gives_the_same_tree(trial *t)
{
    dt_tree *whole = fit_table(&t->data, t->settings);
    pruning_path path = path_of(whole);
    int32_t index = draw_below(t, (int32_t)path.count);
    dt_prune_step step = path.steps[index];
    dt_tree *pruned = pruned_at(whole, step.alpha);
    assert_int_equal(dt_tree_leaf_count(pruned), step.leaves);
    assert_refits(pruned, &t->data);

    dt_tree *other = NULL;
    int64_t most = index > 0 ? path.steps[index - 1].leaves - 1 : INT64_MAX;
    assert_ok(dt_tree_prune_to_leaves(&other, whole, most, &err));
    assert_refits(other, &t->data);
    assert_same_and_free(pruned, other);
    other = pruned_at(pruned, 0);
    assert_refits(other, &t->data);
    assert_same_and_free(pruned, other);

    other = pruned_at(whole, nextafter(step.alpha, 0));
    assert_int_equal(dt_tree_leaf_count(other), path.steps[index - (index > 0)].leaves);
    dt_tree_free(other);

    pruning_path rest = path_of(pruned);
    assert_int_equal(rest.count, path.count - index);
    for (int64_t i = 1; i < rest.count; i++)
        assert_same_double(rest.steps[i].alpha, path.steps[index + i].alpha);
    free(rest.steps);
    free(path.steps);
    dt_tree_free(pruned);
    dt_tree_free(whole);
    return true;
}

static void pruning_by_alpha_by_leaves_and_in_the_fit_agree(void **state)
{
    (void)state;
    const int traits[] = {MESSY | WITH_LIMITS, MESSY | WITH_PRUNING, WITH_EXTREME_WEIGHTS,
                          REGRESSION | MESSY | WITH_MONOTONIC, REGRESSION | WITH_EXTREME_WEIGHTS};
    for (size_t i = 0; i < sizeof traits / sizeof *traits; i++)
        run_trials((trial_plan){60, 2, 300, traits[i]}, every_route_gives_the_same_tree);
}

static table squares(void)
{
    table t = table_new(60, 1, 0);
    for (int32_t row = 0; row < t.rows; row++) {
        t.values[row] = row;
        t.targets[row] = row * row + row % 3 * 400;
    }
    return t;
}

static void a_cross_validated_tree_pruned_further_is_reproduced(void **state)
{
    (void)state;
    const char *settings[] = {"prune=cv", "prune=cv_1se", "smoothing=cv", "tune=true"};
    table t = squares();
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        dt_tree *tree = fit_table(&t, settings[i]);
        dt_tree *pruned = NULL;
        assert_ok(dt_tree_prune_to_leaves(&pruned, tree, 3, &err));
        assert_true(dt_tree_leaf_count(pruned) < dt_tree_leaf_count(tree));
        assert_refits(pruned, &t);
        dt_tree_free(pruned);
        dt_tree_free(tree);
    }
    table_free(&t);
}

/* A file may hold impurities that no data could give. */
static void trees_with_arbitrary_figures_have_a_rising_path(void **state)
{
    (void)state;
    require_json();
    for (int32_t seed = 0; seed < 40; seed++) {
        tree_shape shape = {200, seed % 4 * 2, true, seed % 3 == 0};
        dt_tree *tree = random_tree((uint64_t)seed, shape);
        pruning_path path = path_of(tree);
        dt_tree *pruned = pruned_at(tree, path.steps[1].alpha);
        assert_int_equal(dt_tree_leaf_count(pruned), path.steps[1].leaves);
        assert_same_and_free(pruned, saved_and_loaded(pruned));
        dt_tree_free(pruned);
        free(path.steps);
        dt_tree_free(tree);
    }
}

static void bad_arguments_are_named(void **state)
{
    (void)state;
    table t = squares();
    dt_tree *tree = fit_table(&t, "max_depth=1");
    dt_tree *out = tree;
    const double alphas[] = {-1e-300, NAN, INFINITY};
    for (int i = 0; i < 3; i++)
        assert_fails(dt_tree_prune(&out, tree, alphas[i], &err), DT_ERR_ARGUMENT, "ccp_alpha");
    assert_null(out);
    assert_fails(dt_tree_prune(&out, NULL, 0, &err), DT_ERR_ARGUMENT, "'t'");
    assert_fails(dt_tree_prune(NULL, tree, 0, &err), DT_ERR_ARGUMENT, "'out'");
    assert_fails(dt_tree_prune_to_leaves(&out, tree, 0, &err), DT_ERR_ARGUMENT, "max_leaves is 0");
    dt_prune_step step;
    int64_t count = 0;
    assert_fails(dt_tree_pruning_path(tree, &step, 1, &count, &err), DT_ERR_ARGUMENT, "2 steps");
    assert_fails(dt_tree_pruning_path(tree, &step, 1, NULL, &err), DT_ERR_ARGUMENT, "'count'");
    dt_tree_free(tree);
    table_free(&t);
}

static void any_allocation_may_fail_and_the_notes_are_kept(void **state)
{
    (void)state;
    test_allocator heap;
    table t = squares();
    dt_dataset *data = table_dataset(&t);
    dt_params *params = params_from("monotonic:x0=1", test_allocator_init(&heap));
    dt_tree *tree = NULL;
    assert_ok(dt_fit(&tree, data, params, &err));
    assert_ok(dt_tree_set_note(tree, "owner", "credit risk", &err));
    int64_t live = heap.live_blocks;
    dt_tree *pruned = NULL;
    for (int64_t n = 1; !pruned; n++) {
        assert_int_equal(heap.live_blocks, live);
        test_allocator_fail_nth(&heap, n);
        dt_prune_step steps[60];
        int64_t count = 0;
        dt_status status = dt_tree_pruning_path(tree, steps, 60, &count, NULL);
        if (status == DT_OK)
            status = dt_tree_prune_to_leaves(&pruned, tree, 5, NULL);
        assert_int_equal(status, heap.failures == n ? DT_ERR_MEMORY : DT_OK);
    }
    assert_true(heap.failures > 10);
    assert_true(dt_tree_fingerprint(pruned) == dt_tree_fingerprint(tree));
    dt_tree_free(tree);
    assert_string_equal(dt_tree_note(pruned, "owner"), "credit risk");
    dt_tree_free(pruned);
    dt_params_free(params);
    assert_all_freed(&heap);
    dt_dataset_free(data);
    table_free(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_single_leaf_has_one_step),
        cmocka_unit_test(splits_that_gain_nothing_go_at_the_smallest_double),
        cmocka_unit_test(xor_goes_all_at_once),
        cmocka_unit_test(a_multiway_split_pays_for_each_leaf_that_it_adds),
        cmocka_unit_test(strengths_keep_their_digits),
        cmocka_unit_test(pruning_by_alpha_by_leaves_and_in_the_fit_agree),
        cmocka_unit_test(a_cross_validated_tree_pruned_further_is_reproduced),
        cmocka_unit_test(trees_with_arbitrary_figures_have_a_rising_path),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(any_allocation_may_fail_and_the_notes_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
