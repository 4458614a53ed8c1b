/* Converting between doubles and decimals. Short decimals take one exact operation, and libc does
 * the rest. Its locale shows only in the decimal point, so strtod is never given one, and the one
 * that snprintf writes is skipped. */
#include "core/number.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* digits x 10^exponent */
typedef struct decimal {
    uint64_t digits;
    int exponent;
} decimal;

/* Every power of ten that a double holds exactly. */
#define LAST_POWER 22
static const double powers[LAST_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                              1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                              1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
#define EXACT_WHOLE_LIMIT ((uint64_t)1 << DBL_MANT_DIG)

/* No point halfway between two doubles has more significant digits than this. */
#define DECISIVE_DIGITS 768
/* Past this exponent, any decisive digits overflow or underflow. */
#define FAR_EXPONENT 9999

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* These two write no NUL, and return the end. */
static char *write_whole(char *out, uint64_t whole)
{
    char reversed[20];
    int count = 0;
    do {
        reversed[count++] = (char)('0' + whole % 10);
        whole /= 10;
    } while (whole != 0);
    while (count > 0)
        *out++ = reversed[--count];
    return out;
}

static char *write_exponent(char *out, int exponent)
{
    *out++ = 'e';
    *out++ = exponent < 0 ? '-' : '+';
    return write_whole(out, (uint64_t)abs(exponent));
}

static double value_of(decimal number)
{
    if (number.digits <= EXACT_WHOLE_LIMIT && number.exponent >= -LAST_POWER &&
        number.exponent <= LAST_POWER) {
        double digits = (double)number.digits;
        return number.exponent < 0 ? digits / powers[-number.exponent]
                                   : digits * powers[number.exponent];
    }
    char text[DTI_NUMBER_SIZE];
    *write_exponent(write_whole(text, number.digits), number.exponent) = '\0';
    return strtod(text, NULL);
}

static decimal rounded(double magnitude, int precision)
{
    char text[2 * DTI_NUMBER_SIZE];
    (void)snprintf(text, sizeof text, "%.*e", precision - 1, magnitude);
    const char *mark = strrchr(text, 'e');
    decimal number = {(uint64_t)(text[0] - '0'), (int)strtol(mark + 1, NULL, 10) - precision + 1};
    for (const char *digit = mark - (precision - 1); digit < mark; digit++)
        number.digits = number.digits * 10 + (uint64_t)(*digit - '0');
    return number;
}

/* The result may end in zeros. At most one decimal of DBL_DIG digits reads back as a given normal
 * double, so trying that precision tries all the shorter ones too. */
static decimal shortest(double magnitude)
{
    if (magnitude < (double)EXACT_WHOLE_LIMIT && magnitude == (double)(int64_t)magnitude)
        return (decimal){(uint64_t)magnitude, 0};
    int precision = magnitude < DBL_MIN ? 1 : DBL_DIG;
    if (magnitude >= 1e-8 && magnitude < powers[DBL_DIG]) {
        int places = LAST_POWER;
        while (magnitude * powers[places] > powers[DBL_DIG])
            places--;
        decimal number = {(uint64_t)llrint(magnitude * powers[places]), -places};
        if (value_of(number) == magnitude)
            return number;
        precision++;
    }
    for (; precision < DBL_DECIMAL_DIG; precision++) {
        decimal number = rounded(magnitude, precision);
        double read_back = value_of(number);
        /* Doubles lie twice as far apart above a power of two, so there the decimal above may
         * read back when the nearer one below does not. */
        int unused = 0;
        if (read_back < magnitude && frexp(magnitude, &unused) == 0.5) {
            number.digits++;
            read_back = value_of(number);
        }
        if (read_back == magnitude)
            return number;
    }
    return rounded(magnitude, DBL_DECIMAL_DIG);
}

/* Writes count digits with a point after the first `point` of them, adding zeros as needed. */
static char *write_plain(char *out, const char *digits, int count, int point)
{
    if (point <= 0)
        *out++ = '0';
    for (int i = point < 0 ? point : 0; i < count || i < point; i++) {
        if (i == point)
            *out++ = '.';
        *out++ = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    return out;
}

static char *write_decimal(char *out, decimal number)
{
    char digits[DTI_NUMBER_SIZE] = "";
    int count = (int)(write_whole(digits, number.digits) - digits);
    int point = count + number.exponent;
    while (count > 1 && digits[count - 1] == '0')
        count--;
    if (point > -6 && point <= 21)
        return write_plain(out, digits, count, point);
    return write_exponent(write_plain(out, digits, count, 1), point - 1);
}

int dti_format_number(char out[DTI_NUMBER_SIZE], double value)
{
    char *end = out;
    if (signbit(value) && !isnan(value))
        *end++ = '-';
    if (isfinite(value))
        end = write_decimal(end, shortest(fabs(value)));
    else
        end = stpcpy(end, isnan(value) ? "nan" : "inf");
    *end = '\0';
    return (int)(end - out);
}

/* A decimal of any length, cut down to what decides its rounding. */
typedef struct long_decimal {
    char digits[DECISIVE_DIGITS + DTI_NUMBER_SIZE];
    int count;
    int64_t exponent;
} long_decimal;

/* The readers return the rest of the text, or NULL if they find no digit. */
static const char *read_significand(const char *text, long_decimal *number)
{
    const char *start = text;
    bool after_point = false;
    number->count = 0;
    number->exponent = 0;
    for (; is_digit(*text) || (*text == '.' && !after_point); text++) {
        if (*text == '.') {
            after_point = true;
            continue;
        }
        number->exponent -= after_point;
        if (number->count > DECISIVE_DIGITS) {
            /* One further digit records whether anything but zeros was dropped. */
            number->exponent++;
            if (*text != '0')
                number->digits[DECISIVE_DIGITS] = '1';
        } else if (number->count > 0 || *text != '0') {
            number->digits[number->count++] = *text;
        }
    }
    return text - start > after_point ? text : NULL;
}

static const char *skip_sign(const char *text)
{
    return text + (*text == '-' || *text == '+');
}

static const char *read_exponent(const char *text, long_decimal *number)
{
    const char *first = skip_sign(text);
    const char *end = first;
    int64_t exponent = 0;
    for (; is_digit(*end); end++) {
        if (exponent < INT64_MAX / 100)
            exponent = exponent * 10 + (*end - '0');
    }
    number->exponent += *text == '-' ? -exponent : exponent;
    return end > first ? end : NULL;
}

static double long_value_of(long_decimal *number)
{
    int exponent = number->exponent < 0 ? -FAR_EXPONENT : FAR_EXPONENT;
    if (llabs(number->exponent) < FAR_EXPONENT)
        exponent = (int)number->exponent;
    if (number->count > DBL_DECIMAL_DIG) {
        *write_exponent(number->digits + number->count, exponent) = '\0';
        return strtod(number->digits, NULL);
    }
    uint64_t digits = 0;
    for (int i = 0; i < number->count; i++)
        digits = digits * 10 + (uint64_t)(number->digits[i] - '0');
    return value_of((decimal){digits, exponent});
}

bool dti_parse_number(const char *text, double *out)
{
    long_decimal number;
    const char *rest = read_significand(skip_sign(text), &number);
    if (rest && (*rest == 'e' || *rest == 'E'))
        rest = read_exponent(rest + 1, &number);
    if (!rest || *rest != '\0')
        return false;
    double magnitude = long_value_of(&number);
    if (isinf(magnitude))
        return false;
    *out = *text == '-' ? -magnitude : magnitude;
    return true;
}
