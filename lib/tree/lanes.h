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

/* The words where a comparison holds, and zero elsewhere. SSE2 can only select narrow lanes. */
#define VWHERE(comparison, words) ((vword)((vint)(comparison) & (vint)(words)))

DTI_INLINE vword vlane_numbers(void)
{
#define NUMBER(lane) lane
    return (vword){DTI_EACH_LANE(NUMBER)};
#undef NUMBER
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

DTI_INLINE vdouble vread_numbers(const char *base, const uint64_t *offsets, int32_t dtype)
{
#define WIDE(lane) dti_read_number(base + (ptrdiff_t)offsets[lane], dtype)
#define NARROW(lane) (float)dti_read_number(base + (ptrdiff_t)offsets[lane], DT_F32)
#ifdef DTI_X86
    typedef float vnarrow __attribute__((vector_size(DTI_MAX(4 * DTI_LANES, 16))));
    if (dtype == DT_F32)
        return DTI_X86(cvtps_pd)((vnarrow){DTI_EACH_LANE(NARROW)});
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

/* The two words of a step, for each lane. */
typedef struct vsteps {
    vword tests, links;
} vsteps;

#if DTI_LANES > 2

/* For lanes below 2^31. A negative product wraps. */
DTI_INLINE vword vtimes(vword small, int32_t factor)
{
    return (vword)DTI_X86(mul_epi32)((vnative)small, DTI_X86(set1_epi32)(factor));
}

DTI_INLINE __m256i vread_two_steps(const dti_step *steps, const uint64_t *spots)
{
    return _mm256_loadu2_m128i((const __m128i *)dti_step_at(steps, (uint32_t)spots[2]),
                               (const __m128i *)dti_step_at(steps, (uint32_t)spots[0]));
}

/* The spots are the low halves of the words. */
DTI_INLINE vsteps vread_steps(const dti_step *steps, const uint64_t *spots)
{
#if DTI_LANES == 8
    vnative even = _mm512_inserti64x4(_mm512_castsi256_si512(vread_two_steps(steps, spots)),
                                      vread_two_steps(steps, spots + 4), 1);
    vnative odd = _mm512_inserti64x4(_mm512_castsi256_si512(vread_two_steps(steps, spots + 1)),
                                     vread_two_steps(steps, spots + 5), 1);
#else
    vnative even = vread_two_steps(steps, spots);
    vnative odd = vread_two_steps(steps, spots + 1);
#endif
    return (vsteps){(vword)DTI_X86(unpacklo_epi64)(even, odd),
                    (vword)DTI_X86(unpackhi_epi64)(even, odd)};
}

#else

DTI_INLINE vsteps vread_steps(const dti_step *steps, const uint64_t *spots)
{
    vword even;
    vword odd;
    memcpy(&even, dti_step_at(steps, (uint32_t)spots[0]), sizeof even);
    memcpy(&odd, dti_step_at(steps, (uint32_t)spots[1]), sizeof odd);
    return (vsteps){{even[0], odd[0]}, {even[1], odd[1]}};
}

#endif

#if DTI_LANES == 8

/* The first DTI_TOP_STEPS steps fit in four registers, and are picked from there with no load. */
typedef struct vtop {
    vsteps low, high;
} vtop;

DTI_INLINE vtop vread_top(const dti_step *steps)
{
    vnative evens = (vnative)(2 * vlane_numbers());
    vnative odds = (vnative)(2 * vlane_numbers() + 1);
    const vnative *top = (const vnative *)steps;
#define PICK(half, words) (vword) _mm512_permutex2var_epi64((half)[0], words, (half)[1])
    return (vtop){{PICK(top, evens), PICK(top, odds)}, {PICK(top + 2, evens), PICK(top + 2, odds)}};
#undef PICK
}

DTI_INLINE vsteps vpick_steps(vtop top, vword spots)
{
#define PICK(part)                                                                                 \
    (vword) _mm512_permutex2var_epi64((vnative)top.low.part, (vnative)(spots >> 1),                \
                                      (vnative)top.high.part)
    return (vsteps){PICK(tests), PICK(links)};
#undef PICK
}

#endif

#endif
