#include "core/heap.h"

#include "core/error.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Stands just before the memory that it describes. */
typedef struct dti_block {
    struct dti_block *previous, *next;
    size_t capacity; /* the bytes asked for */
    size_t offset;   /* from the start of the host's block to the memory */
} dti_block;

#define OVERHEAD (sizeof(dti_block) + 2 * (size_t)DTI_VECTOR_BYTES)
#define HUGE_PAGE ((size_t)2 << 20)

/* Faulting in fresh small pages can take longer than the work done in them, so a large block is
 * made of huge pages, as far as that wastes under an eighth. It is aligned here, because
 * aligned_alloc fragments glibc's heap. */
static size_t huge_part(size_t size)
{
    return (size + size / 8) / HUGE_PAGE * HUGE_PAGE;
}

static bool is_large(size_t size)
{
    return huge_part(size) > 0;
}

static void *system_alloc(void *context, size_t size)
{
    (void)context;
    if (!is_large(size))
        return malloc(size);
    size_t whole = size + -size % HUGE_PAGE;
    char *start = malloc(whole + HUGE_PAGE);
    if (!start)
        return NULL;
    char *block = start + (HUGE_PAGE - (uintptr_t)start % HUGE_PAGE);
    memcpy(block - sizeof start, &start, sizeof start);
#ifdef MADV_HUGEPAGE
    (void)madvise(block, huge_part(size) < whole ? huge_part(size) : whole, MADV_HUGEPAGE);
#endif
    return block;
}

static void system_free(void *context, void *block, size_t size)
{
    (void)context;
    if (is_large(size))
        memcpy(&block, (char *)block - sizeof block, sizeof block);
    free(block);
}

/* Blocks only grow. */
static void *system_realloc(void *context, void *block, size_t old_size, size_t new_size)
{
    void *larger = system_alloc(context, new_size);
    if (larger) {
        memcpy(larger, block, old_size);
        system_free(context, block, old_size);
    }
    return larger;
}

dt_status dti_heap_init(dti_heap *heap, const dt_allocator *allocator, dt_error *err)
{
    *heap = (dti_heap){.allocator = {system_alloc, system_realloc, system_free, NULL}};
    if (!allocator)
        return DT_OK;
    if (!allocator->alloc || !allocator->realloc || !allocator->free)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "an allocator needs all of alloc, realloc and free");
    heap->allocator = *allocator;
    return DT_OK;
}

static dti_block *header_of(const void *memory)
{
    return (dti_block *)memory - 1;
}

size_t dti_capacity(const void *block)
{
    return header_of(block)->capacity;
}

static void link_block(dti_heap *heap, dti_block *block)
{
    block->previous = NULL;
    block->next = heap->blocks;
    if (block->next)
        block->next->previous = block;
    heap->blocks = block;
}

static void unlink_block(dti_heap *heap, const dti_block *block)
{
    if (block->previous)
        block->previous->next = block->next;
    else
        heap->blocks = block->next;
    if (block->next)
        block->next->previous = block->previous;
}

static size_t aligned_offset(const char *start)
{
    return sizeof(dti_block) + -((uintptr_t)start + sizeof(dti_block)) % DTI_VECTOR_BYTES;
}

static void *enrol(dti_heap *heap, char *start, size_t capacity)
{
    size_t offset = aligned_offset(start);
    dti_block *block = header_of(start + offset);
    block->capacity = capacity;
    block->offset = offset;
    link_block(heap, block);
    return start + offset;
}

/* A quarter of the address space at most, so that doubling a size cannot overflow. */
static bool size_of(int64_t count, size_t item_size, size_t *size)
{
    return count >= 0 && !__builtin_mul_overflow(count, item_size, size) && *size <= SIZE_MAX / 4;
}

static void *fail(dti_heap *heap)
{
    heap->failed = true;
    return NULL;
}

void *dti_alloc(dti_heap *heap, int64_t count, size_t item_size)
{
    size_t size = 0;
    if (!size_of(count, item_size, &size))
        return fail(heap);
    char *start = heap->allocator.alloc(heap->allocator.context, size + OVERHEAD);
    return start ? enrol(heap, start, size) : fail(heap);
}

void *dti_alloc_zeroed(dti_heap *heap, int64_t count, size_t item_size)
{
    void *memory = dti_alloc(heap, count, item_size);
    return memory ? memset(memory, 0, (size_t)count * item_size) : NULL;
}

void *dti_copy(dti_heap *heap, const void *items, int64_t count, size_t item_size)
{
    void *memory = dti_alloc(heap, count, item_size);
    return memory && count > 0 ? memcpy(memory, items, (size_t)count * item_size) : memory;
}

char *dti_copy_text(dti_heap *heap, const char *text)
{
    return dti_copy(heap, text, (int64_t)strlen(text) + 1, 1);
}

static void *enlarge(dti_heap *heap, char *memory, size_t size)
{
    dti_block old = *header_of(memory);
    size_t capacity = size > 2 * old.capacity ? size : 2 * old.capacity;
    unlink_block(heap, &old);
    char *start = heap->allocator.realloc(heap->allocator.context, memory - old.offset,
                                          old.capacity + OVERHEAD, capacity + OVERHEAD);
    if (!start) {
        link_block(heap, header_of(memory));
        return fail(heap);
    }
    if (aligned_offset(start) != old.offset)
        memmove(start + aligned_offset(start), start + old.offset, old.capacity);
    return enrol(heap, start, capacity);
}

bool dti_reserve(dti_heap *heap, void *array, int64_t count, size_t item_size)
{
    void *memory = NULL;
    memcpy(&memory, array, sizeof memory);
    size_t size = 0;
    if (!memory || !size_of(count, item_size, &size))
        memory = dti_alloc(heap, count, item_size);
    else if (size > header_of(memory)->capacity)
        memory = enlarge(heap, memory, size);
    if (memory)
        memcpy(array, &memory, sizeof memory);
    return memory != NULL;
}

static void give_back(const dt_allocator *allocator, dti_block *block)
{
    allocator->free(allocator->context, (char *)(block + 1) - block->offset,
                    block->capacity + OVERHEAD);
}

void dti_free(dti_heap *heap, const void *block)
{
    if (!block)
        return;
    unlink_block(heap, header_of(block));
    give_back(&heap->allocator, header_of(block));
}

void dti_heap_adopt(dti_heap *to, dti_heap *from)
{
    while (from->blocks) {
        dti_block *block = from->blocks;
        unlink_block(from, block);
        link_block(to, block);
    }
}

void dti_heap_release(const dti_heap *heap)
{
    dti_heap owned = *heap;
    while (owned.blocks) {
        dti_block *block = owned.blocks;
        owned.blocks = block->next;
        give_back(&owned.allocator, block);
    }
}
