/* Any game that splits, a heap at a time, in time linear in the heap. */
#pragma once

#include "engines/heap/heap_table.h"

/* It starts as all zeros, and may be freed at will. */
typedef struct Dense {
    struct Sweep *sweeps; /* of the heaps that are under way */
    uint8_t *seen;
    size_t sweep_room, seen_room;
    uint32_t samples; /* as the last heaps found best */
} Dense;

/* Computes heaps below `stop`, which have room. No value so far is past `largest`, and it returns
 * early after one that needs more bits than that. */
zm_status dense_advance(Dense *dense, HeapTable *table, unsigned largest, uint64_t stop);
void dense_free(Context *context, Dense *dense);
