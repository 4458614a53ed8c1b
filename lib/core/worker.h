/* One thread's share of a piece of work: its place in the team, and its scratch memory.
 *
 * Scratch memory is a stack. Copying a worker opens a scope: whatever is taken through the copy is
 * given back when the copy goes out of use, and until then the original must take nothing. The
 * memory itself is kept and used again, because touching fresh pages is slow. */
#ifndef DTREE_CORE_WORKER_H
#define DTREE_CORE_WORKER_H

#include "core/heap.h"

#include <stdatomic.h>

typedef struct dti_chunk {
    struct dti_chunk *following;
    size_t size;
} dti_chunk;

typedef struct dti_worker {
    struct dti_team *team;
    _Atomic dt_status *status; /* the team's; anything but DT_OK stops every worker */
    int32_t index;             /* 0 is the calling thread */
    dti_heap *heap;
    dti_chunk *chunk;
    char *next;
    size_t room;
} dti_worker;

static inline bool dti_stopped(const dti_worker *worker)
{
    return atomic_load_explicit(worker->status, memory_order_relaxed) != DT_OK;
}

/* The first reason given is the one that is reported. */
void dti_stop(const dti_worker *worker, dt_status reason);

void *dti_scratch_elsewhere(dti_worker *worker, int64_t count, size_t item_size);

/* Room for count items, starting on a cache line. A failure stops the team, so a run of requests
 * needs one call of dti_stopped before the memory is used. */
static inline void *dti_scratch(dti_worker *worker, int64_t count, size_t item_size)
{
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size) || size >= worker->room)
        return dti_scratch_elsewhere(worker, count, item_size);
    size += -size % DTI_VECTOR_BYTES;
    void *memory = worker->next;
    worker->next += size;
    worker->room -= size;
    return memory;
}

#define DTI_SCRATCH(worker, type, count) ((type *)dti_scratch(worker, count, sizeof(type)))

#endif
