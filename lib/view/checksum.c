/* The binary model's checksum. The constants and rotations are those that define XXH64. */
#include "view/checksum.h"

#include "tree/records.h"

#define PRIME_1 0x9E3779B185EBCA87U
#define PRIME_2 0xC2B2AE3D27D4EB4FU
#define PRIME_3 0x165667B19E3779F9U
#define PRIME_4 0x85EBCA77C2B2AE63U
#define PRIME_5 0x27D4EB2F165667C5U

#define STRIPE_BYTES (DTI_CHECKSUM_LANES * sizeof(uint64_t))

static inline uint64_t rotate(uint64_t word, int bits)
{
    return word << bits | word >> (64 - bits);
}

static inline uint64_t absorb(uint64_t lane, uint64_t word)
{
    return rotate(lane + word * PRIME_2, 31) * PRIME_1;
}

void dti_checksum_start(dti_checksum *sum)
{
    sum->lanes[0] = PRIME_1 + PRIME_2;
    sum->lanes[1] = PRIME_2;
    sum->lanes[2] = 0;
    sum->lanes[3] = 0 - PRIME_1;
    sum->words = 0;
}

/* A short cut for long runs, which a build for size leaves out. Returns the bytes that it took.
 * Through restrict, the compiler may keep the lanes in registers. */
static size_t add_stripes(uint64_t *restrict lanes, const uint8_t *restrict bytes, size_t size)
{
    size_t done = 0;
#ifndef __OPTIMIZE_SIZE__
    for (; size - done >= STRIPE_BYTES; done += STRIPE_BYTES)
#pragma GCC unroll 4
        for (size_t lane = 0; lane < DTI_CHECKSUM_LANES; lane++)
            lanes[lane] = absorb(lanes[lane], dti_get64(bytes + done + lane * sizeof(uint64_t)));
#else
    (void)lanes, (void)bytes, (void)size;
#endif
    return done;
}

void dti_checksum_add(dti_checksum *sum, const uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        sum->waiting[sum->words++ % DTI_CHECKSUM_LANES] = dti_get64(bytes + done);
        done += sizeof(uint64_t);
        if (sum->words % DTI_CHECKSUM_LANES != 0)
            continue;
        for (int lane = 0; lane < DTI_CHECKSUM_LANES; lane++)
            sum->lanes[lane] = absorb(sum->lanes[lane], sum->waiting[lane]);
        size_t taken = add_stripes(sum->lanes, bytes + done, size - done);
        sum->words += taken / sizeof(uint64_t);
        done += taken;
    }
}

uint64_t dti_checksum_value(const dti_checksum *sum)
{
    uint64_t hash = PRIME_5;
    if (sum->words >= DTI_CHECKSUM_LANES) {
        const uint64_t *lanes = sum->lanes;
        hash =
            rotate(lanes[0], 1) + rotate(lanes[1], 7) + rotate(lanes[2], 12) + rotate(lanes[3], 18);
        for (int lane = 0; lane < DTI_CHECKSUM_LANES; lane++)
            hash = (hash ^ absorb(0, lanes[lane])) * PRIME_1 + PRIME_4;
    }
    hash += sum->words * sizeof(uint64_t);
    for (unsigned i = 0; i < sum->words % DTI_CHECKSUM_LANES; i++)
        hash = rotate(hash ^ absorb(0, sum->waiting[i]), 27) * PRIME_1 + PRIME_4;
    hash = (hash ^ hash >> 33) * PRIME_2;
    hash = (hash ^ hash >> 29) * PRIME_3;
    return hash ^ hash >> 32;
}
