/* A tree can fit its training rows through identifiers and dates, and learn nothing that lasts. */
#include "screen.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "dates.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEW_LEVELS = 20, FEW_ROWS = 20, LEAST_SERIAL_DATE = 10000 };

/* The last word of user_id, "User ID" or PassengerId. */
static const char *last_word(const char *name)
{
    const char *word = name;
    for (const char *at = name; at[0] && at[1]; at++)
        if (strchr(" _-.", at[0]) ||
            (islower((unsigned char)at[0]) && isupper((unsigned char)at[1])))
            word = at + 1;
    return word;
}

static bool has_end_word(const char *name, const char *list)
{
    const char *last = last_word(name);
    return text_in_list(last, strlen(last), list) ||
           text_in_list(name, strcspn(name, " _-."), list);
}

static bool names_an_identifier(const char *name)
{
    char *key = text_without_punctuation(name);
    bool whole = text_in_list(key, strlen(key),
                              "index idx row rowid rownum rownumber rownames no nr key serial sno "
                              "srno slno unnamed0 userid customerid passengerid");
    free(key);
    return whole || strcmp(name, "#") == 0 || has_end_word(name, "id uid uuid");
}

static bool ends_in(const char *text, const char *list)
{
    size_t length = strlen(text), longest = strlen(list);
    for (size_t size = 1; size <= length && size <= longest; size++)
        if (text_in_list(text + length - size, size, list))
            return true;
    return false;
}

/* Names too loose to trust without the evidence of consecutive values. */
static bool hints_at_an_identifier(const char *name, size_t filled)
{
    const char *last = last_word(name);
    if (ends_in(name, "paid valid") ||
        text_in_list(last, strlen(last), "humid acid bid fluid grid hybrid lipid liquid solid"))
        return false;
    char *key = text_without_punctuation(name);
    size_t stem = strcspn(key, "0123456789");
    /* The reader calls the columns of a file without a header column1, column2 and so on. */
    bool hints = ends_in(key, "id no nr num number key") || text_in_list(key, stem, "unnamed") ||
                 (filled > FEW_ROWS && key[stem] && text_in_list(key, stem, "column"));
    free(key);
    return hints || ends_in(name, "#") || strncmp(name, "...", strlen("...")) == 0;
}

/* "Sales to date" is an amount, but to_date alone is the partner of from_date. */
static bool names_a_date(const char *name)
{
    char *before = format_text("%.*s", (int)(last_word(name) - name), name);
    const char *word = last_word(before);
    bool to_date =
        word > before && text_in_list(word, strcspn(word, " _-."), "to") && ends_in(name, "date");
    free(before);
    return !to_date && has_end_word(name, "date datetime timestamp datum");
}

static int by_value(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static bool holds_distinct_whole_numbers(const struct column *column, bool consecutive)
{
    double *sorted = allocate(column->rows, sizeof *sorted);
    size_t count = 0;
    for (size_t row = 0; row < column->rows; row++)
        if (!isnan(column->values[row]))
            sorted[count++] = column->values[row];
    qsort(sorted, count, sizeof *sorted, by_value);
    /* Past 2^53, distinct keys can round to one double. */
    bool distinct = count > 1;
    for (size_t i = 0; distinct && i < count; i++)
        distinct = sorted[i] == floor(sorted[i]) &&
                   (i == 0 || sorted[i] != sorted[i - 1] || sorted[i] >= 0x1p53);
    if (distinct && consecutive)
        distinct = sorted[count - 1] - sorted[0] == (double)(count - 1);
    free(sorted);
    return distinct;
}

static bool holds_numeric_identifiers(const struct column *column, const char *name, bool unnamed,
                                      size_t filled)
{
    if (unnamed || names_an_identifier(name))
        return holds_distinct_whole_numbers(column, false);
    return hints_at_an_identifier(name, filled) && holds_distinct_whole_numbers(column, true);
}

/* 20240131 speaks for itself. A spreadsheet's day number or a Unix time needs the name's help. */
static bool holds_numeric_dates(const struct column *column, const char *name)
{
    bool named = names_a_date(name);
    for (size_t row = 0; row < column->rows; row++) {
        double value = column->values[row];
        if (!isnan(value) && !number_is_date(value) && !(named && value >= LEAST_SERIAL_DATE))
            return false;
    }
    return true;
}

static bool holds_text_dates(const struct column *column, size_t filled)
{
    bool *is_date = allocate(column->words.count, sizeof *is_date);
    for (size_t i = 0; i < column->words.count; i++)
        is_date[i] = text_is_date(column->words.text[i]);
    size_t dates = 0;
    for (size_t row = 0; row < column->rows; row++)
        dates += column->forms[row] == FORM_WORD && is_date[(size_t)column->values[row]];
    free(is_date);
    return dates > filled - filled / 4 - 1;
}

const char *screen_reason_to_leave_out(const struct column *column, enum kind kind,
                                       const char *name, bool unnamed)
{
    size_t filled = 0, levels = column->words.count;
    for (size_t row = 0; row < column->rows; row++)
        filled += column->forms[row] != FORM_MISSING;
    if (!filled)
        return unnamed ? "empty" : NULL;
    bool numeric = kind == KIND_NUMERIC;
    if (numeric ? holds_numeric_dates(column, name) : holds_text_dates(column, filled))
        return "a date";
    if (numeric ? holds_numeric_identifiers(column, name, unnamed, filled)
                : column->overflowed || (levels > FEW_LEVELS && 2 * levels > filled))
        return "an identifier";
    return NULL;
}

/* Numbers are alike if they are equal, as 01 and 1 are; -1 and 1 are not. */
static char *likeness_key(const char *level)
{
    struct number number;
    char text[NUMBER_TEXT_SIZE];
    return number_read(level, '.', &number) ? format_text(".%s", text_of_number(number.value, text))
                                            : text_without_punctuation(level);
}

void screen_similar_levels(const struct column *column, const char *name)
{
    struct words keys = {0};
    size_t *first_with_key = allocate(column->words.count, sizeof(size_t));
    size_t alike = 0, pair[2] = {0};
    for (size_t i = 0; i < column->words.count; i++) {
        char *key = likeness_key(column->words.text[i]);
        size_t known = keys.count, place = words_add(&keys, key);
        if (place == known) {
            first_with_key[place] = i;
        } else if (*key && alike++ == 0) {
            pair[0] = first_with_key[place];
            pair[1] = i;
        }
        free(key);
    }
    if (alike)
        notice("column " QUOTED ": " QUOTED " and " QUOTED " differ only in case or punctuation, "
               "and are kept apart (%zu such pair%s)",
               name, column->words.text[pair[0]], column->words.text[pair[1]], alike,
               plural((int64_t)alike));
    free(first_with_key);
    words_free(&keys);
}

bool screen_is_total(const struct column *column, size_t last_row)
{
    double sum = 0, last = column->values[last_row];
    size_t terms = 0;
    for (size_t row = 0; row < last_row; row++) {
        if (fabs(column->values[row]) > 0) {
            sum += column->values[row];
            terms++;
        }
    }
    return terms >= 3 && fabs(sum - last) < 1e-9 * fabs(last);
}
