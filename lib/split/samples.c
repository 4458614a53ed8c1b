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

/* Two counters in registers are several times faster than an array of them. */
static void number_two_branches(const dti_division *division, int32_t count)
{
    int32_t right = 0;
    for (int32_t position = 0; position < count; position++) {
        int32_t branch = division->branch_of[position];
        int32_t left = position - right;
        division->moved_to[position] = left + (-branch & (right - left));
        right += branch;
    }
    division->begin[0] = 0;
    division->begin[1] = count - right;
    division->begin[2] = count;
}

static void number_many_branches(const dti_division *division, int32_t count)
{
    int32_t *sizes = division->begin + 1;
    memset(division->begin, 0, ((size_t)division->branches + 1) * sizeof *sizes);
    for (int32_t position = 0; position < count; position++)
        division->moved_to[position] = sizes[division->branch_of[position]]++;
    for (int32_t branch = 0; branch < division->branches; branch++)
        sizes[branch] += division->begin[branch];
}

DTI_INLINE void move_array(void *array, size_t size, int32_t count, const dti_division *division,
                           char *spare)
{
    if (!array)
        return;
    const int32_t *begin = division->begin;
    const int32_t *branch_of = division->branch_of;
    const int32_t *moved_to = division->moved_to;
    for (int32_t position = 0; position < count; position++) {
        int32_t to = begin[branch_of[position]] + moved_to[position];
        memcpy(spare + (size_t)to * size, (char *)array + (size_t)position * size, size);
    }
    memcpy(array, spare, (size_t)count * size);
}

void dti_move_samples(const dti_samples *samples, dti_division *division, dti_worker *worker)
{
    int32_t count = samples->count;
    division->begin = DTI_SCRATCH(worker, int32_t, division->branches + 1);
    division->moved_to = DTI_SCRATCH(worker, int32_t, count);
    dti_worker scope = *worker;
    char *spare = dti_scratch(&scope, count, samples->targets || samples->weights ? 8 : 4);
    if (dti_stopped(worker))
        return;
    if (division->branches == 2)
        number_two_branches(division, count);
    else
        number_many_branches(division, count);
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
