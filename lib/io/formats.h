/* The writer and the reader of each format. */
#ifndef DTREE_IO_FORMATS_H
#define DTREE_IO_FORMATS_H

#include "tree/tree.h"

dt_status dti_write_text(const dt_tree *tree, int32_t max_depth, dt_write_fn write, void *context,
                         dt_error *err);

/* This does not call cJSON, so a static host that only writes links without it. */
dt_status dti_write_json(const dt_tree *tree, dt_write_fn write, void *context, dt_error *err);

/* heap is for scratch, and gives the tree its allocator. The tree is neither validated nor
 * finished, and the caller frees *out even on failure. */
dt_status dti_read_json(dt_tree **out, const char *text, size_t size, dti_heap *heap,
                        dt_error *err);

#endif
