/* The grid kernel for vectors of any width. A file defines GRID_LANES, the words in a vector, and
 * GRID_KERNEL, the name to export, and then includes this.
 *
 * A board is one string of bits, row after row, each row padded to whole bytes:
 *
 *     bit  x * 8 * row_bytes + y   <=>   the cell in row x and column y
 *
 * So a step up or down is an unaligned load, and a step sideways is two loads, two shifts and a
 * mask that keeps it within its row. Vectors are full whatever the board's shape. */
#include "engines/grid/grid_kernel.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bytes and words must agree on order");

typedef uint64_t Lanes __attribute__((vector_size(8 * GRID_LANES)));

/* Vectors met at once, so that each board's pointer is fetched once for all of them. */
enum { BLOCK = 4, BLOCK_WORDS = BLOCK * GRID_LANES };

static inline Lanes load(const void *from) {
    Lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void store(void *to, Lanes lanes) { memcpy(to, &lanes, sizeof lanes); }

static inline bool any(Lanes lanes) {
    uint64_t bits = 0;
    for (int i = 0; i < GRID_LANES; i++)
        bits |= lanes[i];
    return bits != 0;
}

static inline void meet_vectors(Lanes *out, size_t vectors, const uint64_t *const *boards,
                                size_t count, size_t at) {
    for (size_t v = 0; v < vectors; v++)
        out[v] = load(boards[0] + at + v * GRID_LANES);
    for (size_t i = 1; i < count; i++)
        for (size_t v = 0; v < vectors; v++)
            out[v] &= load(boards[i] + at + v * GRID_LANES);
}

static void meet(uint64_t *out, const uint64_t *const *boards, size_t count, size_t words) {
    Lanes met[BLOCK];
    size_t at = 0;
    for (; at + BLOCK_WORDS <= words; at += BLOCK_WORDS) {
        meet_vectors(met, BLOCK, boards, count, at);
        for (size_t v = 0; v < BLOCK; v++)
            store(out + at + v * GRID_LANES, met[v]);
    }
    for (; at < words; at += GRID_LANES) {
        meet_vectors(met, 1, boards, count, at);
        store(out + at, met[0]);
    }
}

static inline void narrow_vector(uint64_t *at, Lanes met, Lanes *lost, Lanes *kept) {
    Lanes before = load(at);
    *lost |= before & ~met;
    *kept |= before & met;
    store(at, before & met);
}

static Narrowing narrow(uint64_t *board, const uint64_t *const *boards, size_t count,
                        size_t words) {
    Lanes met[BLOCK], lost = {0}, kept = {0};
    size_t at = 0;
    for (; at + BLOCK_WORDS <= words; at += BLOCK_WORDS) {
        meet_vectors(met, BLOCK, boards, count, at);
        for (size_t v = 0; v < BLOCK; v++)
            narrow_vector(board + at + v * GRID_LANES, met[v], &lost, &kept);
    }
    for (; at < words; at += GRID_LANES) {
        meet_vectors(met, 1, boards, count, at);
        narrow_vector(board + at, met[0], &lost, &kept);
    }
    return (Narrowing){.changed = any(lost), .emptied = !any(kept)};
}

static void spread(uint64_t *out, const uint64_t *in, const Spread *step, size_t words) {
    const uint64_t *has_left = step->has_left, *has_right = step->has_right;
    size_t rows = step->row_bytes, bytes = step->columns / 8, bits = step->columns % 8;
    for (size_t at = 0; at < words; at += GRID_LANES) {
        const char *here = (const char *)(in + at);
        Lanes left = load(here - bytes) << bits | load(here - bytes - 1) >> (8 - bits);
        Lanes right = load(here + bytes) >> bits | load(here + bytes + 1) << (8 - bits);
        Lanes along = (left & load(has_left + at)) | (right & load(has_right + at));
        store(out + at, load(here) | load(here - rows) | load(here + rows) | along);
    }
}

static inline uint64_t swap_bits(uint64_t word, uint64_t low, int shift) {
    return (word & low) << shift | (word >> shift & low);
}

/* Plain words, which compilers turn into byte shuffles. */
static void reverse(uint64_t *restrict out, const uint64_t *restrict in, size_t bits) {
    size_t words = (bits + 63) / 64, spare = 64 * words - bits;
    for (size_t i = 0; i < words; i++) {
        const uint64_t *from = in + words - 1 - i;
        uint64_t word = __builtin_bswap64(from[0] << spare | from[-1] >> 1 >> (63 - spare));
        word = swap_bits(word, UINT64_C(0x0f0f0f0f0f0f0f0f), 4);
        word = swap_bits(word, UINT64_C(0x3333333333333333), 2);
        out[i] = swap_bits(word, UINT64_C(0x5555555555555555), 1);
    }
}

const GridKernel GRID_KERNEL = {GRID_LANES, meet, narrow, spread, reverse};
