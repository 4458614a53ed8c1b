/* Fits seeded tables of several kinds, and writes each tree as JSON, binary and a description.
 * Usage, from the project's root: write_models FOLDER small|large
 *
 * Every port must write the same large models, so the tables use exact arithmetic alone. Small ones
 * are for storing, when there is a new format version. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/random.h"
#include "support/check.h"
#include "support/description.h"
#include "support/fitting.h"

enum { CATEGORIES = 1, MISSING = 2, WEIGHTS = 4, FLOAT32 = 8, NOTES = 16 };
enum { NUMBERS = 3, FEATURES = 5, FEW_LEVELS = 4, MANY_LEVELS = 14 };
/* BINNED rows are enough for the binned search, whatever the target. */
enum { SMALL = 60, MEDIUM = 1500, BINNED = 20000 };

typedef struct kind {
    const char *name;
    int32_t classes, traits, rows;
    const char *settings;
} kind;

static const kind kinds[] = {
    {"numeric", 2, FLOAT32, BINNED, "max_depth=12 threads=2"},
    {"categories", 3, CATEGORIES, BINNED, "criterion=entropy max_depth=6"},
    {"multiway", 3, CATEGORIES, MEDIUM, "algorithm=id3 max_depth=3"},
    {"c45", 2, CATEGORIES | MISSING | WEIGHTS, BINNED, "algorithm=c45 max_depth=6"},
    {"missing", 3, CATEGORIES | MISSING, MEDIUM, "max_leaf_nodes=12 smoothing=2.5"},
    {"regression", 0, CATEGORIES | MISSING | WEIGHTS, BINNED, "max_depth=7 min_samples_leaf=4"},
    {"poisson", 0, WEIGHTS, BINNED, "criterion=poisson max_depth=7 min_samples_leaf=4"},
    {"monotonic", 0, 0, MEDIUM, "monotonic:age=1 monotonic:debt=-1 min_samples_leaf=4"},
    {"class_weights", 3, WEIGHTS, MEDIUM, "weight:high=2.5 weight:low=0.1 min_samples_leaf=3"},
    {"notes", 2, NOTES, MEDIUM,
     "class_weight=balanced max_features=log2 min_samples_leaf=0.05 seed=18446744073709551615"},
    {"cv", 0, MISSING, MEDIUM, "prune=cv_1se cv_folds=4 min_samples_leaf=3"},
    {"tuned", 3, CATEGORIES | MISSING | WEIGHTS, MEDIUM, "tune=true cv_folds=3"},
};

static double draw_below(uint64_t seed, int32_t index, uint64_t bound)
{
    return (double)(dti_draw(seed, (uint64_t)index) % bound);
}

static void fill_row(table *t, int32_t row, int32_t traits, uint64_t seed)
{
    /* Eighths let rows.csv meet thresholds exactly; the third number has more values than bins. */
    const double x[FEATURES] = {draw_below(seed, 0, 64) / 8, draw_below(seed, 1, 64) / 8 - 4,
                                draw_below(seed, 2, 1 << 23) / (1 << 20),
                                draw_below(seed, 3, FEW_LEVELS), draw_below(seed, 4, MANY_LEVELS)};
    double score = x[0] - x[1] + x[2] / 2 + 4 * ((int32_t)x[3] % 2) + (int32_t)x[4] % 3 * 2 +
                   draw_below(seed, 5, 1024) / 256 + 4;
    t->targets[row] = t->classes ? (score > 15) + (t->classes > 2 && score > 19) : score;
    if (t->weights)
        t->weights[row] = draw_below(seed, 6, 30) / 10;
    for (int32_t i = 0; i < FEATURES; i++) {
        bool missing = traits & MISSING && draw_below(seed, 7 + i, 8) == 0;
        table_column(t, i)[row] = missing ? (double)NAN : x[i];
    }
}

static table table_for(const kind *k, int32_t rows, uint64_t seed)
{
    table t = table_new(rows, FEATURES, k->classes);
    if (k->traits & WEIGHTS)
        table_add_weights(&t);
    for (int32_t row = 0; row < rows; row++)
        fill_row(&t, row, k->traits, dti_draw(seed, (uint64_t)row));
    if (k->traits & FLOAT32)
        table_narrow(&t);
    return t;
}

static dt_tree *fit_kind(const kind *k, table *t)
{
    static const char *const features[] = {"age", "debt", "größe", "home \"type\"", "region"};
    static const char *const homes[] = {"flat", "house, large", "a\\b", "船"};
    static const char *const classes[] = {"low", "high", "very high"};
    dt_dataset *d = table_dataset(t);
    assert_ok(dt_dataset_set_feature_names(d, features, FEATURES, &err));
    assert_ok(dt_dataset_set_target_name(d, "risk", &err));
    if (k->classes)
        assert_ok(dt_dataset_declare_classes(d, classes, k->classes, &err));
    if (k->traits & CATEGORIES) {
        assert_ok(dt_dataset_set_levels(d, NUMBERS, homes, FEW_LEVELS, &err));
        assert_ok(dt_dataset_set_levels(d, NUMBERS + 1, NULL, MANY_LEVELS, &err));
    }
    dt_params *p = params_from(k->settings, NULL);
    dt_tree *tree = NULL;
    assert_ok(dt_fit(&tree, d, p, &err));
    if (k->traits & NOTES) {
        assert_ok(dt_tree_set_note(tree, "purpose", "two lines,\n\"quoted\" and naïve", &err));
        assert_ok(dt_tree_set_note(tree, "empty", "", &err));
    }
    dt_params_free(p);
    dt_dataset_free(d);
    return tree;
}

static void write_files(const dt_tree *tree, const char *folder, const char *name)
{
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s.dtb", folder, name);
    assert_ok(dt_tree_save(tree, DT_FORMAT_BINARY, NULL, path, &err));
#ifndef DTI_NO_JSON
    (void)snprintf(path, sizeof path, "%s/%s.json", folder, name);
    assert_ok(dt_tree_save(tree, DT_FORMAT_JSON, NULL, path, &err));
#endif
    (void)snprintf(path, sizeof path, "%s/%s.txt", folder, name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    describe_tree(file, tree);
    assert_int_equal(fclose(file), 0);
}

static void write_every_kind(void **state)
{
    char **arguments = *state;
    bool small = strcmp(arguments[2], "small") == 0;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        table t = table_for(&kinds[i], small ? SMALL : kinds[i].rows, i);
        dt_tree *tree = fit_kind(&kinds[i], &t);
        assert_true(dt_tree_leaf_count(tree) > 1);
        write_files(tree, arguments[1], kinds[i].name);
        dt_tree_free(tree);
        table_free(&t);
    }
}

int main(int count, char **arguments)
{
    if (count != 3) {
        print_error("usage: write_models FOLDER small|large\n");
        return 2;
    }
    /* cmocka reports a failed assertion only inside a test. */
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(write_every_kind, arguments)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
