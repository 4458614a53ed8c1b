/* The greedy tree becomes a plan, the solver improves it, and the engine grows the result. */
#include "optimal/optimal.h"

#include "core/error.h"
#include "grow/index.h"
#include "optimal/solve.h"
#include "split/categories.h"

/* A row outweighs all the questions of the deepest tree. */
#define UNWEIGHTED_ROW (2 << DTI_MAX_OPTIMAL_DEPTH)

/* Other weights are scaled to sum to about 2^50, and a question costs more than their rounding. */
#define WEIGHT_BITS 50
#define LEAST_PRICE 1024

typedef struct planned_growth {
    dti_growth growth; /* first, so that a bud leads back here */
    dti_plan plan;
    dti_solver solver;
    double scale;
} planned_growth;

static dti_question question_of(const dt_tree *tree, const dti_node *node)
{
    dti_question question = {true, node->missing_branch == 1, node->feature, NAN};
    if (node->kind == DT_NODE_THRESHOLD)
        question.value = nextafter(node->threshold, INFINITY);
    for (int32_t i = node->first_route; i < node->first_route + node->route_count; i++)
        if (tree->routes[i].branch == 1)
            question.value = tree->routes[i].level;
    return question;
}

static dti_plan plan_of(const dt_tree *tree, int32_t depth)
{
    dti_plan plan = {0};
    const dti_node *nodes[2 * DTI_PLAN_NODES + 1] = {tree->nodes};
    for (int32_t i = 0; i < (1 << (depth - 1)) - 1; i++) {
        if (!nodes[i] || nodes[i]->kind == DT_NODE_LEAF)
            continue;
        plan.nodes[i] = question_of(tree, nodes[i]);
        nodes[2 * i + 1] = &tree->nodes[nodes[i]->first_child];
        nodes[2 * i + 2] = nodes[2 * i + 1] + 1;
    }
    return plan;
}

static dt_status improve_plan(planned_growth *job, dti_worker scope, dt_error *err)
{
    const dti_training *training = job->growth.training;
    int32_t depth = job->growth.settings->max_depth;
    dti_problem problem;
    if (!dti_pose_problem(&problem, job->growth.features->data, &training->samples, job->scale,
                          &scope))
        return DTI_FAIL(err, DT_ERR_LIMIT,
                        "search=optimal takes at most %d values, counting each twice, and "
                        "a category's missing values once for each level",
                        DTI_MAX_OPTIMAL_ENTRIES);
    if (depth > 1 && !dti_stopped(&scope))
        dti_improve_plan(&job->plan, &job->solver, &problem, depth, training->rules.min_leaf_rows,
                         &scope);
    return DT_OK;
}

/* The plan's question for a node, or else the best last one. */
static dti_question question_for(const planned_growth *job, int32_t index,
                                 const dti_samples *samples, dti_worker scope)
{
    if (index < DTI_PLAN_NODES && job->plan.nodes[index].asked)
        return job->plan.nodes[index];
    dti_problem problem;
    if (!dti_pose_problem(&problem, job->growth.features->data, samples, job->scale, &scope) ||
        dti_stopped(&scope))
        return (dti_question){0}; /* a part of the rows is never too large, as the whole was not */
    return dti_best_question(&job->solver, &problem, job->growth.training->rules.min_leaf_rows,
                             scope);
}

/* The rank of a level is its place among those present. */
static int32_t level_rank(const dti_bud *bud, const dti_summary *node, const dti_question *question,
                          dti_worker scope)
{
    const dti_features *features = bud->growth->features;
    int32_t lane = features->lane_of[question->feature];
    double *values = DTI_SCRATCH(&scope, double, bud->count);
    if (dti_stopped(&scope))
        return 0;
    dti_read_lanes(values, features, &node->samples, lane, 1);
    dti_groups groups;
    dti_group_values(&groups, node, values, dti_lane_levels(features, lane), &scope);
    for (int32_t group = 0; !dti_stopped(&scope) && group < groups.count; group++)
        if (groups.levels[group] == question->value)
            return group;
    return DTI_PRESENCE_RANK;
}

/* Makes the question the bud's split. Returns true if the split has its sides the other way round,
 * as it must where only missing values go left. */
static bool adopt(dti_bud *bud, const dti_summary *node, const dti_question *question,
                  const dti_worker *worker)
{
    const dt_dataset *data = bud->growth->features->data;
    dti_candidate *split = &bud->split;
    *split = (dti_candidate){.feature = question->feature, .branches = 2};
    for (int32_t position = 0; position < bud->count; position++) {
        int32_t row = node->samples.rows[position];
        bool missing = isnan(dti_column_value(&data->columns[question->feature], row));
        split->missing_rows += missing;
        split->cut.rank += !missing && !dti_goes_right(data, question, row);
    }
    bool swapped = split->cut.rank == 0;
    split->missing_left = !question->missing_right && !swapped;
    if (data->schema.features[question->feature].categorical)
        split->cut.rank = swapped ? DTI_PRESENCE_RANK : level_rank(bud, node, question, *worker);
    else if (swapped)
        split->cut.rank = bud->count - split->missing_rows;
    if (!bud->table_owner)
        dti_sort_bud(bud, worker);
    return swapped;
}

/* A bud's place in the plan. */
typedef struct placed {
    dti_bud *bud;
    int32_t index;
} placed;

static void follow_plan(dti_bud *root, const dti_worker *leader)
{
    const planned_growth *job = (const planned_growth *)root->growth;
    placed waiting[DTI_MAX_OPTIMAL_DEPTH + 2] = {{root, 0}};
    for (int32_t count = 1; count > 0 && !dti_stopped(leader);) {
        placed at = waiting[--count];
        dti_worker scope = *leader;
        dti_summary node;
        dti_question question = {0};
        if (dti_describe_bud(at.bud, &node, &scope))
            question = question_for(job, at.index, &node.samples, scope);
        if (question.asked) {
            bool swapped = adopt(at.bud, &node, &question, &scope);
            dti_bud *child =
                dti_stopped(leader) ? NULL : dti_split_bud(at.bud, &node, NULL, &scope);
            for (; child; child = child->next)
                waiting[count++] = (placed){
                    child, 2 * at.index + 1 + ((child->begin != at.bud->begin) != swapped)};
        }
        dti_drop_bud(at.bud, leader);
    }
}

static void set_units(planned_growth *job)
{
    const dti_training *training = job->growth.training;
    job->scale = UNWEIGHTED_ROW;
    job->solver.price = 1;
    if (!training->samples.weights)
        return;
    job->scale = dti_power_of_two(WEIGHT_BITS - dti_exponent(training->weight));
    job->solver.price = DTI_MAX(LEAST_PRICE, training->samples.count);
}

/* Growth reorders the samples, so the greedy tree is grown from a copy. */
static dt_status plan_greedily(planned_growth *job, const dt_params *params, dti_worker scope,
                               dt_error *err)
{
    dti_training copy = *job->growth.training;
    copy.samples = dti_copy_samples(&copy.samples, &scope);
    dti_growth growth = job->growth;
    growth.training = &copy;
    dt_tree *greedy = NULL;
    DTI_TRY(dti_grow(&greedy, &growth, params, &scope, err));
    if (greedy)
        job->plan = plan_of(greedy, growth.settings->max_depth);
    dt_tree_free(greedy);
    return DT_OK;
}

dt_status dti_grow_optimally(dt_tree **out, dti_growth *growth, const dt_params *params,
                             const dti_worker *leader, dt_error *err)
{
    *out = NULL;
    const dti_settings *settings = growth->settings;
    const dti_samples *samples = &growth->training->samples;
    planned_growth job = {.growth = *growth};
    job.solver.isa = growth->features->isa;
    job.solver.deadline = dti_seconds() + settings->time_limit;
    job.solver.progress = (DTI_OPTIMAL_PROGRESS - 1) * (int64_t)samples->count;

    set_units(&job);
    if (settings->max_depth > 0) {
        DTI_TRY(plan_greedily(&job, params, *leader, err));
        DTI_TRY(improve_plan(&job, *leader, err));
    }
    DTI_TRY(dti_grow_by(out, &job.growth, params, follow_plan, leader, err));
    if (!*out)
        return DT_OK;
    dt_status status = dt_tree_set_note(*out, DTI_SEARCH_NOTE,
                                        job.solver.gave_up ? "stopped" : DTI_SEARCH_FINISHED, err);
    if (status != DT_OK) {
        dt_tree_free(*out);
        *out = NULL;
    }
    return status;
}
