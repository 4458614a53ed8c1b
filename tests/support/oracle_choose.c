/* The oracle's choice among the features at one node. */
#include <math.h>
#include <stdlib.h>

#include "core/random.h"
#include "oracle.h"

/* What one feature puts forward. A score of minus infinity is out of the running. */
typedef struct offer {
    real gain;    /* its best, less the penalty */
    real penalty; /* c45's, for having many cuts to choose from */
    real score;
} offer;

static offer make_offer(const oracle *o, const oracle_node *node, int32_t feature)
{
    oracle_scan scan = oracle_scan_feature(o, node, feature, INFINITY);
    offer made = {scan.best_gain, 0, scan.best_gain};
    if (scan.cuts && o->rules.c45 && o->rules.criterion != GINI && !o->data->levels[feature]) {
        made.penalty = log2l(scan.cuts) / node->tally[WEIGHT];
        made.gain -= made.penalty;
        made.score = made.gain > ORACLE_TOLERANCE * node->impurity ? made.gain : -INFINITY;
    }
    return made;
}

/* The feature's first candidate that ties with this gain. */
static oracle_split first_tied(const oracle *o, const oracle_node *node, int32_t feature,
                               const offer *made, real gain)
{
    real wanted = gain + made->penalty - ORACLE_TOLERANCE * node->impurity;
    return oracle_scan_feature(o, node, feature, wanted).first;
}

static void score_by_ratio(const oracle *o, const oracle_node *node, offer *offers)
{
    real sum = 0;
    int32_t count = 0;
    for (int32_t f = 0; f < o->data->features; f++)
        if (isfinite(offers[f].score) && !o->rules.left_out[f]) {
            sum += offers[f].gain;
            count++;
        }
    for (int32_t f = 0; f < o->data->features; f++) {
        offer *made = &offers[f];
        if (!isfinite(made->score) || count == 0 || made->gain < sum / count - 0.001L) {
            made->score = -INFINITY;
            continue;
        }
        oracle_split split = first_tied(o, node, f, made, made->gain);
        made->score = (split.gain - made->penalty) / split.information;
        free(split.level_branches);
    }
}

static oracle_split choose_among(const oracle *o, const oracle_node *node, offer *offers)
{
    const oracle_split none = {.kind = DT_NODE_LEAF};
    bool by_ratio = o->rules.criterion == GAIN_RATIO;
    if (by_ratio)
        score_by_ratio(o, node, offers);
    real best = -INFINITY;
    for (int32_t f = 0; f < o->data->features; f++)
        best = fmaxl(best, offers[f].score);
    if (!isfinite(best))
        return none;

    real tolerance = ORACLE_TOLERANCE * node->impurity;
    int32_t winner = 0;
    while (offers[winner].score < best - (by_ratio ? ORACLE_TOLERANCE : tolerance))
        winner++;
    if (o->rules.c45 && offers[winner].gain <= tolerance)
        return none;
    return first_tied(o, node, winner, &offers[winner], by_ratio ? offers[winner].gain : best);
}

static int32_t place_in_shuffle(const oracle *o, const oracle_node *node, int32_t feature)
{
    int32_t place = 0;
    for (int32_t other = 0; other < o->data->features; other++)
        place += dti_feature_draw(node->seed, other) < dti_feature_draw(node->seed, feature);
    return place;
}

oracle_split oracle_choose(const oracle *o, const oracle_node *node)
{
    int32_t features = o->data->features;
    int32_t batch_size = o->rules.features_per_search;
    offer *offers = zeroed(features, sizeof *offers);
    oracle_split split = {.kind = DT_NODE_LEAF};
    for (int32_t batch = 0; batch * batch_size < features && split.kind == DT_NODE_LEAF; batch++) {
        for (int32_t f = 0; f < features; f++)
            offers[f] = place_in_shuffle(o, node, f) / batch_size == batch
                            ? make_offer(o, node, f)
                            : (offer){.score = -INFINITY};
        split = choose_among(o, node, offers);
    }
    free(offers);
    return split;
}
