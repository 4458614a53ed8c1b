/* Binary models in memory, and ways to alter them. */
#ifndef DTREE_TESTS_BINARY_H
#define DTREE_TESTS_BINARY_H

#include "view/layout.h"

typedef struct blob {
    uint8_t *bytes; /* the caller frees it */
    size_t size;
} blob;

blob tree_as_binary(const dt_tree *tree);

/* A block of exactly this size, so that a sanitiser sees any overrun. Added bytes are zero. */
blob copy_blob(blob model, size_t size);

/* Stores a little-endian number. */
void poke(blob model, size_t offset, uint64_t value, size_t size);

void repair_checksum(blob model);

/* Where a section's contents start. */
size_t section_offset(blob model, enum dti_section section);

#endif
