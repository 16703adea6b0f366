/* Writes consecutive pieces to memory, past the cache where the processor allows it.
 *
 * Streaming stores skip the read that an ordinary store makes first, which doubles the speed
 * of a large output. Define HANOI_PORTABLE to build with memcpy alone.
 */
#ifndef HANOI_STREAM_H
#define HANOI_STREAM_H

#include "../compiler.h"

#define HANOI_LINE 64 /* bytes in a cache line */
#define HANOI_LONG_BLOCK 8192 /* from here on, memcpy is best left to choose its way */

#define HANOI_SHELF_BLOCK 4096 /* the longest piece that is put on the shelf */
#define HANOI_SHELF_PLACES 4 /* a tower has three blocks, and a range may begin inside one */

/* Copies of a few pieces, each aligned as its place in the output is. */
typedef struct {
    int taken;
    const uint8_t *pieces[HANOI_SHELF_PLACES], *copies[HANOI_SHELF_PLACES];
    uint8_t room[HANOI_SHELF_PLACES][HANOI_SHELF_BLOCK + HANOI_LINE];
} hanoi_shelf;

typedef struct {
    hanoi_shelf *shelf; /* or NULL */
    uint8_t *next; /* the first byte not yet written */
    int streaming;
    size_t held; /* bytes that wait in `line`, to be stored as one whole cache line */
    uint8_t line[HANOI_LINE];
} hanoi_writer;

static inline void hanoi_begin(hanoi_writer *writer, uint8_t *out, int streaming)
{
    writer->shelf = NULL;
    writer->next = out;
    writer->streaming = streaming;
    writer->held = 0;
}

static inline void hanoi_use_shelf(hanoi_writer *writer, hanoi_shelf *shelf)
{
    writer->shelf = shelf;
    if (shelf)
        memset(shelf, 0, offsetof(hanoi_shelf, room));
}

static inline void hanoi_copy(hanoi_writer *writer, const uint8_t *piece, size_t size)
{
    if (size >= 2 && size <= 4) { /* the move between two blocks: a call would cost a twentieth */
        memcpy(writer->next, piece, 2);
        memcpy(writer->next + size - 2, piece + size - 2, 2);
    } else {
        memcpy(writer->next, piece, size);
    }
    writer->next += size;
}

#if HANOI_AVX2
/* A load across two cache lines counts twice. A tower's blocks come again and again at one
 * alignment, so copies at that alignment make a fill a sixth faster.
 */
static inline const uint8_t *hanoi_aligned(hanoi_writer *writer, const uint8_t *piece, size_t size)
{
    hanoi_shelf *shelf = writer->shelf;
    uintptr_t found = 0;
    uint8_t *copy;
    if (!shelf || size <= HANOI_SHELF_BLOCK / 2 || size > HANOI_SHELF_BLOCK)
        return piece;
    for (int i = 0; i < HANOI_SHELF_PLACES; i++) /* without a branch, which would be mispredicted */
        found |= (uintptr_t)shelf->copies[i] & -(uintptr_t)(shelf->pieces[i] == piece);
    if (found)
        return (const uint8_t *)found;
    if (shelf->taken == HANOI_SHELF_PLACES)
        return piece;
    copy = shelf->room[shelf->taken];
    copy += ((uintptr_t)writer->next - (uintptr_t)copy) % HANOI_LINE;
    shelf->pieces[shelf->taken] = piece;
    shelf->copies[shelf->taken++] = copy;
    return memcpy(copy, piece, size);
}

/* For blocks of a few KiB into the cache, aligned stores beat glibc's "rep movsb" by a tenth to
 * three tenths. Eight loads before their stores keep the loads from waiting on them.
 */
__attribute__((target("avx2")))
static inline void hanoi_copy_wide(hanoi_writer *writer, const uint8_t *piece, size_t size)
{
    uint8_t *out = writer->next;
    size_t i = -(uintptr_t)out % 32;
    _mm256_storeu_si256((__m256i *)out, _mm256_loadu_si256((const __m256i *)piece));
    for (; i + 256 <= size; i += 256) {
        __m256i held[8];
        for (int k = 0; k < 8; k++)
            held[k] = _mm256_loadu_si256((const __m256i *)(piece + i) + k);
        for (int k = 0; k < 8; k++)
            _mm256_store_si256((__m256i *)(out + i) + k, held[k]);
    }
    for (int k = 0; k < 7 && i + 32 <= size; k++, i += 32)
        _mm256_store_si256((__m256i *)(out + i), _mm256_loadu_si256((const __m256i *)(piece + i)));
    i = size - 32;
    _mm256_storeu_si256((__m256i *)(out + i), _mm256_loadu_si256((const __m256i *)(piece + i)));
    writer->next += size;
}
#endif

#if HANOI_STREAMING
static inline void hanoi_stream_lines(hanoi_writer *writer, const uint8_t *piece, size_t lines)
{
    __m128i *out = (__m128i *)writer->next;
    for (size_t i = 0; i < lines; i++, piece += HANOI_LINE) {
        _mm_stream_si128(out++, _mm_loadu_si128((const __m128i *)piece));
        _mm_stream_si128(out++, _mm_loadu_si128((const __m128i *)(piece + 16)));
        _mm_stream_si128(out++, _mm_loadu_si128((const __m128i *)(piece + 32)));
        _mm_stream_si128(out++, _mm_loadu_si128((const __m128i *)(piece + 48)));
    }
    writer->next = (uint8_t *)out;
}

/* An ordinary store into a streamed line would stall, so the joints are streamed too. */
static inline void hanoi_stream(hanoi_writer *writer, const uint8_t *piece, size_t size)
{
    size_t begun = writer->held + (uintptr_t)writer->next % HANOI_LINE;
    if (begun) {
        size_t head = size < HANOI_LINE - begun ? size : HANOI_LINE - begun;
        if (writer->held) {
            memcpy(writer->line + writer->held, piece, head);
            writer->held += head;
        } else {
            hanoi_copy(writer, piece, head); /* the output starts inside a line */
        }
        if (begun + head < HANOI_LINE)
            return;
        hanoi_stream_lines(writer, writer->line, writer->held / HANOI_LINE);
        piece += head;
        size -= head;
    }
    hanoi_stream_lines(writer, piece, size / HANOI_LINE);
    writer->held = size % HANOI_LINE;
    memcpy(writer->line, piece + size - writer->held, writer->held);
}
#endif

static inline void hanoi_put(hanoi_writer *writer, const uint8_t *piece, size_t size)
{
#if HANOI_STREAMING
    if (writer->streaming) {
        hanoi_stream(writer, piece, size);
        return;
    }
#endif
#if HANOI_AVX2
    if (size >= 128 && size < HANOI_LONG_BLOCK && __builtin_cpu_supports("avx2")) {
        hanoi_copy_wide(writer, hanoi_aligned(writer, piece, size), size);
        return;
    }
#endif
    hanoi_copy(writer, piece, size);
}

static inline void hanoi_end(hanoi_writer *writer)
{
    hanoi_copy(writer, writer->line, writer->held);
#if HANOI_STREAMING
    if (writer->streaming)
        _mm_sfence(); /* other threads must see the streamed lines */
#endif
}

#endif
