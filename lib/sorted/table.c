#include "sorted/table.h"

#include "core/team.h"

/* Sorting a value takes about as long as this many visits to it. */
#define SORT_WORK 8

typedef struct sorting {
    const dti_features *features;
    const dti_samples *samples;
    dti_table table;
} sorting;

static void sort_block(void *context, int32_t block, dti_worker *worker)
{
    const sorting *job = context;
    int32_t rows = job->samples->count;
    int32_t lanes = dti_lanes_in_block(job->features->numeric, block);
    int32_t at_once = DTI_MIN(dti_lanes_at_once(rows), lanes);
    int64_t stride = dti_lane_stride(rows);
    int32_t *by_lane = DTI_SCRATCH(worker, int32_t, stride * lanes);
    double *values = DTI_SCRATCH(worker, double, stride *at_once);
    for (int32_t lane = 0; lane < lanes && !dti_stopped(worker); lane++) {
        if (lane % at_once == 0)
            dti_read_lanes(values, job->features, job->samples, block * DTI_LANES + lane,
                           DTI_MIN(at_once, lanes - lane));
        dti_sort_entries(values + lane % at_once * stride, rows, by_lane + lane * stride, worker);
    }
    if (dti_stopped(worker))
        return;
    int32_t divided = dti_divided_lanes(lanes);
    int32_t *line = dti_table_block(&job->table, block);
    for (int32_t i = 0; i < rows; i++, line += DTI_LANES)
#pragma GCC unroll 16
        for (int32_t lane = 0; lane < DTI_LANES; lane++)
            line[lane] = lane < lanes ? by_lane[lane * stride + i] : lane < divided ? i : 0;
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
                                                  (entry & DTI_NO_VALUE) |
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
    if (from[0] == DTI_BARREN) {
        for (int32_t branch = 0; branch < job->division->branches; branch++)
            to[(int64_t)job->division->begin[branch] * DTI_LANES] = DTI_BARREN;
        return;
    }
    /* Either way `to` starts as the block, because its spare lanes are not written. */
    int32_t *copy = to == from ? DTI_SCRATCH(worker, int32_t, (int64_t)job->rows * DTI_LANES) : to;
    if (dti_stopped(worker))
        return;
    memcpy(copy, from, (size_t)job->rows * DTI_LANES * sizeof *copy);
    from = to == from ? copy : from;
    dti_halve_fn *halve = DTI_PICK_KERNEL(dti_halve_block, job->features->isa);
    if (job->moves)
        halve(to, from, job->rows, lanes, job->moves, job->division->begin[1]);
    for (int32_t lane = 0; !job->moves && lane < dti_divided_lanes(lanes); lane++)
        deal_lane(to + lane, from + lane, job, *worker);
}

static void divide_blocks(dividing *job, const dti_worker *worker)
{
    int32_t lanes = job->features->numeric;
    dti_loop(worker, dti_blocks(lanes), (int64_t)job->rows * lanes, divide_block, job);
}

void dti_divide_table(const dti_table *table, const dti_features *features,
                      const dti_division *division, const dti_worker *worker)
{
    dividing job = {table, table, features, division, division->begin[division->branches], NULL};
    dti_worker scope = *worker;
    if (division->branches == 2) {
        int32_t *moves = DTI_SCRATCH(&scope, int32_t, job.rows);
        if (dti_stopped(worker))
            return;
        const int32_t *branch_of = division->branch_of;
        for (int32_t i = 0, right = 0, rows = job.rows; i < rows; i++) {
            int32_t goes_right = -branch_of[i];
            moves[i] = (goes_right & (right | INT32_MIN)) | (~goes_right & (i - right));
            right -= goes_right;
        }
        job.moves = moves;
    }
    divide_blocks(&job, &scope);
}

/* The rows that are left out make a second child, which nobody reads. */
dti_table dti_select_table(int32_t *entries, const dti_table *all, const dti_features *features,
                           const dti_samples *samples, const dti_worker *worker)
{
    dti_table table = {.block_stride = all->block_stride};
    table.entries = entries;
    int32_t rows = features->data->rows;
    dti_worker scope = *worker;
    int32_t *moves = DTI_SCRATCH(&scope, int32_t, rows);
    if (dti_stopped(worker))
        return table;
    for (int32_t row = 0; row < rows; row++)
        moves[row] = INT32_MIN;
    for (int32_t position = 0; position < samples->count; position++)
        moves[samples->rows[position]] = position;
    dti_division division = {.branches = 2, .begin = (int32_t[]){0, samples->count, rows}};
    divide_blocks(&(dividing){&table, all, features, &division, rows, moves}, &scope);
    return table;
}
