#include "engines/heap/heap_stats.h"

#include "engines/heap/heap_store.h"
#include "engines/heap/value_counts.h"

static zm_status survey(const HeapTable *table, ValueCounts *counts, HeapStats *stats) {
    TRY(value_counts_count(counts, table, stats->heaps));
    stats->largest = (unsigned)counts->bound - 1;
    while (!value_counts_heaps_of(counts, stats->largest))
        stats->largest--;
    stats->largest_at = 1;
    while (heap_value(table, stats->largest_at) != stats->largest)
        stats->largest_at++;
    if (!table->rules->splits || !stats->largest)
        return ZM_OK;

    TRY(value_counts_choose_mask(counts, table));
    stats->mask = counts->mask.bits;
    stats->mask_has_parity = counts->mask.by_parity;
    stats->rare_count = counts->rare_total;
    uint64_t heap = stats->heaps;
    while (heap && heap_is_common(counts->mask, heap_value(table, heap), heap))
        heap--;
    stats->last_rare = heap;
    return ZM_OK;
}

zm_status heap_table_stats(const HeapTable *table, uint64_t last, HeapStats *out) {
    *out = (HeapStats){.heaps = table->count ? least(last, table->count - 1) : 0};
    ValueCounts counts = {0};
    zm_status status = out->heaps ? survey(table, &counts, out) : ZM_OK;
    value_counts_free(table->context, &counts);
    return status;
}
