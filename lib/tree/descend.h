/* Taking rows down to their leaves, without a branch that depends on a value.
 *
 * A float32 is widened, which is exact, so both dtypes meet the same thresholds. */
#ifndef DTREE_TREE_DESCEND_H
#define DTREE_TREE_DESCEND_H

#include "core/arithmetic.h"
#include "core/cpu.h"
#include "data/dataset.h"
#include "tree/tree.h"

#include <math.h>

/* A batch ends with a few deep rows walking alone, so it should be long. */
#define DTI_BATCH_ROWS 1024

/* Adding this leaves a whole number's value in the low bits. Unlike a cast, that is defined for
 * every value, so nothing needs testing first. */
#define DTI_WHOLE_SHIFT 0x1p52

/* The leaves of the first count rows, at most DTI_BATCH_ROWS, of a checked matrix that fits the
 * tree. Its strides fit an int32_t. Later rows are only prefetched. */
typedef void dti_descend_fn(const dt_tree *tree, const dt_matrix *x, int32_t count,
                            int32_t *leaves);
DTI_DECLARE_KERNEL(dti_descend_fn, dti_descend_batch);

/* The same for any strides, with the kernel for one instruction set where that can serve. */
void dti_descend(const dt_tree *tree, const dt_matrix *x, int32_t count, int32_t *leaves,
                 dti_isa isa);

static inline uint32_t dti_jump_by_number(const dti_step *step, double value)
{
    uint32_t jumps = (uint32_t)(step->link >> DTI_JUMP_IF_GREATER);
    jumps >>= isunordered(value, step->threshold) * (DTI_JUMP_IF_MISSING - DTI_JUMP_IF_GREATER);
    return -(uint32_t)!islessequal(value, step->threshold) & jumps & DTI_JUMP_MASK;
}

static inline uint32_t dti_jump_by_level(const dt_tree *tree, uint32_t spot, double value)
{
    const dti_step *step = dti_step_at(tree->serving.steps, spot);
    if (step->link >> DTI_SEARCHES & 1)
        return dti_search_jump(tree, spot, value);
    uint32_t code = (uint32_t)dti_bits_of(value + DTI_WHOLE_SHIFT);
    uint32_t size = (uint32_t)(step->table >> 32);
    uint32_t listed = (code < size) & (code == value);
    return tree->serving.tables[(uint32_t)step->table + size + (-listed & (code - size))];
}

/* One step of one row; the low bit of its spot is ignored. `levels` may be false for a tree that
 * has no tables. */
DTI_INLINE uint32_t dti_next_spot(const dt_tree *tree, uint32_t spot, const char *row,
                                  ptrdiff_t col_stride, int32_t dtype, bool levels)
{
    const dti_step *step = dti_step_at(tree->serving.steps, spot);
    ptrdiff_t feature = (ptrdiff_t)(step->link >> DTI_FEATURE);
    double value = dti_read_number(row + feature * col_stride, dtype);
    if (levels && (step->link >> DTI_ASKS_LEVEL & 1))
        return (uint32_t)step->link + dti_jump_by_level(tree, spot, value);
    return (uint32_t)step->link + dti_jump_by_number(step, value);
}

/* Two steps in a tree without tables. A lone row spends its time waiting for each answer, so both
 * children are asked along with their parent. */
DTI_INLINE uint32_t dti_spot_after_next(const dt_tree *tree, uint32_t spot, const char *row,
                                        ptrdiff_t col_stride, int32_t dtype)
{
    uint32_t first = (uint32_t)dti_step_at(tree->serving.steps, spot)->link;
    uint32_t goes_first = dti_next_spot(tree, spot, row, col_stride, dtype, false) == first;
    uint32_t after_first = dti_next_spot(tree, first, row, col_stride, dtype, false);
    uint32_t after_second = dti_next_spot(tree, first + 2, row, col_stride, dtype, false);
    return (-goes_first & after_first) | ((goes_first - 1) & after_second);
}

DTI_INLINE int32_t dti_descend_row(const dt_tree *tree, const char *row, ptrdiff_t col_stride,
                                   int32_t dtype)
{
    uint32_t spot = tree->serving.root_spot;
    if (tree->serving.tables)
        while (!(spot & DTI_ARRIVED))
            spot = dti_next_spot(tree, spot, row, col_stride, dtype, true);
    while (!(spot & DTI_ARRIVED))
        spot = dti_spot_after_next(tree, spot, row, col_stride, dtype);
    return (int32_t)(spot / 2);
}

#endif
