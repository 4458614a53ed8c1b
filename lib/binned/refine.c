#include "binned/refine.h"

#include "core/team.h"
#include "split/order.h"
#include "split/scan.h"

#define RANGE_ROWS 16384
#define TILE_ROWS 256

/* Refining a value takes about as long as this many visits to it. */
#define REFINE_WORK 32

typedef struct refining {
    dti_contest *contest;
    const dti_histogram *histogram;
    dti_survivors *lanes;
    int32_t count;
} refining;

/* One pass over the rows serves every lane, a tile at a time while its bins are in the cache. */
static void gather_range(void *context, int32_t begin, int32_t end, dti_worker *worker)
{
    (void)worker;
    const refining *job = context;
    const dti_bins *bins = job->histogram->bins;
    const int32_t *rows = job->contest->node->samples.rows;
    const uint8_t *codes[TILE_ROWS];
    int32_t found[TILE_ROWS];
    int32_t lowest = job->lanes[0].lane;
    int32_t highest = job->lanes[job->count - 1].lane;
    for (int32_t first = begin; first < end; first += TILE_ROWS) {
        int32_t tile = DTI_MIN(end - first, TILE_ROWS);
        for (int32_t i = 0; i < tile; i++) {
            codes[i] = bins->codes + rows[first + i] * bins->stride;
            __builtin_prefetch(codes[i] + lowest);
            __builtin_prefetch(codes[i] + highest);
        }
        for (dti_survivors *lane = job->lanes; lane < job->lanes + job->count; lane++) {
            int32_t count = 0;
            int32_t index = lane->lane;
            for (int32_t i = 0; i < tile; i++) {
                found[count] = first + i;
                count += lane->survives[codes[i][index]];
            }
            int32_t place = atomic_fetch_add_explicit(&lane->gathered, count, memory_order_relaxed);
            memcpy(lane->positions + place, found, (size_t)count * sizeof *found);
        }
    }
}

/* A lane's surviving rows, by rising value. */
typedef struct sorted_rows {
    const int32_t *positions, *order;
    const double *values;
} sorted_rows;

DTI_INLINE void scan_bin(dti_shape shape, dti_scan *scan, const sorted_rows *sorted, int32_t bin,
                         int32_t rows)
{
    const dti_summary *node = scan->contest->node;
    int32_t rank = dti_cell_rows(shape.words, &node->frame, scan->left);
    for (int32_t i = 0; i < rows; i++) {
        double value = sorted->values[sorted->order[i]];
        dti_tally_row(shape, node, scan->left, sorted->positions[sorted->order[i]]);
        if (i + 1 < rows && sorted->values[sorted->order[i + 1]] != value)
            dti_try_cut(scan, (dti_cut){rank + i + 1, bin, value});
    }
}

static void refine_lane(void *context, int32_t item, dti_worker *worker)
{
    const refining *job = context;
    const dti_survivors *lane = &job->lanes[item];
    const dti_summary *node = job->contest->node;
    double *values = DTI_SCRATCH(worker, double, lane->rows);
    int32_t *order = DTI_SCRATCH(worker, int32_t, lane->rows);
    dti_groups bins;
    dti_read_bins(&bins, job->histogram, node, lane->lane, worker);
    dti_scan scan;
    dti_begin_scan(&scan, job->contest, lane->lane, worker);
    if (dti_stopped(worker))
        return;
    int32_t *rows = order; /* not needed once the values are read */
    for (int32_t i = 0; i < lane->rows; i++)
        rows[i] = node->samples.rows[lane->positions[i]];
    dti_read_rows(dti_lane_column(job->contest->features, lane->lane), rows, lane->rows, values);
    dti_order_values(values, lane->rows, order, worker);
    if (dti_stopped(worker))
        return;

    sorted_rows sorted = {lane->positions, order, values};
    dti_add_words(scan.missing, dti_group_tally(&bins, bins.count), bins.length);
    for (int32_t bin = 0; sorted.order < order + lane->rows; bin++) {
        if (!lane->survives[bin]) {
            dti_add_words(scan.left, dti_group_tally(&bins, bin), bins.length);
            continue;
        }
        int32_t count = dti_group_rows(node, &bins, bin);
        DTI_WITH_SHAPE(node->shape, scan_bin, &scan, &sorted, bin, count);
        sorted.order += count;
    }
    dti_end_scan(&scan);
}

void dti_refine(dti_contest *contest, const dti_histogram *histogram, dti_survivors *lanes,
                int32_t count, const dti_worker *worker)
{
    dti_worker scope = *worker;
    int64_t values = 0;
    for (int32_t i = 0; i < count; i++) {
        lanes[i].positions = DTI_SCRATCH(&scope, int32_t, lanes[i].rows);
        atomic_init(&lanes[i].gathered, 0);
        values += lanes[i].rows;
    }
    refining job = {contest, histogram, lanes, count};
    dti_loop_ranges(&scope, contest->node->samples.count, RANGE_ROWS, contest->work, gather_range,
                    &job);
    dti_loop(&scope, count, DTI_MIN(values * REFINE_WORK, contest->work), refine_lane, &job);
}
