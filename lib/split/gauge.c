#include "split/gauge.h"

#include <float.h>
#include <math.h>

static void gauge_classes(dti_gauge *gauge, const dti_summary *node)
{
    float slots = (float)node->shape.slots;
    double total = gauge->total;
    if (node->criterion == DTI_GINI) {
        /* Roundings move the square root of a Gini gain by under 4e-7, which a relative margin
         * of 2e-5 and an absolute one of 1e-8 cover. They also shrink with the impurity. */
        gauge->unit = (1 + 2e-5 + (4 + slots) * FLT_EPSILON) / (total * total);
        float absolute = (float)node->impurity * (12 + slots) * FLT_EPSILON;
        gauge->margin = DTI_MIN(absolute, 1e-8F) + 16 * gauge->slack;
        gauge->offset = gauge->margin;
        gauge->cap = (float)node->impurity + 2 * gauge->margin;
        return;
    }
    /* Moving a weight w changes x log2 x by at most 32 w, and each class has two sides. */
    gauge->criterion = DTI_ENTROPY;
    gauge->unit = 1 / total;
    gauge->margin = (16 + 4 * slots) * FLT_EPSILON + 128 * gauge->slack;
    gauge->offset = (float)(node->impurity * total) + gauge->margin;
    gauge->cap = gauge->offset + gauge->margin;
}

static void gauge_targets(dti_gauge *gauge, const dti_summary *node)
{
    /* A compensated float sum errs by a few roundings of the sum of its terms' magnitudes. */
    gauge->sum_slack = (2 + (float)node->samples.count * FLT_EPSILON) * FLT_EPSILON;
    gauge->margin = gauge->offset = 1e-20F;
    gauge->cap = 1.001F;
    double deviation = sqrt(node->variance);
    gauge->target_scale = 1 / deviation;
    gauge->unit = node->variance * (1 + 16 * FLT_EPSILON);
    if (node->criterion == DTI_POISSON) {
        gauge->variation = (float)DTI_MIN(deviation / node->mean, 1e30);
        gauge->unit *= (1 + 5e-5) / (node->mean * gauge->total);
    }
}

dti_gauge dti_gauge_for(const dti_summary *node, float slack)
{
    /* A power of two keeps sums of whole weights exact. */
    dti_gauge gauge = {.criterion = node->criterion, .slack = slack};
    gauge.mass_scale = dti_power_of_two(-1 - dti_exponent(node->mass * (1 - 0x1p-40)));
    gauge.total = (float)(node->mass * gauge.mass_scale);
    if (node->shape.slots > 0)
        gauge_classes(&gauge, node);
    else
        gauge_targets(&gauge, node);
    return gauge;
}
