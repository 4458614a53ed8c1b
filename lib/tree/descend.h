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

/* The same for any strides. */
void dti_descend(const dt_tree *tree, const dt_matrix *x, int32_t count, int32_t *leaves,
                 dti_isa isa);

static inline uint32_t dti_jump_by_level(const dt_tree *tree, uint32_t spot, double value)
{
    const dti_step *step = &tree->serving.steps[spot / 2];
    if (step->link >> DTI_SEARCHES & 1)
        return dti_search_jump(tree, spot, value);
    uint32_t code = (uint32_t)dti_bits_of(value + DTI_WHOLE_SHIFT);
    uint32_t size = (uint32_t)(step->table >> 32);
    uint32_t listed = (code < size) & (code == value);
    return tree->serving.tables[(uint32_t)step->table + size + (-listed & (code - size))];
}

DTI_INLINE int32_t dti_descend_row(const dt_tree *tree, const char *row, ptrdiff_t col_stride,
                                   int32_t dtype)
{
    uint32_t spot = tree->serving.root_spot;
    while (!(spot & DTI_ARRIVED)) {
        const dti_step *step = (const dti_step *)((const uint64_t *)tree->serving.steps + spot);
        uint64_t link = step->link;
        double value = dti_read_number(row + (ptrdiff_t)(link >> DTI_FEATURE) * col_stride, dtype);
        uint32_t jump = 0;
        if (__builtin_expect(link >> DTI_ASKS_LEVEL & 1, 0))
            jump = dti_jump_by_level(tree, spot, value);
        else
            jump = ((-(uint32_t)isgreater(value, step->threshold) &
                     (uint32_t)(link >> DTI_JUMP_IF_GREATER)) |
                    (-(uint32_t)isunordered(value, step->threshold) &
                     (uint32_t)(link >> DTI_JUMP_IF_MISSING))) &
                   DTI_JUMP_MASK;
        spot = (uint32_t)link + jump;
    }
    return (int32_t)(spot / 2);
}

#endif
