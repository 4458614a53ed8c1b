#include "binned/bins.h"

#include "core/random.h"
#include "core/team.h"
#include "split/order.h"

#include <math.h>

#define FEWEST_SAMPLED 2048
#define MOST_SAMPLED 8192
#define ROWS_PER_SAMPLE 64

/* One thread takes a range of rows, and goes through it a tile of rows and lanes at a time. */
#define RANGE_ROWS 16384
#define TILE_ROWS 256
#define TILE_LANES 32

typedef struct binning_job {
    dti_bins *bins;
    const dti_features *features;
    int32_t max_bins;
    int32_t *sampled_rows;
    int32_t sampled;
} binning_job;

static void add_edge(dti_binning *binning, float edge, double value)
{
    binning->edges[binning->count - 1] = edge;
    binning->value[binning->count++ - 1] = value + 0.0;
}

/* Values far from zero for their spread, such as timestamps, would share their keys. */
static double offset_for(const double *sorted, int32_t count)
{
    double median = sorted[count / 2];
    double spread = sorted[count - 1 - count / 4] - sorted[count / 4];
    return spread < fabs(median) / 16 ? median : 0;
}

/* Bins hold equal shares of the sample, and a frequent value gets a bin to itself. */
static void place_edges(dti_binning *binning, const double *sorted, int32_t count, int32_t max_bins)
{
    double offset = binning->offset = offset_for(sorted, count);
    int32_t keys_left = 1;
    for (int32_t i = 1; i < count; i++)
        keys_left += (float)(sorted[i] - offset) != (float)(sorted[i - 1] - offset);
    for (int32_t begin = 0, end = 0, bin_begin = 0; begin < count; begin = end, keys_left--) {
        float key = (float)(sorted[begin] - offset);
        while (end < count && (float)(sorted[end] - offset) == key)
            end++;
        int32_t edges_left = max_bins - binning->count;
        if (edges_left == 0)
            return;
        double share = (double)(count - bin_begin) / (edges_left + 1);
        float below = nextafterf(key, -INFINITY);
        if (end - begin >= 2 * share && edges_left >= 2 &&
            (binning->count == 1 || below > binning->edges[binning->count - 2]))
            add_edge(binning, below, sorted[DTI_MAX(begin - 1, 0)]);
        binning->repeats |= end - begin >= DTI_MAX(share, 2);
        if (end - bin_begin >= share || keys_left <= edges_left) {
            add_edge(binning, key, sorted[begin]);
            bin_begin = end;
        }
    }
}

static void plan_numbers(dti_binning *binning, const binning_job *job, int32_t lane,
                         dti_worker *worker)
{
    double *values = DTI_SCRATCH(worker, double, job->sampled);
    double *sorted = DTI_SCRATCH(worker, double, job->sampled);
    int32_t *order = DTI_SCRATCH(worker, int32_t, job->sampled);
    if (dti_stopped(worker))
        return;
    dti_read_rows(dti_lane_column(job->features, lane), job->sampled_rows, job->sampled, values);
    int32_t present = dti_order_values(values, job->sampled, order, worker);
    if (dti_stopped(worker) || present == 0)
        return;
    for (int32_t i = 0; i < present; i++)
        sorted[i] = values[order[i]];
    place_edges(binning, sorted, present, job->max_bins);
}

static void plan_lane(void *context, int32_t lane, dti_worker *worker)
{
    const binning_job *job = context;
    dti_binning *binning = &job->bins->lanes[lane];
    *binning = (dti_binning){.count = 1};
    for (int32_t bin = 0; bin < DTI_BINS; bin++)
        binning->edges[bin] = INFINITY;
    if (lane < job->features->numeric)
        plan_numbers(binning, job, lane, worker);
    for (int32_t level = 0; level < dti_lane_levels(job->features, lane) - 1; level++)
        add_edge(binning, (float)level, level);
    for (int32_t bin = 0; bin < DTI_BINS; bin++)
        binning->mixed[bin] = !binning->repeats;
}

static void assign_range(void *context, int32_t begin, int32_t end, dti_worker *worker)
{
    const binning_job *job = context;
    const dti_bins *bins = job->bins;
    const dti_features *features = job->features;
    dti_assign_fn *assign = DTI_PICK_KERNEL(dti_assign_bins, features->isa);
    uint8_t(*seen)[2 * DTI_BINS] = dti_scratch(worker, TILE_LANES, sizeof *seen);
    if (dti_stopped(worker))
        return;
    if (bins->stride > features->binnable)
        memset(bins->codes + begin * bins->stride, 0, (size_t)((end - begin) * bins->stride));
    for (int32_t first = 0; first < features->binnable; first += TILE_LANES) {
        int32_t lanes = DTI_MIN(features->binnable - first, TILE_LANES);
        memset(seen, 0, TILE_LANES * sizeof *seen);
        for (int32_t row = begin; row < end; row += TILE_ROWS)
            for (int32_t lane = first; lane < first + lanes; lane++)
                assign(&bins->lanes[lane], dti_lane_column(features, lane), row,
                       DTI_MIN(row + TILE_ROWS, end), bins->codes + lane, bins->stride,
                       bins->lanes[lane].repeats ? seen[lane - first] : NULL);
        dti_lock(worker);
        for (int32_t i = 0; i < lanes; i++)
            for (int32_t bin = 0; bin < DTI_BINS; bin++)
                bins->lanes[first + i].mixed[bin] |= seen[i][bin];
        dti_unlock(worker);
    }
}

void dti_make_bins(dti_bins *bins, const dti_features *features, int32_t max_bins,
                   dti_worker *worker)
{
    int32_t rows = features->data->rows;
    int32_t wanted = DTI_MIN(DTI_MAX(rows / ROWS_PER_SAMPLE, FEWEST_SAMPLED), MOST_SAMPLED);
    binning_job job = {bins, features, max_bins, NULL, DTI_MIN(wanted, rows)};
    bins->stride = (int64_t)(features->binnable + 3) / 4 * 4;
    bins->lanes = DTI_SCRATCH(worker, dti_binning, features->binnable);
    job.sampled_rows = DTI_SCRATCH(worker, int32_t, job.sampled);
    bins->codes = DTI_SCRATCH(worker, uint8_t, rows * bins->stride + DTI_LANES);
    if (dti_stopped(worker))
        return;
    memset(bins->codes + rows * bins->stride, 0, DTI_LANES);
    /* One row from each stretch, at no fixed place in it, so that no period in the data is missed.
     */
    uint32_t stretch = (uint32_t)(rows / job.sampled);
    for (int32_t i = 0; i < job.sampled; i++)
        job.sampled_rows[i] = (int32_t)((int64_t)i * rows / job.sampled +
                                        (uint32_t)dti_draw(0, (uint64_t)i) % stretch);
    int64_t work = (int64_t)rows * features->binnable;
    dti_loop(worker, features->binnable, work, plan_lane, &job);
    dti_loop_ranges(worker, rows, RANGE_ROWS, work, assign_range, &job);
}
