/* XXH64 with seed 0, for input that is a whole number of 8-byte words. It needs no table. */
#ifndef DTREE_VIEW_CHECKSUM_H
#define DTREE_VIEW_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

#define DTI_CHECKSUM_LANES 4

typedef struct dti_checksum {
    uint64_t lanes[DTI_CHECKSUM_LANES];
    uint64_t waiting[DTI_CHECKSUM_LANES]; /* words that do not yet make one for each lane */
    uint64_t words;
} dti_checksum;

void dti_checksum_start(dti_checksum *sum);

/* size is a multiple of 8. */
void dti_checksum_add(dti_checksum *sum, const uint8_t *bytes, size_t size);

uint64_t dti_checksum_value(const dti_checksum *sum);

#endif
