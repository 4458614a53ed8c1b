/* The hard case is a column of both numbers and words: one bad cell, or codes such as 2, 3, 5more.
 * A wrong refusal costs the user one flag, and a wrong acceptance gives a wrong tree, so doubt
 * ends in a refusal. */
#include "kind.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "dates.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEW_CODES = 10, FEW_WITH_UNITS = 5 };

/* Cells that are meant as numbers, and cells that are not; all of them, and the distinct ones. */
struct census {
    size_t numbers, words, distinct_numbers, distinct_words;
    size_t first_word; /* a row */
    bool fractions;
};

static struct census take_census(const struct column *column, const struct cell *cells)
{
    struct census census = {0};
    for (size_t i = 0; i < column->words.count; i++)
        census.distinct_words += cells[i].kind == CELL_WORD;
    census.distinct_numbers = column->words.count - census.distinct_words;
    struct words seen = {0};
    for (size_t row = 0; row < column->rows; row++) {
        double value = column->values[row];
        if (column->forms[row] == FORM_WORD && cells[(size_t)value].kind == CELL_WORD) {
            if (!census.words++)
                census.first_word = row;
            continue;
        }
        census.numbers += column->forms[row] != FORM_MISSING;
        census.fractions |= column->forms[row] < FORM_WORD && value != floor(value);
        /* The rules only ask whether there are more distinct numbers than these. */
        char text[NUMBER_TEXT_SIZE];
        if (column->forms[row] < FORM_WORD && census.distinct_words &&
            seen.count <= census.distinct_words + FEW_CODES)
            words_add(&seen, text_of_number(value, text));
    }
    census.distinct_numbers += seen.count;
    words_free(&seen);
    return census;
}

static bool words_are_strays(const struct census *census, const char *first_word)
{
    bool measured =
        census->fractions || census->distinct_numbers > FEW_CODES ||
        (census->distinct_numbers > 4 && 2 * census->distinct_numbers > census->numbers);
    if (measured)
        return census->distinct_words < census->distinct_numbers &&
               (census->distinct_words <= FEW_CODES || 10 * census->words < census->numbers);
    if (census->words >= census->numbers)
        return false;
    bool one_of_each_code = census->numbers <= 3 && is_digit(*first_word);
    return 20 * census->words < census->numbers ||
           (census->distinct_words == census->words && !one_of_each_code);
}

/* The text around a word's number, as "kg" in "12 kg" or "EUR " in "EUR 12"; else NULL. */
static char *unit_of(const char *word)
{
    size_t before = strcspn(word, "-0123456789");
    size_t digits = strspn(word + before, "-0123456789., ");
    bool is_currency = before == strlen("EUR ") &&
                       strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == 3 && word[3] == ' ';
    bool has_dollar = before > 0 && memchr(word, '$', before);
    const char *after = word + before + digits;
    if (!digits || (before && !is_currency && !has_dollar))
        return NULL;
    char *number = format_text("%.*s", (int)digits, word + before);
    bool numeric = cell_looks_numeric(number);
    free(number);
    return numeric ? format_text("%.*s%s", (int)before, word, after) : NULL;
}

static bool share_a_unit(const struct column *column, const struct cell *cells, const char *first)
{
    char *unit = unit_of(first);
    bool shared = unit != NULL;
    for (size_t i = 0; shared && i < column->words.count; i++) {
        char *other = unit_of(column->words.text[i]);
        shared = cells[i].kind != CELL_WORD || (other && strcmp(unit, other) == 0);
        free(other);
    }
    free(unit);
    return shared;
}

/* A number with a currency in letters on one side, as "Rs. 100", "USD10" or "10 kr". The list
 * omits those that often begin codes, such as R and PHP. */
static bool is_money(const char *word)
{
    static const char currencies[] =
        "rs rp kr zł kč lei usd eur gbp jpy cny rmb inr chf cad aud nzd "
        "hkd sgd sek nok dkk pln czk huf brl mxn zar krw rub aed idr ngn pkr";
    const char *number = word + strcspn(word, "-0123456789");
    size_t digits = strspn(number, "-0123456789., ");
    const char *unit = number > word ? word : number + digits;
    if (!digits || (number > word && number[digits]))
        return false;
    size_t letters = strcspn(unit, "-0123456789. ");
    const char *end = unit + letters + strspn(unit + letters, ". ");
    return (end == number || !*end) && text_in_list(unit, letters, currencies);
}

/* However few the amounts, they are never levels. */
static bool holds_money(const struct column *column, const struct census *census, size_t *row)
{
    size_t amounts = 0;
    for (size_t i = 0; i < column->words.count; i++)
        amounts += is_money(column->words.text[i]);
    if (2 * amounts <= census->distinct_words)
        return false;
    for (*row = 0; *row < column->rows; ++*row)
        if (column_word(column, *row) && is_money(column_word(column, *row)))
            return true;
    return false;
}

static bool infer(const struct column *column, const struct cell *cells,
                  const struct origin *origin, enum kind *kind)
{
    struct census census = take_census(column, cells);
    const char *word = census.words ? column_word(column, census.first_word) : NULL;
    *kind = !word || words_are_strays(&census, word) ? KIND_NUMERIC : KIND_CATEGORICAL;
    size_t row;
    if (holds_money(column, &census, &row))
        return fail_at(origin->path, origin->lines[row],
                       "column " QUOTED " holds amounts with a currency, such as " QUOTED
                       "; remove the currency, or name the column in --categorical or --drop",
                       origin->name, column_word(column, row));
    if (word && census.distinct_words > (census.numbers ? 1 : FEW_WITH_UNITS) &&
        !text_is_date(word) && share_a_unit(column, cells, word))
        return fail_at(origin->path, origin->lines[census.first_word],
                       "column " QUOTED " holds numbers with a unit, such as " QUOTED
                       "; remove the unit, or name the column in --categorical or --drop",
                       origin->name, word);
    return true;
}

static bool check_units(const struct column *column, const struct cell *cells,
                        const struct origin *origin)
{
    size_t first = 0;
    while (first < column->words.count && !cells[first].unit)
        first++;
    for (size_t row = 0; first < column->words.count && row < column->rows; row++) {
        struct cell cell = {CELL_NUMBER, column->values[row], 0};
        if (column->forms[row] == FORM_WORD)
            cell = cells[(size_t)cell.value];
        if (cell_breaks_unit(cell, cells[first].unit))
            return fail_at(origin->path, origin->lines[row],
                           "the number in column " QUOTED " is not in the same unit as " QUOTED,
                           origin->name, column->words.text[first]);
    }
    return true;
}

static bool to_numbers(struct column *column, const struct cell *cells, const struct origin *origin)
{
    bool told = false;
    for (size_t row = 0; row < column->rows; row++) {
        const char *word = column_word(column, row);
        if (!word)
            continue;
        struct cell cell = cells[(size_t)column->values[row]];
        if (cell.kind != CELL_NUMBER)
            return cell_refuse(origin->conventions, word, origin->name, origin->path,
                               origin->lines[row],
                               "correct it, remove the row if it holds units or totals, list the "
                               "word in --missing, or name the column in --categorical or --drop");
        if (isinf(cell.value))
            return fail_at(origin->path, origin->lines[row],
                           QUOTED " in column " QUOTED " is infinite; correct it, or list it in "
                                  "--missing",
                           word, origin->name);
        struct number plain;
        char text[NUMBER_TEXT_SIZE];
        if (!told && !number_read(word, origin->conventions->plain_mark, &plain)) {
            notice("column " QUOTED ": read " QUOTED " as %s, and others likewise", origin->name,
                   word, text_of_number(cell.value, text));
            told = true;
        }
        column->values[row] = cell.value;
        column->forms[row] = SPELLED_LONG;
    }
    words_free(&column->words);
    return true;
}

bool kind_settle(struct column *column, const struct origin *origin, enum kind *kind)
{
    if (*kind != KIND_CATEGORICAL && column->words.count == 0) {
        *kind = KIND_NUMERIC;
        return true;
    }
    struct cell *cells = allocate(column->words.count, sizeof *cells);
    for (size_t i = 0; i < column->words.count; i++)
        cells[i] = cell_read(origin->conventions, column->words.text[i]);
    bool ok = *kind != KIND_UNKNOWN || infer(column, cells, origin, kind);
    if (ok && *kind == KIND_CATEGORICAL)
        column_to_levels(column, origin->conventions);
    else if (ok && column->overflowed)
        ok =
            fail_at(origin->path, 0, "column " QUOTED " holds both numbers and text", origin->name);
    else if (ok)
        ok = check_units(column, cells, origin) && to_numbers(column, cells, origin);
    free(cells);
    return ok;
}
