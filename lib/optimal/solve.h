/* The tree of least cost within a depth, by branch and bound over the cuts of each chain. */
#ifndef DTREE_OPTIMAL_SOLVE_H
#define DTREE_OPTIMAL_SOLVE_H

#include "core/limits.h"
#include "optimal/problem.h"

/* Node i's children are 2i + 1 and 2i + 2. Where a plan asks nothing and depth remains, it stands
 * for the best tree of at most one question; so it never lists the last level.
 */
#define DTI_PLAN_NODES ((1 << (DTI_MAX_OPTIMAL_DEPTH - 1)) - 1)

typedef struct dti_plan {
    dti_question nodes[DTI_PLAN_NODES];
} dti_plan;

typedef struct dti_solver {
    dti_isa isa;
    double price;     /* of a question */
    double deadline;  /* on the clock of dti_seconds */
    int64_t progress; /* the units that a whole search adds */
    _Atomic bool gave_up;
} dti_solver;

double dti_seconds(void);

/* Starts from the plan that it is given, and leaves one that costs no more. The depth is 2 or more.
 */
void dti_improve_plan(dti_plan *plan, dti_solver *solver, const dti_problem *problem, int32_t depth,
                      int32_t min_rows, const dti_worker *worker);

/* The best tree of at most one question, in about linear time. It heeds no deadline, because a
 * plan's cost counts on it. */
dti_question dti_best_question(const dti_solver *solver, const dti_problem *problem,
                               int32_t min_rows, dti_worker scope);

#endif
