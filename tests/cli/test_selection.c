/* dtree cv, and what train says of the choices that it made. */
#include "command.h"

#include <stdlib.h>
#include <string.h>

/* Twenty rows at each of three values, so that every fold's tree knows them all. One question gets
 * two thirds right, and two get everything. */
static void write_steps(void)
{
    write_file("data.csv", numbered_rows("x,y\n", "1,a\n2,b\n3,c\n", 20, ""));
}

static void the_smallest_of_the_best_wins(void **state)
{
    (void)state;
    write_steps();
    const char *out = succeeds(dtree("cv data.csv --grid max-depth=0,1,2,none")).out;
    assert_contains(out, "Best  max_depth  Leaves  Training accuracy  Held-out accuracy  Std. ");
    assert_contains(out, "\n      1             2.0             0.6667             0.6667  ");
    assert_contains(out, "\n*     2             3.0             1.0000             1.0000  ");
    assert_contains(out, "\n      none  ");
    /* Both leaves of the larger tree vote a, so only its size tells it from the root. */
    write_file("data.csv", numbered_rows("x,y\n", "1,a\n1,a\n2,a\n2,a\n2,a\n2,a\n2,b\n", 20, ""));
    out = succeeds(dtree("cv data.csv --grid max_depth=1,0 --json")).out;
    assert_contains(out, "{\"metric\": \"accuracy\", \"best\": 1, ");
    assert_close(json_figure(out, "leaves"), 2, 0);
    assert_close(json_figure(out, "score"), 6.0 / 7, 1e-12);
}

static void every_combination_is_tried(void **state)
{
    (void)state;
    write_steps();
    const char *out = succeeds(dtree("cv data.csv --json --grid criterion=gini,entropy --grid "
                                     "max_depth=1 --grid max_depth=2"))
                          .out;
    const char *order[] = {"gini\", \"max_depth\": \"1\"}, \"leaves\": 2,",
                           "gini\", \"max_depth\": \"2\"}, \"leaves\": 3,",
                           "entropy\", \"max_depth\": \"1\"}, \"leaves\": 2,",
                           "entropy\", \"max_depth\": \"2\"}, \"leaves\": 3,"};
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        out = strstr(out, order[i]);
        assert_non_null(out);
    }
    out = succeeds(dtree("cv data.csv --max-depth 1 --json")).out;
    assert_contains(out, "[{\"parameters\": {}, \"leaves\": 2,");
    assert_close(json_figure(out, "loss"), 1.0 / 3, 1e-12);
}

static void regression_is_scored_by_r_squared(void **state)
{
    (void)state;
    write_file("data.csv", numbered_rows("x,y\n", "1,0.5\n2,1.5\n", 20, ""));
    const char *out = succeeds(dtree("cv data.csv --json")).out;
    assert_contains(out, "\"metric\": \"r2\"");
    assert_close(json_figure(out, "score"), 1, 1e-12);
}

static void a_bad_grid_is_refused_before_the_file_is_read(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"--grid max_dept=1", "max_depth"},
        {"--grid max_depth", "has no values"},
        {"--grid max_depth=", "has no values"},
        {"--grid max_depth=1,deep", "deep"},
        {"--grid max_depth=1,2 --max-depth 3", "both --grid and --max-depth"},
        {"--grid seed=$(seq -s, 101) --grid max_depth=$(seq -s, 100)", "10000 combinations"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        refuses(dtree("cv absent.csv %s", cases[i][0]), 2, cases[i][1]);
    write_steps();
    refuses(dtree("cv data.csv --grid criterion=gini,poisson"), 2, "is for regression");
    write_file("counts.csv", "x,y\n1,0.5\n\n2,-1.5\n");
    refuses(dtree("cv counts.csv --grid criterion=squared_error,poisson"), 1,
            "line 4: the target is negative");
}

static void train_reports_only_what_it_chose(void **state)
{
    (void)state;
    write_steps();
    assert_null(strstr(succeeds(dtree("train data.csv")).out, "Held-out"));
    const char *out = succeeds(dtree("train --tune data.csv --criterion entropy")).out;
    assert_contains(out, "1 (standard error 0)\n");
    assert_contains(out, "Chosen min_samples_leaf");
    assert_null(strstr(out, "Chosen criterion"));
    out = succeeds(dtree("train data.csv --prune cv --json")).out;
    assert_contains(out, "\"chosen\": {\"ccp_alpha\": \"");
    assert_null(strstr(out, "smoothing"));
    assert_close(json_figure(out, "loss"), 0, 0);
    assert_contains(dtree("train data.csv --smoothing cv --json").out,
                    "\"chosen\": {\"smoothing\": \"0\"}");
}

static void the_reported_alpha_gives_the_same_tree(void **state)
{
    (void)state;
    const char *noisy = numbered_rows("x,y\n", "%d.1,a\n%d.2,b\n-%d,b\n", 40, "");
    const char *out = succeeds(train_on(noisy, "--prune cv_1se --json")).out;
    double leaves = json_figure(out, "leaves");
    const char *label = "\"ccp_alpha\": \"", *at = strstr(out, label);
    assert_non_null(at);
    double alpha = strtod(at + strlen(label), NULL);
    assert_true(alpha > 0);
    out = succeeds(dtree("train data.csv --ccp-alpha %.17g --json", alpha)).out;
    assert_close(json_figure(out, "leaves"), leaves, 0);
}

static void train_says_whether_a_search_is_proven(void **state)
{
    (void)state;
    const char *crossed = "a,b,y\n0,0,n\n0,1,y\n1,0,y\n1,1,n\n";
    assert_contains(succeeds(train_on(crossed, "--search optimal --max-depth 2")).out,
                    "proven optimal");
    assert_contains(
        succeeds(train_on(crossed, "--search optimal --max-depth 2 --time-limit 0 --json")).out,
        "\"search\": \"stopped\"");
    refuses(train_on(crossed, "--search optimal"), 2, "max_depth of at most 4");
}

COMMAND_TESTS(cmocka_unit_test(train_says_whether_a_search_is_proven),
              cmocka_unit_test(the_smallest_of_the_best_wins),
              cmocka_unit_test(every_combination_is_tried),
              cmocka_unit_test(regression_is_scored_by_r_squared),
              cmocka_unit_test(a_bad_grid_is_refused_before_the_file_is_read),
              cmocka_unit_test(train_reports_only_what_it_chose),
              cmocka_unit_test(the_reported_alpha_gives_the_same_tree))
