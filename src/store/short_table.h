/* A hash table for keys that pack into 96 bits, as most do. The packing loses nothing, and a hit
 * compares all of it.
 *
 *     key:   | 0 ... | item n + 1 | ... | item 1 + 1 | n: 5 bits |     each item has 91 / n bits
 *     slot:  | the key's low 64 bits | its high 32 | a cell of 32 bits, or 64 if it is wide |
 *     tag:   0 if the slot is empty, or else | 1 | 7 bits of the key's hash |
 *
 * Probing is linear, and reads eight tags at once. So most look-ups take no branch that depends on
 * how far the key lies from its home, and those that fail seldom read a slot. The first eight tags
 * are repeated after the last. */
#pragma once

#include "base/wide.h"
#include "store/position.h"

enum { SHORT_COUNT_BITS = 5, SHORT_MAX_COUNT = 30, SHORT_KEY_BYTES = 12, SHORT_WINDOW = 8 };

/* Never 0. */
typedef UWide ShortKey;

/* Starts as zero bytes. */
typedef struct ShortTable {
    uint8_t *tags;
    char *slots;
    size_t slot_count, slot_size, count;
    unsigned shift; /* 64 less the bits of an index */
} ShortTable;

static inline unsigned short_width(uint32_t count) {
    static const uint8_t widths[SHORT_MAX_COUNT + 1] = {0, 64, 45, 30, 22, 18, 15, 13, 11, 10, 9,
                                                        8, 7,  7,  6,  6,  5,  5,  5,  4,  4,  4,
                                                        4, 3,  3,  3,  3,  3,  3,  3,  3};
    return widths[count];
}

/* Packs items that fit one word, and adds their bits to `*all`. */
ALWAYS_INLINE uint64_t short_word(const int64_t *items, uint32_t count, unsigned width,
                                  uint64_t *all) {
    uint64_t word = 0;
    for (uint32_t i = count; i-- > 0;) {
        *all |= (uint64_t)items[i] + 1;
        word = word << width | ((uint64_t)items[i] + 1);
    }
    return word;
}

/* Gives 0 if the position does not fit. Its turn is left out. */
ALWAYS_INLINE ShortKey short_key(Position position) {
    uint32_t count = position.count, half = count / 2;
    if (count == 1)
        return (ShortKey)((uint64_t)position.items[0] + 1) << SHORT_COUNT_BITS | 1;
    if (count > SHORT_MAX_COUNT)
        return 0;
    unsigned width = short_width(count) & 63, upper_shift = (SHORT_COUNT_BITS + half * width) & 63;
    uint64_t all = 0, lower = short_word(position.items, half, width, &all);
    uint64_t upper = short_word(position.items + half, count - half, width, &all);
    return all >> width ? 0 : (ShortKey)upper << upper_shift | (lower << SHORT_COUNT_BITS | count);
}

/* `items` has room for SHORT_MAX_COUNT. */
Position short_key_position(ShortKey key, int64_t *items);

ALWAYS_INLINE uint64_t short_hash(ShortKey key) {
    UWide product = (UWide)((uint64_t)key ^ UINT64_C(0x9e3779b97f4a7c15)) *
                    ((uint64_t)(key >> 64) ^ UINT64_C(0xbf58476d1ce4e5b9));
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) * UINT64_C(0x94d049bb133111eb);
}

ALWAYS_INLINE uint8_t short_tag(uint64_t hash) { return (uint8_t)(hash >> 24) | 0x80; }

ALWAYS_INLINE char *short_table_slot(const ShortTable *table, size_t place) {
    return table->slots + place * table->slot_size;
}

ALWAYS_INLINE ShortKey short_slot_key(const char *slot) {
    uint64_t low;
    uint32_t high;
    memcpy(&low, slot, sizeof low);
    memcpy(&high, slot + sizeof low, sizeof high);
    return (ShortKey)high << 64 | low;
}

#define SHORT_ONES UINT64_C(0x0101010101010101)
#define SHORT_TOPS UINT64_C(0x8080808080808080)

/* The tags from `place` on, with the first in the lowest byte. */
ALWAYS_INLINE uint64_t short_table_window(const ShortTable *table, size_t place) {
    uint64_t tags;
    memcpy(&tags, table->tags + place, sizeof tags);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(tags) : tags;
}

/* The place of the window's first tag whose top bit is set in `marks`. */
ALWAYS_INLINE size_t short_table_marked(const ShortTable *table, size_t place, uint64_t marks) {
    return (place + (unsigned)__builtin_ctzll(marks) / 8) & (table->slot_count - 1);
}

/* The address of the key's cell, or NULL, in a table that has slots. */
ALWAYS_INLINE void *short_table_find(const ShortTable *table, ShortKey key, uint64_t hash) {
    for (size_t place = (size_t)(hash >> table->shift);;
         place = (place + SHORT_WINDOW) & (table->slot_count - 1)) {
        uint64_t tags = short_table_window(table, place), odd = tags ^ short_tag(hash) * SHORT_ONES;
        /* This marks each equal tag, now and then another, and never an empty slot. */
        for (uint64_t same = (odd - SHORT_ONES) & ~odd & SHORT_TOPS; same; same &= same - 1) {
            char *slot = short_table_slot(table, short_table_marked(table, place, same));
            if (short_slot_key(slot) == key)
                return slot + SHORT_KEY_BYTES;
        }
        if (~tags & SHORT_TOPS)
            return NULL;
    }
}

/* Whether the next addition moves all cells. */
static inline bool short_table_is_full(const ShortTable *table) {
    return table->count >= table->slot_count / 4 * 3;
}

/* Adds a key that is not there, and gives the address of its cell, which is 0. */
zm_status short_table_add(ShortTable *table, Context *context, bool wide, ShortKey key, void **out);

/* Leaves the table empty, and fit for use. */
void short_table_free(ShortTable *table, Context *context);
