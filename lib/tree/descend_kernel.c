/* Taking many rows down the tree in lockstep, a row to a lane.
 *
 * A step is a pass or two over all the rows on their way, so that their loads overlap.
 * Rows enter in groups, and take their first steps blindly. Then they join the stragglers of
 * earlier groups, and after each step those that have arrived are taken out. */
#include "tree/descend.h"
#include "tree/lanes.h"

/* Enough rows to hide the latency of a pass. A group of longer rows is half the size, to stay in
 * the first-level cache. */
#define GROUP_ROWS 128
#define LONGEST_SHORT_ROW 128
#define MOST_WAITING 64 /* up to this many stragglers wait for those of the next group */
#define MOST_WALKERS (MOST_WAITING + GROUP_ROWS + DTI_LANES)

#define CACHE_LINE 64

/* A path reads too little of a longer row to repay fetching all of it. */
#define LONGEST_PREFETCHED_ROW 512

/* A walker is a row's number in the high half of a word, and its spot in the low half. A list of
 * them is padded to a whole vector with copies, or with zeros, which step harmlessly. */
#define LOW_HALF UINT64_C(0xFFFFFFFF)

typedef struct walk {
    const dt_tree *tree;
    const char *rows;
    int32_t row_stride, col_stride, dtype;
    ptrdiff_t fetched, fetch_end,
        fetch_bytes;   /* how far prefetching is, may go, and goes at once */
    uint64_t *entries; /* room for a place in the tables for each walker */
} walk;

DTI_INLINE void prefetch_some(walk *w)
{
    ptrdiff_t end = DTI_MIN(w->fetched + w->fetch_bytes, w->fetch_end);
    ptrdiff_t at = w->fetched;
    for (; at < end; at += CACHE_LINE)
        __builtin_prefetch(w->rows + at);
    w->fetched = at;
}

/* Where the jump for each value is in the tables: at 0, if the question is not about a level. */
DTI_INLINE vword find_entries(vword tests, vword links, vdouble values)
{
    vword tables = tests & -(links >> DTI_ASKS_LEVEL & 1);
    vword sizes = tables >> 32;
    vdouble shifted = values + DTI_WHOLE_SHIFT;
    vdouble limits = (vdouble)(sizes | dti_bits_of(DTI_WHOLE_SHIFT));
    vword back = VWHERE(shifted - DTI_WHOLE_SHIFT == values, (vword)shifted - sizes);
    back = VWHERE(values >= 0, VWHERE(shifted < limits, back));
    return (tables + sizes + back) & LOW_HALF;
}

/* The jumps of the chosen lanes, which no table holds. */
static vword search_lanes(const dt_tree *tree, uint32_t chosen, vword walkers, vdouble values)
{
    uint64_t jumps[DTI_LANES] = {0};
    for (; chosen != 0; chosen &= chosen - 1) {
        int lane = __builtin_ctz(chosen);
        jumps[lane] = dti_search_jump(tree, (uint32_t)walkers[lane], values[lane]);
    }
    return vload(jumps);
}

/* Where the walkers go, but for the jumps in the tables: it notes in `entries` where those are. */
DTI_INLINE vword advance(const dt_tree *tree, vword walkers, vsteps steps, vdouble values,
                         bool levels, uint64_t *entries)
{
    vword jumps = VWHERE(values > (vdouble)steps.tests, steps.links >> DTI_JUMP_IF_GREATER) |
                  VWHERE(values != values, steps.links >> DTI_JUMP_IF_MISSING);
    jumps &= DTI_JUMP_MASK;
    if (levels) {
        vstore(entries, find_entries(steps.tests, steps.links, values));
        uint32_t searching = vlanes_with(steps.links, DTI_SEARCHES);
        if (__builtin_expect(searching != 0, 0))
            jumps += search_lanes(tree, searching, walkers, values);
    }
    return ((walkers & ~LOW_HALF) | (steps.links & LOW_HALF)) + jumps;
}

#if DTI_LANES > 2

/* What the pass that reads the steps leaves for the pass that reads the values. */
typedef struct questions {
    _Alignas(CACHE_LINE) uint64_t tests[MOST_WALKERS];
    uint64_t links[MOST_WALKERS], offsets[MOST_WALKERS];
} questions;

DTI_INLINE void note_questions(questions *q, size_t i, const walk *w, vword walkers, vsteps steps)
{
    vstore(q->tests + i, steps.tests);
    vstore(q->links + i, steps.links);
    vstore(q->offsets + i, vtimes(walkers >> 32, w->row_stride) +
                               vtimes(steps.links >> DTI_FEATURE, w->col_stride));
}

DTI_INLINE void read_questions(questions *q, const walk *w, const uint64_t *walkers, size_t count,
                               bool at_top)
{
    const dti_step *steps = w->tree->serving.steps;
#if DTI_LANES == 8
    if (at_top) {
        vtop top = vread_top(steps);
        for (size_t i = 0; i < count; i += DTI_LANES)
            note_questions(q, i, w, vload(walkers + i), vpick_steps(top, vload(walkers + i)));
        return;
    }
#endif
    (void)at_top;
    for (size_t i = 0; i < count; i += DTI_LANES)
        note_questions(q, i, w, vload(walkers + i), vread_steps(steps, walkers + i));
}

DTI_INLINE void advance_all(walk *w, uint64_t *walkers, size_t count, bool at_top, int32_t dtype,
                            bool levels)
{
    questions q;
    prefetch_some(w);
    read_questions(&q, w, walkers, count, at_top);
    prefetch_some(w);
    const char *rows = w->rows;
    for (size_t i = 0; i < count; i += DTI_LANES) {
        vsteps steps = {vload(q.tests + i), vload(q.links + i)};
        vdouble values = vread_numbers(rows, q.offsets + i, dtype);
        vstore(walkers + i,
               advance(w->tree, vload(walkers + i), steps, values, levels, w->entries + i));
    }
}

#else

DTI_INLINE uint64_t offset_of_value(const walk *w, const dti_step *steps, uint64_t walker)
{
    uint64_t feature = dti_step_at(steps, (uint32_t)walker)->link >> DTI_FEATURE;
    return (walker >> 32) * (uint64_t)w->row_stride + feature * (uint64_t)w->col_stride;
}

/* Two lanes have no fast product, and do not repay a second pass. */
DTI_INLINE void advance_all(walk *w, uint64_t *walkers, size_t count, bool at_top, int32_t dtype,
                            bool levels)
{
    (void)at_top;
    prefetch_some(w);
    prefetch_some(w);
    const dti_step *all = w->tree->serving.steps;
    const walk copy = *w; /* which no store can change */
    for (size_t i = 0; i < count; i += DTI_LANES) {
        const uint64_t offsets[] = {offset_of_value(&copy, all, walkers[i]),
                                    offset_of_value(&copy, all, walkers[i + 1])};
        vdouble values = vread_numbers(copy.rows, offsets, dtype);
        vstore(walkers + i, advance(w->tree, vload(walkers + i), vread_steps(all, walkers + i),
                                    values, levels, w->entries + i));
    }
}

#endif

static void step(walk *w, uint64_t *walkers, size_t count, bool at_top)
{
    const uint32_t *tables = w->tree->serving.tables;
    if (tables) {
        advance_all(w, walkers, count, at_top, w->dtype, true);
        for (size_t i = 0; i < count; i += DTI_LANES)
            vstore(walkers + i, vload(walkers + i) + vread_entries(tables, w->entries + i));
    } else if (w->dtype == DT_F32) {
        advance_all(w, walkers, count, at_top, DT_F32, false);
    } else {
        advance_all(w, walkers, count, at_top, DT_F64, false);
    }
}

/* Adds the walkers that have arrived to *arrivals, and writes the others to `left`, which may be
 * where they are. Returns the number of those. */
DTI_INLINE size_t retire(const uint64_t *walkers, size_t count, uint64_t *left, uint64_t **arrivals)
{
    size_t kept = 0;
    uint64_t *out = *arrivals;
    for (size_t i = 0; i < count; i += DTI_LANES) {
        vword some = vload(walkers + i);
        uint32_t real = (1U << DTI_MIN(count - i, DTI_LANES)) - 1;
        uint32_t arrived = vlanes_with(some, 0);
        out += vstore_chosen(out, some, real & arrived);
        kept += vstore_chosen(left + kept, some, real & ~arrived);
    }
    *arrivals = out;
    return kept;
}

/* Starts a group of rows at the root, and takes its blind steps. */
DTI_INLINE void start_group(walk *w, uint64_t *group, uint64_t first_row, size_t count)
{
    const dti_serving *serving = &w->tree->serving;
    uint64_t spot = serving->root_spot;
    for (size_t i = 0; i < count; i += DTI_LANES) {
        vword places = vlane_numbers() + i;
        vword real = -((places - count) >> 63);
        vstore(group + i, ((places + first_row) & real) << 32 | spot);
    }
    for (int32_t level = 0; level < serving->blind_steps; level++)
        step(w, group, count, level < serving->top_levels);
}

DTI_INLINE int32_t node_of(uint64_t walker)
{
    return (int32_t)((uint32_t)walker / 2);
}

void DTI_KERNEL(dti_descend_batch)(const dt_tree *tree, const dt_matrix *x, int32_t count,
                                   int32_t *leaves)
{
    _Alignas(CACHE_LINE) uint64_t entries[MOST_WALKERS];
    walk w = {.tree = tree,
              .entries = entries,
              .rows = x->data,
              .row_stride = (int32_t)x->row_stride,
              .col_stride = (int32_t)x->col_stride,
              .dtype = x->dtype};
    int32_t group_rows = w.row_stride > LONGEST_SHORT_ROW ? GROUP_ROWS / 2 : GROUP_ROWS;
    ptrdiff_t fetch_stride = w.row_stride <= LONGEST_PREFETCHED_ROW ? DTI_MAX(w.row_stride, 0) : 0;
    w.fetched = group_rows * fetch_stride;
    w.fetch_bytes = w.fetched / 2 / DTI_MAX(tree->serving.blind_steps, 1) + 1;

    _Alignas(CACHE_LINE) uint64_t group[GROUP_ROWS];
    _Alignas(CACHE_LINE) uint64_t stragglers[MOST_WALKERS];
    uint64_t arrivals[DTI_BATCH_ROWS + DTI_LANES];
    uint64_t *end = arrivals;
    size_t walking = 0;
    for (int32_t first = 0; first < count; first += group_rows) {
        size_t size = (size_t)DTI_MIN(count - first, group_rows);
        w.fetch_end = (ptrdiff_t)DTI_MIN(x->rows - 1, first + 2 * group_rows) * fetch_stride;
        start_group(&w, group, (uint64_t)first, size);
        if (tree->serving.blind_steps == tree->depth) {
            for (size_t i = 0; i < size; i++)
                leaves[(size_t)first + i] = node_of(group[i]);
            continue;
        }
        walking += retire(group, size, stragglers + walking, &end);
        vstore(stragglers + walking, (vword){0});
        size_t may_wait = first + group_rows < count ? MOST_WAITING : 0;
        while (walking > may_wait) {
            step(&w, stragglers, walking, false);
            walking = retire(stragglers, walking, stragglers, &end);
        }
    }
    for (const uint64_t *walker = arrivals; walker < end; walker++)
        leaves[*walker >> 32] = node_of(*walker);
}
