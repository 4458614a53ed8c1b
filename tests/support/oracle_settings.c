/* The oracle's own reading of the settings, with the presets and defaults. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "oracle.h"

/* Where the setting's value starts, or NULL. */
static const char *find(const char *settings, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = strstr(settings, name); at; at = strstr(at + 1, name))
        if ((at == settings || at[-1] == ' ') && at[length] == '=')
            return at + length + 1;
    return NULL;
}

static bool is(const char *settings, const char *name, const char *value, bool if_unset)
{
    const char *found = find(settings, name);
    return found ? strncmp(found, value, strlen(value)) == 0 : if_unset;
}

static double number(const char *settings, const char *name, double if_unset)
{
    const char *found = find(settings, name);
    return found ? strtod(found, NULL) : if_unset;
}

static double numbered(const char *settings, const char *prefix, int32_t index, double if_unset)
{
    char name[32];
    (void)snprintf(name, sizeof name, "%s%d", prefix, index);
    return number(settings, name, if_unset);
}

static void read_presets(oracle_rules *rules, const char *settings, bool regression)
{
    bool id3 = is(settings, "algorithm", "id3", false);
    rules->c45 = is(settings, "algorithm", "c45", false);
    rules->multiway = is(settings, "categorical_split", "multiway", id3 || rules->c45);
    rules->prune = is(settings, "prune", "error", rules->c45);
    rules->first_class_wins = is(settings, "leaf_tie", "first", false);
    if (regression)
        rules->criterion = is(settings, "criterion", "poisson", false) ? POISSON : SQUARED_ERROR;
    else if (is(settings, "criterion", "gain_ratio", rules->c45))
        rules->criterion = GAIN_RATIO;
    else
        rules->criterion = is(settings, "criterion", "entropy", id3) ? ENTROPY : GINI;
}

static void read_weights(oracle *o, const char *settings)
{
    const table *data = o->data;
    o->weights = zeroed(data->rows, sizeof(real));
    for (int32_t row = 0; row < data->rows; row++)
        o->weights[row] = data->weights ? data->weights[row] : 1;
    if (!data->classes)
        return;

    real *totals = zeroed(data->classes, sizeof *totals);
    real total = 0;
    int32_t present = 0;
    for (int32_t row = 0; row < data->rows; row++) {
        totals[(int32_t)data->targets[row]] += o->weights[row];
        total += o->weights[row];
    }
    for (int32_t k = 0; k < data->classes; k++)
        present += totals[k] > 0;
    real *factors = zeroed(data->classes, sizeof *factors);
    for (int32_t k = 0; k < data->classes; k++) {
        factors[k] = totals[k] > 0 ? numbered(settings, "weight:", k, 1) : 0;
        if (factors[k] > 0 && is(settings, "class_weight", "balanced", false))
            factors[k] *= total / (present * totals[k]);
        o->rules.weighted_classes += factors[k] > 0;
    }
    for (int32_t row = 0; row < data->rows; row++)
        o->weights[row] *= factors[(int32_t)data->targets[row]];
    free(factors);
    free(totals);
}

static int32_t row_limit(double setting, int32_t rows)
{
    return (int32_t)(setting < 1 ? ceil(setting * rows) : setting);
}

static int32_t features_per_search(const char *settings, int32_t features)
{
    double count = number(settings, "max_features", features);
    if (is(settings, "max_features", "sqrt", false))
        count = sqrt(features);
    else if (is(settings, "max_features", "log2", false))
        count = log2(features);
    else if (count < 1)
        count *= features;
    return (int32_t)fmax(1, count);
}

static int32_t levels_in_training(const oracle *o, int32_t feature)
{
    const double *column = table_column(o->data, feature);
    bool *seen = zeroed(o->data->levels[feature], sizeof *seen);
    int32_t count = 0;
    for (int32_t row = 0; row < o->data->rows; row++)
        if (o->weights[row] > 0 && !isnan(column[row]) && !seen[(int32_t)column[row]]) {
            seen[(int32_t)column[row]] = true;
            count++;
        }
    free(seen);
    return count;
}

static void find_left_out(oracle *o, int32_t rows)
{
    int32_t features = o->data->features;
    bool *left_out = o->rules.left_out = zeroed(features, sizeof(bool));
    int32_t count = 0;
    for (int32_t f = 0; o->rules.c45 && f < features; f++) {
        left_out[f] = o->data->levels[f] && 10 * levels_in_training(o, f) >= 3 * rows;
        count += left_out[f];
    }
    if (count == features)
        memset(left_out, 0, (size_t)features * sizeof(bool));
}

void oracle_read_settings(oracle *o, const char *settings)
{
    const table *data = o->data;
    oracle_rules *rules = &o->rules;
    read_presets(rules, settings, data->classes == 0);
    read_weights(o, settings);
    int32_t rows = 0;
    real weight = 0;
    for (int32_t row = 0; row < data->rows; row++) {
        rows += o->weights[row] > 0;
        weight += o->weights[row];
    }
    rules->max_depth = (int32_t)number(settings, "max_depth", INT32_MAX);
    rules->max_leaves = (int32_t)number(settings, "max_leaf_nodes", INT32_MAX);
    rules->min_split_rows = row_limit(number(settings, "min_samples_split", 2), rows);
    rules->min_leaf_rows = row_limit(number(settings, "min_samples_leaf", 1), rows);
    rules->min_leaf_weight = number(settings, "min_weight_fraction_leaf", 0) * weight;
    rules->min_decrease = number(settings, "min_impurity_decrease", 0);
    rules->features_per_search = features_per_search(settings, data->features);
    rules->directions = zeroed(data->features, sizeof(int32_t));
    for (int32_t f = 0; f < data->features; f++) {
        rules->directions[f] = (int32_t)numbered(settings, "monotonic:x", f, 0);
        rules->monotonic |= rules->directions[f] != 0;
    }
    find_left_out(o, rows);
    rules->seed = (uint64_t)number(settings, "seed", 0);
}
