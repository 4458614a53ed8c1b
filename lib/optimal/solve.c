/* Probing a cut solves both of its sides one level less deep. Two facts then bound the cuts around
 * it: a side's cost cannot fall as it gains rows, and cannot fall by more than their weight as it
 * loses them. Both hold only without a least leaf size, so bounds come from probes that ignore it.
 *
 * Probes are made in rounds of a fixed size, each against the best cost at the round's start, and
 * are taken in a fixed order. So threads change nothing but the time. */
#include "optimal/solve.h"

#include "core/team.h"
#include "optimal/stumps.h"

#include <time.h>

/* The top of the search shares out this many items in a round. */
#define SHARED_ITEMS 8

/* What is known at a cut: the weight on its right, and the least that each side can cost. */
typedef struct known {
    double weight;
    double costs[2];
} known;

/* The cuts `first` to `last` of a chain, between two that are known. */
typedef struct stretch {
    const dti_chain *chain;
    int32_t first, last;
    known before, after;
} stretch;

typedef struct solution {
    double cost;
    dti_plan plan;
} solution;

/* With no chain, it asks its plan's first question, or keeps all the rows on the left. */
typedef struct probe {
    stretch within;
    int32_t cut;
    known found;
    solution best;
} probe;

typedef struct search {
    dti_solver *solver;
    const dti_problem *problem;
    int32_t depth, min_rows;
    bool is_top;
    solution best; /* its cost starts as a limit, which nothing may reach */
    probe *probes;
    int32_t probe_count;
} search;

double dti_seconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool must_stop(dti_solver *solver, const dti_worker *worker)
{
    if (dti_asked_to_stop(worker) || dti_seconds() >= solver->deadline)
        solver->gave_up = true;
    return dti_stopped(worker) || solver->gave_up;
}

/* Copies between a plan and the subtree under one child of another's root. */
static void graft(dti_plan *whole, int32_t side, dti_plan *part, bool into_whole)
{
    for (int32_t width = 1; 4 * width - 1 <= DTI_PLAN_NODES; width *= 2) {
        dti_question *in_whole = &whole->nodes[(2 + side) * width - 1];
        dti_question *in_part = &part->nodes[width - 1];
        memcpy(into_whole ? in_whole : in_part, into_whole ? in_part : in_whole,
               (size_t)width * sizeof *in_part);
    }
}

static void mark_right(uint8_t *sides, int32_t way, const dti_problem *problem, const probe *at)
{
    const dti_chain *chain = at->within.chain;
    const dti_question *question = &at->best.plan.nodes[0];
    for (int32_t i = chain ? chain->cuts[at->cut].entry : 0; chain && i < chain->length; i++)
        sides[chain->entries[i] & DTI_POSITION] |= (uint8_t)(1 << way);
    for (int32_t i = 0; !chain && question->asked && i < problem->samples.count; i++)
        sides[i] |=
            (uint8_t)(dti_goes_right(problem->data, question, problem->samples.rows[i]) << way);
}

static uint8_t *sides_of(const search *s, const probe *probes, int32_t count, dti_worker *worker)
{
    uint8_t *sides = DTI_SCRATCH(worker, uint8_t, s->problem->samples.count);
    if (dti_stopped(worker))
        return NULL;
    memset(sides, 0, (size_t)s->problem->samples.count);
    for (int32_t way = 0; way < count; way++)
        mark_right(sides, way, s->problem, &probes[way]);
    return sides;
}

static double total_of(const search *s, const probe *at, double left, double right)
{
    return left + right + (at->best.plan.nodes[0].asked ? s->solver->price : 0);
}

static void probe_stumps(const search *s, probe *probes, int32_t count, dti_worker *worker)
{
    dti_stumps stumps = {
        s->problem, sides_of(s, probes, count, worker), 1, s->solver->price, {{0}}};
    double *room = DTI_SCRATCH(worker, double, dti_stump_room(s->problem) * DTI_WAYS);
    if (dti_stopped(worker))
        return;
    dti_stumps_fn *cost_stumps = DTI_PICK_KERNEL(dti_cost_stumps, s->solver->isa);
    cost_stumps(&stumps, room);
    bool promising = false;
    for (int32_t way = 0; way < count; way++) {
        double *costs = probes[way].found.costs;
        costs[0] = stumps.costs[0][way];
        costs[1] = stumps.costs[1][way];
        promising |= total_of(s, &probes[way], costs[0], costs[1]) < s->best.cost;
    }
    stumps.min_rows = s->min_rows;
    if (promising && s->min_rows > 1)
        cost_stumps(&stumps, room);
    for (int32_t way = 0; way < count; way++)
        probes[way].best.cost =
            total_of(s, &probes[way], stumps.costs[0][way], stumps.costs[1][way]);
}

static void solve(search *s, const dti_plan *seed, dti_worker scope);

/* These nest once for each level of the tree, so at most DTI_MAX_OPTIMAL_DEPTH deep. */
// NOLINTBEGIN(misc-no-recursion)

/* Raises each side's least cost to its true one, or until the total reaches the limit. Only if it
 * stays under is the probe's plan a solution. */
static double solve_sides(const search *s, probe *at, const uint8_t *sides, double costs[2],
                          double limit, int32_t min_rows, const dti_worker *worker)
{
    bool asks = at->best.plan.nodes[0].asked;
    for (int32_t side = 0; side <= asks && total_of(s, at, costs[0], costs[1]) < limit; side++) {
        dti_worker scope = *worker;
        dti_problem part;
        dti_pose_part(&part, s->problem, sides, side, &scope);
        search inner = {s->solver, &part, s->depth - 1, min_rows,
                        .best.cost = limit - total_of(s, at, 0, costs[!side])};
        dti_plan seed = {0};
        graft(&at->best.plan, side, &seed, false);
        solve(&inner, limit == INFINITY ? &seed : NULL, scope);
        costs[side] = DTI_MAX(costs[side], inner.best.cost);
        if (!asks) {
            at->best.plan = inner.best.plan;
            return costs[0];
        }
        graft(&at->best.plan, side, &inner.best.plan, true);
    }
    return total_of(s, at, costs[0], costs[1]);
}

static void probe_deeply(const search *s, probe *at, dti_worker *worker)
{
    const uint8_t *sides = sides_of(s, at, 1, worker);
    double limit = s->best.cost;
    if (!sides)
        return;
    if (limit < INFINITY) {
        /* A cost is worth knowing as far above the best as would rule out the whole stretch. */
        const stretch *within = &at->within;
        double reach = within->chain ? (within->chain->cuts[within->first].weight -
                                        within->chain->cuts[within->last].weight) /
                                           2
                                     : limit;
        dti_question first = at->best.plan.nodes[0];
        at->best.cost = solve_sides(s, at, sides, at->found.costs, limit + floor(reach), 1, worker);
        if (s->min_rows == 1 || at->best.cost >= limit)
            return;
        at->best.plan = (dti_plan){{first}};
    }
    double costs[2] = {at->found.costs[0], at->found.costs[1]};
    at->best.cost = solve_sides(s, at, sides, costs, limit, s->min_rows, worker);
}

static void run_probes(void *context, int32_t begin, int32_t end, dti_worker *worker)
{
    const search *s = context;
    if (s->depth == 2)
        probe_stumps(s, s->probes + begin, end - begin, worker);
    else
        probe_deeply(s, s->probes + begin, worker);
}

static void run_round(search *s, const dti_worker *worker)
{
    dti_worker scope = *worker;
    if (s->is_top)
        dti_loop_ranges(worker, s->probe_count, s->depth == 2 ? DTI_WAYS : 1, INT64_MAX, run_probes,
                        s);
    else
        run_probes(s, 0, s->probe_count, &scope);
    for (int32_t i = 0; i < s->probe_count && !dti_stopped(worker); i++)
        if (s->probes[i].best.cost < s->best.cost)
            s->best = s->probes[i].best;
    if (s->depth > 2)
        dti_report_progress(worker);
}

static known least_at(const stretch *within, int32_t cut)
{
    const known *before = &within->before;
    const known *after = &within->after;
    double weight = within->chain->cuts[cut].weight;
    return (known){weight,
                   {DTI_MAX(before->costs[0], after->costs[0] - (weight - after->weight)),
                    DTI_MAX(after->costs[1], before->costs[1] - (before->weight - weight))}};
}

static bool may_win(const search *s, const stretch *within, int32_t cut)
{
    known least = least_at(within, cut);
    int32_t right = within->chain->length - within->chain->cuts[cut].entry;
    return least.costs[0] + least.costs[1] + s->solver->price < s->best.cost &&
           right >= s->min_rows && s->problem->samples.count - right >= s->min_rows;
}

/* Adds a probe for the middle of what is left of the stretch, if anything is. */
static void aim_at(search *s, stretch within)
{
    while (within.first <= within.last && !may_win(s, &within, within.first))
        within.first++;
    while (within.first < within.last && !may_win(s, &within, within.last))
        within.last--;
    if (within.first > within.last)
        return;
    int32_t cut = within.first + (within.last - within.first) / 2;
    s->probes[s->probe_count++] =
        (probe){within,
                cut,
                least_at(&within, cut),
                {INFINITY, {{dti_question_at(s->problem, within.chain, cut)}}}};
}

/* Stretches wait in a queue, so every chain is probed coarsely before any is probed finely. */
static void search_chains(search *s, int32_t round_size, double shallower, const dti_worker *worker)
{
    const dti_problem *problem = s->problem;
    dti_heap heap = dti_heap_like(worker->heap);
    stretch *queue = NULL;
    int64_t queued = 0;
    bool has_room = DTI_RESERVE(&heap, queue, problem->chain_count);
    for (const dti_chain *chain = problem->chains; has_room && queued < problem->chain_count;
         chain++)
        queue[queued++] = (stretch){
            chain, 0, chain->cut_count - 1, {problem->weight, {0, shallower}}, {0, {shallower, 0}}};
    int64_t reported = 0;
    for (int64_t next = 0; has_room && next < queued && !must_stop(s->solver, worker);) {
        for (s->probe_count = 0; s->probe_count < round_size && next < queued;)
            aim_at(s, queue[next++]);
        if (s->probe_count > 0)
            run_round(s, worker);
        has_room = DTI_RESERVE(&heap, queue, queued + 2 * (int64_t)s->probe_count);
        for (const probe *at = s->probes; has_room && at < s->probes + s->probe_count; at++) {
            const stretch *old = &at->within;
            queue[queued++] =
                (stretch){old->chain, old->first, at->cut - 1, old->before, at->found};
            queue[queued++] = (stretch){old->chain, at->cut + 1, old->last, at->found, old->after};
        }
        int64_t done = s->is_top ? s->solver->progress * next / queued : 0;
        if (done > reported) {
            dti_add_progress(worker, done - reported);
            reported = done;
        }
    }
    if (!has_room)
        dti_stop(worker, DT_ERR_MEMORY);
    dti_heap_release(&heap);
}

/* A seed is costed even when time is up, so a search that has one always ends with a solution. */
static void solve(search *s, const dti_plan *seed, dti_worker scope)
{
    if (s->problem->classes < 2) {
        s->best = (solution){0};
        return;
    }
    int32_t round_size = (s->depth == 2 ? DTI_WAYS : 1) * (s->is_top ? SHARED_ITEMS : 1);
    s->probes = DTI_SCRATCH(&scope, probe, round_size);
    s->probe_count = 1;
    if (dti_stopped(&scope))
        return;
    if (seed && seed->nodes[0].asked) {
        s->probes[0] = (probe){.best = {INFINITY, *seed}};
        run_round(s, &scope);
    }
    if (s->best.cost < INFINITY && must_stop(s->solver, &scope))
        return;
    s->probes[0] = (probe){.best.cost = INFINITY};
    run_round(s, &scope);
    search_chains(s, round_size, s->probes[0].found.costs[0], &scope);
}

// NOLINTEND(misc-no-recursion)

void dti_improve_plan(dti_plan *plan, dti_solver *solver, const dti_problem *problem, int32_t depth,
                      int32_t min_rows, const dti_worker *worker)
{
    search top = {solver, problem, depth, min_rows, .is_top = true, .best.cost = INFINITY};
    solve(&top, plan, *worker);
    *plan = top.best.plan;
}
