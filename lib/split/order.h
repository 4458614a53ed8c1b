/* Putting numbers in order. */
#ifndef DTREE_SPLIT_ORDER_H
#define DTREE_SPLIT_ORDER_H

#include "core/worker.h"

/* Fills `order` with the indices of the values, rising, with ties by index and NaN last. Returns
 * how many are not NaN. None is infinite. The order is unset if the team has stopped. */
int32_t dti_order_values(const double *values, int32_t count, int32_t *order,
                         const dti_worker *worker);

#endif
