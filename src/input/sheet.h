/* A training file held in memory, column by column, with the role that the flags give each. */
#ifndef CLI_INPUT_SHEET_H
#define CLI_INPUT_SHEET_H

#include "csv/kind.h"
#include "datafile.h"

enum role { ROLE_FEATURE, ROLE_TARGET, ROLE_WEIGHTS, ROLE_DROPPED };

struct sheet_column {
    struct column cells;
    enum role role;
    enum kind kind; /* unknown until it is settled, unless a flag says */
    bool declared;  /* a flag says */
};

struct sheet {
    struct datafile data;
    struct sheet_column *columns;
    size_t count, target, rows;
    int64_t *lines; /* of each row */
    size_t line_capacity;
};

/* Reads the rows that have a target, and settles the kind of every column that is not dropped.
 * Free the sheet whatever the result. */
bool sheet_load(struct sheet *sheet, const char *path, const struct arguments *arguments);

static inline const char *sheet_name(const struct sheet *sheet, size_t column)
{
    return sheet->data.reader.names.text[column];
}

void sheet_free(struct sheet *sheet);

#endif
