/* The kernel's part of guessing. guesser.h has the layout. */
#pragma once

#include "engines/heap/kernel.h"
#include "engines/heap/lanes.h"

enum {
    GUESS_VECTORS = GUESS_BLOCK / WORDS,
    HALF_BLOCK = GUESS_BLOCK / 2,
    MARK_VECTORS = 2,
    FAST_PLANES = 5 /* up to so many, the code is compiled for each number of planes */
};

ALWAYS_INLINE void read_indices_in(uint32_t *indices, const char *values, size_t width,
                                   HeapMask mask, uint64_t first, size_t count) {
    uint32_t below = (mask.bits & -mask.bits) - 1;
    Words sides;
    UNROLLED_FOR (i, WORDS)
        sides[i] = heap_common_side(mask, first + i);
    for (size_t at = 0; at < count; at += WORDS) {
        Words value = words_widen(values + (first + at) * width, width);
        Words rare = (value & mask.bits) ^ sides;
        UNROLLED_FOR (fold, 2 + width)
            rare ^= rare >> (1u << fold);
        Words index = (value & below) | (value >> 1 & ~below);
        lanes_store(indices + at, (Lanes)(index | (rare & 1) * GUESS_NO_INDEX));
    }
}

static void read_indices(uint32_t *indices, const HeapTable *table, HeapMask mask, uint64_t first,
                         size_t count) {
    if (table->width == 1)
        read_indices_in(indices, table->values, 1, mask, first, count);
    else
        read_indices_in(indices, table->values, 2, mask, first, count);
}

/* Marks a few planes of MARK_VECTORS at once, as the loads cost more than the bits. */
ALWAYS_INLINE void mark_vectors(uint32_t *sets, const uint32_t *indices, uint32_t flip,
                                const GuessMove *moves, size_t count, size_t planes) {
    Lanes sums[FAST_PLANES][MARK_VECTORS];
    UNROLLED_FOR (plane, planes)
        UNROLLED_FOR (i, MARK_VECTORS)
            sums[plane][i] = lanes_load(sets + plane * GUESS_CHUNK + i * WORDS);
#pragma GCC unroll 2
    for (const GuessMove *move = moves; move < moves + count; move++)
        UNROLLED_FOR (i, MARK_VECTORS) {
            Words options =
                (Words)lanes_load(indices - move->distance + i * WORDS) ^ (move->flip ^ flip);
            UNROLLED_FOR (plane, planes)
                sums[plane][i] |= (Lanes)words_bit(options ^ (uint32_t)(plane * GUESS_PLANE));
        }
    UNROLLED_FOR (plane, planes)
        UNROLLED_FOR (i, MARK_VECTORS)
            lanes_store(sets + plane * GUESS_CHUNK + i * WORDS, sums[plane][i]);
}

static void mark(uint32_t *sets, const uint32_t *indices, size_t heaps, uint32_t flip,
                 const GuessMove *moves, size_t count) {
    for (size_t at = 0; at < heaps; at += (size_t)MARK_VECTORS * WORDS)
        mark_vectors(sets + at, indices + at, flip, moves, count, 1);
}

ALWAYS_INLINE void mark_close(const Guesser *guesser, uint32_t *sets, const uint32_t *indices,
                              size_t planes) {
    for (size_t plane = 0; planes > FAST_PLANES && plane < planes; plane++)
        mark(sets + plane * GUESS_CHUNK, indices, GUESS_BLOCK, (uint32_t)plane * GUESS_PLANE,
             guesser->close, guesser->close_count);
    for (size_t at = 0; planes <= FAST_PLANES && at < GUESS_BLOCK;
         at += (size_t)MARK_VECTORS * WORDS)
        mark_vectors(sets + at, indices + at, 0, guesser->close, guesser->close_count, planes);
}

/* Moves bit i of each word to bit i ^ distance, for a power of two below 32. */
ALWAYS_INLINE Lanes swap_bits(Lanes lanes, unsigned distance) {
    uint64_t low = UINT64_MAX / ((UINT64_C(1) << distance) + 1);
    if (distance == 16)
        return (Lanes)((Words)lanes << 16 | (Words)lanes >> 16);
    return (lanes << distance & ~low) | (lanes >> distance & low);
}

/* A term's bits would cost more to move than to load, so the sums move instead, once a class. */
ALWAYS_INLINE void pull_vectors(uint32_t *sets, const uint32_t *spread, const GuessBand *band) {
    Lanes sums[PULL_VECTORS];
    UNROLLED_FOR (i, PULL_VECTORS)
        sums[i] = (Lanes){0};
    const int32_t *term = band->terms;
    for (size_t rank = 0; rank < band->class_count; rank++) {
        GuessClass terms = band->classes[rank];
        for (const int32_t *end = term + terms.terms; term < end; term += 2)
            lanes_add_words(sums, spread + term[0], spread + term[1], PULL_VECTORS);
        UNROLLED_FOR (bit, GUESS_PLANE_BITS)
            if (terms.turn >> bit & 1)
                UNROLLED_FOR (i, PULL_VECTORS)
                    sums[i] = swap_bits(sums[i], 1u << bit);
    }
    UNROLLED_FOR (i, PULL_VECTORS)
        lanes_store(sets + i * WORDS, lanes_load(sets + i * WORDS) | sums[i]);
}

static void pull(uint32_t *sets, const uint32_t *spread, const GuessBand *band) {
    for (size_t first = 0; first < GUESS_CHUNK; first += (size_t)PULL_VECTORS * WORDS)
        pull_vectors(sets + first, spread + first, band);
}

/* Adds what the block's heap `at` excludes to the sets of the heaps from `first` on. */
ALWAYS_INLINE void push(uint32_t *sets, const uint32_t *excludes, size_t at, size_t first) {
    UNROLLED_FOR (vector, (GUESS_BLOCK - first) / WORDS) {
        size_t i = first + vector * WORDS;
        lanes_store(sets + i, lanes_load(sets + i) | lanes_load(excludes + i - at));
    }
}

/* The first index that the planes lack, or GUESS_NO_INDEX. */
ALWAYS_INLINE uint32_t first_open(const uint32_t *words, size_t planes) {
    if (planes == 1)
        return ~words[0] ? (unsigned)__builtin_ctz(~words[0]) : GUESS_NO_INDEX;
    uint32_t index = GUESS_NO_INDEX;
    for (size_t pair = (planes + 1) / 2; pair--;) {
        uint64_t high = 2 * pair + 1 < planes ? words[2 * pair + 1] : UINT32_MAX;
        uint64_t open = ~(high << 32 | words[2 * pair]);
        /* A mask, as a branch here could not be predicted. */
        uint32_t found =
            (uint32_t)(64 * pair) + (unsigned)__builtin_ctzll(open | UINT64_C(1) << 63);
        index ^= (index ^ found) & -(uint32_t)(open != 0);
    }
    return index;
}

/* Finds the indices of a block's heaps from `at` on, until one has its planes full.
 *
 * Each guess waits for the one before it. So that the wait is short, what a heap excludes reaches
 * the next two through registers, and not through the vectors. */
ALWAYS_INLINE size_t settle_planes(uint32_t *pushes, uint32_t *sets, uint32_t *indices, size_t at,
                                   size_t planes) {
    uint32_t words[GUESS_MOST_PLANES], next[GUESS_MOST_PLANES];
    for (size_t plane = 0; plane < planes; plane++) {
        words[plane] = sets[plane * GUESS_CHUNK + at];
        next[plane] = sets[plane * GUESS_CHUNK + (at + 1) % GUESS_BLOCK];
    }
    UNROLLED_FOR (half, 2)
        for (; at < (half + 1) * HALF_BLOCK; at++) {
            uint32_t index = first_open(words, planes);
            if (__builtin_expect(index == GUESS_NO_INDEX, 0))
                return at;
            indices[at] = index;
            for (size_t plane = 0; plane < planes; plane++) {
                const uint32_t *excludes = guess_pushes(pushes, index, plane);
                words[plane] = next[plane] | excludes[1];
                next[plane] = sets[plane * GUESS_CHUNK + (at + 2) % GUESS_BLOCK] | excludes[2];
                push(sets + plane * GUESS_CHUNK, excludes, at, half * HALF_BLOCK);
            }
        }
    return at;
}

ALWAYS_INLINE void store_guesses_in(const Guesser *guesser, size_t width, const uint32_t *indices,
                                    uint64_t heap, uint64_t stop) {
    void *values = guesser->table->values;
    const uint16_t *common = guesser->values;
    for (; heap < stop; heap++)
        heap_store_at(values, width, heap, common[2 * (size_t)*indices++ + heap % 2]);
}

static void store_guesses(const Guesser *guesser, const uint32_t *indices, uint64_t heap,
                          uint64_t stop) {
    if (guesser->table->width == 1)
        store_guesses_in(guesser, 1, indices, heap, stop);
    else
        store_guesses_in(guesser, 2, indices, heap, stop);
}

ALWAYS_INLINE size_t settle_block(const Guesser *guesser, uint32_t *sets, uint32_t *indices,
                                  uint64_t start, size_t count, size_t planes) {
    UNROLLED_FOR (i, GUESS_VECTORS)
        lanes_store(indices + i * WORDS, (Lanes)((Words){0} + GUESS_NO_INDEX));
    mark_close(guesser, sets, indices, planes);
    for (size_t at = 0; at < count; at++) {
        size_t first = at;
        at = (size_t)least(settle_planes(guesser->pushes, sets, indices, first, planes), count);
        store_guesses(guesser, indices + first, start + first, start + at);
        if (at == count)
            break;
        size_t index = guess_beyond_planes(guesser, start + at);
        if (index == GUESS_NO_INDEX)
            return at;
        indices[at] = (uint32_t)index;
        store_guesses(guesser, indices + at, start + at, start + at + 1);
        for (size_t plane = 0; plane < planes; plane++)
            push(sets + plane * GUESS_CHUNK, guess_pushes(guesser->pushes, index, plane), at, 0);
    }
    return count;
}

ALWAYS_INLINE size_t settle_chunk(const Guesser *guesser, uint32_t *sets, uint64_t start,
                                  size_t count, size_t planes) {
    for (size_t at = 0; at < count; at += GUESS_BLOCK) {
        size_t wanted = (size_t)least(count - at, GUESS_BLOCK);
        size_t guessed = settle_block(guesser, sets + at, guesser->indices + GUESS_HISTORY + at,
                                      start + at, wanted, planes);
        if (guessed < wanted)
            return at + guessed;
    }
    return count;
}

static size_t settle(const Guesser *guesser, uint32_t *sets, uint64_t start, size_t count) {
    switch (guesser->planes) {
    case 1:
        return settle_chunk(guesser, sets, start, count, 1);
    case 2:
        return settle_chunk(guesser, sets, start, count, 2);
    case 3:
        return settle_chunk(guesser, sets, start, count, 3);
    case 4:
        return settle_chunk(guesser, sets, start, count, 4);
    case FAST_PLANES:
        return settle_chunk(guesser, sets, start, count, FAST_PLANES);
    default:
        return settle_chunk(guesser, sets, start, count, guesser->planes);
    }
}
