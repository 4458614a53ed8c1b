/* dtree predict: the right answer on the right row. */
#include "command.h"

#include <string.h>

static const char two_features[] = "x,c,y\n1,u,low\n2,u,low\n8,u,high\n9,v,top\n,,none\n8,v,top\n";

static void assert_predicts(const char *text, const char *flags, const char *expected)
{
    assert_string_equal(succeeds(predict_on(text, flags)).out, expected);
}

static void columns_match_by_name(void **state)
{
    (void)state;
    succeeds(train_on(two_features, ""));
    assert_predicts("extra,C,y,x\nq,u,?,1\nq,v,?,inf\n", "", "prediction\nlow\ntop\n");
    assert_predicts("X,x,c\n1,8,u\n", "", "prediction\nhigh\n");
    refuses(predict_on("xx,c\n1,u\n", ""), 1, "needs a column 'x'; the nearest is 'xx'");
    succeeds(train_on("a,A,y\n1,2,p\n", ""));
    refuses(predict_on("a,b\n1,2\n", ""), 1, "needs a column 'A'");
}

static void rows_with_nothing_in_them_keep_their_place(void **state)
{
    (void)state;
    succeeds(train_on(two_features, ""));
    assert_predicts("x,c\n1,u\n,\n\n8,u\n,\n", "", "prediction\nlow\nnone\nhigh\nnone\n");
    assert_predicts("id,x,c\n1,1,u\n2,,\n,,\n", "--keep id", "prediction,id\nlow,1\nnone,2\n");
    succeeds(train_on("x,y\n1,a\n,b\n", ""));
    assert_predicts("x\r\n1\r\n\r\n\r\n1\r\n\"\"\r\n\r\n", "", "prediction\na\nb\nb\na\nb\n");
    assert_predicts("\n1\n", "--no-header", "prediction\nb\na\n");
}

static void levels_that_look_like_numbers_match(void **state)
{
    (void)state;
    succeeds(train_on("c,y\n01,a\n2.0,b\n3.1,c\n3.10,d\nTrue,e\n", "--categorical c"));
    assert_predicts("c\n1\n1.0\n02\n2\n3.1\n3.10\nTRUE\n", "", "prediction\na\na\nb\nb\nc\nd\ne\n");
    assert_predicts("c;z\n3,10;0\n2,0;0\n", "", "prediction\nd\nb\n");
    succeeds(train_on("c,y\n3.1,a\n3.10,b\npypy,c\npypy,c\n", ""));
    assert_predicts("c\n3.10\n3.1\n", "", "prediction\nb\na\n");
}

static void numeric_classes_are_in_numeric_order(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n1,10\n2,2.0\n3,-1\n", ""));
    assert_predicts("x\n2\n", "--proba", "prediction,p_-1,p_2,p_10\n2,0,1,0\n");
    succeeds(train_on("x,y\n1,10\n2,02\n", ""));
    assert_predicts("x\n2\n", "--proba", "prediction,p_02,p_10\n02,1,0\n");
    succeeds(train_on("x,y\n1,2\n2,02\n", ""));
    assert_predicts("x\n2\n", "--proba", "prediction,p_2\n2,1\n");
}

static void unseen_levels_are_counted(void **state)
{
    (void)state;
    succeeds(train_on("c,y\nu,a\n,b\n", ""));
    outcome run = succeeds(predict_on("c\nw\nu\nw\nz\n", ""));
    assert_string_equal(run.out, "prediction\nb\na\nb\nb\n");
    assert_contains(run.err, "3 rows with an unseen level, treated as missing: 'w' (2), 'z' (1)");
}

static void the_model_remembers_its_missing_words(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n1,a\n5,b\n-200,c\n", "--missing=-200"));
    assert_predicts("x\n-200\n-199\n", "", "prediction\nc\na\n");
}

static void files_without_a_header_never_shift(void **state)
{
    (void)state;
    succeeds(train_on("a,1,0,0\nb,2,0,0\n", "--no-header --target 1 --drop 4"));
    assert_predicts("?,2,0,0\n", "--no-header", "prediction\nb\n");
    assert_predicts("2,0\n1,0\n", "--no-header", "prediction\nb\na\n");
    refuses(predict_on("2,0,0\n", "--no-header"), 1, "3 columns and no header");
}

static void formulas_stay_text(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n1,=1+1\n2,\"a,\"\"b\"\n", ""));
    assert_predicts("x,@k\n1,-5\n2,+A1\n", "--keep 2",
                    "prediction,'@k\n'=1+1,-5\n\"a,\"\"b\",'+A1\n");
}

static void a_long_stream_keeps_its_order(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n0,a\n1,b\n", ""));
    write_file("new.csv", numbered_rows("x,id\n", "0,%d\n1,%d\n", 20000, ""));
    outcome run = succeeds(dtree("predict model.json - --keep id < new.csv"));
    assert_true(strcmp(run.out, numbered_rows("prediction,id\n", "a,%d\nb,%d\n", 20000, "")) == 0);
}

static void bad_input_and_output_are_errors(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n0,0.5\n1,1.5\n", ""));
    assert_predicts("x\n1\n", "", "prediction\n1.5\n");
    refuses(predict_on("x\n1\nabc\n", ""), 1, "line 3: 'abc' in column 'x' is not a number");
    refuses(predict_on("x\n1\n", "--proba"), 2, "regression");
    refuses(predict_on("x\n1\n", "> /dev/full"), 1, "cannot write");
    refuses(dtree("predict new.csv new.csv"), 1, "new.csv");
}

COMMAND_TESTS(cmocka_unit_test(columns_match_by_name),
              cmocka_unit_test(rows_with_nothing_in_them_keep_their_place),
              cmocka_unit_test(levels_that_look_like_numbers_match),
              cmocka_unit_test(numeric_classes_are_in_numeric_order),
              cmocka_unit_test(unseen_levels_are_counted),
              cmocka_unit_test(the_model_remembers_its_missing_words),
              cmocka_unit_test(files_without_a_header_never_shift),
              cmocka_unit_test(formulas_stay_text), cmocka_unit_test(a_long_stream_keeps_its_order),
              cmocka_unit_test(bad_input_and_output_are_errors))
