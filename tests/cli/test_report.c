/* dtree report. */
#include "command.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const char loans[] = "age,job,paid\n20,a,no\n30,b,no\n40,a,yes\n50,b,yes\n";

static const char *page_of(const char *data, const char *flags)
{
    return succeeds(dtree("report model.json %s -o - %s", data, flags)).out;
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    size_t length = strlen(part);
    for (; *text; text++)
        count += *text == *part && strncmp(text, part, length) == 0;
    return count;
}

static void assert_file_holds(const char *name, const char *text)
{
    char *held = read_file(name);
    assert_string_equal(held, text);
    free(held);
}

static void the_figures_are_those_worked_out_by_hand(void **state)
{
    (void)state;
    succeeds(train_on(loans, ""));
    write_file("new.csv", "age,job,paid\n20,a,no\n21,a,yes\n22,a,yes\n60,c,yes\n61,,maybe\n");
    const char *page = page_of("new.csv", "--by job");
    assert_contains(page, "right for <b>40.0%</b>. Always answering <q>yes</q> would be right for "
                          "60.0%");
    assert_contains(page, "age &#60;= 35</div><div class=box><b>no</b> 100.0% <small>2 rows");
    assert_contains(page, "2 rules in all");
    assert_contains(page, "<th scope=row>age<td>100.0%");
    assert_contains(page, "1 feature of no importance");
    assert_contains(page, "treated as missing: <q>job</q> in 1 row.");
    assert_contains(page, "does not know the label of 1 row");
    assert_contains(page, "<th scope=row>yes<td style=\"--tint:0.67\">2<td class=right");
    assert_contains(page, "<th scope=row>yes<td>3<td>50.0%<td>33.3%<td>40.0%");
    assert_contains(page, "<th scope=row>a<td>3<td>2<td>66.7%");
    assert_contains(page, "<em>Missing</em><td>1<td>1<td>100.0%");
    assert_contains(page, "<th scope=row>1<td>0.5<td>0.5\n");
    assert_int_equal(count_of(page, "<h3>Outline"), 0);
}

static void regression_has_its_own_scores(void **state)
{
    (void)state;
    succeeds(train_on("x,g,y\n1,a,0.5\n2,a,1.5\n3,b,10.5\n4,b,14.5\n", "--max-depth 1"));
    const char *page = page_of("data.csv", "--by g");
    assert_contains(page, "off by <b>1.25</b>");
    assert_contains(page, "<b>12.5</b> <small>2 rows");
    assert_contains(page, "<th scope=row>b<td>2<td>0<td>2<td>2<");
    assert_contains(page, "max_depth<dd>1\n");
    assert_int_equal(count_of(page, "Confusion"), 0);
}

static void a_single_leaf_has_a_page(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n1,a\n2,a\n", ""));
    const char *page = page_of("data.csv", "");
    assert_contains(page, "1 leaf, depth 0");
    assert_int_equal(count_of(page, "nan"), 0);
}

static void only_a_cross_validated_model_has_a_band(void **state)
{
    (void)state;
    const char *rows = numbered_rows("x,y\n", "%d,%d.%d7\n", 40, "");
    succeeds(train_on(rows, "--numeric x"));
    assert_int_equal(count_of(page_of("data.csv", ""), "<polygon"), 0);
    succeeds(train_on(rows, "--numeric x --prune cv"));
    assert_int_equal(count_of(page_of("data.csv", ""), "<polygon"), 1);
}

static void users_text_stays_text(void **state)
{
    (void)state;
    succeeds(train_on("<x>f,<x>t\n<x>a,<x>&1\n<x>a,<x>&1\n<x>b,<x>'\x1b\n<x>b,<x>'\x1b\n",
                      "--missing '<x>note'"));
    assert_int_equal(symlink("data.csv", "<x>\xff.csv"), 0);
    const char *page = page_of("'<x>\xff.csv'", "--by 1");
    assert_int_equal(count_of(page, "<x"), 0);
    assert_contains(page, "<title>Decision tree for &#60;x&#62;t</title>");
    assert_contains(page, "<b>&#60;x&#62;&#38;1</b>");
    assert_contains(page, "&#60;x&#62;&#39;\\x1b");
    assert_contains(page, "&#60;x&#62;note");
    assert_contains(page, "&#60;x&#62;\\xff.csv");
    assert_contains(page, "default-src 'none'");
}

static void a_deep_tree_stays_within_what_browsers_nest(void **state)
{
    (void)state;
    succeeds(train_on(numbered_rows("x,y\n", "%d,a\n%d.5,b\n", 1100, ""), "--numeric x"));
    const char *page = page_of("data.csv", "");
    assert_contains(page, "2,200 leaves, depth 2,199");
    assert_contains(page, "2,196 leaves not shown");
    assert_contains(page, "Only the top 201 of 4,399 nodes");
    assert_contains(page, "Only the first 2,000 rules");
    assert_true(count_of(page, "<details") < 110);
    assert_int_equal(count_of(page, "<details"), count_of(page, "</details>"));
}

static void a_wide_tree_of_many_classes_says_what_is_left_out(void **state)
{
    (void)state;
    const char *rows = numbered_rows("x,y\n", "level%d,class%d\n", 300, "");
    succeeds(train_on(rows, "--categorical x --algorithm id3"));
    write_file("new.csv", "x,y\nlevel1,class2\nlevel3,class4\nlevel3,class4\n");
    const char *page = page_of("new.csv", "");
    assert_contains(page, "276 more branches not shown");
    assert_contains(page, "The whole tree is here");
    assert_int_equal(count_of(page, "<details open>"), 0);
    assert_contains(page, "class4<td>class3<td>2\n<tr><th scope=row>class2<td>class1<td>1\n");
}

static void long_text_is_cut_between_characters(void **state)
{
    (void)state;
    char *rows = strdup(numbered_rows("x,y", "é", 400, "\n1,a\n2,b\n"));
    succeeds(train_on(rows, ""));
    free(rows);
    assert_contains(page_of("data.csv", ""), "éé… [cut short]</h1>");
}

static void the_inputs_are_never_overwritten(void **state)
{
    (void)state;
    succeeds(train_on(loans, ""));
    assert_int_equal(symlink("data.csv", "alias.html"), 0);
    refuses(dtree("report model.json data.csv"), 2, "-o FILE.html");
    refuses(dtree("report model.json data.csv -o ./model.json"), 2, "overwrite the input");
    refuses(dtree("report model.json data.csv -o alias.html"), 2, "overwrite the input");
    refuses(dtree("report model.json - -o data.csv < data.csv"), 2, "overwrite the input");
    assert_file_holds("data.csv", loans);
}

static void a_failure_leaves_the_old_page(void **state)
{
    (void)state;
    succeeds(train_on(loans, ""));
    assert_int_equal(mkdir("pages", 0700), 0);
    write_file("pages/old.html", "old");
    refuses(dtree("report model.json data.csv -o pages/old.html --by absent"), 1, "no column");
    refuses(dtree("report model.json data.csv -o absent/new.html"), 1, "absent/new.html");

    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, before.rlim_max}), 0);
    outcome cut_off = dtree("report model.json data.csv -o pages/old.html");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);
    refuses(cut_off, 1, "cannot write pages/old.html");

    assert_file_holds("pages/old.html", "old");
    assert_int_equal(unlink("pages/old.html"), 0);
    assert_int_equal(rmdir("pages"), 0); /* so no temporary file was left */
}

static void a_replaced_page_keeps_its_link_and_permissions(void **state)
{
    (void)state;
    succeeds(train_on(loans, ""));
    write_file("private.html", "old");
    assert_int_equal(chmod("private.html", 0640), 0);
    assert_int_equal(symlink("private.html", "link.html"), 0);
    succeeds(dtree("report model.json data.csv -o link.html"));
    assert_file_holds("private.html", page_of("data.csv", ""));
    struct stat status;
    assert_int_equal(stat("private.html", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

static void class_weights_and_constraints_are_shown(void **state)
{
    (void)state;
    succeeds(
        train_on("x,z,y\n1,1,a\n2,3,b\n3,2,b\n", "--class-weight a=2.5 --monotonic x=+1,z=-1"));
    const char *page = page_of("data.csv", "");
    assert_contains(page, "weight of class a<dd>2.5");
    assert_contains(page, "monotonic in x<dd>rising");
    assert_contains(page, "monotonic in z<dd>falling");
}

static void a_page_sent_to_a_descriptor_keeps_what_was_there(void **state)
{
    (void)state;
    succeeds(train_on(loans, ""));
    write_file("log", "earlier\n");
    succeeds(dtree("report model.json data.csv -o /dev/fd/3 3>>log"));
    char *log = read_file("log");
    assert_contains(log, "earlier\n<!");
    free(log);
}

COMMAND_TESTS(cmocka_unit_test(a_page_sent_to_a_descriptor_keeps_what_was_there),
              cmocka_unit_test(class_weights_and_constraints_are_shown),
              cmocka_unit_test(the_figures_are_those_worked_out_by_hand),
              cmocka_unit_test(regression_has_its_own_scores),
              cmocka_unit_test(a_single_leaf_has_a_page),
              cmocka_unit_test(only_a_cross_validated_model_has_a_band),
              cmocka_unit_test(users_text_stays_text),
              cmocka_unit_test(a_deep_tree_stays_within_what_browsers_nest),
              cmocka_unit_test(a_wide_tree_of_many_classes_says_what_is_left_out),
              cmocka_unit_test(long_text_is_cut_between_characters),
              cmocka_unit_test(the_inputs_are_never_overwritten),
              cmocka_unit_test(a_failure_leaves_the_old_page),
              cmocka_unit_test(a_replaced_page_keeps_its_link_and_permissions))
