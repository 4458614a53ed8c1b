/* Cells to a model's numbers. */
#include "encoder.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Spreadsheets and data frames respell two kinds of level on their own: 01 becomes 1 or 1.0, and
 * True becomes TRUE. A model from another host may also hold accents that are not composed. */
static char *level_key(const char *level)
{
    struct number number;
    char text[NUMBER_TEXT_SIZE];
    if (number_read(level, '.', &number) && fabs(number.value) < 0x1p53)
        return copy_text(text_of_number(number.value + 0.0, text));
    if (text_in_list(level, strlen(level), "true false"))
        return text_without_case(level);
    char *normal = text_normalised(level);
    return normal ? normal : copy_text(level);
}

void encoder_init(struct encoder *encoder, const dt_tree *tree, int32_t feature, size_t column)
{
    int32_t count =
        feature == TARGET ? dt_tree_class_count(tree) : dt_tree_level_count(tree, feature);
    *encoder = (struct encoder){.column = column, .categorical = count >= (feature == TARGET)};
    for (int32_t i = 0; i < count; i++)
        words_add(&encoder->names, feature == TARGET ? dt_tree_class_name(tree, i)
                                                     : dt_tree_level_name(tree, feature, i));
    lookup_init(&encoder->lookup, &encoder->names, level_key);
}

static void count_unknown(struct encoder *encoder, const char *text)
{
    size_t place = encoder->unknown.count < UNKNOWN_LISTED ? words_add(&encoder->unknown, text)
                                                           : words_find(&encoder->unknown, text);
    if (place != NOT_FOUND)
        encoder->unknown_counts[place]++;
    encoder->unknown_rows++;
}

/* The model's own levels come before the missing words: NA may be North America. */
static double encode_level(struct encoder *encoder, const struct conventions *conventions,
                           const char *text)
{
    size_t code = words_find(&encoder->names, text);
    if (code != NOT_FOUND)
        return (double)code;
    if (cell_is_missing(conventions, text))
        return NAN;
    char *name = cell_level_name(conventions, text);
    code = lookup_find(&encoder->lookup, name);
    free(name);
    struct cell cell = cell_read(conventions, text);
    char plain[NUMBER_TEXT_SIZE];
    if (code == NOT_FOUND && cell.kind == CELL_NUMBER && fabs(cell.value) < 0x1p53)
        code = lookup_find(&encoder->lookup, text_of_number(cell.value, plain));
    if (code != NOT_FOUND)
        return (double)code;
    count_unknown(encoder, text);
    return UNKNOWN_CODE;
}

/* Training's test, in one pass: the first sign must also suit the bare numbers above it. */
static bool check_unit(struct encoder *encoder, const struct reader *reader, struct cell cell)
{
    if (!encoder->unit && !cell.unit) {
        if (fabs(cell.value) > 0)
            encoder->bare = cell;
        return true;
    }
    if (!encoder->unit) {
        encoder->unit = cell.unit;
        cell = encoder->bare;
    }
    return !cell_breaks_unit(cell, encoder->unit) ||
           fail_at(reader->path, reader->line,
                   QUOTED " in column " QUOTED " is not in the same unit as a number above it",
                   reader_cell(reader, encoder->column), reader->names.text[encoder->column]);
}

bool encoder_read(struct encoder *encoder, const struct reader *reader, double *out)
{
    const char *text = reader_cell(reader, encoder->column);
    struct number number;
    if (encoder->categorical) {
        *out = encode_level(encoder, &reader->conventions, text);
        return true;
    }
    if (cell_read_plain(&reader->conventions, text, &number)) {
        *out = number.value;
        return check_unit(encoder, reader, (struct cell){CELL_NUMBER, number.value, 0});
    }
    struct cell cell = cell_read(&reader->conventions, text);
    *out = cell.value;
    if (cell.kind == CELL_NUMBER)
        return check_unit(encoder, reader, cell);
    return cell.kind == CELL_MISSING ||
           cell_refuse(&reader->conventions, text, reader->names.text[encoder->column],
                       reader->path, reader->line,
                       "correct it, remove the row if it holds units or totals, or list the word "
                       "in --missing");
}

void encoder_report(const struct encoder *encoder, const struct reader *reader, const char *what,
                    const char *effect)
{
    if (!encoder->unknown_rows)
        return;
    struct words counted = {0};
    int64_t others = encoder->unknown_rows;
    for (size_t i = 0; i < encoder->unknown.count; i++) {
        char *item = format_text("'%.50s' (%" PRId64 ")", encoder->unknown.text[i],
                                 encoder->unknown_counts[i]);
        words_add(&counted, item);
        free(item);
        others -= encoder->unknown_counts[i];
    }
    char *list = words_listed(&counted, UNKNOWN_LISTED);
    notice("column " QUOTED ": %" PRId64 " row%s with %s, %s: %s%s",
           reader->names.text[encoder->column], encoder->unknown_rows,
           plural(encoder->unknown_rows), what, effect, list, others ? " and others" : "");
    free(list);
    words_free(&counted);
}

void encoder_free(struct encoder *encoder)
{
    lookup_free(&encoder->lookup);
    words_free(&encoder->names);
    words_free(&encoder->unknown);
}
