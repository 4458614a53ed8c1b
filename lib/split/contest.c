#include "split/contest.h"

#include "core/team.h"

#define USUAL_ENTRIES 16
#define MEAN_GAIN_SLACK 0.001
#define C45_MOST_CUT_WEIGHT 25.0

static double least_mass(const dti_summary *node, double weight)
{
    return weight * node->frame.weight_scale * (1 - DTI_TOLERANCE);
}

static void set_least_masses(dti_contest *contest)
{
    const dti_rules *rules = contest->rules;
    const dti_summary *node = contest->node;
    contest->min_leaf_mass = least_mass(node, rules->min_leaf_weight);
    contest->min_cut_mass = contest->min_group_mass = contest->min_leaf_mass;
    if (!rules->c45)
        return;
    double side = 0.1 * node->weight / rules->classes_present;
    side = DTI_MIN(DTI_MAX(side, DTI_C45_BRANCH_WEIGHT), C45_MOST_CUT_WEIGHT);
    contest->min_cut_mass = least_mass(node, DTI_MAX(side, rules->min_leaf_weight));
    contest->min_group_mass =
        least_mass(node, DTI_MAX(DTI_C45_BRANCH_WEIGHT, rules->min_leaf_weight));
}

void dti_open_contest(dti_contest *contest, const dti_rules *rules, const dti_features *features,
                      const dti_summary *node, const bool *drawn, dti_worker *worker)
{
    *contest = (dti_contest){.rules = rules,
                             .features = features,
                             .node = node,
                             .drawn = drawn,
                             .work = (int64_t)node->samples.count * features->count,
                             .tolerance = DTI_TOLERANCE * node->impurity,
                             .by_feature = rules->criterion == DTI_GAIN_RATIO || rules->c45,
                             .heap = dti_heap_like(worker->heap)};
    contest->shared = dti_shares(worker, contest->work);
    set_least_masses(contest);
    int32_t floors = contest->by_feature ? features->count : 1;
    contest->entry_capacity = 2 * floors + USUAL_ENTRIES;
    contest->entries = DTI_SCRATCH(worker, dti_candidate, contest->entry_capacity);
    contest->best = DTI_SCRATCH(worker, double, floors);
    contest->cuts = DTI_SCRATCH(worker, int32_t, floors);
    if (dti_stopped(worker))
        return;
    for (int32_t i = 0; i < floors; i++) {
        contest->best[i] = DTI_NO_GAIN;
        contest->cuts[i] = 1;
    }
}

static double *best_for(const dti_contest *contest, int32_t feature)
{
    return &contest->best[contest->by_feature ? feature : 0];
}

double dti_floor(const dti_contest *contest, int32_t feature, const dti_worker *worker)
{
    if (contest->shared)
        dti_lock(worker);
    double floor = *best_for(contest, feature) - contest->tolerance;
    if (contest->shared)
        dti_unlock(worker);
    return floor;
}

bool dti_out_of_reach(const dti_contest *contest, int32_t feature)
{
    if (contest->shared || contest->by_feature || contest->entry_count == 0)
        return false;
    const dti_candidate *last = &contest->entries[contest->entry_count - 1];
    return last->feature < feature &&
           last->gain >= contest->node->impurity - contest->tolerance / 2;
}

static bool comes_before(const dti_candidate *a, const dti_candidate *b)
{
    if (a->feature != b->feature)
        return a->feature < b->feature;
    return a->cut.rank != b->cut.rank ? a->cut.rank < b->cut.rank
                                      : a->missing_left < b->missing_left;
}

/* Whether an entry already made will win over the candidate whatever else happens. */
static bool is_outdone(const dti_contest *contest, const dti_candidate *candidate)
{
    if (contest->entry_count == 0)
        return false;
    const dti_candidate *last = &contest->entries[contest->entry_count - 1];
    return (!contest->by_feature || last->feature == candidate->feature) &&
           last->gain >= candidate->gain && !comes_before(candidate, last);
}

static bool make_room(dti_contest *contest)
{
    if (contest->entry_count < contest->entry_capacity)
        return true;
    dti_candidate *larger =
        DTI_NEW(&contest->heap, dti_candidate, 2 * (int64_t)contest->entry_count);
    if (!larger)
        return false;
    contest->entries =
        memcpy(larger, contest->entries, (size_t)contest->entry_count * sizeof *larger);
    contest->entry_capacity *= 2;
    return true;
}

void dti_enter(dti_contest *contest, const dti_candidate *candidate, const dti_worker *worker)
{
    if (contest->shared)
        dti_lock(worker);
    double *best = best_for(contest, candidate->feature);
    if (!contest->by_feature && candidate->gain - contest->tolerance > *best)
        contest->entry_count = 0;
    if (candidate->gain >= *best - contest->tolerance && !is_outdone(contest, candidate)) {
        *best = DTI_MAX(*best, candidate->gain);
        if (make_room(contest))
            contest->entries[contest->entry_count++] = *candidate;
        else
            dti_stop(worker, DT_ERR_MEMORY);
    }
    if (contest->shared)
        dti_unlock(worker);
}

/* The first of the tied entries: for the node, or for each feature. */
static void find_leaders(const dti_contest *contest, const dti_candidate **leaders)
{
    for (int32_t i = 0; i < contest->entry_count; i++) {
        const dti_candidate *entry = &contest->entries[i];
        const dti_candidate **leader = &leaders[contest->by_feature ? entry->feature : 0];
        if (entry->gain >= *best_for(contest, entry->feature) - contest->tolerance &&
            (!*leader || comes_before(entry, *leader)))
            *leader = entry;
    }
}

/* Turns each feature's best into the gain that it competes with, or DTI_NO_GAIN if it is out.
 * Returns the least such gain that may win. */
static double charge_features(const dti_contest *contest, const dti_candidate **leaders)
{
    const dti_rules *rules = contest->rules;
    double sum = 0;
    int32_t counted = 0;
    for (int32_t feature = 0; feature < contest->features->count; feature++) {
        if (!leaders[feature])
            continue;
        double gain = leaders[feature]->gain;
        if (rules->charges_for_cuts &&
            !contest->features->data->schema.features[feature].categorical) {
            gain -= dti_log2(contest->cuts[feature]) / contest->node->weight;
            if (gain <= contest->tolerance)
                gain = DTI_NO_GAIN;
        }
        contest->best[feature] = gain;
        if (gain != DTI_NO_GAIN && !(rules->c45 && rules->out_of_mean[feature])) {
            sum += gain;
            counted++;
        }
    }
    if (rules->criterion != DTI_GAIN_RATIO)
        return -1;
    return counted > 0 ? sum / counted - MEAN_GAIN_SLACK - contest->tolerance : -DTI_NO_GAIN;
}

static const dti_candidate *compare_features(const dti_contest *contest, const dti_worker *worker)
{
    int32_t count = contest->features->count;
    dti_worker scope = *worker;
    const dti_candidate **leaders = DTI_SCRATCH(&scope, const dti_candidate *, count);
    double *merits = DTI_SCRATCH(&scope, double, count);
    if (dti_stopped(worker))
        return NULL;
    for (int32_t feature = 0; feature < count; feature++)
        leaders[feature] = NULL;
    find_leaders(contest, leaders);

    double least_gain = charge_features(contest, leaders);
    bool by_ratio = contest->rules->criterion == DTI_GAIN_RATIO;
    double top = DTI_NO_GAIN;
    for (int32_t feature = 0; feature < count; feature++) {
        double gain = contest->best[feature];
        merits[feature] = DTI_NO_GAIN;
        if (leaders[feature] && gain >= least_gain)
            merits[feature] = by_ratio ? gain / leaders[feature]->information : gain;
        top = DTI_MAX(top, merits[feature]);
    }
    if (top == DTI_NO_GAIN)
        return NULL;
    int32_t first = 0;
    while (merits[first] < top - (by_ratio ? DTI_TOLERANCE : contest->tolerance))
        first++;
    return contest->rules->c45 && contest->best[first] <= contest->tolerance ? NULL
                                                                             : leaders[first];
}

bool dti_close_contest(dti_contest *contest, dti_candidate *winner, const dti_worker *worker)
{
    const dti_candidate *leader = NULL;
    if (contest->by_feature)
        leader = compare_features(contest, worker);
    else
        find_leaders(contest, &leader);
    if (leader)
        *winner = *leader;
    if (contest->heap.blocks)
        dti_heap_release(&contest->heap);
    return leader && !dti_stopped(worker);
}
