/* A dressed number, such as -$1,234.50, is stripped to a plain one and then read as any other. */
#include "cell.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { LONGEST_DRESSED = 96, MINUS_SIGN = 0x2212, EN_DASH = 0x2013, CURLY_APOSTROPHE = 0x2019 };

/* East Asian keyboards type digits and signs this far above ASCII. */
enum { FULL_WIDTH = 0xFEE0 };

void conventions_init(struct conventions *conventions, const struct words *missing,
                      enum percent percent)
{
    *conventions = (struct conventions){.percent = percent, .own_missing = missing != NULL};
    if (!missing)
        return;
    conventions->missing_numbers = allocate(missing->count, sizeof(double));
    for (size_t i = 0; i < missing->count; i++) {
        struct number number;
        const char *word = missing->text[i];
        words_add(&conventions->missing, word);
        if (number_read(word, '.', &number) || number_read(word, ',', &number))
            conventions->missing_numbers[conventions->missing_number_count++] = number.value;
    }
}

void conventions_free(struct conventions *conventions)
{
    words_free(&conventions->missing);
    free(conventions->missing_numbers);
}

static bool is_missing_word(const struct conventions *conventions, const char *text)
{
    if (!*text)
        return true;
    for (size_t i = 0; i < conventions->missing.count; i++)
        if (strcasecmp(text, conventions->missing.text[i]) == 0)
            return true;
    if (conventions->own_missing)
        return false;
    if (*text == '#')
        return text_in_list(
            text, strlen(text),
            "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR!");
    return strchr("?nN-", *text) && text_in_list(text, strlen(text), "? NA N/A NaN -NaN null");
}

/* A number without its signs. Spaces and apostrophes between digits have become '_'. */
struct stripped {
    char body[LONGEST_DRESSED + 1];
    size_t length;
    int32_t unit;
    bool negative, accounting;
};

static bool is_gap(int32_t code)
{
    return code == '\'' || code == CURLY_APOSTROPHE ||
           utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

/* Takes a character that stands before or after the digits. */
static bool take_sign(struct stripped *out, int32_t code)
{
    if (code == '%' || utf8proc_category(code) == UTF8PROC_CATEGORY_SC) {
        bool first = !out->unit;
        out->unit = code;
        return first;
    }
    if (code == '-' || code == MINUS_SIGN || code == EN_DASH) {
        bool first = !out->negative;
        out->negative = true;
        out->accounting |= out->length > 0;
        return first;
    }
    out->accounting |= code == '(' || code == ')';
    return code == '(' || code == ')' || (code == '+' && !out->length) || is_gap(code);
}

static bool strip(const char *text, struct stripped *out)
{
    *out = (struct stripped){0};
    size_t size = strnlen(text, LONGEST_DRESSED + 1);
    bool closed = false;
    for (size_t at = 0; at < size && size <= LONGEST_DRESSED;) {
        int32_t code;
        utf8proc_ssize_t step =
            utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(size - at), &code);
        if (step < 1)
            return false;
        at += (size_t)step;
        if (code > FULL_WIDTH + ' ' && code <= FULL_WIDTH + '9')
            code -= FULL_WIDTH;
        bool inner = out->length && is_digit(text[at]);
        if (code < 0x80 && strchr("0123456789.,", code) && !closed)
            out->body[out->length++] = (char)code;
        else if (inner && is_gap(code) && !closed)
            out->body[out->length++] = '_';
        else if (take_sign(out, code))
            closed = out->length > 0;
        else
            return false;
    }
    return out->length > 0;
}

/* Removes the separators of 1,234,567 or of India's 12,34,567. False if groups are misshapen. */
static bool ungroup(const char *body, char mark, char *out)
{
    size_t group = 0, groups = 0;
    const char *at = body;
    for (; *at && *at != mark; at++) {
        if (is_digit(*at)) {
            *out++ = *at;
            group++;
            continue;
        }
        if (*body == '0' || group > 3 || group < (!groups ? 1U : *at == ',' ? 2U : 3U))
            return false;
        groups++;
        group = 0;
    }
    memcpy(out, at, strlen(at) + 1);
    return !groups || group == 3;
}

static bool read_with_mark(const char *text, char mark, enum percent percent, struct cell *out)
{
    struct number number;
    struct stripped stripped = {0};
    if (!number_read(text, mark, &number)) {
        char digits[LONGEST_DRESSED + 1], plain[LONGEST_DRESSED + sizeof "-e-2"];
        if (!strip(text, &stripped) || !ungroup(stripped.body, mark, digits))
            return false;
        snprintf(plain, sizeof plain, "%s%s%s", stripped.negative ? "-" : "", digits,
                 stripped.unit == '%' && percent == PERCENT_FRACTION ? "e-2" : "");
        if (!number_read(plain, mark, &number))
            return false;
    }
    *out = (struct cell){CELL_NUMBER, number.value, stripped.unit};
    if (stripped.accounting)
        out->kind = CELL_ACCOUNTING;
    else if (stripped.unit == '%' && percent == PERCENT_REFUSED)
        out->kind = CELL_PERCENT;
    return true;
}

static struct cell read_number(const struct conventions *conventions, const char *text)
{
    const char *magnitude = text + (*text == '-' || *text == '+');
    if (strcasecmp(magnitude, "inf") == 0 || strcasecmp(magnitude, "infinity") == 0)
        return (struct cell){CELL_NUMBER, *text == '-' ? -INFINITY : INFINITY, 0};
    struct cell point, comma;
    bool by_point = read_with_mark(text, '.', conventions->percent, &point);
    bool by_comma = read_with_mark(text, ',', conventions->percent, &comma);
    if (!by_point && !by_comma)
        return (struct cell){.kind = CELL_WORD};
    if (conventions->mark == ',')
        return by_comma ? comma : (struct cell){.kind = CELL_OTHER_MARK};
    if (conventions->mark == '.' || (conventions->plain_mark == '.' && !strchr(text, ',')))
        return by_point ? point : (struct cell){.kind = CELL_OTHER_MARK};
    if (by_point && by_comma && point.value != comma.value)
        return (struct cell){.kind = CELL_AMBIGUOUS};
    return by_point ? point : comma;
}

struct cell cell_read(const struct conventions *conventions, const char *text)
{
    if (is_missing_word(conventions, text))
        return (struct cell){CELL_MISSING, NAN, 0};
    struct cell cell = read_number(conventions, text);
    for (size_t i = 0; i < conventions->missing_number_count; i++)
        if (cell.kind == CELL_NUMBER && cell.value == conventions->missing_numbers[i])
            return (struct cell){CELL_MISSING, NAN, 0};
    return cell;
}

bool cell_is_missing(const struct conventions *conventions, const char *text)
{
    return conventions->missing_number_count ? cell_read(conventions, text).kind == CELL_MISSING
                                             : is_missing_word(conventions, text);
}

bool cell_breaks_unit(struct cell cell, int32_t unit)
{
    return cell.kind == CELL_NUMBER && fabs(cell.value) > 0 && cell.unit != unit &&
           (cell.unit || unit == '%');
}

char cell_proven_mark(const char *text)
{
    struct cell cell;
    if (!strpbrk(text, ".,") || text[strlen(text) - 1] == '.') /* "1." is an ordinal to many */
        return 0;
    bool by_point = read_with_mark(text, '.', PERCENT_NUMBER, &cell);
    if (by_point == read_with_mark(text, ',', PERCENT_NUMBER, &cell))
        return 0;
    return by_point ? '.' : ',';
}

bool cell_looks_numeric(const char *text)
{
    struct cell cell;
    return read_with_mark(text, '.', PERCENT_NUMBER, &cell) ||
           read_with_mark(text, ',', PERCENT_NUMBER, &cell);
}

char *cell_level_name(const struct conventions *conventions, const char *text)
{
    char *name = copy_text(text);
    char *mark = strchr(name, conventions->mark == ',' ? ',' : '.');
    struct number number;
    if (mark && number_read(name, *mark, &number)) {
        bool whole = mark > name && is_digit(mark[-1]) && !mark[1 + strspn(mark + 1, "0")];
        *mark = whole ? '\0' : '.';
    }
    return name;
}

bool cell_refuse(const struct conventions *conventions, const char *text, const char *column,
                 const char *path, int64_t line, const char *advice)
{
    const char *cause = "is not a number";
    switch (cell_read(conventions, text).kind) {
    case CELL_AMBIGUOUS:
        cause = "may hold a thousands separator or a decimal mark";
        advice = "give --decimal point or --decimal comma";
        break;
    case CELL_OTHER_MARK:
        cause = conventions->mark == ',' ? "does not fit a file with decimal commas"
                                         : "does not fit a file with decimal points";
        advice = "correct it, or give --decimal point or --decimal comma";
        break;
    case CELL_PERCENT:
        cause = "has a percent sign";
        advice = "give --percent fraction (45% is 0.45) or --percent number (45% is 45)";
        break;
    case CELL_ACCOUNTING:
        cause = "has brackets or a trailing minus";
        advice = "write negative numbers with a leading minus";
        break;
    default:
        break;
    }
    return fail_at(path, line, QUOTED " in column " QUOTED " %s; %s", text, column, cause, advice);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int by_number(const void *a, const void *b)
{
    double left = strtod(*(const char *const *)a, NULL);
    double right = strtod(*(const char *const *)b, NULL);
    return left == right ? by_text(a, b) : left < right ? -1 : 1;
}

void cell_sort_levels(const char **names, size_t count)
{
    bool numeric = true;
    struct number number;
    for (size_t i = 0; numeric && i < count; i++)
        numeric = number_read(names[i], '.', &number);
    qsort(names, count, sizeof *names, numeric ? by_number : by_text);
}
