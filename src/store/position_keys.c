/* A position is packed as its turn and then a zigzag varint for each item, so that most items take
 * one byte. The table's scratch has room for the longest position that was added. */
#include "store/position_keys.h"

enum { LONGEST_VARINT = 10 };

static size_t packed_bound(Position key) { return 1 + (size_t)key.count * LONGEST_VARINT; }

static size_t pack(Position key, uint8_t *packed) {
    uint8_t *next = packed;
    *next++ = (uint8_t)key.turn;
    for (uint32_t i = 0; i < key.count; i++) {
        uint64_t zigzag = (uint64_t)key.items[i] << 1 ^ (key.items[i] < 0 ? UINT64_MAX : 0);
        for (; zigzag >= 0x80; zigzag >>= 7)
            *next++ = (uint8_t)(zigzag | 0x80);
        *next++ = (uint8_t)zigzag;
    }
    return (size_t)(next - packed);
}

zm_status key_table_add(KeyTable *table, Position key, Handle *out) {
    TRY(memory_grow(table->context, &table->scratch, &table->scratch_room, packed_bound(key), 1));
    return key_table_add_bytes(table, table->scratch, pack(key, table->scratch), out);
}

Handle key_table_find(const KeyTable *table, Position key) {
    if (packed_bound(key) > table->scratch_room)
        return 0;
    return key_table_find_bytes(table, table->scratch, pack(key, table->scratch));
}

zm_status key_table_position(const KeyTable *table, Handle handle, IntList *items, Position *out) {
    size_t size;
    const uint8_t *packed = (const uint8_t *)key_table_bytes(table, handle, &size);
    items->count = 0;
    TRY(int_list_reserve(table->context, items, size));
    for (size_t i = 1; i < size;) {
        uint64_t zigzag = 0;
        unsigned shift = 0;
        do {
            zigzag |= (uint64_t)(packed[i] & 0x7f) << shift;
            shift += 7;
        } while (packed[i++] & 0x80);
        items->at[items->count++] = (int64_t)(zigzag >> 1 ^ (zigzag & 1 ? UINT64_MAX : 0));
    }
    *out = int_list_position(items, packed[0]);
    return ZM_OK;
}
