/* Adding a dataset's features, naming them, and making them categorical. */
#include "core/error.h"
#include "core/limits.h"
#include "core/number.h"
#include "data/dataset.h"
#include "data/matrix.h"

#include <inttypes.h>
#include <math.h>

static dt_status append_column(dt_dataset *d, const char *name, dti_column column,
                               dti_feature meaning, dt_error *err)
{
    int32_t feature = d->schema.feature_names.count;
    if (!DTI_RESERVE(&d->heap, d->columns, feature + 1))
        return DTI_NO_MEMORY(err);
    DTI_TRY(dti_schema_add_feature(&d->heap, &d->schema, name, meaning.categorical, err));
    d->schema.features[feature].levels = meaning.levels;
    d->columns[feature] = column;
    return DT_OK;
}

static dt_status add_numbers(dt_dataset *d, dti_heap *aside, const char *name, const double *values,
                             dt_error *err)
{
    dt_matrix given = dt_matrix_f64(values, d->rows, 1);
    dt_matrix packed;
    DTI_TRY(dti_matrix_pack(aside, &packed, &given, d->schema.feature_names.count, err));
    dti_column column = {packed.data, packed.row_stride, packed.dtype};
    return append_column(d, name, column, (dti_feature){.categorical = false}, err);
}

dt_status dt_dataset_add_numbers(dt_dataset *d, const char *name, const double *values, int64_t n,
                                 dt_error *err)
{
    DTI_TRY(dti_dataset_check_rows(d, values, n, "values", err));
    dti_heap aside = dti_heap_like(&d->heap);
    return dti_dataset_settle(d, &aside, add_numbers(d, &aside, name, values, err));
}

/* Numbers the levels as they first appear, and gives a missing value -1. */
static dt_status find_levels(dti_heap *heap, dti_names *levels, float *codes,
                             const char *const *values, int32_t rows, dt_error *err)
{
    for (int32_t row = 0; row < rows; row++) {
        int32_t level = dti_names_find(levels, values[row]);
        if (level < 0 && values[row] && values[row][0] != '\0') {
            level = levels->count;
            DTI_TRY(dti_located(dti_add_level(heap, levels, values[row], err), "row", row, err));
        }
        codes[row] = (float)level;
    }
    return DT_OK;
}

static dt_status add_strings(dt_dataset *d, dti_heap *aside, const char *name,
                             const char *const *values, dt_error *err)
{
    dti_names levels = {0};
    float *codes = DTI_NEW(aside, float, d->rows);
    if (!codes)
        return DTI_NO_MEMORY(err);
    DTI_TRY(dti_located(find_levels(aside, &levels, codes, values, d->rows, err), "column",
                        d->schema.feature_names.count, err));
    int32_t *new_number = DTI_NEW(aside, int32_t, levels.count);
    if (!new_number)
        return DTI_NO_MEMORY(err);
    DTI_TRY(dti_names_sort(aside, &levels, new_number, err));
    for (int32_t row = 0; row < d->rows; row++)
        codes[row] = codes[row] < 0 ? NAN : (float)new_number[(int32_t)codes[row]];
    dti_free(aside, new_number);
    dti_column column = {(const char *)codes, sizeof *codes, DT_F32};
    return append_column(d, name, column, (dti_feature){true, levels}, err);
}

dt_status dt_dataset_add_strings(dt_dataset *d, const char *name, const char *const *values,
                                 int64_t n, dt_error *err)
{
    DTI_TRY(dti_dataset_check_rows(d, (const void *)values, n, "values", err));
    dti_heap aside = dti_heap_like(&d->heap);
    return dti_dataset_settle(d, &aside, add_strings(d, &aside, name, values, err));
}

static dt_status check_codes(const dt_dataset *d, int32_t feature, int32_t level_count,
                             dt_error *err)
{
    for (int32_t row = 0; row < d->rows; row++) {
        double code = dti_column_value(&d->columns[feature], row);
        if (isnan(code) || (code >= 0 && code < level_count && code == (int32_t)code))
            continue;
        char text[DTI_NUMBER_SIZE];
        dti_format_number(text, code);
        return DTI_FAIL(err, DT_ERR_DATA,
                        "row %d, column %d is %s, which is not the code of one of its %d levels",
                        row, feature, text, level_count);
    }
    return DT_OK;
}

static dt_status name_levels(dti_heap *heap, dti_names *levels, const char *const *names,
                             int32_t count, dt_error *err)
{
    if (!names)
        return dti_names_number(heap, levels, "", count, err);
    for (int32_t i = 0; i < count; i++)
        DTI_TRY(dti_located(dti_add_level(heap, levels, names[i], err), "level", i, err));
    return DT_OK;
}

dt_status dt_dataset_set_levels(dt_dataset *d, int32_t feature, const char *const *names, int64_t n,
                                dt_error *err)
{
    DTI_REQUIRE(d, err);
    if (feature < 0 || feature >= d->schema.feature_names.count)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "there is no feature %d; the dataset has %d", feature,
                        d->schema.feature_names.count);
    if (n < 0 || n > DTI_MAX_LEVELS)
        return DTI_FAIL(err, n < 0 ? DT_ERR_ARGUMENT : DT_ERR_LIMIT,
                        "a feature has from 0 to %d levels, not %" PRId64, DTI_MAX_LEVELS, n);
    DTI_TRY(check_codes(d, feature, (int32_t)n, err));
    dti_heap aside = dti_heap_like(&d->heap);
    dti_names levels = {0};
    dt_status status = name_levels(&aside, &levels, names, (int32_t)n, err);
    DTI_TRY(dti_dataset_settle(d, &aside, dti_located(status, "column", feature, err)));
    dti_names_free(&d->heap, &d->schema.features[feature].levels);
    d->schema.features[feature] = (dti_feature){true, levels};
    return DT_OK;
}

dt_status dt_dataset_set_feature_names(dt_dataset *d, const char *const *names, int64_t n,
                                       dt_error *err)
{
    DTI_REQUIRE(d, err);
    DTI_REQUIRE(names, err);
    if (n != d->schema.feature_names.count)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "there are %" PRId64 " names for %d features", n,
                        d->schema.feature_names.count);
    dti_heap aside = dti_heap_like(&d->heap);
    dti_names list = {0};
    dt_status status = DT_OK;
    for (int32_t i = 0; i < n && status == DT_OK; i++)
        status =
            dti_located(dti_names_add(&aside, &list, names[i], "feature", err), "column", i, err);
    DTI_TRY(dti_dataset_settle(d, &aside, status));
    dti_names_free(&d->heap, &d->schema.feature_names);
    d->schema.feature_names = list;
    return DT_OK;
}
