#include "store/short_table.h"

enum { FIRST_INDEX_BITS = 6, SLOTS_PER_POLL = 1 << 18 };

static ShortKey slot_key(const ShortSlot *slot) { return (ShortKey)slot->high << 64 | slot->low; }

Position short_slot_position(const ShortSlot *slot, int64_t *items) {
    uint32_t count = slot->low % (1 << SHORT_COUNT_BITS);
    unsigned width = short_width(count);
    ShortKey rest = slot_key(slot) >> SHORT_COUNT_BITS;
    for (uint32_t i = 0; i < count; i++, rest >>= width)
        items[i] = (int64_t)((uint64_t)(rest & (((ShortKey)1 << width) - 1)) - 1);
    return (Position){items, count, 0};
}

void short_table_free(ShortTable *table, Context *context) {
    memory_free(context, table->slots);
    memory_free(context, table->upper_halves);
    *table = (ShortTable){0};
}

static void insert(ShortTable *table, ShortKey key, uint64_t cell) {
    size_t place = short_table_probe(table, key);
    assert(!table->slots[place].low);
    table->slots[place] = (ShortSlot){(uint64_t)key, (uint32_t)(key >> 64), 0};
    short_table_store(table, place, cell);
    table->count++;
}

/* An index is the top of the hash, so both tables are swept in order. */
static zm_status fill(ShortTable *table, const ShortTable *old, Context *context, bool wide) {
    table->slots = memory_new(context, table->slot_count, sizeof(ShortSlot));
    if (table->slots && wide)
        table->upper_halves = memory_new(context, table->slot_count, sizeof(uint32_t));
    if (!table->slots || (wide && !table->upper_halves))
        return ZM_LIMIT;
    for (size_t place = 0; old->slots && place < old->slot_count; place++) {
        if (place % SLOTS_PER_POLL == SLOTS_PER_POLL - 1)
            TRY(context_poll(context));
        if (old->slots[place].low)
            insert(table, slot_key(&old->slots[place]), short_table_cell(old, place));
    }
    return ZM_OK;
}

zm_status short_table_add(ShortTable *table, Context *context, bool wide, ShortKey key,
                          uint64_t cell) {
    if (table->count >= table->slot_count / 16 * 11) {
        ShortTable larger = {.shift = table->slots ? table->shift - 1 : 64 - FIRST_INDEX_BITS};
        larger.slot_count = (size_t)1 << (64 - larger.shift);
        zm_status status = fill(&larger, table, context, wide);
        short_table_free(status == ZM_OK ? table : &larger, context);
        TRY(status);
        *table = larger;
    }
    insert(table, key, cell);
    return ZM_OK;
}
