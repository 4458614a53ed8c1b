/* Where things are in a binary model. docs/model-formats.md describes every byte. */
#ifndef DTREE_VIEW_LAYOUT_H
#define DTREE_VIEW_LAYOUT_H

#include "tree/records.h"

#define DTI_BINARY_MAGIC "\211DTB\r\n\032\n"
#define DTI_BINARY_VERSION 1

/* Names, lengths, the checksum and the unit of padding are all this long. */
#define DTI_WORD ((size_t)8)

enum dti_header_offset {
    DTI_AT_VERSION = 8,
    DTI_AT_RESERVED = 12,
    DTI_AT_SIZE = 16,
    DTI_AT_FINGERPRINT = 24,
    DTI_AT_FEATURES = 32,
    DTI_AT_CLASSES = 36,
    DTI_AT_NODES = 40,
    DTI_AT_ROUTES = 44,
    DTI_HEADER_SIZE = 48
};

/* In the order of writing. The header's counts give the lengths of the first five. */
enum dti_section {
    DTI_SECTION_LEVELS,
    DTI_SECTION_NODES,
    DTI_SECTION_ROUTES,
    DTI_SECTION_OBSERVED,
    DTI_SECTION_ESTIMATE,
    DTI_SECTION_NAMES,
    DTI_SECTION_PARAMS,
    DTI_SECTION_WEIGHTS,
    DTI_SECTION_MONOTONE,
    DTI_SECTION_NOTES,
    DTI_SECTION_CV,
    DTI_SECTION_COUNT
};

extern const char dti_section_names[DTI_SECTION_COUNT][DTI_WORD + 1];

typedef struct dti_span {
    const uint8_t *start; /* NULL if the section is absent */
    size_t size;
} dti_span;

typedef struct dti_layout {
    size_t size;
    dti_records records;
    dti_span sections[DTI_SECTION_COUNT];
} dti_layout;

/* Whether the bytes start as a binary model does, before any change of line ends. */
static inline bool dti_is_binary(const void *bytes, size_t size)
{
    return size >= 4 && dti_get32(bytes) == dti_get32((const uint8_t *)DTI_BINARY_MAGIC);
}

/* Checks the magic and the version, and that the size which the header states is available. */
dt_status dti_check_header(size_t *size, const uint8_t *bytes, size_t available, dt_error *err);

/* Finds the sections, and checks all that prediction relies on: the header, the checksum, the
 * counts and the tree. It reads nothing past the model's own size. */
dt_status dti_open_layout(dti_layout *out, const uint8_t *bytes, size_t available, dt_error *err);

/* A dti_level_count_fn for the bytes of the levels section. */
int32_t dti_stored_level_count(const void *levels, int32_t feature);

#endif
