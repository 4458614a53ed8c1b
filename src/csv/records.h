/* Text to records, one at a time, on libcsv. Cells come out trimmed and composed, and each record
 * knows its line. Nothing is printed, so that a guess at the layout can fail quietly. */
#ifndef CLI_CSV_RECORDS_H
#define CLI_CSV_RECORDS_H

#include "source.h"

#include <csv.h>
#include <stdint.h>

struct records {
    size_t count;  /* cells in the record: 0 for a blank line */
    size_t extent; /* cells up to the last one that is not empty */
    int64_t line;  /* where the record starts, or where the problem is */
    const char *problem;

    char *text; /* the cells, each with a NUL */
    size_t *starts;
    size_t text_size, text_capacity, start_capacity;

    struct csv_parser parser;
    struct source *source;
    const char *next, *end;
    int64_t lines_ended;
    bool complete, after_return, finished;
    bool beyond_ascii; /* some byte of the record so far */
};

/* Reads from start to end, where a NUL must be; then the source's later blocks, unless it is NULL.
 */
void records_open(struct records *records, const char *start, const char *end,
                  struct source *source, char separator);

/* False at the end, or with `problem` set. */
bool records_next(struct records *records);

/* Cells past the record's end are empty. */
static inline const char *records_cell(const struct records *records, size_t index)
{
    return index < records->count ? records->text + records->starts[index] : "";
}

void records_close(struct records *records);

#endif
