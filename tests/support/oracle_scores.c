/* The oracle's tallies, impurities and gains. Each is written so that its error is small beside
 * the node's impurity, however lopsided the weights or large the targets. */
#include <math.h>
#include <stdlib.h>

#include "oracle.h"

real *tallies_new(const oracle *o, int32_t count)
{
    return zeroed((int64_t)count * (VOTES + o->data->classes), sizeof(real));
}

real *tally_at(const oracle *o, real *tallies, int32_t index)
{
    return tallies + (ptrdiff_t)index * (VOTES + o->data->classes);
}

void tally_add_row(const oracle *o, const oracle_node *node, real *tally, int32_t row)
{
    real target = o->data->targets[row];
    tally[ROWS] += 1;
    tally[WEIGHT] += o->weights[row];
    tally[POSITIVES] += target > 0;
    tally[OFFSET] += o->weights[row] * (target - node->centre);
    if (o->data->classes)
        tally[VOTES + (int32_t)o->data->targets[row]] += o->weights[row];
}

void tally_sum(const oracle *o, real *out, const real *a, const real *b)
{
    for (int32_t i = 0; i < VOTES + o->data->classes; i++)
        out[i] = a[i] + b[i];
}

static real mean_offset(const real *tally)
{
    return tally[OFFSET] / tally[WEIGHT];
}

bool clearly_less(real a, real b)
{
    return a < b - ORACLE_TOLERANCE * b;
}

bool mean_clearly_less(const oracle *o, const oracle_node *node, const real *a, const real *b,
                       int32_t class_index)
{
    if (o->data->classes)
        return clearly_less(a[VOTES + class_index] / a[WEIGHT], b[VOTES + class_index] / b[WEIGHT]);
    return mean_offset(a) < mean_offset(b) - ORACLE_TOLERANCE * node->deviation;
}

/* One less the heaviest share would cancel, so that share's rest is summed from the others. */
static real mix(const real *weights, int32_t count, bool gini)
{
    int32_t heaviest = 0;
    for (int32_t k = 1; k < count; k++)
        if (weights[k] > weights[heaviest])
            heaviest = k;
    real others = 0;
    for (int32_t k = 0; k < count; k++)
        others += k == heaviest ? 0 : weights[k];

    real total = others + weights[heaviest];
    real sum = 0;
    for (int32_t k = 0; k < count; k++) {
        if (weights[k] == 0)
            continue;
        real share = weights[k] / total;
        real rest = k == heaviest ? others / total : 1 - share;
        if (gini)
            sum += share * rest;
        else
            sum -= share * (k == heaviest ? log1pl(-rest) : logl(share));
    }
    return gini ? sum : sum / logl(2);
}

/* (1 + r) ln(1 + r) - r, by its series where the two terms would cancel. */
static real relative_deviance(real r)
{
    if (r <= -1)
        return 1;
    if (fabsl(r) > 0.01L)
        return (1 + r) * log1pl(r) - r;
    real sum = 0;
    real power = r * r;
    for (int n = 2; n < 14; n++) {
        sum += power / (n * (n - 1));
        power *= -r;
    }
    return sum;
}

/* The loss of a target that lies this far from the node's centre, when the mean is predicted. */
static real loss(const oracle *o, const oracle_node *node, real offset)
{
    real distance = offset - mean_offset(node->tally);
    if (o->rules.criterion == SQUARED_ERROR || distance == 0)
        return distance * distance;
    return node->mean * relative_deviance(distance / node->mean);
}

void oracle_measure(const oracle *o, oracle_node *node)
{
    const table *data = o->data;
    int32_t heaviest = node->rows[0];
    for (int32_t i = 0; i < node->row_count; i++)
        if (o->weights[node->rows[i]] > o->weights[heaviest])
            heaviest = node->rows[i];
    node->centre = data->targets[heaviest];
    node->tally = tallies_new(o, 1);
    for (int32_t i = 0; i < node->row_count; i++)
        tally_add_row(o, node, node->tally, node->rows[i]);

    node->mean = node->centre + mean_offset(node->tally);
    if (data->classes) {
        node->impurity = mix(node->tally + VOTES, data->classes, o->rules.criterion == GINI);
        return;
    }
    real variance = 0;
    for (int32_t i = 0; i < node->row_count; i++) {
        real share = o->weights[node->rows[i]] / node->tally[WEIGHT];
        real offset = data->targets[node->rows[i]] - node->centre;
        real distance = offset - mean_offset(node->tally);
        variance += share * distance * distance;
        node->impurity += share * loss(o, node, offset);
    }
    node->deviation = sqrtl(variance);
}

/* In regression, the impurity that a split removes is that of its children's means. */
real oracle_gain(const oracle *o, const oracle_node *node, real *children, int32_t count)
{
    int32_t classes = o->data->classes;
    real gain = classes ? node->impurity : 0;
    for (int32_t i = 0; i < count; i++) {
        const real *child = tally_at(o, children, i);
        real share = child[WEIGHT] / node->tally[WEIGHT];
        if (classes)
            gain -= share * mix(child + VOTES, classes, o->rules.criterion == GINI);
        else
            gain += share * loss(o, node, mean_offset(child));
    }
    return gain;
}

real oracle_information(const oracle *o, real *children, int32_t count)
{
    real *weights = zeroed(count, sizeof *weights);
    for (int32_t i = 0; i < count; i++)
        weights[i] = tally_at(o, children, i)[WEIGHT];
    real information = mix(weights, count, false);
    free(weights);
    return information;
}
