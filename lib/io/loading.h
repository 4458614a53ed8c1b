/* The start and the end of every call that loads a model. */
#ifndef DTREE_IO_LOADING_H
#define DTREE_IO_LOADING_H

#include "core/error.h"
#include "tree/tree.h"

static inline dt_status dti_start_loading(dt_tree **out, dti_heap *heap,
                                          const dt_allocator *allocator, dt_error *err)
{
    DTI_REQUIRE(out, err);
    *out = NULL;
    return dti_heap_init(heap, allocator, err);
}

/* Releases the heap, and finishes the validated tree or, if status is a failure, frees it. */
static inline dt_status dti_end_loading(dt_tree **out, const dti_heap *heap, dt_status status,
                                        dt_error *err)
{
    dti_heap_release(heap);
    if (status == DT_OK)
        status = dti_tree_finish(*out, err);
    if (status == DT_OK)
        return DT_OK;
    dt_tree_free(*out);
    *out = NULL;
    /* A bad name or parameter is the file's fault here, not the caller's. */
    if (status == DT_ERR_ARGUMENT || status == DT_ERR_DATA)
        status = DT_ERR_FORMAT;
    if (err)
        err->status = status;
    return status;
}

#endif
