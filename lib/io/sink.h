/* Buffered output to the host's callback. After a failure it drops everything, so a writer checks
 * only once, when it flushes. */
#ifndef DTREE_IO_SINK_H
#define DTREE_IO_SINK_H

#include "dtree.h"

#include <stdbool.h>

typedef struct dti_sink {
    dt_write_fn write;
    void *context;
    bool failed;
    size_t used;
    char buffer[8192];
} dti_sink;

void dti_put_bytes(dti_sink *sink, const char *bytes, size_t size);
void dti_put(dti_sink *sink, const char *text);

/* The shortest decimal that reads back exactly. */
void dti_put_number(dti_sink *sink, double value);

/* To four significant digits, or to a whole number if that keeps more and is below 1e15. */
void dti_put_rounded(dti_sink *sink, double value);

/* To a tenth of a percent, but never rounded to none or to all. */
void dti_put_share(dti_sink *sink, double share);

/* Such as `1 row` or `12 rows`. */
void dti_put_rows(dti_sink *sink, double rows);

/* Writes UTF-8 with JSON's escapes for a backslash, a control character, a character that breaks
 * or reorders a line, and, if quoted, a quotation mark. */
void dti_put_escaped(dti_sink *sink, const char *text, bool quoted);

/* DT_ERR_IO if any write has failed. */
dt_status dti_sink_flush(dti_sink *sink, dt_error *err);

#endif
