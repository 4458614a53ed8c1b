#include "sorted/table.h"

#include "core/team.h"
#include "split/order.h"

/* Sorting a value takes about as long as this many visits to it. */
#define SORT_WORK 8

typedef struct sorting {
    const dti_features *features;
    const dti_samples *samples;
    dti_table table;
} sorting;

static void sort_lane(int32_t *entries, const sorting *job, int32_t lane, dti_worker scope)
{
    int32_t rows = job->samples->count;
    double *values = DTI_SCRATCH(&scope, double, rows);
    if (dti_stopped(&scope))
        return;
    dti_read_rows(dti_lane_column(job->features, lane), job->samples->rows, rows, values);
    int32_t present = dti_order_values(values, rows, entries, &scope);
    if (dti_stopped(&scope))
        return;
    double previous = values[entries[0]];
    for (int32_t i = 1; i < present; i++) {
        double value = values[entries[i]];
        entries[i] |= value != previous ? DTI_AFTER_GAP : 0;
        previous = value;
    }
    for (int32_t i = present; i < rows; i++)
        entries[i] |= DTI_IS_MISSING | (i == present ? DTI_AFTER_GAP : 0);
}

static void sort_block(void *context, int32_t block, dti_worker *worker)
{
    const sorting *job = context;
    int64_t rows = job->samples->count;
    int32_t lanes = dti_lanes_in_block(job->features->numeric, block);
    int64_t stride = rows | DTI_LANES; /* not a multiple of the page size */
    int32_t *by_lane = DTI_SCRATCH(worker, int32_t, stride * lanes);
    for (int32_t lane = 0; lane < lanes && !dti_stopped(worker); lane++)
        sort_lane(by_lane + lane * stride, job, block * DTI_LANES + lane, *worker);
    if (dti_stopped(worker))
        return;
    int32_t *line = dti_table_block(&job->table, block);
    for (int64_t i = 0; i < rows; i++, line += DTI_LANES) {
        memset(line, 0, DTI_LANES * sizeof *line);
        for (int32_t lane = 0; lane < lanes; lane++)
            line[lane] = by_lane[lane * stride + i];
    }
}

dti_table dti_sort_table(int32_t *entries, const dti_features *features, const dti_samples *samples,
                         const dti_worker *worker)
{
    sorting job = {features, samples, {.block_stride = (int64_t)samples->count * DTI_LANES}};
    job.table.entries = entries;
    dti_loop(worker, dti_blocks(features->numeric),
             (int64_t)samples->count * features->numeric * SORT_WORK, sort_block, &job);
    return job.table;
}

typedef struct dividing {
    const dti_table *to, *from;
    const dti_features *features;
    const dti_division *division;
    int32_t rows;
    const int32_t *moves;
} dividing;

/* A row is after a gap in its child if any gap has passed since that child's last row. */
static void deal_lane(int32_t *to, const int32_t *from, const dividing *job, dti_worker scope)
{
    const dti_division *division = job->division;
    int32_t *next = DTI_SCRATCH(&scope, int32_t, division->branches);
    int32_t *gaps_before = DTI_SCRATCH(&scope, int32_t, division->branches);
    if (dti_stopped(&scope))
        return;
    memcpy(next, division->begin, (size_t)division->branches * sizeof *next);
    memset(gaps_before, 0, (size_t)division->branches * sizeof *gaps_before);
    int32_t gaps = 0;
    for (int64_t i = 0; i < job->rows; i++) {
        int32_t entry = from[i * DTI_LANES];
        int32_t branch = division->branch_of[entry & DTI_POSITION];
        gaps += entry < 0;
        to[(int64_t)next[branch]++ * DTI_LANES] = division->moved_to[entry & DTI_POSITION] |
                                                  (entry & DTI_IS_MISSING) |
                                                  (gaps != gaps_before[branch] ? DTI_AFTER_GAP : 0);
        gaps_before[branch] = gaps;
    }
}

static void divide_block(void *context, int32_t block, dti_worker *worker)
{
    const dividing *job = context;
    int32_t lanes = dti_lanes_in_block(job->features->numeric, block);
    int32_t *to = dti_table_block(job->to, block);
    const int32_t *from = dti_table_block(job->from, block);
    int32_t *copy = DTI_SCRATCH(worker, int32_t, (int64_t)job->rows * DTI_LANES);
    if (dti_stopped(worker))
        return;
    memcpy(copy, from, (size_t)job->rows * DTI_LANES * sizeof *copy);
    if (job->moves) {
        DTI_PICK_KERNEL(dti_halve_block, job->features->isa)
        (to, copy, job->rows, lanes, job->moves, job->division->begin[1]);
        return;
    }
    for (int32_t lane = 0; lane < lanes; lane++)
        deal_lane(to + lane, copy + lane, job, *worker);
}

void dti_divide_table(const dti_table *to, const dti_table *from, const dti_features *features,
                      const dti_division *division, const dti_worker *worker)
{
    dividing job = {to, from, features, division, division->begin[division->branches], NULL};
    dti_worker scope = *worker;
    if (division->branches == 2) {
        int32_t *moves = DTI_SCRATCH(&scope, int32_t, job.rows);
        if (dti_stopped(worker))
            return;
        for (int32_t i = 0; i < job.rows; i++)
            moves[i] = division->moved_to[i] | (-division->branch_of[i] & INT32_MIN);
        job.moves = moves;
    }
    dti_loop(&scope, dti_blocks(features->numeric), (int64_t)job.rows * features->numeric,
             divide_block, &job);
}
