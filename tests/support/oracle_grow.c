/* The oracle's growth and its predictions. It always grows best-first: with no limit on leaves,
 * the order makes no difference. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/random.h"
#include "oracle.h"

static real share_of_total(const oracle *o, const oracle_node *node)
{
    return node->tally[WEIGHT] / o->nodes[0].tally[WEIGHT];
}

static real decrease(const oracle *o, const oracle_node *node)
{
    return node->split.gain * share_of_total(o, node);
}

static real decrease_tolerance(const oracle *o, const oracle_node *node)
{
    return ORACLE_TOLERANCE * node->impurity * share_of_total(o, node);
}

/* Chooses the node's split, and returns whether it is worth making. */
static bool plan_split(const oracle *o, oracle_node *node)
{
    const oracle_rules *rules = &o->rules;
    bool pure = true;
    for (int32_t i = 0; i < node->row_count; i++)
        pure &= o->data->targets[node->rows[i]] == node->centre;
    if (pure || node->depth >= rules->max_depth || node->row_count < rules->min_split_rows ||
        (rules->c45 && clearly_less(node->tally[WEIGHT], 4)))
        return false;
    node->split = oracle_choose(o, node);
    return node->split.kind != DT_NODE_LEAF &&
           decrease(o, node) >= rules->min_decrease - decrease_tolerance(o, node);
}

static int32_t branch_of(const oracle_split *split, double value)
{
    if (isnan(value))
        return split->missing_branch;
    if (split->kind == DT_NODE_LEVELS)
        return split->level_branches[(int32_t)value];
    return split->kind == DT_NODE_THRESHOLD && value > split->below;
}

real oracle_estimate(const oracle_node *node)
{
    return fminl(node->highest, fmaxl(node->lowest, node->mean));
}

static void bound_children(oracle_node *lower, oracle_node *upper)
{
    real middle = (oracle_estimate(lower) + oracle_estimate(upper)) / 2;
    lower->highest = middle;
    upper->lowest = middle;
}

static void add_children(oracle *o, int32_t index)
{
    oracle_node *node = &o->nodes[index];
    const oracle_split *split = &node->split;
    const double *column = table_column(o->data, split->feature);
    node->first_child = o->node_count;
    o->node_count += split->branches;
    oracle_node *children = &o->nodes[node->first_child];

    for (int32_t i = 0; i < node->row_count; i++)
        children[branch_of(split, column[node->rows[i]])].row_count++;
    for (int32_t b = 0; b < split->branches; b++)
        children[b] = (oracle_node){.parent = index,
                                    .depth = node->depth + 1,
                                    .seed = dti_child_seed(node->seed, b),
                                    .rows = zeroed(children[b].row_count, sizeof(int32_t)),
                                    .lowest = node->lowest,
                                    .highest = node->highest};
    for (int32_t i = 0; i < node->row_count; i++) {
        oracle_node *child = &children[branch_of(split, column[node->rows[i]])];
        child->rows[child->row_count++] = node->rows[i];
    }
    for (int32_t b = 0; b < split->branches; b++)
        oracle_measure(o, &children[b]);

    int32_t direction = o->rules.directions[split->feature];
    if (split->kind == DT_NODE_THRESHOLD && direction != 0)
        bound_children(&children[direction < 0], &children[direction > 0]);
}

static void add_root(oracle *o)
{
    oracle_node *root = &o->nodes[o->node_count++];
    *root = (oracle_node){
        .parent = -1, .seed = o->rules.seed, .lowest = -INFINITY, .highest = INFINITY};
    root->rows = zeroed(o->data->rows, sizeof(int32_t));
    for (int32_t row = 0; row < o->data->rows; row++)
        if (o->weights[row] > 0)
            root->rows[root->row_count++] = row;
    oracle_measure(o, root);
}

/* The place of the next node to split, among those waiting from left to right. */
static int32_t next_waiting(const oracle *o, const int32_t *waiting, int32_t count)
{
    const oracle_node *best = &o->nodes[waiting[0]];
    for (int32_t i = 1; i < count; i++)
        if (decrease(o, &o->nodes[waiting[i]]) > decrease(o, best))
            best = &o->nodes[waiting[i]];
    int32_t place = 0;
    while (decrease(o, &o->nodes[waiting[place]]) < decrease(o, best) - decrease_tolerance(o, best))
        place++;
    return place;
}

oracle oracle_grow(const table *data, const char *settings)
{
    oracle o = {.data = data, .nodes = zeroed(2 * (int64_t)data->rows, sizeof(oracle_node))};
    oracle_read_settings(&o, settings);
    add_root(&o);

    int32_t *waiting = zeroed(data->rows, sizeof *waiting);
    int32_t count = plan_split(&o, &o.nodes[0]);
    for (int32_t leaves = 1; count > 0 && leaves < o.rules.max_leaves;) {
        int32_t place = next_waiting(&o, waiting, count);
        int32_t index = waiting[place];
        memmove(&waiting[place], &waiting[place + 1], (size_t)(--count - place) * sizeof *waiting);
        int32_t branches = o.nodes[index].split.branches;
        if (leaves + branches - 1 > o.rules.max_leaves)
            continue;
        leaves += branches - 1;
        add_children(&o, index);
        for (int32_t child = o.node_count - 1; child >= o.nodes[index].first_child; child--)
            if (plan_split(&o, &o.nodes[child])) {
                size_t later = (size_t)(count++ - place);
                memmove(&waiting[place + 1], &waiting[place], later * sizeof *waiting);
                waiting[place] = child;
            }
    }
    free(waiting);
    if (o.rules.prune)
        oracle_prune(&o);
    return o;
}

void oracle_free(oracle *o)
{
    for (int32_t i = 0; i < o->node_count; i++) {
        free(o->nodes[i].rows);
        free(o->nodes[i].tally);
        free(o->nodes[i].split.level_branches);
    }
    free(o->nodes);
    free(o->weights);
    free(o->rules.directions);
    free(o->rules.left_out);
}

static int32_t monotonic_class(const oracle *o, const oracle_node *node)
{
    real second = oracle_estimate(node);
    bool tied = !clearly_less(1 - second, second) && !clearly_less(second, 1 - second);
    if (tied && !o->rules.first_class_wins)
        second = o->nodes[0].mean;
    return clearly_less(1 - second, second);
}

int32_t oracle_class(const oracle *o, const oracle_node *node)
{
    if (o->rules.monotonic)
        return monotonic_class(o, node);
    int32_t classes = o->data->classes;
    bool *beaten = zeroed(classes, sizeof *beaten);
    for (;; node = &o->nodes[node->parent]) {
        const real *votes = node->tally + VOTES;
        real most = 0;
        for (int32_t k = 0; k < classes; k++)
            most = beaten[k] ? most : fmaxl(most, votes[k]);
        for (int32_t k = 0; k < classes; k++)
            beaten[k] |= clearly_less(votes[k], most);
        if (node->parent < 0 || o->rules.first_class_wins)
            break;
    }
    int32_t lowest = 0;
    while (beaten[lowest])
        lowest++;
    free(beaten);
    return lowest;
}
