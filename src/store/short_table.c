#include "store/short_table.h"

enum { FIRST_INDEX_BITS = 6, SLOTS_PER_POLL = 1 << 18 };
enum { NARROW_SLOT = SHORT_KEY_BYTES + 4, WIDE_SLOT = SHORT_KEY_BYTES + 8 };

Position short_key_position(ShortKey key, int64_t *items) {
    uint32_t count = (uint32_t)key % (1 << SHORT_COUNT_BITS);
    unsigned width = short_width(count);
    ShortKey rest = key >> SHORT_COUNT_BITS;
    for (uint32_t i = 0; i < count; i++, rest >>= width)
        items[i] = (int64_t)((uint64_t)(rest & (((ShortKey)1 << width) - 1)) - 1);
    return (Position){items, count, 0};
}

void short_table_free(ShortTable *table, Context *context) {
    memory_free(context, table->slots);
    memory_free(context, table->tags);
    *table = (ShortTable){0};
}

/* Tags the empty slot where the key belongs, and returns it. */
ALWAYS_INLINE char *take_slot(ShortTable *table, ShortKey key) {
    uint64_t hash = short_hash(key), empty;
    size_t place = (size_t)(hash >> table->shift);
    while (!(empty = ~short_table_window(table, place) & SHORT_TOPS))
        place = (place + SHORT_WINDOW) & (table->slot_count - 1);
    place = short_table_marked(table, place, empty);
    table->tags[place] = short_tag(hash);
    if (place < SHORT_WINDOW)
        table->tags[table->slot_count + place] = short_tag(hash);
    table->count++;
    return short_table_slot(table, place);
}

/* An index is the top of the hash, so both tables are swept in order. */
static zm_status fill(ShortTable *table, const ShortTable *old, Context *context, bool wide) {
    table->slots = memory_new(context, table->slot_count, table->slot_size);
    table->tags = table->slots ? memory_new(context, table->slot_count + SHORT_WINDOW, 1) : NULL;
    if (!table->tags)
        return ZM_LIMIT;
    for (size_t place = 0; place < old->slot_count; place += SHORT_WINDOW) {
        if (place && place % SLOTS_PER_POLL == 0)
            TRY(context_poll(context));
        for (uint64_t full = short_table_window(old, place) & SHORT_TOPS; full; full &= full - 1) {
            const char *from = short_table_slot(old, short_table_marked(old, place, full));
            char *to = take_slot(table, short_slot_key(from));
            if (wide)
                memcpy(to, from, WIDE_SLOT);
            else
                memcpy(to, from, NARROW_SLOT);
        }
    }
    return ZM_OK;
}

__attribute__((noinline)) static zm_status grow(ShortTable *table, Context *context, bool wide) {
    ShortTable larger = {.shift = table->slots ? table->shift - 1 : 64 - FIRST_INDEX_BITS,
                         .slot_size = wide ? WIDE_SLOT : NARROW_SLOT};
    larger.slot_count = (size_t)1 << (64 - larger.shift);
    zm_status status = fill(&larger, table, context, wide);
    short_table_free(status == ZM_OK ? table : &larger, context);
    TRY(status);
    *table = larger;
    return ZM_OK;
}

zm_status short_table_add(ShortTable *table, Context *context, bool wide, ShortKey key,
                          void **out) {
    if (short_table_is_full(table))
        TRY(grow(table, context, wide));
    char *slot = take_slot(table, key);
    uint64_t low = (uint64_t)key;
    uint32_t high = (uint32_t)(key >> 64);
    memcpy(slot, &low, sizeof low);
    memcpy(slot + sizeof low, &high, sizeof high);
    *out = slot + SHORT_KEY_BYTES;
    return ZM_OK;
}
