/* Turns one column's cells into the numbers that a model takes: values, level codes or classes. */
#ifndef CLI_INPUT_ENCODER_H
#define CLI_INPUT_ENCODER_H

#include "base/lookup.h"
#include "csv/reader.h"

#include <dtree.h>

/* In place of a feature's number. */
#define TARGET (-1)

/* The code of a level or class that the model does not know. The library sends it the missing way.
 */
#define UNKNOWN_CODE (-1.0)

enum { UNKNOWN_LISTED = 5 };

struct encoder {
    size_t column;
    bool categorical;
    struct words names; /* the levels or classes, by code */
    struct lookup lookup;
    int32_t unit;     /* the first currency or percent sign in a numeric column, or 0 */
    struct cell bare; /* a number before that sign, other than zero if there was one */
    int64_t unknown_rows;
    struct words unknown; /* the first few only, so that memory stays constant */
    int64_t unknown_counts[UNKNOWN_LISTED];
};

/* The encoder must then stay where it is. */
void encoder_init(struct encoder *encoder, const dt_tree *tree, int32_t feature, size_t column);

/* Encodes the cell of the reader's row. Missing is NaN. Text in a numeric column is reported. */
bool encoder_read(struct encoder *encoder, const struct reader *reader, double *out);

/* Gives notice of the unknown cells, if any: `what` they are, and the `effect`. */
void encoder_report(const struct encoder *encoder, const struct reader *reader, const char *what,
                    const char *effect);

void encoder_free(struct encoder *encoder);

#endif
