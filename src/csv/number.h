/* Plain decimal numbers, such as -12.5 or 1e-3, read exactly: the result is correctly rounded. */
#ifndef CLI_CSV_NUMBER_H
#define CLI_CSV_NUMBER_H

#include <stdbool.h>

/* Besides a count of decimals, with which "%.*f" gives the text back: */
enum {
    MOST_DECIMALS = 15,
    SPELLED_LONG, /* a measurement with an exponent or many digits */
    SPELLED_CODE  /* the spelling may matter and the value loses it: 007, +1, a 20-digit key */
};

struct number {
    double value;
    int spelling;
};

/* False unless the whole text is a number with this decimal mark. One too large is infinite. */
bool number_read(const char *text, char mark, struct number *out);

#endif
