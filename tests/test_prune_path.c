/* The pruning path against a search that measures every link afresh at every step. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "support/check.h"
#include "support/fitting.h"
#include "support/pruning.h"
#include "support/trial.h"

typedef struct subtree {
    dt_node node;
    bool cut, gone;
    long double own_cost, leaf_cost;
    int64_t leaves;
} subtree;

static void measure(subtree *all, int32_t count)
{
    for (int32_t i = 1; i < count; i++)
        all[i].gone = all[all[i].node.parent].gone || all[all[i].node.parent].cut;
    for (int32_t i = count - 1; i >= 0; i--) {
        all[i].leaves = all[i].cut;
        all[i].leaf_cost = all[i].cut ? all[i].own_cost : 0;
        for (int32_t branch = 0; branch < all[i].node.child_count && !all[i].cut; branch++) {
            all[i].leaves += all[all[i].node.first_child + branch].leaves;
            all[i].leaf_cost += all[all[i].node.first_child + branch].leaf_cost;
        }
    }
}

static long double strength(const subtree *s)
{
    return s->cut || s->gone ? HUGE_VALL : (s->own_cost - s->leaf_cost) / (s->leaves - 1);
}

static subtree *weakest_of(subtree *all, int32_t count)
{
    subtree *weakest = all;
    for (int32_t i = 1; i < count; i++)
        if (strength(&all[i]) < strength(weakest))
            weakest = &all[i];
    return weakest;
}

/* Cuts the weakest link for as long as it is tied with alpha. Returns whether it cut any. */
static bool cut_up_to(subtree *all, int32_t count, long double alpha, double tolerance)
{
    for (bool any = false;; any = true) {
        subtree *weakest = weakest_of(all, count);
        if (strength(weakest) > alpha + tolerance * weakest->own_cost)
            return any;
        weakest->cut = true;
        measure(all, count);
    }
}

static bool cut_those_tied_with_zero(subtree *all, int32_t count)
{
    int64_t before = all->leaves;
    for (int32_t i = count - 1; i >= 0; i--) {
        if (strength(&all[i]) <= 1e-12 * all[i].own_cost) {
            all[i].cut = true;
            measure(all, count);
        }
    }
    return all->leaves < before;
}

/* This search subtracts stored impurities, so its alpha has their rounding error. Returns
 * false if a link lies on the very edge of a tie, where either side is right and the two paths may
 * part. Poisson targets near 1e12 do that. */
static bool cut_weakest(subtree *all, int32_t count, dt_prune_step step)
{
    if (cut_those_tied_with_zero(all, count)) {
        assert_same_double(step.alpha, DBL_TRUE_MIN);
        return true;
    }
    const subtree *weakest = weakest_of(all, count);
    assert_close(step.alpha, (double)strength(weakest), 1e-12 * (double)weakest->own_cost);
    long double alpha = strength(weakest);
    cut_up_to(all, count, alpha, 0.999e-12);
    assert_true(step.leaves <= all->leaves);
    bool on_the_edge = cut_up_to(all, count, alpha, 1.001e-12);
    assert_true(step.leaves >= all->leaves);
    return !on_the_edge;
}

static void assert_step_is(const dt_tree *tree, dt_prune_step step, const subtree *all)
{
    assert_int_equal(step.leaves, all->leaves);
    assert_close(step.impurity, (double)all->leaf_cost, 1e-11 * (double)all->leaf_cost);
    assert_true(isnan(step.error) && isnan(step.standard_error));
    dt_tree *pruned = pruned_at(tree, step.alpha);
    int32_t kept = 0;
    for (int32_t i = 0; i < dt_tree_node_count(tree); i++) {
        if (all[i].gone)
            continue;
        dt_node node = node_at(pruned, kept++);
        assert_int_equal(node.feature, all[i].cut ? -1 : all[i].node.feature);
        assert_int_equal(node.rows, all[i].node.rows);
    }
    assert_int_equal(dt_tree_node_count(pruned), kept);
    dt_tree_free(pruned);
}

static bool matches_brute_force(trial *t)
{
    dt_tree *tree = fit_table(&t->data, t->settings);
    int32_t count = dt_tree_node_count(tree);
    subtree *all = zeroed(count, sizeof *all);
    for (int32_t i = 0; i < count; i++) {
        dt_node node = all[i].node = node_at(tree, i);
        all[i].cut = node.kind == DT_NODE_LEAF;
        all[i].own_cost = (long double)node.weight / all->node.weight * node.impurity;
    }
    measure(all, count);
    pruning_path path = path_of(tree);
    for (int64_t i = 0; i < path.count; i++) {
        if (i > 0 && !cut_weakest(all, count, path.steps[i]))
            break;
        assert_step_is(tree, path.steps[i], all);
    }
    free(path.steps);
    free(all);
    dt_tree_free(tree);
    return true;
}

static void run_brute_force(void **plan)
{
    run_trials(*(trial_plan *)*plan, matches_brute_force);
}

#define BRUTE_FORCE(what, traits)                                                                  \
    {                                                                                              \
        "matches_brute_force_with_" what, run_brute_force, NULL, NULL, &(trial_plan)               \
        {                                                                                          \
            60, 2, 300, traits                                                                     \
        }                                                                                          \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        BRUTE_FORCE("two_classes", TWO_CLASSES),
        BRUTE_FORCE("messy_classes", MESSY | WITH_CLASS_WEIGHTS),
        BRUTE_FORCE("limits", MESSY | WITH_LIMITS),
        BRUTE_FORCE("c45", WITH_CATEGORIES | WITH_C45),
        BRUTE_FORCE("regression", REGRESSION | MESSY),
        BRUTE_FORCE("poisson", REGRESSION | WITH_POISSON | MESSY),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
