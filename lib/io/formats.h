/* The writer and the reader of each format. */
#ifndef DTREE_IO_FORMATS_H
#define DTREE_IO_FORMATS_H

#include "io/sink.h"
#include "tree/tree.h"

typedef struct dti_write_options {
    int32_t max_depth;                    /* INT32_MAX if not given */
    const char *prefix, *table, *dialect; /* NULL if not given; the writer checks them */
} dti_write_options;

/* The caller flushes the sink, reports its failure, and releases the scratch heap. */
typedef dt_status dti_writer(dti_sink *sink, const dt_tree *tree, const dti_write_options *options,
                             dti_heap *scratch, dt_error *err);

dti_writer dti_write_text, dti_write_rules, dti_write_dot;
dti_writer dti_write_c;
dti_writer dti_write_sql;

/* This does not call cJSON, so a static host that only writes links without it. */
dti_writer dti_write_json;

/* heap is for scratch, and gives the tree its allocator. The tree is neither validated nor
 * finished, and the caller frees *out even on failure. */
dt_status dti_read_json(dt_tree **out, const char *text, size_t size, dti_heap *heap,
                        dt_error *err);

dti_writer dti_write_binary;

/* block belongs to owner, whose blocks all pass to the tree on success. The tree is validated but
 * not finished, and the caller frees *out even on failure. */
dt_status dti_read_binary(dt_tree **out, uint8_t *block, size_t size, dti_heap *owner,
                          dt_error *err);

#endif
