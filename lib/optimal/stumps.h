/* The last two levels of the search. One pass over the chains takes 8 ways to divide the rows, one
 * in each vector lane, and finds the best question for both sides of each. */
#ifndef DTREE_OPTIMAL_STUMPS_H
#define DTREE_OPTIMAL_STUMPS_H

#include "optimal/problem.h"

#define DTI_WAYS 8

typedef struct dti_stumps {
    const dti_problem *problem;
    const uint8_t *sides; /* by position: bit w is set if way w sends the row right */
    int32_t min_rows;
    double price;
    double costs[2][DTI_WAYS]; /* the result: the least for each side and way */
} dti_stumps;

/* `room` holds this many lines of DTI_WAYS doubles. */
static inline int64_t dti_stump_room(const dti_problem *problem)
{
    return 4 * (int64_t)problem->classes + 4 * (int64_t)problem->samples.count;
}

typedef void dti_stumps_fn(dti_stumps *stumps, double *room);
DTI_DECLARE_KERNEL(dti_stumps_fn, dti_cost_stumps);

#endif
