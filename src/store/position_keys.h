/* Positions as the keys of a KeyTable. */
#pragma once

#include "store/key_table.h"
#include "store/position.h"

zm_status key_table_add(KeyTable *table, Position key, Handle *out);
Handle key_table_find(const KeyTable *table, Position key);

/* Unpacks a position into `items`, in place of what they held. */
zm_status key_table_position(const KeyTable *table, Handle handle, IntList *items, Position *out);
