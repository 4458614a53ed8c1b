/* Records to data rows: what is skipped, what names the columns, and what is refused. */
#include "reader.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "layout.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The separator in Excel's first line, `sep=;`, or 0. */
static char declared_separator(const char *text)
{
    text += *text == '"';
    if (strncasecmp(text, "sep=", 4) != 0 || !text[4] || strchr("\"\r\n", text[4]))
        return 0;
    return strchr("\"\r\n,;\t ", text[5]) ? text[4] : '\0';
}

static char infer_separator(struct sample sample)
{
    bool tied;
    char separator = layout_separator(sample, &tied);
    if (tied)
        notice("more than one separator fits; using %s, and --sep overrides this",
               separator == '\t'  ? "tabs"
               : separator == ';' ? "semicolons"
                                  : "commas");
    return separator;
}

/* Without proof, 1.234 has a decimal point between commas, and is ambiguous elsewhere. */
static void settle_mark(struct conventions *conventions, char mark, bool assume_point)
{
    conventions->mark = conventions->plain_mark = mark;
    if (!mark)
        conventions->plain_mark = assume_point ? '.' : NO_MARK;
}

static bool check_records(const struct reader *reader)
{
    const struct records *records = &reader->records;
    return !records->problem || fail_at(reader->path, records->line, "%s", records->problem);
}

static bool skip_to_line(struct reader *reader, int64_t from, int64_t line)
{
    struct records *records = &reader->records;
    while (records_next(records)) {
        bool is_row = reader->has_header ? records->extent : records->count;
        if (is_row && records->line >= line)
            return true;
        if (records->extent && records->line >= from)
            notice("skipped line %" PRId64 " as a title: " QUOTED, records->line,
                   records_cell(records, 0));
    }
    return check_records(reader) && fail_at(reader->path, 0, "the file is empty: no data rows");
}

static bool name_columns(struct reader *reader)
{
    const struct records *records = &reader->records;
    size_t count = reader->has_header ? records->extent : records->count;
    reader->header_cells = records->count;
    reader->last_column = count - 1;
    reader->unnamed = allocate(count, sizeof(bool));
    for (size_t i = 0; i < count; i++) {
        const char *name = reader->has_header ? records_cell(records, i) : "";
        char *numbered = format_text("column%zu", i + 1);
        size_t first = words_add(&reader->names, *name ? name : numbered);
        free(numbered);
        reader->unnamed[i] = reader->has_header && !*name;
        if (first != i)
            return fail_at(reader->path, records->line,
                           "columns %zu and %zu have the same name, " QUOTED
                           "; rename one, or give --no-header if this row is data",
                           first + 1, i + 1, reader->names.text[first]);
    }
    return true;
}

static struct sample first_block(struct source *source)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    source_next(source);
    struct sample sample = {source->block, source->block + source->size, !feof(source->file), 0};
    if (strncmp(sample.start, byte_order_mark, strlen(byte_order_mark)) == 0)
        sample.start += strlen(byte_order_mark);
    return sample;
}

bool reader_open(struct reader *reader, FILE *file, const char *path,
                 const struct reader_settings *settings)
{
    *reader = (struct reader){.path = path, .has_header = settings->header != HEADER_ABSENT};
    conventions_init(&reader->conventions, settings->missing, settings->percent);
    if (!source_open(&reader->source, file, settings->encoding))
        return fail_usage("--encoding: " QUOTED " is unknown; `iconv -l` lists the names",
                          settings->encoding);
    struct sample sample = first_block(&reader->source);
    char declared = declared_separator(sample.start);
    sample.separator = (char)(settings->separator ? settings->separator : declared);
    if (!sample.separator)
        sample.separator = infer_separator(sample);
    int64_t from = declared ? 2 : 1;
    int64_t line = reader->has_header ? layout_header_line(sample, from) : from;
    char mark = settings->mark;
    if (!mark)
        mark = layout_decimal_mark(sample, line + reader->has_header);
    if (!settings->mark && mark == ',' && sample.separator == ',')
        notice(
            "reading cells such as \"1,5\" with a decimal comma; --decimal point overrides this");
    settle_mark(&reader->conventions, mark, sample.separator == ',' && !settings->doubt_points);
    bool is_data = settings->header == HEADER_CHECKED && layout_header_is_data(sample, line);
    size_t filled = reader->has_header ? 0 : layout_filled_columns(sample);

    /* From here the sample may be overwritten by later blocks. */
    records_open(&reader->records, sample.start, sample.end, &reader->source, sample.separator);
    if (!skip_to_line(reader, from, line))
        return false;
    if (is_data)
        return fail_at(path, reader->records.line,
                       "the first row looks like data, not column names; give --no-header if it "
                       "is data, or --header if it is not");
    if (!name_columns(reader))
        return false;
    if (filled && filled < reader->names.count)
        reader->last_column = filled - 1;
    reader->held = !reader->has_header;
    if (reader->held && reader->names.count == 1)
        reader->blank_lines = reader->records.line - from;
    return true;
}

static bool repeats_header(const struct reader *reader)
{
    for (size_t i = 0; i < reader->names.count; i++)
        if (strcmp(reader_cell(reader, i), reader->unnamed[i] ? "" : reader->names.text[i]) != 0)
            return false;
    return reader->names.count > 1;
}

/* Whether the row starts with a word such as "Total", and holds a number. */
static bool is_labelled_total(const struct records *records)
{
    size_t first = 0;
    while (first < records->extent && !*records_cell(records, first))
        first++;
    const char *label = records_cell(records, first);
    if (!*label || !strchr("tTsSgGaAmM", *label))
        return false;
    if (strncasecmp(label, "grand ", strlen("grand ")) == 0)
        label += strlen("grand ");
    if (!text_in_list(label, strcspn(label, ":"),
                      "total totals subtotal sum summe gesamt totaal average mean"))
        return false;
    while (++first < records->extent)
        if (cell_looks_numeric(records_cell(records, first)))
            return true;
    return false;
}

static bool check_row(struct reader *reader)
{
    const struct records *records = &reader->records;
    size_t columns = reader->names.count;
    if (records->extent > columns && records->count <= reader->header_cells)
        return fail_at(reader->path, reader->line,
                       "column %zu holds " QUOTED " but has no name in the header", records->extent,
                       records_cell(records, records->extent - 1));
    if (records->extent > columns || records->count < columns)
        return fail_at(reader->path, reader->line,
                       "the row has %zu field%s, but the %s has %zu; look for a stray or missing "
                       "separator, or give --sep",
                       records->count, plural((int64_t)records->count),
                       reader->has_header ? "header" : "first row", columns);
    if (repeats_header(reader))
        return fail_at(reader->path, reader->line, "the header is repeated here; remove this row");
    if (is_labelled_total(records)) {
        if (!reader->totals_rows++)
            reader->rows_above_totals = reader->rows - 1;
        reader->totals_line = reader->line;
    }
    return true;
}

/* Finds the next record that is a row. A blank line is one only in a file of one column, and
 * only if a row follows it. */
static bool find_row(struct reader *reader)
{
    struct records *records = &reader->records;
    while (records_next(records)) {
        if (records->extent)
            return true;
        if (!records->count) {
            reader->blank_lines += reader->keep_empty_rows && reader->names.count == 1;
            continue;
        }
        reader->empty_rows++;
        if (reader->keep_empty_rows && records->count >= reader->names.count)
            return true;
    }
    return false;
}

/* Whether the only rows labelled as totals are the last few. */
static bool ends_in_footer(const struct reader *reader)
{
    return reader->rows_above_totals > 1 && reader->totals_rows <= FOOTER_ROWS &&
           reader->rows_above_totals + reader->totals_rows == reader->rows;
}

static bool check_end(const struct reader *reader)
{
    if (!check_records(reader))
        return false;
    if (!reader->rows)
        return fail_at(reader->path, 0, "there are no data rows below the header");
    if (!reader->keep_totals && ends_in_footer(reader))
        return fail_at(reader->path, reader->line, "this looks like a totals row; remove it%s",
                       reader->totals_rows > 1 ? " and those like it just above" : "");
    if (reader->totals_rows)
        notice("took %" PRId64
               " row%s starting with a word such as Total as data, the last on line %" PRId64,
               reader->totals_rows, plural(reader->totals_rows), reader->totals_line);
    if (reader->empty_rows)
        notice(reader->keep_empty_rows ? "took %" PRId64
                                         " empty row%s as data with all values missing"
                                       : "skipped %" PRId64 " row%s of bare separators",
               reader->empty_rows, plural(reader->empty_rows));
    return true;
}

bool reader_next(struct reader *reader)
{
    if (reader->ended)
        return false;
    reader->held &= reader->records.extent || reader->keep_empty_rows;
    if (!reader->held && !find_row(reader)) {
        reader->ended = true;
        reader->failed = !check_end(reader);
        return false;
    }
    reader->rows++;
    reader->line = reader->records.line - reader->blank_lines;
    reader->held = reader->blank_lines > 0;
    if (reader->held) {
        reader->blank_lines--;
        reader->empty_rows++;
        return true;
    }
    reader->failed = !check_row(reader);
    return !reader->failed;
}

void reader_close(struct reader *reader)
{
    records_close(&reader->records);
    source_close(&reader->source);
    conventions_free(&reader->conventions);
    words_free(&reader->names);
    free(reader->unnamed);
}
