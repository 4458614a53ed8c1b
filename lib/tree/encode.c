/* Turning one request's strings into a row, without allocating. */
#include "core/error.h"
#include "core/number.h"
#include "tree/tree.h"

#include <inttypes.h>
#include <math.h>

/* No text encodes as infinity, so it marks a feature that has not been given yet. */
#define NOT_GIVEN INFINITY

static dt_status feature_error(const dti_schema *schema, int32_t feature, const char *problem,
                               dt_error *err)
{
    const char *name = schema->feature_names.items[feature];
    return DTI_FAIL(err, DT_ERR_ARGUMENT, "the feature '%.*s' is %s", dti_excerpt(name), name,
                    problem);
}

static dt_status encode_value(const dti_schema *schema, int32_t feature, const char *text,
                              double *out, dt_error *err)
{
    *out = NAN;
    if (!text || text[0] == '\0')
        return DT_OK;
    if (schema->features[feature].categorical) {
        int32_t level = dti_names_find(&schema->features[feature].levels, text);
        if (level >= 0)
            *out = level;
        return DT_OK;
    }
    if (dti_parse_number(text, out))
        return DT_OK;
    const char *name = schema->feature_names.items[feature];
    return DTI_FAIL(err, DT_ERR_DATA, "the feature '%.*s' needs a number, not '%.*s'",
                    dti_excerpt(name), name, dti_excerpt(text), text);
}

static dt_status encode_named(const dti_schema *schema, const char *const *names,
                              const char *const *values, int64_t n, double *out, dt_error *err)
{
    for (int32_t feature = 0; feature < schema->feature_names.count; feature++)
        out[feature] = NOT_GIVEN;
    for (int64_t i = 0; i < n; i++) {
        if (!names[i])
            return DTI_FAIL(err, DT_ERR_ARGUMENT, "name %" PRId64 " is NULL", i);
        int32_t feature = dti_names_find(&schema->feature_names, names[i]);
        if (feature < 0)
            continue;
        if (out[feature] != NOT_GIVEN)
            return feature_error(schema, feature, "named twice", err);
        DTI_TRY(encode_value(schema, feature, values[i], &out[feature], err));
    }
    for (int32_t feature = 0; feature < schema->feature_names.count; feature++)
        if (out[feature] == NOT_GIVEN)
            return feature_error(schema, feature, "absent", err);
    return DT_OK;
}

dt_status dt_encode_row(const dt_tree *t, const char *const *names, const char *const *values,
                        int64_t n, double *out, int64_t out_len, dt_error *err)
{
    DTI_REQUIRE(t, err);
    DTI_REQUIRE(values, err);
    DTI_REQUIRE(out, err);
    int32_t features = t->schema.feature_names.count;
    if (out_len != features)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "out_len is %" PRId64 ", but there are %d features",
                        out_len, features);
    if (n < 0 || (!names && n != features))
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "there are %" PRId64 " values for %d features", n,
                        features);
    if (names)
        return encode_named(&t->schema, names, values, n, out, err);
    for (int32_t feature = 0; feature < features; feature++)
        DTI_TRY(encode_value(&t->schema, feature, values[feature], &out[feature], err));
    return DT_OK;
}
