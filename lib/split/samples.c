#include "split/samples.h"

/* How many rows ahead a scattered read asks for its memory. */
#define READ_AHEAD 32

double dti_weight_between(const dti_samples *samples, int32_t begin, int32_t end)
{
    if (!samples->weights)
        return end - begin;
    dti_sum sum = {0};
    for (int32_t first = begin; first < end; first += DTI_PLAIN_TERMS) {
        double part = 0;
        for (int32_t i = first; i < DTI_MIN(first + DTI_PLAIN_TERMS, end); i++)
            part += samples->weights[i];
        dti_sum_add(&sum, part);
    }
    return dti_sum_value(sum);
}

int32_t dti_class_end(const dti_samples *samples, int32_t begin)
{
    if (!samples->labels)
        return samples->count;
    int32_t last = begin;
    for (int32_t span = samples->count - begin; span > 1;) {
        int32_t half = span / 2;
        last += samples->labels[last + half] == samples->labels[begin] ? half : 0;
        span -= half;
    }
    return last + 1;
}

static void number_branches(const dti_division *division, int32_t count)
{
    int32_t *sizes = division->begin + 1;
    memset(division->begin, 0, ((size_t)division->branches + 1) * sizeof *sizes);
    for (int32_t position = 0; position < count; position++)
        division->moved_to[position] = sizes[division->branch_of[position]]++;
    for (int32_t branch = 0; branch < division->branches; branch++)
        sizes[branch] += division->begin[branch];
}

DTI_INLINE void deal_array(char *array, size_t size, size_t count, const dti_division *division,
                           char *spare)
{
    for (size_t position = 0; position < count; position++) {
        int32_t to = division->begin[division->branch_of[position]] + division->moved_to[position];
        memcpy(spare + (size_t)to * size, array + position * size, size);
    }
    memcpy(array, spare, count * size);
}

/* Each item is written to both sides, and only one of them moves on: there is no branch to guess.
 */
DTI_INLINE void halve_array(char *array, size_t size, size_t count, const dti_division *division,
                            char *spare)
{
    const int32_t *branch_of = division->branch_of;
    size_t right = 0;
    for (size_t position = 0; position < count; position++) {
        uint64_t item = 0;
        memcpy(&item, array + position * size, size);
        memcpy(array + (position - right) * size, &item, size);
        memcpy(spare + right * size, &item, size);
        right += (uint32_t)branch_of[position];
    }
    memcpy(array + (count - right) * size, spare, right * size);
    division->begin[0] = 0;
    division->begin[1] = (int32_t)(count - right);
    division->begin[2] = (int32_t)count;
}

DTI_INLINE void move_array(void *array, size_t size, int32_t count, const dti_division *division,
                           char *spare)
{
    if (array && !division->moved_to)
        halve_array(array, size, (size_t)count, division, spare);
    else if (array)
        deal_array(array, size, (size_t)count, division, spare);
}

void dti_move_samples(const dti_samples *samples, dti_division *division, dti_worker *worker)
{
    int32_t count = samples->count;
    division->begin = DTI_SCRATCH(worker, int32_t, division->branches + 1);
    division->moved_to = division->branches > 2 ? DTI_SCRATCH(worker, int32_t, count) : NULL;
    dti_worker scope = *worker;
    char *spare = dti_scratch(&scope, count, samples->targets || samples->weights ? 8 : 4);
    if (dti_stopped(worker))
        return;
    if (division->moved_to)
        number_branches(division, count);
    move_array(samples->rows, sizeof *samples->rows, count, division, spare);
    move_array(samples->labels, sizeof *samples->labels, count, division, spare);
    move_array(samples->targets, sizeof *samples->targets, count, division, spare);
    move_array(samples->weights, sizeof *samples->weights, count, division, spare);
}

DTI_INLINE void read_rows(const dti_column *column, int32_t dtype, const int32_t *rows,
                          int32_t count, double *values)
{
    const char *base = column->values;
    int64_t stride = column->stride;
    int32_t i = 0;
    for (; i + READ_AHEAD < count; i++) {
        __builtin_prefetch(base + rows[i + READ_AHEAD] * stride);
        values[i] = dti_read_number(base + rows[i] * stride, dtype);
    }
    for (; i < count; i++)
        values[i] = dti_read_number(base + rows[i] * stride, dtype);
}

void dti_read_rows(const dti_column *column, const int32_t *rows, int32_t count, double *values)
{
    if (column->dtype == DT_F32)
        read_rows(column, DT_F32, rows, count, values);
    else
        read_rows(column, DT_F64, rows, count, values);
}

static void *scratch_copy(const void *items, int32_t count, size_t size, dti_worker *worker)
{
    void *copy = items ? dti_scratch(worker, count, size) : NULL;
    return copy ? memcpy(copy, items, (size_t)count * size) : NULL;
}

dti_samples dti_copy_samples(const dti_samples *samples, dti_worker *worker)
{
    dti_samples copy = {.count = samples->count};
    copy.rows = scratch_copy(samples->rows, copy.count, sizeof *copy.rows, worker);
    copy.labels = scratch_copy(samples->labels, copy.count, sizeof *copy.labels, worker);
    copy.targets = scratch_copy(samples->targets, copy.count, sizeof *copy.targets, worker);
    copy.weights = scratch_copy(samples->weights, copy.count, sizeof *copy.weights, worker);
    return copy;
}
