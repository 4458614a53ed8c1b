/* A node's rows in the order of each numeric feature. They are sorted once, at the top of a
 * subtree, and each split then divides every order stably between its children.
 *
 * A block is one line of 16 entries per row of the node; lane f of line i is the row with the i-th
 * lowest value of feature f. Missing values come last. An entry (see order.h) holds the row's
 * position in its node.  */
#ifndef DTREE_SORTED_TABLE_H
#define DTREE_SORTED_TABLE_H

#include "split/features.h"
#include "split/order.h"

/* In place of a block's first entry: none of its features can split this node, or any below it. */
#define DTI_BARREN (-1)

typedef struct dti_table {
    int32_t *entries;     /* the node's first line in block 0 */
    int64_t block_stride; /* entries from one block to the next */
} dti_table;

/* Lanes are divided in fours, so a spare lane among them lists every row; the others hold zeros. */
static inline int32_t dti_divided_lanes(int32_t lanes)
{
    return (lanes + 3) / 4 * 4;
}

static inline int32_t *dti_table_block(const dti_table *table, int32_t block)
{
    return table->entries + block * table->block_stride;
}

/* The part that belongs to a child, after dti_divide_table. */
static inline dti_table dti_table_from(const dti_table *table, int32_t position)
{
    return (dti_table){table->entries + (int64_t)position * DTI_LANES, table->block_stride};
}

static inline int64_t dti_table_size(const dti_features *features, int32_t rows)
{
    return (int64_t)dti_blocks(features->numeric) * rows * DTI_LANES;
}

/* Fills a table of dti_table_size entries. */
dti_table dti_sort_table(int32_t *entries, const dti_features *features, const dti_samples *samples,
                         const dti_worker *worker);

/* The same, taken from a table of all the dataset's rows by row number. It needs as much room. */
dti_table dti_select_table(int32_t *entries, const dti_table *all, const dti_features *features,
                           const dti_samples *samples, const dti_worker *worker);

void dti_divide_table(const dti_table *table, const dti_features *features,
                      const dti_division *division, const dti_worker *worker);

/* Writes one block's two children, one after the other. moves[position] is the row's position in
 * its child, with the sign bit set for the second. */
typedef void dti_halve_fn(int32_t *to, const int32_t *from, int32_t rows, int32_t lanes,
                          const int32_t *moves, int32_t left_rows);
DTI_DECLARE_KERNEL(dti_halve_fn, dti_halve_block);

#endif
