/* What one cell means under a file's conventions: missing, a number in any dress, or a word. */
#ifndef CLI_CSV_CELL_H
#define CLI_CSV_CELL_H

#include "base/words.h"
#include "number.h"

enum percent { PERCENT_REFUSED, PERCENT_FRACTION, PERCENT_NUMBER };

struct conventions {
    char mark;       /* the decimal mark, or 0 if the file does not show it */
    char plain_mark; /* the mark with which a plain number needs no second look, or NO_MARK */
    enum percent percent;
    bool own_missing; /* `missing` replaces the usual words */
    struct words missing;
    double *missing_numbers; /* those of them that are numbers: -200 also covers -200.0 */
    size_t missing_number_count;
};

/* A byte that UTF-8 never holds. */
#define NO_MARK '\xff'

enum cell_kind {
    CELL_MISSING,
    CELL_NUMBER,
    CELL_WORD,
    /* Meant as numbers, but not safe to read: */
    CELL_AMBIGUOUS,  /* 1,234 */
    CELL_OTHER_MARK, /* 2,5 in a file of decimal points */
    CELL_PERCENT,
    CELL_ACCOUNTING /* (12) or 12- */
};

struct cell {
    enum cell_kind kind;
    double value;
    int32_t unit; /* the currency or percent sign, or 0 */
};

/* `missing` is NULL for the usual words. The mark is set apart, once it is known. */
void conventions_init(struct conventions *conventions, const struct words *missing,
                      enum percent percent);
void conventions_free(struct conventions *conventions);

bool cell_is_missing(const struct conventions *conventions, const char *text);

/* The fast path, for a plain number that is not listed as missing. */
static inline bool cell_read_plain(const struct conventions *conventions, const char *text,
                                   struct number *out)
{
    if (!number_read(text, conventions->plain_mark, out))
        return false;
    for (size_t i = 0; i < conventions->missing_number_count; i++)
        if (out->value == conventions->missing_numbers[i])
            return false;
    return true;
}

struct cell cell_read(const struct conventions *conventions, const char *text);

/* Whether a cell is off the scale of a column whose first sign is `unit`. Dollars beside euros, or
 * 45 beside 45%, are. 5 beside $5 is not, and zero fits any scale. */
bool cell_breaks_unit(struct cell cell, int32_t unit);

/* The decimal mark that a cell proves: '.' for 2.5 or 1,234,567, and 0 for 12, 1,234 or a word. */
char cell_proven_mark(const char *text);

/* Whether it would be a number under some conventions. */
bool cell_looks_numeric(const char *text);

/* A level or label as the model names it: 1.0 is 1 and 2,5 is 2.5, while 01 and 1.10 stay. The
 * caller frees it. */
char *cell_level_name(const struct conventions *conventions, const char *text);

/* In numeric order if all the names are numbers, so that 2 comes before 10; else in byte order. */
void cell_sort_levels(const char **names, size_t count);

/* Reports why a cell of a numeric column cannot be used, and is false. The advice is for a word. */
bool cell_refuse(const struct conventions *conventions, const char *text, const char *column,
                 const char *path, int64_t line, const char *advice);

#endif
