#include "core/vector.h"
#include "optimal/stumps.h"

#define WAYS_AT_ONCE (DTI_WIDTH / 2)

typedef double vdouble __attribute__((vector_size(sizeof(vfloat)), may_alias));

/* An amount for each side. */
typedef struct both {
    vdouble left, right;
} both;

/* Some rows: the weight of their heaviest class, and their number. */
typedef struct extent {
    both heaviest, rows;
} extent;

typedef struct slice {
    vint way_bits; /* in both halves of each lane */
    extent all;
    const dti_samples *samples;
    const uint8_t *sides;
    both *totals, *counts; /* by class */
    extent *after_cut;
    int32_t classes;
} slice;

DTI_INLINE vdouble larger(vdouble a, vdouble b)
{
#ifdef DTI_X86
    return DTI_X86(max_pd)(a, b);
#else
    return (vdouble)vint_select((vint)(a > b), (vint)a, (vint)b);
#endif
}

DTI_INLINE both larger_of_both(both a, both b)
{
    return (both){larger(a.left, b.left), larger(a.right, b.right)};
}

DTI_INLINE both divide(const slice *ways, int32_t position, double amount)
{
    vdouble whole = amount - (vdouble){0};
    vdouble right = (vdouble)(((ways->sides[position] & ways->way_bits) != 0) & (vint)whole);
    return (both){whole - right, right};
}

DTI_INLINE both add(both *sum, both term)
{
    return *sum = (both){sum->left + term.left, sum->right + term.right};
}

/* Class weights only grow, so the heaviest is the one just added to, or the one that it was. */
DTI_INLINE void add_row(const slice *ways, both *counts, extent *rows, int32_t position,
                        bool limited)
{
    both weight = divide(ways, position, ways->samples->weights[position]);
    rows->heaviest =
        larger_of_both(rows->heaviest, add(&counts[ways->samples->labels[position]], weight));
    if (limited)
        add(&rows->rows, divide(ways, position, 1));
}

DTI_INLINE vdouble if_legal(vdouble right_weight, vdouble before, vdouble after, double min_rows)
{
    return (vdouble)((vint)(before >= min_rows) & (vint)(after >= min_rows) & (vint)right_weight);
}

/* The most weight that one of the chain's cuts gets right. A pass from the end notes what lies
 * after each cut, and a pass back again adds what lies before it. */
DTI_INLINE both best_of_chain(const slice *ways, const dti_chain *chain, int32_t min_rows,
                              bool limited)
{
    const int32_t *entries = chain->entries;
    both *counts = memset(ways->counts, 0, (size_t)ways->classes * sizeof(both));
    extent after = {0};
    extent *noted = ways->after_cut;
    for (int32_t i = chain->length - 1; i >= 0; i--) {
        add_row(ways, counts, &after, entries[i] & DTI_POSITION, limited);
        noted->heaviest = after.heaviest;
        if (limited)
            noted->rows = after.rows;
        noted += entries[i] < 0;
    }

    extent before = {
        .rows = {ways->all.rows.left - after.rows.left, ways->all.rows.right - after.rows.right}};
    for (int32_t k = 0; k < ways->classes; k++) {
        counts[k] =
            (both){ways->totals[k].left - counts[k].left, ways->totals[k].right - counts[k].right};
        before.heaviest = larger_of_both(before.heaviest, counts[k]);
    }
    both best = {0};
    for (int32_t cut = 0, i = 0; cut < chain->cut_count; cut++) {
        for (int32_t end = chain->cuts[cut].entry; i < end; i++)
            add_row(ways, counts, &before, entries[i] & DTI_POSITION, limited);
        both right_weight = (--noted)->heaviest;
        add(&right_weight, before.heaviest);
        if (limited)
            right_weight = (both){
                if_legal(right_weight.left, before.rows.left, noted->rows.left, min_rows),
                if_legal(right_weight.right, before.rows.right, noted->rows.right, min_rows)};
        best = larger_of_both(best, right_weight);
    }
    return best;
}

/* With two classes, a cut gets right all of one class, plus that class's lead in the other part. So
 * the extremes of one running difference are all that matter. */
DTI_INLINE both best_of_two_classes(const slice *ways, const dti_chain *chain)
{
    static const double signs[2] = {-1, 1};
    int32_t last_cut = chain->cuts[chain->cut_count - 1].entry;
    both lead = {0};
    both most = {0};
    both least = {0}; /* negated */
    for (int32_t i = chain->length - 1; i >= 0; i--) {
        int32_t position = chain->entries[i] & DTI_POSITION;
        add(&lead,
            divide(ways, position,
                   ways->samples->weights[position] * signs[ways->samples->labels[position]]));
        if (chain->entries[i] < 0 && i <= last_cut) {
            most = larger_of_both(most, lead);
            least = larger_of_both(least, (both){-lead.left, -lead.right});
        }
    }
    return larger_of_both(add(&most, ways->totals[0]), add(&least, ways->totals[1]));
}

static both best_of_chains(const slice *shared, const dti_stumps *stumps)
{
    const dti_samples samples = *shared->samples;
    slice ways = *shared; /* copies, which the stores to the counts cannot change */
    ways.samples = &samples;
    both best = {0};
    for (int32_t i = 0; i < stumps->problem->chain_count; i++) {
        const dti_chain chain = stumps->problem->chains[i];
        if (stumps->min_rows > 1)
            best = larger_of_both(best, best_of_chain(&ways, &chain, stumps->min_rows, true));
        else if (ways.classes > 2)
            best = larger_of_both(best, best_of_chain(&ways, &chain, 1, false));
        else
            best = larger_of_both(best, best_of_two_classes(&ways, &chain));
    }
    return best;
}

void DTI_KERNEL(dti_cost_stumps)(dti_stumps *stumps, double *room)
{
    const dti_problem *problem = stumps->problem;
    slice ways = {
        .samples = &problem->samples, .sides = stumps->sides, .classes = problem->classes};
    ways.totals = (both *)room;
    ways.counts = ways.totals + ways.classes;
    ways.after_cut = (extent *)(ways.counts + ways.classes);
    for (int32_t first = 0; first < DTI_WAYS; first += WAYS_AT_ONCE) {
        int32_t bits[DTI_WIDTH];
        for (int32_t half = 0; half < DTI_WIDTH; half++)
            bits[half] = 1 << (first + half / 2);
        memcpy(&ways.way_bits, bits, sizeof bits);
        memset(ways.totals, 0, (size_t)ways.classes * sizeof(both));
        ways.all = (extent){0};
        for (int32_t position = 0; position < problem->samples.count; position++)
            add_row(&ways, ways.totals, &ways.all, position, true);

        both best = ways.all.heaviest;
        if (ways.classes > 1) {
            both asking = best_of_chains(&ways, stumps);
            best = larger_of_both(
                best, (both){asking.left - stumps->price, asking.right - stumps->price});
        }
        both cost = {-best.left, -best.right};
        for (int32_t k = 0; k < ways.classes; k++)
            add(&cost, ways.totals[k]);
        memcpy(&stumps->costs[0][first], &cost.left, sizeof cost.left);
        memcpy(&stumps->costs[1][first], &cost.right, sizeof cost.right);
    }
}
