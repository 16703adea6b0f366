/* Copies many blocks of a few KiB into the cache, by AVX2. */
#ifndef HANOI_WIDE_H
#define HANOI_WIDE_H

#include "stream.h"

#define HANOI_SHORT_BLOCK 128 /* up to here, and */
#define HANOI_LONG_BLOCK 8192 /* from here on, memcpy is best left to choose its way */
#define HANOI_SHELF_BLOCK 4096 /* the longest that is put on the shelf */
#define HANOI_SHELF_PLACES 4 /* a tower has three blocks */

typedef struct hanoi_strand {
    int64_t size;
    const uint8_t *block; /* NULL where there are parts */
    struct hanoi_strand **parts;
} hanoi_strand;

/* Copies of a few blocks, each aligned as its first place in the output was. A load across two
 * cache lines counts twice, and a tower's blocks come again and again at one alignment. So these
 * make a fill a seventh faster.
 */
typedef struct {
    int free_places;
    const uint8_t *blocks[HANOI_SHELF_PLACES], *copies[HANOI_SHELF_PLACES];
    uint8_t room[HANOI_SHELF_PLACES][HANOI_SHELF_BLOCK + HANOI_LINE];
} hanoi_shelf;

static inline void hanoi_clear(hanoi_shelf *shelf, int is_open)
{
    memset(shelf, 0, offsetof(hanoi_shelf, room));
    shelf->free_places = is_open ? HANOI_SHELF_PLACES : 0;
}

#if HANOI_AVX2
HANOI_INLINE const uint8_t *
hanoi_aligned(hanoi_shelf *shelf, const uint8_t *block, size_t size, const uint8_t *out)
{
    uintptr_t found = 0;
    uint8_t *copy;
    int place;
    for (place = 0; place < HANOI_SHELF_PLACES; place++) /* a branch would be mispredicted */
        found |= (uintptr_t)shelf->copies[place] & -(uintptr_t)(shelf->blocks[place] == block);
    if (found)
        return (const uint8_t *)found;
    if (!shelf->free_places || size <= HANOI_SHELF_BLOCK / 2 || size > HANOI_SHELF_BLOCK)
        return block;
    place = --shelf->free_places;
    copy = shelf->room[place] + ((uintptr_t)out - (uintptr_t)shelf->room[place]) % HANOI_LINE;
    shelf->blocks[place] = block;
    shelf->copies[place] = copy;
    return memcpy(copy, block, size);
}

/* On Zen 3, aligned stores beat glibc's "rep movsb" by a tenth to three tenths. Eight loads before
 * their stores keep the loads from waiting on them.
 */
__attribute__((target("avx2")))
HANOI_INLINE void hanoi_copy_wide(uint8_t *out, const uint8_t *block, size_t size)
{
    size_t i = -(uintptr_t)out % 32;
    _mm256_storeu_si256((__m256i *)out, _mm256_loadu_si256((const __m256i *)block));
    for (; i + 256 <= size; i += 256) {
        __m256i held[8];
        for (int k = 0; k < 8; k++)
            held[k] = _mm256_loadu_si256((const __m256i *)(block + i) + k);
        for (int k = 0; k < 8; k++)
            _mm256_store_si256((__m256i *)(out + i) + k, held[k]);
    }
    for (int k = 0; k < 7 && i + 32 <= size; k++, i += 32)
        _mm256_store_si256((__m256i *)(out + i), _mm256_loadu_si256((const __m256i *)(block + i)));
    i = size - 32;
    _mm256_storeu_si256((__m256i *)(out + i), _mm256_loadu_si256((const __m256i *)(block + i)));
}

/* One loop without calls, as each register that a call saves would queue with the output. */
__attribute__((target("avx2")))
static hanoi_strand **
hanoi_loop_wide(hanoi_writer *writer, hanoi_shelf *shelf, hanoi_strand **part, int64_t *count)
{
    uint8_t *out = writer->next, *end = out + *count;
    for (; out < end && (*part)->block && (*part)->size <= end - out; part++) {
        const uint8_t *block = (*part)->block;
        size_t size = (size_t)(*part)->size;
        if (size >= HANOI_SHORT_BLOCK && size < HANOI_LONG_BLOCK) {
            hanoi_copy_wide(out, hanoi_aligned(shelf, block, size, out), size);
        } else if (size >= 2 && size <= 4) { /* the move between two blocks */
            memcpy(out, block, 2);
            memcpy(out + size - 2, block + size - 2, 2);
        } else {
            memcpy(out, block, size);
        }
        out += size;
    }
    writer->next = out;
    *count = end - out;
    return part;
}
#endif

/* Writes the parts from `part` on, as far as they are blocks and lie whole within `count` bytes.
 * Takes them off `count`, and returns the next part. Without AVX2, it writes none.
 */
static inline hanoi_strand **
hanoi_put_blocks(hanoi_writer *writer, hanoi_shelf *shelf, hanoi_strand **part, int64_t *count)
{
#if HANOI_AVX2
    if (!writer->streaming && __builtin_cpu_supports("avx2"))
        return hanoi_loop_wide(writer, shelf, part, count);
#else
    (void)writer;
    (void)shelf;
    (void)count;
#endif
    return part;
}

#endif
