/* The host refuses something at every point in turn: an allocation, progress, or a write. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/allocator.h"
#include "support/calls.h"
#include "support/check.h"
#include "support/fitting.h"
#include "support/random_tree.h"

enum { ROWS = 48, MANY_ROWS = 3000 };

#ifdef DTI_NO_JSON
#define FIRST_FORMAT DT_FORMAT_TEXT
#else
#define FIRST_FORMAT DT_FORMAT_JSON
#endif

static void expect(const attempt *a, dt_status status, int64_t turn)
{
    if (a->error.status != status)
        fail_msg("%s, refused at turn %lld, gave status %d: %s", a->call->name, (long long)turn,
                 a->error.status, a->error.message);
}

static void starve_a_reader(const host_call *call, scene *s, test_allocator *heap)
{
    uint64_t wanted = digest_of(s, call);
    int64_t bytes = heap->live_bytes;
    for (int64_t n = 1;; n++) {
        int64_t failures = heap->failures;
        test_allocator_fail_nth(heap, n);
        attempt a = make_call(s, call);
        test_allocator_fail_nth(heap, 0);
        assert_int_equal(heap->live_bytes, bytes);
        expect(&a, heap->failures > failures ? DT_ERR_MEMORY : DT_OK, n);
        if (a.error.status == DT_OK) {
            assert_int_equal(a.digest, wanted);
            assert_true(call->kind != CALL_SERVES || n == 1);
            assert_true(call->kind != CALL_FITS || n > 1);
            return;
        }
    }
}

static void any_allocation_of_a_reading_call_may_fail(void **state)
{
    (void)state;
    for (int32_t classes = 0; classes <= SCENE_CLASSES; classes += SCENE_CLASSES) {
        test_allocator heap;
        scene s = scene_new(ROWS, classes, test_allocator_init(&heap));
        uint64_t before = scene_digest(&s);
        assert_ok(dt_params_set(s.params, "threads", classes ? "1" : "2", &err));
        for (const host_call *call = host_calls; call->kind != CALL_CHANGES; call++)
            starve_a_reader(call, &s, &heap);
        assert_int_equal(scene_digest(&s), before);
        scene_free(&s);
        assert_all_freed(&heap);
    }
}

static void starve_a_change(const host_call *call, int32_t classes)
{
    scene s = scene_new(ROWS, classes, NULL);
    uint64_t before = scene_digest(&s);
    digest_of(&s, call);
    uint64_t after = scene_digest(&s);
    scene_free(&s);
    test_allocator heap;
    int64_t n = 0;
    do {
        s = scene_new(ROWS, classes, test_allocator_init(&heap));
        test_allocator_fail_nth(&heap, ++n);
        attempt a = make_call(&s, call);
        test_allocator_fail_nth(&heap, 0);
        expect(&a, heap.failures ? DT_ERR_MEMORY : DT_OK, n);
        if (heap.failures) {
            assert_int_equal(scene_digest(&s), before);
            digest_of(&s, call);
        }
        assert_int_equal(scene_digest(&s), after);
        scene_free(&s);
        assert_all_freed(&heap);
    } while (heap.failures);
    assert_true(n > 1);
}

static void a_change_that_runs_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    for (const host_call *call = host_calls; call->name; call++) {
        if (call->kind == CALL_CHANGES) {
            starve_a_change(call, 0);
            starve_a_change(call, SCENE_CLASSES);
        }
    }
}

typedef struct countdown {
    int32_t calls, refused;
} countdown;

static int32_t refuse_progress(void *context, double done)
{
    (void)done;
    countdown *c = context;
    return ++c->calls == c->refused;
}

static int32_t refuse_write(void *context, const void *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    return refuse_progress(context, 0);
}

static void any_progress_call_may_cancel(void **state)
{
    (void)state;
    test_allocator heap;
    scene s = scene_new(ROWS, SCENE_CLASSES, test_allocator_init(&heap));
    int64_t bytes = heap.live_bytes;
    countdown c;
    dt_params_set_progress(s.params, refuse_progress, &c);
    for (const host_call *call = host_calls; call->kind == CALL_FITS; call++) {
        c = (countdown){0, 0};
        uint64_t wanted = digest_of(&s, call);
        assert_true(c.calls >= 2);
        for (int32_t turn = c.calls; turn > 0; turn--) {
            c = (countdown){0, turn};
            attempt a = make_call(&s, call);
            expect(&a, DT_ERR_CANCELLED, turn);
            assert_int_equal(c.calls, turn);
            assert_int_equal(heap.live_bytes, bytes);
        }
        assert_int_equal(digest_of(&s, call), wanted);
    }
    scene_free(&s);
    assert_all_freed(&heap);
}

static void any_write_may_fail_and_is_the_last(void **state)
{
    (void)state;
    test_allocator heap;
    scene s = scene_new(MANY_ROWS, SCENE_CLASSES, test_allocator_init(&heap));
    const dt_tree *tree = s.tree;
    int64_t bytes = heap.live_bytes;
    for (int32_t format = FIRST_FORMAT; format <= DT_FORMAT_SQL; format++) {
        countdown c = {0, 0};
        assert_ok(dt_tree_write(tree, format, NULL, refuse_write, &c, &err));
        assert_true(c.calls >= 2);
        for (int32_t turn = c.calls; turn > 0; turn--) {
            c = (countdown){0, turn};
            assert_fails(dt_tree_write(tree, format, NULL, refuse_write, &c, &err), DT_ERR_IO,
                         "callback");
            assert_int_equal(c.calls, turn);
            assert_int_equal(heap.live_bytes, bytes);
        }
    }
    assert_fails(dt_tree_condition(tree, 1, refuse_write, &(countdown){0, 1}, &err), DT_ERR_IO,
                 "callback");
    scene_free(&s);
    assert_all_freed(&heap);
}

/* A cap on the size of files stands for a full disk. */
static void a_save_that_fails_midway_keeps_the_old_file(void **state)
{
    (void)state;
    dt_tree *old = random_tree(1, (tree_shape){.splits = 2});
    scene large = scene_new(MANY_ROWS, 0, NULL);
    char folder[] = "/tmp/dtree-test-XXXXXX";
    char path[64];
    (void)snprintf(path, sizeof path, "%s/model", mkdtemp(folder));
    assert_ok(dt_tree_save(old, DT_FORMAT_BINARY, NULL, path, &err));
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    for (int32_t format = FIRST_FORMAT; format <= DT_FORMAT_SQL; format++) {
        assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max}), 0);
        dt_status status = dt_tree_save(large.tree, format, NULL, path, NULL);
        assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
        assert_int_equal(status, DT_ERR_IO);
        dt_tree *kept = NULL;
        assert_ok(dt_tree_load(&kept, path, NULL, &err));
        assert_true(trees_match(kept, old, true));
        dt_tree_free(kept);
    }
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0); /* so no temporary file was left */
    scene_free(&large);
    dt_tree_free(old);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_of_a_reading_call_may_fail),
        cmocka_unit_test(a_change_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(any_progress_call_may_cancel),
        cmocka_unit_test(any_write_may_fail_and_is_the_last),
        cmocka_unit_test(a_save_that_fails_midway_keeps_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
