/* What the processor says of itself. Only x86-64 has several ways to copy. */
#ifndef HANOI_PROCESSOR_H
#define HANOI_PROCESSOR_H

#include "../compiler.h"

#if HANOI_STREAMING && defined(_MSC_VER)
#include <intrin.h>
#elif HANOI_STREAMING
#include <cpuid.h>
#endif

/* EAX, EBX, ECX and EDX. All are 0 on other processors. */
static void hanoi_cpuid(uint32_t leaf, uint32_t part, uint32_t registers[4])
{
#if HANOI_STREAMING && defined(_MSC_VER)
    __cpuidex((int *)registers, (int)leaf, (int)part);
#elif HANOI_STREAMING
    __cpuid_count(leaf, part, registers[0], registers[1], registers[2], registers[3]);
#else
    (void)leaf;
    (void)part;
    memset(registers, 0, 4 * sizeof(uint32_t));
#endif
}

static inline int hanoi_has_wide_copy(void)
{
#if HANOI_AVX2
    return __builtin_cpu_supports("avx2") != 0;
#else
    return 0;
#endif
}

#endif
