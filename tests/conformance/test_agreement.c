/* Every way to ship a tree gives the library's prediction, exactly, for every row. */
#include "agreement.h"
#include "cli/command.h"
#include "core/random.h"
#include "support/fitting.h"
#include "support/random_tree.h"
#include "support/rules_reader.h"
#include "support/trial.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof *(array)))

static void examine_reloaded(const exam *e, int32_t format, const char *path)
{
    dt_tree *tree = NULL;
    assert_ok(dt_tree_save(e->tree, format, NULL, path, &err));
    assert_ok(dt_tree_load(&tree, path, NULL, &err));
    double *estimate = zeroed(e->width, sizeof *estimate);
    for (int32_t row = 0; row < e->rows; row++) {
        assert_ok(dt_predict_row(tree, exam_row(e, row), e->features, estimate, e->width, &err));
        expect_estimate(e, path, row, estimate);
        if (e->classes) {
            int32_t class_index = -1;
            dt_matrix x = dt_matrix_f64(exam_row(e, row), 1, e->features);
            assert_ok(dt_predict(tree, &x, &class_index, 1, &err));
            expect_class(e, path, row, class_index);
        }
    }
    free(estimate);
    dt_tree_free(tree);
}

static void examine_view(const exam *e, const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    struct stat status;
    assert_int_equal(fstat(fileno(file), &status), 0);
    size_t size = (size_t)status.st_size;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
    assert_true(bytes != MAP_FAILED);
    dt_view view;
    assert_ok(dt_view_open(&view, bytes, size, &err));
    double *estimate = zeroed(e->width, sizeof *estimate);
    for (int32_t row = 0; row < e->rows; row++) {
        int32_t class_index = -1;
        dt_matrix x = dt_matrix_f64(exam_row(e, row), 1, e->features);
        assert_ok(dt_view_predict(&view, &x, estimate, e->width, e->classes ? &class_index : NULL,
                                  e->classes != NULL, &err));
        expect_estimate(e, "the view", row, estimate);
        if (e->classes)
            expect_class(e, "the view", row, class_index);
    }
    free(estimate);
    munmap(bytes, size);
    fclose(file);
}

static void examine_rules(const exam *e)
{
    char *text = tree_as_text(e->tree, DT_FORMAT_RULES, NULL);
    rule_set *rules = rules_read(text, e->tree);
    for (int32_t row = 0; row < e->rows; row++) {
        double prediction = rules_predict(rules, exam_row(e, row));
        if (e->classes)
            expect_class(e, "the rules", row, (int32_t)prediction);
        else
            expect_estimate(e, "the rules", row, &prediction);
    }
    rules_free(rules);
    free(text);
}

/* Frees the tree. */
static void examine(dt_tree *tree, const double *rows, int32_t count)
{
    exam e = exam_new(tree, rows, count);
#ifndef DTI_NO_JSON
    examine_reloaded(&e, DT_FORMAT_JSON, "model.json");
#endif
    examine_reloaded(&e, DT_FORMAT_BINARY, "model.bin");
    examine_view(&e, "model.bin");
    examine_rules(&e);
    examine_c(&e);
    examine_sqlite(&e);
    examine_postgres(&e);
    exam_free(&e);
    dt_tree_free(tree);
}

static void examine_on(dt_tree *tree, const table *t)
{
    double *rows = zeroed((int64_t)t->rows * t->features, sizeof *rows);
    for (int32_t row = 0; row < t->rows; row++)
        for (int32_t i = 0; i < t->features; i++)
            rows[row * t->features + i] = table_column(t, i)[row];
    examine(tree, rows, t->rows);
    free(rows);
}

/* Frees the table. */
static void fit_and_examine(table t, const char *settings)
{
    examine_on(fit_table(&t, settings), &t);
    table_free(&t);
}

static void public_tables_agree(void **state)
{
    (void)state;
    fit_and_examine(table_read_public("clean", "adult", READ_ALL), "");
    fit_and_examine(table_read_public("clean", "bank", READ_ALL), "algorithm=c45");
    fit_and_examine(table_read_public("clean", "mushroom", READ_ALL), "algorithm=id3");
    fit_and_examine(table_read_public("clean", "votes", READ_ALL), "prune=cv");
    fit_and_examine(table_read_public("clean", "letter", READ_ALL), "smoothing=5 max_depth=12");
    fit_and_examine(table_read_public("clean", "housing", READ_REGRESSION), "min_samples_leaf=7");
    fit_and_examine(table_read_public("clean", "car", READ_ALL), "max_depth=0");
    fit_and_examine(table_read_public("clean", "abalone", READ_REGRESSION), "max_depth=0");
}

static bool trial_agrees(trial *t)
{
    examine_on(fit_table(&t->data, t->settings), &t->data);
    return true;
}

static void random_tables_agree(void **state)
{
    (void)state;
    const int traits[] = {0,
                          MESSY,
                          MESSY | WITH_C45,
                          MESSY | WITH_PRUNING,
                          MESSY | WITH_GAIN_RATIO | WITH_LIMITS,
                          MESSY | TWO_CLASSES | WITH_MONOTONIC | WITH_CLASS_WEIGHTS,
                          MESSY | REGRESSION,
                          MESSY | REGRESSION | WITH_POISSON};
    for (int32_t i = 0; i < COUNT(traits); i++)
        run_trials((trial_plan){6, 20, 600, traits[i]}, trial_agrees);
}

static void trees_with_every_kind_of_node_agree(void **state)
{
    (void)state;
    double rows[1000 * RANDOM_FEATURES];
    for (uint64_t seed = 0; seed < 6; seed++) {
        for (int32_t i = 0; i < COUNT(rows); i++)
            rows[i] = random_value(dti_draw(seed, (uint64_t)i));
        dt_tree *tree = random_tree(seed, (tree_shape){60, seed % 2 ? 3 : 0, true, seed > 3});
        if (seed < 2)
            build_for_cortex_m0(tree);
        examine(tree, rows, COUNT(rows) / RANDOM_FEATURES);
    }
}

static void a_tree_19999_deep_agrees(void **state)
{
    (void)state;
    table t = table_new(20000, 1, 2);
    for (int32_t row = 0; row < t.rows; row++) {
        t.values[row] = row;
        t.targets[row] = row % 2;
    }
    dt_tree *tree = fit_table(&t, "");
    assert_int_equal(dt_tree_depth(tree), 19999);
    examine_on(tree, &t);
    table_free(&t);
}

/* A balanced tree nests deepest. This one passes the level where the SQL stops opening CASEs. */
static void a_balanced_tree_agrees(void **state)
{
    (void)state;
    table t = table_new(1 << 16, 1, 0);
    for (int32_t row = 0; row < t.rows; row++)
        t.values[row] = t.targets[row] = row;
    dt_tree *tree = fit_table(&t, "");
    char *query = tree_as_text(tree, DT_FORMAT_SQL, NULL);
    assert_non_null(strstr(query, " AND "));
    free(query);
    examine_on(tree, &t);
    table_free(&t);
}

/* Pairs of neighbouring doubles, so that the lower of each is a threshold. About one shortest
 * decimal in a few thousand is one that SQLite 3.40 misreads, and so are many tiny ones. */
static void numbers_of_every_size_agree(void **state)
{
    (void)state;
    const double edges[] = {0, DBL_TRUE_MIN * 2, DBL_MIN, -DBL_MAX, 0x1p53, 0x1p63, 1e20, 0.002877};
    for (uint64_t seed = 0; seed < 30; seed++) {
        table t = table_new(400, 1, 0);
        for (int32_t row = 0; row < t.rows; row++) {
            uint64_t draw = dti_draw(seed, (uint64_t)row);
            double fraction = (double)(draw >> 11) * 0x1p-52 - 1;
            t.targets[row] = fraction;
            if (row % 2)
                t.values[row] = nextafter(t.values[row - 1], INFINITY);
            else if (row / 2 < COUNT(edges))
                t.values[row] = edges[row / 2];
            else
                t.values[row] = ldexp(fraction, (int)(draw % 2090) - 1070);
        }
        fit_and_examine(t, "");
    }
}

static void awkward_names_stay_text(void **state)
{
    (void)state;
    const char *names[] = {"it's",   "say \"hi\"", "back\\slash\\", "*/ x /*", "why?\?/",
                           "a\r\nb", "年龄 ü",     "'); -- `@`",    "a, {b}",  " <&> %s\t1",
                           "select", "prediction", "NULL",          "t",       "x and y <= 3"};
    enum { N = COUNT(names) };
    static char long_name[5000];
    memset(long_name, '\'', sizeof long_name - 1);
    const char *levels[N];
    memcpy((void *)levels, (const void *)names, sizeof levels);
    levels[N - 2] = long_name;

    table t = table_new(300, N, N);
    for (int32_t i = 0; i < t.rows * N; i++)
        t.values[i] = (double)(dti_draw(1, (uint64_t)i) % N);
    for (int32_t row = 0; row < t.rows; row++)
        t.targets[row] = row % N;
    dt_dataset *data = table_dataset(&t);
    assert_ok(dt_dataset_set_feature_names(data, names, N, &err));
    assert_ok(dt_dataset_set_target_name(data, names[7], &err));
    assert_ok(dt_dataset_declare_classes(data, names, N, &err));
    for (int32_t i = 0; i < N; i += 2)
        assert_ok(dt_dataset_set_levels(data, i, i == 0 ? levels : names, N, &err));
    for (int32_t multiway = 0; multiway < 2; multiway++) {
        dt_params *params = params_from(multiway ? "algorithm=id3" : "", NULL);
        dt_tree *tree = NULL;
        assert_ok(dt_fit(&tree, data, params, &err));
        build_for_cortex_m0(tree);
        examine_on(tree, &t);
        dt_params_free(params);
    }
    dt_dataset_free(data);
    table_free(&t);
}

COMMAND_TESTS(cmocka_unit_test(public_tables_agree), cmocka_unit_test(random_tables_agree),
              cmocka_unit_test(trees_with_every_kind_of_node_agree),
              cmocka_unit_test(a_tree_19999_deep_agrees), cmocka_unit_test(a_balanced_tree_agrees),
              cmocka_unit_test(numbers_of_every_size_agree),
              cmocka_unit_test(awkward_names_stay_text))
