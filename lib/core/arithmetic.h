/* Arithmetic that gives the same bits on every platform. C libraries round their logarithms
 * differently, so these use nothing but the four operations. */
#ifndef DTREE_CORE_ARITHMETIC_H
#define DTREE_CORE_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* For templates: functions whose constant arguments must reach their bodies. */
#define DTI_INLINE static inline __attribute__((always_inline))

#define DTI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define DTI_MAX(a, b) ((a) > (b) ? (a) : (b))

#define DTI_LN2 0.6931471805599453
#define DTI_LOG2_E 1.4426950408889634

/* The relative difference within which gains, weights and means are tied. */
#define DTI_TOLERANCE 1e-12

/* For amounts that are not negative: a >= b, or tied with it. */
static inline bool dti_reaches(double a, double b)
{
    return a >= b * (1 - DTI_TOLERANCE);
}

/* A compensated sum (Knuth's two-sum). Zeroed means empty. */
typedef struct dti_sum {
    double rounded, lost;
} dti_sum;

/* Adding this many terms plainly before each compensated step is faster, and errs by no more than
 * as many roundings. */
#define DTI_PLAIN_TERMS 8

static inline void dti_sum_add(dti_sum *sum, double term)
{
    double rounded = sum->rounded + term;
    double kept = rounded - sum->rounded;
    sum->lost += (sum->rounded - (rounded - kept)) + (term - kept);
    sum->rounded = rounded;
}

static inline double dti_sum_value(dti_sum sum)
{
    return sum.rounded + sum.lost;
}

static inline uint64_t dti_bits_of(double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double dti_from_bits(uint64_t bits)
{
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The e with 2^e <= x < 2^(e+1), for x >= 0; -1023 for zero and subnormal numbers. */
static inline int32_t dti_exponent(double x)
{
    return (int32_t)(dti_bits_of(x) >> 52) - 1023;
}

/* 2^exponent, held within the normal range. */
static inline double dti_power_of_two(int32_t exponent)
{
    return dti_from_bits((uint64_t)(DTI_MIN(DTI_MAX(exponent, -1022), 1023) + 1023) << 52);
}

/* ln((1 + s) / (1 - s)) - 2s, to full precision for |s| <= 0.172. */
static inline double dti_log_series_tail(double s)
{
    double s2 = s * s;
    double s4 = s2 * s2;
    double s8 = s4 * s4;
    double first = (2.0 / 3 + s2 * (2.0 / 5)) + s4 * (2.0 / 7 + s2 * (2.0 / 9));
    double second = (2.0 / 11 + s2 * (2.0 / 13)) + s4 * (2.0 / 15 + s2 * (2.0 / 17));
    return s * s2 * (first + s8 * (second + s8 * (2.0 / 19 + s2 * (2.0 / 21))));
}

/* For x > 0. It is exact at powers of two, and about -1023 for subnormal numbers. */
static inline double dti_log2(double x)
{
    const uint64_t root_half = 0x3FE6A09E667F3BCDU;
    uint64_t biased = (dti_bits_of(x) + (0x3FF0000000000000U - root_half)) >> 52;
    double mantissa = dti_from_bits(dti_bits_of(x) - ((biased - 1023) << 52));
    double s = (mantissa - 1) / (mantissa + 1);
    return (double)((int32_t)biased - 1023) + (2 * s + dti_log_series_tail(s)) * DTI_LOG2_E;
}

/* (1 + d) ln(1 + d) - d, which is about d^2 / 2: precise however small d is. */
static inline double dti_log_excess(double d)
{
    if (d > -0.29 && d < 0.41) {
        double s = d / (2 + d);
        return d * s + (1 + d) * dti_log_series_tail(s);
    }
    return d > -1 ? (1 + d) * dti_log2(1 + d) * DTI_LN2 - d : 1;
}

#endif
