/* The contest between a node's candidate splits.
 *
 * Candidates may be entered in any order and from any thread, and the winner is the same: the
 * first, by feature and then by rank, of those tied with the best. A search may leave out any
 * candidate whose gain it knows to be under the floor. */
#ifndef DTREE_SPLIT_CONTEST_H
#define DTREE_SPLIT_CONTEST_H

#include "split/features.h"
#include "split/rules.h"
#include "split/summary.h"

#define DTI_NO_GAIN (-1e300)

/* C4.5 wants this much weight in a branch. */
#define DTI_C45_BRANCH_WEIGHT 2.0

/* Where a feature is cut. */
typedef struct dti_cut {
    /* The cut's place in the feature's order of candidates. For a number, it is the count of rows
     * with a value on the left. */
    int32_t rank;
    int32_t bin; /* from a binned search: the last bin that has rows on the left */
    double low;  /* and, if the cut is inside that bin, the last value on the left; else infinity */
} dti_cut;

typedef struct dti_candidate {
    double gain;
    double information; /* of the split; only set where features compete on their own bests */
    int32_t feature, branches;
    dti_cut cut;
    int32_t missing_rows;
    bool missing_left;
} dti_candidate;

typedef struct dti_contest {
    const dti_rules *rules;
    const dti_features *features;
    const dti_summary *node;
    const bool *drawn; /* by feature; NULL if all take part */
    int64_t work;      /* of a loop over all features */
    bool shared;       /* other threads may enter candidates */
    double tolerance;
    double min_leaf_mass, min_cut_mass, min_group_mass; /* any branch; of a number; of a category */

    /* Under gain_ratio and c45 every feature's best matters, and has a floor of its own. */
    bool by_feature;
    double *best;  /* the best gain so far: one, or one by feature */
    int32_t *cuts; /* by feature, if the rules charge for cuts */

    dti_heap heap; /* for the rare node whose ties outgrow the scratch memory */
    dti_candidate *entries;
    int32_t entry_count, entry_capacity;
} dti_contest;

void dti_open_contest(dti_contest *contest, const dti_rules *rules, const dti_features *features,
                      const dti_summary *node, const bool *drawn, dti_worker *worker);

static inline bool dti_takes_part(const dti_contest *contest, int32_t lane)
{
    return !contest->drawn || contest->drawn[contest->features->feature_at[lane]];
}

static inline bool dti_any_takes_part(const dti_contest *contest, int32_t first_lane, int32_t lanes)
{
    int32_t lane = 0;
    while (lane < lanes && !dti_takes_part(contest, first_lane + lane))
        lane++;
    return lane < lanes;
}

double dti_floor(const dti_contest *contest, int32_t feature, const dti_worker *worker);

/* True once an earlier feature has a perfect split, which nothing can beat. */
bool dti_out_of_reach(const dti_contest *contest, int32_t feature);

void dti_enter(dti_contest *contest, const dti_candidate *candidate, const dti_worker *worker);

/* Ends the contest. Returns false if there is no winner. */
bool dti_close_contest(dti_contest *contest, dti_candidate *winner, const dti_worker *worker);

#endif
