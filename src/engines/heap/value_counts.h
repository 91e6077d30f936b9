/* A running survey of a table's values, and the rare heaps that it reveals. */
#pragma once

#include "engines/heap/heap_table.h"
#include "engines/heap/mask.h"

/* It starts as all zeros. Heap 0 is no part of a split, and is never counted. */
typedef struct Census {
    uint64_t measured; /* the last heap that `largest` takes into account */
    unsigned largest;  /* no value is larger */

    uint64_t counted; /* the last heap in the tally */
    int64_t *tally;   /* at 2 v + n % 2, the heaps n of value v */
    size_t bound;     /* a power of two above each value counted */
    HeapMask mask;
    uint64_t rare_total; /* when the mask was chosen */

    uint64_t listed; /* the last heap that the list takes into account */
    uint64_t *rare;  /* rising */
    uint16_t *rare_values;
    size_t rare_count, rare_room, value_room;

    uint32_t *recent; /* how many of the last `recent_total` heaps have each value, to `largest` */
    size_t recent_total, recent_room;
    uint64_t most_recent; /* the largest of those counts */
} Census;

void census_free(Context *context, Census *census);

/* Brings `largest` up to the table's end. */
void census_measure(Census *census, const HeapTable *table);

/* Counts the heaps up to `last`. */
zm_status census_count(Census *census, const HeapTable *table, uint64_t last);

/* Chooses the best mask for the heaps counted. If it is a new one, the list starts again. */
zm_status census_choose_mask(Census *census, const HeapTable *table);

/* Brings the list of rare heaps up to the table's end. */
zm_status census_list_rare(Census *census, const HeapTable *table);

/* Counts the recent values afresh. The table is measured. */
zm_status census_sample(Census *census, const HeapTable *table);

static inline uint64_t census_heaps_of(const Census *census, size_t value) {
    return value < census->bound
               ? (uint64_t)(census->tally[2 * value] + census->tally[2 * value + 1])
               : 0;
}
