/* Where the digits and the power of ten are both exact in a floating type, one multiplication or
 * division rounds correctly. That covers nearly all data; strtod, many times slower, has the rest.
 */
#include "number.h"

#include "base/memory.h"
#include "base/text.h"

#include <float.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 19, DOUBLE_POWERS = 22, EXPONENT_CAP = 100000000 };

static const double powers[DOUBLE_POWERS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool scale_exactly(uint64_t digits, int exponent, double *out)
{
    if (abs(exponent) > DOUBLE_POWERS)
        return false;
    double power = powers[abs(exponent)];
    if (FLT_EVAL_METHOD == 0 && digits <= UINT64_C(1) << DBL_MANT_DIG) {
        *out = exponent < 0 ? (double)digits / power : (double)digits * power;
        return true;
    }
    if (LDBL_MANT_DIG != 64 && LDBL_MANT_DIG != 113)
        return false;
    /* Rounding twice errs only if the first result lies midway between two doubles. Then the
     * mirror image of one of them is the other. */
    long double wide = exponent < 0 ? (long double)digits / power : (long double)digits * power;
    *out = (double)wide;
    long double mirror = wide + (wide - *out);
    return wide == *out || mirror != (double)mirror;
}

static double read_slowly(const char *text, char mark)
{
    if (mark == '.' || !strchr(text, mark))
        return strtod(text, NULL);
    char *copy = copy_text(text);
    copy[strchr(text, mark) - text] = '.';
    double value = strtod(copy, NULL);
    free(copy);
    return value;
}

/* The sum may wrap, in which case the caller has counted too many digits to use it. */
static inline const char *read_digits(const char *at, uint64_t *digits)
{
    for (; is_digit(*at); at++)
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    return at;
}

/* Reads all the rest of the text, such as "e-5". */
static bool read_exponent(const char *at, int *exponent)
{
    if (*at != 'e' && *at != 'E')
        return false;
    bool negative = *++at == '-';
    at += negative || *at == '+';
    if (!is_digit(*at))
        return false;
    for (; is_digit(*at); at++)
        if (*exponent < EXPONENT_CAP)
            *exponent = *exponent * 10 + (*at - '0');
    if (negative)
        *exponent = -*exponent;
    return *at == '\0';
}

bool number_read(const char *text, char mark, struct number *out)
{
    bool negative = *text == '-';
    const char *start = text + (negative | (*text == '+'));
    uint64_t digits = 0;
    const char *at = read_digits(start, &digits);
    int whole = (int)(at - start), decimals = 0, exponent = 0;
    if (*at == mark) {
        const char *fraction = at + 1;
        at = read_digits(fraction, &digits);
        decimals = (int)(at - fraction);
    }
    int count = whole + decimals;
    if (count == 0 || (*at && !read_exponent(at, &exponent)))
        return false;

    if (!*at && !decimals && (*text == '+' || count > DBL_DIG || (count > 1 && *start == '0')))
        out->spelling = SPELLED_CODE;
    else
        out->spelling = *at || count > DBL_DIG ? SPELLED_LONG : decimals;

    for (; count > MOST_DIGITS && (*start == '0' || *start == mark); start++)
        count -= *start == '0';
    if (count <= MOST_DIGITS && scale_exactly(digits, exponent - decimals, &out->value))
        out->value *= 1 - 2 * negative; /* signs are unpredictable, so no branch */
    else
        out->value = read_slowly(text, mark);
    return true;
}
