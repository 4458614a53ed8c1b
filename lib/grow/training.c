#include "grow/training.h"

#include "core/error.h"
#include "core/limits.h"
#include "split/summary.h"

#include <math.h>

/* C4.5 leaves a feature with this many levels a row out of the mean gain. */
#define C45_MANY_LEVELS 0.3

/* Where a row's weight comes from. */
typedef struct weighing {
    const dt_dataset *data;
    const bool *held_out;
    double *class_factors; /* NULL if the classes are not weighted */
} weighing;

static inline double row_weight(const weighing *rows, int32_t row)
{
    const dt_dataset *data = rows->data;
    double weight = data->weights ? data->weights[row] : 1;
    if (rows->held_out)
        weight *= !rows->held_out[row];
    return rows->class_factors ? weight * rows->class_factors[data->labels[row]] : weight;
}

/* The factors are all 1 before. */
static void balance_classes(const weighing *rows, dti_worker scope)
{
    const dt_dataset *data = rows->data;
    int32_t classes = data->schema.classes.count;
    dti_sum *sums = DTI_SCRATCH(&scope, dti_sum, classes);
    if (dti_stopped(&scope))
        return;
    memset(sums, 0, (size_t)classes * sizeof *sums);
    for (int32_t row = 0; row < data->rows; row++)
        dti_sum_add(&sums[data->labels[row]], row_weight(rows, row));
    dti_sum total = {0};
    int32_t present = 0;
    for (int32_t k = 0; k < classes; k++) {
        dti_sum_add(&total, dti_sum_value(sums[k]));
        present += dti_sum_value(sums[k]) > 0;
    }
    for (int32_t k = 0; k < classes; k++)
        if (dti_sum_value(sums[k]) > 0)
            rows->class_factors[k] =
                DTI_MIN(dti_sum_value(total) / (present * dti_sum_value(sums[k])), 1e200);
}

static dt_status weigh_classes(weighing *rows, const dt_params *params, dti_worker *worker,
                               dt_error *err)
{
    const dt_dataset *data = rows->data;
    bool balanced = params->settings.class_weight == DTI_BALANCED;
    if (!balanced && params->class_weights.count == 0)
        return DT_OK;
    double *factors = rows->class_factors = DTI_SCRATCH(worker, double, data->schema.classes.count);
    if (dti_stopped(worker))
        return DT_OK;
    for (int32_t k = 0; k < data->schema.classes.count; k++)
        factors[k] = 1;
    if (balanced)
        balance_classes(rows, *worker);
    for (int32_t i = 0; i < params->class_weights.count; i++) {
        const struct dti_named_number *item = &params->class_weights.items[i];
        int32_t k = dti_names_find(&data->schema.classes, item->name);
        if (k < 0)
            return DTI_FAIL(err, DT_ERR_ARGUMENT,
                            "a class weight is set for '%s', which is not a class", item->name);
        factors[k] *= item->value;
    }
    return DT_OK;
}

/* Lists the rows that have weight, by class. */
static void select_rows(dti_samples *samples, weighing rows, dti_worker *worker)
{
    const dt_dataset *data = rows.data;
    int32_t classes = DTI_MAX(data->schema.classes.count, 1);
    int32_t *next = DTI_SCRATCH(worker, int32_t, classes + 1);
    if (dti_stopped(worker))
        return;
    memset(next, 0, ((size_t)classes + 1) * sizeof *next);
    bool weighted = false;
    double heaviest = 0;
    for (int32_t row = 0; row < data->rows; row++) {
        double weight = row_weight(&rows, row);
        next[1 + (data->labels ? data->labels[row] : 0)] += weight > 0;
        weighted |= weight != 1 && weight != 0;
        heaviest = DTI_MAX(heaviest, weight);
    }
    for (int32_t k = 0; k < classes; k++)
        next[k + 1] += next[k];

    int32_t count = next[classes];
    dti_samples all = {.count = count, .rows = DTI_SCRATCH(worker, int32_t, count)};
    all.labels = data->labels ? DTI_SCRATCH(worker, uint16_t, count) : NULL;
    all.targets = data->labels ? NULL : DTI_SCRATCH(worker, double, count);
    all.weights = weighted ? DTI_SCRATCH(worker, double, count) : NULL;
    *samples = all;
    if (dti_stopped(worker))
        return;
    for (int32_t row = 0; row < data->rows; row++) {
        double weight = row_weight(&rows, row);
        if (weight == 0)
            continue;
        int32_t position = next[data->labels ? data->labels[row] : 0]++;
        all.rows[position] = row;
        if (data->labels)
            all.labels[position] = data->labels[row];
        else
            all.targets[position] = data->targets[row];
        if (weighted)
            all.weights[position] = DTI_MAX(weight, heaviest * DTI_LEAST_WEIGHT_RATIO);
    }
}

static dt_status check_samples(const dti_samples *samples, int32_t criterion, dt_error *err)
{
    if (samples->count == 0)
        return DTI_FAIL(err, DT_ERR_DATA, "with the class weights, every row has weight zero");
    if (criterion != DTI_POISSON)
        return DT_OK;
    bool any_positive = false;
    for (int32_t position = 0; position < samples->count; position++) {
        if (samples->targets[position] < 0)
            return DTI_FAIL(err, DT_ERR_DATA,
                            "criterion=poisson takes no negative target, and row %d has one",
                            (int)samples->rows[position]);
        any_positive |= samples->targets[position] > 0;
    }
    return any_positive
               ? DT_OK
               : DTI_FAIL(err, DT_ERR_DATA,
                          "criterion=poisson needs a target above zero, and every one is zero");
}

static dt_status set_directions(int8_t *directions, const dti_schema *schema,
                                const dt_params *params, dt_error *err)
{
    memset(directions, 0, (size_t)schema->feature_names.count);
    for (int32_t i = 0; i < params->monotonic.count; i++) {
        const struct dti_named_number *item = &params->monotonic.items[i];
        int32_t feature = dti_names_find(&schema->feature_names, item->name);
        if (feature < 0)
            return DTI_FAIL(err, DT_ERR_ARGUMENT,
                            "a monotonic constraint is set for '%s', which is not a feature",
                            item->name);
        if (schema->features[feature].categorical)
            return DTI_FAIL(
                err, DT_ERR_ARGUMENT,
                "a monotonic constraint needs a numeric feature, and '%s' is categorical",
                item->name);
        if (schema->classes.count > 2)
            return DTI_FAIL(
                err, DT_ERR_ARGUMENT,
                "a monotonic constraint needs regression or two classes, and there are %d classes",
                (int)schema->classes.count);
        directions[feature] = (int8_t)item->value;
    }
    return DT_OK;
}

static bool has_many_levels(const dt_dataset *data, int32_t feature, const dti_samples *samples,
                            dti_worker scope)
{
    double many = C45_MANY_LEVELS * samples->count;
    int32_t levels = data->schema.features[feature].levels.count;
    bool *seen = dti_reaches(levels, many) ? DTI_SCRATCH(&scope, bool, levels) : NULL;
    if (!seen)
        return false;
    memset(seen, 0, (size_t)levels * sizeof *seen);
    int32_t present = 0;
    for (int32_t position = 0; position < samples->count; position++) {
        double level = dti_column_value(&data->columns[feature], samples->rows[position]);
        if (!isnan(level) && !seen[(int32_t)level]) {
            seen[(int32_t)level] = true;
            present++;
        }
    }
    return dti_reaches(present, many);
}

static const bool *find_many_levels(const dt_dataset *data, const dti_samples *samples,
                                    dti_worker *worker)
{
    int32_t features = data->schema.feature_names.count;
    bool *many = DTI_SCRATCH(worker, bool, features);
    if (dti_stopped(worker))
        return NULL;
    bool all = true;
    for (int32_t feature = 0; feature < features; feature++) {
        many[feature] = has_many_levels(data, feature, samples, *worker);
        all &= many[feature];
    }
    return all ? memset(many, 0, (size_t)features * sizeof *many) : many;
}

static int32_t row_limit(double limit, int32_t rows)
{
    return (int32_t)DTI_MIN(limit < 1 ? ceil(limit * rows) : limit, rows + 1);
}

static int32_t feature_limit(double limit, int32_t features)
{
    double count = limit == DTI_FEATURES_SQRT   ? sqrt(features)
                   : limit == DTI_FEATURES_LOG2 ? dti_exponent(features)
                   : limit < 1                  ? limit * features
                                                : limit;
    return (int32_t)DTI_MAX(DTI_MIN(count, features), 1);
}

static void set_limits(dti_training *training, const dt_dataset *data, const dti_settings *settings,
                       dti_worker *worker)
{
    const dti_samples *samples = &training->samples;
    dti_rules *rules = &training->rules;
    training->weight = dti_weight_between(samples, 0, samples->count);
    rules->criterion = settings->criterion;
    rules->classes = data->schema.classes.count;
    rules->multiway = settings->categorical_split == DTI_MULTIWAY;
    rules->one_level = settings->search == DTI_OPTIMAL;
    rules->min_leaf_rows = row_limit(settings->min_samples_leaf, samples->count);
    rules->min_leaf_weight = settings->min_weight_fraction_leaf * training->weight;
    training->min_split_rows =
        DTI_MAX(row_limit(settings->min_samples_split, samples->count), 2 * rules->min_leaf_rows);
    training->drawn_features =
        feature_limit(settings->max_features, data->schema.feature_names.count);
    rules->c45 = settings->algorithm == DTI_C45;
    if (!rules->c45)
        return;
    rules->charges_for_cuts = dti_charges_for_cuts(settings);
    for (int32_t begin = 0; begin < samples->count; begin = dti_class_end(samples, begin))
        rules->classes_present++;
    rules->out_of_mean = find_many_levels(data, samples, worker);
}

dt_status dti_prepare_training(dti_training *training, const dt_dataset *data, const bool *held_out,
                               const dt_params *params, const dti_settings *settings,
                               dti_worker *worker, dt_error *err)
{
    *training = (dti_training){0};
    weighing rows = {data, held_out, NULL};
    DTI_TRY(weigh_classes(&rows, params, worker, err));
    int8_t *directions = DTI_SCRATCH(worker, int8_t, data->schema.feature_names.count);
    select_rows(&training->samples, rows, worker);
    if (dti_stopped(worker))
        return DT_OK;
    DTI_TRY(set_directions(directions, &data->schema, params, err));
    DTI_TRY(check_samples(&training->samples, settings->criterion, err));
    training->rules.monotonic = directions;
    set_limits(training, data, settings, worker);
    return DT_OK;
}
