/* The text export, and saving to a path or an open stream. */
#include "support/check.h"
#include "support/random_tree.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static void a_deep_tree_gives_short_lines(void **state)
{
    (void)state;
    dt_tree *tree = random_tree(1, (tree_shape){19999, 2, true, true});
    char *text = tree_as_text(tree, DT_FORMAT_TEXT, NULL);
    const char *parts[] = {
        "[depth 19999] ",        "x2 = a1:", "x3 in {b0, b200}", "x0 is missing:",
        "x1 <= 0.3 or missing:", "x1 > 0.3:"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        assert_contains(text, parts[i]);
    assert_true(strlen(text) < (size_t)tree->node_count * 250);
    free(text);
    text = tree_as_text(tree, DT_FORMAT_TEXT, (const char *[]){"max_depth", "0", NULL});
    assert_string_equal(strchr(text, ')'), ") ...\n");
    free(text);
    dt_tree_free(tree);
}

static void saving_keeps_links_and_modes_and_leaves_nothing(void **state)
{
    (void)state;
    char folder[] = "/tmp/dtree-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char link[64];
    char file[64];
    (void)snprintf(link, sizeof link, "%s/link", folder);
    (void)snprintf(file, sizeof file, "%s/file", folder);
    assert_int_equal(symlink("file", link), 0);
    dt_tree *tree = random_tree(1, (tree_shape){.splits = 5});
    assert_ok(dt_tree_save(tree, DT_FORMAT_TEXT, NULL, link, &err));
    assert_int_equal(chmod(file, 0640), 0);
    assert_ok(dt_tree_save(tree, DT_FORMAT_TEXT, NULL, link, &err));
    assert_fails(dt_tree_save(tree, 99, NULL, link, &err), DT_ERR_ARGUMENT, "format");
    assert_fails(dt_tree_save(tree, DT_FORMAT_TEXT, NULL, folder, &err), DT_ERR_IO, folder);
    struct stat saved;
    assert_int_equal(stat(file, &saved), 0);
    assert_int_equal(saved.st_mode & 0777, 0640);
    char *text = tree_as_text(tree, DT_FORMAT_TEXT, NULL);
    assert_int_equal(saved.st_size, strlen(text));
    assert_true(unlink(link) == 0 && unlink(file) == 0 && rmdir(folder) == 0);
    free(text);
    dt_tree_free(tree);
}

static void assert_reads(int descriptor, const char *expected)
{
    char text[256] = "";
    assert_int_equal(read(descriptor, text, sizeof text - 1), strlen(expected));
    assert_string_equal(text, expected);
}

/* Writes "<", a tree and ">" to standard output, while that leads to the descriptor. */
static void save_between_writes(const dt_tree *tree, int descriptor)
{
    assert_int_equal(fflush(stdout), 0);
    int kept = dup(STDOUT_FILENO);
    bool worked = dup2(descriptor, STDOUT_FILENO) >= 0 && write(STDOUT_FILENO, "<", 1) == 1 &&
                  dt_tree_save(tree, DT_FORMAT_TEXT, NULL, "/dev/stdout", NULL) == DT_OK &&
                  write(STDOUT_FILENO, ">", 1) == 1;
    assert_true(kept >= 0 && dup2(kept, STDOUT_FILENO) >= 0 && close(kept) == 0);
    assert_true(worked);
}

static void standard_output_is_shared_with_the_host(void **state)
{
    (void)state;
    dt_tree *tree = random_tree(1, (tree_shape){.splits = 1});
    char *text = tree_as_text(tree, DT_FORMAT_TEXT, NULL);
    char expected[256];
    (void)snprintf(expected, sizeof expected, "<%s>", text);
    for (int socket = 0; socket < 2; socket++) {
        int ends[2];
        assert_int_equal(socket ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends), 0);
        save_between_writes(tree, ends[1]);
        assert_reads(ends[0], expected);
        assert_true(close(ends[0]) == 0 && close(ends[1]) == 0);
    }
    char path[] = "/tmp/dtree-XXXXXX";
    int file = mkstemp(path);
    save_between_writes(tree, file);
    assert_int_equal(lseek(file, 0, SEEK_SET), 0);
    assert_reads(file, expected);
    assert_true(close(file) == 0 && unlink(path) == 0);
    free(text);
    dt_tree_free(tree);
}

static void a_file_in_an_open_folder_is_replaced(void **state)
{
    (void)state;
    char folder[] = "/tmp/dtree-XXXXXX";
    assert_non_null(mkdtemp(folder));
    int opened = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    char path[64];
    (void)snprintf(path, sizeof path, "/dev/fd/%d/1", opened);
    dt_tree *tree = random_tree(1, (tree_shape){.splits = 1});
    assert_ok(dt_tree_save(tree, DT_FORMAT_TEXT, NULL, path, &err));
    assert_ok(dt_tree_save(tree, DT_FORMAT_TEXT, NULL, path, &err));
    char *text = tree_as_text(tree, DT_FORMAT_TEXT, NULL);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    assert_reads(file, text);
    assert_true(close(file) == 0 && unlink(path) == 0 && close(opened) == 0 && rmdir(folder) == 0);
    free(text);
    dt_tree_free(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deep_tree_gives_short_lines),
        cmocka_unit_test(saving_keeps_links_and_modes_and_leaves_nothing),
        cmocka_unit_test(standard_output_is_shared_with_the_host),
        cmocka_unit_test(a_file_in_an_open_folder_is_replaced)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
