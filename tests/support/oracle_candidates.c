/* The oracle's candidates for one feature at one node, in the documented order. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "oracle.h"

enum { MOST_PARTITIONED_LEVELS = 12, MOST_ORDERING_CLASSES = 8 };

/* A group is the rows that share a value. Groups rise by value, and the missing rows come last. */
typedef struct search {
    const oracle *o;
    const oracle_node *node;
    int32_t feature, levels;
    real wanted_gain;
    int32_t groups; /* the missing rows aside */
    double *values;
    real *tallies, *missing;
    int32_t *branches; /* for each group, in the candidate being tried */
    oracle_scan found;
} search;

typedef struct cell {
    double value;
    int32_t row;
} cell;

static int by_value(const void *a, const void *b)
{
    double first = ((const cell *)a)->value;
    double second = ((const cell *)b)->value;
    return (first > second) - (first < second);
}

static real *group(const search *s, int32_t index)
{
    return tally_at(s->o, s->tallies, index);
}

static void make_groups(search *s)
{
    const oracle_node *node = s->node;
    const double *column = table_column(s->o->data, s->feature);
    cell *cells = zeroed(node->row_count, sizeof *cells);
    int32_t present = 0;
    for (int32_t i = 0; i < node->row_count; i++)
        if (!isnan(column[node->rows[i]]))
            cells[present++] = (cell){column[node->rows[i]], node->rows[i]};
    qsort(cells, (size_t)present, sizeof *cells, by_value);

    s->values = zeroed(present, sizeof *s->values);
    s->branches = zeroed(present + 1, sizeof *s->branches);
    s->tallies = tallies_new(s->o, present + 1);
    for (int32_t i = 0; i < present; i++) {
        if (i == 0 || cells[i].value != cells[i - 1].value)
            s->values[s->groups++] = cells[i].value;
        tally_add_row(s->o, node, group(s, s->groups - 1), cells[i].row);
    }
    s->missing = group(s, s->groups);
    for (int32_t i = 0; i < node->row_count; i++)
        if (isnan(column[node->rows[i]]))
            tally_add_row(s->o, node, s->missing, node->rows[i]);
    free(cells);
}

static bool too_small(const oracle_rules *rules, const real *tally)
{
    return tally[ROWS] < rules->min_leaf_rows ||
           clearly_less(tally[WEIGHT], rules->min_leaf_weight);
}

static bool legal(const search *s, int32_t kind, real *children, int32_t count)
{
    const oracle_rules *rules = &s->o->rules;
    real c45_weight = 2;
    if (rules->c45 && !s->levels)
        c45_weight = fminl(25, fmaxl(2, s->node->tally[WEIGHT] / 10 / rules->weighted_classes));
    int32_t heavy_children = 0;
    for (int32_t i = 0; i < count; i++) {
        const real *child = tally_at(s->o, children, i);
        if (too_small(rules, child) || (rules->criterion == POISSON && child[POSITIVES] == 0))
            return false;
        heavy_children += !rules->c45 || !clearly_less(child[WEIGHT], c45_weight);
    }
    if (heavy_children < 2)
        return false;

    int32_t direction = kind == DT_NODE_THRESHOLD ? rules->directions[s->feature] : 0;
    const real *left = children;
    const real *right = tally_at(s->o, children, 1);
    if (direction > 0)
        return !mean_clearly_less(s->o, s->node, right, left, 1);
    return direction == 0 || !mean_clearly_less(s->o, s->node, left, right, 1);
}

static int32_t heaviest_child(const oracle *o, real *children, int32_t count)
{
    real most = 0;
    for (int32_t i = 0; i < count; i++)
        most = fmaxl(most, tally_at(o, children, i)[WEIGHT]);
    int32_t last = count - 1;
    while (clearly_less(tally_at(o, children, last)[WEIGHT], most))
        last--;
    return last;
}

/* Scores the candidate that s->branches describes, and returns whether it is legal. */
static bool try_candidate(search *s, int32_t kind, real *children, int32_t count)
{
    if (!legal(s, kind, children, count))
        return false;
    real gain = oracle_gain(s->o, s->node, children, count);
    s->found.best_gain = fmaxl(s->found.best_gain, gain);
    oracle_split *split = &s->found.first;
    if (gain < s->wanted_gain || split->kind != DT_NODE_LEAF)
        return true;

    *split = (oracle_split){.kind = kind, .feature = s->feature, .branches = count, .gain = gain};
    split->information = oracle_information(s->o, children, count);
    split->missing_branch =
        s->missing[ROWS] > 0 ? s->branches[s->groups] : heaviest_child(s->o, children, count);
    if (kind == DT_NODE_LEVELS) {
        split->level_branches = zeroed(s->levels, sizeof(int32_t));
        for (int32_t level = 0; level < s->levels; level++)
            split->level_branches[level] = -1;
        for (int32_t g = 0; g < s->groups; g++)
            split->level_branches[(int32_t)s->values[g]] = s->branches[g];
    }
    for (int32_t g = 1; kind == DT_NODE_THRESHOLD && g < s->groups; g++)
        if (s->branches[g] != s->branches[g - 1]) {
            split->below = s->values[g - 1];
            split->above = s->values[g];
        }
    return true;
}

/* Tries one division of the present rows, with the missing ones on the right, then the left. */
static void try_cut(search *s, int32_t kind, const real *left, const real *right)
{
    const oracle *o = s->o;
    real *children = tallies_new(o, 2);
    real *second = tally_at(o, children, 1);
    size_t size = (size_t)(second - children) * sizeof(real);
    bool counts = false;
    for (int32_t side = 1; side >= (s->missing[ROWS] > 0 ? 0 : 1); side--) {
        memcpy(children, left, size);
        memcpy(second, right, size);
        real *with_missing = side ? second : children;
        tally_sum(o, with_missing, with_missing, s->missing);
        s->branches[s->groups] = side;
        counts |= try_candidate(s, kind, children, 2);
    }
    s->found.cuts += counts;
    free(children);
}

static void try_prefixes(search *s, int32_t kind, const int32_t *order)
{
    const oracle *o = s->o;
    real *left = tallies_new(o, 1);
    real *suffixes = tallies_new(o, s->groups + 1);
    for (int32_t i = s->groups - 1; i >= 0; i--) {
        s->branches[i] = 1;
        tally_sum(o, tally_at(o, suffixes, i), tally_at(o, suffixes, i + 1), group(s, order[i]));
    }
    for (int32_t i = 0; i + 1 < s->groups; i++) {
        s->branches[order[i]] = 0;
        tally_sum(o, left, left, group(s, order[i]));
        try_cut(s, kind, left, tally_at(o, suffixes, i + 1));
    }
    free(suffixes);
    free(left);
}

/* Tries the groups as s->branches divides them. */
static void try_division(search *s, int32_t kind)
{
    real *sides = tallies_new(s->o, 2);
    for (int32_t g = 0; g < s->groups; g++) {
        real *side = tally_at(s->o, sides, s->branches[g]);
        tally_sum(s->o, side, side, group(s, g));
    }
    try_cut(s, kind, sides, tally_at(s->o, sides, 1));
    free(sides);
}

static void try_thresholds(search *s)
{
    int32_t *order = zeroed(s->groups, sizeof *order);
    for (int32_t g = 0; g < s->groups; g++)
        order[g] = g;
    try_prefixes(s, DT_NODE_THRESHOLD, order);
    free(order);
}

/* An insertion sort, which keeps tied levels in the order of their numbers. */
static void try_levels_by_mean(search *s, int32_t class_index)
{
    int32_t *order = zeroed(s->groups, sizeof *order);
    for (int32_t g = 0; g < s->groups; g++) {
        int32_t place = g;
        for (; place > 0; place--) {
            const real *before = group(s, order[place - 1]);
            if (!mean_clearly_less(s->o, s->node, group(s, g), before, class_index))
                break;
            order[place] = order[place - 1];
        }
        order[place] = g;
    }
    try_prefixes(s, DT_NODE_LEVELS, order);
    free(order);
}

static void try_every_partition(search *s)
{
    int32_t all_left = s->groups ? (1 << (s->groups - 1)) - 1 : 0;
    for (int32_t digits = 0; digits < all_left; digits++) {
        s->branches[0] = 0;
        for (int32_t g = 1; g < s->groups; g++)
            s->branches[g] = !((digits >> (g - 1)) & 1);
        try_division(s, DT_NODE_LEVELS);
    }
}

static void try_heaviest_classes(search *s)
{
    int32_t classes = s->o->data->classes;
    real *votes = zeroed(classes, sizeof *votes);
    memcpy(votes, s->node->tally + VOTES, (size_t)classes * sizeof *votes);
    for (int32_t turn = 0; turn < MOST_ORDERING_CLASSES; turn++) {
        int32_t heaviest = 0;
        for (int32_t k = 1; k < classes; k++)
            if (clearly_less(votes[heaviest], votes[k]))
                heaviest = k;
        if (votes[heaviest] == 0)
            break;
        votes[heaviest] = 0;
        try_levels_by_mean(s, heaviest);
    }
    free(votes);
}

/* The group that the pool of small groups must join, or -1 if it can stand alone. */
static int32_t pool_host(const search *s, int32_t count)
{
    real *pool = tallies_new(s->o, 1);
    real least = INFINITY;
    for (int32_t g = 0; g < count; g++)
        if (too_small(&s->o->rules, group(s, g)))
            tally_sum(s->o, pool, pool, group(s, g));
        else
            least = fminl(least, group(s, g)[WEIGHT]);
    int32_t host = -1;
    if (too_small(&s->o->rules, pool))
        for (int32_t g = 0; g < count; g++)
            if (!too_small(&s->o->rules, group(s, g)) && !clearly_less(least, group(s, g)[WEIGHT]))
                host = g;
    free(pool);
    return host;
}

static void try_multiway(search *s)
{
    int32_t count = s->groups + (s->missing[ROWS] > 0);
    int32_t host = pool_host(s, count);
    real *children = tallies_new(s->o, count + 1);
    int32_t branches = 0;
    int32_t pool_branch = -1;
    for (int32_t g = 0; g < count; g++) {
        bool pooled = g == host || too_small(&s->o->rules, group(s, g));
        if (pooled && pool_branch < 0)
            pool_branch = branches++;
        s->branches[g] = pooled ? pool_branch : branches++;
        real *child = tally_at(s->o, children, s->branches[g]);
        tally_sum(s->o, child, child, group(s, g));
    }
    s->found.cuts = try_candidate(s, DT_NODE_LEVELS, children, branches);
    free(children);
}

static void try_binary(search *s)
{
    int32_t classes = s->o->data->classes;
    if (!s->levels)
        try_thresholds(s);
    else if (classes <= 2)
        try_levels_by_mean(s, 1);
    else if (s->groups <= MOST_PARTITIONED_LEVELS)
        try_every_partition(s);
    else
        try_heaviest_classes(s);

    /* Present against missing. With the missing rows on the left too, it has an empty child. */
    memset(s->branches, 0, (size_t)s->groups * sizeof *s->branches);
    try_division(s, s->levels ? DT_NODE_LEVELS : DT_NODE_PRESENCE);
}

oracle_scan oracle_scan_feature(const oracle *o, const oracle_node *node, int32_t feature,
                                real wanted_gain)
{
    search s = {.o = o, .node = node, .feature = feature, .levels = o->data->levels[feature]};
    s.wanted_gain = wanted_gain;
    s.found.best_gain = -INFINITY;
    make_groups(&s);
    if (s.levels && o->rules.multiway)
        try_multiway(&s);
    else
        try_binary(&s);
    free(s.values);
    free(s.branches);
    free(s.tallies);
    return s.found;
}
