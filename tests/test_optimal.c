/* search=optimal, against trying every tree. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/random.h"
#include "grow/strategy.h"
#include "support/check.h"
#include "support/fitting.h"
#include "support/trial.h"

#define MEMO_SIZE 65536

/* A set of rows, one bit each. */
typedef uint64_t rows;

typedef struct outcome {
    double error;
    int32_t leaves;
} outcome;

typedef struct exhaustive {
    const table *data;
    int32_t min_leaf, question_count;
    double tolerance;
    rows *questions; /* those that go right */
    struct memo {
        rows set;
        int32_t depth;
        outcome best;
    } * memos;
} exhaustive;

static double weight_of(const table *t, int32_t row)
{
    return t->weights ? t->weights[row] : 1;
}

static void list_questions(exhaustive *all, int32_t feature)
{
    const table *t = all->data;
    const double *x = table_column(t, feature);
    rows missing = 0;
    for (int32_t row = 0; row < t->rows; row++)
        missing |= (rows)(isnan(x[row]) != 0) << row;
    for (int32_t pivot = 0; pivot < t->rows; pivot++) {
        rows right = 0;
        for (int32_t row = 0; row < t->rows; row++)
            right |= (rows)(t->levels[feature] ? x[row] == x[pivot] : x[row] >= x[pivot]) << row;
        all->questions[all->question_count++] = right | missing;
        if (missing)
            all->questions[all->question_count++] = right;
    }
}

static double leaf_error(const table *t, rows set)
{
    double by_class[64] = {0};
    double total = 0;
    double most = 0;
    for (; set; set &= set - 1) {
        int32_t row = __builtin_ctzll(set);
        total += weight_of(t, row);
        most = fmax(most, by_class[(int32_t)t->targets[row]] += weight_of(t, row));
    }
    return total - most;
}

// NOLINTNEXTLINE(misc-no-recursion)
static outcome best_tree(const exhaustive *all, rows set, int32_t depth)
{
    struct memo *memo = &all->memos[dti_draw(set, (uint64_t)depth) % MEMO_SIZE];
    if (memo->set == set && memo->depth == depth)
        return memo->best;
    outcome best = {leaf_error(all->data, set), 1};
    bool may_improve = depth > 0 && best.error > 0;
    for (int32_t i = 0; may_improve && i < all->question_count; i++) {
        rows right = set & all->questions[i];
        if (__builtin_popcountll(right) < all->min_leaf ||
            __builtin_popcountll(set ^ right) < all->min_leaf)
            continue;
        outcome a = best_tree(all, right, depth - 1);
        outcome b = best_tree(all, set ^ right, depth - 1);
        outcome sum = {a.error + b.error, a.leaves + b.leaves};
        if (sum.error < best.error - all->tolerance ||
            (sum.error <= best.error + all->tolerance && sum.leaves < best.leaves))
            best = sum;
    }
    *memo = (struct memo){set, depth, best};
    return best;
}

static outcome search_everything(const table *t, int32_t depth, int32_t min_leaf)
{
    exhaustive all = {.data = t, .min_leaf = min_leaf};
    all.questions = zeroed(2 * (int64_t)t->rows * t->features, sizeof(rows));
    all.memos = zeroed(MEMO_SIZE, sizeof *all.memos);
    for (int32_t feature = 0; feature < t->features; feature++)
        list_questions(&all, feature);
    rows set = 0;
    for (int32_t row = 0; row < t->rows; row++) {
        set |= (rows)(weight_of(t, row) > 0) << row;
        all.tolerance += 1e-13 * weight_of(t, row);
    }
    outcome best = best_tree(&all, set, depth);
    free(all.questions);
    free(all.memos);
    return best;
}

static double training_error(const dt_tree *tree, table *t)
{
    double *predicted = predictions(tree, t);
    double error = 0;
    for (int32_t row = 0; row < t->rows; row++)
        error += predicted[row] != t->targets[row] ? weight_of(t, row) : 0;
    free(predicted);
    return error;
}

static bool agrees_on_every_path(const dt_tree *tree, trial *t)
{
    dt_dataset *d = table_dataset(&t->data);
    dt_params *p = params_from(t->settings, NULL);
    assert_ok(dt_params_set(p, "threads", "3", &err));
    dti_strategy strategy = {.isa = (dti_isa)draw_below(t, (int32_t)dti_best_isa() + 1),
                             .path = (dti_search_path)draw_below(t, 3),
                             .min_thread_work = 1};
    dt_tree *other = NULL;
    assert_ok(dti_fit(&other, d, p, &strategy, &err));
    bool same = trees_match(tree, other, true);
    dt_tree_free(other);
    dt_params_free(p);
    dt_dataset_free(d);
    return same;
}

static bool equals_exhaustive_search(trial *t)
{
    table *data = &t->data;
    /* Weights of a few sizes keep every error either tied with another or clearly apart. */
    for (int32_t row = 0; data->weights && row < data->rows; row++)
        data->weights[row] = row == 0 ? 1 : 0.1 * draw_below(t, 8);
    int32_t depth = data->rows > 24 ? 2 : data->rows > 14 ? 3 : 1 + draw_below(t, 4);
    int32_t min_leaf = one_in(t, 3) ? 2 + draw_below(t, 3) : 1;
    (void)snprintf(t->settings, sizeof t->settings,
                   "search=optimal max_depth=%d min_samples_leaf=%d", depth, min_leaf);
    outcome wanted = search_everything(data, depth, min_leaf);
    dt_tree *tree = fit_table(data, t->settings);
    bool right = fabs(training_error(tree, data) - wanted.error) < 1e-9 &&
                 dt_tree_leaf_count(tree) == wanted.leaves && dt_tree_depth(tree) <= depth &&
                 dt_tree_is_proven(tree) == 1;
    for (int32_t node = 1; node < dt_tree_node_count(tree); node++)
        right &= node_at(tree, node).rows >= min_leaf;
    if (!right)
        print_message("error %g with %d leaves, but the best is %g with %d\n",
                      training_error(tree, data), dt_tree_leaf_count(tree), wanted.error,
                      wanted.leaves);
    dt_tree *loaded = saved_and_loaded(tree);
    right &= dt_tree_is_proven(loaded) == 1 && agrees_on_every_path(tree, t);
    dt_tree_free(loaded);
    dt_tree_free(tree);
    return right;
}

static void the_tree_is_the_best_of_all(void **state)
{
    (void)state;
    const int kinds[] = {0, TWO_CLASSES, WITH_MISSING, MESSY, MESSY | TWO_CLASSES};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        run_trials((trial_plan){40, 2, 24, kinds[i]}, equals_exhaustive_search);
        run_trials((trial_plan){8, 25, 64, kinds[i]}, equals_exhaustive_search);
    }
}

static table noisy_table(int32_t count)
{
    table t = table_new(count, 4, 2);
    for (int32_t row = 0; row < count; row++) {
        for (int32_t feature = 0; feature < t.features; feature++)
            table_column(&t, feature)[row] =
                (double)(dti_draw((uint64_t)feature, (uint64_t)row) % 1000);
        t.targets[row] = table_column(&t, 0)[row] + table_column(&t, 1)[row] +
                             (double)(dti_draw(9, (uint64_t)row) % 1000) >
                         1500;
    }
    return t;
}

static int32_t stop_at_once(void *calls, double done)
{
    (void)done;
    return ++*(int32_t *)calls;
}

static void a_stopped_search_is_no_worse_than_greedy(void **state)
{
    (void)state;
    table t = noisy_table(2000);
    dt_tree *greedy = fit_table(&t, "max_depth=4");
    assert_int_equal(dt_tree_is_proven(greedy), -1);
    dt_tree *trees[2] = {fit_table(&t, "search=optimal max_depth=4 time_limit=0"), NULL};

    dt_dataset *d = table_dataset(&t);
    dt_params *p = params_from("search=optimal max_depth=4", NULL);
    int32_t calls = 0;
    dt_params_set_progress(p, stop_at_once, &calls);
    assert_ok(dt_fit(&trees[1], d, p, &err));
    assert_int_equal(calls, 1);
    dt_cv_score score;
    assert_fails(dt_cross_validate(d, p, &score, &err), DT_ERR_CANCELLED, "cancelled");
    for (int32_t i = 0; i < 2; i++) {
        assert_int_equal(dt_tree_is_proven(trees[i]), 0);
        assert_true(count_errors(trees[i], &t) <= count_errors(greedy, &t));
        dt_tree_free(trees[i]);
    }
    dt_params_free(p);
    dt_dataset_free(d);
    dt_tree_free(greedy);
    table_free(&t);
}

/* One class is the majority on both sides of nearly every cut, so no bound rules any out. Probing
 * each would take time quadratic in the rows, which no time limit stops. */
static void the_last_level_needs_no_bounds(void **state)
{
    (void)state;
    table t = table_new(400000, 1, 2);
    for (int32_t row = 0; row < t.rows; row++) {
        table_column(&t, 0)[row] = row;
        t.targets[row] = row % 10 == 5 || row >= t.rows - 3;
    }
    dt_tree *tree = fit_table(&t, "search=optimal max_depth=1 time_limit=0");
    assert_int_equal(dt_tree_is_proven(tree), 1);
    assert_int_equal(count_errors(tree, &t), t.rows / 10);
    dt_tree_free(tree);
    table_free(&t);
}

static void the_result_is_an_ordinary_tree(void **state)
{
    (void)state;
    table t = noisy_table(200);
    dt_tree *tree = fit_table(&t, "search=optimal max_depth=2 smoothing=5");
    dt_tree *pruned = NULL;
    assert_ok(dt_tree_prune_to_leaves(&pruned, tree, 2, &err));
    assert_true(dt_tree_leaf_count(tree) > 2 && dt_tree_leaf_count(pruned) <= 2);
    dt_dataset *d = table_dataset(&t);
    dt_tree *again = NULL;
    assert_ok(dt_fit(&again, d, dt_tree_params(pruned), &err));
    assert_true(trees_match(pruned, again, true));
    assert_int_equal(dt_tree_is_proven(again), 1);
    dt_tree *chosen = fit_table(&t, "search=optimal max_depth=2 prune=cv cv_folds=3");
    assert_non_null(dt_tree_cv_score(chosen));
    dt_tree_free(chosen);
    dt_tree_free(again);
    dt_dataset_free(d);
    dt_tree_free(pruned);
    dt_tree_free(tree);
    table_free(&t);
}

static void a_setting_that_cannot_be_honoured_is_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "max_depth of at most 4"},
        {"max_depth=5", "max_depth of at most 4"},
        {"max_depth=2 algorithm=c45", "algorithm=c45"},
        {"max_depth=2 algorithm=id3", "categorical_split=multiway"},
        {"max_depth=2 max_leaf_nodes=3", "max_leaf_nodes=3"},
        {"max_depth=2 max_features=sqrt", "max_features=sqrt"},
        {"max_depth=2 min_samples_split=5", "min_samples_split=5"},
        {"max_depth=2 monotonic:x0=1", "monotonic"},
        {"max_depth=2 tune=true", "tune=true"}};
    table t = noisy_table(20);
    dt_dataset *d = table_dataset(&t);
    dt_tree *tree = NULL;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        dt_params *p = params_from(cases[i][0], NULL);
        assert_ok(dt_params_set(p, "search", "optimal", &err));
        assert_fails(dt_fit(&tree, d, p, &err), DT_ERR_ARGUMENT, cases[i][1]);
        dt_params_free(p);
    }
    dt_params *p = params_from("search=optimal max_depth=2", NULL);
    assert_ok(dt_dataset_set_targets(d, t.targets, t.rows, &err));
    assert_fails(dt_fit(&tree, d, p, &err), DT_ERR_ARGUMENT, "for classification");
    dt_params_free(p);
    dt_dataset_free(d);
    table_free(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_is_the_best_of_all),
        cmocka_unit_test(a_stopped_search_is_no_worse_than_greedy),
        cmocka_unit_test(the_last_level_needs_no_bounds),
        cmocka_unit_test(the_result_is_an_ordinary_tree),
        cmocka_unit_test(a_setting_that_cannot_be_honoured_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
