#include "split/scan.h"

#include <math.h>

void dti_begin_scan(dti_scan *scan, dti_contest *contest, int32_t lane, dti_worker *worker)
{
    int32_t feature = contest->features->feature_at[lane];
    int64_t length = dti_tally_length(contest->node->shape);
    scan->contest = contest;
    scan->worker = worker;
    scan->min_mass =
        lane < contest->features->numeric ? contest->min_cut_mass : contest->min_group_mass;
    scan->direction = (int32_t)contest->rules->monotonic[feature];
    scan->floor = dti_floor(contest, feature, worker);
    scan->leader = (dti_candidate){.gain = DTI_NO_GAIN, .feature = feature, .branches = 2};
    scan->left = DTI_SCRATCH(worker, int64_t, 4 * length);
    if (dti_stopped(worker))
        return;
    scan->missing = scan->left + length;
    scan->spare = scan->missing + length;
    memset(scan->left, 0, 2 * (size_t)length * sizeof *scan->left);
}

static bool breaks_constraint(const dti_scan *scan, const int64_t *left, const int64_t *right)
{
    const dti_summary *node = scan->contest->node;
    int32_t words = node->shape.words;
    if (dti_cell_rows(words, &node->frame, right) +
                dti_cell_rows(words, &node->frame, scan->left) ==
            node->samples.count &&
        dti_cell_rows(words, &node->frame, right) ==
            dti_cell_rows(words, &node->frame, scan->missing))
        return false; /* present against missing */
    double before = dti_tally_mean(node->shape, node, left, 1);
    double after = dti_tally_mean(node->shape, node, right, 1);
    double scale = node->shape.slots ? DTI_MAX(before, after) : sqrt(node->variance);
    return scan->direction * (after - before) < -DTI_TOLERANCE * scale;
}

/* Only a cut that gains more than every earlier one can be the first of the best. */
static void take_lead(dti_scan *scan, const dti_cut *cut, const int64_t *left, const int64_t *right,
                      double gain)
{
    const dti_summary *node = scan->contest->node;
    int32_t words = node->shape.words;
    if (scan->direction != 0 && breaks_constraint(scan, left, right))
        return;
    if (node->criterion == DTI_POISSON && !(dti_cell_has_positive_target(&node->frame, left) &&
                                            dti_cell_has_positive_target(&node->frame, right)))
        return;
    dti_candidate *leader = &scan->leader;
    scan->floor = DTI_MAX(scan->floor, gain - scan->contest->tolerance);
    if (leader->gain >= scan->floor)
        dti_end_scan(scan);
    leader->gain = gain;
    leader->cut = *cut;
    leader->missing_left = left != scan->left;
    leader->missing_rows = dti_cell_rows(words, &node->frame, scan->missing);
    if (scan->contest->by_feature)
        leader->information =
            dti_information(dti_cell_mass(words, &node->frame, left) / node->mass) +
            dti_information(dti_cell_mass(words, &node->frame, right) / node->mass);
}

DTI_INLINE void try_sides(dti_shape shape, dti_scan *scan, const dti_cut *cut, const int64_t *left)
{
    const dti_summary *node = scan->contest->node;
    int64_t *right = scan->spare;
    dti_subtract_words(right, node->total, left, dti_tally_length(shape));
    if (!dti_sides_are_large_enough(scan, shape.words, left, right))
        return;
    double gain = dti_branch_gain(shape, node, left) + dti_branch_gain(shape, node, right);
    if (gain >= scan->floor && gain > scan->leader.gain)
        take_lead(scan, cut, left, right, gain);
}

DTI_INLINE void try_cut(dti_shape shape, dti_scan *scan, const dti_cut *cut)
{
    int32_t length = dti_tally_length(shape);
    int64_t *joined = scan->spare + length;
    for (const int64_t *left = scan->left;; left = joined) {
        try_sides(shape, scan, cut, left);
        if (left == joined ||
            !dti_cell_rows(shape.words, &scan->contest->node->frame, scan->missing))
            return;
        for (int32_t word = 0; word < length; word++)
            joined[word] = scan->left[word] + scan->missing[word];
    }
}

void dti_try_cut(dti_scan *scan, dti_cut cut)
{
    DTI_WITH_SHAPE(scan->contest->node->shape, try_cut, scan, &cut);
}

void dti_end_scan(dti_scan *scan)
{
    if (scan->leader.gain != DTI_NO_GAIN)
        dti_enter(scan->contest, &scan->leader, scan->worker);
}
