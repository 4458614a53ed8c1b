/* Finding a bud's best split: every feature is entered in one contest. */
#include "binned/search.h"
#include "core/random.h"
#include "grow/index.h"
#include "sorted/search.h"
#include "split/categories.h"
#include "split/order.h"

typedef struct searching {
    dti_contest *contest;
    const dti_bud *bud;
    int32_t first_read; /* the categories from this lane on are read from the rows */
} searching;

static void search_groups(dti_contest *contest, int32_t lane, const dti_groups *groups,
                          dti_worker *worker)
{
    if (dti_stopped(worker) || dti_groups_with_rows(contest->node, groups) < 2)
        return;
    if (contest->rules->multiway)
        dti_search_multiway(contest, lane, groups, worker);
    else
        dti_search_subsets(contest, lane, groups, worker);
}

static void search_binned_levels(void *context, int32_t item, dti_worker *worker)
{
    const searching *job = context;
    int32_t lane = job->contest->features->numeric + item;
    if (!dti_takes_part(job->contest, lane))
        return;
    dti_histogram histogram = dti_bud_histogram(job->bud);
    dti_groups groups;
    dti_read_bins(&groups, &histogram, job->contest->node, lane, worker);
    if (!dti_stopped(worker))
        dti_drop_empty_groups(&groups, job->contest->node);
    search_groups(job->contest, lane, &groups, worker);
}

static void search_read_levels(void *context, int32_t begin, int32_t end, dti_worker *worker)
{
    const searching *job = context;
    dti_contest *contest = job->contest;
    const dti_features *features = contest->features;
    int64_t stride = dti_lane_stride(job->bud->count);
    double *values = DTI_SCRATCH(worker, double, stride *(end - begin));
    if (dti_stopped(worker))
        return;
    dti_read_lanes(values, features, &contest->node->samples, job->first_read + begin, end - begin);
    for (int32_t lane = job->first_read + begin; lane < job->first_read + end;
         lane++, values += stride) {
        if (!dti_takes_part(contest, lane) || dti_out_of_reach(contest, features->feature_at[lane]))
            continue;
        dti_worker scope = *worker;
        dti_groups groups;
        dti_group_values(&groups, contest->node, values, dti_lane_levels(features, lane), &scope);
        search_groups(contest, lane, &groups, &scope);
    }
}

static void search_categories(dti_contest *contest, const dti_bud *bud, const dti_worker *worker)
{
    const dti_features *features = contest->features;
    bool binned = bud->histogram && !dti_subsets_need_rows(contest->node);
    searching job = {contest, bud, binned ? features->binnable : features->numeric};
    dti_loop(worker, job.first_read - features->numeric, 0, search_binned_levels, &job);
    int32_t lanes = features->count - job.first_read;
    int32_t at_once = dti_lanes_at_once(bud->count);
    if (contest->shared)
        at_once = DTI_MIN(at_once, lanes / (2 * dti_team_size(worker)) + 1);
    dti_loop_ranges(worker, lanes, at_once, (int64_t)bud->count * lanes, search_read_levels, &job);
}

static void search_numbers(dti_contest *contest, dti_bud *bud, const dti_worker *worker)
{
    if (bud->histogram) {
        dti_histogram histogram = dti_bud_histogram(bud);
        if (dti_search_binned(contest, &histogram, dti_most_refined(bud), worker))
            return;
        dti_sort_bud(bud, worker);
    }
    if (!dti_stopped(worker))
        dti_search_sorted(contest, &bud->table, worker);
}

void dti_enter_features(dti_contest *contest, dti_bud *bud, const dti_worker *worker)
{
    const dti_features *features = contest->features;
    /* Categories go first: they are scored in full, and a good one spares the numbers some work. */
    if (features->count > features->numeric)
        search_categories(contest, bud, worker);
    if (features->numeric > 0)
        search_numbers(contest, bud, worker);
}

static bool hold_contest(dti_bud *bud, const dti_summary *node, const bool *drawn, dti_worker scope)
{
    const dti_features *features = bud->growth->features;
    dti_contest contest;
    dti_open_contest(&contest, &bud->growth->training->rules, features, node, drawn, &scope);
    if (dti_stopped(&scope))
        return false;
    dti_enter_features(&contest, bud, &scope);
    return dti_close_contest(&contest, &bud->split, &scope);
}

/* max_features: one contest for each batch of the shuffled features, until one has a winner. */
static bool hold_drawn_contests(dti_bud *bud, const dti_summary *node, dti_worker scope)
{
    int32_t count = bud->growth->features->count;
    int32_t batch = bud->growth->training->drawn_features;
    double *draws = DTI_SCRATCH(&scope, double, count);
    int32_t *order = DTI_SCRATCH(&scope, int32_t, count);
    bool *drawn = DTI_SCRATCH(&scope, bool, count);
    if (dti_stopped(&scope))
        return false;
    for (int32_t feature = 0; feature < count; feature++)
        draws[feature] = (double)dti_feature_draw(bud->seed, feature);
    dti_order_values(draws, count, order, &scope);
    for (int32_t first = 0; first < count && !dti_stopped(&scope); first += batch) {
        memset(drawn, 0, (size_t)count * sizeof *drawn);
        for (int32_t i = first; i < DTI_MIN(first + batch, count); i++)
            drawn[order[i]] = true;
        if (hold_contest(bud, node, drawn, scope))
            return true;
    }
    return false;
}

/* No subtree saves more than its root's cost, so ccp_alpha would cut whatever grew from a node that
 * costs clearly less. That holds unless the subtree has a say before it is cut. */
static double least_kept_cost(const dti_settings *settings)
{
    bool has_a_say = settings->prune == DTI_PRUNE_ERROR || settings->max_leaf_nodes != DTI_NO_LIMIT;
    return has_a_say ? 0 : 0.99 * settings->ccp_alpha;
}

bool dti_choose_split(dti_bud *bud, const dti_summary *node, const dti_worker *worker)
{
    const dti_growth *growth = bud->growth;
    double share = dti_in_true_units(bud, node->weight / growth->training->weight);
    double least = growth->settings->min_impurity_decrease;
    bud->tolerance = DTI_TOLERANCE * node->impurity * share;
    if (node->impurity * share + 2 * bud->tolerance <
        DTI_MAX(least, least_kept_cost(growth->settings)))
        return false;
    dti_ensure_index(bud, worker);
    bool found = growth->training->drawn_features < growth->features->count
                     ? hold_drawn_contests(bud, node, *worker)
                     : hold_contest(bud, node, NULL, *worker);
    if (!found)
        return false;
    bud->decrease = bud->split.gain * share;
    return bud->decrease + bud->tolerance >= least;
}
