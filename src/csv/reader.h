/* The one CSV reader: a stream in, then column names and data rows out, in constant memory.
 *
 *   source (bytes) -> records (cells) -> reader (rows), with `layout` judging the first block.
 *
 * `cell` says what a cell means, `column` keeps a column's cells and `kind` finds its type.
 * Functions that return false have reported why. */
#ifndef CLI_CSV_READER_H
#define CLI_CSV_READER_H

#include "cell.h"
#include "records.h"

/* How many rows at the end of a file may be a footer of totals and averages. */
enum { FOOTER_ROWS = 4 };

enum header { HEADER_CHECKED, HEADER_PRESENT, HEADER_ABSENT };

/* All zeros is the default: judge from the file. */
struct reader_settings {
    char separator, mark;
    bool doubt_points; /* 1.234 needs proof of its mark even between commas */
    enum header header;
    enum percent percent;
    const char *encoding;
    const struct words *missing;
};

struct reader {
    const char *path;
    struct conventions conventions;
    struct words names; /* a column without one is "column3", by its number */
    bool *unnamed;      /* its cell in the header is empty */
    bool has_header;
    size_t last_column; /* not counting empty ones at the end */

    bool keep_empty_rows; /* set by the caller, where an empty row can be data */
    bool keep_totals;     /* likewise, where a totals row can do no harm */
    int64_t line, rows;   /* of the current row, and the number so far */
    bool ended, failed;

    struct source source;
    struct records records;
    size_t header_cells;
    bool held;           /* the record is read but not yet handed out */
    int64_t blank_lines; /* owed as rows before it */
    int64_t empty_rows, totals_rows, totals_line;
    int64_t rows_above_totals;
};

/* Reads up to the first data row. Any stream will do, such as one from fmemopen; the path is for
 * messages. Close the reader whatever the result. */
bool reader_open(struct reader *reader, FILE *file, const char *path,
                 const struct reader_settings *settings);

/* Moves to the next data row. False at the end, or with `failed` set. */
bool reader_next(struct reader *reader);

static inline const char *reader_cell(const struct reader *reader, size_t column)
{
    return reader->held ? "" : records_cell(&reader->records, column);
}

/* Leaves the stream open. */
void reader_close(struct reader *reader);

#endif
