/* Quoting for SQL, and numbers that survive SQLite's reader.
 *
 * SQLite 3.40 scales a decimal's digits in long double and then rounds again, so it may misread
 * one that lies almost halfway between two doubles. Below about 1e-290 it is less exact still. */
#include "io/sql_literal.h"

#include "core/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TINY 1e-280

static void put_doubling(dti_sink *sink, const char *text, char quote)
{
    dti_put_bytes(sink, &quote, 1);
    for (; *text; text++) {
        dti_put_bytes(sink, text, 1);
        dti_put_bytes(sink, text, *text == quote);
    }
    dti_put_bytes(sink, &quote, 1);
}

void dti_put_sql_identifier(dti_sink *sink, dti_dialect dialect, const char *name)
{
    put_doubling(sink, name, dialect == DTI_SPARK_SQL ? '`' : '"');
}

void dti_put_sql_string(dti_sink *sink, dti_dialect dialect, const char *text)
{
    if (dialect == DTI_STANDARD_SQL) {
        put_doubling(sink, text, '\'');
        return;
    }
    dti_put(sink, "'");
    for (; *text; text++) {
        /* An escaped brace keeps ${name} from being substituted. */
        dti_put(sink, strchr("'\\{", *text) ? "\\" : "");
        dti_put_bytes(sink, text, 1);
    }
    dti_put(sink, "'");
}

void dti_put_sql_as_double(dti_sink *sink, dti_dialect dialect)
{
    dti_put(sink, dialect == DTI_SPARK_SQL ? " AS DOUBLE)" : " AS DOUBLE PRECISION)");
}

static bool reads_as(uint64_t digits, long exponent, double magnitude)
{
    char text[2 * DTI_NUMBER_SIZE];
    (void)snprintf(text, sizeof text, "%" PRIu64 "e%ld", digits, exponent);
    double read = 0;
    return dti_parse_number(text, &read) && read == magnitude;
}

/* Whether the decimal still reads as the value after a relative error of 2^-59 either way, which
 * is more than the scaling makes. */
static bool has_margin(const char *text, double value)
{
    uint64_t digits = 0;
    long exponent = 0;
    bool after_point = false;
    for (text += *text == '-'; *text && *text != 'e'; text++) {
        if (*text == '.') {
            after_point = true;
        } else if (digits < UINT64_C(1000000000000000000)) {
            digits = digits * 10 + (uint64_t)(*text - '0');
            exponent -= after_point;
        } else {
            exponent++; /* a zero that ends a large whole number */
        }
    }
    exponent += *text ? strtol(text + 1, NULL, 10) : 0;
    /* A fraction over at most 10^4 cannot come that near to a halfway point. */
    if (digits == 0 || (exponent <= 0 && exponent >= -4 && digits >> 53 == 0))
        return true;
    for (; digits < UINT64_C(1000000000000000000); exponent--)
        digits *= 10;
    uint64_t error = (digits >> 59) + 1;
    return reads_as(digits - error, exponent, fabs(value)) &&
           reads_as(digits + error, exponent, fabs(value));
}

static void put_decimal(dti_sink *sink, dti_dialect dialect, double value)
{
    char text[2 * DTI_NUMBER_SIZE];
    (void)dti_format_number(text, value);
    if (has_margin(text, value)) {
        /* An exponent makes it a double, where it would be Spark's DECIMAL or an exact integer. */
        bool needs_exponent = dialect == DTI_SPARK_SQL || fabs(value) >= 0x1p53;
        dti_put(sink, text);
        dti_put(sink, needs_exponent && !strchr(text, 'e') ? "e0" : "");
        return;
    }
    /* Eighteen digits lie close to the double itself. The locale's point is replaced. */
    (void)snprintf(text, sizeof text, "%.17e", value);
    dti_put_bytes(sink, text, value < 0 ? 2 : 1);
    dti_put(sink, ".");
    dti_put(sink, strrchr(text, 'e') - 17);
}

void dti_put_sql_number(dti_sink *sink, dti_dialect dialect, double value)
{
    if (value == 0 || fabs(value) >= TINY) {
        put_decimal(sink, dialect, value);
        return;
    }
    /* Scaling by 2^62, twice, is exact both ways. */
    dti_put(sink, "CAST(");
    put_decimal(sink, dialect, value * 0x1p124);
    dti_put_sql_as_double(sink, dialect);
    dti_put(sink, " / 4611686018427387904 / 4611686018427387904");
}
