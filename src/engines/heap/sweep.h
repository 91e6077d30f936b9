/* The search for one heap's mex, among all its splits.
 *
 * Slot s holds the least value that is s modulo the number of slots and has not been seen. One
 * shuffle and one compare tell whether a vector of splits has the value of any slot, and a slot
 * that is hit moves on to its next value. The splits go by in tiles, round and round, so a value
 * that has held its slot for a whole round is no option. */
#pragma once

#include "engines/heap/heap_store.h"

#include <stdalign.h>

enum {
    SWEEP_MOST_SLOTS = 64,
    SWEEP_FIRST_PART = 128, /* smaller left parts are not swept: their right parts may be unknown */
    SWEEP_FROM = 1024,      /* the least heap that is swept */
    SWEEP_TILES = 16,
    SWEEP_TILE_UNIT = 256,
    SWEEP_SAMPLE_BYTES = 64 /* of left parts that are marked together */
};

/* It starts with all bits of `slots` set and all of `since` clear. */
typedef struct Sweep {
    alignas(64) uint16_t slots[SWEEP_MOST_SLOTS];
    uint32_t since[SWEEP_MOST_SLOTS]; /* the first step that was to look for the slot's value */
    uint64_t heap;
    uint8_t *seen; /* by value; it has `bound` + SWEEP_MOST_SLOTS bytes, and those past stay 0 */
    unsigned bound, mex; /* each value below `mex` was seen */
    uint32_t step, hits;
} Sweep;

/* Marks as seen the values of the splits of `rest` with left parts from `first` to `last`. */
void sweep_mark(uint8_t *seen, const HeapTable *table, uint64_t rest, uint64_t first,
                uint64_t last);
