/* Applies many witnesses to a span of heaps, from bitmaps that stay in the cache.
 *
 * A row is the bitmap of one value w, over the span and the heaps before it. It is drawn from the
 * table, serves all its witnesses, and gives way to the next. It is held in eight copies, a bit
 * apart, so that each witness reads a run of whole bytes:
 *
 *     bit i of copy c  <=>  G(start - ROW_REACH + i + c) = w */
#pragma once

#include "engines/heap/heap_store.h"

enum {
    ROW_SPAN = 8 * HEAP_BLOCK,
    ROW_REACH = 1 << 14,
    ROW_ROUNDING = 512, /* a row is drawn from up to so many heaps before its farthest witness */
    ROW_COPIES = 8,
    ROW_STRIDE = (ROW_REACH + ROW_SPAN) / 8 + 64 /* in bytes, from one copy to the next */
};

/* Bit j of word w is set if the span's heap 64 w + j is yet to be shown to have some option. */
typedef struct Need {
    uint64_t words[ROW_SPAN / 64];
} Need;

/* It shows an option of each heap n with G(n - distance) = value. */
typedef struct Witness {
    uint64_t distance;
    unsigned value;
} Witness;

/* Two witnesses of an option, or one twice: the bytes of their row at which their runs start. */
typedef struct RowPair {
    uint16_t option, bytes[2];
} RowPair;

/* It starts as all zeros. */
typedef struct Rows {
    struct Row *rows; /* by value */
    size_t room, witnesses;
    uint8_t *bits;
} Rows;

void rows_free(Context *context, Rows *rows);
void rows_forget(Rows *rows);

/* Adds a witness whose distance is ROW_REACH at most, and less by ROW_ROUNDING than each heap that
 * it is to serve. */
zm_status rows_add(Rows *rows, Context *context, unsigned option, Witness witness);

/* Clears in `needs`, which are by option, all that the witnesses show of `heaps` from `start`. */
void rows_apply(const Rows *rows, Need *needs, const HeapTable *table, uint64_t start,
                size_t heaps);
