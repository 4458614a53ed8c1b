/* Looks over columns whose kind is settled, for what would mislead a tree. */
#ifndef CLI_CSV_SCREEN_H
#define CLI_CSV_SCREEN_H

#include "kind.h"

/* Why the column should be left out, such as "an identifier"; NULL if it is a fair feature. */
const char *screen_reason_to_leave_out(const struct column *column, enum kind kind,
                                       const char *name, bool unnamed);

/* Gives a notice of levels that differ only in case or punctuation. */
void screen_similar_levels(const struct column *column, const char *name);

/* Whether the value in this row of a numeric column is the sum of several above it. */
bool screen_is_total(const struct column *column, size_t last_row);

#endif
