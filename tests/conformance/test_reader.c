/* Public files, byte for byte as published, read rightly by the command. */
#include "cli/command.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct published {
    const char *name, *reading_flags, *flags;
    int rows, classes, numeric, categorical;
    const char *root; /* the first feature asked about, if that is known */
};

/* Absolute, because the tests run in a scratch folder. */
static char *data;

static void assert_schema(const struct published *file)
{
    dt_tree *tree = NULL;
    assert_ok(dt_tree_load(&tree, "model.json", NULL, &err));
    int numeric = 0;
    for (int32_t i = 0; i < dt_tree_feature_count(tree); i++)
        numeric += dt_tree_level_count(tree, i) < 0;
    assert_int_equal(numeric, file->numeric);
    assert_int_equal(dt_tree_feature_count(tree) - numeric, file->categorical);
    assert_int_equal(dt_tree_class_count(tree), file->classes);
    dt_node root;
    assert_ok(dt_tree_node(tree, 0, &root, &err));
    assert_int_equal(root.rows, file->rows);
    if (file->root)
        assert_string_equal(dt_tree_feature_name(tree, root.feature), file->root);
    dt_tree_free(tree);
}

static void trains_and_predicts(void **state)
{
    const struct published *file = *state;
    succeeds(dtree("train '%s/%s' %s %s -o model.json", data, file->name, file->reading_flags,
                   file->flags));
    assert_schema(file);
    outcome run =
        succeeds(dtree("predict model.json '%s/%s' %s", data, file->name, file->reading_flags));
    assert_null(strstr(run.err, "unseen"));
    int lines = 0;
    for (const char *at = run.out; (at = strchr(at, '\n')); at++)
        lines++;
    assert_int_equal(lines, file->rows + 1);
}

/* The strings of a JSON text in turn. These files use no escapes but \n, \r and \". */
static const char *next_string(const char *at, char out[100])
{
    at = strchr(at, '"');
    if (!at)
        return NULL;
    for (at++; *at != '"'; at++) {
        bool escaped = *at == '\\';
        at += escaped;
        *out++ = (char)(escaped && *at == 'n' ? '\n' : escaped && *at == 'r' ? '\r' : *at);
    }
    *out = '\0';
    return at + 1;
}

static void write_field(FILE *out, const char *text)
{
    const char *quote = strpbrk(text, ",\"\n") ? "\"" : "";
    fputs(quote, out);
    for (; *text; text++)
        fprintf(out, *text == '"' ? "\"%c" : "%c", *text);
    fputs(quote, out);
}

/* A one-leaf model on the first column lets `predict --keep` show each column as it was read. */
static void assert_column(const char *name, const char *json, const char *column)
{
    char key[100], value[100], *expected = NULL;
    size_t size;
    next_string(json, key);
    FILE *out = open_memstream(&expected, &size);
    assert_non_null(out);
    fprintf(out, "%s,label\n", key);
    fputs("any,p\n", out);
    fflush(out);
    succeeds(train_on(expected, ""));
    rewind(out);
    fprintf(out, "prediction,%s\n", column);
    while ((json = next_string(json, key)) && (json = next_string(json, value))) {
        if (strcmp(key, column) != 0)
            continue;
        fputs("p,", out);
        write_field(out, value);
        fputc('\n', out);
    }
    fclose(out);
    outcome run =
        dtree("predict model.json '%s/raw/csv-spectrum/csvs/%s.csv' --keep %s", data, name, column);
    assert_string_equal(succeeds(run).out, expected);
    free(expected);
}

static void csv_spectrum_reads_as_its_json_says(void **state)
{
    (void)state;
    const char *names[] = {"comma_in_quotes",
                           "empty",
                           "empty_crlf",
                           "escaped_quotes",
                           "json",
                           "newlines",
                           "newlines_crlf",
                           "quotes_and_newlines",
                           "simple",
                           "simple_crlf",
                           "utf8"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char *path = NULL, key[100], value[100];
        assert_true(asprintf(&path, "%s/raw/csv-spectrum/json/%s.json", data, names[i]) > 0);
        char *json = read_file(path);
        int cells = 0;
        for (const char *at = json; (at = next_string(at, key)) && (at = next_string(at, value));
             cells++)
            assert_column(names[i], json, key);
        assert_true(cells >= 2);
        free(json);
        free(path);
    }
}

#define FILE_TEST(name, ...)                                                                       \
    {                                                                                              \
        name, trains_and_predicts, NULL, NULL, &(struct published)                                 \
        {                                                                                          \
            name, __VA_ARGS__                                                                      \
        }                                                                                          \
    }

int main(void)
{
    const char *given = getenv("DTREE_DATA");
    data = given ? realpath(given, NULL) : NULL;
    if (!data) {
        fputs("DTREE_DATA must name the folder of public tables\n", stderr);
        return 1;
    }
    const struct CMUnitTest tests[] = {
        FILE_TEST("raw/adult.data", "--no-header", "", 32561, 2, 6, 8, NULL),
        FILE_TEST("raw/bank.csv", "", "", 4521, 2, 7, 9, NULL),
        FILE_TEST("raw/titanic-train.csv", "", "--target Survived", 891, 2, 5, 2, "Sex"),
        FILE_TEST("raw/AirQualityUCI.csv", "", "--target 'C6H6(GT)'", 9357, 0, 12, 1, NULL),
        FILE_TEST("raw/students-dropout.csv", "", "", 4424, 3, 36, 0, NULL),
        FILE_TEST("raw/higgs-test.tsv", "--no-header", "--target 1", 500, 2, 28, 0, NULL),
        FILE_TEST("raw/Social_Network_Ads_5col.csv", "", "", 400, 2, 2, 1, NULL),
        FILE_TEST("raw/house-votes-84.data", "", "--target Class", 435, 2, 0, 16, NULL),
        FILE_TEST("clean/car.csv", "", "", 1728, 4, 0, 6, NULL),
        cmocka_unit_test(csv_spectrum_reads_as_its_json_says),
    };
    int failures = cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
    free(data);
    return failures;
}
