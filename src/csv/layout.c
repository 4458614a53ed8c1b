/* Each guess parses the sample afresh. A wrong one must end in a message, not in a misread. */
#include "layout.h"

#include "base/memory.h"
#include "cell.h"
#include "records.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLE_ROWS = 200, ENOUGH_MARKS = 1000 };

/* The outline of a row that is not blank. */
struct shape {
    int64_t line;
    size_t count, extent, filled;
    bool comment, labelled, before_blank;
};

static void open_sample(struct records *records, struct sample sample)
{
    records_open(records, sample.start, sample.end, NULL, sample.separator);
}

static bool next_filled(struct records *records, int64_t from)
{
    while (records_next(records))
        if (records->extent && records->line >= from)
            return true;
    return false;
}

static size_t read_shapes(struct sample sample, int64_t from, struct shape shapes[SAMPLE_ROWS])
{
    struct records records;
    size_t rows = 0;
    open_sample(&records, sample);
    while (rows < SAMPLE_ROWS && records_next(&records)) {
        if (rows && !records.extent)
            shapes[rows - 1].before_blank = true;
        if (!records.extent || records.line < from)
            continue;
        const char *first = records_cell(&records, 0);
        struct shape shape = {.line = records.line,
                              .count = records.count,
                              .extent = records.extent,
                              .comment = *first == '#',
                              .labelled = strchr(first, ':') != NULL};
        for (size_t i = 0; i < records.extent; i++)
            shape.filled += *records_cell(&records, i) != '\0';
        shapes[rows++] = shape;
    }
    records_close(&records);
    return rows;
}

/* The rows that share the commonest width above one; 0 if the separator is only incidental. */
static size_t agreement(const struct shape *shapes, size_t rows)
{
    size_t most = 0;
    for (size_t i = 0; i < rows; i++) {
        size_t same = 0;
        for (size_t j = 0; j < rows; j++)
            same += shapes[j].count == shapes[i].count;
        if (shapes[i].count > 1 && same > most)
            most = same;
    }
    return most && (shapes[0].count > 1 || 3 * most > rows) ? most : 0;
}

char layout_separator(struct sample sample, bool *tied)
{
    /* The comma loses ties, as it is the likeliest inside cells: 1,5;2,5 is two numbers. */
    struct shape shapes[SAMPLE_ROWS];
    char best = ',';
    size_t most = 0;
    *tied = false;
    for (const char *candidate = "\t;,|"; *candidate; candidate++) {
        sample.separator = *candidate;
        size_t rows = agreement(shapes, read_shapes(sample, 1, shapes));
        if (rows && rows >= most)
            *tied = rows == most;
        if (rows > most) {
            most = rows;
            best = *candidate;
        }
    }
    return best;
}

static int by_extent(const void *a, const void *b)
{
    size_t left = ((const struct shape *)a)->extent, right = ((const struct shape *)b)->extent;
    return (left > right) - (left < right);
}

/* Being short is not enough: a header that lacks a name is short too, and must be reported. */
static bool is_title(const struct shape *row, const struct shape *typical)
{
    if (row->comment && row->count != typical->count)
        return true;
    return row->extent < typical->extent &&
           (row->filled == 1 || row->comment || row->labelled || row->before_blank ||
            (row->filled == 2 && typical->extent > 3));
}

int64_t layout_header_line(struct sample sample, int64_t from)
{
    struct shape shapes[SAMPLE_ROWS], sorted[SAMPLE_ROWS];
    size_t rows = read_shapes(sample, from, shapes), header = 0;
    if (!rows)
        return from;
    memcpy(sorted, shapes, rows * sizeof *shapes);
    qsort(sorted, rows, sizeof *sorted, by_extent);
    const struct shape *typical = &sorted[rows * 3 / 4];
    for (size_t i = 0; i + 2 < rows && shapes[i].extent < typical->extent + shapes[i].comment; i++)
        if (shapes[i].before_blank && is_title(&shapes[i], typical))
            header = i + 1; /* a blank line closes a whole block of short rows */
    while (header + 2 < rows && is_title(&shapes[header], typical))
        header++;
    return shapes[header].line;
}

/* What lies under one cell of the first row. */
struct below {
    size_t numbers, words;
    bool repeated;
};

static void look_below(const struct records *first, struct records *rest, struct below *below)
{
    for (size_t row = 0; row < SAMPLE_ROWS && next_filled(rest, first->line + 1); row++) {
        size_t same = 0;
        for (size_t i = 0; i < first->extent; i++)
            same += strcmp(records_cell(rest, i), records_cell(first, i)) == 0;
        for (size_t i = 0; i < first->extent && same < first->extent; i++) {
            const char *cell = records_cell(rest, i);
            if (!*cell)
                continue;
            bool numeric = cell_looks_numeric(cell);
            below[i].numbers += numeric;
            below[i].words += !numeric;
            below[i].repeated |= strcmp(cell, records_cell(first, i)) == 0;
        }
    }
}

/* A word above numbers shows a header. Failing that, a number shows data, and so do cells that
 * come again in their own columns. */
static bool judge_first_row(const struct records *first, const struct below *below)
{
    struct conventions usual = {0};
    size_t numbers = 0, repeats = 0;
    for (size_t i = 0; i < first->extent; i++) {
        const char *cell = records_cell(first, i);
        if (cell_looks_numeric(cell))
            numbers++;
        else if (below[i].numbers > below[i].words && !cell_is_missing(&usual, cell))
            return false;
        repeats += below[i].repeated;
    }
    return numbers > 0 || 2 * repeats > first->extent;
}

bool layout_header_is_data(struct sample sample, int64_t line)
{
    struct records first, rest;
    open_sample(&first, sample);
    open_sample(&rest, sample);
    bool is_data = false;
    if (next_filled(&first, line)) {
        struct below *below = allocate(first.extent, sizeof *below);
        look_below(&first, &rest, below);
        is_data = judge_first_row(&first, below);
        free(below);
    }
    records_close(&first);
    records_close(&rest);
    return is_data;
}

char layout_decimal_mark(struct sample sample, int64_t from)
{
    struct records records;
    size_t points = 0, commas = 0;
    open_sample(&records, sample);
    while (points + commas < ENOUGH_MARKS && next_filled(&records, from)) {
        /* The end of the block may have cut the last cell, making 1,23 of 1,234. */
        bool cut = records.finished && sample.cut;
        for (size_t i = 0; i < records.extent && !cut; i++) {
            char mark = cell_proven_mark(records_cell(&records, i));
            points += mark == '.';
            commas += mark == ',';
        }
    }
    records_close(&records);
    if (commas > points)
        return ',';
    return points ? '.' : '\0';
}

size_t layout_filled_columns(struct sample sample)
{
    struct shape shapes[SAMPLE_ROWS];
    size_t rows = read_shapes(sample, 1, shapes), most = 0;
    for (size_t i = 0; i < rows; i++)
        if (shapes[i].extent > most)
            most = shapes[i].extent;
    return most;
}
