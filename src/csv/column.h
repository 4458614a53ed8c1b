/* One column's cells, kept until its type is known. A file can be read only once and must not be
 * held as text, so a cell is a double and one byte that is enough to spell it again. */
#ifndef CLI_CSV_COLUMN_H
#define CLI_CSV_COLUMN_H

#include "cell.h"

/* These go on from the spellings of number.h. */
enum { FORM_WORD = SPELLED_CODE + 1, FORM_MISSING };

/* Starts as all zeros. */
struct column {
    double *values; /* a number, a word's place in `words`, or NaN */
    uint8_t *forms;
    size_t rows, capacity;
    struct words words;
    bool verbatim;   /* set by the caller: keep every cell as a word */
    bool overflowed; /* there were over MAX_LEVELS words, and the rest are lost */
};

void column_add(struct column *column, const struct conventions *conventions, const char *text);

/* The row's word, or NULL if it holds a number or nothing. */
static inline const char *column_word(const struct column *column, size_t row)
{
    return column->forms[row] == FORM_WORD ? column->words.text[(size_t)column->values[row]] : NULL;
}

/* Turns every cell that is not missing into a word, named as by cell_level_name. */
void column_to_levels(struct column *column, const struct conventions *conventions);

struct column column_copy(const struct column *column);
void column_free(struct column *column);

#endif
