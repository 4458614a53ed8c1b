/* Files that could be read wrongly without a word: each is read rightly or refused. */
#include "command.h"

static void a_declared_decimal_comma_puts_points_in_doubt(void **state)
{
    (void)state;
    succeeds(train_on("a;y\n1.200;hi\n1.500;hi\n950;lo\n800;lo\n", "--decimal comma"));
    refuses(predict_on("a\n1.200\n1.500\n", ""), 1, "'1.200' in column 'a' may hold a thousands");
    assert_string_equal(succeeds(predict_on("a\n1.200\n", "--decimal comma")).out,
                        "prediction\nhi\n");
    assert_string_equal(succeeds(predict_on("a\n1.200\n1200.5\n", "")).out, "prediction\nlo\nhi\n");
}

static void a_footer_of_several_rows_is_refused(void **state)
{
    (void)state;
    refuses(train_on(numbered_rows("c,x,y\n", "p%d,%d,%d0\n", 60,
                                   "All sales,1830,18300\nPer head,30.5,305\n"),
                     ""),
            1, "line 62: this looks like a totals row");
    refuses(train_on("c,x,y\nu,1,2\nv,2,3\nTotal,3,5\nAverage,1.5,2.5\n", ""), 1,
            "line 5: this looks like a totals row");
    refuses(train_on("c,x,y\nu,1,2\nv,2,3\nmean,1.5,2.5\n", ""), 1,
            "line 4: this looks like a totals row");
}

static void a_totals_row_is_predicted_but_not_scored(void **state)
{
    (void)state;
    succeeds(train_on("a,y\n1,p\n2,q\n", ""));
    outcome run = succeeds(predict_on("name,a,y\nBo,1,p\nAl,2,q\nSum,2,q\n", ""));
    assert_string_equal(run.out, "prediction\np\nq\nq\n");
    assert_contains(run.err, "such as Total as data, the last on line 4");
    refuses(dtree("eval model.json new.csv"), 1, "line 4: this looks like a totals row");
}

static void prediction_refuses_mixed_units(void **state)
{
    (void)state;
    succeeds(train_on("a,y\n45%,p\n50%,q\n", "--percent fraction"));
    const char *mixed[] = {"a\n46%\n46\n", "a\n46\n46%\n", "a\n46%\n$46\n", "a\n$46\n€46\n"};
    for (size_t i = 0; i < sizeof mixed / sizeof *mixed; i++)
        refuses(predict_on(mixed[i], ""), 1, "in column 'a' is not in the same unit");
    succeeds(predict_on("a\n0\n46%\nNA\n0\n51%\n", ""));
    succeeds(predict_on("a\n5\n$5\n6\n", ""));
}

static void huge_labels_stay_apart(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n1,9007199254740992\n2,9007199254740993\n", ""));
    assert_string_equal(succeeds(predict_on("x\n1\n2\n", "")).out,
                        "prediction\n9007199254740992\n9007199254740993\n");
}

COMMAND_TESTS(cmocka_unit_test(a_declared_decimal_comma_puts_points_in_doubt),
              cmocka_unit_test(a_footer_of_several_rows_is_refused),
              cmocka_unit_test(a_totals_row_is_predicted_but_not_scored),
              cmocka_unit_test(prediction_refuses_mixed_units),
              cmocka_unit_test(huge_labels_stay_apart))
