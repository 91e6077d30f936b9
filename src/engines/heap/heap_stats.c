#include "engines/heap/heap_stats.h"

#include "engines/heap/heap_store.h"
#include "engines/heap/value_counts.h"

static zm_status survey(const HeapTable *table, Census *census, HeapStats *stats) {
    TRY(census_count(census, table, stats->heaps));
    stats->largest = (unsigned)census->bound - 1;
    while (!census_heaps_of(census, stats->largest))
        stats->largest--;
    stats->largest_at = 1;
    while (heap_value(table, stats->largest_at) != stats->largest)
        stats->largest_at++;
    if (!table->rules->splits || !stats->largest)
        return ZM_OK;

    TRY(census_choose_mask(census, table));
    stats->mask = census->mask.bits;
    stats->mask_has_parity = census->mask.by_parity;
    stats->rare_count = census->rare_total;
    uint64_t heap = stats->heaps;
    while (heap && heap_is_common(census->mask, heap_value(table, heap), heap))
        heap--;
    stats->last_rare = heap;
    return ZM_OK;
}

zm_status heap_table_stats(const HeapTable *table, uint64_t last, HeapStats *out) {
    *out = (HeapStats){.heaps = table->count ? least(last, table->count - 1) : 0};
    Census census = {0};
    zm_status status = out->heaps ? survey(table, &census, out) : ZM_OK;
    census_free(table->context, &census);
    return status;
}
