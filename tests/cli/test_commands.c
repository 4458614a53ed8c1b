/* dtree train and export, and the command line itself. */
#include "command.h"

#include <stdlib.h>
#include <string.h>

static const char steps[] = "x,y\n1,a\n2,a\n3,b\n4,a\n";

static void train_sums_up_the_tree(void **state)
{
    (void)state;
    assert_string_equal(succeeds(train_on(steps, "--max-depth 1 --json")).out,
                        "{\"task\": \"classify\", \"target\": \"y\", \"rows\": 4, \"features\": "
                        "[\"x\"], \"classes\": [\"a\", \"b\"], \"training_accuracy\": 0.75, "
                        "\"leaves\": 2, \"depth\": 1, \"leaf_impurity\": 0.25, "
                        "\"importances\": {\"x\": 1}}\n");
    outcome run = succeeds(dtree("train - < data.csv"));
    assert_contains(run.out, "Leaves             3\n");
    assert_contains(run.out, "x <= 2.5");
    run = succeeds(train_on(numbered_rows("x,y\n", "%d,%d\n", 50, ""), ""));
    assert_null(strstr(run.out, "<="));
}

static void the_task_follows_the_target_or_the_flag(void **state)
{
    (void)state;
    const char *ten = numbered_rows("x,y\n", "%d,%d\n", 10, "");
    assert_contains(train_on(ten, "--json").out, "classify");
    assert_contains(train_on(ten, "--json --task regress").out, "regress");
    const char *eleven = numbered_rows("x,y\n", "%d,%d\n", 11, "");
    assert_contains(train_on(eleven, "--json").out, "regress");
    assert_contains(train_on(eleven, "--json --task classify").out, "classify");
}

static void weights_reach_the_library(void **state)
{
    (void)state;
    const char *text = "x,y,w\n1,<=5,1\n1,<=5,2\n1,>5,1\n";
    const char *cases[][2] = {{"--weights w", "0.75,0.25"},
                              {"--drop w --class-weight '<=5=0.5,>5=3'", "0.25,0.75"},
                              {"--drop w --class-weight balanced", "0.5,0.5"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        succeeds(train_on(text, cases[i][0]));
        assert_contains(predict_on("x\n1\n", "--proba").out, cases[i][1]);
    }
}

static void constraints_reach_the_library(void **state)
{
    (void)state;
    const char *rising = "x,y\n1,0\n2,1\n";
    assert_contains(train_on(rising, "--monotonic x=+1 --json").out, "\"leaves\": 2");
    assert_contains(train_on(rising, "--monotonic x=-1 --json").out, "\"leaves\": 1");
}

static void export_gives_the_model_back(void **state)
{
    (void)state;
    succeeds(train_on(steps, ""));
    char *saved = read_file("model.json");
    assert_string_equal(succeeds(dtree("export - --format json < model.json")).out, saved);
    free(saved);
    refuses(dtree("export model.json > /dev/full"), 1, "cannot write to standard output");
    assert_contains(dtree("export model.json").out, "x <= 3.5");
    assert_null(strstr(succeeds(dtree("export model.json --max-depth 1")).out, "3.5"));
}

static void files_are_never_damaged(void **state)
{
    (void)state;
    succeeds(train_on(steps, ""));
    refuses(dtree("train data.csv -o ./data.csv"), 2, "would overwrite the input");
    refuses(dtree("train - -o data.csv <data.csv"), 2, "would overwrite the input");
    refuses(dtree("export - --format text -o model.json <model.json"), 2,
            "would overwrite the input");
    refuses(dtree("export model.json -o copy.dtb"), 2, "which --format");
    refuses(dtree("splits data.csv --model model.json --drop x"), 2, "--model fixes --drop");
    refuses(train_on("x,y\n1\n", ""), 1, "line 2");
    succeeds(dtree("export model.json"));
}

static void control_characters_never_reach_the_terminal(void **state)
{
    (void)state;
    outcome run = succeeds(train_on("x\x1b,y\x1b\nu\x1b,a\x1b\nv,b\n", ""));
    assert_null(strchr(run.out, '\x1b'));
    assert_null(strchr(run.err, '\x1b'));
    assert_null(strchr(succeeds(dtree("eval model.json data.csv")).out, '\x1b'));
    assert_contains(dtree("eval model.json data.csv --json").out, "\"a\\u001b\"");
}

static void bad_usage_has_status_two(void **state)
{
    (void)state;
    write_file("data.csv", steps);
    const char *cases[][2] = {
        {"", "Usage"},
        {"trian", "the nearest is 'train'"},
        {"train", "takes DATA"},
        {"train data.csv --max_depth 2", "the nearest is --max-depth"},
        {"train data.csv --max-depth", "needs a value"},
        {"train data.csv --json=1", "takes no value"},
        {"train data.csv --criterion gin", "gini"},
        {"train data.csv --task guess", "classify, regress"},
        {"train data.csv --monotonic x=2", "+1, -1 or 0"},
        {"train data.csv --class-weight a", "Yes=2"},
        {"train data.csv --target y --drop y", "cannot be both"},
        {"train data.csv --encoding nonesuch", "iconv -l"},
        {"export data.csv --format pdf", "text"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        refuses(dtree("%s", cases[i][0]), 2, cases[i][1]);
    refuses(dtree("train absent.csv"), 1, "absent.csv");
}

static void help_lists_every_parameter(void **state)
{
    (void)state;
    assert_contains(succeeds(dtree("--version")).out, dt_version());
    assert_contains(succeeds(dtree("--help")).out, "predict");
    assert_contains(succeeds(dtree("predict -h")).out, "Examples:");
    const char *help = succeeds(dtree("train --help")).out;
    for (int32_t i = 0; dt_param_at(i); i++) {
        char flag[64] = "--";
        const char *name = dt_param_at(i)->name;
        for (size_t j = 0; name[j]; j++)
            flag[2 + j] = name[j] == '_' ? '-' : name[j];
        assert_contains(help, flag);
    }
}

COMMAND_TESTS(cmocka_unit_test(train_sums_up_the_tree),
              cmocka_unit_test(the_task_follows_the_target_or_the_flag),
              cmocka_unit_test(weights_reach_the_library),
              cmocka_unit_test(constraints_reach_the_library),
              cmocka_unit_test(export_gives_the_model_back),
              cmocka_unit_test(files_are_never_damaged),
              cmocka_unit_test(control_characters_never_reach_the_terminal),
              cmocka_unit_test(bad_usage_has_status_two),
              cmocka_unit_test(help_lists_every_parameter))
