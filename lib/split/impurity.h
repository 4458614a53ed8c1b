/* The criteria. Every gain is a weighted sum, over the branches, of how far a branch's class shares
 * (or its mean) diverge from the node's. Unlike a difference of impurities, that sum has no
 * cancellation, so it stays precise in a node that is nearly pure. */
#ifndef DTREE_SPLIT_IMPURITY_H
#define DTREE_SPLIT_IMPURITY_H

#include "core/arithmetic.h"
#include "core/params.h"

static inline bool dti_uses_logarithms(int32_t criterion)
{
    return criterion != DTI_GINI && criterion != DTI_SQUARED_ERROR;
}

/* The divergence of base + difference from base, which is above zero if logarithms are used. */
DTI_INLINE double dti_divergence(int32_t criterion, double difference, double base)
{
    if (!dti_uses_logarithms(criterion))
        return difference * difference;
    double nats = base * dti_log_excess(difference / base);
    return criterion == DTI_POISSON ? nats : nats * DTI_LOG2_E;
}

/* One branch's part of a split's information, from its share of the weight. */
static inline double dti_information(double share)
{
    return share > 0 ? -share * dti_log2(share) : 0;
}

/* Gini or entropy, of class weights whose sum is `total`. */
double dti_class_impurity(int32_t criterion, const double *weights, int64_t classes, double total);

#endif
