/* The search of a node's numeric features through its histogram. */
#ifndef DTREE_BINNED_SEARCH_H
#define DTREE_BINNED_SEARCH_H

#include "binned/histogram.h"
#include "split/contest.h"

/* Gives up, and returns false, if more than `most_refined` values would have to be sorted. */
bool dti_search_binned(dti_contest *contest, const dti_histogram *histogram, int64_t most_refined,
                       const dti_worker *worker);

/* As dti_apply_sorted. */
void dti_apply_binned(const dti_contest *contest, const dti_histogram *histogram,
                      const dti_candidate *winner, int32_t *branch_of, double neighbours[2],
                      const dti_worker *worker);

#endif
