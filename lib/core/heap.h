/* A heap remembers the blocks that it took from the host's allocator, and gives them all back in
 * one call. Every handle and every piece of work owns one, so no failure path can leak.
 *
 * One thread uses a heap at a time. The struct may be moved by plain assignment. */
#ifndef DTREE_CORE_HEAP_H
#define DTREE_CORE_HEAP_H

#include "dtree.h"

#include <stdbool.h>

/* Blocks start on a cache line and have this many spare bytes after them, so that vector code may
 * overrun the end of an array by one vector. */
#define DTI_VECTOR_BYTES 64

typedef struct dti_heap {
    dt_allocator allocator;
    struct dti_block *blocks;
    bool failed; /* set by any failed request, so that a run of requests needs one check */
} dti_heap;

/* Checks a host's allocator; NULL means malloc. */
dt_status dti_heap_init(dti_heap *heap, const dt_allocator *allocator, dt_error *err);

/* An empty heap with the same allocator. */
static inline dti_heap dti_heap_like(const dti_heap *heap)
{
    return (dti_heap){.allocator = heap->allocator};
}

/* Room for count items, or NULL if that fails or overflows. A count of zero gives a valid block. */
void *dti_alloc(dti_heap *heap, int64_t count, size_t item_size);
void *dti_alloc_zeroed(dti_heap *heap, int64_t count, size_t item_size);
void *dti_copy(dti_heap *heap, const void *items, int64_t count, size_t item_size);
char *dti_copy_text(dti_heap *heap, const char *text);

/* Makes *array, a block or NULL, hold at least count items and keeps its contents. It at least
 * doubles when it grows. On failure it returns false and the array is as it was. */
bool dti_reserve(dti_heap *heap, void *array, int64_t count, size_t item_size);

#define DTI_NEW(heap, type, count) ((type *)dti_alloc(heap, count, sizeof(type)))
#define DTI_NEW_ZEROED(heap, type, count) ((type *)dti_alloc_zeroed(heap, count, sizeof(type)))
#define DTI_RESERVE(heap, array, count) dti_reserve(heap, &(array), count, sizeof *(array))

size_t dti_capacity(const void *block); /* in bytes */

/* Gives back one block early. NULL is allowed. */
void dti_free(dti_heap *heap, const void *block);

/* Moves every block of `from` into `to`: a change is built aside, and adopted once it has worked.
 */
void dti_heap_adopt(dti_heap *to, dti_heap *from);

/* Gives back every block. The heap may live inside one of them, and is not usable afterwards. */
void dti_heap_release(const dti_heap *heap);

#endif
