#include "engines/heap/witness_rows.h"

#include "base/memory.h"
#include "engines/heap/kernel.h"

#include <string.h>

typedef struct Row {
    RowPair *pairs; /* by rising option */
    size_t count, room;
    size_t reach;
} Row;

void rows_free(Context *context, Rows *rows) {
    for (size_t value = 0; value < rows->room; value++)
        memory_free(context, rows->rows[value].pairs);
    memory_free(context, rows->rows);
    memory_free(context, rows->bits);
    *rows = (Rows){0};
}

void rows_forget(Rows *rows) {
    for (size_t value = 0; value < rows->room; value++)
        rows->rows[value].count = rows->rows[value].reach = 0;
    rows->witnesses = 0;
}

static size_t place_after(const Row *row, unsigned option) {
    size_t low = 0, high = row->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        bool before = row->pairs[middle].option <= option;
        low = before ? middle + 1 : low;
        high = before ? high : middle;
    }
    return low;
}

zm_status rows_add(Rows *rows, Context *context, unsigned option, Witness witness) {
    if (!rows->bits && !(rows->bits = memory_new(context, ROW_COPIES, ROW_STRIDE)))
        return ZM_LIMIT;
    TRY(memory_grow(context, &rows->rows, &rows->room, witness.value + 1, sizeof(Row)));
    Row *row = &rows->rows[witness.value];
    TRY(memory_grow(context, &row->pairs, &row->room, row->count + 1, sizeof(RowPair)));
    size_t place = place_after(row, option), bit = ROW_REACH - (size_t)witness.distance;
    uint16_t byte = (uint16_t)(bit % 8 * ROW_STRIDE + bit / 8);
    RowPair *next = row->pairs + place;
    if (place && next[-1].option == option && next[-1].bytes[0] == next[-1].bytes[1]) {
        next[-1].bytes[1] = byte;
    } else {
        memmove(next + 1, next, (row->count++ - place) * sizeof *next);
        *next = (RowPair){(uint16_t)option, {byte, byte}};
    }
    row->reach = (size_t)most(row->reach, round_up(witness.distance, ROW_ROUNDING));
    rows->witnesses++;
    return ZM_OK;
}

void rows_apply(const Rows *rows, Need *needs, const HeapTable *table, uint64_t start,
                size_t heaps) {
    const HeapKernel *kernel = heap_kernel(table);
    for (unsigned value = 0; value < rows->room; value++) {
        const Row *row = &rows->rows[value];
        if (!row->count)
            continue;
        kernel->draw_row(rows->bits + (ROW_REACH - row->reach) / 8, table, start - row->reach,
                         row->reach + (size_t)round_up(heaps, 64), value);
        kernel->cover(needs, heaps, rows->bits, row->pairs, row->count);
    }
}
