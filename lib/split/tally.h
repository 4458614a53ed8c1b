/* Statistics of a set of rows, as integers. Integer sums do not depend on their order and can be
 * subtracted exactly, so every path and every thread count arrives at the same gains.
 *
 * A cell sums some rows in 1, 2 or 4 words:
 *
 *   classes, no weights   rows
 *   classes, weights      weight, detail
 *   regression            weight, detail, sum of w (y - centre), sum of w (y - centre)^2
 *
 * The detail word has the row count in its low bits, and above them up to 40 further bits of the
 * weight. The squares only serve bounds, so they are rounded up; under Poisson their low bits count
 * the targets above zero.
 *
 * A tally is a cell for all its rows, then one for each class present in the node (each slot).
 * A frame fixes the units. A node keeps its parent's, so that histograms can be subtracted, until
 * its sums have become so much smaller that new units would be clearly more precise. */
#ifndef DTREE_SPLIT_TALLY_H
#define DTREE_SPLIT_TALLY_H

#include "split/samples.h"

enum dti_word { DTI_WEIGHT, DTI_DETAIL, DTI_SUM, DTI_SQUARES, DTI_MOST_WORDS };

/* Every scale is a power of two. */
typedef struct dti_frame {
    int32_t words;      /* in a cell; 0 before the root */
    int32_t count_bits; /* enough for any row count in this frame */
    int32_t sign_bits;  /* count_bits under Poisson, otherwise 0 */
    double weight_scale, fine_scale, fine_unit;
    double centre, sum_scale, square_scale;
} dti_frame;

/* A tally's shape. Hot loops take it as a constant, and so are compiled for the common shapes. */
typedef struct dti_shape {
    int32_t words, slots;
} dti_shape;

static inline int32_t dti_tally_length(dti_shape shape)
{
    return shape.words * (1 + shape.slots);
}

/* Calls function(shape, ...) with a constant shape where there is one. */
#define DTI_WITH_SHAPE(shape, function, ...)                                                       \
    ((shape).words == 4   ? function((dti_shape){4, 0}, __VA_ARGS__)                               \
     : (shape).words == 2 ? function((dti_shape){2, (shape).slots}, __VA_ARGS__)                   \
     : (shape).slots == 2 ? function((dti_shape){1, 2}, __VA_ARGS__)                               \
                          : function((dti_shape){1, (shape).slots}, __VA_ARGS__))

/* The cell of one row. The weight is rounded up and the sum toward zero, so that no rounding can
 * make a set's mean more extreme than its targets. */
DTI_INLINE void dti_row_cell(int32_t words, const dti_frame *frame, const dti_samples *samples,
                             int32_t position, int64_t cell[DTI_MOST_WORDS])
{
    cell[DTI_WEIGHT] = cell[DTI_DETAIL] = 1;
    if (words == 1)
        return;
    double weight = 1;
    if (samples->weights) {
        weight = samples->weights[position] * frame->weight_scale;
        cell[DTI_WEIGHT] = (int64_t)weight;
        double rest = (weight - (double)cell[DTI_WEIGHT]) * frame->fine_scale;
        int64_t fine = (int64_t)rest;
        cell[DTI_DETAIL] += (fine + ((double)fine < rest)) << frame->count_bits;
    }
    if (words == 2 || !samples->targets)
        return;
    double target = samples->targets[position];
    double deviation = target - frame->centre;
    double sum = weight * deviation * frame->sum_scale;
    cell[DTI_SUM] = (int64_t)sum;
    cell[DTI_SQUARES] = ((int64_t)(sum * (deviation * frame->square_scale)) + 1)
                        << frame->sign_bits;
    cell[DTI_SQUARES] += frame->sign_bits > 0 && target > 0;
}

DTI_INLINE void dti_add_words(int64_t *restrict sum, const int64_t *restrict term, int32_t count)
{
#pragma GCC unroll 4
    for (int32_t word = 0; word < count; word++)
        sum[word] += term[word];
}

DTI_INLINE void dti_subtract_words(int64_t *difference, const int64_t *whole, const int64_t *part,
                                   int32_t count)
{
    for (int32_t word = 0; word < count; word++)
        difference[word] = whole[word] - part[word];
}

DTI_INLINE int32_t dti_cell_rows(int32_t words, const dti_frame *frame, const int64_t *cell)
{
    if (words == 1)
        return (int32_t)cell[DTI_WEIGHT];
    return (int32_t)(cell[DTI_DETAIL] & (((int64_t)1 << frame->count_bits) - 1));
}

/* In the frame's units: a weight times weight_scale. Such a weight is called a mass. */
DTI_INLINE double dti_cell_mass(int32_t words, const dti_frame *frame, const int64_t *cell)
{
    if (words == 1)
        return (double)cell[DTI_WEIGHT];
    return (double)cell[DTI_WEIGHT] +
           (double)(cell[DTI_DETAIL] >> frame->count_bits) * frame->fine_unit;
}

static inline bool dti_cell_has_positive_target(const dti_frame *frame, const int64_t *cell)
{
    return (cell[DTI_SQUARES] & (((int64_t)1 << frame->sign_bits) - 1)) != 0;
}

#endif
