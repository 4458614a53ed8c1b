/* The rows of a file, divided by the value of one column. */
#ifndef CLI_METRICS_GROUPS_H
#define CLI_METRICS_GROUPS_H

#include "input/encoder.h"
#include "tally.h"

/* A column with more values than this is a measurement or an identifier. It also bounds memory. */
enum { MOST_GROUPS_OF_ROWS = 10000 };

struct groups {
    const char *title; /* the column's name; NULL if the rows are not divided */
    size_t column;
    struct words names;    /* "" is the group of missing values */
    struct tally *tallies; /* one for each name */
    size_t capacity;
};

/* Finds or adds the group of the reader's row. `level` is the model's name for the cell, or NULL if
 * it has none. Tallies may move. */
bool groups_find(struct groups *groups, const struct reader *reader, const char *level,
                 size_t *out);

/* Puts the groups in the order of classes, with the missing one last. */
void groups_sort(struct groups *groups);

void groups_free(struct groups *groups);

#endif
