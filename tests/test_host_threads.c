/* The library's threads and the host's. `make tsan` runs this under ThreadSanitizer. */
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#include "core/threads.h"
#include "support/calls.h"
#include "support/check.h"
#include "support/fitting.h"

/* Enough rows for cross-validation to start threads of its own accord. */
enum { ROWS = 4000, HOST_THREADS = 4, MOST_CALLS = 64 };

static _Atomic int32_t starts, refused_start, starts_open_to_signals;

/* The linker sends every call of pthread_create here, and chooses these names. */
typedef int create_fn(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                      void *argument);
create_fn __real_pthread_create, __wrap_pthread_create;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument)
{
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    starts_open_to_signals += !sigismember(&blocked, SIGINT);
    return ++starts == refused_start ? EAGAIN
                                     : __real_pthread_create(thread, attributes, run, argument);
}

static int32_t go_on(void *context, double done)
{
    (void)context;
    return done > 1;
}

static void a_fit_is_the_same_however_many_threads_start(void **state)
{
    (void)state;
#ifdef DTI_NO_THREADS
    skip();
#endif
    scene s = scene_new(ROWS, SCENE_CLASSES, NULL);
    dt_params_set_progress(s.params, go_on, NULL);
    for (const host_call *call = host_calls; call->kind == CALL_FITS; call++) {
        assert_ok(dt_params_set(s.params, "threads", "1", &err));
        starts = 0;
        uint64_t wanted = digest_of(&s, call);
        assert_int_equal(starts, 0);
        assert_ok(dt_params_set(s.params, "threads", "3", &err));
        for (int32_t turn = 1; turn <= 3; turn++) {
            starts = 0;
            refused_start = turn;
            assert_int_equal(digest_of(&s, call), wanted);
            assert_true(starts >= 1);
        }
        refused_start = starts = 0;
        assert_ok(dt_params_set(s.params, "threads", "0", &err));
        assert_int_equal(digest_of(&s, call), wanted);
        assert_true(starts < dti_usable_cpus());
    }
    assert_int_equal(starts_open_to_signals, 0);
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    assert_false(sigismember(&blocked, SIGINT));
    scene_free(&s);
}

/* The workers divide a node between them only when it has tens of thousands of rows. */
static void threads_that_share_a_large_node_give_the_same_tree(void **state)
{
    (void)state;
    for (int32_t classes = 0; classes <= SCENE_CLASSES; classes += SCENE_CLASSES) {
        scene s = scene_new(ROWS, classes, NULL);
        int32_t count = 10 * ROWS;
        int32_t *rows = zeroed(count, sizeof *rows);
        for (int32_t i = 0; i < count; i++)
            rows[i] = i % ROWS;
        table large = table_select(&s.data, rows, count);
        large.levels[4] = 6;
        dt_tree *alone = fit_table(&large, "max_depth=5");
        dt_tree *together = fit_table(&large, "max_depth=5 threads=3");
        assert_true(trees_match(alone, together, true));
        dt_tree_free(together);
        dt_tree_free(alone);
        table_free(&large);
        free(rows);
        scene_free(&s);
    }
}

static void threads_that_share_an_optimal_search_give_the_same_tree(void **state)
{
    (void)state;
    scene s = scene_new(ROWS, SCENE_CLASSES, NULL);
    dt_tree *alone = fit_table(&s.data, "search=optimal max_depth=2");
    dt_tree *together = fit_table(&s.data, "search=optimal max_depth=2 threads=3");
    assert_true(trees_match(alone, together, true));
    dt_tree_free(together);
    dt_tree_free(alone);
    scene_free(&s);
}

typedef struct guest {
    pthread_t thread;
    pthread_barrier_t *together;
    scene *scene;
    attempt attempts[MOST_CALLS];
} guest;

static void *make_every_shared_call(void *context)
{
    guest *g = context;
    for (int32_t i = 0; host_calls[i].kind != CALL_CHANGES; i++) {
        pthread_barrier_wait(g->together);
        g->attempts[i] = make_call(g->scene, &host_calls[i]);
    }
    return NULL;
}

static void threads_may_share_const_handles(void **state)
{
    (void)state;
    for (int32_t classes = 0; classes <= SCENE_CLASSES; classes += SCENE_CLASSES) {
        scene s = scene_new(500, classes, NULL);
        assert_ok(dt_params_set(s.params, "threads", "2", &err));
        pthread_barrier_t together;
        assert_int_equal(pthread_barrier_init(&together, NULL, HOST_THREADS), 0);
        guest guests[HOST_THREADS];
        for (guest *g = guests; g < guests + HOST_THREADS; g++) {
            *g = (guest){.together = &together, .scene = &s};
            assert_int_equal(__real_pthread_create(&g->thread, NULL, make_every_shared_call, g), 0);
        }
        for (guest *g = guests; g < guests + HOST_THREADS; g++)
            assert_int_equal(pthread_join(g->thread, NULL), 0);
        for (int32_t i = 0; host_calls[i].kind != CALL_CHANGES; i++) {
            uint64_t wanted = digest_of(&s, &host_calls[i]);
            for (guest *g = guests; g < guests + HOST_THREADS; g++) {
                assert_string_equal(g->attempts[i].error.message, "");
                assert_int_equal(g->attempts[i].digest, wanted);
            }
        }
        assert_int_equal(pthread_barrier_destroy(&together), 0);
        scene_free(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fit_is_the_same_however_many_threads_start),
        cmocka_unit_test(threads_that_share_an_optimal_search_give_the_same_tree),
        cmocka_unit_test(threads_that_share_a_large_node_give_the_same_tree),
        cmocka_unit_test(threads_may_share_const_handles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
