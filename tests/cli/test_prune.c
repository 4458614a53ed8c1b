/* dtree prune. */
#include "command.h"

#include <stdlib.h>
#include <string.h>

static const char steps[] = "x,y\n1,0.5\n2,1.5\n3,10.5\n4,14.5\n";

static void with_no_goal_it_prints_the_path(void **state)
{
    (void)state;
    succeeds(train_on(steps, ""));
    assert_string_equal(succeeds(dtree("prune model.json")).out, "alpha    leaves  impurity\n"
                                                                 "0             4         0\n"
                                                                 "0.125         3     0.125\n"
                                                                 "2             2     2.125\n"
                                                                 "33.0625       1   35.1875\n");
}

static void each_printed_alpha_gives_its_step(void **state)
{
    (void)state;
    const char *useless = "1001,0.1\n1001,0.7\n1002,0.1\n1002,0.7\n";
    succeeds(train_on(numbered_rows("x,y\n", "%d,%d.%d7\n", 12, useless), ""));
    char *path = strdup(succeeds(dtree("prune model.json")).out);
    assert_contains(path, "e-324 ");
    for (char *line = strchr(path, '\n') + 1; *line; line = strchr(line, '\n') + 1) {
        int length = (int)strcspn(line, " ");
        const char *out = succeeds(dtree("prune model.json --ccp-alpha %.*s", length, line)).out;
        assert_int_equal(strtol(strstr(out, "Leaves") + 6, NULL, 10),
                         strtol(line + length, NULL, 10));
    }
    free(path);
}

static void the_pruned_model_is_the_one_that_training_gives(void **state)
{
    (void)state;
    succeeds(train_on(steps, ""));
    assert_string_equal(succeeds(dtree("prune model.json --max-leaf-nodes 2 -o small.json")).out,
                        "Alpha   2\nLeaves  2 of 4\nDepth   1\n");
    char *small = read_file("small.json");
    assert_string_equal(succeeds(dtree("prune - --ccp-alpha 2 -o - < model.json")).out, small);
    assert_string_equal(succeeds(dtree("train data.csv --ccp-alpha 2 -o -")).out, small);
    free(small);
}

static void bad_goals_are_refused(void **state)
{
    (void)state;
    succeeds(train_on(steps, ""));
    refuses(dtree("prune model.json --ccp-alpha 1 --max-leaf-nodes 2"), 2, "not both");
    refuses(dtree("prune model.json -o small.json"), 2, "how far to prune");
    refuses(dtree("prune model.json --ccp-alpha 1 -o model.json"), 2, "overwrite the input");
    refuses(dtree("prune model.json --ccp-alpha -1"), 2, "a number from 0, not '-1'");
    refuses(dtree("prune model.json --ccp-alpha 0,5"), 2, "a number from 0, not '0,5'");
    refuses(dtree("prune model.json --ccp-alpha 1e999"), 2, "a number from 0");
    refuses(dtree("prune model.json --max-leaf-nodes 0"), 2, "a whole number from 1");
    refuses(dtree("prune model.json --max-leaf-nodes 2.5"), 2, "a whole number from 1");
    refuses(dtree("prune absent.json"), 1, "absent.json");
}

COMMAND_TESTS(cmocka_unit_test(with_no_goal_it_prints_the_path),
              cmocka_unit_test(each_printed_alpha_gives_its_step),
              cmocka_unit_test(the_pruned_model_is_the_one_that_training_gives),
              cmocka_unit_test(bad_goals_are_refused))
