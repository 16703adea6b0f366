/* Writes consecutive pieces to memory, past the cache where the processor allows it.
 *
 * Streaming stores skip the read that an ordinary store makes first, which doubles the speed
 * of a large output. Define HANOI_PORTABLE to build with memcpy alone.
 */
#ifndef HANOI_STREAM_H
#define HANOI_STREAM_H

#include "../compiler.h"

#define HANOI_LINE 64 /* bytes in a cache line */

typedef struct {
    uint8_t *next; /* the first byte not yet written */
    int streaming;
    size_t held; /* bytes that wait in `line`, to be stored as one whole cache line */
    uint8_t *line; /* within `room` */
    uint8_t room[2 * HANOI_LINE];
} hanoi_writer;

static inline void hanoi_begin(hanoi_writer *writer, uint8_t *out, int streaming)
{
    writer->next = out;
    writer->streaming = streaming;
    writer->held = 0;
    /* Where `line` lay across two pages of the stack, a streamed fill took twice as long. */
    writer->line = writer->room + (HANOI_LINE - (uintptr_t)writer->room % HANOI_LINE);
}

static inline void hanoi_copy(hanoi_writer *writer, const uint8_t *piece, size_t size)
{
    memcpy(writer->next, piece, size);
    writer->next += size;
}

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
