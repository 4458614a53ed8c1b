/* The criteria in float vectors, one feature a lane, for kernels. See gauge.h. A criterion is
 * always passed as a constant. */
#ifndef DTREE_SPLIT_RATING_H
#define DTREE_SPLIT_RATING_H

#include "core/vector.h"
#include "split/gauge.h"

#define DTI_TINY 1e-30F

/* Calls function(criterion, ...) with a gauge's criterion as a constant. */
#define DTI_WITH_CRITERION(criterion, function, ...)                                               \
    ((criterion) == DTI_GINI            ? function(DTI_GINI, __VA_ARGS__)                          \
     : (criterion) == DTI_ENTROPY       ? function(DTI_ENTROPY, __VA_ARGS__)                       \
     : (criterion) == DTI_SQUARED_ERROR ? function(DTI_SQUARED_ERROR, __VA_ARGS__)                 \
                                        : function(DTI_POISSON, __VA_ARGS__))

/* What the terms of all the classes share at one cut. */
typedef struct dti_sides {
    vfloat left, right; /* the weights, or for entropy their logarithms */
    vfloat factor;      /* of each term, and so of a sum of them */
} dti_sides;

DTI_INLINE dti_sides dti_sides_of(int32_t criterion, const dti_gauge *gauge, vfloat left,
                                  vfloat right)
{
    if (criterion == DTI_ENTROPY)
        return (dti_sides){vlog2(left), vlog2(right), vfloat_of(1)};
    return (dti_sides){left, right, 1 / (left * right + (gauge->slack + DTI_TINY))};
}

/* One class's term, from its weight on each side. A raw rating is the sum of terms times factor. */
DTI_INLINE vfloat dti_class_term(int32_t criterion, const dti_sides *sides, vfloat left,
                                 vfloat right)
{
    if (criterion == DTI_ENTROPY)
        return left * (vlog2(left) - sides->left) + right * (vlog2(right) - sides->right);
    vfloat imbalance = left * sides->right - right * sides->left;
    return imbalance * imbalance;
}

/* ((1 + d) ln(1 + d) - d) / d^2, which falls from 1 at d = -1; within 3e-5 of it or above it. */
DTI_INLINE vfloat dti_poisson_factor(vfloat d)
{
    d = vmin(vmax(d, vfloat_of(-1)), vfloat_of(1e15F));
    vfloat series =
        0.5F + d * (-1.0F / 6 + d * (1.0F / 12 + d * (-0.05F + d * (1.0F / 30 - d * (1.0F / 42)))));
    vfloat direct = ((1 + d) * vlog2(1 + d) * (float)DTI_LN2 - d) / (d * d + DTI_TINY);
    return vselect(vabs(d) < 0.28F, series, direct);
}

/* The raw rating of a regression cut, from the sum of the deviations on its left. It only rises if
 * the sum's magnitude is overstated or a weight understated. */
DTI_INLINE vfloat dti_rate_targets(int32_t criterion, const dti_gauge *gauge, vfloat sum,
                                   vfloat left, vfloat right)
{
    vfloat size = vabs(sum) + gauge->sum_slack;
    right = vmax(right - gauge->slack, vfloat_of(0));
    if (criterion == DTI_SQUARED_ERROR)
        return size * size / (left * right + DTI_TINY);
    vfloat per_left = 1 / (left + DTI_TINY);
    vfloat per_right = 1 / (right + DTI_TINY);
    vfloat shift = vselect(sum < 0, -size, size) * gauge->variation;
    vfloat likely = per_left * dti_poisson_factor(shift * per_left) +
                    per_right * dti_poisson_factor(-shift * per_right);
    /* A sum within its slack of zero may really have the other sign. */
    return size * size * likely + gauge->sum_slack * gauge->sum_slack * (per_left + per_right);
}

DTI_INLINE vfloat dti_finish_rating(const dti_gauge *gauge, vfloat raw)
{
    return vmin(raw + gauge->offset, vfloat_of(gauge->cap));
}

#endif
