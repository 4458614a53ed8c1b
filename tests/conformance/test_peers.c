/* Trees on public tables, against those that scikit-learn and Weka's J48 grew. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../support/check.h"
#include "../support/fitting.h"

/* Checks one line of a file of expected results. It takes the fields with next_field. */
typedef bool line_check(char *line);

static char *next_field(char **line)
{
    char *field = strsep(line, "\t");
    assert_non_null(field);
    return field;
}

static double next_number(char **line)
{
    return strtod(next_field(line), NULL);
}

static void check_every_line(const char *name, line_check *check)
{
    char *text = read_public_text("expected", name, "tsv");
    char *rest = strchr(text, '\n') + 1;
    int32_t lines = 0;
    int32_t failures = 0;
    for (; rest && *rest; lines++)
        failures += !check(strsep(&rest, "\n"));
    free(text);
    assert_true(lines > 0);
    assert_int_equal(failures, 0);
}

static double leaf_impurity(const dt_tree *tree)
{
    double sum = 0;
    for (int32_t index = 0; index < dt_tree_node_count(tree); index++) {
        dt_node node = node_at(tree, index);
        if (node.kind == DT_NODE_LEAF)
            sum += node.weight * node.impurity;
    }
    return sum / node_at(tree, 0).weight;
}

/* scikit-learn saw only the numeric columns, and narrowed them to float32. */
static bool matches_scikit_learn(char *line)
{
    const char *name = next_field(&line);
    const char *settings = next_field(&line);
    double leaves = next_number(&line);
    double depth = next_number(&line);
    double impurity = next_number(&line);

    int task = strstr(settings, "squared_error") ? READ_REGRESSION : READ_ALL;
    table t = table_read_public("clean", name, task | READ_NUMBERS_ONLY);
    table_narrow(&t);
    dt_tree *tree = fit_table(&t, settings);
    bool matches = dt_tree_leaf_count(tree) == leaves && dt_tree_depth(tree) == depth &&
                   fabs(leaf_impurity(tree) - impurity) <= 1e-7 * impurity;
    if (!matches)
        print_error("%s %s: %d leaves, depth %d, impurity %.9g; expected %g, %g, %.9g\n", name,
                    settings, dt_tree_leaf_count(tree), dt_tree_depth(tree), leaf_impurity(tree),
                    leaves, depth, impurity);
    dt_tree_free(tree);
    table_free(&t);
    return matches;
}

static bool matches_j48(char *line)
{
    const char *name = next_field(&line);
    double leaves = next_number(&line);
    double errors = next_number(&line);
    table t = table_read_public(strcmp(name, "weather") == 0 ? "worked" : "clean", name, READ_ALL);
    dt_tree *tree = fit_table(&t, "algorithm=c45");
    bool matches = dt_tree_leaf_count(tree) == leaves && count_errors(tree, &t) == errors;
    if (!matches)
        print_error("%s: %d leaves and %d errors; expected %g and %g\n", name,
                    dt_tree_leaf_count(tree), count_errors(tree, &t), leaves, errors);
    dt_tree_free(tree);
    table_free(&t);
    return matches;
}

static void cart_grows_the_trees_of_scikit_learn(void **state)
{
    (void)state;
    check_every_line("sklearn", matches_scikit_learn);
}

static void c45_grows_the_trees_of_j48(void **state)
{
    (void)state;
    check_every_line("j48", matches_j48);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cart_grows_the_trees_of_scikit_learn),
        cmocka_unit_test(c45_grows_the_trees_of_j48),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
