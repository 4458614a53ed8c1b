/* Vector code rates cuts in float. A rating is never the gain itself, only a number that the gain
 * cannot exceed: it includes a margin for every rounding. So it may discard a cut, and can never
 * choose one. A gauge holds a node's constants for such ratings.
 *
 * Weights are scaled so that the node's total is in (1/2, 1], and targets by their deviation. */
#ifndef DTREE_SPLIT_GAUGE_H
#define DTREE_SPLIT_GAUGE_H

#include "split/summary.h"

/* The rating of a cut that is certainly illegal. Every other is zero or more. */
#define DTI_ILLEGAL (-1.0F)

typedef struct dti_gauge {
    int32_t criterion; /* never DTI_GAIN_RATIO */
    double unit;       /* gain <= rating * unit */
    double mass_scale, target_scale;
    float total;
    float slack;     /* the error in a side's weight, where it is found by subtraction */
    float sum_slack; /* and in its sum of deviations */
    float offset;    /* added to a raw rating: the margin, and the node's own term in entropy */
    float margin, cap;
    float variation; /* Poisson: the standard deviation over the mean */
} dti_gauge;

/* `slack` is as above: the caller knows how it sums. */
dti_gauge dti_gauge_for(const dti_summary *node, float slack);

/* The least rating that may reach this gain. */
static inline float dti_least_rating(const dti_gauge *gauge, double gain)
{
    return gain > 0 ? (float)(gain / gauge->unit) * (1 - 0x1p-22F) : 0;
}

#endif
