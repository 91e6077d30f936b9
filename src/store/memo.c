/* A key inside the box is in the dense table, and any other is hashed. The box only grows. When a
 * key falls outside it, it is widened around all keys of its arity, with room to spare, provided
 * that this costs no more than a few times what hashing them would. */
#include "store/memo.h"

#include "base/wide.h"

#include <math.h>

enum { FREE_BYTES = 64 << 10, BYTES_FOR_A_KEY = 96 };

void memo_init(Memo *memo, Context *context, bool wide) {
    *memo = (Memo){.context = context, .wide = wide};
    memo->sides[0].others.context = memo->sides[1].others.context = context;
}

void memo_clear(Memo *memo) {
    for (int turn = 0; turn < 2; turn++) {
        memory_free(memo->context, memo->sides[turn].cells);
        short_table_free(&memo->sides[turn].shorts, memo->context);
        key_table_free(&memo->sides[turn].others);
    }
    memo_init(memo, memo->context, memo->wide);
}

ALWAYS_INLINE void *find_hashed(const MemoSide *side, Position key, ShortKey packed) {
    const ShortTable *shorts = &side->shorts;
    if (packed)
        return shorts->count ? short_table_find(shorts, packed, short_hash(packed)) : NULL;
    Handle handle = key_table_find(&side->others, key);
    return handle ? key_table_cell(&side->others, handle) : NULL;
}

void *memo_find_hashed(const MemoSide *side, Position key) {
    return find_hashed(side, key, short_key(key));
}

static double bounding_volume(const MemoSide *side) {
    double volume = side->arity ? 1 : 0;
    for (uint32_t i = 0; i < side->arity; i++)
        volume *= (double)((uint64_t)side->most[i] - (uint64_t)side->least[i]) + 1;
    return volume;
}

double memo_bounding_volume(const Memo *memo) {
    const MemoSide *sides = memo->sides;
    if (sides[0].hashed + sides[1].hashed < memo_hashed_count(memo))
        return INFINITY;
    return bounding_volume(&sides[0]) + bounding_volume(&sides[1]);
}

static size_t cell_size(const Memo *memo) { return memo->wide ? 8 : 4; }

/* Returns whether the key is of the arity that the box is for. */
static bool note_bounds(MemoSide *side, Position key) {
    if (!side->arity && key.count <= BOX_MAX_ARITY) {
        side->arity = key.count;
        items_copy(side->least, key.items, key.count);
        items_copy(side->most, key.items, key.count);
    }
    if (key.count != side->arity || !key.count)
        return false;
    for (uint32_t i = 0; i < key.count; i++) {
        side->least[i] = key.items[i] < side->least[i] ? key.items[i] : side->least[i];
        side->most[i] = key.items[i] > side->most[i] ? key.items[i] : side->most[i];
    }
    return true;
}

/* Returns a box that holds the old box and all keys. Each end that moves gains `quarters` quarters
 * of the old extent, but half an extent at most unless it moves towards 0, which keys seldom pass.
 */
static Box wider_box(const MemoSide *side, unsigned quarters) {
    Box box = {.arity = side->arity};
    for (uint32_t i = 0; i < box.arity; i++) {
        Wide low = side->cells ? side->box.low[i] : side->least[i];
        Wide high = low + (side->cells ? side->box.extent[i] - 1 : 0);
        Wide extent = side->box.extent[i], below = extent * quarters / 4;
        Wide above = below < extent / 2 ? below : extent / 2 + 1;
        if (side->least[i] < low) {
            Wide floor = side->least[i] < 0 ? INT64_MIN : 0;
            low = side->least[i] - (side->least[i] < 0 ? above : below);
            low = low < floor ? floor : low;
        }
        if (side->most[i] > high)
            high = side->most[i] + above > INT64_MAX ? INT64_MAX : side->most[i] + above;
        box.low[i] = (int64_t)low;
        box.extent[i] = high - low < UINT64_MAX ? (uint64_t)(high - low + 1) : UINT64_MAX;
    }
    return box;
}

static bool choose_box(const Memo *memo, MemoSide *side, Box *out) {
    double allowed = FREE_BYTES + BYTES_FOR_A_KEY * (double)side->count;
    double bytes = (double)cell_size(memo) * bounding_volume(side);
    if (bytes > allowed) {
        double count = (bytes - FREE_BYTES) / BYTES_FOR_A_KEY;
        side->count_for_box = count < (double)(SIZE_MAX / 2) ? (size_t)count : SIZE_MAX;
        return false;
    }
    for (unsigned quarters = 16; quarters > 0; quarters /= 4) {
        *out = wider_box(side, quarters);
        bytes = box_volume(out) * (double)cell_size(memo);
        if (bytes <= allowed && bytes <= (double)memory_available(memo->context) / 2)
            return true;
    }
    return false;
}

/* A run is a stretch of cells that lie together in both boxes. It spans the last item whose extent
 * has changed, and all items after that. */
static void copy_runs(const MemoSide *old, const MemoSide *side, size_t size) {
    const Box *box = &old->box;
    uint32_t first = box->arity - 1;
    size_t run_bytes = (size_t)box->extent[first] * size;
    while (first > 0 && box->extent[first] == side->box.extent[first])
        run_bytes *= box->extent[--first];
    size_t runs = (size_t)box_volume(box) * size / run_bytes;
    int64_t corner[BOX_MAX_ARITY];
    memcpy(corner, box->low, sizeof corner);
    for (size_t run = 0; run < runs; run++) {
        size_t rest = run, index = 0;
        for (uint32_t i = first; i-- > 0; rest /= box->extent[i])
            corner[i] = box->low[i] + (int64_t)(rest % box->extent[i]);
        box_index(&side->box, (Position){corner, box->arity, 0}, &index);
        memcpy((char *)side->cells + index * size, (char *)old->cells + run * run_bytes, run_bytes);
    }
}

/* A key inside the old box is skipped, since its cell there is newer than the hashed one. */
static void move_into_box(const Memo *memo, const MemoSide *old, MemoSide *side, Position key,
                          const void *cell) {
    size_t index;
    if (!box_index(&old->box, key, &index) && box_index(&side->box, key, &index))
        memcpy(memo_box_cell(side, index, memo->wide), cell, cell_size(memo));
}

/* `items` has room for any hashed key. */
static void copy_hashed(const Memo *memo, const MemoSide *old, MemoSide *side, IntList *items) {
    const ShortTable *shorts = &old->shorts;
    for (size_t place = 0; place < shorts->slot_count; place++) {
        const char *slot = short_table_slot(shorts, place);
        if (shorts->tags[place])
            move_into_box(memo, old, side, short_key_position(short_slot_key(slot), items->at),
                          slot + SHORT_KEY_BYTES);
    }
    Position key;
    for (Handle handle = 0; (handle = key_table_next(&old->others, handle));)
        if (key_table_position(&old->others, handle, items, &key) == ZM_OK)
            move_into_box(memo, old, side, key, key_table_cell(&old->others, handle));
}

static zm_status widen(Memo *memo, MemoSide *side, const Box *box) {
    IntList items = {0};
    TRY(int_list_reserve(memo->context, &items, side->others.scratch_room + SHORT_MAX_COUNT));
    void *cells = memory_new(memo->context, (size_t)box_volume(box), cell_size(memo));
    if (cells) {
        MemoSide old = *side;
        side->box = *box;
        side->cells = cells;
        memo->layout++;
        if (old.cells)
            copy_runs(&old, side, cell_size(memo));
        copy_hashed(memo, &old, side, &items);
        memory_free(memo->context, old.cells);
        if (side->hashed == side->shorts.count + side->others.count) {
            short_table_free(&side->shorts, memo->context);
            key_table_free(&side->others);
            side->hashed = 0;
        }
    }
    int_list_free(memo->context, &items);
    return cells ? ZM_OK : ZM_LIMIT;
}

static zm_status add_long_key(Memo *memo, KeyTable *table, Position key, void **out) {
    size_t room = table->room;
    Handle handle;
    TRY(key_table_add(table, key, &handle));
    memo->layout += table->room != room;
    *out = key_table_cell(table, handle);
    return ZM_OK;
}

zm_status memo_reach_outside(Memo *memo, Position key, void **out) {
    MemoSide *side = &memo->sides[key.turn];
    ShortKey packed = short_key(key);
    *out = find_hashed(side, key, packed);
    if (*out)
        return ZM_OK;
    bool fits = note_bounds(side, key);
    Box box;
    if (fits && side->count >= side->count_for_box && choose_box(memo, side, &box)) {
        TRY(widen(memo, side, &box));
        return memo_reach(memo, key, memo->wide, out);
    }
    memo->layout += packed && short_table_is_full(&side->shorts);
    TRY(packed ? short_table_add(&side->shorts, memo->context, memo->wide, packed, out)
               : add_long_key(memo, &side->others, key, out));
    side->count += fits;
    side->hashed += fits;
    return ZM_OK;
}
