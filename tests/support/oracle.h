/* The tree that docs/algorithms.md describes, found by brute force in long double. It shares only
 * the seeded draws with the library. Settings are text, as fitting.h describes. */
#ifndef DTREE_TESTS_ORACLE_H
#define DTREE_TESTS_ORACLE_H

#include "table.h"

typedef long double real;

#define ORACLE_TOLERANCE 1e-12L

typedef struct oracle_rules {
    enum { GINI, ENTROPY, GAIN_RATIO, SQUARED_ERROR, POISSON } criterion;
    bool c45, multiway, prune, first_class_wins, monotonic;
    int32_t max_depth, max_leaves, min_split_rows, min_leaf_rows, features_per_search;
    real min_leaf_weight, min_decrease;
    int32_t *directions; /* for each feature */
    bool *left_out;      /* for each feature: c45 leaves it out of the mean gain */
    int32_t weighted_classes;
    uint64_t seed;
} oracle_rules;

/* Sums over a set of rows: these, then the weight of each class. Tallies are only ever added, so
 * that nothing cancels. OFFSET sums weight times the target's distance from the node's centre. */
enum { ROWS, WEIGHT, POSITIVES, OFFSET, VOTES };

typedef struct oracle_split {
    int32_t kind, feature, branches;
    int32_t missing_branch;
    double below, above;     /* the values on either side of a threshold */
    int32_t *level_branches; /* for each level; -1 if the node never saw it */
    real gain, information;
} oracle_split;

typedef struct oracle_node {
    int32_t parent, first_child, depth;
    uint64_t seed;
    int32_t row_count, *rows;
    real *tally;
    real centre; /* the target of the heaviest row */
    real impurity, deviation;
    real mean, lowest, highest; /* of the target or the second class, and the bounds on it */
    oracle_split split;         /* in force only if first_child is not 0 */
} oracle_node;

typedef struct oracle {
    const table *data;
    oracle_rules rules;
    real *weights;
    int32_t node_count;
    oracle_node *nodes; /* parents before children; pruning leaves some unreachable */
} oracle;

/* The table must outlive the oracle. */
oracle oracle_grow(const table *data, const char *settings);
void oracle_free(oracle *o);

/* The mean, clipped to the node's bounds. */
real oracle_estimate(const oracle_node *node);
int32_t oracle_class(const oracle *o, const oracle_node *node);

/* Whether the library's tree is the oracle's. If not, prints the first difference. */
bool oracle_agrees(const oracle *o, const dt_tree *tree);

/* ---- Shared by the oracle's own files ---- */

/* Sets the rules and the weights. */
void oracle_read_settings(oracle *o, const char *settings);

/* The node's best split, which is DT_NODE_LEAF if there is none. */
oracle_split oracle_choose(const oracle *o, const oracle_node *node);

/* One feature's candidates, tried in order. */
typedef struct oracle_scan {
    int32_t cuts; /* how many are legal, as c45 counts them */
    real best_gain;
    oracle_split first; /* the first legal one with at least the wanted gain */
} oracle_scan;
oracle_scan oracle_scan_feature(const oracle *o, const oracle_node *node, int32_t feature,
                                real wanted_gain);

void oracle_prune(oracle *o);

/* Tallies lie end to end in one array. */
real *tallies_new(const oracle *o, int32_t count);
real *tally_at(const oracle *o, real *tallies, int32_t index);
void tally_add_row(const oracle *o, const oracle_node *node, real *tally, int32_t row);
void tally_sum(const oracle *o, real *out, const real *a, const real *b);

/* Sets everything that follows from the node's rows. */
void oracle_measure(const oracle *o, oracle_node *node);
real oracle_gain(const oracle *o, const oracle_node *node, real *children, int32_t count);
real oracle_information(const oracle *o, real *children, int32_t count);

/* Whether a is below b by more than the tolerance: for weights and shares, then for the means of
 * two tallies, where a class's share stands for the mean in classification. */
bool clearly_less(real a, real b);
bool mean_clearly_less(const oracle *o, const oracle_node *node, const real *a, const real *b,
                       int32_t class_index);

#endif
