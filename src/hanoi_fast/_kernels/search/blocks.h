/* Breadth-first search on four pegs, 1,024 states at a time.
 *
 * A state's number has two bits a disk. A block holds the states that differ in the five smallest
 * disks: three choose the bit in a word, and two the word. A move is an exclusive-or on the two
 * bits of its disk, so a small disk's move permutes bits or words.
 *
 * A larger disk moves between two pegs only where the small ones are all on the other two. Those
 * 32 states go to the neighbouring block as a parcel: one word, which has room for two levels.
 */
#ifndef HANOI_BLOCKS_H
#define HANOI_BLOCKS_H

#include "../compiler.h"

#define HANOI_WORDS 16

/* What a visit leaves behind in its block. */
#define HANOI_MORE_DUE 1
#define HANOI_SOME_UNSEEN 2

typedef struct {
    uint64_t seen[HANOI_WORDS];
    uint64_t due[HANOI_WORDS]; /* reached from within the block, and not yet visited */
    uint64_t parcels[6];       /* the same from other blocks, by the pair of pegs */
    uint32_t number, last_due, last_visit, unused;
} hanoi_block;

typedef struct {
    uint64_t in_word[3][4];             /* by disk and exclusive-or: the bits that may so move */
    uint64_t to_word[2][4][HANOI_WORDS]; /* the same for disks 4 and 5, by the word they reach */
} hanoi_masks;

/* Each pair of pegs. The other two stand at the mirrored place. */
static const uint8_t hanoi_pairs[6][2] = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};

HANOI_INLINE uint64_t hanoi_rotate(uint64_t bits, int by)
{
    return bits << (by & 63) | bits >> (-by & 63);
}

/* The bits of a word whose three disks are all on pegs c and d. */
HANOI_INLINE uint64_t hanoi_only_on(int c, int d)
{
    uint64_t one = 1;
    return (one << c | one << d) * (one << 4 * c | one << 4 * d) * (one << 16 * c | one << 16 * d);
}

/* Rotating those bits by 0 or 1, 0 or 4, and 0 or 16 times this never makes two collide. */
HANOI_INLINE int hanoi_shift(int c, int d) { return d - c == 2 ? 1 : 2; }

/* The states that are due at a level, seen or not. */
HANOI_INLINE void hanoi_gather(const hanoi_block *block, uint32_t level, uint64_t *states)
{
    memcpy(states, block->due, sizeof block->due);
    HANOI_UNROLL
    for (int pair = 0; pair < 6; pair++) {
        int c = hanoi_pairs[5 - pair][0], d = hanoi_pairs[5 - pair][1], t = hanoi_shift(c, d);
        uint64_t parcel = hanoi_rotate(block->parcels[pair], level % 2 * -16 * t);
        states[5 * c] |= parcel & hanoi_only_on(c, d);
        states[4 * c + d] |= hanoi_rotate(parcel, -t) & hanoi_only_on(c, d);
        states[4 * d + c] |= hanoi_rotate(parcel, -4 * t) & hanoi_only_on(c, d);
        states[5 * d] |= hanoi_rotate(parcel, -5 * t) & hanoi_only_on(c, d);
    }
}

HANOI_INLINE uint64_t hanoi_pack(const uint64_t *states, int c, int d)
{
    uint64_t only = hanoi_only_on(c, d);
    int t = hanoi_shift(c, d);
    return (states[5 * c] & only) | hanoi_rotate(states[4 * c + d] & only, t)
        | hanoi_rotate(states[4 * d + c] & only, 4 * t) | hanoi_rotate(states[5 * d] & only, 5 * t);
}

HANOI_INLINE uint64_t hanoi_swap(uint64_t bits, int distance, uint64_t lower)
{
    return (bits & lower) << distance | (bits >> distance & lower);
}

HANOI_INLINE uint64_t hanoi_move(
    uint64_t bits, const uint64_t *may, int unit, uint64_t even, uint64_t low)
{
    uint64_t by_three = hanoi_swap(bits & may[3], 2 * unit, low);
    return hanoi_swap((bits & may[1]) | by_three, unit, even)
        | hanoi_swap(bits & may[2], 2 * unit, low);
}

/* Visits the states that are due, and makes the six parcels for the next level. */
HANOI_INLINE int hanoi_visit_plainly(
    const hanoi_masks *masks, hanoi_block *block, uint32_t level, uint64_t *parcels)
{
    static const uint64_t all[HANOI_WORDS] = {
        ~0ull, ~0ull, ~0ull, ~0ull, ~0ull, ~0ull, ~0ull, ~0ull,
        ~0ull, ~0ull, ~0ull, ~0ull, ~0ull, ~0ull, ~0ull, ~0ull};
    uint64_t fresh[HANOI_WORDS], seen[HANOI_WORDS], due[HANOI_WORDS], waiting = 0, known = ~0ull;
    hanoi_gather(block, level, fresh);
    for (int w = 0; w < HANOI_WORDS; w++) {
        fresh[w] &= ~block->seen[w];
        seen[w] = block->seen[w] | fresh[w];
        due[w] = hanoi_move(fresh[w], masks->in_word[0], 1, 0x5555555555555555, 0x3333333333333333)
            | hanoi_move(fresh[w], masks->in_word[1], 4, 0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF)
            | hanoi_move(fresh[w], masks->in_word[2], 16, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF);
    }
    HANOI_UNROLL
    for (int row = 0; row < HANOI_WORDS; row += 4) {
        HANOI_UNROLL
        for (int w = row; w < row + 4; w++) {
            HANOI_UNROLL
            for (int flip = 1; flip < 4; flip++)
                due[w] |= (fresh[w ^ flip] & masks->to_word[0][flip][w])
                    | (fresh[w ^ 4 * flip] & masks->to_word[1][flip][w]);
            due[w] &= ~seen[w];
        }
    }
    for (int w = 0; w < HANOI_WORDS; w++) {
        waiting |= due[w];
        known &= seen[w];
    }
    memcpy(block->seen, seen, sizeof seen);
    memcpy(block->due, due, sizeof due);
    HANOI_UNROLL
    for (int pair = 0; pair < 6; pair++) {
        int c = hanoi_pairs[5 - pair][0], d = hanoi_pairs[5 - pair][1];
        int turn = 16 * hanoi_shift(c, d), now = level % 2 * turn;
        uint64_t news = hanoi_pack(fresh, c, d) & ~hanoi_rotate(block->parcels[pair], -now);
        parcels[pair] = hanoi_rotate(news, turn - now); /* what came from there is not sent back */
        block->parcels[pair] &= ~hanoi_rotate(hanoi_pack(all, c, d), now);
    }
    return (waiting ? HANOI_MORE_DUE : 0) | (known != ~0ull ? HANOI_SOME_UNSEEN : 0);
}

#if HANOI_AVX2
__attribute__((target("avx2,bmi,bmi2")))
static int hanoi_visit_widely(
    const hanoi_masks *masks, hanoi_block *block, uint32_t level, uint64_t *parcels)
{
    return hanoi_visit_plainly(masks, block, level, parcels);
}
#endif

static inline int hanoi_visit(
    const hanoi_masks *masks, hanoi_block *block, uint32_t level, uint64_t *parcels)
{
#if HANOI_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return hanoi_visit_widely(masks, block, level, parcels);
#endif
    return hanoi_visit_plainly(masks, block, level, parcels);
}

/* A table holds a block's levels in Gray code, as one plane of 1,024 bits for each bit of the
 * code. So from one level to the next, a single plane changes, for the states not yet seen.
 */
static inline void hanoi_count(hanoi_block *block, uint32_t level, uint64_t *planes)
{
    uint32_t change = level ^ block->last_visit;
    for (change ^= change >> 1; change; change &= change - 1) {
        uint64_t *plane = planes + HANOI_WORDS * hanoi_lowest_bit(change), unseen[HANOI_WORDS];
        for (int w = 0; w < HANOI_WORDS; w++)
            unseen[w] = ~block->seen[w];
        for (int w = 0; w < HANOI_WORDS; w++)
            plane[w] ^= unseen[w];
    }
    block->last_visit = level;
}

/* Transposes eight planes, so that a look-up touches one word and not eight. */
static inline void hanoi_fold(uint64_t *planes)
{
    static const uint64_t lower[] = {0, 0x5555555555555555, 0x3333333333333333, 0, 0x0F0F0F0F0F0F0F0F};
    HANOI_UNROLL
    for (int distance = 1; distance < 8; distance *= 2) {
        HANOI_UNROLL
        for (int i = 0; i < 8; i++)
            for (int w = 0; w < HANOI_WORDS && !(i & distance); w++) {
                uint64_t *low = planes + HANOI_WORDS * i + w, *high = low + HANOI_WORDS * distance;
                uint64_t differ = (*low >> distance ^ *high) & lower[distance];
                *high ^= differ;
                *low ^= differ << distance;
            }
    }
}

static inline uint32_t hanoi_look_up(const uint64_t *table, int width, uint64_t state)
{
    const uint64_t *word = table + state / 1024 * 128 * width + state % 8 * 16 + state / 64 % 16;
    uint32_t level = 0;
    for (int byte = 0; byte < width; byte++)
        level |= (uint32_t)(word[128 * byte] >> (state & 56) & 255) << 8 * byte;
    for (int by = 1; by < 32; by *= 2)
        level ^= level >> by;
    return level;
}

#endif
