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

#endif
