/* The split with one branch per level, in which levels too small for a leaf are pooled. */
#include "split/categories.h"

#define POOLED (-1)

static bool fills_a_leaf(const dti_contest *contest, const int64_t *cell)
{
    const dti_summary *node = contest->node;
    return dti_cell_rows(node->shape.words, &node->frame, cell) >= contest->rules->min_leaf_rows &&
           dti_cell_mass(node->shape.words, &node->frame, cell) >= contest->min_leaf_mass;
}

/* Marks the groups that share the pool's branch. */
static void find_pool(const dti_contest *contest, const dti_groups *groups, int32_t count,
                      int32_t *branch_of)
{
    const dti_summary *node = contest->node;
    int32_t words = node->shape.words;
    int64_t pool[DTI_MOST_WORDS] = {0};
    int32_t lightest = POOLED;
    double least_mass = 0;
    for (int32_t group = 0; group < count; group++) {
        const int64_t *cell = dti_group_tally(groups, group);
        branch_of[group] = fills_a_leaf(contest, cell) ? 0 : POOLED;
        double mass = dti_cell_mass(words, &node->frame, cell);
        if (branch_of[group] == POOLED) {
            dti_add_words(pool, cell, words);
        } else if (lightest == POOLED || dti_reaches(least_mass, mass)) {
            least_mass = lightest == POOLED ? mass : DTI_MIN(least_mass, mass);
            lightest = group;
        }
    }
    if (lightest != POOLED && dti_cell_rows(words, &node->frame, pool) > 0 &&
        !fills_a_leaf(contest, pool))
        branch_of[lightest] = POOLED;
}

int32_t dti_multiway_branches(const dti_contest *contest, const dti_groups *groups,
                              int32_t *branch_of)
{
    int32_t count = dti_groups_with_rows(contest->node, groups);
    branch_of[groups->count] = 0;
    find_pool(contest, groups, count, branch_of);
    int32_t branches = 0;
    int32_t pool_branch = POOLED;
    for (int32_t group = 0; group < count; group++) {
        if (branch_of[group] == POOLED && pool_branch == POOLED)
            pool_branch = branches++;
        branch_of[group] = branch_of[group] == POOLED ? pool_branch : branches++;
    }
    return branches;
}

void dti_search_multiway(dti_contest *contest, int32_t lane, const dti_groups *groups,
                         dti_worker *worker)
{
    const dti_summary *node = contest->node;
    int32_t *branch_of = DTI_SCRATCH(worker, int32_t, groups->count + 1);
    dti_groups branches;
    dti_reserve_groups(&branches, node, groups->count, worker);
    if (dti_stopped(worker))
        return;
    dti_candidate split = {.feature = contest->features->feature_at[lane],
                           .branches = dti_multiway_branches(contest, groups, branch_of),
                           .missing_rows = dti_group_rows(node, groups, groups->count)};
    for (int32_t group = 0; group <= groups->count; group++)
        dti_add_words(dti_group_tally(&branches, branch_of[group]), dti_group_tally(groups, group),
                      groups->length);

    dti_sum gain = {0};
    int32_t heavy_enough = 0;
    for (int32_t branch = 0; branch < split.branches; branch++) {
        const int64_t *tally = dti_group_tally(&branches, branch);
        if (node->criterion == DTI_POISSON && !dti_cell_has_positive_target(&node->frame, tally))
            return;
        double mass = dti_cell_mass(node->shape.words, &node->frame, tally);
        heavy_enough += mass >= contest->min_group_mass;
        dti_sum_add(&gain, dti_branch_gain(node->shape, node, tally));
        if (contest->by_feature)
            split.information += dti_information(mass / node->mass);
    }
    split.gain = dti_sum_value(gain);
    if (heavy_enough >= 2)
        dti_enter(contest, &split, worker);
}
