/* A heap that keeps its largest freed blocks for use again, because touching fresh pages is slow.
 */
#ifndef DTREE_CORE_POOL_H
#define DTREE_CORE_POOL_H

#include "core/heap.h"

#define DTI_SPARE_BLOCKS 4

typedef struct dti_block_pool {
    dti_heap heap;
    void *spares[DTI_SPARE_BLOCKS]; /* roughly by falling size; NULL where there is none */
} dti_block_pool;

/* As dti_alloc and dti_free. */
void *dti_pool_take(dti_block_pool *pool, int64_t count, size_t item_size);
void dti_pool_give(dti_block_pool *pool, void *block);

#endif
