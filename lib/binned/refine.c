#include "binned/refine.h"

#include "core/team.h"
#include "sorted/sweep.h"
#include "split/scan.h"

/* Refining a value takes about as long as this many visits to it. */
#define REFINE_WORK 32

typedef struct refining {
    dti_contest *contest;
    const dti_histogram *histogram;
    dti_survivors *lanes;
    dti_sweep sweep;
} refining;

/* A surviving bin, in a feature whose surviving rows have been sorted. */
typedef struct open_bin {
    int32_t bin, rows;
    const int32_t *entries;
    const int64_t *before; /* the tally of the bins before it */
} open_bin;

typedef struct open_feature {
    const refining *job;
    const int32_t *positions; /* these two are what the entries index */
    const double *values;
    dti_scan scan;
} open_feature;

static void set_head_starts(dti_lists *lists, const open_feature *feature, const open_bin *bins,
                            dti_worker *worker)
{
    const dti_scan *scan = &feature->scan;
    const dti_summary *node = scan->contest->node;
    int32_t length = dti_tally_length(node->shape);
    bool any_missing = dti_cell_rows(node->shape.words, &node->frame, scan->missing) > 0;
    for (int32_t side = 0; side <= any_missing; side++) {
        dti_head_start *start = dti_new_head_start(&feature->job->sweep, worker);
        for (int32_t i = 0; start && i < lists->lanes; i++) {
            for (int32_t word = 0; word < length; word++)
                scan->spare[word] = bins[i].before[word] + side * scan->missing[word];
            dti_set_head_start(start, i, &feature->job->sweep, node, scan->spare);
        }
        lists->starts[side] = start;
    }
}

DTI_INLINE void score_bin(dti_shape shape, open_feature *feature, const open_bin *bin,
                          const float *ratings)
{
    dti_scan *scan = &feature->scan;
    const dti_summary *node = scan->contest->node;
    const dti_gauge *gauge = &feature->job->sweep.gauge;
    float least = dti_least_rating(gauge, scan->floor);
    if (ratings[0] < least)
        return;
    memcpy(scan->left, bin->before, (size_t)dti_tally_length(shape) * sizeof *scan->left);
    int32_t rank = dti_cell_rows(shape.words, &node->frame, scan->left);
    for (int32_t line = 1; line < bin->rows; line++) {
        int32_t index = bin->entries[line - 1] & DTI_POSITION;
        dti_tally_row(shape, node, scan->left, feature->positions[index]);
        if (ratings[(int64_t)line * DTI_LANES] < least)
            continue;
        dti_try_cut(scan, (dti_cut){rank + line, bin->bin, feature->values[index]});
        least = dti_least_rating(gauge, scan->floor);
    }
}

/* Each bin takes a lane of the sweep. */
static void score_bins(open_feature *feature, const open_bin *bins, int32_t count, dti_worker scope)
{
    dti_lists lists = {.lanes = count};
    for (int32_t i = 0; i < count; i++)
        lists.lines = DTI_MAX(lists.lines, bins[i].rows);
    int32_t *entries = DTI_SCRATCH(&scope, int32_t, (int64_t)lists.lines * DTI_LANES);
    set_head_starts(&lists, feature, bins, &scope);
    if (dti_stopped(&scope))
        return;
    lists.entries = memset(entries, 0, (size_t)lists.lines * DTI_LANES * sizeof *entries);
    const int32_t *positions = feature->positions;
    for (int32_t i = 0; i < count; i++) {
        const int32_t *own = bins[i].entries;
        for (int64_t line = 0, rows = bins[i].rows; line < rows; line++)
            entries[line * DTI_LANES + i] =
                positions[own[line] & DTI_POSITION] | (own[line] & DTI_AFTER_GAP);
    }
    const dti_contest *contest = feature->job->contest;
    dti_rate_lists(&lists, &feature->job->sweep, contest->features->isa, &scope);
    for (int32_t i = 0; i < count && !dti_stopped(&scope); i++)
        DTI_WITH_SHAPE(contest->node->shape, score_bin, feature, &bins[i], lists.ratings + i);
}

static void refine_lane(void *context, int32_t item, dti_worker *worker)
{
    const refining *job = context;
    const dti_survivors *lane = &job->lanes[item];
    const dti_summary *node = job->contest->node;
    double *values = DTI_SCRATCH(worker, double, lane->rows);
    int32_t *entries = DTI_SCRATCH(worker, int32_t, lane->rows);
    open_feature feature = {.job = job, .positions = lane->positions, .values = values};
    dti_groups bins;
    dti_read_bins(&bins, job->histogram, node, lane->lane, worker);
    dti_begin_scan(&feature.scan, job->contest, lane->lane, worker);
    if (dti_stopped(worker))
        return;
    int32_t *rows = entries; /* not needed once the values are read */
    for (int32_t i = 0; i < lane->rows; i++)
        rows[i] = node->samples.rows[lane->positions[i]];
    dti_read_rows(dti_lane_column(job->contest->features, lane->lane), rows, lane->rows, values);
    dti_sort_entries(values, lane->rows, entries, worker);
    dti_add_words(feature.scan.missing, dti_group_tally(&bins, bins.count), bins.length);

    /* Each bin's tally becomes that of the bins up to it; the last place serves for "none". */
    int64_t *before =
        memset(dti_group_tally(&bins, bins.count), 0, (size_t)bins.length * sizeof *before);
    open_bin batch[DTI_LANES];
    int32_t count = 0;
    const int32_t *end = entries + lane->rows;
    for (int32_t bin = 0; entries < end && !dti_stopped(worker); bin++) {
        if (lane->survives[bin]) {
            batch[count] = (open_bin){bin, dti_group_rows(node, &bins, bin), entries, before};
            entries += batch[count++].rows;
        }
        dti_add_words(dti_group_tally(&bins, bin), before, bins.length);
        before = dti_group_tally(&bins, bin);
        if (count == DTI_LANES || entries == end) {
            score_bins(&feature, batch, count, *worker);
            count = 0;
        }
    }
    dti_end_scan(&feature.scan);
}

void dti_refine(dti_contest *contest, const dti_histogram *histogram, dti_survivors *lanes,
                int32_t count, const dti_worker *worker)
{
    dti_worker scope = *worker;
    int64_t values = 0;
    for (int32_t i = 0; i < count; i++)
        values += lanes[i].rows;
    dti_gather(contest, histogram->bins, lanes, count, &scope);
    refining job = {.contest = contest, .histogram = histogram, .lanes = lanes};
    dti_prepare_sweep(&job.sweep, contest, &scope);
    dti_loop(&scope, count, DTI_MIN(values * REFINE_WORK, contest->work), refine_lane, &job);
}
