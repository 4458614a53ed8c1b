/* The last level of a plan. The kernel gives the least cost of any first part of the questions, so
 * bisection finds the first question that reaches the least of all. */
#include "optimal/solve.h"
#include "optimal/stumps.h"

typedef struct bisection {
    dti_stumps_fn *cost_stumps;
    dti_stumps stumps;
    double *room;
} bisection;

static double least_cost(bisection *job)
{
    job->cost_stumps(&job->stumps, job->room);
    return job->stumps.costs[0][0];
}

/* Lowers *count, a number of chains or cuts in the job's problem, as far as still gives this cost.
 */
static void shorten(bisection *job, int32_t *count, double cost)
{
    int32_t enough = *count;
    for (int32_t too_few = 0; enough - too_few > 1;) {
        *count = too_few + (enough - too_few) / 2;
        *(least_cost(job) == cost ? &enough : &too_few) = *count;
    }
    *count = enough;
}

dti_question dti_best_question(const dti_solver *solver, const dti_problem *problem,
                               int32_t min_rows, dti_worker scope)
{
    uint8_t *all_left = DTI_SCRATCH(&scope, uint8_t, problem->samples.count);
    double *room = DTI_SCRATCH(&scope, double, dti_stump_room(problem) * DTI_WAYS);
    if (dti_stopped(&scope))
        return (dti_question){0};
    memset(all_left, 0, (size_t)problem->samples.count);
    dti_problem part = *problem;
    bisection job = {DTI_PICK_KERNEL(dti_cost_stumps, solver->isa),
                     {&part, all_left, min_rows, solver->price, {{0}}},
                     room};
    part.chain_count = 0;
    double as_leaf = least_cost(&job);
    part.chain_count = problem->chain_count;
    double cost = least_cost(&job);
    if (cost == as_leaf)
        return (dti_question){0};

    shorten(&job, &part.chain_count, cost);
    dti_chain chain = problem->chains[part.chain_count - 1];
    part.chains = &chain;
    part.chain_count = 1;
    shorten(&job, &chain.cut_count, cost);
    return dti_question_at(problem, &chain, chain.cut_count - 1);
}
