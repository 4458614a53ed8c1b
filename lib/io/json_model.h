/* What the writer and the reader of the JSON model agree on. docs/model-formats.md describes it. */
#ifndef DTREE_IO_JSON_MODEL_H
#define DTREE_IO_JSON_MODEL_H

#include "core/error.h"
#include "core/limits.h"

#define DTI_JSON_FORMAT "dtree"
#define DTI_JSON_VERSION 1

typedef struct dti_json_size {
    size_t bytes, values;
} dti_json_size;

static inline dt_status dti_json_check_length(uint64_t bytes, dt_error *err)
{
    if (bytes > DTI_MAX_MODEL_BYTES)
        return DTI_FAIL(err, DT_ERR_LIMIT, "the model is over %d bytes", DTI_MAX_MODEL_BYTES);
    return DT_OK;
}

/* Adds more text, and applies the limits. Every value but the outermost follows a comma or an
 * opening bracket, so counting those bounds the parser's memory. */
static inline dt_status dti_json_measure(dti_json_size *size, const char *text, size_t length,
                                         dt_error *err)
{
    size->bytes += length;
    DTI_TRY(dti_json_check_length(size->bytes, err));
    for (size_t i = 0; i < length; i++)
        size->values += text[i] == ',' || text[i] == '[' || text[i] == '{';
    if (size->values > DTI_MAX_JSON_VALUES)
        return DTI_FAIL(err, DT_ERR_LIMIT, "the model has over %d values", DTI_MAX_JSON_VALUES);
    return DT_OK;
}

#endif
