/* search=optimal against ConTree's fewest training errors (Briţa, van der Linden and Demirović). */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/check.h"
#include "../support/fitting.h"

static void check_row(const char *name, int32_t rows, long depth, long errors)
{
    table whole = table_read_public("clean", name, READ_ALL);
    int32_t *first = zeroed(rows, sizeof *first);
    for (int32_t row = 0; row < rows; row++)
        first[row] = row;
    table t = table_select(&whole, first, rows);
    char settings[80];
    (void)snprintf(settings, sizeof settings,
                   "search=optimal max_depth=%ld time_limit=3000 threads=0", depth);
    dt_tree *tree = fit_table(&t, settings);
    print_message("%s, %d rows, depth %ld: %d errors\n", name, rows, depth, count_errors(tree, &t));
    assert_int_equal(count_errors(tree, &t), errors);
    assert_int_equal(dt_tree_is_proven(tree), 1);
    dt_tree_free(tree);
    table_free(&t);
    table_free(&whole);
    free(first);
}

static void every_listed_optimum_is_found(void **state)
{
    (void)state;
    char line[4096];
    (void)snprintf(line, sizeof line, "%s/expected/optimal.tsv", getenv("DTREE_DATA"));
    FILE *file = fopen(line, "r");
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    int32_t checked = 0;
    for (char *rest = NULL; fgets(line, sizeof line, file) && (rest = strchr(line, '\t'));
         checked++) {
        *rest++ = '\0';
        long rows = strtol(rest, &rest, 10);
        long depth = strtol(rest, &rest, 10);
        check_row(line, (int32_t)rows, depth, strtol(rest, &rest, 10));
    }
    assert_int_equal(fclose(file), 0);
    assert_true(checked > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_listed_optimum_is_found)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
