/* Three steps: rate every bin; score the edges of the bins rated highly, which raises the floor;
 * and refine the bins whose rating still reaches it. */
#include "binned/search.h"

#include "binned/bound.h"
#include "binned/refine.h"
#include "core/team.h"
#include "split/scan.h"

#include <math.h>
#include <stdlib.h>

typedef struct searching {
    dti_contest *contest;
    dti_bounding bounding;
    float *ratings;
    int32_t top_lane;
    int32_t (
        *open_rows)[DTI_BINS]; /* by lane and bin: its rows; negated if it holds no legal cut */
} searching;

static float rating_of(const searching *job, int32_t lane, int32_t bin)
{
    return job
        ->ratings[((int64_t)(lane / DTI_LANES) * DTI_BINS + bin) * DTI_LANES + lane % DTI_LANES];
}

static void rate_block(void *context, int32_t block, dti_worker *worker)
{
    const searching *job = context;
    const dti_contest *contest = job->contest;
    double *sums = DTI_SCRATCH(worker, double, 3 * (int64_t)contest->node->shape.slots * DTI_LANES);
    int32_t lanes = dti_lanes_in_block(contest->features->numeric, block);
    if (dti_stopped(worker) || !dti_any_takes_part(contest, block * DTI_LANES, lanes))
        return;
    dti_bound_fn *bound = DTI_PICK_NARROW_KERNEL(dti_bound_block, contest->features->isa);
    bound(&job->bounding, block, job->ratings + (int64_t)block * DTI_BINS * DTI_LANES, sums);
}

static float least_rating(const searching *job, int32_t lane, const dti_worker *worker)
{
    int32_t feature = job->contest->features->feature_at[lane];
    return dti_least_rating(&job->bounding.gauge, dti_floor(job->contest, feature, worker));
}

static bool is_in_the_running(const searching *job, int32_t lane, const dti_worker *worker)
{
    return dti_takes_part(job->contest, lane) &&
           rating_of(job, lane, DTI_MISSING_BIN) >= least_rating(job, lane, worker);
}

static void score_edges(const searching *job, int32_t lane, dti_worker scope)
{
    const dti_summary *node = job->contest->node;
    const dti_binning *binning = &job->bounding.histogram->bins->lanes[lane];
    dti_groups bins;
    dti_read_bins(&bins, job->bounding.histogram, node, lane, &scope);
    dti_scan scan;
    dti_begin_scan(&scan, job->contest, lane, &scope);
    if (dti_stopped(&scope))
        return;
    dti_add_words(scan.missing, dti_group_tally(&bins, bins.count), bins.length);
    int32_t missing = dti_group_rows(node, &bins, bins.count);
    int32_t min_rows = job->contest->rules->min_leaf_rows;
    for (int32_t bin = 0, left = 0; bin < bins.count; bin++) {
        int32_t rows = dti_group_rows(node, &bins, bin);
        bool open = binning->mixed[bin] && rows > 1 && left + rows + missing > min_rows &&
                    node->samples.count - left > min_rows;
        job->open_rows[lane][bin] = open ? rows : -rows;
        if (rows == 0)
            continue;
        left += rows;
        dti_add_words(scan.left, dti_group_tally(&bins, bin), bins.length);
        if (rating_of(job, lane, bin) * job->bounding.gauge.unit >= scan.floor)
            dti_try_cut(&scan, (dti_cut){left, bin, INFINITY});
    }
    dti_end_scan(&scan);
}

static void score_other_edges(void *context, int32_t lane, dti_worker *worker)
{
    const searching *job = context;
    if (lane != job->top_lane && is_in_the_running(job, lane, worker))
        score_edges(job, lane, *worker);
}

/* Floors only rise, so a lane that is in the running now has had its edges scored. */
static int32_t find_survivors(const searching *job, dti_survivors *found, int64_t *values,
                              const dti_worker *worker)
{
    int32_t count = 0;
    for (int32_t lane = 0; lane < job->contest->features->numeric; lane++) {
        if (!is_in_the_running(job, lane, worker))
            continue;
        float least = least_rating(job, lane, worker);
        dti_survivors *survivors = &found[count];
        *survivors = (dti_survivors){.lane = lane, .fullest_ruled_out = DTI_MISSING_BIN};
        for (int32_t bin = 0, most = 0; bin < job->bounding.histogram->bins->lanes[lane].count;
             bin++) {
            int32_t rows = job->open_rows[lane][bin];
            if (rows > 0 && rating_of(job, lane, bin) >= least) {
                survivors->survives[bin] = 1;
                survivors->rows += rows;
            } else if (abs(rows) > most) {
                most = abs(rows);
                survivors->fullest_ruled_out = (uint8_t)bin;
            }
        }
        *values += survivors->rows;
        count += survivors->rows > 0;
    }
    return count;
}

bool dti_search_binned(dti_contest *contest, const dti_histogram *histogram, int64_t most_refined,
                       const dti_worker *worker)
{
    dti_worker scope = *worker;
    int32_t lanes = contest->features->numeric;
    searching job = {.contest = contest, .top_lane = -1};
    job.bounding =
        (dti_bounding){histogram, contest->node, dti_gauge_for(contest->node, DTI_BOUND_SLACK)};
    job.ratings = DTI_SCRATCH(&scope, float, (int64_t)dti_blocks(lanes) * DTI_BINS * DTI_LANES);
    job.open_rows = dti_scratch(&scope, lanes, sizeof *job.open_rows);
    dti_survivors *survivors = DTI_SCRATCH(&scope, dti_survivors, lanes);
    int64_t bin_work =
        DTI_MIN((int64_t)lanes * DTI_BINS * dti_tally_length(contest->node->shape), contest->work);
    dti_loop(&scope, dti_blocks(lanes), bin_work, rate_block, &job);
    if (dti_stopped(worker))
        return true;

    for (int32_t lane = 0; lane < lanes; lane++)
        if (dti_takes_part(contest, lane) &&
            (job.top_lane < 0 || rating_of(&job, lane, DTI_MISSING_BIN) >
                                     rating_of(&job, job.top_lane, DTI_MISSING_BIN)))
            job.top_lane = lane;
    if (job.top_lane >= 0)
        score_edges(&job, job.top_lane, scope);
    dti_loop(&scope, lanes, bin_work, score_other_edges, &job);
    if (dti_stopped(worker))
        return true;

    int64_t values = 0;
    int32_t count = find_survivors(&job, survivors, &values, &scope);
    if (values > most_refined)
        return false;
    if (count > 0)
        dti_refine(contest, histogram, survivors, count, &scope);
    return true;
}
