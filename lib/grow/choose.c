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
} searching;

static void search_category(void *context, int32_t item, dti_worker *worker)
{
    const searching *job = context;
    dti_contest *contest = job->contest;
    int32_t lane = contest->features->numeric + item;
    if (!dti_takes_part(contest, lane) ||
        dti_out_of_reach(contest, contest->features->feature_at[lane]))
        return;
    dti_groups groups;
    bool binned = job->bud->histogram && lane < contest->features->binnable &&
                  !dti_subsets_need_rows(contest->node);
    dti_histogram histogram = dti_bud_histogram(job->bud);
    if (binned)
        dti_read_bins(&groups, &histogram, contest->node, lane, worker);
    else
        dti_read_groups(&groups, contest->node, contest->features, lane, worker);
    if (dti_stopped(worker))
        return;
    if (binned)
        dti_drop_empty_groups(&groups, contest->node);
    if (dti_groups_with_rows(contest->node, &groups) < 2)
        return;
    if (contest->rules->multiway)
        dti_search_multiway(contest, lane, &groups, worker);
    else
        dti_search_subsets(contest, lane, &groups, worker);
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

static bool hold_contest(dti_bud *bud, const dti_summary *node, const bool *drawn, dti_worker scope)
{
    const dti_features *features = bud->growth->features;
    dti_contest contest;
    dti_open_contest(&contest, &bud->growth->training->rules, features, node, drawn, &scope);
    if (dti_stopped(&scope))
        return false;
    /* Categories go first: they are scored in full, and a good one spares the numbers some work. */
    int32_t categories = features->count - features->numeric;
    int32_t read_from_rows = bud->histogram ? features->count - features->binnable : categories;
    if (categories > 0)
        dti_loop(&scope, categories, (int64_t)bud->count * read_from_rows, search_category,
                 &(searching){&contest, bud});
    if (features->numeric > 0)
        search_numbers(&contest, bud, &scope);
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

bool dti_choose_split(dti_bud *bud, const dti_summary *node, const dti_worker *worker)
{
    const dti_growth *growth = bud->growth;
    double share = node->weight / growth->training->weight;
    double least = growth->settings->min_impurity_decrease;
    bud->tolerance = DTI_TOLERANCE * node->impurity * share;
    if (node->impurity * share + 2 * bud->tolerance < least)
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
