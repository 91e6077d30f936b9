/* A hash table from whole keys to 64-bit cells. A key is bytes, or a position. */
#ifndef STORE_KEY_TABLE_H
#define STORE_KEY_TABLE_H

#include "store/position.h"

/* Names an entry for as long as the table lasts. Handles rise in the order of insertion, and 0 is
 * none. */
typedef uint64_t Handle;
enum { HANDLE_BITS = 40 };

/* Starts as zero bytes and a context. */
typedef struct KeyTable {
    Context *context;
    uint64_t *slots, *entries;
    size_t slot_count, count, used, room;
    uint8_t *packed; /* room for the longest position so far */
    size_t packed_room;
} KeyTable;

/* Leaves the table empty, and fit for use. */
void key_table_free(KeyTable *table);

/* Each finds the key's entry, or makes one with a cell of 0. */
zm_status key_table_add_bytes(KeyTable *table, const void *bytes, size_t size, Handle *out);
zm_status key_table_add(KeyTable *table, Position key, Handle *out);

Handle key_table_find(const KeyTable *table, Position key);

/* Pointers last until the next addition. */
static inline uint64_t *key_table_cell(const KeyTable *table, Handle handle) {
    return &table->entries[handle - 1];
}
const char *key_table_bytes(const KeyTable *table, Handle handle, size_t *size);

/* Unpacks a position into `words`, in place of what they held. */
zm_status key_table_position(const KeyTable *table, Handle handle, Words *words, Position *out);

/* The entry made after this one, or the first for 0, or 0 after the last. */
Handle key_table_next(const KeyTable *table, Handle handle);

#endif
