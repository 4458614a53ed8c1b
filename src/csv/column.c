/* A column's cells. */
#include "column.h"

#include "base/memory.h"
#include "base/text.h"
#include "csv/limits.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void store_word(struct column *column, size_t row, const char *text)
{
    size_t word = column->words.count < MAX_LEVELS ? words_add(&column->words, text)
                                                   : words_find(&column->words, text);
    column->overflowed |= word == NOT_FOUND;
    column->values[row] = word == NOT_FOUND ? 0 : (double)word;
    column->forms[row] = FORM_WORD;
}

/* A long column of 007s or $1,200s outgrows its words. It can then only be numeric. */
static bool read_overflow(const struct column *column, const struct conventions *conventions,
                          const char *text, struct number *out)
{
    if (column->words.count < MAX_LEVELS || column->verbatim)
        return false;
    struct cell cell = cell_read(conventions, text);
    *out = (struct number){cell.value, SPELLED_LONG};
    return cell.kind == CELL_NUMBER;
}

void column_add(struct column *column, const struct conventions *conventions, const char *text)
{
    size_t row = column->rows++;
    if (row == column->capacity) {
        column->values = reserve(column->values, &column->capacity, row + 1, sizeof(double));
        column->forms = resize(column->forms, column->capacity, 1);
    }
    struct number number;
    if ((!column->verbatim && cell_read_plain(conventions, text, &number) &&
         number.spelling != SPELLED_CODE && isfinite(number.value)) ||
        read_overflow(column, conventions, text, &number)) {
        column->values[row] = number.value;
        column->forms[row] = (uint8_t)number.spelling;
    } else if (cell_is_missing(conventions, text)) {
        column->values[row] = NAN;
        column->forms[row] = FORM_MISSING;
    } else {
        store_word(column, row, text);
    }
}

static const char *spell(double value, int form, char text[NUMBER_TEXT_SIZE])
{
    if (form > MOST_DECIMALS)
        return text_of_number(value, text);
    snprintf(text, NUMBER_TEXT_SIZE, "%.*f", value == floor(value) ? 0 : form, value);
    return text;
}

/* Spelling a number is slow, and a column of labels has only a few. */
enum { RECENT = 64 };
struct spelled {
    bool known;
    uint8_t form;
    double value, word;
};

static void number_to_level(struct column *column, size_t row, struct spelled recent[RECENT])
{
    double value = column->values[row] + 0.0; /* -0 is 0 */
    uint8_t form = column->forms[row];
    struct spelled *slot = &recent[fabs(value) < INT32_MAX ? (uint32_t)(int32_t)value % RECENT : 0];
    if (!slot->known || slot->value != value || slot->form != form) {
        char text[NUMBER_TEXT_SIZE];
        store_word(column, row, spell(value, form, text));
        *slot = (struct spelled){true, form, value, column->values[row]};
    }
    column->values[row] = slot->word;
    column->forms[row] = FORM_WORD;
}

void column_to_levels(struct column *column, const struct conventions *conventions)
{
    struct words written = column->words;
    size_t *renamed = allocate(written.count, sizeof *renamed);
    column->words = (struct words){0};
    for (size_t i = 0; i < written.count; i++) {
        char *name = cell_level_name(conventions, written.text[i]);
        renamed[i] = words_add(&column->words, name);
        free(name);
    }
    struct spelled recent[RECENT] = {{0}};
    for (size_t row = 0; row < column->rows; row++) {
        if (column->forms[row] == FORM_WORD)
            column->values[row] = (double)renamed[(size_t)column->values[row]];
        else if (column->forms[row] != FORM_MISSING)
            number_to_level(column, row, recent);
    }
    free(renamed);
    words_free(&written);
}

struct column column_copy(const struct column *column)
{
    struct column copy = *column;
    copy.capacity = copy.rows;
    copy.values =
        memcpy(allocate(copy.rows, sizeof(double)), column->values, copy.rows * sizeof(double));
    copy.forms = memcpy(allocate(copy.rows, 1), column->forms, copy.rows);
    copy.words = (struct words){0};
    for (size_t i = 0; i < column->words.count; i++)
        words_add(&copy.words, column->words.text[i]);
    return copy;
}

void column_free(struct column *column)
{
    free(column->values);
    free(column->forms);
    words_free(&column->words);
    *column = (struct column){0};
}
