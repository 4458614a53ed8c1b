/* The table of parameters, and their values as text. Only the params files include this. */
#ifndef DTREE_CORE_PARAMS_TABLE_H
#define DTREE_CORE_PARAMS_TABLE_H

#include "core/params.h"

/* The numbers that a parameter takes besides its words, and so the type of its field. */
typedef enum dti_param_kind {
    DTI_PARAM_CHOICE,         /* int32_t: none */
    DTI_PARAM_WHOLE,          /* int32_t: whole, from least to most */
    DTI_PARAM_REAL,           /* double: from least to most */
    DTI_PARAM_COUNT_OR_SHARE, /* double: whole, from least to most, or between 0 and 1 */
    DTI_PARAM_SEED            /* uint64_t: any */
} dti_param_kind;

#define DTI_MAX_PARAM_WORDS 5

typedef struct dti_param {
    dt_param_info info;
    size_t offset; /* of its field in dti_settings */
    double least, most;
    struct dti_param_word {
        const char *text;
        int32_t value;
    } words[DTI_MAX_PARAM_WORDS];
    const char *presets[DTI_C45 + 1]; /* by algorithm: what replaces the default, if anything */
    dti_param_kind kind;
    bool unstored; /* it cannot change the tree, so a model leaves it out */
    bool recent; /* since 1.0: a model leaves out its default, so that older releases can load it */
} dti_param;

/* The rows in turn, then NULL. */
const dti_param *dti_param_row(int32_t index);

/* An unknown name gets a message with the valid ones, the most similar first. */
dt_status dti_param_find(int32_t *index, const char *name, dt_error *err);

/* Returns false, and changes nothing, if the text is no value of this parameter. */
bool dti_param_read(const dti_param *row, dti_settings *settings, const char *text);
void dti_param_write(const dti_param *row, const dti_settings *settings, char out[DT_VALUE_SIZE]);

#endif
