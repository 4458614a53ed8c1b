#include "split/summary.h"

#include <math.h>

/* A frame scales its node's totals to just under 2^62, and is kept while they stay above 2^54. */
#define TOTAL_BITS 61
#define SPARE_BITS 7
#define MOST_FINE_BITS 40

static void summarize_classes(dti_summary *node, int32_t classes, dti_worker *worker)
{
    const dti_samples *samples = &node->samples;
    node->slot_end = DTI_SCRATCH(worker, int32_t, classes);
    node->slot_weight = DTI_SCRATCH(worker, double, classes);
    node->slot_of = DTI_SCRATCH(worker, int32_t, classes);
    if (dti_stopped(worker))
        return;
    int32_t slots = 0;
    dti_sum weight = {0};
    for (int32_t begin = 0; begin < samples->count; begin = node->slot_end[slots++]) {
        node->slot_of[samples->labels[begin]] = slots;
        node->slot_end[slots] = dti_class_end(samples, begin);
        node->slot_weight[slots] = dti_weight_between(samples, begin, node->slot_end[slots]);
        dti_sum_add(&weight, node->slot_weight[slots]);
    }
    node->shape = (dti_shape){samples->weights ? 2 : 1, slots};
    node->weight = dti_sum_value(weight);
    node->pure = slots == 1;
    node->impurity = dti_class_impurity(node->criterion, node->slot_weight, slots, node->weight);
}

/* The heaviest row's target is near the mean, so deviations from it lose no precision. */
static double anchor_target(const dti_samples *samples)
{
    int32_t heaviest = 0;
    for (int32_t position = 1; samples->weights && position < samples->count; position++)
        if (samples->weights[position] > samples->weights[heaviest])
            heaviest = position;
    return samples->targets[heaviest];
}

static double sum_deviations(const dti_samples *samples, double scale, double anchor, bool *varies)
{
    dti_sum sum = {0};
    uint64_t bits = 0;
    for (int32_t first = 0; first < samples->count; first += DTI_PLAIN_TERMS) {
        double part = 0;
        for (int32_t i = first; i < DTI_MIN(first + DTI_PLAIN_TERMS, samples->count); i++) {
            double deviation = samples->targets[i] - anchor;
            bits |= dti_bits_of(deviation);
            part += dti_weight_at(samples, i) * scale * deviation;
        }
        dti_sum_add(&sum, part);
    }
    *varies = bits << 1 != 0;
    return dti_sum_value(sum);
}

static double sum_deviance(const dti_summary *node, double scale, double anchor, double shift)
{
    dti_sum sum = {0};
    for (int32_t i = 0; i < node->samples.count; i++) {
        double deviation = (node->samples.targets[i] - anchor) - shift;
        dti_sum_add(&sum, dti_weight_at(&node->samples, i) * scale *
                              dti_divergence(DTI_POISSON, deviation, node->mean));
    }
    return dti_sum_value(sum);
}

static void summarize_targets(dti_summary *node)
{
    const dti_samples *samples = &node->samples;
    node->shape = (dti_shape){DTI_MOST_WORDS, 0};
    node->weight = dti_weight_between(samples, 0, samples->count);
    /* Scaled weights keep the products below from underflowing. */
    double scale = dti_power_of_two(-dti_exponent(node->weight));
    double total = node->weight * scale;
    double anchor = anchor_target(samples);
    bool varies = false;
    double shift = sum_deviations(samples, scale, anchor, &varies) / total;
    node->mean = anchor + shift;
    node->pure = !varies;
    if (node->pure)
        return;

    dti_sum squares = {0};
    double distance = 0;
    for (int32_t first = 0; first < samples->count; first += DTI_PLAIN_TERMS) {
        double squares_part = 0;
        double distance_part = 0;
        for (int32_t i = first; i < DTI_MIN(first + DTI_PLAIN_TERMS, samples->count); i++) {
            double deviation = (samples->targets[i] - anchor) - shift;
            double weighted = dti_weight_at(samples, i) * scale * deviation;
            distance_part += fabs(weighted);
            squares_part += weighted * deviation;
        }
        dti_sum_add(&squares, squares_part);
        distance += distance_part;
    }
    node->spread = distance / total;
    node->impurity = node->variance = dti_sum_value(squares) / total;
    if (node->criterion == DTI_POISSON && node->mean > 0)
        node->impurity = sum_deviance(node, scale, anchor, shift) / total;
}

void dti_summarize(dti_summary *node, const dti_samples *samples, int32_t criterion,
                   int32_t classes, dti_worker *worker)
{
    *node = (dti_summary){.samples = *samples, .criterion = criterion};
    if (samples->labels)
        summarize_classes(node, classes, worker);
    else
        summarize_targets(node);
}

/* The largest power of two that keeps `total` times it under 2^(bits + 1). */
static double scale_for(double total, int32_t bits)
{
    return dti_power_of_two(bits - dti_exponent(total));
}

static dti_frame ideal_frame(const dti_summary *node)
{
    dti_frame frame = {.words = node->shape.words, .weight_scale = 1};
    if (frame.words == 1)
        return frame;
    frame.count_bits = dti_exponent(node->samples.count) + 1;
    if (node->samples.weights) {
        int32_t fine_bits = DTI_MIN(62 - 2 * frame.count_bits, MOST_FINE_BITS);
        frame.weight_scale = dti_power_of_two(TOTAL_BITS - dti_exponent(node->weight));
        frame.fine_scale = dti_power_of_two(fine_bits);
        frame.fine_unit = dti_power_of_two(-fine_bits);
    }
    if (frame.words == 2)
        return frame;

    /* A round centre leaves round targets exact. It is within a spread of the mean, or else it is
     * the double nearest to the mean, and no target is nearer. Either way, deviations from it are
     * at most twice the spread on average, and their squares at most twice the variance. */
    double grid = dti_power_of_two(dti_exponent(node->spread));
    frame.centre = fabs(node->mean) < grid * 0x1p52 ? rint(node->mean / grid) * grid : node->mean;
    double mass = node->weight * frame.weight_scale;
    frame.sign_bits = node->criterion == DTI_POISSON ? frame.count_bits : 0;
    frame.sum_scale = scale_for(2 * node->spread * mass, TOTAL_BITS);

    frame.square_scale =
        scale_for(2 * node->variance * (mass * frame.sum_scale), TOTAL_BITS - 1 - frame.sign_bits);
    return frame;
}

static bool still_serves(const dti_frame *frame, const dti_frame *ideal)
{
    double slack = 1 << SPARE_BITS;
    return frame->words == ideal->words && frame->count_bits <= ideal->count_bits + SPARE_BITS &&
           frame->weight_scale * slack >= ideal->weight_scale &&
           frame->sum_scale * slack >=
               ideal->sum_scale * (ideal->weight_scale / frame->weight_scale);
}

DTI_INLINE void add_cells(int64_t *sum, int32_t words, dti_frame frame, dti_samples samples)
{
    int64_t total[DTI_MOST_WORDS] = {0};
    for (int32_t position = 0; position < samples.count; position++) {
        int64_t cell[DTI_MOST_WORDS] = {0};
        dti_row_cell(words, &frame, &samples, position, cell);
        dti_add_words(total, cell, words);
    }
    dti_add_words(sum, total, words);
}

static void add_rows(int64_t *sum, int32_t words, const dti_summary *node, int32_t begin,
                     int32_t end)
{
    if (words == 1)
        sum[DTI_WEIGHT] += end - begin;
    else if (words == 2)
        add_cells(sum, 2, node->frame, dti_slice(&node->samples, begin, end - begin));
    else
        add_cells(sum, DTI_MOST_WORDS, node->frame, dti_slice(&node->samples, begin, end - begin));
}

bool dti_prepare_scoring(dti_summary *node, dti_frame *frame, dti_worker *worker)
{
    dti_frame ideal = ideal_frame(node);
    bool replaced = !still_serves(frame, &ideal);
    if (replaced)
        *frame = ideal;
    node->frame = *frame;

    dti_shape shape = node->shape;
    node->total = DTI_SCRATCH(worker, int64_t, dti_tally_length(shape));
    node->slot_share = DTI_SCRATCH(worker, double, shape.slots);
    if (dti_stopped(worker))
        return replaced;
    memset(node->total, 0, (size_t)dti_tally_length(shape) * sizeof *node->total);
    if (shape.slots == 0)
        add_rows(node->total, shape.words, node, 0, node->samples.count);
    for (int64_t slot = 0; slot < shape.slots; slot++) {
        int64_t *cell = node->total + (1 + slot) * shape.words;
        add_rows(cell, shape.words, node, slot ? node->slot_end[slot - 1] : 0,
                 node->slot_end[slot]);
        dti_add_words(node->total, cell, shape.words);
    }
    node->mass = dti_cell_mass(shape.words, frame, node->total);
    if (shape.slots == 0)
        node->offset = dti_tally_mean(shape, node, node->total, 0);
    for (int32_t slot = 0; slot < shape.slots; slot++)
        node->slot_share[slot] = dti_tally_mean(shape, node, node->total, slot);
    /* No gain may exceed the impurity, even where a tally has rounded a minute weight up. */
    if (shape.words == 2)
        node->impurity = dti_class_impurity(node->criterion, node->slot_share, shape.slots, 1);
    return replaced;
}
