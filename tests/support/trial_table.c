/* Random tables, made to be awkward: many ties, lopsided values, and columns that say the same. */
#include <math.h>
#include <stdlib.h>

#include "trial.h"

/* Every column is made from a hidden uniform number for each row, and the target from those. */
typedef enum shape {
    UNIFORM,
    FEW_VALUES,
    MANY_VALUES,
    DECIMALS,
    SKEWED,
    HEAVY_TAILED,
    LARGE_OFFSET,
    MOSTLY_ZERO,
    SIGNED_ZEROS,
    NEIGHBOURS,
    CONSTANT,
    IDENTICAL,
    NEARLY_IDENTICAL,
    MIRRORED,
    SHAPES
} shape;

static double shaped(trial *t, shape kind, double hidden, double previous)
{
    switch (kind) {
    case FEW_VALUES:
        return floor(hidden * 4);
    case MANY_VALUES:
        return floor(hidden * 300) - 100;
    case DECIMALS:
        return floor(hidden * 40) / 10;
    case SKEWED:
        return ldexp(hidden, (int)(hidden * 60) - 30);
    case HEAVY_TAILED:
        return (hidden - 0.5) / (hidden * (1 - hidden) + 1e-12);
    case LARGE_OFFSET:
        return (t->data.float32 ? 1e6 : 1e12) + hidden * 8;
    case MOSTLY_ZERO:
        return hidden < 0.9 ? 0 : hidden;
    case SIGNED_ZEROS:
        return (floor(hidden * 3) - 1) * (one_in(t, 2) ? 1 : -1);
    case NEIGHBOURS:
        return 1 + ldexp(floor(hidden * 20), t->data.float32 ? -23 : -52);
    case CONSTANT:
        return 7;
    case IDENTICAL:
        return previous;
    case NEARLY_IDENTICAL:
        return one_in(t, 30) ? hidden : previous;
    case MIRRORED:
        return -previous;
    default:
        return hidden;
    }
}

static void draw_numbers(trial *t, int32_t feature, const double *hidden)
{
    shape kind = (shape)draw_below(t, feature ? SHAPES : CONSTANT);
    double *column = table_column(&t->data, feature);
    const double *previous = feature ? column - t->data.rows : hidden;
    for (int32_t row = 0; row < t->data.rows; row++)
        column[row] = shaped(t, kind, hidden[row], previous[row]);
}

/* The levels are scrambled, so that their numbers are not the best order. */
static void draw_levels(trial *t, int32_t feature, const double *hidden)
{
    static const int32_t counts[] = {2, 2, 3, 3, 4, 5, 6, 8, 12, 13, 16, 33, 70, 300};
    int32_t levels = counts[draw_below(t, sizeof counts / sizeof *counts)];
    bool some_rare = one_in(t, 2);
    t->data.levels[feature] = levels;
    for (int32_t row = 0; row < t->data.rows; row++) {
        double place = some_rare ? hidden[row] * hidden[row] * hidden[row] : hidden[row];
        table_column(&t->data, feature)[row] = (int32_t)(place * levels) * 17 % levels;
    }
}

/* Values go missing at random, or at one end, where their absence says something. */
static void draw_missing(trial *t, int32_t feature, const double *hidden)
{
    static const double shares[] = {0, 0, 0.01, 0.1, 0.1, 0.3, 0.5, 0.9, 1};
    double share = shares[draw_below(t, sizeof shares / sizeof *shares)];
    bool telling = one_in(t, 2);
    for (int32_t row = 0; row < t->data.rows; row++)
        if ((telling ? hidden[row] : draw_uniform(t)) < share)
            table_column(&t->data, feature)[row] = (double)NAN;
}

/* Returns each row's signal, in [0, 1). */
static double *draw_features(trial *t)
{
    table *data = &t->data;
    double *hidden = zeroed(data->rows, sizeof *hidden);
    double *signal = zeroed(data->rows, sizeof *signal);
    for (int32_t feature = 0; feature < data->features; feature++) {
        double influence = feature == 0 ? 1 : draw_below(t, 3) / 3.0;
        for (int32_t row = 0; row < data->rows; row++) {
            hidden[row] = draw_uniform(t);
            signal[row] += influence * (hidden[row] - signal[row]) * (feature ? 0.7 : 1);
        }
        if (t->traits & WITH_CATEGORIES && one_in(t, 2))
            draw_levels(t, feature, hidden);
        else
            draw_numbers(t, feature, hidden);
        if (t->traits & WITH_MISSING)
            draw_missing(t, feature, hidden);
    }
    free(hidden);
    return signal;
}

static double regression_target(trial *t, int32_t kind, double signal)
{
    switch (kind) {
    case 0:
        return floor(signal * signal * 5);
    case 1:
        return 1e12 + floor(signal * 8);
    case 2:
        return one_in(t, 50) ? 1e9 : signal;
    case 3:
        return signal * 1e-10;
    case 4:
        return signal < 0.7 ? 0 : floor(signal * 100) / 10;
    case 5:
        return 1e6 + signal;
    default:
        return t->traits & WITH_POISSON ? signal * 100 : signal * 100 - 50;
    }
}

static void draw_targets(trial *t, const double *signal)
{
    static const double noises[] = {0, 0.05, 0.3, 0.3, 1};
    table *data = &t->data;
    double noise = noises[draw_below(t, sizeof noises / sizeof *noises)];
    bool imbalanced = one_in(t, 3);
    int32_t kind = draw_below(t, 8);
    for (int32_t row = 0; row < data->rows; row++) {
        double place = draw_uniform(t) < noise ? draw_uniform(t) : signal[row];
        if (imbalanced)
            place *= place;
        data->targets[row] =
            data->classes ? floor(place * data->classes) : regression_target(t, kind, place);
    }
    if (t->traits & WITH_POISSON && data->targets[0] == 0)
        data->targets[0] = 1;
}

static double weight(trial *t, int32_t kind)
{
    double uniform = draw_uniform(t);
    if (t->traits & WITH_EXTREME_WEIGHTS)
        return ldexp(1 + uniform, draw_below(t, 100) - 50);
    switch (kind) {
    case 0:
        return floor(uniform * 2);
    case 1:
        return floor(uniform * 5);
    case 2:
        return floor(uniform * 4) / 10;
    case 3:
        return 1.1;
    case 4:
        return ldexp(1 + uniform, draw_below(t, 24) - 12);
    default:
        return uniform * 3;
    }
}

/* Row 0 always counts, so that there is something to fit. */
static void draw_weights(trial *t)
{
    double *weights = table_add_weights(&t->data);
    int32_t kind = draw_below(t, 6);
    for (int32_t row = 0; row < t->data.rows; row++)
        weights[row] = weight(t, kind);
    if (weights[0] == 0)
        weights[0] = 1;
}

/* A row's features are repeated under another row's target, so that no split can part them. */
static void repeat_rows(trial *t)
{
    for (int32_t row = 1; row < t->data.rows; row += 1 + draw_below(t, 3)) {
        int32_t source = draw_below(t, row);
        for (int32_t feature = 0; feature < t->data.features; feature++)
            table_column(&t->data, feature)[row] = table_column(&t->data, feature)[source];
    }
}

void draw_table(trial *t, int32_t rows)
{
    static const int32_t class_counts[] = {2, 2, 2, 3, 3, 4, 5, 7, 8, 9, 16, 17, 30};
    int32_t classes = class_counts[draw_below(t, sizeof class_counts / sizeof *class_counts)];
    if (t->traits & (TWO_CLASSES | REGRESSION))
        classes = t->traits & REGRESSION ? 0 : 2;
    int32_t most_features = rows < 500 && one_in(t, 8) ? 40 : 7;
    t->data = table_new(rows, 1 + draw_below(t, most_features), classes);
    t->data.float32 = one_in(t, 2);
    t->data.layout = (table_layout)draw_below(t, BACKWARDS_UNALIGNED + 1);

    double *signal = draw_features(t);
    draw_targets(t, signal);
    free(signal);
    if (one_in(t, 5))
        repeat_rows(t);
    if (t->traits & (WITH_WEIGHTS | WITH_EXTREME_WEIGHTS))
        draw_weights(t);
    if (t->data.float32)
        table_narrow(&t->data);
}
