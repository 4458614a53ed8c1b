/* Choosing the number that stands between two neighbouring values. */
#ifndef DTREE_SPLIT_THRESHOLD_H
#define DTREE_SPLIT_THRESHOLD_H

#include <stdint.h>

/* The midpoint of low < high, as the shortest decimal within the rounding error of values of that
 * dtype. Always low <= threshold < high. */
double dti_threshold_between(double low, double high, int32_t dtype);

#endif
