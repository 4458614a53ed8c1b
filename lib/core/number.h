/* Numbers as text: the same on every platform and in every locale, without allocating. */
#ifndef DTREE_CORE_NUMBER_H
#define DTREE_CORE_NUMBER_H

#include <stdbool.h>

#define DTI_NUMBER_SIZE 32

/* Writes the shortest decimal that reads back as exactly this value, and returns its length.
 * Magnitudes from 1e-6 up to 1e21 are plain (90500, 0.00125); others are like 1.5e-7 and 1e+21.
 * A finite value gives valid JSON, and -0.0 gives "-0". The others give "nan", "inf" and "-inf". */
int dti_format_number(char out[DTI_NUMBER_SIZE], double value);

/* Reads a whole string as a decimal, correctly rounded: a sign, digits with at most one point, and
 * an exponent, as in -1.5e3, +.5 and 7. It returns false and leaves *out alone for anything else:
 * spaces, hexadecimal, "nan", "inf", and a magnitude too large for a double. */
bool dti_parse_number(const char *text, double *out);

#endif
