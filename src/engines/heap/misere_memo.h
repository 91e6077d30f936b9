/* Results of multisets of heaps.
 *
 * Each kind of heap has its own prime, so a product of primes names one multiset and no other, and
 * a move changes the name by one multiplication. The memo stores whole keys:
 *
 *     key = 4 * product + MISERE_MARK if the position is marked
 *
 * A slot is a key, least word first, with bit 0 set if the position is won. An empty slot is 0.
 * This is not a KeyTable, which cannot prefetch and makes the search run 27% more instructions. */
#pragma once

#include "base/context.h"
#include "base/wide.h"

enum { MISERE_MAX_WORDS = 64, MISERE_MARK = 2 };

typedef struct MisereKey {
    size_t size;                          /* its last word is not zero */
    uint64_t words[MISERE_MAX_WORDS + 1]; /* the spare one holds a product that is too large */
} MisereKey;

typedef enum MisereResult { MISERE_LOST, MISERE_WON, MISERE_UNKNOWN } MisereResult;

/* It starts as zeros, with a context. */
typedef struct MisereMemo {
    Context *context;
    uint64_t *slots;
    size_t width; /* words in a slot */
    size_t room;  /* slots: 0, or a power of two */
    size_t count;
} MisereMemo;

void misere_memo_free(MisereMemo *memo);

/* Stores a key that is not there yet. */
zm_status misere_memo_add(MisereMemo *memo, const MisereKey *key, bool won);

/* Sets `*out`, which may be `key`, to a product. Neither has a mark, and `key` fits the limit. */
static inline void misere_key_multiply(const MisereKey *key, uint64_t factor, MisereKey *out) {
    UWide carry = 0;
    size_t size = key->size;
    for (size_t i = 0; i < size; i++) {
        carry += (UWide)key->words[i] * factor;
        out->words[i] = (uint64_t)carry;
        carry >>= 64;
    }
    out->words[size] = (uint64_t)carry;
    out->size = size + (carry != 0);
}

/* The unmarked key of the heaps but the one at `skipped`, where heap h has the prime primes[h]. */
zm_status misere_key_of(Context *context, const uint32_t *primes, const uint32_t *heaps,
                        size_t count, size_t skipped, MisereKey *out);

static inline size_t misere_memo_home(const MisereMemo *memo, const uint64_t *words, size_t size) {
    uint64_t hash = 0;
    for (size_t i = size; i--;) {
        hash = (hash ^ (i ? words[i] : words[i] >> 1)) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    return (size_t)(hash * UINT64_C(0xbf58476d1ce4e5b9) >> 24) & (memo->room - 1);
}

static inline void misere_memo_prefetch(const MisereMemo *memo, const MisereKey *key) {
    if (memo->room)
        __builtin_prefetch(memo->slots +
                           misere_memo_home(memo, key->words, key->size) * memo->width);
}

static inline MisereResult misere_memo_find(const MisereMemo *memo, const MisereKey *key) {
    if (key->size > memo->width)
        return MISERE_UNKNOWN;
    for (size_t at = misere_memo_home(memo, key->words, key->size);;
         at = (at + 1) & (memo->room - 1)) {
        const uint64_t *slot = memo->slots + at * memo->width;
        uint64_t difference = (slot[0] ^ key->words[0]) >> 1, any = slot[0];
        for (size_t i = 1; i < memo->width; i++) {
            difference |= slot[i] ^ (i < key->size ? key->words[i] : 0);
            any |= slot[i];
        }
        if (!difference)
            return slot[0] & 1 ? MISERE_WON : MISERE_LOST;
        if (!any)
            return MISERE_UNKNOWN;
    }
}
