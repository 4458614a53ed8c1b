/* The search of a node's numeric features in its sorted table. */
#ifndef DTREE_SORTED_SEARCH_H
#define DTREE_SORTED_SEARCH_H

#include "sorted/table.h"
#include "split/contest.h"

void dti_search_sorted(dti_contest *contest, const dti_table *table, const dti_worker *worker);

/* Sends each row to its branch, and finds the values beside the cut, unless it is the cut of
 * present against missing. */
void dti_apply_sorted(const dti_contest *contest, const dti_table *table,
                      const dti_candidate *winner, int32_t *branch_of, double neighbours[2]);

#endif
