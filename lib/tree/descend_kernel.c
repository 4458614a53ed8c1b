/* Taking many rows down the tree in lockstep, a row to a lane.
 *
 * A step is a few short passes over all the rows on their way, so that no load waits for another.
 * Rows enter in groups, and take their first steps blindly. Then they join the stragglers of
 * earlier groups, and after each step those that have arrived are taken out. */
#include "tree/descend.h"
#include "tree/lanes.h"

#define GROUP_ROWS 64
#define MOST_WALKERS (2 * GROUP_ROWS + 2 * DTI_LANES)

#define CACHE_LINE 64

/* A path reads too little of a longer row to repay fetching all of it. */
#define LONGEST_PREFETCHED_ROW 512

/* A walker is a row's number in the high half of a word, and its spot in the low half. */
#define LOW_HALF UINT64_C(0xFFFFFFFF)

typedef struct walk {
    /* What one pass leaves for the next, for each walker. */
    _Alignas(CACHE_LINE) uint64_t tests[MOST_WALKERS];
    uint64_t links[MOST_WALKERS], offsets[MOST_WALKERS];

    const dt_tree *tree;
    const char *rows;
    int32_t row_stride, col_stride, dtype;
    ptrdiff_t fetched, fetch_end, fetch_bytes;
} walk;

DTI_INLINE void read_questions(walk *w, const uint64_t *walkers, size_t count)
{
    const dti_step *steps = w->tree->serving.steps;
    int32_t row_stride = w->row_stride;
    int32_t col_stride = w->col_stride;
    for (size_t i = 0; i < count; i += DTI_LANES) {
        vword tests;
        vword links;
        vread_steps(steps, walkers + i, &tests, &links);
        vstore(w->tests + i, tests);
        vstore(w->links + i, links);
        vstore(w->offsets + i, vtimes(vload(walkers + i) >> 32, row_stride) +
                                   vtimes(links >> DTI_FEATURE, col_stride));
    }
}

/* Where the jump for each value is in the tables: at 0, if the question is not about a level. */
DTI_INLINE vword find_entries(vword tests, vword links, vdouble values)
{
    vword tables = tests & -(links >> DTI_ASKS_LEVEL & 1);
    vword sizes = tables >> 32;
    vdouble shifted = values + DTI_WHOLE_SHIFT;
    vdouble limits = (vdouble)(sizes | dti_bits_of(DTI_WHOLE_SHIFT));
    vword listed = (vword)(values >= 0) & (vword)(shifted < limits) &
                   (vword)(shifted - DTI_WHOLE_SHIFT == values);
    return (tables + ((listed & (vword)shifted) | (~listed & sizes))) & LOW_HALF;
}

DTI_INLINE void compare(walk *w, uint64_t *walkers, size_t count, int32_t dtype, bool levels)
{
    const char *rows = w->rows;
    for (size_t i = 0; i < count; i += DTI_LANES) {
        vdouble values = vread_numbers(rows, w->offsets + i, dtype);
        vword tests = vload(w->tests + i);
        vword links = vload(w->links + i);
        vword jumps = ((vword)(values > (vdouble)tests) & links >> DTI_JUMP_IF_GREATER) |
                      ((vword)(values != values) & links >> DTI_JUMP_IF_MISSING);
        vword before = vload(walkers + i);
        if (levels) {
            vstore(w->offsets + i, find_entries(tests, links, values));
            for (uint32_t left = vlanes_with(links, DTI_SEARCHES); left; left &= left - 1) {
                int lane = __builtin_ctz(left);
                links[lane] += dti_search_jump(w->tree, (uint32_t)before[lane], values[lane]);
            }
        }
        vstore(walkers + i, ((before & ~LOW_HALF) | (links & LOW_HALF)) + (jumps & DTI_JUMP_MASK));
    }
}

DTI_INLINE void jump_by_tables(const walk *w, uint64_t *walkers, size_t count)
{
    const uint32_t *tables = w->tree->serving.tables;
    for (size_t i = 0; i < count; i += DTI_LANES)
        vstore(walkers + i, vload(walkers + i) + vread_entries(tables, w->offsets + i));
}

DTI_INLINE void prefetch_some(walk *w)
{
    ptrdiff_t end = DTI_MIN(w->fetched + w->fetch_bytes, w->fetch_end);
    ptrdiff_t at = w->fetched;
    for (; at < end; at += CACHE_LINE)
        __builtin_prefetch(w->rows + at);
    w->fetched = at;
}

/* The walkers past the count, up to a whole vector, step too. They must be real. */
static void step(walk *w, uint64_t *walkers, size_t count)
{
    prefetch_some(w);
    read_questions(w, walkers, count);
    prefetch_some(w);
    if (!w->tree->serving.tables) {
        if (w->dtype == DT_F32)
            compare(w, walkers, count, DT_F32, false);
        else
            compare(w, walkers, count, DT_F64, false);
    } else {
        compare(w, walkers, count, w->dtype, true);
        jump_by_tables(w, walkers, count);
    }
}

/* Moves the walkers that have arrived to *arrivals, and returns how many are left. */
DTI_INLINE size_t retire(uint64_t *walkers, size_t count, uint64_t **arrivals)
{
    size_t left = 0;
    uint64_t *out = *arrivals;
    for (size_t i = 0; i < count; i += DTI_LANES) {
        vword some = vload(walkers + i);
        uint32_t real = (1U << DTI_MIN(count - i, DTI_LANES)) - 1;
        uint32_t arrived = vlanes_with(some, 0);
        out += vstore_chosen(out, some, real & arrived);
        left += vstore_chosen(walkers + left, some, real & ~arrived);
    }
    *arrivals = out;
    return left;
}

DTI_INLINE void admit(uint64_t *walkers, uint64_t first_row, size_t count, uint32_t spot)
{
    for (size_t i = 0; i < count + DTI_LANES; i += DTI_LANES) {
        vword lanes = vlane_numbers() + i;
        vword real = -((lanes - count) >> 63);
        vstore(walkers + i, ((lanes + first_row) & real) << 32 | spot);
    }
}

void DTI_KERNEL(dti_descend_batch)(const dt_tree *tree, const dt_matrix *x, int32_t count,
                                   int32_t *leaves)
{
    const dti_serving *serving = &tree->serving;
    walk w;
    w.tree = tree;
    w.rows = x->data;
    w.row_stride = (int32_t)x->row_stride;
    w.col_stride = (int32_t)x->col_stride;
    w.dtype = x->dtype;
    ptrdiff_t stride =
        w.row_stride > 0 && w.row_stride <= LONGEST_PREFETCHED_ROW ? w.row_stride : 0;
    w.fetched = GROUP_ROWS * stride;
    w.fetch_bytes = GROUP_ROWS * stride / (2 * serving->blind_steps + 1) + 1;

    _Alignas(CACHE_LINE) uint64_t walkers[MOST_WALKERS];
    uint64_t arrivals[DTI_BATCH_ROWS + DTI_LANES];
    uint64_t *end = arrivals;
    size_t walking = 0;
    for (int32_t first = 0; first < count; first += GROUP_ROWS) {
        size_t group = (size_t)DTI_MIN(count - first, GROUP_ROWS);
        w.fetch_end = (ptrdiff_t)DTI_MIN(x->rows - 1, first + 3 * GROUP_ROWS) * stride;
        admit(walkers + walking, (uint64_t)first, group, serving->root_spot);
        for (int32_t i = 0; i < serving->blind_steps; i++)
            step(&w, walkers + walking, group);
        walking += retire(walkers + walking, group, &end);
        while (walking > (first + GROUP_ROWS < count ? GROUP_ROWS : 0)) {
            step(&w, walkers, walking);
            walking = retire(walkers, walking, &end);
        }
    }
    for (const uint64_t *walker = arrivals; walker < end; walker++)
        leaves[*walker >> 32] = (int32_t)((uint32_t)*walker / 2);
}
