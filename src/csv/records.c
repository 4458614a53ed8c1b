/* libcsv is fed one line at a time, so it ends at most one record a call and lines can be counted.
 */
#include "records.h"

#include "base/memory.h"
#include "base/text.h"
#include "csv/limits.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Strict, because otherwise an open quote silently joins rows up to the next quote. */
enum { LENIENT = CSV_REPALL_NL, STRICT = LENIENT | CSV_STRICT | CSV_STRICT_FINI };

enum { SHORT_FIELD = 32 };

static const char field_too_long[] = "a field is over the limit of 1 MiB; is a quote left open?";

static bool is_ascii(const char *text, size_t length)
{
    uint64_t bits = 0;
    for (uint64_t word = 0; length >= sizeof word; text += sizeof word, length -= sizeof word)
        bits |= *(uint64_t *)memcpy(&word, text, sizeof word);
    for (; length > 0; length--)
        bits |= (unsigned char)*text++;
    return (bits & UINT64_C(0x8080808080808080)) == 0;
}

static inline char *room_for_cell(struct records *records, size_t length)
{
    records->text = reserve(records->text, &records->text_capacity,
                            records->text_size + length + SHORT_FIELD, 1);
    return records->text + records->text_size;
}

/* Copies libcsv's field to the end of the text. True if it is ASCII that needs no trimming. */
static inline bool copy_field(struct records *records, const unsigned char *field, size_t length)
{
    char *cell = room_for_cell(records, length);
    /* A fixed size is faster. The field starts libcsv's buffer, whose block size is far larger. */
    memcpy(cell, field, SHORT_FIELD);
    if (length > SHORT_FIELD)
        memcpy(cell, field, length);
    cell[length] = '\0';
    return length == 0 || ((!records->beyond_ascii || is_ascii(cell, length)) && field[0] > ' ' &&
                           field[length - 1] > ' ');
}

/* Replaces the cell that was just copied, and returns its new length. */
static size_t normalise_cell(struct records *records)
{
    char *normal = text_normalised(records->text + records->text_size);
    if (!normal) {
        records->problem = "the text is not valid UTF-8; name its encoding, as in "
                           "--encoding windows-1252 or --encoding utf-16";
        return 0;
    }
    size_t length = strlen(normal);
    memcpy(room_for_cell(records, length), normal, length + 1);
    free(normal);
    return length;
}

static void on_field(void *field, size_t length, void *context)
{
    struct records *records = context;
    if (length > MAX_FIELD_BYTES)
        records->problem = field_too_long;
    else if (records->count == MAX_COLUMNS)
        records->problem = "the row is over the limit of 1,000,000 columns";
    else if (records->text_size > MAX_ROW_BYTES)
        records->problem = "the row is over the limit of 64 MiB";
    if (records->problem)
        return;
    if (!copy_field(records, field, length))
        length = normalise_cell(records);
    records->starts =
        reserve(records->starts, &records->start_capacity, records->count + 1, sizeof(size_t));
    records->starts[records->count++] = records->text_size;
    records->text_size += length + 1;
    if (length)
        records->extent = records->count;
}

static void on_record_end(int terminator, void *context)
{
    (void)terminator;
    ((struct records *)context)->complete = true;
}

void records_open(struct records *records, const char *start, const char *end,
                  struct source *source, char separator)
{
    *records = (struct records){.next = start, .end = end, .source = source};
    csv_init(&records->parser, STRICT);
    csv_set_delim(&records->parser, (unsigned char)separator);
    csv_set_blk_size(&records->parser, MAX_FIELD_BYTES / 16);
}

static void parse(struct records *records, size_t size)
{
    struct csv_parser *parser = &records->parser;
    const char *stop = records->next + size;
    while (records->next < stop && !records->problem) {
        records->next += csv_parse(parser, records->next, (size_t)(stop - records->next), on_field,
                                   on_record_end, records);
        if (records->next == stop)
            break;
        if (csv_error(parser) != CSV_EPARSE) {
            records->problem = csv_strerror(csv_error(parser));
        } else if (parser->quoted) {
            records->problem = "a quote is left open, or text follows a closing quote; "
                               "inside quotes, write a quote as \"\"";
        } else { /* A quote within an unquoted field, as in 5" disk, can only be itself. */
            csv_set_opts(parser, LENIENT);
            csv_parse(parser, records->next++, 1, on_field, on_record_end, records);
            csv_set_opts(parser, STRICT);
        }
    }
    if (csv_get_buffer_size(parser) > 2 * MAX_FIELD_BYTES)
        records->problem = field_too_long;
}

/* Parses to the end of the line, or of the block. */
static void parse_line(struct records *records)
{
    bool second_half = records->after_return && *records->next == '\n';
    size_t length = strcspn(records->next, "\r\n");
    records->beyond_ascii |= !is_ascii(records->next, length);
    char last = records->next[length];
    if (!last && records->next + length < records->end) {
        records->problem = "a NUL byte: this is not CSV text, or it needs --encoding utf-16";
        return;
    }
    records->after_return = last == '\r';
    records->lines_ended += last && !second_half;
    parse(records, length + (last != '\0'));
    if (second_half) /* of a CR LF, which is not a blank line */
        records->complete = false;
}

static void next_block(struct records *records)
{
    struct source *source = records->source;
    if (source && source_next(source)) {
        records->next = source->block;
        records->end = source->block + source->size;
        return;
    }
    records->finished = true;
    if (source && source->problem)
        records->problem = source->problem;
    else if (csv_fini(&records->parser, on_field, on_record_end, records) != 0)
        records->problem = "a quote is left open to the end of the file";
}

bool records_next(struct records *records)
{
    records->count = records->extent = records->text_size = 0;
    records->complete = records->beyond_ascii = false;
    records->line = records->lines_ended + 1;
    while (!records->complete && !records->problem && !records->finished) {
        if (records->next < records->end)
            parse_line(records);
        else
            next_block(records);
    }
    return records->complete && !records->problem;
}

void records_close(struct records *records)
{
    csv_free(&records->parser);
    free(records->text);
    free(records->starts);
}
