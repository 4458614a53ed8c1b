/* Making a bud's chosen split: its question is written down, and its rows go to its children. */
#include "binned/search.h"
#include "core/random.h"
#include "grow/index.h"
#include "sorted/search.h"
#include "split/categories.h"
#include "split/threshold.h"

static void ask_about_number(const dti_bud *bud, const dti_contest *contest, int32_t *branch_of,
                             const dti_worker *worker)
{
    const dti_candidate *split = &bud->split;
    double neighbours[2] = {0};
    if (bud->histogram) {
        dti_histogram histogram = dti_bud_histogram(bud);
        dti_apply_binned(contest, &histogram, split, branch_of, neighbours, worker);
    } else {
        dti_apply_sorted(contest, &bud->table, split, branch_of, neighbours);
    }
    dti_node *node = &bud->grown->node;
    node->missing_branch = !split->missing_left;
    node->kind =
        split->cut.rank + split->missing_rows == bud->count ? DT_NODE_PRESENCE : DT_NODE_THRESHOLD;
    if (node->kind == DT_NODE_THRESHOLD && !dti_stopped(worker))
        node->threshold = dti_threshold_between(
            neighbours[0], neighbours[1], contest->features->data->columns[split->feature].dtype);
}

static void ask_about_levels(const dti_bud *bud, const dti_contest *contest, int32_t *branch_of,
                             dti_worker scope)
{
    int32_t lane = contest->features->lane_of[bud->split.feature];
    double *values = DTI_SCRATCH(&scope, double, bud->count);
    if (dti_stopped(&scope))
        return;
    dti_read_lanes(values, contest->features, &contest->node->samples, lane, 1);
    dti_groups groups;
    dti_group_values(&groups, contest->node, values, dti_lane_levels(contest->features, lane),
                     &scope);
    if (dti_stopped(&scope))
        return;
    dti_store *store = &bud->growth->stores[scope.index];
    dti_route *routes = DTI_SCRATCH(&store->arena, dti_route, groups.count);
    int32_t *group_branch = DTI_SCRATCH(&scope, int32_t, groups.count + 1);
    if (dti_stopped(&scope))
        return;
    if (contest->rules->multiway)
        dti_multiway_branches(contest, &groups, group_branch);
    else
        dti_subset_branches(contest, &groups, &bud->split, group_branch, &scope);
    for (int32_t position = 0; position < bud->count; position++)
        branch_of[position] = group_branch[groups.group_of[position]];
    for (int32_t group = 0; group < groups.count; group++)
        routes[group] = (dti_route){groups.levels[group], group_branch[group]};
    store->routes += groups.count;
    bud->grown->routes = routes;
    bud->grown->node.kind = DT_NODE_LEVELS;
    bud->grown->node.route_count = groups.count;
    bud->grown->node.missing_branch = group_branch[groups.count];
}

/* Taking the largest child last keeps few histograms waiting: one for each halving of the rows. */
static dti_bud *make_children(const dti_bud *bud, const dti_division *division, dti_bud *list,
                              const dti_worker *worker)
{
    const int32_t *begin = division->begin;
    int32_t largest = 0;
    for (int32_t branch = 1; branch < division->branches; branch++)
        if (begin[branch + 1] - begin[branch] > begin[largest + 1] - begin[largest])
            largest = branch;
    for (int32_t i = 0; i < division->branches; i++) {
        int32_t branch = i == 0 ? largest : i - (i <= largest);
        dti_bud *child = dti_new_bud(bud->growth, &bud->grown->children[branch], worker);
        if (!child)
            return NULL;
        child->begin = bud->begin + begin[branch];
        child->count = begin[branch + 1] - begin[branch];
        child->depth = bud->depth + 1;
        child->seed = dti_child_seed(bud->seed, branch);
        child->frame = bud->frame;
        child->target_unit = bud->target_unit;
        child->next = list;
        list = child;
    }
    return list;
}

dti_bud *dti_split_bud(dti_bud *bud, const dti_summary *node, dti_bud *rest,
                       const dti_worker *worker)
{
    const dti_growth *growth = bud->growth;
    dti_worker scope = *worker;
    dti_division division = {.branches = bud->split.branches};
    division.branch_of = DTI_SCRATCH(&scope, int32_t, bud->count);
    dti_contest contest;
    dti_open_contest(&contest, &growth->training->rules, growth->features, node, NULL, &scope);
    bud->grown->children = dti_new_nodes(growth, division.branches, worker);
    if (dti_stopped(worker))
        return NULL;
    bud->grown->node.feature = bud->split.feature;
    bud->grown->node.child_count = division.branches;
    bud->grown->node.saw_missing = bud->split.missing_rows > 0;
    if (growth->features->lane_of[bud->split.feature] < growth->features->numeric)
        ask_about_number(bud, &contest, division.branch_of, &scope);
    else
        ask_about_levels(bud, &contest, division.branch_of, scope);

    dti_move_samples(&node->samples, &division, &scope);
    dti_bud *children = dti_stopped(worker) ? NULL : make_children(bud, &division, rest, worker);
    if (children)
        dti_bequeath_index(bud, &division, children, &scope);
    return children;
}
