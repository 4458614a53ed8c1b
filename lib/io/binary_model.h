/* What the writer and the reader of the binary model share, beyond view/layout.h. */
#ifndef DTREE_IO_BINARY_MODEL_H
#define DTREE_IO_BINARY_MODEL_H

#include "view/layout.h"

/* The width in bytes of each field of a record. */
#define DTI_NODE_FIELDS "8444444112488"
#define DTI_ROUTE_FIELDS "44"
#define DTI_WORD_FIELDS "8"

/* The cv section holds these two structs as they are: every member is one word. */
#define DTI_SCORE_WORDS (sizeof(dt_cv_score) / DTI_WORD)
#define DTI_STEP_WORDS (sizeof(dt_prune_step) / DTI_WORD)

/* Turns whole records from the host's byte order to little-endian, or back. */
static inline void dti_swap_records(void *records, size_t size, const char *fields)
{
    uint8_t *at = records;
    for (size_t done = 0, field = 0; DTI_BIG_ENDIAN && done < size;) {
        size_t width = (size_t)(fields[field] - '0');
        for (size_t low = done, high = done + width - 1; low < high; low++, high--) {
            uint8_t kept = at[low];
            at[low] = at[high];
            at[high] = kept;
        }
        done += width;
        field = fields[field + 1] ? field + 1 : 0;
    }
}

#endif
