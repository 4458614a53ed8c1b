/* Building, copying and fingerprinting a schema. */
#include "data/schema.h"

#include "core/error.h"
#include "core/limits.h"

dt_status dti_schema_add_feature(dti_heap *heap, dti_schema *schema, const char *name,
                                 bool categorical, dt_error *err)
{
    int32_t feature = schema->feature_names.count;
    if (feature == DTI_MAX_FEATURES)
        return DTI_FAIL(err, DT_ERR_LIMIT, "there are more than %d features", DTI_MAX_FEATURES);
    if (!DTI_RESERVE(heap, schema->features, feature + 1))
        return DTI_NO_MEMORY(err);
    schema->features[feature] = (dti_feature){.categorical = categorical};
    return dti_names_add(heap, &schema->feature_names, name, "feature", err);
}

dt_status dti_schema_set_target_name(dti_heap *heap, dti_schema *schema, const char *name,
                                     dt_error *err)
{
    DTI_TRY(dti_check_name(name, "target", err));
    const char *copy = dti_copy_text(heap, name);
    if (!copy)
        return DTI_NO_MEMORY(err);
    dti_free(heap, schema->target_name);
    schema->target_name = copy;
    return DT_OK;
}

dt_status dti_add_level(dti_heap *heap, dti_names *levels, const char *name, dt_error *err)
{
    if (levels->count == DTI_MAX_LEVELS)
        return DTI_FAIL(err, DT_ERR_LIMIT, "a feature has more than %d levels", DTI_MAX_LEVELS);
    if (name && name[0] == '\0')
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "a level name is empty, which means a missing value");
    return dti_names_add(heap, levels, name, "level", err);
}

dt_status dti_add_class(dti_heap *heap, dti_names *classes, const char *name, dt_error *err)
{
    if (classes->count == DTI_MAX_CLASSES)
        return DTI_FAIL(err, DT_ERR_LIMIT, "there are more than %d classes", DTI_MAX_CLASSES);
    return dti_names_add(heap, classes, name, "class", err);
}

dt_status dti_schema_copy(dti_heap *heap, dti_schema *out, const dti_schema *schema, dt_error *err)
{
    int32_t feature_count = schema->feature_names.count;
    *out = (dti_schema){.features = DTI_NEW(heap, dti_feature, feature_count),
                        .target_name = dti_copy_text(heap, schema->target_name)};
    if (!out->features || !out->target_name)
        return DTI_NO_MEMORY(err);
    for (int32_t i = 0; i < feature_count; i++) {
        out->features[i].categorical = schema->features[i].categorical;
        DTI_TRY(dti_names_copy(heap, &out->features[i].levels, &schema->features[i].levels, err));
    }
    DTI_TRY(dti_names_copy(heap, &out->feature_names, &schema->feature_names, err));
    return dti_names_copy(heap, &out->classes, &schema->classes, err);
}

/* Hosts store fingerprints, so this definition can never change. It is 64-bit FNV-1a over a list
 * of the feature names; then, for each feature, a byte 0 if it is numeric, or a byte 1 and a list
 * of its levels; then a list of the classes. A list is each name with its NUL, and then a byte
 * 0xFF, which UTF-8 never uses. A result of 0 becomes 1. */
#define FNV_BASIS 0xCBF29CE484222325U
#define FNV_PRIME 0x100000001B3U

static uint64_t hash_byte(uint64_t hash, unsigned char byte)
{
    return (hash ^ byte) * FNV_PRIME;
}

static uint64_t hash_list(uint64_t hash, const dti_names *names)
{
    for (size_t i = 0; i < names->text_size; i++)
        hash = hash_byte(hash, (unsigned char)names->text[i]);
    return hash_byte(hash, 0xFF);
}

uint64_t dti_schema_fingerprint(const dti_schema *schema)
{
    uint64_t hash = hash_list(FNV_BASIS, &schema->feature_names);
    for (int32_t i = 0; i < schema->feature_names.count; i++) {
        hash = hash_byte(hash, schema->features[i].categorical);
        if (schema->features[i].categorical)
            hash = hash_list(hash, &schema->features[i].levels);
    }
    hash = hash_list(hash, &schema->classes);
    return hash != 0 ? hash : 1;
}
