/* Putting numbers in order. No value may be infinite. If the team stops, the order is unset. */
#ifndef DTREE_SPLIT_ORDER_H
#define DTREE_SPLIT_ORDER_H

#include "core/worker.h"

/* An entry is an index and two flags. */
#define DTI_POSITION 0x3FFFFFFF
#define DTI_NO_VALUE 0x40000000
#define DTI_AFTER_GAP INT32_MIN /* its value differs from the previous entry's */

/* Writes an entry for each value: rising, with ties by index, and NaN last. */
void dti_sort_entries(const double *values, int32_t count, int32_t *entries,
                      const dti_worker *worker);

/* The same without the flags. Returns how many values are not NaN. */
int32_t dti_order_values(const double *values, int32_t count, int32_t *order,
                         const dti_worker *worker);

#endif
