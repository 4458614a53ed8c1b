/* The text export, and saving to a path. */
#include "support/check.h"
#include "support/random_tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deep_tree_gives_short_lines),
        cmocka_unit_test(saving_keeps_links_and_modes_and_leaves_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
