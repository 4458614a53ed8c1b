#include "core/worker.h"

#include "core/arithmetic.h"

/* Chunks grow quickly from the first size to the last, which with its header fills two huge pages.
 * A larger request gets a chunk of its own size. */
#define FIRST_CHUNK ((size_t)31 << 10)
#define LAST_CHUNK (((size_t)4 << 20) - 1024)
#define GROWTH 8

void dti_stop(const dti_worker *worker, dt_status reason)
{
    dt_status running = DT_OK;
    atomic_compare_exchange_strong(worker->status, &running, reason);
}

/* Every chunk after the worker's own is idle. This moves the first that fits to the front of
 * them, or else trades them all for a new one, so that idle memory cannot pile up. */
static dti_chunk *next_chunk(dti_worker *worker, size_t size)
{
    dti_chunk *current = worker->chunk;
    for (dti_chunk **link = &current->following; *link; link = &(*link)->following) {
        dti_chunk *chunk = *link;
        if (chunk->size >= size) {
            *link = chunk->following;
            chunk->following = current->following;
            return current->following = chunk;
        }
    }
    size_t usual = current->size ? GROWTH * DTI_MIN(current->size, LAST_CHUNK) : FIRST_CHUNK;
    while (current->following) {
        dti_chunk *idle = current->following;
        current->following = idle->following;
        usual += idle->size;
        dti_free(worker->heap, idle);
    }
    size = DTI_MAX(size, DTI_MIN(usual, LAST_CHUNK));
    current->following = dti_alloc(worker->heap, (int64_t)size + DTI_VECTOR_BYTES, 1);
    if (current->following)
        *current->following = (dti_chunk){.size = size};
    return current->following;
}

void *dti_scratch_elsewhere(dti_worker *worker, int64_t count, size_t item_size)
{
    size_t size = 0;
    dti_chunk *chunk = NULL;
    if (!__builtin_mul_overflow(count, item_size, &size) && size <= SIZE_MAX / 4) {
        size += -size % DTI_VECTOR_BYTES;
        chunk = next_chunk(worker, size);
    }
    if (!chunk) {
        dti_stop(worker, DT_ERR_MEMORY);
        return NULL;
    }
    char *memory = (char *)chunk + DTI_VECTOR_BYTES;
    worker->chunk = chunk;
    worker->next = memory + size;
    worker->room = chunk->size - size;
    return memory;
}
