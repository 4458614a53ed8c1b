/* Sending rows to their branches by their bins. Only the rows in the bins beside the cut have their
 * values read. */
#include "binned/search.h"
#include "core/team.h"

#include <math.h>

#define RANGE_ROWS 8192
#define READ_AHEAD 32

typedef struct applying {
    const dti_samples *samples;
    const dti_bins *bins;
    const dti_column *column;
    int32_t lane;
    double low; /* values up to this, in the bins that are read, go left */
    uint8_t branch[DTI_BINS], is_read[DTI_BINS];
    int32_t *branch_of;
    double *neighbours;
} applying;

static void apply_range(void *context, int32_t begin, int32_t end, dti_worker *worker)
{
    const applying *job = context;
    int32_t *near = DTI_SCRATCH(worker, int32_t, end - begin);
    int32_t *near_rows = DTI_SCRATCH(worker, int32_t, end - begin);
    double *values = DTI_SCRATCH(worker, double, end - begin);
    if (dti_stopped(worker))
        return;
    const int32_t *rows = job->samples->rows;
    const uint8_t *codes = job->bins->codes + job->lane;
    int64_t stride = job->bins->stride;
    int32_t *branch_of = job->branch_of;
    int32_t count = 0;
    for (int32_t position = begin; position < end; position++) {
        __builtin_prefetch(codes + rows[DTI_MIN(position + READ_AHEAD, end - 1)] * stride);
        uint8_t bin = codes[rows[position] * stride];
        branch_of[position] = job->branch[bin];
        near[count] = position;
        count += job->is_read[bin];
    }
    for (int32_t i = 0; i < count; i++)
        near_rows[i] = rows[near[i]];
    dti_read_rows(job->column, near_rows, count, values);
    double low = -INFINITY;
    double high = INFINITY;
    for (int32_t i = 0; i < count; i++) {
        bool right = branch_of[near[i]] |= values[i] > job->low;
        low = DTI_MAX(low, right ? -INFINITY : values[i]);
        high = DTI_MIN(high, right ? values[i] : INFINITY);
    }
    dti_lock(worker);
    job->neighbours[0] = DTI_MAX(job->neighbours[0], low);
    job->neighbours[1] = DTI_MIN(job->neighbours[1], high);
    dti_unlock(worker);
}

void dti_apply_binned(const dti_contest *contest, const dti_histogram *histogram,
                      const dti_candidate *winner, int32_t *branch_of, double neighbours[2],
                      const dti_worker *worker)
{
    int32_t lane = contest->features->lane_of[winner->feature];
    const dti_binning *binning = &histogram->bins->lanes[lane];
    applying job = {.samples = &contest->node->samples,
                    .bins = histogram->bins,
                    .column = dti_lane_column(contest->features, lane),
                    .lane = lane,
                    .low = winner->cut.low,
                    .neighbours = neighbours};
    job.branch_of = branch_of;
    for (int32_t bin = 0; bin < DTI_BINS; bin++)
        job.branch[bin] = bin == DTI_MISSING_BIN ? !winner->missing_left : bin > winner->cut.bin;

    dti_worker scope = *worker;
    dti_groups bins;
    dti_read_bins(&bins, histogram, contest->node, lane, &scope);
    if (dti_stopped(worker))
        return;
    int32_t beside[2] = {winner->cut.bin, winner->cut.bin + (winner->cut.low == INFINITY)};
    while (beside[1] < bins.count && dti_group_rows(contest->node, &bins, beside[1]) == 0)
        beside[1]++;
    neighbours[0] = -INFINITY;
    neighbours[1] = INFINITY;
    for (int32_t side = 0; side < 2 && beside[1] < bins.count; side++) {
        job.is_read[beside[side]] = binning->mixed[beside[side]];
        if (!binning->mixed[beside[side]])
            neighbours[side] = binning->value[beside[side]];
    }
    dti_loop_ranges(&scope, job.samples->count, RANGE_ROWS, contest->work / 4, apply_range, &job);
}
