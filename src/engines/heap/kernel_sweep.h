/* The sweep of the vector kernels. sweep.h has the method. The kernel's file first defines:
 *
 *   slots_count()   how many of a Sweep's slots it uses
 *   slots_load()    the slots, in the form in which it looks them up
 *   slots_hit()     a bit for each item that has its slot's value, and perhaps more bits
 *   slots_any()     whether slots_hit() would give a bit for any of `count` vectors */
#pragma once

#include "engines/heap/kernel_splits.h"

enum {
    BATCH_PARTS = 4096,
    SLOTTED_VALUES = 384, /* those further up are likely to be past the mex, and wasted hits */
    TILE_STRIDE = 13      /* visits all tiles, and far ones soon */
};

/* Puts in each slot its least unseen value, if that is near the mex. A value that is new to its
 * slot is looked for from the step `since`. An empty slot holds a value that belongs in another,
 * and so matches nothing. */
ALWAYS_INLINE void fill_slots(Sweep *sweep, unsigned slots, uint32_t since) {
    unsigned first = sweep->mex / slots * slots,
             count = (unsigned)least(sweep->bound - first, SLOTTED_VALUES);
    uint16_t held[SWEEP_MOST_SLOTS]; /* less `first` */
    for (unsigned slot = 0; slot < slots; slot++)
        held[slot] = UINT16_MAX;
    for (unsigned base = 0; base < count; base += slots) {
        const uint8_t *seen = sweep->seen + first + base;
#pragma GCC unroll 1 /* unrolled, it would not be vectorised */
        for (uint16_t slot = 0; slot < (uint16_t)slots; slot++) {
            uint16_t value = (uint16_t)((uint16_t)base + slot) | (uint16_t)-seen[slot];
            held[slot] = value < held[slot] ? value : held[slot];
        }
    }
#pragma GCC unroll 1
    for (uint16_t slot = 0; slot < (uint16_t)slots; slot++) {
        uint16_t value =
            (uint16_t)(held[slot] == UINT16_MAX ? ~slot : held[slot] + (uint16_t)first);
        uint32_t kept = -(uint32_t)(value == sweep->slots[slot]);
        sweep->since[slot] = (sweep->since[slot] & kept) | (since & ~kept);
        sweep->slots[slot] = value;
    }
}

/* Marks the splits that hit, in the groups whose bits are set. */
ALWAYS_INLINE void mark_hits(Sweep *sweep, Lanes loaded, const char *values, size_t width,
                             uint64_t rest, uint64_t first, uint64_t groups) {
    const size_t items = VECTOR_BYTES / width;
    uint8_t *seen = sweep->seen;
    for (; groups; groups &= groups - 1) {
        size_t passed = (size_t)__builtin_ctzll(groups) * GROUP_VECTORS;
        Lanes splits[GROUP_VECTORS], copies[GROUP_VECTORS];
        uint64_t hits[GROUP_VECTORS] = {0};
        load_splits(splits, values, width, rest, first, passed);
        UNROLLED_FOR (i, GROUP_VECTORS) {
            copies[i] = splits[i];
            hits[i * items / 64] |= slots_hit(loaded, splits[i], width) << i * items % 64;
        }
        /* A word most often has one hit or none. Any split may be marked, so two always are. */
        UNROLLED_FOR (word, (GROUP_VECTORS * items + 63) / 64) {
            const uint64_t last = UINT64_C(1) << (least(GROUP_VECTORS * items, 64) - 1);
            uint64_t bits = hits[word];
            do {
                UNROLLED_FOR (i, 2) {
                    seen[item_at(copies, width,
                                 64 * word + (unsigned)__builtin_ctzll(bits | last))] = 1;
                    bits &= bits - 1;
                }
            } while (bits);
        }
        sweep->hits++;
    }
}

/* A branch for each hit would cost more than the sweep, so the hits of a batch are marked together.
 */
ALWAYS_INLINE void sweep_tile(Sweep *sweep, Lanes *loaded, const char *values, size_t width,
                              uint64_t rest, uint64_t first, uint64_t stop) {
    const size_t group = GROUP_VECTORS * (VECTOR_BYTES / width),
                 batch = (size_t)least(64 * group, BATCH_PARTS);
    for (; first < stop; first += batch) {
        uint64_t groups = 0, count = (least(stop - first, batch) + group - 1) / group;
        for (size_t i = 0; i < count; i++) {
            Lanes splits[GROUP_VECTORS];
            load_splits(splits, values, width, rest, first, i * GROUP_VECTORS);
            groups |= (uint64_t)slots_any(*loaded, splits, GROUP_VECTORS, width) << i;
        }
        if (!groups)
            continue;
        mark_hits(sweep, *loaded, values, width, rest, first, groups);
        fill_slots(sweep, slots_count(width), sweep->step + 1);
        *loaded = slots_load(sweep->slots, width);
    }
}

/* A step sweeps one tile for each take. It may pass the middle, where the splits repeat. */
ALWAYS_INLINE void sweep_in(Sweep *sweep, const HeapTable *table, size_t width) {
    const HeapRules *rules = table->rules;
    const unsigned slots = slots_count(width);
    uint64_t stop = sweep->heap / 2 + 1;
    uint64_t tile = (stop / SWEEP_TILES / SWEEP_TILE_UNIT + 1) * SWEEP_TILE_UNIT;
    Lanes loaded = slots_load(sweep->slots, width);
    for (;; sweep->step++) {
        if (sweep->seen[sweep->mex])
            sweep->mex += (unsigned)strlen((const char *)sweep->seen + sweep->mex);
        unsigned slot = sweep->mex % slots;
        if (sweep->mex == sweep->bound)
            return;
        if (sweep->slots[slot] != sweep->mex) {
            fill_slots(sweep, slots, sweep->step);
            loaded = slots_load(sweep->slots, width);
        }
        if (sweep->step >= sweep->since[slot] + SWEEP_TILES)
            return;
        uint64_t first = SWEEP_FIRST_PART + sweep->step * TILE_STRIDE % SWEEP_TILES * tile;
        for (size_t i = 0; first < stop && i < rules->take_count; i++)
            if (rules->takes[i].digit & HEAP_LEAVES_TWO)
                sweep_tile(sweep, &loaded, table->values, width,
                           sweep->heap - rules->takes[i].tokens, first, least(first + tile, stop));
    }
}

static void sweep_heap(const HeapTable *table, Sweep *sweep) {
    if (table->width == 1)
        sweep_in(sweep, table, 1);
    else
        sweep_in(sweep, table, 2);
}
