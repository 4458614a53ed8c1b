#include "sorted/lookup.h"
#include "sorted/sweep.h"
#include "split/rating.h"

/* What a copy of the sweep is compiled for. With two slots, their sums stay in registers. */
typedef struct variant {
    int32_t criterion;
    bool weighted;
    int32_t slots;
} variant;

/* A running sum; Kahan's correction is kept unless the terms add exactly. */
typedef struct running {
    vfloat sum, correction;
} running;

/* What is on the left of the cut. */
typedef struct left_side {
    vint rows;
    running weight, deviations;
    running *slots;
} left_side;

DTI_INLINE void add_term(running *total, vfloat term, bool exact)
{
    if (exact) {
        total->sum += term;
        return;
    }
    term -= total->correction;
    vfloat sum = total->sum + term;
    total->correction = (sum - total->sum) - term;
    total->sum = sum;
}

DTI_INLINE void add_line(variant kind, const dti_sweep *sweep, left_side *left, vint entry,
                         vfloat weight, vfloat deviation)
{
    add_term(&left->weight, weight, !kind.weighted);
    if (kind.slots == 0)
        add_term(&left->deviations, deviation, false);
    /* Rows stand by class, so a position tells its slot. */
    vint position = entry & DTI_POSITION;
    vfloat in_earlier_slots = {0};
    for (int32_t slot = 0; slot < kind.slots; slot++) {
        vfloat up_to_here =
            kind.slots == 2 && slot == 1 ? weight : vkeep(position < sweep->slot_end[slot], weight);
        add_term(&left->slots[slot], up_to_here - in_earlier_slots, !kind.weighted);
        in_earlier_slots = up_to_here;
    }
}

DTI_INLINE vfloat rest_of(variant kind, float total, vfloat part)
{
    vfloat rest = total - part;
    if (kind.weighted)
        rest = vmax(rest, vfloat_of(0));
    return rest;
}

DTI_INLINE vfloat rate_cut(variant kind, const dti_sweep *sweep, const left_side *left,
                           vfloat right)
{
    const dti_gauge *gauge = &sweep->gauge;
    if (kind.slots == 0)
        return dti_rate_targets(kind.criterion, gauge, left->deviations.sum, left->weight.sum,
                                right);
    dti_sides sides = dti_sides_of(kind.criterion, gauge, left->weight.sum, right);
    /* Two classes have equal terms in Gini. */
    bool twice = kind.criterion == DTI_GINI && kind.slots == 2;
    vfloat terms = {0};
    for (int32_t slot = twice; slot < kind.slots; slot++) {
        vfloat part = left->slots[slot].sum;
        terms += dti_class_term(kind.criterion, &sides, part,
                                rest_of(kind, sweep->slot_weight[slot], part));
    }
    return terms * sides.factor * (twice ? 2.0F : 1.0F);
}

typedef struct slice {
    const int32_t *entries;
    int32_t lanes;
    float *ratings;
    vfloat weights[DTI_TILE], deviations[DTI_TILE];
} slice;

DTI_INLINE vint line_at(const slice *part, int64_t line)
{
    return *(const vint *)(part->entries + line * DTI_LANES);
}

static void look_up_tile(const dti_sweep *sweep, slice *part, int32_t first, int32_t count)
{
    const int32_t *entries = part->entries + (int64_t)first * DTI_LANES;
    if (part->lanes < DTI_WIDTH) {
        memset(part->weights, 0, (size_t)count * sizeof(vfloat));
        memset(part->deviations, 0, (size_t)count * sizeof(vfloat));
    }
    if (sweep->weights)
        dti_look_up(part->weights, sweep->weights, entries, count, part->lanes);
    if (sweep->deviations)
        dti_look_up(part->deviations, sweep->deviations, entries, count, part->lanes);
}

/* The first line in which any lane has a missing value, or the row count. */
static int32_t first_missing_line(const dti_sweep *sweep, const slice *part)
{
    int32_t line = sweep->rows;
    for (; line > 0; line--) {
        int32_t flags = 0;
        for (int32_t lane = 0; lane < part->lanes; lane++)
            flags |= part->entries[(int64_t)(line - 1) * DTI_LANES + lane];
        if (!(flags & DTI_IS_MISSING))
            break;
    }
    return line;
}

DTI_INLINE void add_missing(variant kind, const dti_sweep *sweep, slice *part, left_side *left,
                            int32_t first)
{
    for (; first < sweep->rows; first += DTI_TILE) {
        int32_t count = DTI_MIN(sweep->rows - first, DTI_TILE);
        look_up_tile(sweep, part, first, count);
        for (int32_t i = 0; i < count; i++) {
            vint entry = line_at(part, first + i);
            vint missing = (entry & DTI_IS_MISSING) != 0;
            left->rows -= missing;
            add_line(
                kind, sweep, left, entry,
                vkeep(missing, kind.weighted ? part->weights[i] : vfloat_of(sweep->row_weight)),
                vkeep(missing, kind.slots == 0 ? part->deviations[i] : vfloat_of(0)));
        }
    }
}

/* In the second pass, missing values start on the left, and ratings are only raised. */
DTI_INLINE vfloat sweep_lines(variant kind, const dti_sweep *sweep, slice *part, left_side *left,
                              bool second_pass)
{
    vfloat top = vfloat_of(DTI_ILLEGAL);
    vint cut_flags = vint_of(DTI_AFTER_GAP | (second_pass ? DTI_IS_MISSING : 0));
    for (int32_t first = 0; first < sweep->rows - 1; first += DTI_TILE) {
        int32_t count = DTI_MIN(sweep->rows - 1 - first, DTI_TILE);
        if (kind.weighted || kind.slots == 0)
            look_up_tile(sweep, part, first, count);
        for (int32_t i = 0; i < count; i++) {
            int64_t line = first + i + 1;
            left->rows += 1;
            add_line(kind, sweep, left, line_at(part, line - 1),
                     kind.weighted ? part->weights[i] : vfloat_of(sweep->row_weight),
                     kind.slots == 0 ? part->deviations[i] : vfloat_of(0));
            vfloat right = rest_of(kind, sweep->gauge.total, left->weight.sum);
            vint legal = ((line_at(part, line) & cut_flags) == DTI_AFTER_GAP) &
                         (vmin(left->weight.sum, right) >= sweep->min_weight);
            if (kind.weighted)
                legal &=
                    (left->rows >= sweep->min_rows) & (left->rows <= sweep->rows - sweep->min_rows);
            vfloat *rating = (vfloat *)(part->ratings + line * DTI_LANES);
            vfloat found = dti_finish_rating(&sweep->gauge, rate_cut(kind, sweep, left, right));
            found = vselect(legal, found, vfloat_of(DTI_ILLEGAL));
            *rating = second_pass ? vmax(found, *rating) : found;
            top = vmax(found, top);
        }
    }
    return top;
}

DTI_INLINE void sweep_slice(variant kind, const dti_sweep *shared, slice *part, running *slots)
{
    const dti_sweep sweep = *shared; /* which the stores below cannot change */
    int32_t missing_from = first_missing_line(&sweep, part);
    vfloat top = vfloat_of(DTI_ILLEGAL);
    for (int32_t pass = 0; pass < (missing_from < sweep.rows ? 2 : 1); pass++) {
        left_side left = {.slots = slots};
        for (int32_t slot = 0; slot < kind.slots; slot++)
            slots[slot] = (running){{0}, {0}};
        if (pass == 1)
            add_missing(kind, &sweep, part, &left, missing_from);
        top = vmax(sweep_lines(kind, &sweep, part, &left, pass == 1), top);
    }
    *(vfloat *)part->ratings = top;
}

DTI_INLINE void sweep_by_slots(int32_t criterion, bool weighted, const dti_sweep *sweep,
                               slice *part, running *slots)
{
    running two[2];
    if (criterion == DTI_SQUARED_ERROR || criterion == DTI_POISSON)
        sweep_slice((variant){criterion, weighted, 0}, sweep, part, slots);
    else if (sweep->slots == 2)
        sweep_slice((variant){criterion, weighted, 2}, sweep, part, two);
    else if (sweep->slots > 2)
        sweep_slice((variant){criterion, weighted, sweep->slots}, sweep, part, slots);
}

DTI_INLINE void sweep_by_weights(int32_t criterion, const dti_sweep *sweep, slice *part,
                                 running *slots)
{
    if (sweep->weights)
        sweep_by_slots(criterion, true, sweep, part, slots);
    else
        sweep_by_slots(criterion, false, sweep, part, slots);
}

void DTI_KERNEL(dti_sweep_block)(const dti_sweep *sweep, const int32_t *entries, int32_t lanes,
                                 float *ratings, float *sums)
{
    for (int32_t lane = 0; lane < lanes; lane += DTI_WIDTH) {
        slice part;
        part.entries = entries + lane;
        part.lanes = DTI_MIN(lanes - lane, DTI_WIDTH);
        part.ratings = ratings + lane;
        DTI_WITH_CRITERION(sweep->gauge.criterion, sweep_by_weights, sweep, &part, (running *)sums);
    }
}
