/* The choices come first and the cells last, row by row, so a longer input is a longer table. */
#include "fuzz/problem.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_ROWS = 160, MOST_FEATURES = 5, NAME_SIZE = 48 };

/* How a column's bytes become values. */
enum style { FEW, WHOLE, TENTHS, NEIGHBOURS, MAGNITUDES, EXTREME, LEVELS, MANY_LEVELS, STYLES };

typedef struct column {
    enum style style;
    uint8_t bytes[MOST_ROWS];
} column;

/* NOLINTBEGIN(misc-misleading-bidirectional): one name is an escaped right-to-left override. */
static const char *const odd_names[] = {
    "a",   "b",    "it's", "\"q\"",        "back\\", "*/ /*", "?\?/",   "two\nlines",
    " x ", "%s%n", "<b>&", "\xe2\x80\xae", "`t`",    "--;",   "{a, b}", "caf\xc3\xa9",
    "1",   "1.0",  "NaN",  "missing",      "\t\x7f", "A",     "select", "\xf0\x9f\x8c\xb3"};
/* NOLINTEND(misc-misleading-bidirectional) */

static const char *name_of(unsigned index, char buffer[NAME_SIZE])
{
    if (index < COUNT(odd_names))
        return odd_names[index];
    snprintf(buffer, NAME_SIZE, "%s%u", odd_names[index % COUNT(odd_names)], index);
    return buffer;
}

static double number_of(enum style style, unsigned byte)
{
    static const double extremes[] = {0,     -0.0,    1,       DBL_TRUE_MIN, DBL_MIN, 1e-300,
                                      1e-99, FLT_MIN, FLT_MAX, 0x1p53,       1e100,   DBL_MAX};
    switch (style) {
    case WHOLE:
        return byte;
    case TENTHS:
        return byte / 10.0 - 3;
    case NEIGHBOURS:
        return 1 + byte * DBL_EPSILON;
    case MAGNITUDES:
        return ldexp(1.1, 2 * (int)byte - 256);
    case EXTREME:
        return extremes[byte % COUNT(extremes)] * (byte < 192 ? 1 : -1);
    default:
        return byte % 4;
    }
}

static void fill_numbers(double *out, const column *from, size_t rows)
{
    for (size_t row = 0; row < rows; row++)
        out[row] = number_of(from->style, from->bytes[row]);
}

typedef struct strings {
    const char *values[MOST_ROWS];
    char buffers[MOST_ROWS][NAME_SIZE];
} strings;

static void fill_strings(strings *out, const column *from, size_t rows, unsigned distinct)
{
    for (size_t row = 0; row < rows; row++)
        out->values[row] = name_of(from->bytes[row] % distinct, out->buffers[row]);
}

static bool add_feature(dt_dataset *d, const char *name, const column *from, size_t rows)
{
    strings words;
    double numbers[MOST_ROWS];
    fill_strings(&words, from, rows, from->style == LEVELS ? 5 : 80);
    fill_numbers(numbers, from, rows);
    for (size_t row = 0; row < rows; row++) {
        if (from->bytes[row] >= 240) {
            words.values[row] = NULL;
            numbers[row] = NAN;
        }
    }
    return accepted(from->style >= LEVELS
                        ? dt_dataset_add_strings(d, name, words.values, (int64_t)rows, &err)
                        : dt_dataset_add_numbers(d, name, numbers, (int64_t)rows, &err));
}

/* With no classes, the task is regression. */
static bool set_target(dt_dataset *d, const column *from, size_t rows, unsigned classes)
{
    if (classes == 0) {
        double targets[MOST_ROWS];
        fill_numbers(targets, from, rows);
        return accepted(dt_dataset_set_targets(d, targets, (int64_t)rows, &err));
    }
    strings labels;
    fill_strings(&labels, from, rows, classes);
    return accepted(dt_dataset_set_labels(d, labels.values, (int64_t)rows, &err));
}

static bool set_weights(dt_dataset *d, const column *from, size_t rows)
{
    double weights[MOST_ROWS];
    fill_numbers(weights, from, rows);
    return from->style >= LEVELS ||
           accepted(dt_dataset_set_weights(d, weights, (int64_t)rows, &err));
}

static void take_settings(dt_params *p, input *in)
{
    static const char *const settings[][4] = {
        {"algorithm", "cart", "id3", "c45"},
        {"criterion", "entropy", "gain_ratio", "poisson"},
        {"categorical_split", "binary", "multiway", "multiway"},
        {"prune", "error", "cv", "cv_1se"},
        {"max_depth", "0", "2", "5"},
        {"min_samples_split", "3", "10", "0.3"},
        {"min_samples_leaf", "2", "7", "0.1"},
        {"min_weight_fraction_leaf", "1e-300", "0.1", "0.5"},
        {"max_leaf_nodes", "2", "5", "40"},
        {"min_impurity_decrease", "1e-300", "0.01", "1e300"},
        {"max_features", "1", "sqrt", "0.7"},
        {"ccp_alpha", "5e-324", "0.02", "1e308"},
        {"class_weight", "none", "balanced", "balanced"},
        {"leaf_tie", "parent", "first", "first"},
        {"split_tie", "first", "margin", "margin"},
        {"smoothing", "2", "1e308", "cv"},
        {"tune", "false", "false", "true"},
        {"cv_folds", "2", "4", "7"},
        {"seed", "1", "2", "18446744073709551615"}};
    require_ok(dt_params_set(p, "cv_folds", "3", &err));
    for (unsigned left = take(in, 7); left > 0; left--) {
        const char *const *setting = take_one_of(in, settings);
        require_ok(dt_params_set(p, setting[0], setting[1 + take(in, 3)], &err));
    }
}

static void take_constraints(dt_params *p, input *in, const char *feature)
{
    static const double class_weights[] = {1, 1, 1, 1, 0, 0.1, 3, 1e-300, 1e100};
    static const int32_t directions[] = {0, 0, 0, 0, 1, -1};
    require_ok(dt_params_set_class_weight(p, odd_names[0], take_one_of(in, class_weights), &err));
    require_ok(dt_params_set_monotonic(p, feature, take_one_of(in, directions), &err));
}

bool take_problem(problem *out, input *in)
{
    static const unsigned class_counts[] = {2, 0, 3, 0, 2, 5, 30};
    char name[NAME_SIZE];
    unsigned first_name = take(in, 64), features = 1 + take(in, MOST_FEATURES);
    unsigned classes = take_one_of(in, class_counts);
    *out = (problem){0};
    require_ok(dt_params_new(&out->params, NULL, &err));
    take_settings(out->params, in);
    take_constraints(out->params, in, name_of(first_name, name));

    column columns[MOST_FEATURES + 2] = {0};
    const column *target = &columns[features], *weights = target + 1;
    size_t count = features + 2, rows = 0;
    for (size_t i = 0; i < count; i++)
        columns[i].style = (enum style)take(in, STYLES);
    for (; rows < MOST_ROWS && in->left >= count; rows++)
        for (size_t i = 0; i < count; i++)
            columns[i].bytes[rows] = (uint8_t)take(in, 256);

    bool ok = accepted(dt_dataset_new_empty(&out->data, (int64_t)rows, NULL, &err));
    for (unsigned i = 0; ok && i < features; i++)
        ok = add_feature(out->data, name_of(first_name + i, name), &columns[i], rows);
    return ok && set_target(out->data, target, rows, classes) &&
           set_weights(out->data, weights, rows) &&
           accepted(dt_dataset_set_target_name(out->data, name_of(first_name / 2, name), &err));
}
