/* The counting allocator. A misuse is recorded rather than asserted, since cmocka cannot fail a
 * test from a worker thread. */
#include "allocator.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

/* Sits before each block, and keeps malloc's alignment. */
typedef union header {
    size_t size;
    max_align_t alignment;
} header;

/* Fills new blocks, so that code which counts on zeros fails. */
enum { UNSET_BYTE = 0xA5 };

static void raise_peak(test_allocator *heap, int64_t bytes)
{
    int64_t peak = heap->peak_bytes;
    while (peak < bytes && !atomic_compare_exchange_weak(&heap->peak_bytes, &peak, bytes))
        peak = heap->peak_bytes;
}

/* Serves both alloc, for which old is NULL, and realloc. */
static void *resize(test_allocator *heap, header *old, size_t size)
{
    size_t old_size = old ? old->size : 0;
    int is_new = old == NULL;
    int64_t request = atomic_fetch_add(&heap->requests, 1) + 1;
    int refused = request == heap->failing_request || size > PTRDIFF_MAX - sizeof(header);
    header *block = refused ? NULL : realloc(old, sizeof(header) + size);
    heap->misuses += size == 0;
    if (!block) {
        heap->failures++;
        return NULL;
    }
    block->size = size;
    if (size > old_size)
        memset((char *)(block + 1) + old_size, UNSET_BYTE, size - old_size);
    int64_t growth = (int64_t)size - (int64_t)old_size;
    heap->live_blocks += is_new;
    raise_peak(heap, atomic_fetch_add(&heap->live_bytes, growth) + growth);
    return block + 1;
}

static header *checked_header(test_allocator *heap, void *block, size_t size)
{
    header *found = block ? (header *)block - 1 : NULL;
    heap->misuses += !found || found->size != size;
    return found;
}

static void *counted_alloc(void *context, size_t size)
{
    return resize(context, NULL, size);
}

static void *counted_realloc(void *context, void *block, size_t old_size, size_t new_size)
{
    return resize(context, checked_header(context, block, old_size), new_size);
}

static void counted_free(void *context, void *block, size_t size)
{
    test_allocator *heap = context;
    header *found = checked_header(heap, block, size);
    if (!found)
        return;
    heap->live_blocks--;
    heap->live_bytes -= (int64_t)found->size;
    free(found);
}

const dt_allocator *test_allocator_init(test_allocator *heap)
{
    *heap = (test_allocator){.allocator = {counted_alloc, counted_realloc, counted_free, heap}};
    return &heap->allocator;
}

void test_allocator_fail_nth(test_allocator *heap, int64_t n)
{
    heap->failing_request = heap->requests + n;
}

void check_all_freed(const test_allocator *heap, const char *file, int line)
{
    if (heap->live_blocks == 0 && heap->misuses == 0)
        return;
    print_error("%lld blocks (%lld bytes) are live, and %lld calls had a wrong size or block\n",
                (long long)heap->live_blocks, (long long)heap->live_bytes,
                (long long)heap->misuses);
    _fail(file, line);
}
