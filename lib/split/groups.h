/* A node's rows, tallied by the levels of one categorical feature. */
#ifndef DTREE_SPLIT_GROUPS_H
#define DTREE_SPLIT_GROUPS_H

#include "split/summary.h"

/* One group for each level present, in rising order. Group `count` is the missing values, and may
 * be empty. */
typedef struct dti_groups {
    int32_t count;
    int32_t *levels;
    int64_t *tallies;
    int32_t length;    /* of a tally */
    int32_t *group_of; /* by position; only when the groups were read from the rows */
} dti_groups;

static inline int64_t *dti_group_tally(const dti_groups *groups, int32_t group)
{
    return groups->tallies + (int64_t)group * groups->length;
}

static inline int32_t dti_group_rows(const dti_summary *node, const dti_groups *groups,
                                     int32_t group)
{
    return dti_cell_rows(node->shape.words, &node->frame, dti_group_tally(groups, group));
}

static inline int32_t dti_groups_with_rows(const dti_summary *node, const dti_groups *groups)
{
    return groups->count + (dti_group_rows(node, groups, groups->count) > 0);
}

/* Room in the worker's scratch for this many levels, with every tally empty and a count of 0. */
void dti_reserve_groups(dti_groups *groups, const dti_summary *node, int32_t levels,
                        dti_worker *worker);

/* From the feature's values, by position. Takes time by the rows, however many levels there are. */
void dti_group_values(dti_groups *groups, const dti_summary *node, const double *values,
                      int32_t level_count, dti_worker *worker);

#endif
