/* Decides whether a column is numeric or categorical, and converts its cells to match. */
#ifndef CLI_CSV_KIND_H
#define CLI_CSV_KIND_H

#include "column.h"

enum kind { KIND_UNKNOWN, KIND_NUMERIC, KIND_CATEGORICAL };

/* What a message needs to name a cell's place. */
struct origin {
    const struct conventions *conventions;
    const char *path, *name;
    const int64_t *lines; /* of each row */
};

/* Infers *kind if it is unknown. Afterwards a numeric column's values are finite or NaN, and a
 * categorical one's cells are words or missing. A word among numbers is reported, and is false. */
bool kind_settle(struct column *column, const struct origin *origin, enum kind *kind);

#endif
