/* What compilers and systems spell differently. */
#ifndef HANOI_COMPILER_H
#define HANOI_COMPILER_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* SSE2 is part of x86-64, so it needs no dispatch. ARM64EC only emulates it. */
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC) && !defined(HANOI_PORTABLE)
#define HANOI_STREAMING 1
#include <emmintrin.h>
#else
#define HANOI_STREAMING 0
#endif

/* AVX2 is chosen at run time, and only where that is known to link. */
#if HANOI_STREAMING && defined(__GNUC__) && defined(__linux__)
#define HANOI_AVX2 1
#include <immintrin.h>
#else
#define HANOI_AVX2 0
#endif

#ifdef __GNUC__
#define HANOI_INLINE static inline __attribute__((always_inline))
#define HANOI_UNROLL _Pragma("GCC unroll 16")
#define hanoi_lowest_bit(bits) __builtin_ctzll(bits)
#define hanoi_highest_bit(bits) (63 - __builtin_clzll(bits))
HANOI_INLINE void hanoi_prefetch(const void *address)
{
    __builtin_prefetch(address);
    __asm__ volatile(""); /* or GCC drops the calls of a function that only prefetches */
}
#else
#include <intrin.h>
#define HANOI_INLINE static __forceinline
#define HANOI_UNROLL
#define hanoi_prefetch(address) ((void)(address))
static inline int hanoi_lowest_bit(uint64_t bits)
{
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
static inline int hanoi_highest_bit(uint64_t bits)
{
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}
#endif

#ifdef __linux__
#include <sys/mman.h>
#endif

/* Faulting in small pages costs several times more than filling them. */
static inline void hanoi_prefer_huge_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    uintptr_t huge = 2 << 20, first = ((uintptr_t)memory + huge - 1) / huge * huge;
    if (size >= 2 * huge)
        madvise((void *)first, ((uintptr_t)memory + size - first) / huge * huge, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)size;
#endif
}

#endif
