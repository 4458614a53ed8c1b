#include "sorted/sweep.h"

#include <float.h>

/* Floats count exactly up to here. */
#define EXACT_FLOAT_COUNT (1 << 24)

static float weight_of(const dti_sweep *sweep, const dti_summary *node, const int64_t *cell)
{
    return (float)(dti_cell_mass(node->shape.words, &node->frame, cell) * sweep->gauge.mass_scale);
}

static void weigh_rows(dti_sweep *sweep, const dti_summary *node, bool weighted, dti_worker *worker)
{
    const dti_samples *samples = &node->samples;
    float *weights = weighted ? DTI_SCRATCH(worker, float, samples->count) : NULL;
    float *deviations = samples->targets ? DTI_SCRATCH(worker, float, samples->count) : NULL;
    if (dti_stopped(worker))
        return;
    double scale = node->frame.weight_scale * sweep->gauge.mass_scale;
    for (int32_t i = 0; weights && i < samples->count; i++)
        weights[i] = (float)(dti_weight_at(samples, i) * scale);
    for (int32_t i = 0; deviations && i < samples->count; i++) {
        double deviation = (samples->targets[i] - node->frame.centre) - node->offset;
        deviations[i] =
            (float)(dti_weight_at(samples, i) * scale * deviation * sweep->gauge.target_scale);
    }
    sweep->weights = weights;
    sweep->deviations = deviations;
}

void dti_prepare_sweep(dti_sweep *sweep, const dti_contest *contest, dti_worker *worker)
{
    const dti_summary *node = contest->node;
    int32_t rows = node->samples.count;
    bool weighted =
        node->samples.weights || rows > EXACT_FLOAT_COUNT || node->criterion == DTI_POISSON;
    float slack = weighted ? (2 + (float)rows * FLT_EPSILON) * FLT_EPSILON : 0;
    sweep->gauge = dti_gauge_for(node, slack);
    double scale = sweep->gauge.mass_scale;
    sweep->rows = rows;
    sweep->min_rows = contest->rules->min_leaf_rows;
    /* Without weights, the limit on rows is one on weight. */
    double min_mass = DTI_MAX(contest->min_cut_mass, weighted ? 0 : sweep->min_rows);
    sweep->min_weight = (float)(min_mass * scale) - 2 * slack;
    sweep->row_weight = (float)scale;
    sweep->slots = node->shape.slots;
    sweep->slot_end = node->slot_end;
    float *slot_weight = DTI_SCRATCH(worker, float, sweep->slots);
    weigh_rows(sweep, node, weighted, worker);
    for (int32_t slot = 0; slot < sweep->slots && !dti_stopped(worker); slot++)
        slot_weight[slot] =
            weight_of(sweep, node, node->total + (int64_t)(1 + slot) * node->shape.words);
    sweep->slot_weight = slot_weight;
}

dti_head_start *dti_new_head_start(const dti_sweep *sweep, dti_worker *worker)
{
    size_t size = sizeof(dti_head_start) + (size_t)sweep->slots * sizeof(float[DTI_LANES]);
    dti_head_start *start = dti_scratch(worker, 1, size);
    return dti_stopped(worker) ? NULL : memset(start, 0, size);
}

void dti_set_head_start(dti_head_start *start, int32_t lane, const dti_sweep *sweep,
                        const dti_summary *node, const int64_t *tally)
{
    int64_t words = node->shape.words;
    start->rows[lane] = dti_cell_rows(node->shape.words, &node->frame, tally);
    start->weight[lane] = weight_of(sweep, node, tally);
    if (sweep->deviations && start->rows[lane] > 0)
        start->deviations[lane] =
            (float)(start->weight[lane] * dti_tally_mean(node->shape, node, tally, 0) *
                    sweep->gauge.target_scale);
    for (int32_t slot = 0; slot < sweep->slots; slot++)
        start->slots[slot][lane] = weight_of(sweep, node, tally + (1 + slot) * words);
}

void dti_rate_lists(dti_lists *lists, const dti_sweep *sweep, dti_isa isa, dti_worker *worker)
{
    lists->ratings = DTI_SCRATCH(worker, float, (int64_t)lists->lines *DTI_LANES);
    dti_worker scope = *worker;
    float *sums = DTI_SCRATCH(&scope, float, 2 * (int64_t)sweep->slots * DTI_LANES);
    dti_sweep_fn *kernel = DTI_PICK_KERNEL(dti_sweep_lists, isa);
    if (!dti_stopped(worker))
        kernel(sweep, lists, sums);
}
