/* Entries lie end to end in 8-byte units, and a slot holds 24 bits of the hash over a handle:
 *
 *     entry:  | cell: 8 bytes | size: 4 bytes | key ... | padding |
 *
 * The hash only says where to look: a hit compares the whole key. */
#include "store/key_table.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_SLOTS = 64 };
#define HANDLE_MASK ((UINT64_C(1) << HANDLE_BITS) - 1)

void key_table_free(KeyTable *table) {
    memory_free(table->context, table->slots);
    memory_free(table->context, table->entries);
    memory_free(table->context, table->scratch);
    *table = (KeyTable){.context = table->context};
}

const char *key_table_bytes(const KeyTable *table, Handle handle, size_t *size) {
    uint32_t stored;
    memcpy(&stored, &table->entries[handle], sizeof stored);
    *size = stored;
    return (const char *)&table->entries[handle] + sizeof stored;
}

static size_t entry_units(size_t size) { return 1 + (sizeof(uint32_t) + size + 7) / 8; }

Handle key_table_next(const KeyTable *table, Handle handle) {
    size_t size, next = 1;
    if (handle) {
        key_table_bytes(table, handle, &size);
        next = (size_t)handle + entry_units(size);
    }
    return next <= table->used ? next : 0;
}

/* The key's slot, or the empty one where it belongs. */
static uint64_t *probe(const KeyTable *table, const void *bytes, size_t size, uint64_t hash) {
    for (size_t place = (size_t)hash;; place++) {
        uint64_t *slot = &table->slots[place & (table->slot_count - 1)];
        if (!*slot)
            return slot;
        if ((*slot ^ hash) >> HANDLE_BITS)
            continue;
        size_t stored_size;
        const char *stored = key_table_bytes(table, *slot & HANDLE_MASK, &stored_size);
        if (stored_size == size && memcmp(stored, bytes, size) == 0)
            return slot;
    }
}

static zm_status add_slots(KeyTable *table) {
    size_t count = table->slot_count ? 2 * table->slot_count : FIRST_SLOTS;
    uint64_t *slots = memory_new(table->context, count, sizeof *slots);
    if (!slots)
        return ZM_LIMIT;
    size_t moved = 0;
    for (Handle handle = 0; (handle = key_table_next(table, handle));) {
        if (++moved % 65536 == 0 && context_poll(table->context) != ZM_OK) {
            memory_free(table->context, slots);
            return ZM_LIMIT;
        }
        size_t size;
        const char *bytes = key_table_bytes(table, handle, &size);
        uint64_t hash = XXH3_64bits(bytes, size), place = hash;
        while (slots[place & (count - 1)])
            place++;
        slots[place & (count - 1)] = (hash & ~HANDLE_MASK) | handle;
    }
    memory_free(table->context, table->slots);
    table->slots = slots;
    table->slot_count = count;
    return ZM_OK;
}

static zm_status add_entry(KeyTable *table, const void *bytes, size_t size, Handle *out) {
    size_t used = table->used + entry_units(size);
    if ((uint64_t)size >> 32 || (uint64_t)used >> HANDLE_BITS)
        return fail_limit(table->context, "a position passes 4 GiB, or all of them 8 TiB");
    TRY(memory_grow(table->context, &table->entries, &table->room, used, sizeof(uint64_t)));
    uint32_t stored = (uint32_t)size;
    char *place = (char *)&table->entries[table->used + 1];
    memcpy(place, &stored, sizeof stored);
    memcpy(place + sizeof stored, bytes, size);
    table->entries[table->used] = 0; /* an entry that was cut may have lain here */
    *out = table->used + 1;
    table->used = used;
    table->count++;
    return ZM_OK;
}

zm_status key_table_add_bytes(KeyTable *table, const void *bytes, size_t size, Handle *out) {
    if (table->count >= table->slot_count / 4 * 3)
        TRY(add_slots(table));
    uint64_t hash = XXH3_64bits(bytes, size), *slot = probe(table, bytes, size, hash);
    *out = *slot & HANDLE_MASK;
    if (!*out) {
        TRY(add_entry(table, bytes, size, out));
        *slot = (hash & ~HANDLE_MASK) | *out;
    }
    return ZM_OK;
}

/* An entry's probe passes only older ones, even after add_slots, so those that stay need none of
 * these slots. Those that go are sought by handle, past the slots that were emptied before. */
void key_table_cut(KeyTable *table, size_t used) {
    for (Handle handle = used + 1; handle <= table->used; table->count--) {
        size_t size, mask = table->slot_count - 1;
        const char *bytes = key_table_bytes(table, handle, &size);
        uint64_t place = XXH3_64bits(bytes, size);
        while ((table->slots[place & mask] & HANDLE_MASK) != handle)
            place++;
        table->slots[place & mask] = 0;
        handle += entry_units(size);
    }
    table->used = used < table->used ? used : table->used;
}

Handle key_table_find_bytes(const KeyTable *table, const void *bytes, size_t size) {
    return table->count ? *probe(table, bytes, size, XXH3_64bits(bytes, size)) & HANDLE_MASK : 0;
}
