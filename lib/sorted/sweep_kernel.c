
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

/* The lanes that one vector covers. */
typedef struct slice {
    const dti_lists *lists;
    int32_t first_lane;
    int32_t first_missing_line; /* of any lane; the line count if there is none */
} slice;

/* Every list is swept with missing values on the right. A whole order that has some then has them
 * added up, and is swept again from there. */
typedef enum pass { MISSING_RIGHT, ADD_MISSING, MISSING_LEFT } pass;

DTI_INLINE void start_left(variant kind, left_side *left, const dti_head_start *start, int32_t lane)
{
    vfloat zero = {0};
    left->rows = start ? *(const vint *)&start->rows[lane] : (vint){0};
    left->weight = (running){start ? *(const vfloat *)&start->weight[lane] : zero, zero};
    left->deviations = (running){start ? *(const vfloat *)&start->deviations[lane] : zero, zero};
    for (int32_t slot = 0; slot < kind.slots; slot++)
        left->slots[slot] =
            (running){start ? *(const vfloat *)&start->slots[slot][lane] : zero, zero};
}

DTI_INLINE vfloat rate_if_legal(variant kind, const dti_sweep *sweep, const left_side *left,
                                vint is_cut)
{
    /* Where ratings are costly, it pays to look for lines without a cut. */
    if ((kind.slots > 2 || dti_uses_logarithms(kind.criterion)) && !vany_negative(is_cut))
        return vfloat_of(DTI_ILLEGAL);
    vfloat right = rest_of(kind, sweep->gauge.total, left->weight.sum);
    vint legal = is_cut & (vmin(left->weight.sum, right) >= sweep->min_weight);
    if (kind.weighted)
        legal &= (left->rows >= sweep->min_rows) & (left->rows <= sweep->rows - sweep->min_rows);
    vfloat rating = dti_finish_rating(&sweep->gauge, rate_cut(kind, sweep, left, right));
    return vselect(legal, rating, vfloat_of(DTI_ILLEGAL));
}

DTI_INLINE void sweep_lines(variant kind, const dti_sweep *sweep, const slice *part,
                            left_side *left, pass now)
{
    int64_t begin = now == ADD_MISSING ? part->first_missing_line : 0;
    int64_t end = part->lists->lines - (now != ADD_MISSING);
    const int32_t *entries = part->lists->entries + part->first_lane;
    float *ratings = part->lists->ratings + part->first_lane;
    vfloat top = now == MISSING_RIGHT ? vfloat_of(DTI_ILLEGAL) : *(vfloat *)ratings;
    vint needed = vint_of(now == ADD_MISSING ? DTI_NO_VALUE : 0);
    vint cut_flags = vint_of(DTI_AFTER_GAP | (now == MISSING_LEFT ? DTI_NO_VALUE : 0));
    for (int64_t at = begin * DTI_LANES; at < end * DTI_LANES; at += DTI_LANES) {
        vint entry = *(const vint *)(entries + at);
        vfloat weight = vfloat_of(sweep->row_weight);
        vfloat deviation = {0};
        if (kind.weighted)
            weight = (vfloat)vlook_up(sweep->weights, entries + at, DTI_POSITION, DTI_WIDTH);
        if (kind.slots == 0)
            deviation = (vfloat)vlook_up(sweep->deviations, entries + at, DTI_POSITION, DTI_WIDTH);
        vint taken = (entry & needed) == needed;
        left->rows -= taken;
        add_line(kind, sweep, left, entry, vkeep(taken, weight), vkeep(taken, deviation));
        if (now == ADD_MISSING)
            continue;
        vint next = *(const vint *)(entries + at + DTI_LANES);
        vfloat found = rate_if_legal(kind, sweep, left, (next & cut_flags) == DTI_AFTER_GAP);
        vfloat *rating = (vfloat *)(ratings + at + DTI_LANES);
        *rating = now == MISSING_LEFT ? vmax(found, *rating) : found;
        top = vmax(found, top);
    }
    *(vfloat *)ratings = top;
}

DTI_INLINE void sweep_slice(variant kind, const dti_sweep *shared, const slice *part,
                            running *slots)
{
    const dti_sweep sweep = *shared; /* which the stores below cannot change */
    const dti_head_start *const *starts = part->lists->starts;
    left_side left = {.slots = slots};
    for (pass now = MISSING_RIGHT; now <= MISSING_LEFT; now++) {
        if (now != MISSING_LEFT)
            start_left(kind, &left, starts[now], part->first_lane);
        sweep_lines(kind, &sweep, part, &left, now);
        if (!starts[1] && part->first_missing_line == part->lists->lines)
            return;
    }
}

DTI_INLINE void sweep_by_slots(int32_t criterion, bool weighted, const dti_sweep *sweep,
                               const slice *part, running *slots)
{
    running two[2];
    if (criterion == DTI_SQUARED_ERROR || criterion == DTI_POISSON)
        sweep_slice((variant){criterion, weighted, 0}, sweep, part, slots);
    else if (sweep->slots == 2)
        sweep_slice((variant){criterion, weighted, 2}, sweep, part, two);
    else if (sweep->slots > 2)
        sweep_slice((variant){criterion, weighted, sweep->slots}, sweep, part, slots);
}

DTI_INLINE void sweep_by_weights(int32_t criterion, const dti_sweep *sweep, const slice *part,
                                 running *slots)
{
    if (criterion == DTI_POISSON || sweep->weights)
        sweep_by_slots(criterion, true, sweep, part, slots);
    else
        sweep_by_slots(criterion, false, sweep, part, slots);
}

void DTI_KERNEL(dti_sweep_lists)(const dti_sweep *sweep, const dti_lists *lists, float *sums)
{
    for (int32_t lane = 0; lane < lists->lanes; lane += DTI_WIDTH) {
        slice part = {lists, lane, lists->lines};
        const int32_t *line = lists->entries + lane + (int64_t)lists->lines * DTI_LANES;
        while (part.first_missing_line > 0 &&
               vany_negative((*(const vint *)(line -= DTI_LANES) & DTI_NO_VALUE) != 0))
            part.first_missing_line--;
        DTI_WITH_CRITERION(sweep->gauge.criterion, sweep_by_weights, sweep, &part, (running *)sums);
    }
}
