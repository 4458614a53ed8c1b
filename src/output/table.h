/* An aligned table on stdout. Cells are added row by row; columns of numbers align right. */
#ifndef CLI_OUTPUT_TABLE_H
#define CLI_OUTPUT_TABLE_H

#include <stddef.h>

/* Set the first two, and leave the rest zero. */
struct table {
    size_t columns;
    size_t text_columns; /* the first so many align left */
    char **cells;
    size_t count, capacity;
};

void table_add(struct table *table, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds each of several texts. */
#define table_titles(table, ...) table_add_all(table, (const char *const[]){__VA_ARGS__, NULL})
void table_add_all(struct table *table, const char *const *texts);

/* Adds a figure with this many decimals, or "n/a" for NaN. */
void table_decimals(struct table *table, int decimals, double value);

/* The same with six significant digits, for a figure of any size. */
void table_number(struct table *table, double value);

/* Adds a title and then its value. */
#define table_pair(table, title, ...) (table_add(table, "%s", title), table_add(table, __VA_ARGS__))

/* Prints the table and frees its cells. */
void table_finish(struct table *table);

#endif
