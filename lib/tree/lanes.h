/* Vectors of 64-bit lanes, one for each row on its way down. Only *_kernel.c files include this.
 *
 * They are filled by separate loads, which beat a gather instruction on most processors. */
#ifndef DTREE_TREE_LANES_H
#define DTREE_TREE_LANES_H

#include "core/vector.h"
#include "data/dataset.h"
#include "tree/serving.h"

#if DTI_WIDTH == 16
#define DTI_LANES 8
#define DTI_EACH_LANE(of) of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7)
typedef __m512i vnative;
#elif DTI_WIDTH == 8
#define DTI_LANES 4
#define DTI_EACH_LANE(of) of(0), of(1), of(2), of(3)
typedef __m256i vnative;
#else
#define DTI_LANES 2
#define DTI_EACH_LANE(of) of(0), of(1)
#endif

typedef double vdouble __attribute__((vector_size(8 * DTI_LANES)));
typedef uint64_t vword __attribute__((vector_size(8 * DTI_LANES)));

DTI_INLINE vword vload(const uint64_t *words)
{
    vword loaded;
    memcpy(&loaded, words, sizeof loaded);
    return loaded;
}

DTI_INLINE void vstore(uint64_t *words, vword value)
{
    memcpy(words, &value, sizeof value);
}

DTI_INLINE vword vlane_numbers(void)
{
#define NUMBER(lane) lane
    return (vword){DTI_EACH_LANE(NUMBER)};
#undef NUMBER
}

/* For lanes below 2^31. A negative product wraps. */
DTI_INLINE vword vtimes(vword small, int32_t factor)
{
#if DTI_LANES > 2
    return (vword)DTI_X86(mul_epi32)((vnative)small, DTI_X86(set1_epi32)(factor));
#else
    return small * (uint64_t)factor;
#endif
}

/* A bit for each lane, which is that lane's bit at the position. */
DTI_INLINE uint32_t vlanes_with(vword words, int32_t position)
{
    vword signs = words << (63 - position);
#if DTI_LANES == 8
    return _mm512_movepi64_mask((vnative)signs);
#elif defined(DTI_X86)
    return (uint32_t)DTI_X86(movemask_pd)((vdouble)signs);
#else
    return (uint32_t)(signs[0] >> 63 | signs[1] >> 63 << 1);
#endif
}

/* Writes the chosen lanes side by side, then copies of lanes up to a vector's length. Returns how
 * many. */
DTI_INLINE size_t vstore_chosen(uint64_t *out, vword words, uint32_t chosen)
{
#if DTI_LANES == 8
    vstore(out,
           (vword)_mm512_mask_compress_epi64((vnative)words, (__mmask8)chosen, (vnative)words));
    return (size_t)__builtin_popcount(chosen);
#elif DTI_LANES == 4
    /* For each choice, the halves of its lanes, a digit each from the right. */
    static const int32_t orders[16] = {0x10101010, 0x10101010, 0x10101032, 0x10103210,
                                       0x10101054, 0x10105410, 0x10105432, 0x10543210,
                                       0x10101076, 0x10107610, 0x10107632, 0x10763210,
                                       0x10107654, 0x10765410, 0x10765432, 0x76543210};
    vint order = vint_of(orders[chosen]) >> (vint){0, 4, 8, 12, 16, 20, 24, 28};
    vstore(out, (vword)_mm256_permutevar8x32_epi32((vnative)words, (vnative)order));
    return (size_t)__builtin_popcount(chosen);
#else
    out[0] = words[0];
    out[chosen & 1] = words[1];
    return (chosen & 1) + (chosen >> 1);
#endif
}

DTI_INLINE float dti_read_float(const char *address)
{
    float value = 0;
    memcpy(&value, address, sizeof value);
    return value;
}

DTI_INLINE vdouble vread_numbers(const char *base, const uint64_t *offsets, int32_t dtype)
{
#define WIDE(lane) dti_read_number(base + (ptrdiff_t)offsets[lane], dtype)
#define NARROW(lane) dti_read_float(base + (ptrdiff_t)offsets[lane])
#if DTI_LANES == 8
    if (dtype == DT_F32)
        return _mm512_cvtps_pd((__m256){DTI_EACH_LANE(NARROW)});
#elif DTI_LANES == 4
    if (dtype == DT_F32)
        return _mm256_cvtps_pd((__m128){DTI_EACH_LANE(NARROW)});
#endif
    return (vdouble){DTI_EACH_LANE(WIDE)};
#undef NARROW
#undef WIDE
}

DTI_INLINE vword vread_entries(const uint32_t *table, const uint64_t *indices)
{
#define ENTRY(lane) table[indices[lane]]
    return (vword){DTI_EACH_LANE(ENTRY)};
#undef ENTRY
}

/* The two words of the steps at the spots in the low halves. Each step is one load. */
DTI_INLINE void vread_steps(const dti_step *steps, const uint64_t *spots, vword *tests,
                            vword *links)
{
#define STEP(lane) ((const uint64_t *)steps + ((uint32_t)spots[lane] & ~DTI_ARRIVED))
#define TWO(lane)                                                                                  \
    _mm256_loadu2_m128i((const __m128i *)STEP((lane) + 2), (const __m128i *)STEP(lane))
#if DTI_LANES == 8
    vnative even = _mm512_inserti64x4(_mm512_castsi256_si512(TWO(0)), TWO(4), 1);
    vnative odd = _mm512_inserti64x4(_mm512_castsi256_si512(TWO(1)), TWO(5), 1);
#elif DTI_LANES == 4
    vnative even = TWO(0);
    vnative odd = TWO(1);
#endif
#if DTI_LANES > 2
    *tests = (vword)DTI_X86(unpacklo_epi64)(even, odd);
    *links = (vword)DTI_X86(unpackhi_epi64)(even, odd);
#else
    *tests = (vword){STEP(0)[0], STEP(1)[0]};
    *links = (vword){STEP(0)[1], STEP(1)[1]};
#endif
#undef TWO
#undef STEP
}

#endif
