/* Vectors of the width that this copy of a kernel is compiled for. A comparison gives a mask with
 * all bits set in the lanes where it holds. Only *_kernel.c files include this. */
#ifndef DTREE_CORE_VECTOR_H
#define DTREE_CORE_VECTOR_H

#include "core/arithmetic.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
#define DTI_WIDTH 16
#define DTI_X86(name) _mm512_##name
#elif defined(__AVX2__)
#define DTI_WIDTH 8
#define DTI_X86(name) _mm256_##name
#elif defined(__SSE2__)
#define DTI_WIDTH 4
#define DTI_X86(name) _mm_##name
#else
#define DTI_WIDTH 4
#endif

typedef float vfloat __attribute__((vector_size(4 * DTI_WIDTH), may_alias));
typedef int32_t vint __attribute__((vector_size(4 * DTI_WIDTH), may_alias));

DTI_INLINE vfloat vfloat_of(float value)
{
    return value - (vfloat){0};
}

DTI_INLINE vint vint_of(int32_t value)
{
    return value - (vint){0};
}

DTI_INLINE vint vint_select(vint mask, vint yes, vint no)
{
    return (mask & yes) | (~mask & no);
}

DTI_INLINE vfloat vselect(vint mask, vfloat yes, vfloat no)
{
    return (vfloat)vint_select(mask, (vint)yes, (vint)no);
}

/* The value where the mask is set, and zero elsewhere. */
DTI_INLINE vfloat vkeep(vint mask, vfloat value)
{
    return (vfloat)(mask & (vint)value);
}

DTI_INLINE vfloat vabs(vfloat value)
{
    return vkeep(vint_of(INT32_MAX), value);
}

/* Both give b where a is NaN. */
DTI_INLINE vfloat vmin(vfloat a, vfloat b)
{
#ifdef DTI_X86
    return DTI_X86(min_ps)(a, b);
#else
    return vselect(a < b, a, b);
#endif
}

DTI_INLINE vfloat vmax(vfloat a, vfloat b)
{
#ifdef DTI_X86
    return DTI_X86(max_ps)(a, b);
#else
    return vselect(a > b, a, b);
#endif
}

DTI_INLINE bool vany_negative(vint value)
{
#if DTI_WIDTH == 16
    return _mm512_movepi32_mask((__m512i)value) != 0;
#elif defined(DTI_X86)
    return DTI_X86(movemask_ps)((vfloat)value) != 0;
#else
    return (value[0] | value[1] | value[2] | value[3]) < 0;
#endif
}

typedef int32_t dti_any_word __attribute__((may_alias));

/* table[indices[i] & mask] in the first `lanes` lanes, and zero in the rest. The table may hold
 * floats. Separate loads are faster than a gather instruction on most processors. */
DTI_INLINE vint vlook_up(const void *table, const int32_t *indices, uint32_t mask, int32_t lanes)
{
#define ONE(i) ((i) < lanes ? ((const dti_any_word *)table)[(uint32_t)indices[i] & mask] : 0)
#define FOUR(i) ONE(i), ONE((i) + 1), ONE((i) + 2), ONE((i) + 3)
#if DTI_WIDTH == 16
    return (vint){FOUR(0), FOUR(4), FOUR(8), FOUR(12)};
#elif DTI_WIDTH == 8
    return (vint){FOUR(0), FOUR(4)};
#else
    return (vint){FOUR(0)};
#endif
#undef FOUR
#undef ONE
}

/* Joins each lane's two halves into the word at vpaired_place(lane). */
DTI_INLINE void vpair(uint64_t *words, vint low, vint high)
{
#ifdef DTI_X86
    ((vint *)words)[0] = (vint)DTI_X86(unpacklo_ps)((vfloat)low, (vfloat)high);
    ((vint *)words)[1] = (vint)DTI_X86(unpackhi_ps)((vfloat)low, (vfloat)high);
#else
    for (int32_t lane = 0; lane < DTI_WIDTH; lane++)
        words[lane] = (uint64_t)(uint32_t)high[lane] << 32 | (uint32_t)low[lane];
#endif
}

DTI_INLINE int32_t vpaired_place(int32_t lane)
{
    return lane % 4 / 2 * (DTI_WIDTH / 2) + lane / 4 * 2 + lane % 2;
}

/* How many of 16 aligned floats are below the value. */
DTI_INLINE int32_t vcount_below(const float *sixteen, float value)
{
#if DTI_WIDTH == 16
    return __builtin_popcount(
        _mm512_cmp_ps_mask(vfloat_of(value), *(const vfloat *)sixteen, _CMP_GT_OQ));
#elif DTI_WIDTH == 8
    const vfloat *halves = (const vfloat *)sixteen;
    __m256i both = _mm256_packs_epi32((__m256i)(halves[0] < value), (__m256i)(halves[1] < value));
    return __builtin_popcount((unsigned)_mm256_movemask_epi8(both)) / 2;
#else
    const vfloat *parts = (const vfloat *)sixteen;
    vint below = (parts[0] < value) + (parts[1] < value) + (parts[2] < value) + (parts[3] < value);
    return -(below[0] + below[1] + below[2] + below[3]);
#endif
}

/* log2 of x >= 0, within 4e-7 plus rounding; -127 for zero. */
DTI_INLINE vfloat vlog2(vfloat x)
{
    const int32_t root_half = 0x3F3504F3;
    vint shifted = ((vint)x & INT32_MAX) - root_half;
    vfloat f = (vfloat)((shifted & 0x7FFFFF) + root_half) - 1;
    vfloat f2 = f * f;
    vfloat low = (1.44269973F + f * -0.721375872F) + f2 * (0.480465029F + f * -0.358961841F);
    vfloat high = (0.297262639F + f * -0.27269802F) + f2 * 0.170634435F;
    return __builtin_convertvector(shifted >> 23, vfloat) + f * (low + f2 * f2 * high);
}

#endif
