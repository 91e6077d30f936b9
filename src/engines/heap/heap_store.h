/* The table's memory, for the methods that fill it. */
#pragma once

#include "engines/heap/heap_table.h"

/* The heaps that bitmaps handle at once. A block may be read from any heap that has room. */
enum { HEAP_BLOCK = 1024 };

static inline uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }
static inline uint64_t most(uint64_t a, uint64_t b) { return a > b ? a : b; }

static inline uint64_t round_up(uint64_t a, uint64_t unit) { return (a + unit - 1) / unit * unit; }

/* The least power of two, from 2, that is above the value. Smaller values xor to less than it. */
static inline size_t heap_bound_above(unsigned value) {
    return (size_t)1 << (32 - __builtin_clz(value | 1));
}

/* Whether the budget has room for heaps 0 to `last`. */
bool heap_store_fits(const HeapTable *table, uint64_t last);
zm_status heap_store_reserve(HeapTable *table, uint64_t last);

/* Makes the next heap's value final, and widens the table if it must. The heap has room. */
zm_status heap_store_push(HeapTable *table, unsigned value);

static inline void heap_store_at(void *values, size_t width, uint64_t heap, unsigned value) {
    if (width == 1)
        ((uint8_t *)values)[heap] = (uint8_t)value;
    else
        ((uint16_t *)values)[heap] = (uint16_t)value;
}
