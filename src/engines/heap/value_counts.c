#include "engines/heap/value_counts.h"

#include "base/memory.h"
#include "engines/heap/heap_store.h"

#include <string.h>

enum { MOST_RECENT = 4096 };

void census_free(Context *context, Census *census) {
    memory_free(context, census->tally);
    memory_free(context, census->rare);
    memory_free(context, census->rare_values);
    memory_free(context, census->recent);
    *census = (Census){0};
}

void census_measure(Census *census, const HeapTable *table) {
    const void *values = table->values;
    unsigned largest = census->largest;
    for (uint64_t heap = census->measured + 1; heap < table->count; heap++)
        largest = (unsigned)most(largest, heap_value_in(values, table->width, heap));
    census->largest = largest;
    census->measured = most(table->count, 1) - 1;
}

static zm_status raise_bound(Census *census, Context *context, unsigned value) {
    size_t bound = heap_bound_above(value);
    int64_t *tally = memory_resize(context, census->tally, 2 * bound, sizeof *tally);
    if (!tally)
        return ZM_LIMIT;
    census->tally = tally;
    census->bound = bound;
    return ZM_OK;
}

/* Counts from `heap` on, and returns the first heap that is past `last` or the bound. */
static uint64_t count_within_bound(const Census *census, const HeapTable *table, uint64_t heap,
                                   uint64_t last) {
    const void *values = table->values;
    size_t width = table->width, bound = census->bound;
    for (size_t value; heap <= last && (value = heap_value_in(values, width, heap)) < bound; heap++)
        census->tally[2 * value + heap % 2]++;
    return heap;
}

zm_status census_count(Census *census, const HeapTable *table, uint64_t last) {
    while (census->counted < last) {
        unsigned next = heap_value(table, census->counted + 1);
        if (next >= census->bound)
            TRY(raise_bound(census, table->context, next));
        census->counted = count_within_bound(census, table, census->counted + 1, last) - 1;
    }
    return ZM_OK;
}

zm_status census_choose_mask(Census *census, const HeapTable *table) {
    int64_t *copy = memory_new(table->context, 2 * census->bound, sizeof *copy);
    if (!copy)
        return ZM_LIMIT;
    memcpy(copy, census->tally, 2 * census->bound * sizeof *copy);
    HeapMask mask = heap_best_mask(table->rules, copy, census->bound, &census->rare_total);
    memory_free(table->context, copy);
    if (mask.bits != census->mask.bits || mask.by_parity != census->mask.by_parity)
        census->listed = census->rare_count = 0;
    census->mask = mask;
    return ZM_OK;
}

zm_status census_list_rare(Census *census, const HeapTable *table) {
    for (uint64_t heap = census->listed + 1; heap < table->count; census->listed = heap++) {
        if (heap % (1 << 22) == 0)
            TRY(context_poll(table->context));
        if (heap_is_common(census->mask, heap_value(table, heap), heap))
            continue;
        TRY(memory_grow(table->context, &census->rare, &census->rare_room, census->rare_count + 1,
                        sizeof *census->rare));
        TRY(memory_grow(table->context, &census->rare_values, &census->value_room,
                        census->rare_count + 1, sizeof *census->rare_values));
        census->rare_values[census->rare_count] = (uint16_t)heap_value(table, heap);
        census->rare[census->rare_count++] = heap;
    }
    return ZM_OK;
}

zm_status census_sample(Census *census, const HeapTable *table) {
    size_t values = census->largest + 1;
    TRY(memory_grow(table->context, &census->recent, &census->recent_room, values,
                    sizeof *census->recent));
    memset(census->recent, 0, values * sizeof *census->recent);
    census->recent_total = least(table->count / 2, MOST_RECENT);
    for (uint64_t heap = table->count - census->recent_total; heap < table->count; heap++)
        census->recent[heap_value(table, heap)]++;
    census->most_recent = 0;
    for (size_t value = 0; value < values; value++)
        census->most_recent = most(census->most_recent, census->recent[value]);
    return ZM_OK;
}
