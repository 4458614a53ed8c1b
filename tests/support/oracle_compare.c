/* Comparing the library's tree with the oracle's, through the public accessors alone. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "check.h"
#include "oracle.h"

enum { MOST_LEVELS_PRINTED = 60 };

/* One node in both trees. */
typedef struct pair {
    const oracle *o;
    const oracle_node *wanted;
    const dt_tree *tree;
    int32_t index;
    dt_node got;
} pair;

static bool near(const char *what, real got, real wanted, real tolerance)
{
    if (fabsl(got - wanted) <= tolerance)
        return true;
    print_error("%s is %.17Lg, but the oracle has %.17Lg\n", what, got, wanted);
    return false;
}

static bool same_votes(const pair *p)
{
    const real *tally = p->wanted->tally;
    for (int32_t k = 0; k < p->o->data->classes; k++) {
        real share = tally[VOTES + k] / tally[WEIGHT];
        if (p->o->rules.monotonic)
            share = k ? oracle_estimate(p->wanted) : 1 - oracle_estimate(p->wanted);
        if (!near("a class's weight", dt_tree_observed(p->tree, p->index)[k], tally[VOTES + k],
                  1e-13L * tally[VOTES + k]) ||
            !near("a probability", dt_tree_estimate(p->tree, p->index)[k], share, 1e-13L))
            return false;
    }
    return near("the class", p->got.predicted_class, oracle_class(p->o, p->wanted), 0);
}

/* A bound comes from the means higher up, and carries their rounding. */
static bool same_mean(const pair *p)
{
    const oracle_node *wanted = p->wanted;
    real tolerance = 4 * DBL_EPSILON * fabsl(wanted->mean) + 1e-13L * wanted->deviation;
    real estimate = oracle_estimate(wanted);
    real of_bounds =
        p->o->rules.monotonic ? 1e-14L * (fabsl(estimate) + p->o->nodes->deviation) : 0;
    return near("the mean", *dt_tree_observed(p->tree, p->index), wanted->mean, tolerance) &&
           near("the value", *dt_tree_estimate(p->tree, p->index), estimate, tolerance + of_bounds);
}

static bool same_figures(const pair *p)
{
    const oracle_node *wanted = p->wanted;
    real weight = wanted->tally[WEIGHT];
    return near("the row count", (real)p->got.rows, wanted->row_count, 0) &&
           near("the depth", p->got.depth, wanted->depth, 0) &&
           near("the weight", p->got.weight, weight, 1e-13L * weight) &&
           near("the impurity", p->got.impurity, wanted->impurity, 1e-10L * wanted->impurity) &&
           (p->o->data->classes ? same_votes(p) : same_mean(p));
}

static int32_t branch_taken(const pair *p, double value)
{
    return dt_tree_child(p->tree, p->index, value) - p->got.first_child;
}

static bool same_threshold(const pair *p)
{
    real below = p->wanted->split.below;
    real above = p->wanted->split.above;
    real size = fmaxl(fabsl(below), fabsl(above));
    real rounding =
        p->o->data->float32 ? FLT_EPSILON * size + FLT_TRUE_MIN : DBL_EPSILON * size + DBL_TRUE_MIN;
    return below <= p->got.threshold && p->got.threshold < above &&
           near("the threshold", p->got.threshold, below / 2 + above / 2, 2 * rounding);
}

static bool same_split(const pair *p)
{
    const oracle_split *split = &p->wanted->split;
    if (!p->wanted->first_child)
        return p->got.kind == DT_NODE_LEAF;
    if (p->got.kind != split->kind || p->got.feature != split->feature ||
        p->got.child_count != split->branches ||
        p->got.missing_child != p->got.first_child + split->missing_branch)
        return false;
    for (int32_t level = 0; level < p->o->data->levels[split->feature]; level++) {
        int32_t branch = split->level_branches[level];
        if (branch_taken(p, level) != (branch < 0 ? split->missing_branch : branch))
            return false;
    }
    return split->kind != DT_NODE_THRESHOLD || same_threshold(p);
}

static void print_oracle_split(const pair *p)
{
    const oracle_split *split = &p->wanted->split;
    print_error("  oracle:  %s", p->wanted->first_child ? "" : "a leaf");
    if (split->kind != DT_NODE_LEAF) {
        print_error(
            "%skind %d, feature %d, %d branches, missing %d, gap [%.17g, %.17g), gain %.19Lg",
            p->wanted->first_child ? "" : ", having dropped or pruned ", split->kind,
            split->feature, split->branches, split->missing_branch, split->below, split->above,
            split->gain);
        for (int32_t i = 0; i < p->o->data->levels[split->feature] && i < MOST_LEVELS_PRINTED; i++)
            print_error(" %d:%d", i, split->level_branches[i]);
    }
    print_error("\n");
}

/* The gain is the oracle's figure for the library's split. */
static void print_library_split(const pair *p)
{
    const dt_node *got = &p->got;
    if (got->kind == DT_NODE_LEAF) {
        print_error("  library: a leaf\n");
        return;
    }
    real *children = tallies_new(p->o, got->child_count);
    for (int32_t i = 0; i < p->wanted->row_count; i++) {
        int32_t row = p->wanted->rows[i];
        int32_t branch = branch_taken(p, table_column(p->o->data, got->feature)[row]);
        tally_add_row(p->o, p->wanted, tally_at(p->o, children, branch), row);
    }
    real gain = oracle_gain(p->o, p->wanted, children, got->child_count);
    free(children);
    print_error("  library: kind %d, feature %d, %d branches, missing %d, at %.17g, gain %.19Lg",
                got->kind, got->feature, got->child_count, got->missing_child - got->first_child,
                got->threshold, gain);
    for (int32_t i = 0; i < p->o->data->levels[got->feature] && i < MOST_LEVELS_PRINTED; i++)
        print_error(" %d:%d", i, branch_taken(p, i));
    print_error("\n  the oracle's gain leads by %.4Lg tie tolerances\n",
                (p->wanted->split.gain - gain) / (ORACLE_TOLERANCE * p->wanted->impurity));
}

bool oracle_agrees(const oracle *o, const dt_tree *tree)
{
    int32_t *in_level_order = zeroed(o->node_count, sizeof(int32_t));
    int32_t count = 1;
    bool agrees = true;
    for (int32_t i = 0; agrees && i < count; i++) {
        pair p = {.o = o, .wanted = &o->nodes[in_level_order[i]], .tree = tree, .index = i};
        assert_ok(dt_tree_node(tree, i, &p.got, &err));
        agrees = same_figures(&p) && same_split(&p);
        if (!agrees) {
            print_error("node %d differs: depth %d, %d rows, weight %.17Lg, impurity %.17Lg\n", i,
                        p.wanted->depth, p.wanted->row_count, p.wanted->tally[WEIGHT],
                        p.wanted->impurity);
            print_oracle_split(&p);
            print_library_split(&p);
        }
        for (int32_t b = 0; p.wanted->first_child && b < p.wanted->split.branches; b++)
            in_level_order[count++] = p.wanted->first_child + b;
    }
    free(in_level_order);
    return agrees && near("the node count", dt_tree_node_count(tree), count, 0);
}
