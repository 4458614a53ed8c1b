/* The exports that people read: a textbook tree's rules, and pictures drawn by Graphviz itself. */
#include "../cli/command.h"
#include "../support/rules_reader.h"
#include "../support/table.h"
#include "tree/tree.h"

#include <stdlib.h>
#include <string.h>

static char *ads;

static int count(const char *text, const char *part)
{
    int found = 0;
    for (; (text = strstr(text, part)); text++)
        found++;
    return found;
}

/* The SVG of model.json, which must cause no warning. */
static const char *drawn(const char *flags)
{
    succeeds(dtree("export model.json --format dot -o tree.dot %s", flags));
    outcome run = succeeds(dtree("--version && dot -Tsvg tree.dot >stdout 2>stderr"));
    assert_string_equal(run.err, "");
    return run.out;
}

static void the_advertising_tree_of_four_leaves_is_three_rules(void **state)
{
    (void)state;
    succeeds(train_on(ads, "--criterion entropy --max-depth 2"));
    assert_string_equal(
        succeeds(dtree("export model.json --format rules")).out,
        "if Age <= 44.5 and EstimatedSalary <= 90500 then Purchased = 0 (support 176 rows, 58.7%; "
        "confidence 96%; may be missing: Age, EstimatedSalary)\n"
        "if Age <= 44.5 and EstimatedSalary > 90500 then Purchased = 1 (support 39 rows, 13%; "
        "confidence 84.6%; may be missing: Age)\n"
        "if Age > 44.5 then Purchased = 1 (support 85 rows, 28.3%; confidence 83.5%)\n");
}

static void every_node_is_drawn_down_to_the_depth_limit(void **state)
{
    (void)state;
    succeeds(train_on(ads, "--criterion entropy"));
    const char *svg = drawn("");
    assert_int_equal(count(svg, "class=\"node\""), 103);
    assert_int_equal(count(svg, "class=\"edge\""), 102);
    assert_int_equal(count(svg, "stroke-dasharray"), 0);
    svg = drawn("--max-depth 1");
    assert_int_equal(count(svg, "class=\"node\""), 3);
    assert_int_equal(count(svg, "stroke-dasharray"), 2);
    assert_contains(svg, "\u2264 44.5");
    assert_contains(svg, ">83.5%; 85 rows<");
}

static void values_are_shaded_and_long_lists_shortened(void **state)
{
    (void)state;
    succeeds(train_on(numbered_rows("x,y\n", "a%d,0.5\n", 100, "b,2.5\n"), "--categorical x"));
    const char *svg = drawn("");
    assert_contains(svg, "and 94 more");
    assert_contains(svg, ">y: 2.5<");
    assert_int_equal(count(svg, "fill=\"#338ec1\""), 1);
}

static void awkward_names_stay_text(void **state)
{
    (void)state;
    succeeds(train_on("<b>&amp;\\N,\"a \"\"y\"\"\"\n"
                      "\"x\ny\",\u732b\n"
                      "end\\,*/ then (\n"
                      "\"\"\"];}\",missing\n",
                      "--categorical-split multiway"));
    const char *svg = drawn("");
    const char *parts[] = {
        ">&lt;b&gt;&amp;amp;\\\\N?<", "x\\u000ay", "end\\\\", "\u732b", "*/ then (",
        "&quot;\\&quot;];}&quot;"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        assert_contains(svg, parts[i]);
    assert_int_equal(count(svg, "class=\"node\""), 4);

    dt_tree *tree = NULL;
    assert_ok(dt_tree_load(&tree, "model.json", NULL, &err));
    rule_set *rules = rules_read(succeeds(dtree("export model.json --format rules")).out, tree);
    assert_int_equal(rules_count(rules), 3);
    for (int32_t level = 0; level < 3; level++) {
        double row = level;
        int32_t leaf = 1 + dti_branch(tree, tree->nodes, row);
        assert_same_double(rules_predict(rules, &row), tree->nodes[leaf].predicted_class);
    }
    rules_free(rules);
    dt_tree_free(tree);
}

static void a_long_name_is_wrapped_and_cut_between_characters(void **state)
{
    (void)state;
    succeeds(train_on(numbered_rows("", "\u732b", 200, ",y\n1,a\n2,b\n"), ""));
    const char *svg = drawn("");
    assert_int_equal(count(svg, "\u732b"), 80);
    assert_int_equal(count(svg, ">\u732b"), 2);
    assert_contains(svg, "\u732b...?<");
}

int main(void)
{
    ads = read_public_text("worked", "ads-train", "csv");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_advertising_tree_of_four_leaves_is_three_rules),
        cmocka_unit_test(every_node_is_drawn_down_to_the_depth_limit),
        cmocka_unit_test(values_are_shaded_and_long_lists_shortened),
        cmocka_unit_test(awkward_names_stay_text),
        cmocka_unit_test(a_long_name_is_wrapped_and_cut_between_characters)};
    int failures = cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
    free(ads);
    return failures;
}
