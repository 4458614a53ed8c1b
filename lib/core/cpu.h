/* Choosing vector code at run time.
 *
 * The build compiles each *_kernel.c once per instruction set, with DTI_ISA defined as its suffix.
 * The baseline is SSE2 on x86, NEON on aarch64, and whatever the compiler makes of it elsewhere. */
#ifndef DTREE_CORE_CPU_H
#define DTREE_CORE_CPU_H

typedef enum dti_isa { DTI_BASELINE, DTI_AVX2, DTI_AVX512 } dti_isa;

/* A build may cap the choice, in order to time a narrower path. */
#ifndef DTI_WIDEST_ISA
#define DTI_WIDEST_ISA DTI_AVX512
#endif

#ifndef DTI_ISA
#define DTI_ISA baseline
#endif
#define DTI_JOIN_EXPANDED(name, isa) name##_##isa
#define DTI_JOIN(name, isa) DTI_JOIN_EXPANDED(name, isa)

/* The name that a kernel file gives its copy of a function or table. */
#define DTI_KERNEL(name) DTI_JOIN(name, DTI_ISA)

/* Declares every copy of a kernel, given its function type. */
#define DTI_DECLARE_KERNEL(type, name) type name##_baseline, name##_avx2, name##_avx512

#ifdef __x86_64__

/* The address of the copy for one instruction set. */
#define DTI_PICK_KERNEL(name, isa)                                                                 \
    ((isa) == DTI_AVX512 ? &name##_avx512 : (isa) == DTI_AVX2 ? &name##_avx2 : &name##_baseline)

/* For a kernel that gains too little from AVX-512 to be worth its size. The linker drops that copy.
 */
#define DTI_PICK_NARROW_KERNEL(name, isa) ((isa) >= DTI_AVX2 ? &name##_avx2 : &name##_baseline)

static inline dti_isa dti_best_isa(void)
{
    if (DTI_WIDEST_ISA < DTI_AVX2 || !__builtin_cpu_supports("avx2") ||
        !__builtin_cpu_supports("bmi2"))
        return DTI_BASELINE;
    if (DTI_WIDEST_ISA < DTI_AVX512 || !__builtin_cpu_supports("avx512f") ||
        !__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512vl"))
        return DTI_AVX2;
    return DTI_AVX512;
}

#else

#define DTI_PICK_KERNEL(name, isa) ((void)(isa), &name##_baseline)
#define DTI_PICK_NARROW_KERNEL DTI_PICK_KERNEL

static inline dti_isa dti_best_isa(void)
{
    return DTI_BASELINE;
}

#endif

#endif
