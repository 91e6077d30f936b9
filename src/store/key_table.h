/* A hash table from keys of any bytes to 64-bit cells. A hit compares the whole key. */
#pragma once

#include "base/memory.h"

/* Names an entry for as long as it is in the table. Handles rise in the order of insertion, and 0
 * is none. */
typedef uint64_t Handle;
enum { HANDLE_BITS = 40 };

/* Starts as zero bytes and a context. */
typedef struct KeyTable {
    Context *context;
    uint64_t *slots, *entries;
    size_t slot_count, count, used, room;
    uint8_t *scratch; /* for a caller that has to build its keys; freed with the table */
    size_t scratch_room;
} KeyTable;

/* Leaves the table empty, and fit for use. */
void key_table_free(KeyTable *table);

/* Finds the key's entry, or makes one with a cell of 0. After a failure the table is as it was. */
zm_status key_table_add_bytes(KeyTable *table, const void *bytes, size_t size, Handle *out);

Handle key_table_find_bytes(const KeyTable *table, const void *bytes, size_t size);

/* Removes the entries that were made since `table->used` had this value, in time proportional to
 * their number. Later entries take their handles. */
void key_table_cut(KeyTable *table, size_t used);

/* Pointers last until the next addition. A key is aligned to 4 bytes. */
static inline uint64_t *key_table_cell(const KeyTable *table, Handle handle) {
    return &table->entries[handle - 1];
}
const char *key_table_bytes(const KeyTable *table, Handle handle, size_t *size);

/* The entry made after this one, or the first for 0, or 0 after the last. */
Handle key_table_next(const KeyTable *table, Handle handle);
