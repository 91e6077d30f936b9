/* A hash table for keys that pack into 96 bits, as most do. Key and cell share a slot, so a look-up
 * misses the cache once at most. The packing loses nothing, and a hit compares all of it.
 *
 *     key:   | 0 ... | item n + 1 | ... | item 1 + 1 | n: 5 bits |     each item has 91 / n bits
 *     slot:  | the key's low 64 bits | its high 32 | the cell's low 32 bits |
 *
 * With a KeyTable in its place, a search of bench/rules/cram.c runs a third more instructions. */
#pragma once

#include "base/wide.h"
#include "store/position.h"

enum { SHORT_COUNT_BITS = 5, SHORT_MAX_COUNT = 30 };

/* Never 0. */
typedef UWide ShortKey;

typedef struct ShortSlot {
    uint64_t low;
    uint32_t high, cell;
} ShortSlot;

/* Starts as zero bytes. */
typedef struct ShortTable {
    ShortSlot *slots;
    uint32_t *upper_halves; /* of the cells, if they are wide */
    size_t slot_count, count;
    unsigned shift; /* 64 less the bits of an index */
} ShortTable;

static inline unsigned short_width(uint32_t count) {
    static const uint8_t widths[SHORT_MAX_COUNT + 1] = {0, 64, 45, 30, 22, 18, 15, 13, 11, 10, 9,
                                                        8, 7,  7,  6,  6,  5,  5,  5,  4,  4,  4,
                                                        4, 3,  3,  3,  3,  3,  3,  3,  3};
    return widths[count];
}

/* Gives 0 if the position does not fit. Its turn is left out. */
ALWAYS_INLINE ShortKey short_key(Position position) {
    if (position.count == 1)
        return (ShortKey)((uint64_t)position.items[0] + 1) << SHORT_COUNT_BITS | 1;
    if (position.count > SHORT_MAX_COUNT)
        return 0;
    unsigned width = short_width(position.count) & 63;
    uint64_t all = 0;
    ShortKey key = 0;
    for (uint32_t i = position.count; i-- > 0;) {
        all |= (uint64_t)position.items[i] + 1;
        key = key << width | ((uint64_t)position.items[i] + 1);
    }
    return all >> width ? 0 : key << SHORT_COUNT_BITS | position.count;
}

/* `items` has room for SHORT_MAX_COUNT. */
Position short_slot_position(const ShortSlot *slot, int64_t *items);

/* Where the search for a key starts, in a table that has slots. */
ALWAYS_INLINE size_t short_table_home(const ShortTable *table, ShortKey key) {
    UWide product = (UWide)((uint64_t)key ^ UINT64_C(0x9e3779b97f4a7c15)) *
                    ((uint64_t)(key >> 64) ^ UINT64_C(0xbf58476d1ce4e5b9));
    uint64_t mixed = (uint64_t)product ^ (uint64_t)(product >> 64);
    return mixed * UINT64_C(0x94d049bb133111eb) >> table->shift;
}

/* The key's slot, or the empty one where it belongs, in a table that has slots. */
ALWAYS_INLINE size_t short_table_probe(const ShortTable *table, ShortKey key) {
    for (size_t place = short_table_home(table, key);;
         place = (place + 1) & (table->slot_count - 1)) {
        const ShortSlot *slot = &table->slots[place];
        if (!slot->low || (slot->low == (uint64_t)key && slot->high == (uint32_t)(key >> 64)))
            return place;
    }
}

ALWAYS_INLINE uint64_t short_table_cell(const ShortTable *table, size_t place) {
    uint64_t upper = table->upper_halves ? table->upper_halves[place] : 0;
    return upper << 32 | table->slots[place].cell;
}

ALWAYS_INLINE void short_table_store(ShortTable *table, size_t place, uint64_t cell) {
    table->slots[place].cell = (uint32_t)cell;
    if (table->upper_halves)
        table->upper_halves[place] = (uint32_t)(cell >> 32);
}

/* Adds a key that is not there. */
zm_status short_table_add(ShortTable *table, Context *context, bool wide, ShortKey key,
                          uint64_t cell);

/* Leaves the table empty, and fit for use. */
void short_table_free(ShortTable *table, Context *context);
