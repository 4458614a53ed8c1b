/* dt_fit as a guest in another's process: progress, cancelling, failed allocations and fork. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "grow/strategy.h"
#include "support/allocator.h"
#include "support/check.h"
#include "support/fitting.h"
#include "support/trial.h"

typedef struct watcher {
    pthread_t thread;
    int32_t calls, cancel_at;
    double done;
    bool in_order;
} watcher;

static watcher watch(int32_t cancel_at)
{
    return (watcher){.thread = pthread_self(), .cancel_at = cancel_at, .in_order = true};
}

static int32_t on_progress(void *context, double done)
{
    watcher *w = context;
    w->in_order &= done >= w->done && done <= 1 && pthread_equal(w->thread, pthread_self());
    w->done = done;
    return ++w->calls == w->cancel_at;
}

/* Any search path, on up to three threads however little there is to do. */
static dti_strategy draw_strategy(trial *t, dt_params *p)
{
    assert_ok(dt_params_set_number(p, "threads", 1 + draw_below(t, 3), &err));
    return (dti_strategy){.isa = dti_best_isa(),
                          .path = (dti_search_path)draw_below(t, DTI_SORTED_BELOW + 1),
                          .switch_rows = 1 + t->data.rows / 4,
                          .min_thread_work = 1};
}

static bool reports_and_cancels(trial *t)
{
    dt_dataset *d = table_dataset(&t->data);
    dt_params *p = params_from(t->settings, NULL);
    dti_strategy strategy = draw_strategy(t, p);
    dt_tree *unwatched = fit_table(&t->data, t->settings);
    watcher w = watch(0);
    dt_params_set_progress(p, on_progress, &w);
    dt_tree *tree = NULL;
    assert_ok(dti_fit(&tree, d, p, &strategy, &err));
    bool passed = w.in_order && w.done == 1 && trees_match(tree, unwatched, true);
    dt_tree_free(tree);

    /* With threads the number of calls may vary, so a fit may end before its turn to cancel. */
    for (int32_t turn = w.calls; turn > 0; turn = turn * 2 / 3) {
        w = watch(turn);
        dt_status status = dti_fit(&tree, d, p, &strategy, NULL);
        passed &= w.calls < turn ? status == DT_OK
                                 : status == DT_ERR_CANCELLED && !tree && w.calls == turn;
        dt_tree_free(tree);
    }
    dt_tree_free(unwatched);
    dt_params_free(p);
    dt_dataset_free(d);
    return passed;
}

static void progress_rises_to_one_and_can_cancel(void **state)
{
    (void)state;
    run_trials((trial_plan){20, 1, 3000, MESSY | WITH_LIMITS}, reports_and_cancels);
    run_trials((trial_plan){5, 1, 3000, WITH_C45}, reports_and_cancels);
    run_trials((trial_plan){3, 20000, 30000, REGRESSION}, reports_and_cancels);
}

static table noise(int32_t rows)
{
    trial draws = {.seed = 1};
    table t = table_new(rows, 8, 2);
    for (int32_t i = 0; i < t.rows * t.features; i++)
        t.values[i] = draw_uniform(&draws);
    for (int32_t row = 0; row < t.rows; row++)
        t.targets[row] = draw_below(&draws, 2);
    return t;
}

static void a_long_fit_reports_along_the_way(void **state)
{
    (void)state;
    table t = noise(100000);
    dt_dataset *d = table_dataset(&t);
    dt_params *p = params_from("", NULL);
    watcher w = watch(3);
    dt_params_set_progress(p, on_progress, &w);
    dt_tree *tree = NULL;
    assert_int_equal(dt_fit(&tree, d, p, NULL), DT_ERR_CANCELLED);
    assert_true(w.done < 1);
    dt_params_free(p);
    dt_dataset_free(d);
    table_free(&t);
}

/* The dataset and the parameters serve every attempt, so the last shows that they are unharmed. */
static bool survives_each_failed_allocation(trial *t)
{
    test_allocator heap;
    dt_dataset *d = table_dataset(&t->data);
    dt_params *p = params_from(t->settings, test_allocator_init(&heap));
    dti_strategy strategy = draw_strategy(t, p);
    dt_tree *wanted = fit_table(&t->data, t->settings);
    int64_t bytes = heap.live_bytes;
    bool passed = true;
    int64_t failures = 0;
    for (; passed && heap.failures == failures; failures++) {
        test_allocator_fail_nth(&heap, failures + 1);
        dt_tree *tree = NULL;
        dt_status status = dti_fit(&tree, d, p, &strategy, NULL);
        passed = heap.failures > failures ? status == DT_ERR_MEMORY && !tree
                                          : status == DT_OK && trees_match(tree, wanted, true);
        dt_tree_free(tree);
        passed &= heap.live_bytes == bytes;
        if (!passed)
            print_error("failing request %lld gave status %d and left %lld bytes\n",
                        (long long)failures + 1, status, (long long)(heap.live_bytes - bytes));
    }
    assert_true(heap.failures > 0);
    dt_tree_free(wanted);
    dt_params_free(p);
    dt_dataset_free(d);
    assert_all_freed(&heap);
    return passed;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    static const int kinds[] = {WITH_LIMITS, MESSY | WITH_CLASS_WEIGHTS | WITH_MAX_FEATURES,
                                WITH_C45 | MESSY, REGRESSION | MESSY | WITH_MONOTONIC};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        run_trials((trial_plan){6, 20, 200, kinds[i]}, survives_each_failed_allocation);
}

static void add_setting(trial *t, const char *setting)
{
    size_t used = strlen(t->settings);
    (void)snprintf(t->settings + used, sizeof t->settings - used, " %s", setting);
}

static bool tunes_as_a_guest(trial *t)
{
    add_setting(t, "tune=true cv_folds=2");
    return reports_and_cancels(t);
}

static bool selects_as_a_guest(trial *t)
{
    add_setting(t, "prune=cv smoothing=cv split_tie=margin cv_folds=3");
    return reports_and_cancels(t) && survives_each_failed_allocation(t);
}

static bool searches_as_a_guest(trial *t)
{
    (void)snprintf(t->settings, sizeof t->settings, "search=optimal max_depth=3 ccp_alpha=0.001");
    return survives_each_failed_allocation(t);
}

static void any_allocation_of_the_optimal_search_may_fail(void **state)
{
    (void)state;
    run_trials((trial_plan){3, 8, 12, MESSY}, searches_as_a_guest);
}

static void cross_validation_reports_cancels_and_survives_too(void **state)
{
    (void)state;
    run_trials((trial_plan){8, 1, 500, MESSY}, tunes_as_a_guest);
    run_trials((trial_plan){6, 10, 60, MESSY}, selects_as_a_guest);
    run_trials((trial_plan){6, 10, 60, REGRESSION}, selects_as_a_guest);
}

static void a_forked_child_can_fit_with_threads(void **state)
{
    (void)state;
    table t = noise(50000);
    dt_tree *before = fit_table(&t, "threads=2 max_depth=6");
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        alarm(120);
        _exit(!trees_match(before, fit_table(&t, "threads=2 max_depth=6"), true));
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    dt_tree_free(before);
    table_free(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(progress_rises_to_one_and_can_cancel),
        cmocka_unit_test(a_long_fit_reports_along_the_way),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(any_allocation_of_the_optimal_search_may_fail),
        cmocka_unit_test(cross_validation_reports_cancels_and_survives_too),
        cmocka_unit_test(a_forked_child_can_fit_with_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
