/* dtree explain, dtree splits and predict --leaf. */
#include "command.h"

#include <string.h>

/* The root asks x. Only its second child sees the job c. */
static const char jobs[] = "x,job,w,y\n0,a,1,0\n0,b,3,2\n1,c,1,10\n1,a,1,10\n";
static const char jobs_flags[] = "--task regress --weights w";

static void explain_tells_the_path_and_the_contributions(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n1,a\n2,a\n3,b\n4,a\n", "--max-depth 1"));
    write_file("new.csv", "x\n1.5\n");
    assert_string_equal(succeeds(dtree("explain model.json - < new.csv")).out,
                        "Row 1: a\n"
                        "  Node 0: x is 1.5, so x <= 2.5\n"
                        "  Leaf 1: 2 rows (a: 2), gini 0\n"
                        "  Probabilities: a: 1\n"
                        "  Contributions to a: 0.75 at the root, x +0.25\n");
    assert_string_equal(
        succeeds(dtree("explain model.json new.csv --json")).out,
        "{\"row\": 1, \"prediction\": \"a\", \"probabilities\": {\"a\": 1, \"b\": 0}, \"path\": "
        "[{\"node\": 0, \"feature\": \"x\", \"value\": 1.5, \"reading\": \"known\", \"branch\": "
        "\"x <= 2.5\"}], \"leaf\": {\"node\": 1, \"rows\": 2, \"weight\": 2, \"impurity\": 0, "
        "\"counts\": {\"a\": 2, \"b\": 0}}, \"baseline\": {\"a\": 0.75, \"b\": 0.25}, "
        "\"contributions\": {\"x\": {\"a\": 0.25, \"b\": -0.25}}}\n");
    assert_string_equal(succeeds(predict_on("id,x\nq,4\n", "--leaf --proba --keep id")).out,
                        "prediction,p_a,p_b,leaf,id\na,0.5,0.5,2,q\n");
}

static void explain_says_when_a_value_is_missing_or_unseen(void **state)
{
    (void)state;
    succeeds(train_on(jobs, jobs_flags));
    write_file("new.csv", "job,x\nc,0\n\"n\033w\",0\n,0\n");
    outcome run = succeeds(dtree("explain model.json new.csv"));
    assert_contains(run.out, "job is c, a level unseen here, so it goes with job = b\n");
    assert_contains(run.out, "job is n\\x1bw, a level unseen here");
    assert_contains(run.out, "job is missing, so it goes with job = b\n");
    assert_contains(run.out, "to y: 4.33333 at the root, x -2.83333, job +0.5\n");
    run = succeeds(dtree("explain model.json new.csv --json"));
    assert_contains(run.out, "\"value\": \"n\\u001bw\", \"reading\": \"unseen\"");
    assert_contains(run.out, "\"value\": null, \"reading\": \"missing\"");
}

static void a_feature_asked_twice_contributes_once(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n1,a\n2,a\n3,b\n4,a\n", ""));
    assert_contains(succeeds(dtree("explain model.json data.csv")).out,
                    "to b: 0.25 at the root, x +0.75\n");
}

static void splits_sorts_by_gain_and_marks_the_choice(void **state)
{
    (void)state;
    write_file("data.csv", "k,job,x,y\n5,p,1,a\n5,q,2,a\n5,r,3,b\n5,q,4,b\n");
    assert_string_equal(succeeds(dtree("splits data.csv --algorithm id3 --numeric k,x")).out,
                        "Node 0: 4 rows (a: 2, b: 2), entropy 1\n\n"
                        "   Gain  Split info  Ratio     Branch    Counts      Rows  Impurity\n"
                        "*  1     1           1         x <= 2.5  a: 2           2         0\n"
                        "                               x > 2.5   b: 2           2         0\n"
                        "   0.5   1.5         0.333333  job = p   a: 1           1         0\n"
                        "                               job = q   a: 1, b: 1     2         1\n"
                        "                               job = r   b: 1           1         0\n\n"
                        "No split: k\n"
                        "* Greedy growth chooses this question.\n");
}

static void splits_retraces_a_model_by_name(void **state)
{
    (void)state;
    succeeds(train_on(jobs, jobs_flags));
    write_file("new.csv",
               "y,w,job,note,x\n10,1,a,t,1\n2,3,b,t,0\n,1,a,t,0\n10,1,c,t,1\n0,1,a,t,0\n");
    outcome run = succeeds(dtree("splits new.csv --model model.json --node 1 --weights w --json"));
    assert_contains(run.out, "\"mean\": 1.5, \"chosen\": \"job\", \"in_model\": \"job\"");
    assert_close(json_figure(run.out, "gain"), 0.75, 1e-15);
    assert_null(strstr(run.err, "in training"));
    run = succeeds(dtree("splits new.csv --model model.json --node 1 --max-depth 1"));
    assert_contains(run.err, "2 rows of weight 2 here, but had 2 of weight 4 in training");
    assert_contains(run.out, "no question here.\nThe model's first branch here is job = a.\n");
}

static void splits_refuses_what_it_cannot_retrace(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n1,a\n2,b\n", ""));
    refuses(dtree("splits data.csv --node 1"), 2, "needs --model");
    refuses(dtree("splits data.csv --model model.json --target x"), 1, "'x' is a feature");
    refuses(dtree("splits data.csv --tune"), 2, "does not tune");
    refuses(dtree("splits data.csv --model model.json --node 3"), 2, "0 to 2");
    refuses(dtree("splits data.csv --model model.json --algorithm c45"), 2, "--model fixes");
    write_file("new.csv", "x,y\n1,a\n2,z\n");
    refuses(dtree("splits new.csv --model model.json"), 1, "'z' is not one of the model's");
    write_file("new.csv", "x,y\n1,a\ninf,b\n");
    refuses(dtree("splits new.csv --model model.json"), 1, "column 'x' is infinite");
    write_file("new.csv", "x,y\n1,a\n");
    refuses(dtree("splits new.csv --model model.json --node 2"), 1, "reaches node 2");
}

COMMAND_TESTS(cmocka_unit_test(explain_tells_the_path_and_the_contributions),
              cmocka_unit_test(explain_says_when_a_value_is_missing_or_unseen),
              cmocka_unit_test(a_feature_asked_twice_contributes_once),
              cmocka_unit_test(splits_sorts_by_gain_and_marks_the_choice),
              cmocka_unit_test(splits_retraces_a_model_by_name),
              cmocka_unit_test(splits_refuses_what_it_cannot_retrace))
