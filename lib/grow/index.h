/* Which way a bud's rows are indexed for the search, and how children inherit the index.
 *
 * A large node has a histogram: a level of the tree then costs under one visit to each value. A
 * small one has a sorted table, which costs a sort, but no fixed time per node. Once a node is
 * sorted, so is its whole subtree. */
#ifndef DTREE_GROW_INDEX_H
#define DTREE_GROW_INDEX_H

#include "grow/bud.h"

/* Whether a node of this size is searched through bins; `shallow` if few levels remain. */
bool dti_suits_bins(const dti_prepared *prepared, const dti_settings *settings, int32_t rows,
                    bool shallow);

/* Refining more values than this costs more than sorting the bud would. */
int64_t dti_most_refined(const dti_bud *bud);

/* Gives the bud an index unless it has inherited one. */
void dti_ensure_index(dti_bud *bud, const dti_worker *worker);

/* Replaces the bud's index by a sorted table. */
void dti_sort_bud(dti_bud *bud, const dti_worker *worker);

/* Hands the index down to those children that need it. The largest is last in their list. */
void dti_bequeath_index(dti_bud *parent, const dti_division *division, dti_bud *children,
                        const dti_worker *worker);

void dti_drop_index(dti_bud *bud, const dti_worker *worker);

static inline dti_histogram dti_bud_histogram(const dti_bud *bud)
{
    return (dti_histogram){bud->histogram, &bud->growth->prepared->bins, bud->growth->features,
                           &bud->frame};
}

#endif
