/* Splits on a categorical feature. Each kind has a search, and a function that turns the winning
 * candidate back into a branch for every group, the missing values' too. */
#ifndef DTREE_SPLIT_CATEGORIES_H
#define DTREE_SPLIT_CATEGORIES_H

#include "split/contest.h"
#include "split/groups.h"

/* A tally's sum has too few digits for the mean of a level of very little weight, so with weighted
 * targets the levels are ordered from their rows, and the groups must have been read from those. */
static inline bool dti_subsets_need_rows(const dti_summary *node)
{
    return node->samples.targets && node->samples.weights;
}

/* The rank of present against missing, which comes after every other. */
#define DTI_PRESENCE_RANK INT32_MAX

/* Two groups of levels. */
void dti_search_subsets(dti_contest *contest, int32_t lane, const dti_groups *groups,
                        dti_worker *worker);
void dti_subset_branches(const dti_contest *contest, const dti_groups *groups,
                         const dti_candidate *winner, int32_t *branch_of, dti_worker *worker);

/* One branch per level. */
void dti_search_multiway(dti_contest *contest, int32_t lane, const dti_groups *groups,
                         dti_worker *worker);

/* Returns the number of branches. */
int32_t dti_multiway_branches(const dti_contest *contest, const dti_groups *groups,
                              int32_t *branch_of);

#endif
