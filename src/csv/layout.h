/* Judges a file's layout from its first block: the separator, the header's line, the decimal mark.
 */
#ifndef CLI_CSV_LAYOUT_H
#define CLI_CSV_LAYOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Text with a NUL at its end. */
struct sample {
    const char *start, *end;
    bool cut; /* the file goes on */
    char separator;
};

/* The separator that gives the most rows of one width, and whether another gives as many. */
char layout_separator(struct sample sample, bool *tied);

/* The line of the first row, at or after `from`, that is not a title. */
int64_t layout_header_line(struct sample sample, int64_t from);

/* Whether the row on that line is more like the rows below it than like their names. */
bool layout_header_is_data(struct sample sample, int64_t line);

/* The decimal mark that the cells from that line on prove most often, or 0. */
char layout_decimal_mark(struct sample sample, int64_t from);

/* The number of columns up to the last that holds anything. */
size_t layout_filled_columns(struct sample sample);

#endif
