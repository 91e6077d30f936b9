#include "engines/heap/sweep.h"

static inline void mark_in(uint8_t *seen, const void *values, size_t width, uint64_t rest,
                           uint64_t first, uint64_t last) {
#pragma GCC unroll 8
    for (uint64_t left = first; left <= last; left++)
        seen[(size_t)heap_value_in(values, width, left) ^
             heap_value_in(values, width, rest - left)] = 1;
}

void sweep_mark(uint8_t *seen, const HeapTable *table, uint64_t rest, uint64_t first,
                uint64_t last) {
    if (table->width == 1)
        mark_in(seen, table->values, 1, rest, first, last);
    else
        mark_in(seen, table->values, 2, rest, first, last);
}
