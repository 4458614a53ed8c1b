#include "core/pool.h"

/* A spare block may be this many times too large. */
#define MOST_WASTE 8

/* If no spare fits, those a little too small are freed, so that spares cannot pile up. */
static void *take_spare(dti_block_pool *pool, size_t size)
{
    void **spares = pool->spares;
    for (int32_t i = DTI_SPARE_BLOCKS - 1; i >= 0; i--) {
        void *block = spares[i];
        if (block && dti_capacity(block) >= size && dti_capacity(block) / MOST_WASTE <= size) {
            spares[i] = NULL;
            return block;
        }
    }
    for (int32_t i = 0; i < DTI_SPARE_BLOCKS; i++) {
        if (spares[i] && dti_capacity(spares[i]) < size && dti_capacity(spares[i]) >= size / 2) {
            dti_free(&pool->heap, spares[i]);
            spares[i] = NULL;
        }
    }
    return NULL;
}

void *dti_pool_take(dti_block_pool *pool, int64_t count, size_t item_size)
{
    size_t size = 0;
    void *block = __builtin_mul_overflow(count, item_size, &size) ? NULL : take_spare(pool, size);
    return block ? block : dti_alloc(&pool->heap, count, item_size);
}

void dti_pool_give(dti_block_pool *pool, void *block)
{
    for (void **spare = pool->spares; block && spare < pool->spares + DTI_SPARE_BLOCKS; spare++) {
        if (!*spare || dti_capacity(*spare) < dti_capacity(block)) {
            void *smaller = *spare;
            *spare = block;
            block = smaller;
        }
    }
    dti_free(&pool->heap, block);
}
