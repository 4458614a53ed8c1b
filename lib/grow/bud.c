#include "grow/bud.h"

#include "grow/index.h"

#include <math.h>

dti_grown *dti_new_nodes(const dti_growth *growth, int32_t count, const dti_worker *worker)
{
    dti_store *store = &growth->stores[worker->index];
    int32_t width = DTI_MAX(growth->training->rules.classes, 1);
    dti_grown *nodes =
        dti_scratch(&store->arena, count, sizeof *nodes + (size_t)width * sizeof(double));
    if (dti_stopped(worker))
        return NULL;
    double *observed = memset(nodes + count, 0, (size_t)count * (size_t)width * sizeof *observed);
    for (int64_t i = 0; i < count; i++)
        nodes[i] = (dti_grown){.node.feature = -1, .observed = observed + i * width};
    store->nodes += count;
    return nodes;
}

dti_bud *dti_new_bud(const dti_growth *growth, dti_grown *grown, const dti_worker *worker)
{
    dti_store *store = &growth->stores[worker->index];
    dti_bud *bud = store->spare_buds ? store->spare_buds : DTI_SCRATCH(&store->arena, dti_bud, 1);
    if (dti_stopped(worker))
        return NULL;
    if (bud == store->spare_buds)
        store->spare_buds = bud->next;
    bud->next = NULL;
    bud->growth = growth;
    bud->grown = grown;
    bud->histogram = NULL;
    bud->table_owner = NULL;
    return bud;
}

void dti_drop_bud(dti_bud *bud, const dti_worker *worker)
{
    dti_store *store = &bud->growth->stores[worker->index];
    dti_drop_index(bud, worker);
    bud->next = store->spare_buds;
    store->spare_buds = bud;
}

bool dti_may_split(const dti_bud *bud)
{
    const dti_training *training = bud->growth->training;
    const uint16_t *labels = training->samples.labels;
    return bud->depth < bud->growth->settings->max_depth &&
           bud->count >= training->min_split_rows &&
           (!labels || labels[bud->begin] != labels[bud->begin + bud->count - 1]);
}

/* Targets too close together to square are all near zero, so they can be scaled up exactly. */
static void magnify_targets(dti_bud *bud, const dti_samples *samples)
{
    double largest = 0;
    for (int32_t position = 0; position < samples->count; position++)
        largest = DTI_MAX(largest, fabs(samples->targets[position]));
    double scale = dti_power_of_two(-dti_exponent(largest));
    for (int32_t position = 0; position < samples->count; position++)
        samples->targets[position] *= scale;
    bud->target_unit /= scale;
    bud->frame.words = 0;
}

bool dti_describe_bud(dti_bud *bud, dti_summary *node, dti_worker *worker)
{
    const dti_rules *rules = &bud->growth->training->rules;
    dti_samples samples = dti_bud_samples(bud);
    dti_summarize(node, &samples, rules->criterion, rules->classes, worker);
    if (samples.targets && !node->pure && node->variance < DTI_LEAST_VARIANCE) {
        magnify_targets(bud, &samples);
        dti_summarize(node, &samples, rules->criterion, rules->classes, worker);
    }
    if (dti_stopped(worker))
        return false;
    dti_grown *grown = bud->grown;
    grown->node.rows = bud->count;
    grown->node.weight = node->weight;
    grown->node.impurity = dti_in_true_units(bud, node->impurity);
    if (samples.targets)
        grown->observed[0] = node->mean * bud->target_unit;
    for (int32_t slot = 0; slot < node->shape.slots; slot++)
        grown->observed[dti_slot_class(node, slot)] = node->slot_weight[slot];

    if (node->pure || !dti_may_split(bud) ||
        (rules->c45 && !dti_reaches(node->weight, 2 * DTI_C45_BRANCH_WEIGHT)))
        return false;
    if (dti_prepare_scoring(node, &bud->frame, worker) && bud->histogram)
        dti_drop_index(bud, worker); /* it was counted in the old units */
    return !dti_stopped(worker);
}
