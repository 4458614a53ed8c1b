/* Saving to what a host may name: its own descriptors, pipes, chains of links, and bad paths. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/limits.h"
#include "support/check.h"
#include "support/random_tree.h"

static int set_up(void **state)
{
    *state = random_tree(1, (tree_shape){.splits = 2});
    return 0;
}

static int tear_down(void **state)
{
    dt_tree_free(*state);
    return 0;
}

static dt_status save_to_descriptor(const dt_tree *tree, int descriptor, dt_error *err)
{
    char path[32];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    return dt_tree_save(tree, DT_FORMAT_TEXT, NULL, path, err);
}

static void a_hosts_descriptor_keeps_its_place_and_stays_open(void **state)
{
    FILE *file = tmpfile();
    assert_non_null(file);
    assert_int_equal(write(fileno(file), "<", 1), 1);
    assert_ok(save_to_descriptor(*state, fileno(file), &err));
    assert_int_equal(write(fileno(file), ">", 1), 1);
    char *text = tree_as_text(*state, DT_FORMAT_TEXT, NULL);
    char wanted[1024];
    char found[1024] = "";
    int length = snprintf(wanted, sizeof wanted, "<%s>", text);
    assert_int_equal(pread(fileno(file), found, sizeof found - 1, 0), length);
    assert_string_equal(found, wanted);
    assert_int_equal(fclose(file), 0);
    free(text);
}

static void a_closed_pipe_is_an_error_if_its_signal_is_ignored(void **state)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(close(ends[0]), 0);
    (void)signal(SIGPIPE, SIG_IGN);
    assert_fails(save_to_descriptor(*state, ends[1], &err), DT_ERR_IO, strerror(EPIPE));
    assert_int_equal(close(ends[1]), 0);
}

static void links_are_followed_up_to_the_limit(void **state)
{
    char folder[] = "/tmp/dtree-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char *real = realpath(folder, NULL); /* a link on the way would count too */
    char paths[DTI_MAX_LINKS + 2][64];
    for (int i = 0; i <= DTI_MAX_LINKS + 1; i++) {
        (void)snprintf(paths[i], sizeof paths[i], "%s/%d", real, i);
        assert_true(i == 0 || symlink(paths[i - 1], paths[i]) == 0);
    }
    assert_fails(dt_tree_save(*state, DT_FORMAT_TEXT, NULL, paths[DTI_MAX_LINKS + 1], &err),
                 DT_ERR_IO, strerror(ELOOP));
    assert_ok(dt_tree_save(*state, DT_FORMAT_TEXT, NULL, paths[DTI_MAX_LINKS], &err));
    for (int i = 0; i <= DTI_MAX_LINKS + 1; i++)
        assert_int_equal(unlink(paths[i]), 0);
    assert_int_equal(rmdir(folder), 0);
    assert_fails(dt_tree_save(*state, DT_FORMAT_TEXT, NULL, paths[0], &err), DT_ERR_IO,
                 strerror(ENOENT));
    free(real);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hosts_descriptor_keeps_its_place_and_stays_open),
        cmocka_unit_test(a_closed_pipe_is_an_error_if_its_signal_is_ignored),
        cmocka_unit_test(links_are_followed_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
