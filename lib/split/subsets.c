/* Two-way splits of a feature's levels: every partition of a few, the prefixes of an order, or each
 * level alone. */
#include "split/categories.h"
#include "split/order.h"
#include "split/scan.h"

#include <math.h>

#define MOST_LEVELS_TO_PARTITION 12
#define MOST_CLASSES_TO_ORDER_BY 8

static bool tries_every_partition(const dti_contest *contest, const dti_groups *groups)
{
    return contest->rules->classes > 2 && groups->count <= MOST_LEVELS_TO_PARTITION;
}

/* Partition `rank` has group 0 on the left, and group g with it if bit g - 1 is set. */
static void scan_partitions(dti_scan *scan, const dti_groups *groups)
{
    dti_add_words(scan->left, dti_group_tally(groups, 0), groups->length);
    int32_t all_left = (1 << (groups->count - 1)) - 1;
    for (int32_t rank = 0; rank < all_left; rank++) {
        dti_try_cut(scan, (dti_cut){.rank = rank});
        int32_t group = 1;
        for (; rank >> (group - 1) & 1; group++)
            dti_subtract_words(scan->left, scan->left, dti_group_tally(groups, group),
                               groups->length);
        dti_add_words(scan->left, dti_group_tally(groups, group), groups->length);
    }
}

/* Candidate `rank` has that group alone on the right. */
static void scan_single_levels(dti_scan *scan, const dti_groups *groups)
{
    dti_subtract_words(scan->left, scan->contest->node->total, scan->missing, groups->length);
    for (int32_t rank = 0; rank < groups->count && groups->count > 1; rank++) {
        dti_subtract_words(scan->left, scan->left, dti_group_tally(groups, rank), groups->length);
        dti_try_cut(scan, (dti_cut){.rank = rank});
        dti_add_words(scan->left, dti_group_tally(groups, rank), groups->length);
    }
}

/* The slots whose shares the levels are ordered by, in turn. Returns how many. */
static int32_t ordering_slots(const dti_contest *contest, int32_t slots[MOST_CLASSES_TO_ORDER_BY])
{
    const dti_summary *node = contest->node;
    slots[0] = 1;
    if (contest->rules->classes <= 2)
        return 1;
    int32_t count = 0;
    for (int32_t slot = 0; slot < node->shape.slots; slot++) {
        int32_t place = count;
        for (; place > 0 &&
               !dti_reaches(node->slot_weight[slots[place - 1]], node->slot_weight[slot]);
             place--)
            if (place < MOST_CLASSES_TO_ORDER_BY)
                slots[place] = slots[place - 1];
        if (place < MOST_CLASSES_TO_ORDER_BY)
            slots[place] = slot;
        count = DTI_MIN(count + 1, MOST_CLASSES_TO_ORDER_BY);
    }
    return count;
}

/* Returns false if the team has stopped. */
static bool average_rows(const dti_summary *node, const dti_groups *groups, double *means,
                         dti_worker scope)
{
    dti_sum *sums = DTI_SCRATCH(&scope, dti_sum, groups->count + 1);
    if (dti_stopped(&scope))
        return false;
    memset(sums, 0, ((size_t)groups->count + 1) * sizeof *sums);
    const dti_samples *samples = &node->samples;
    for (int32_t position = 0; position < samples->count; position++)
        dti_sum_add(&sums[groups->group_of[position]],
                    samples->weights[position] * node->frame.weight_scale *
                        (samples->targets[position] - node->frame.centre));
    for (int32_t group = 0; group < groups->count; group++)
        means[group] = dti_sum_value(sums[group]) /
                       dti_cell_mass(DTI_MOST_WORDS, &node->frame, dti_group_tally(groups, group));
    return true;
}

static void order_groups(const dti_summary *node, const dti_groups *groups, int32_t slot,
                         int32_t *order, dti_worker scope)
{
    double *means = DTI_SCRATCH(&scope, double, groups->count);
    if (dti_stopped(&scope))
        return;
    if (dti_subsets_need_rows(node)) {
        if (!average_rows(node, groups, means, scope))
            return;
    } else {
        for (int32_t group = 0; group < groups->count; group++)
            means[group] = dti_tally_mean(node->shape, node, dti_group_tally(groups, group), slot);
    }
    dti_order_values(means, groups->count, order, &scope);

    /* Means that differ only by rounding are made equal, so that level numbers order them. */
    bool changed = false;
    double deviation = sqrt(node->variance);
    for (int32_t i = 1; i < groups->count && !dti_stopped(&scope); i++) {
        double *mean = &means[order[i]];
        double gap = *mean - means[order[i - 1]];
        if (gap > 0 && gap <= DTI_TOLERANCE * (node->shape.slots ? *mean : deviation)) {
            *mean = means[order[i - 1]];
            changed = true;
        }
    }
    if (changed)
        dti_order_values(means, groups->count, order, &scope);
}

/* In order number n, the prefix of p groups has the rank n * count + p. */
static void scan_prefixes(dti_scan *scan, const dti_groups *groups, dti_worker *worker)
{
    int32_t slots[MOST_CLASSES_TO_ORDER_BY];
    int32_t orders = ordering_slots(scan->contest, slots);
    int32_t *order = DTI_SCRATCH(worker, int32_t, groups->count);
    for (int32_t n = 0; n < orders; n++) {
        order_groups(scan->contest->node, groups, slots[n], order, *worker);
        if (dti_stopped(worker))
            return;
        memset(scan->left, 0, (size_t)groups->length * sizeof *scan->left);
        for (int32_t i = 0; i < groups->count; i++) {
            if (i > 0)
                dti_try_cut(scan, (dti_cut){.rank = n * groups->count + i});
            dti_add_words(scan->left, dti_group_tally(groups, order[i]), groups->length);
        }
    }
}

void dti_search_subsets(dti_contest *contest, int32_t lane, const dti_groups *groups,
                        dti_worker *worker)
{
    dti_scan scan;
    dti_begin_scan(&scan, contest, lane, worker);
    if (dti_stopped(worker))
        return;
    dti_add_words(scan.missing, dti_group_tally(groups, groups->count), groups->length);
    if (contest->rules->one_level)
        scan_single_levels(&scan, groups);
    else if (tries_every_partition(contest, groups))
        scan_partitions(&scan, groups);
    else
        scan_prefixes(&scan, groups, worker);
    /* All end with every level on the left. */
    if (!dti_stopped(worker))
        dti_try_cut(&scan, (dti_cut){.rank = DTI_PRESENCE_RANK});
    dti_end_scan(&scan);
}

void dti_subset_branches(const dti_contest *contest, const dti_groups *groups,
                         const dti_candidate *winner, int32_t *branch_of, dti_worker *worker)
{
    int32_t rank = winner->cut.rank;
    memset(branch_of, 0, (size_t)groups->count * sizeof *branch_of);
    branch_of[groups->count] = !winner->missing_left;
    if (rank == DTI_PRESENCE_RANK)
        return;
    if (contest->rules->one_level) {
        branch_of[rank] = 1;
        return;
    }
    if (tries_every_partition(contest, groups)) {
        for (int32_t group = 1; group < groups->count; group++)
            branch_of[group] = !(rank >> (group - 1) & 1);
        return;
    }
    int32_t slots[MOST_CLASSES_TO_ORDER_BY] = {0};
    ordering_slots(contest, slots);
    int32_t *order = DTI_SCRATCH(worker, int32_t, groups->count);
    order_groups(contest->node, groups, slots[rank / groups->count], order, *worker);
    for (int32_t i = rank % groups->count; i < groups->count && !dti_stopped(worker); i++)
        branch_of[order[i]] = 1;
}
