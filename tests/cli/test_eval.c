/* dtree eval, against figures worked by hand. */
#include "command.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The chance of Yes is 1/4 at x = 1 and x = 3, and 1/2 at x = 2, where the root's No wins the tie.
 * At x = 4 it is 1. */
static const char loans[] = "x,y\n1,No\n1,No\n1,No\n1,Yes\n2,No\n2,Yes\n"
                            "3,No\n3,No\n3,No\n3,Yes\n4,Yes\n";

static outcome eval_on(const char *text, const char *flags)
{
    write_file("test.csv", text);
    return dtree("eval model.json test.csv %s", flags);
}

static void two_classes_get_every_score(void **state)
{
    (void)state;
    succeeds(train_on(loans, ""));
    const char *out = succeeds(eval_on(loans, "--json")).out;
    assert_close(json_figure(out, "accuracy"), 8.0 / 11, 1e-15);
    assert_close(json_figure(out, "log_loss"), -(6 * log(0.75) + 2 * log(0.25) + 2 * log(0.5)) / 11,
                 1e-15);
    assert_close(json_figure(out, "brier"), (6 * 0.125 + 2 * 1.125 + 2 * 0.5) / 11, 1e-15);
    /* Of 28 pairs, 13 are in order and 13 are tied, some of them across two leaves. */
    assert_close(json_figure(out, "auc"), 19.5 / 28, 1e-15);
    assert_contains(eval_on(loans, "").out, "Class  Rows  Precision  Recall      F1\n"
                                            "No        7     0.7000  1.0000  0.8235\n"
                                            "Yes       4     1.0000  0.2500  0.4000\n\n"
                                            "Truth \\ predicted  No  Yes\n"
                                            "No                  7    0\n"
                                            "Yes                 3    1\n");
}

static void figures_without_a_value_are_null(void **state)
{
    (void)state;
    succeeds(train_on(loans, ""));
    const char *out = succeeds(eval_on("x,y\n1,Yes\n", "--json")).out;
    assert_contains(out, "\"auc\": null");
    assert_contains(out, "\"No\", \"rows\": 0, \"precision\": 0, \"recall\": null, \"f1\": 0}");
    assert_contains(out, "\"Yes\", \"rows\": 1, \"precision\": null, \"recall\": 0, \"f1\": 0}");
    assert_contains(eval_on("x,y\n1,Yes\n", "").out, "AUC          n/a\n");
    succeeds(train_on("x,y\n1,a\n2,a\n", ""));
    assert_contains(eval_on("x,y\n1,a\n", "--json").out,
                    "\"accuracy\": 1, \"log_loss\": 0, \"brier\": 0, \"classes\"");
}

static void unknown_labels_are_errors_of_no_chance(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n1,0\n2,1\n", ""));
    outcome run = succeeds(eval_on("Y,x\n0.0,1\n0,2\n1,2\n7,1\n,1\n", "--json"));
    assert_contains(run.out, "{\"rows\": 4, \"accuracy\": 0.5, ");
    assert_close(json_figure(run.out, "log_loss"), 2 * 52 * log(2) / 4, 1e-13);
    assert_contains(run.out, "\"brier\": 1, \"auc\": 0.75, \"classes\": [\"0\", \"1\"]");
    assert_close(json_figure(run.out, "precision"), 0.5, 0);
    assert_contains(run.out, "\"confusion\": [[1, 1], [0, 1]]}\n");
    assert_contains(run.err, "does not know, counted as wrong: '7' (1)");
    assert_contains(run.err, "skipped 1 row with a missing target");
    assert_contains(run.err, "no chance in 2 rows");
}

static void regression_is_scored_at_any_scale(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n1,0.5\n2,1.5\n", ""));
    const char *test = "x,truth\n1,1.5\n2,8.5\n";
    refuses(eval_on(test, ""), 1, "no column 'y', the model's target");
    const char *out = succeeds(eval_on(test, "--target truth --json")).out;
    assert_contains(out, "{\"rows\": 2, \"rmse\": 5, \"mae\": 4, ");
    assert_close(json_figure(out, "r2"), 1 - 50 / 24.5, 1e-15);
    assert_contains(eval_on("x,y\n1,0.1\n2,0.1\n2,0.1\n", "--json").out, "\"r2\": null");
    assert_close(json_figure(eval_on("x,y\n1,1e200\n", "--json").out, "rmse"), 1e200, 1e185);
    succeeds(train_on("x,y\n1,1000000000000.5\n2,1000000000002.5\n", ""));
    out = eval_on("x,y\n1,1000000000000\n2,1000000000002\n", "--json").out;
    assert_close(json_figure(out, "r2"), 0.75, 1e-12);
}

static void groups_get_their_own_error_rates(void **state)
{
    (void)state;
    succeeds(train_on(loans, ""));
    const char *test = "x,y,zone\n1,Yes,NA\n4,No,10\n1,No,10.0\n1,Yes,10\n4,Yes,9\n1,No,\n1,,8\n";
    assert_contains(
        succeeds(eval_on(test, "--by zone")).out,
        "zone       Rows  Errors  Error rate  Truly No  No called Yes  Truly Yes  Yes called No\n"
        "9             1       0      0.0000         0            n/a          1         0.0000\n"
        "10            3       2      0.6667         2         0.5000          1         1.0000\n"
        "(missing)     2       1      0.5000         1         0.0000          1         1.0000\n"
        "(all)         6       3      0.5000         3         0.3333          3         0.6667\n");
    const char *out = eval_on(test, "--by 3 --json").out;
    assert_contains(out,
                    "\"by\": \"zone\", \"negative_class\": \"No\", \"positive_class\": \"Yes\"");
    assert_contains(out, "{\"group\": null, \"rows\": 2, \"errors\": 1, \"error_rate\": 0.5, "
                         "\"negatives\": 1, \"false_positive_rate\": 0, \"positives\": 1, "
                         "\"false_negative_rate\": 1}]}");
    assert_contains(eval_on(test, "--by zome").err, "zone");
}

static void groups_take_the_models_spelling(void **state)
{
    (void)state;
    succeeds(train_on("old,y\nTrue,0.5\nFalse,1.5\n", ""));
    assert_contains(eval_on("old,y\nTRUE,1.5\nTrue,7.5\n", "--by old --json").out,
                    "[{\"group\": \"True\", \"rows\": 2, \"rmse\": 5, \"mae\": 4, \"bias\": -4}]");
}

static void very_many_groups_or_classes_are_bounded(void **state)
{
    (void)state;
    succeeds(train_on(loans, ""));
    succeeds(eval_on(numbered_rows("x,y\n", "%d,No\n", 10000, ""), "--by x"));
    refuses(eval_on(numbered_rows("x,y\n", "%d,No\n", 10001, ""), "--by x"), 1,
            "limit of 10000 groups");
    succeeds(train_on(numbered_rows("x,y\n", "%d,c%d\n", 2001, ""), "--max-depth 0"));
    outcome run = succeeds(dtree("eval model.json data.csv --json"));
    assert_close(json_figure(run.out, "log_loss"), log(2001), 1e-12);
    assert_null(strstr(run.out, "confusion"));
    assert_contains(succeeds(dtree("eval model.json data.csv")).err, "matrix is left out");
}

COMMAND_TESTS(cmocka_unit_test(two_classes_get_every_score),
              cmocka_unit_test(figures_without_a_value_are_null),
              cmocka_unit_test(unknown_labels_are_errors_of_no_chance),
              cmocka_unit_test(regression_is_scored_at_any_scale),
              cmocka_unit_test(groups_get_their_own_error_rates),
              cmocka_unit_test(groups_take_the_models_spelling),
              cmocka_unit_test(very_many_groups_or_classes_are_bounded))
