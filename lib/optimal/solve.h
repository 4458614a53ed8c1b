/* The tree of least cost within a depth, by branch and bound over the cuts of each chain. */
#ifndef DTREE_OPTIMAL_SOLVE_H
#define DTREE_OPTIMAL_SOLVE_H

#include "core/limits.h"
#include "optimal/problem.h"

/* Node i's children are 2i + 1 and 2i + 2. Where a plan asks nothing and depth remains, it stands
 * for the best tree of at most one question; so it never lists the last level, unless that is all.
 */
#define DTI_PLAN_NODES ((1 << (DTI_MAX_OPTIMAL_DEPTH - 1)) - 1)

typedef struct dti_plan {
    dti_question nodes[DTI_PLAN_NODES];
} dti_plan;

typedef struct dti_solver {
    dti_isa isa;
    double price;     /* of a question */
    double deadline;  /* on the clock of dti_seconds */
    bool may_stop;    /* for the deadline, or for the host */
    int64_t progress; /* the units that a whole search adds */
    _Atomic bool gave_up;
} dti_solver;

double dti_seconds(void);

/* Starts from the plan that it is given, and leaves one that costs no more. */
void dti_improve_plan(dti_plan *plan, dti_solver *solver, const dti_problem *problem, int32_t depth,
                      int32_t min_rows, const dti_worker *worker);

#endif
