/* What the columns mean: shared by a dataset and the trees fitted on it, each with its own copy. */
#ifndef DTREE_DATA_SCHEMA_H
#define DTREE_DATA_SCHEMA_H

#include "core/names.h"

typedef struct dti_feature {
    bool categorical;
    dti_names levels;
} dti_feature;

typedef struct dti_schema {
    dti_names feature_names; /* its count is the number of features */
    dti_feature *features;
    dti_names classes; /* empty in regression */
    const char *target_name;
} dti_schema;

/* A schema starts zeroed, and all its blocks belong to one heap. These calls build it, checking
 * names and limits, and leave it as it was on failure. */
dt_status dti_schema_add_feature(dti_heap *heap, dti_schema *schema, const char *name,
                                 bool categorical, dt_error *err);
dt_status dti_schema_set_target_name(dti_heap *heap, dti_schema *schema, const char *name,
                                     dt_error *err);

/* These append to a feature's levels and to a schema's classes. No level is named "", because that
 * text stands for a missing value. */
dt_status dti_add_level(dti_heap *heap, dti_names *levels, const char *name, dt_error *err);
dt_status dti_add_class(dti_heap *heap, dti_names *classes, const char *name, dt_error *err);

/* On failure *out is unusable, and the blocks taken so far stay in the heap. */
dt_status dti_schema_copy(dti_heap *heap, dti_schema *out, const dti_schema *schema, dt_error *err);

/* Never 0. It reads every name, so keep the result. */
uint64_t dti_schema_fingerprint(const dti_schema *schema);

#endif
