/* A batch of rows goes down the tree in lockstep. Their steps are independent, so the processor
 * overlaps them. This scalar code measured faster than AVX-512 gathers.
 *
 * At first every row steps blindly. Then the rows still on their way wait in two queues, one for
 * each kind of question, so that neither uneven depths nor mixed kinds cost a wrong guess. */
#include "tree/descend.h"

#define CACHE_LINE 64
#define GROUP_ROWS 16

/* A path reads too little of a longer row to repay fetching all of it. */
#define LONGEST_PREFETCHED_ROW 512

/* Steps over which the prefetches are spread, when none is blind. */
#define USUAL_STEPS 8

typedef struct batch {
    const dt_tree *tree;
    const char *rows;
    ptrdiff_t row_stride, col_stride;
    int32_t count;
    const char *ahead; /* the next batch's bytes that are not prefetched yet */
    ptrdiff_t bytes_ahead, bytes_per_step;
} batch;

/* Each array has a spare place, because a row is written to both before it counts in either. */
typedef struct queues {
    int32_t *numbers, *levels;
    size_t number_count, level_count;
} queues;

DTI_SPECIALISED void prefetch_some(batch *b)
{
    ptrdiff_t bytes = b->bytes_per_step < b->bytes_ahead ? b->bytes_per_step : b->bytes_ahead;
    for (ptrdiff_t offset = 0; offset < bytes; offset += CACHE_LINE)
        __builtin_prefetch(b->ahead + offset);
    b->ahead += bytes;
    b->bytes_ahead -= bytes;
}

DTI_SPECIALISED double value_of(const batch *b, const dti_step *step, int32_t row, int32_t dtype)
{
    return dti_step_value(step, b->rows + row * b->row_stride, b->col_stride, dtype);
}

DTI_SPECIALISED void enqueue(queues *q, int32_t row, uint32_t question)
{
    q->numbers[q->number_count] = row;
    q->levels[q->level_count] = row;
    q->number_count += (question & DTI_ASKS_NUMBER) != 0;
    q->level_count += (question & DTI_ASKS_LEVEL) != 0;
}

/* A group's nodes stay in registers. A last, short group is left to the queues. */
DTI_SPECIALISED void step_blindly(batch *b, int32_t *restrict nodes, int32_t dtype)
{
    const dti_step *steps = b->tree->serving.steps;
    for (int32_t first = 0; first + GROUP_ROWS <= b->count; first += GROUP_ROWS) {
        int32_t group[GROUP_ROWS] = {0};
        for (int32_t left = b->tree->serving.blind_steps; left > 0; left--) {
            prefetch_some(b);
#pragma GCC unroll 16
            for (int32_t i = 0; i < GROUP_ROWS; i++) {
                const dti_step *step = &steps[group[i]];
                group[i] = dti_step_by_number(step, value_of(b, step, first + i, dtype));
            }
        }
        memcpy(nodes + first, group, sizeof group);
    }
}

DTI_SPECIALISED void step_in_queues(batch *b, int32_t *restrict nodes, int32_t dtype)
{
    const dti_step *steps = b->tree->serving.steps;
    int32_t lists[2][2][DTI_BATCH_ROWS + 1];
    queues next = {lists[0][0], lists[0][1], 0, 0};
    for (int32_t row = 0; row < b->count; row++)
        enqueue(&next, row, steps[nodes[row]].question);
    for (int side = 1; next.number_count + next.level_count > 0; side ^= 1) {
        queues now = next;
        next = (queues){lists[side][0], lists[side][1], 0, 0};
        prefetch_some(b);
        for (size_t i = 0; i < now.number_count; i++) {
            int32_t row = now.numbers[i];
            const dti_step *step = &steps[nodes[row]];
            nodes[row] = dti_step_by_number(step, value_of(b, step, row, dtype));
        }
        for (size_t i = 0; i < now.level_count; i++) {
            int32_t row = now.levels[i];
            double value = value_of(b, &steps[nodes[row]], row, dtype);
            nodes[row] = dti_step_by_level(b->tree, nodes[row], value);
        }
        /* Apart from the steps, so that no store's address waits for a whole step. */
        for (size_t i = 0; i < now.number_count; i++)
            enqueue(&next, now.numbers[i], steps[nodes[now.numbers[i]]].question);
        for (size_t i = 0; i < now.level_count; i++)
            enqueue(&next, now.levels[i], steps[nodes[now.levels[i]]].question);
    }
}

DTI_SPECIALISED void descend(batch b, int32_t *restrict nodes, int32_t dtype)
{
    memset(nodes, 0, (size_t)b.count * sizeof *nodes);
    step_blindly(&b, nodes, dtype);
    if (b.tree->serving.blind_steps < b.tree->depth || b.count % GROUP_ROWS != 0)
        step_in_queues(&b, nodes, dtype);
}

void dti_descend_batch(const dt_tree *tree, const dt_matrix *x, int64_t first_row, int32_t count,
                       int32_t *leaves)
{
    const char *rows = (const char *)x->data + first_row * x->row_stride;
    batch b = {tree, rows, (ptrdiff_t)x->row_stride, (ptrdiff_t)x->col_stride, count, rows, 0, 0};
    if (x->rows - first_row - count > count && x->row_stride > 0 &&
        x->row_stride <= LONGEST_PREFETCHED_ROW) {
        int32_t steps = tree->serving.blind_steps > 0 ? tree->serving.blind_steps : USUAL_STEPS;
        b.bytes_ahead = count * b.row_stride;
        b.ahead += b.bytes_ahead;
        b.bytes_per_step = b.bytes_ahead / steps / (DTI_BATCH_ROWS / GROUP_ROWS) + 1;
    }
    if (x->dtype == DT_F32)
        descend(b, leaves, DT_F32);
    else
        descend(b, leaves, DT_F64);
}
