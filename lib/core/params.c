/* The dt_params handle. Its settings always hold the values in force, so reading one is free. */
#include "core/params.h"

#include "core/error.h"
#include "core/limits.h"
#include "core/names.h"
#include "core/number.h"
#include "core/params_table.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static uint64_t bit(int32_t index)
{
    return (uint64_t)1 << index;
}

static void fill_unset(dt_params *p)
{
    const dti_param *row = NULL;
    for (int32_t i = 0; (row = dti_param_row(i)) != NULL; i++) {
        const char *preset = row->presets[p->settings.algorithm];
        if (!(p->set & bit(i)))
            dti_param_read(row, &p->settings, preset ? preset : row->info.default_value);
    }
}

dt_params dti_default_params(void)
{
    dt_params p = {0};
    dti_heap_init(&p.heap, NULL, NULL);
    fill_unset(&p);
    return p;
}

static bool copy_named(dti_heap *heap, dti_named_numbers *out, const dti_named_numbers *list)
{
    *out = (dti_named_numbers){0};
    if (list->count == 0)
        return true;
    out->count = list->count;
    out->items = dti_copy(heap, list->items, list->count, sizeof *list->items);
    for (int32_t i = 0; i < list->count && !heap->failed; i++)
        out->items[i].name = dti_copy_text(heap, list->items[i].name);
    return !heap->failed;
}

dt_status dti_params_copy(dt_params *out, const dt_params *p, const dt_allocator *allocator,
                          dt_error *err)
{
    *out = *p;
    DTI_TRY(dti_heap_init(&out->heap, allocator, err));
    if (copy_named(&out->heap, &out->class_weights, &p->class_weights) &&
        copy_named(&out->heap, &out->monotonic, &p->monotonic))
        return DT_OK;
    dti_heap_release(&out->heap);
    *out = (dt_params){.heap = dti_heap_like(&out->heap)};
    return DTI_NO_MEMORY(err);
}

static dt_status new_handle(dt_params **out, const dt_params *p, const dt_allocator *allocator,
                            dt_error *err)
{
    dt_params copy;
    DTI_TRY(dti_params_copy(&copy, p, allocator, err));
    *out = DTI_NEW(&copy.heap, dt_params, 1);
    if (!*out) {
        dti_heap_release(&copy.heap);
        return DTI_NO_MEMORY(err);
    }
    **out = copy;
    return DT_OK;
}

dt_status dt_params_new(dt_params **out, const dt_allocator *allocator, dt_error *err)
{
    DTI_REQUIRE(out, err);
    *out = NULL;
    dt_params defaults = dti_default_params();
    return new_handle(out, &defaults, allocator, err);
}

dt_status dt_params_copy(dt_params **out, const dt_params *p, dt_error *err)
{
    DTI_REQUIRE(out, err);
    *out = NULL;
    DTI_REQUIRE(p, err);
    return new_handle(out, p, &p->heap.allocator, err);
}

void dt_params_free(dt_params *p)
{
    if (p)
        dti_heap_release(&p->heap);
}

dt_status dt_params_set(dt_params *p, const char *name, const char *value, dt_error *err)
{
    DTI_REQUIRE(p, err);
    DTI_REQUIRE(value, err);
    int32_t index = 0;
    DTI_TRY(dti_param_find(&index, name, err));
    const dti_param *row = dti_param_row(index);
    if (!dti_param_read(row, &p->settings, value))
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "%s cannot be '%.*s'; valid values: %s", name,
                        dti_excerpt(value), value, row->info.values);
    p->set |= bit(index);
    fill_unset(p);
    return DT_OK;
}

dt_status dt_params_set_number(dt_params *p, const char *name, double value, dt_error *err)
{
    /* A large seed needs all its digits, which the shortest text may not have. */
    char text[DTI_NUMBER_SIZE];
    if (value >= 0 && value < 0x1p64 && value == floor(value))
        (void)snprintf(text, sizeof text, "%" PRIu64, (uint64_t)value);
    else
        dti_format_number(text, value);
    return dt_params_set(p, name, text, err);
}

dt_status dt_params_get(const dt_params *p, const char *name, char *out, int64_t out_size,
                        dt_error *err)
{
    DTI_REQUIRE(p, err);
    DTI_REQUIRE(out, err);
    int32_t index = 0;
    DTI_TRY(dti_param_find(&index, name, err));
    char value[DT_VALUE_SIZE];
    dti_param_write(dti_param_row(index), &p->settings, value);
    size_t size = strlen(value) + 1;
    if (out_size < (int64_t)size)
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "the value of %s needs %zu bytes, but out_size is %" PRId64, name, size,
                        out_size);
    memcpy(out, value, size);
    return DT_OK;
}

dt_status dt_params_reset(dt_params *p, const char *name, dt_error *err)
{
    DTI_REQUIRE(p, err);
    int32_t index = 0;
    DTI_TRY(dti_param_find(&index, name, err));
    p->set &= ~bit(index);
    fill_unset(p);
    return DT_OK;
}

/* The first item whose name is not before this one. */
static int32_t place_of(const dti_named_numbers *list, const char *name)
{
    int32_t low = 0;
    for (int32_t high = list->count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (strcmp(list->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The neutral value is never listed, so that equal parameters give equal model files. */
static dt_status set_named(dti_heap *heap, dti_named_numbers *list, const char *name, double value,
                           double neutral, dt_error *err)
{
    int32_t at = place_of(list, name);
    size_t tail_size = (size_t)(list->count - at) * sizeof *list->items;
    bool listed = at < list->count && strcmp(list->items[at].name, name) == 0;
    if (listed && value != neutral) {
        list->items[at].value = value;
    } else if (listed) {
        dti_free(heap, list->items[at].name);
        memmove(&list->items[at], &list->items[at + 1], tail_size - sizeof *list->items);
        list->count--;
    } else if (value != neutral) {
        char *copy =
            DTI_RESERVE(heap, list->items, list->count + 1) ? dti_copy_text(heap, name) : NULL;
        if (!copy)
            return DTI_NO_MEMORY(err);
        memmove(&list->items[at + 1], &list->items[at], tail_size);
        list->items[at] = (struct dti_named_number){copy, value};
        list->count++;
    }
    return DT_OK;
}

static const char *named_at(const dti_named_numbers *list, int32_t index, double *value)
{
    if (index < 0 || index >= list->count)
        return NULL;
    if (value)
        *value = list->items[index].value;
    return list->items[index].name;
}

const char *dt_params_class_weight_at(const dt_params *p, int32_t index, double *weight)
{
    return p ? named_at(&p->class_weights, index, weight) : NULL;
}

const char *dt_params_monotonic_at(const dt_params *p, int32_t index, int32_t *direction)
{
    double value = 0;
    const char *name = p ? named_at(&p->monotonic, index, &value) : NULL;
    if (name && direction)
        *direction = (int32_t)value;
    return name;
}

dt_status dt_params_set_class_weight(dt_params *p, const char *class_name, double weight,
                                     dt_error *err)
{
    DTI_REQUIRE(p, err);
    DTI_TRY(dti_check_name(class_name, "class", err));
    if (weight >= 0 && weight <= DTI_MAX_WEIGHT)
        return set_named(&p->heap, &p->class_weights, class_name, fabs(weight), 1, err);
    char text[DTI_NUMBER_SIZE];
    dti_format_number(text, weight);
    dt_status status = isfinite(weight) && weight > 0 ? DT_ERR_LIMIT : DT_ERR_ARGUMENT;
    return DTI_FAIL(err, status, "the weight of class '%.*s' is %s, but must be from 0 to %g",
                    dti_excerpt(class_name), class_name, text, DTI_MAX_WEIGHT);
}

dt_status dt_params_set_monotonic(dt_params *p, const char *feature_name, int32_t direction,
                                  dt_error *err)
{
    DTI_REQUIRE(p, err);
    DTI_TRY(dti_check_name(feature_name, "feature", err));
    if (direction < -1 || direction > 1)
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "the monotonic direction of '%.*s' is %d, but must be -1, 0 or 1",
                        dti_excerpt(feature_name), feature_name, direction);
    return set_named(&p->heap, &p->monotonic, feature_name, direction, 0, err);
}

void dt_params_set_progress(dt_params *p, dt_progress_fn progress, void *context)
{
    if (!p)
        return;
    p->progress = progress;
    p->progress_context = progress ? context : NULL;
}

bool dti_params_is_set(const dt_params *p, const char *name)
{
    int32_t index = 0;
    return dti_param_find(&index, name, NULL) == DT_OK && (p->set & bit(index));
}

/* The parameter whose value does not fit the task, or NULL. */
static const char *misfit(const dti_settings *settings, bool regression)
{
    if (regression && settings->algorithm == DTI_C45)
        return "algorithm";
    if (regression && settings->prune == DTI_PRUNE_ERROR)
        return "prune";
    if (regression && settings->class_weight != DTI_UNWEIGHTED)
        return "class_weight";
    bool scores_numbers =
        settings->criterion == DTI_SQUARED_ERROR || settings->criterion == DTI_POISSON;
    return scores_numbers != regression ? "criterion" : NULL;
}

static dt_status check_optimal(const dt_params *p, bool regression, dt_error *err)
{
    static const char *const unsupported[] = {"categorical_split",
                                              "min_samples_split",
                                              "min_weight_fraction_leaf",
                                              "max_leaf_nodes",
                                              "min_impurity_decrease",
                                              "max_features",
                                              "split_tie",
                                              "tune"};
    if (regression)
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "search=optimal is for classification, but the task is regression");
    if (p->settings.max_depth > DTI_MAX_OPTIMAL_DEPTH)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "search=optimal needs a max_depth of at most %d",
                        DTI_MAX_OPTIMAL_DEPTH);
    if (p->settings.algorithm == DTI_C45 || p->monotonic.count > 0)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "search=optimal cannot honour %s",
                        p->monotonic.count > 0 ? "a monotonic constraint" : "algorithm=c45");
    for (size_t i = 0; i < sizeof unsupported / sizeof *unsupported; i++) {
        int32_t index = 0;
        char value[DT_VALUE_SIZE];
        DTI_TRY(dti_param_find(&index, unsupported[i], err));
        dti_param_write(dti_param_row(index), &p->settings, value);
        if (strcmp(value, dti_param_row(index)->info.default_value) != 0)
            return DTI_FAIL(err, DT_ERR_ARGUMENT, "search=optimal cannot honour %s=%s",
                            unsupported[i], value);
    }
    return DT_OK;
}

dt_status dti_params_resolve(dti_settings *out, const dt_params *p, bool regression, dt_error *err)
{
    dti_settings settings = p->settings;
    if (regression && !dti_params_is_set(p, "criterion"))
        settings.criterion = DTI_SQUARED_ERROR;
    const char *name = misfit(&settings, regression);
    if (name) {
        char value[DT_VALUE_SIZE];
        DTI_TRY(dt_params_get(p, name, value, sizeof value, err));
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "%s=%s is for %s", name, value,
                        regression ? "classification, but the task is regression"
                                   : "regression, but the task is classification");
    }
    if (regression && p->class_weights.count > 0)
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "class weights are for classification, but the task is regression");
    if (settings.search == DTI_OPTIMAL)
        DTI_TRY(check_optimal(p, regression, err));
    *out = settings;
    return DT_OK;
}

static bool is_stored(const dti_param *row, const dt_params *p, char value[DT_VALUE_SIZE])
{
    dti_param_write(row, &p->settings, value);
    return !row->unstored && !(row->recent && strcmp(value, row->info.default_value) == 0);
}

dt_status dti_params_pin(dt_params *p, bool regression, dt_error *err)
{
    DTI_TRY(dti_params_resolve(&p->settings, p, regression, err));
    p->set = 0;
    char value[DT_VALUE_SIZE];
    for (int32_t i = 0; dti_param_row(i); i++) {
        /* Only a recent parameter's value matters here, and writing a number takes time. */
        const dti_param *row = dti_param_row(i);
        p->set |= (row->recent ? is_stored(row, p, value) : !row->unstored) ? bit(i) : 0;
    }
    fill_unset(p);
    dt_params_set_progress(p, NULL, NULL);
    return DT_OK;
}

const char *dti_params_stored(const dt_params *p, int32_t index, char value[DT_VALUE_SIZE])
{
    const dti_param *row = NULL;
    for (int32_t i = 0; (row = dti_param_row(i)) != NULL; i++) {
        if (is_stored(row, p, value) && index-- == 0)
            return row->info.name;
    }
    return NULL;
}
