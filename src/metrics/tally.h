/* Running totals over a set of rows: a whole file, or one group in it. All zeros is no rows. */
#ifndef CLI_METRICS_TALLY_H
#define CLI_METRICS_TALLY_H

#include <math.h>
#include <stdint.h>

struct tally {
    int64_t rows;

    /* Classification. The arrays are by true class, and are kept only for two classes. */
    int64_t errors, rows_of[2], errors_of[2];

    /* Regression, in a type that holds the square of any double. Errors are predicted less true,
     * and spread is the sum of the true values' squared distances from their mean. */
    long double error, absolute_error, squared_error, mean, spread;
};

/* Every figure that has no value, such as a share of no rows, is NaN. */
static inline double share(int64_t part, int64_t whole)
{
    return whole ? (double)part / (double)whole : NAN;
}

static inline double tally_error_rate(const struct tally *tally)
{
    return share(tally->errors, tally->rows);
}

/* Class 0 gives the false positive rate, and class 1 the false negative rate. */
static inline double tally_error_rate_of(const struct tally *tally, int32_t truth)
{
    return share(tally->errors_of[truth], tally->rows_of[truth]);
}

static inline double tally_rmse(const struct tally *tally)
{
    return (double)sqrtl(tally->squared_error / (long double)tally->rows);
}

static inline double tally_mae(const struct tally *tally)
{
    return (double)(tally->absolute_error / (long double)tally->rows);
}

static inline double tally_bias(const struct tally *tally)
{
    return (double)(tally->error / (long double)tally->rows);
}

#endif
