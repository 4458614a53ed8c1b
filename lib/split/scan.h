/* The exact scan of one feature's two-way cuts. Every search drives it the same way: it adds rows,
 * bins or levels to the left tally, and tries the cuts that it could not rule out, by rising rank.
 */
#ifndef DTREE_SPLIT_SCAN_H
#define DTREE_SPLIT_SCAN_H

#include "split/contest.h"

typedef struct dti_scan {
    dti_contest *contest;
    const dti_worker *worker;
    int64_t *left;    /* the rows with a value on the left of the cut */
    int64_t *missing; /* filled before the first cut is tried */
    int64_t *spare;   /* room for two tallies */
    double min_mass;
    int32_t direction;
    double floor;         /* a cut known to gain less need not be tried */
    dti_candidate leader; /* the best so far, not yet entered */
} dti_scan;

/* Both tallies start empty. They are in the worker's scratch. */
void dti_begin_scan(dti_scan *scan, dti_contest *contest, int32_t lane, dti_worker *worker);

/* Tries the cut with missing values on either side. With every value on the left, that is present
 * against missing. */
void dti_try_cut(dti_scan *scan, dti_cut cut);

void dti_end_scan(dti_scan *scan);

DTI_INLINE bool dti_sides_are_large_enough(const dti_scan *scan, int32_t words, const int64_t *left,
                                           const int64_t *right)
{
    const dti_frame *frame = &scan->contest->node->frame;
    int32_t min_rows = scan->contest->rules->min_leaf_rows;
    return dti_cell_rows(words, frame, left) >= min_rows &&
           dti_cell_rows(words, frame, right) >= min_rows &&
           (scan->min_mass == 0 || (dti_cell_mass(words, frame, left) >= scan->min_mass &&
                                    dti_cell_mass(words, frame, right) >= scan->min_mass));
}

/* Whether the cut is within the size limits, with missing values on one side or the other. */
DTI_INLINE bool dti_cut_is_large_enough(const dti_scan *scan, int32_t words)
{
    int64_t left[DTI_MOST_WORDS] = {0};
    int64_t right[DTI_MOST_WORDS] = {0};
    dti_subtract_words(right, scan->contest->node->total, scan->left, words);
    if (dti_sides_are_large_enough(scan, words, scan->left, right))
        return true;
    dti_subtract_words(right, right, scan->missing, words);
    dti_subtract_words(left, scan->contest->node->total, right, words);
    return dti_sides_are_large_enough(scan, words, left, right);
}

#endif
