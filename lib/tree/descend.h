/* Taking rows down to their leaves, without a branch that depends on a value.
 *
 * A float32 is widened, which is exact, so both dtypes meet the same thresholds. */
#ifndef DTREE_TREE_DESCEND_H
#define DTREE_TREE_DESCEND_H

#include "data/dataset.h"
#include "tree/tree.h"

#include <math.h>

/* For code that is specialised by a constant argument, such as the dtype. */
#define DTI_SPECIALISED static inline __attribute__((always_inline))

/* Enough rows to hide the latency of a step, and few enough to stay in the first-level cache. */
#define DTI_BATCH_ROWS 64

/* The leaves of count rows, at most DTI_BATCH_ROWS, of a checked matrix that fits the tree. */
void dti_descend_batch(const dt_tree *tree, const dt_matrix *x, int64_t first_row, int32_t count,
                       int32_t *leaves);

DTI_SPECIALISED double dti_step_value(const dti_step *step, const char *row, ptrdiff_t col_stride,
                                      int32_t dtype)
{
    ptrdiff_t feature = (ptrdiff_t)(step->question >> DTI_STEP_FLAG_BITS);
    return dti_read_number(row + feature * col_stride, dtype);
}

static inline int32_t dti_step_by_number(const dti_step *step, double value)
{
    uint32_t missing_second = (uint32_t)isunordered(value, step->threshold) & step->question;
    return step->first_child + isgreater(value, step->threshold) + (int32_t)missing_second;
}

static inline int32_t dti_step_by_level(const dt_tree *tree, int32_t node, double value)
{
    const dti_step *step = &tree->serving.steps[node];
    if (step->table.size == 0)
        return step->first_child + dti_branch(tree, &tree->nodes[node], value);

    /* Adding 2^52 leaves a whole number's value in the low bits. Unlike a cast, this is defined
     * for every value, so nothing needs testing first. */
    double shifted = value + 0x1p52;
    uint64_t bits = 0;
    memcpy(&bits, &shifted, sizeof bits);
    int32_t code = (int32_t)(bits & INT32_MAX);
    int32_t size = step->table.size;
    int32_t listed = (code < size) & (code == value);
    return tree->serving.tables[step->table.start + size + (-listed & (code - size))];
}

DTI_SPECIALISED int32_t dti_descend_row(const dt_tree *tree, const char *row, ptrdiff_t col_stride,
                                        int32_t dtype)
{
    const dti_step *steps = tree->serving.steps;
    for (int32_t node = 0;;) {
        const dti_step *step = &steps[node];
        if (__builtin_expect(step->question & DTI_ASKS_NUMBER, DTI_ASKS_NUMBER))
            node = dti_step_by_number(step, dti_step_value(step, row, col_stride, dtype));
        else if (step->question & DTI_ASKS_LEVEL)
            node = dti_step_by_level(tree, node, dti_step_value(step, row, col_stride, dtype));
        else
            return node;
    }
}

#endif
