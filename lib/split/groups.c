#include "split/groups.h"

#include "split/order.h"

#include <math.h>

/* With more levels than this many times the rows, sorting the rows beats a table of all levels. */
#define SPARSE_LEVELS 8

void dti_reserve_groups(dti_groups *groups, const dti_summary *node, int32_t levels,
                        dti_worker *worker)
{
    *groups = (dti_groups){.length = dti_tally_length(node->shape)};
    int64_t words = ((int64_t)levels + 1) * groups->length;
    groups->levels = DTI_SCRATCH(worker, int32_t, levels);
    groups->tallies = DTI_SCRATCH(worker, int64_t, words);
    if (!dti_stopped(worker))
        memset(groups->tallies, 0, (size_t)words * sizeof *groups->tallies);
}

/* This and the next list the levels present, number the rows' groups, and return the count. */
static int32_t number_by_table(const double *values, int32_t rows, int32_t level_count,
                               int32_t *levels, int32_t *group_of, dti_worker scope)
{
    int32_t *table = DTI_SCRATCH(&scope, int32_t, level_count + 1);
    if (dti_stopped(&scope))
        return 0;
    memset(table, 0, ((size_t)level_count + 1) * sizeof *table);
    double missing = level_count;
    for (int32_t position = 0; position < rows; position++) {
        group_of[position] = (int32_t)(values[position] < missing ? values[position] : missing);
        table[group_of[position]] = 1;
    }
    int32_t count = 0;
    for (int32_t level = 0; level < level_count; level++) {
        levels[count] = level;
        int32_t present = table[level];
        table[level] = count;
        count += present;
    }
    table[level_count] = count;
    for (int32_t position = 0; position < rows && count < level_count; position++)
        group_of[position] = table[group_of[position]];
    return count;
}

static int32_t number_by_sorting(const double *values, int32_t rows, int32_t *levels,
                                 int32_t *group_of, dti_worker scope)
{
    int32_t *order = DTI_SCRATCH(&scope, int32_t, rows);
    int32_t present = dti_stopped(&scope) ? 0 : dti_order_values(values, rows, order, &scope);
    if (dti_stopped(&scope))
        return 0;
    int32_t count = 0;
    for (int32_t i = 0; i < present; i++) {
        int32_t level = (int32_t)values[order[i]];
        if (count == 0 || level != levels[count - 1])
            levels[count++] = level;
        group_of[order[i]] = count - 1;
    }
    for (int32_t i = present; i < rows; i++)
        group_of[order[i]] = count;
    return count;
}

DTI_INLINE void tally_groups(dti_shape shape, const dti_summary *node, const dti_groups *groups)
{
    const dti_summary copy = *node; /* which the stores below cannot change */
    int64_t *tallies = groups->tallies;
    int64_t length = dti_tally_length(shape);
    for (int32_t position = 0; position < copy.samples.count; position++)
        dti_tally_row(shape, &copy, tallies + groups->group_of[position] * length, position);
}

void dti_group_values(dti_groups *groups, const dti_summary *node, const double *values,
                      int32_t level_count, dti_worker *worker)
{
    int32_t rows = node->samples.count;
    int32_t *group_of = DTI_SCRATCH(worker, int32_t, rows);
    int32_t *levels = DTI_SCRATCH(worker, int32_t, DTI_MIN(level_count, rows) + 1);
    if (dti_stopped(worker))
        return;
    int32_t count = level_count / SPARSE_LEVELS > rows
                        ? number_by_sorting(values, rows, levels, group_of, *worker)
                        : number_by_table(values, rows, level_count, levels, group_of, *worker);
    dti_reserve_groups(groups, node, count, worker);
    groups->count = count;
    groups->levels = levels;
    groups->group_of = group_of;
    if (!dti_stopped(worker))
        DTI_WITH_SHAPE(node->shape, tally_groups, node, groups);
}
