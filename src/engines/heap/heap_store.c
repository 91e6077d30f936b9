#include "engines/heap/heap_store.h"

#include "base/memory.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

/* Past this size a block grows without a copy, so it need not grow ahead of its use. */
enum { DOUBLE_BELOW = 1 << 18 };

static double bytes_to_add(const HeapTable *table, uint64_t last, size_t width) {
    double held = table->room ? (double)(table->room + HEAP_BLOCK) * (double)table->width : 0;
    return ((double)last + 1 + HEAP_BLOCK) * (double)width - held;
}

bool heap_store_fits(const HeapTable *table, uint64_t last) {
    return bytes_to_add(table, last, table->width) <= (double)memory_available(table->context);
}

static zm_status resize(HeapTable *table, uint64_t last, size_t width) {
    char what[96];
    snprintf(what, sizeof what, "a table of nim values to heap %" PRIu64 "%s", last,
             width > table->width ? ", now that they outgrow a byte," : "");
    TRY(memory_require(table->context, bytes_to_add(table, last, width), what));
    /* The sum saturates, so that a size that no machine has is refused and does not wrap. */
    uint64_t count = least(last, UINT64_MAX / 2) + 1 + HEAP_BLOCK;
    void *values = memory_resize(table->context, table->values, count, width);
    if (!values)
        return ZM_LIMIT;
    table->values = values;
    table->room = last + 1;
    return ZM_OK;
}

zm_status heap_store_reserve(HeapTable *table, uint64_t last) {
    if (last < table->room)
        return ZM_OK;
    uint64_t ahead = most(last, least(2 * table->room, DOUBLE_BELOW));
    return resize(table, heap_store_fits(table, 4 * ahead) ? ahead : last, table->width);
}

static zm_status widen(HeapTable *table) {
    TRY(resize(table, table->room - 1, 2));
    for (uint64_t heap = table->count; heap--;)
        heap_store_at(table->values, 2, heap, heap_value_in(table->values, 1, heap));
    table->width = 2;
    return ZM_OK;
}

zm_status heap_store_push(HeapTable *table, unsigned value) {
    assert(table->count < table->room);
    if (value > HEAP_MAX_VALUE)
        return fail_limit(table->context,
                          "the nim value of heap %" PRIu64 " is past %d, the largest that a table "
                          "holds: ask about smaller heaps",
                          table->count, HEAP_MAX_VALUE);
    if (value > UINT8_MAX && table->width == 1)
        TRY(widen(table));
    heap_store_at(table->values, table->width, table->count++, value);
    return ZM_OK;
}
