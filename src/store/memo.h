/* What is known about positions: a cell for each, which is 0 until it is set.
 *
 * Positions that fill a box well enough are indexed in a dense table, and the rest are hashed. */
#pragma once

#include "store/box.h"
#include "store/position_keys.h"
#include "store/short_table.h"

typedef uint64_t Cell;

/* The positions of one turn. */
typedef struct MemoSide {
    Box box;
    void *cells;
    ShortTable shorts; /* the keys outside the box that fit it */
    KeyTable others;
    uint32_t arity;                                    /* of the first position that was set */
    int64_t least[BOX_MAX_ARITY], most[BOX_MAX_ARITY]; /* over all positions of that arity */
    size_t count, hashed;                              /* how many those are, and are hashed */
} MemoSide;

typedef struct Memo {
    Context *context;
    bool wide; /* whether cells need more than 32 bits */
    MemoSide sides[2];
} Memo;

void memo_init(Memo *memo, Context *context, bool wide);

/* Leaves the memo empty, and fit for use. */
void memo_clear(Memo *memo);

Cell memo_get_hashed(const MemoSide *side, Position key);
zm_status memo_set_outside(Memo *memo, Position key, Cell cell);

/* `wide` is the memo's, passed so that it can be a constant. */
ALWAYS_INLINE Cell memo_get(const Memo *memo, Position key, bool wide) {
    assert(wide == memo->wide);
    const MemoSide *side = &memo->sides[key.turn];
    size_t index;
    if (__builtin_expect(!box_index(&side->box, key, &index), 0))
        return memo_get_hashed(side, key);
    return wide ? ((const uint64_t *)side->cells)[index] : ((const uint32_t *)side->cells)[index];
}

static inline size_t memo_hashed_count(const Memo *memo) {
    const MemoSide *sides = memo->sides;
    return sides[0].shorts.count + sides[0].others.count + sides[1].shorts.count +
           sides[1].others.count;
}

/* Whether look-ups are likely to miss the cache, so that memo_prefetch pays. */
static inline bool memo_is_scattered(const Memo *memo, int turn) {
    return memo->sides[turn].shorts.slot_count >= 1 << 15;
}

/* Only where the memo is scattered. */
ALWAYS_INLINE void memo_prefetch(const Memo *memo, Position key) {
    const ShortTable *table = &memo->sides[key.turn].shorts;
    __builtin_prefetch(&table->slots[short_table_home(table, short_key(key))]);
}

ALWAYS_INLINE void memo_store(const Memo *memo, MemoSide *side, size_t index, Cell cell) {
    if (memo->wide) {
        side->count += !((uint64_t *)side->cells)[index];
        ((uint64_t *)side->cells)[index] = cell;
    } else {
        side->count += !((uint32_t *)side->cells)[index];
        ((uint32_t *)side->cells)[index] = (uint32_t)cell;
    }
}

/* It cannot fail for a key that was set before. */
ALWAYS_INLINE zm_status memo_set(Memo *memo, Position key, Cell cell) {
    assert(memo->wide || cell <= UINT32_MAX);
    MemoSide *side = &memo->sides[key.turn];
    size_t index;
    if (!box_index(&side->box, key, &index))
        return memo_set_outside(memo, key, cell);
    memo_store(memo, side, index, cell);
    return ZM_OK;
}
