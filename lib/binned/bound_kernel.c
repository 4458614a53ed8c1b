/* Gains are convex in what lies left of the cut, so within a bin they are highest at a corner of
 * the region that the bin's rows can reach. Running sums are kept in double, and rated in float. */
#include "binned/bound.h"
#include "split/rating.h"

#include <math.h>

#define SLICES (DTI_LANES / DTI_WIDTH)

typedef double sum_line[DTI_LANES];

typedef union line {
    float lanes[DTI_LANES];
    vfloat slices[SLICES];
} line;

/* An amount before a bin, in it, and after it. */
typedef struct around {
    line before, inside, after;
} around;

typedef struct block_view {
    const dti_bounding *bounding;
    int32_t first_lane;
    int32_t bins;
    line *ratings;
    sum_line *before, *inside, *total; /* by slot */
} block_view;

static void read_masses(double *restrict masses, const block_view *block, int32_t label,
                        int64_t bin)
{
    const dti_histogram *histogram = block->bounding->histogram;
    const dti_frame frame = *histogram->frame;
    const int64_t *cells =
        dti_lane_cells(histogram, label, block->first_lane) + bin * DTI_LANES * frame.words;
    double scale = block->bounding->gauge.mass_scale;
    if (frame.words == 1)
        for (int64_t lane = 0; lane < DTI_LANES; lane++)
            masses[lane] = (int32_t)cells[lane] * scale;
    else if (frame.words == 2)
        for (int64_t lane = 0; lane < DTI_LANES; lane++)
            masses[lane] = dti_cell_mass(2, &frame, cells + 2 * lane) * scale;
    else
        for (int64_t lane = 0; lane < DTI_LANES; lane++)
            masses[lane] = dti_cell_mass(4, &frame, cells + 4 * lane) * scale;
}

/* Steps a running sum over one bin. */
DTI_INLINE void pass_bin(around *restrict out, double *restrict before,
                         const double *restrict inside, double total)
{
    for (int64_t lane = 0; lane < DTI_LANES; lane++) {
        out->before.lanes[lane] = (float)before[lane];
        out->inside.lanes[lane] = (float)inside[lane];
        before[lane] += inside[lane];
        out->after.lanes[lane] = (float)fabs(total - before[lane]);
    }
}

DTI_INLINE void raise_rating(const block_view *block, int32_t bin, int32_t slice, vfloat raw)
{
    vfloat rating = dti_finish_rating(&block->bounding->gauge, raw);
    vfloat *own = &block->ratings[bin].slices[slice];
    vfloat *top = &block->ratings[DTI_MISSING_BIN].slices[slice];
    *own = vmax(rating, *own);
    *top = vmax(rating, *top);
}

/* Each class is bounded by itself: its rows in the bin, and the others', go left or right whole. */
DTI_INLINE vfloat bound_class(int32_t criterion, const dti_gauge *gauge, const around *all,
                              const around *own, const dti_sides ends[2], vfloat others,
                              int32_t slice)
{
    vfloat left = all->before.slices[slice];
    vfloat right = all->after.slices[slice];
    vfloat before = own->before.slices[slice];
    vfloat inside = own->inside.slices[slice];
    vfloat after = own->after.slices[slice];
    dti_sides own_left = dti_sides_of(criterion, gauge, left + inside, right + others);
    dti_sides own_right = dti_sides_of(criterion, gauge, left + others, right + inside);
    return vmax(
        vmax(dti_class_term(criterion, &ends[0], before, inside + after) * ends[0].factor,
             dti_class_term(criterion, &own_right, before, inside + after) * own_right.factor),
        vmax(dti_class_term(criterion, &ends[1], before + inside, after) * ends[1].factor,
             dti_class_term(criterion, &own_left, before + inside, after) * own_left.factor));
}

DTI_INLINE void bound_class_bin(int32_t criterion, const block_view *block, int32_t bin,
                                double *all_before)
{
    const dti_summary *node = block->bounding->node;
    const dti_gauge *gauge = &block->bounding->gauge;
    sum_line all_inside = {0};
    for (int32_t slot = 0; slot < node->shape.slots; slot++) {
        read_masses(block->inside[slot], block, dti_slot_class(node, slot), bin);
        for (int64_t lane = 0; lane < DTI_LANES; lane++)
            all_inside[lane] += block->inside[slot][lane];
    }
    around all;
    pass_bin(&all, all_before, all_inside, node->mass * gauge->mass_scale);
    dti_sides ends[SLICES][2];
    for (int32_t slice = 0; slice < SLICES; slice++) {
        vfloat before = all.before.slices[slice];
        vfloat after = all.after.slices[slice];
        ends[slice][0] = dti_sides_of(criterion, gauge, before, all.inside.slices[slice] + after);
        ends[slice][1] = dti_sides_of(criterion, gauge, before + all.inside.slices[slice], after);
    }
    line raw = {{0}};
    for (int32_t slot = 0; slot < node->shape.slots; slot++) {
        around own;
        line others;
        pass_bin(&own, block->before[slot], block->inside[slot], block->total[slot][0]);
        for (int64_t lane = 0; lane < DTI_LANES; lane++)
            others.lanes[lane] = (float)(all_inside[lane] - block->inside[slot][lane]);
        for (int32_t slice = 0; slice < SLICES; slice++)
            raw.slices[slice] +=
                bound_class(criterion, gauge, &all, &own, ends[slice], others.slices[slice], slice);
    }
    for (int32_t slice = 0; slice < SLICES; slice++)
        raise_rating(block, bin, slice, raw.slices[slice]);
}

DTI_INLINE void bound_classes(int32_t criterion, const block_view *block, bool missing_left)
{
    const dti_summary *node = block->bounding->node;
    sum_line all_before = {0};
    for (int32_t slot = 0; slot < node->shape.slots; slot++) {
        const int64_t *cell = node->total + (int64_t)(1 + slot) * node->shape.words;
        block->total[slot][0] = dti_cell_mass(node->shape.words, &node->frame, cell) *
                                block->bounding->gauge.mass_scale;
        memset(block->before[slot], 0, sizeof(sum_line));
        if (missing_left)
            read_masses(block->before[slot], block, dti_slot_class(node, slot), DTI_MISSING_BIN);
        for (int64_t lane = 0; lane < DTI_LANES; lane++)
            all_before[lane] += block->before[slot][lane];
    }
    for (int32_t bin = 0; bin < block->bins; bin++)
        bound_class_bin(criterion, block, bin, all_before);
}

/* A bin's weight, and its sums of deviations from the node's mean and of their squares. */
typedef struct moments {
    sum_line mass, sum, squares;
} moments;

/* Lane i reads the cell at i * step. */
static void read_moments(moments *restrict out, const block_view *block, const int64_t *cells,
                         int64_t step)
{
    const dti_summary *node = block->bounding->node;
    const dti_gauge *gauge = &block->bounding->gauge;
    double offset = node->offset * gauge->target_scale;
    double sum_unit = gauge->mass_scale / node->frame.sum_scale * gauge->target_scale;
    double square_unit = sum_unit * gauge->target_scale / node->frame.square_scale;
    int32_t sign_bits = node->frame.sign_bits;
    for (int64_t lane = 0; lane < DTI_LANES; lane++) {
        const int64_t *cell = cells + lane * step;
        out->mass[lane] = dti_cell_mass(DTI_MOST_WORDS, &node->frame, cell) * gauge->mass_scale;
        double sum = (double)cell[DTI_SUM] * sum_unit;
        double squares = (double)(cell[DTI_SQUARES] >> sign_bits) * square_unit;
        out->sum[lane] = sum - offset * out->mass[lane];
        /* The factor covers the cancellation here, and in the scatter below. */
        out->squares[lane] = squares * (1 + 1e-12) - offset * (sum + out->sum[lane]);
    }
}

DTI_INLINE void bound_targets(int32_t criterion, const block_view *block, bool missing_left)
{
    const dti_gauge *gauge = &block->bounding->gauge;
    const int64_t *cells = dti_lane_cells(block->bounding->histogram, 0, block->first_lane);
    const int64_t line_words = (int64_t)DTI_LANES * DTI_MOST_WORDS;
    moments total;
    read_moments(&total, block, block->bounding->node->total, 0);
    moments before = {{0}, {0}, {0}};
    if (missing_left)
        read_moments(&before, block, cells + DTI_MISSING_BIN * line_words, DTI_MOST_WORDS);
    for (int32_t bin = 0; bin < block->bins; bin++) {
        moments inside;
        read_moments(&inside, block, cells + bin * line_words, DTI_MOST_WORDS);
        around mass;
        pass_bin(&mass, before.mass, inside.mass, total.mass[0]);
        line lowest;
        line highest;
        line squares_left;
        line squares_right;
        for (int64_t lane = 0; lane < DTI_LANES; lane++) {
            /* By Cauchy and Schwarz, no part of the bin strays further from its share of the sum.
             */
            double scatter =
                inside.squares[lane] * inside.mass[lane] - inside.sum[lane] * inside.sum[lane];
            double stray = (fabs(inside.sum[lane]) + sqrt(fabs(scatter))) / 2;
            double middle = before.sum[lane] + inside.sum[lane] / 2;
            lowest.lanes[lane] = (float)(middle - stray);
            highest.lanes[lane] = (float)(middle + stray);
            before.sum[lane] += inside.sum[lane];
            squares_right.lanes[lane] = (float)(total.squares[0] - before.squares[lane] + 1e-9);
            before.squares[lane] += inside.squares[lane];
            squares_left.lanes[lane] = (float)(before.squares[lane] + 1e-9);
        }
        for (int32_t slice = 0; slice < SLICES; slice++) {
            vfloat left = mass.before.slices[slice];
            vfloat right = mass.after.slices[slice];
            vfloat raw =
                vmax(dti_rate_targets(criterion, gauge, lowest.slices[slice], left, right),
                     dti_rate_targets(criterion, gauge, highest.slices[slice], left, right));
            /* Near an end, the squares on the short side give the better bound. */
            raw = vmin(squares_left.slices[slice] / right, raw);
            raw = vmin(squares_right.slices[slice] / left, raw);
            raise_rating(block, bin, slice, raw);
        }
    }
}

DTI_INLINE void bound_block(int32_t criterion, const block_view *block, bool missing_left)
{
    if (criterion == DTI_GINI || criterion == DTI_ENTROPY)
        bound_classes(criterion, block, missing_left);
    else
        bound_targets(criterion, block, missing_left);
}

static bool has_missing(const block_view *block)
{
    const dti_summary *node = block->bounding->node;
    bool any = false;
    for (int32_t slot = 0; slot < DTI_MAX(node->shape.slots, 1); slot++) {
        sum_line masses;
        read_masses(masses, block, node->shape.slots ? dti_slot_class(node, slot) : 0,
                    DTI_MISSING_BIN);
        for (int64_t lane = 0; lane < DTI_LANES; lane++)
            any |= masses[lane] > 0;
    }
    return any;
}

void DTI_KERNEL(dti_bound_block)(const dti_bounding *bounding, int32_t block, float *ratings,
                                 double *sums)
{
    const dti_histogram *histogram = bounding->histogram;
    int32_t slots = bounding->node->shape.slots;
    block_view view = {
        .bounding = bounding, .first_lane = block * DTI_LANES, .ratings = (line *)ratings};
    view.before = (sum_line *)sums;
    view.inside = view.before + slots;
    view.total = view.inside + slots;
    for (int32_t lane = 0; lane < dti_lanes_in_block(histogram->features->numeric, block); lane++)
        view.bins = DTI_MAX(view.bins, histogram->bins->lanes[view.first_lane + lane].count);
    memset(ratings, 0, DTI_BINS * sizeof(line));
    int32_t passes = has_missing(&view) ? 2 : 1;
    for (int32_t pass = 0; pass < passes; pass++)
        DTI_WITH_CRITERION(bounding->gauge.criterion, bound_block, &view, pass == 1);
}
