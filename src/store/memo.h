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
    size_t count_for_box; /* below this count, no box that holds them all is worth its memory */
} MemoSide;

typedef struct Memo {
    Context *context;
    bool wide;       /* whether cells need more than 32 bits */
    uint32_t layout; /* changes whenever cells move */
    MemoSide sides[2];
} Memo;

void memo_init(Memo *memo, Context *context, bool wide);

/* Leaves the memo empty, and fit for use. */
void memo_clear(Memo *memo);

/* Wherever a function takes `wide`, it is the memo's, passed so that it can be a constant. */

ALWAYS_INLINE Cell cell_read(const void *address, bool wide) {
    uint64_t whole;
    uint32_t half;
    if (wide)
        memcpy(&whole, address, sizeof whole);
    else
        memcpy(&half, address, sizeof half);
    return wide ? whole : half;
}

ALWAYS_INLINE void cell_write(void *address, Cell cell, bool wide) {
    assert(wide || cell <= UINT32_MAX);
    if (wide)
        memcpy(address, &cell, sizeof cell);
    else
        memcpy(address, &(uint32_t){(uint32_t)cell}, sizeof(uint32_t));
}

ALWAYS_INLINE void *memo_box_cell(const MemoSide *side, size_t index, bool wide) {
    return (char *)side->cells + index * (wide ? sizeof(uint64_t) : sizeof(uint32_t));
}

/* The same turn. The empty asm keeps this a branch, so that the processor can start on a side
 * before it has read the turn, which is 0 throughout most games. */
ALWAYS_INLINE int predicted_turn(int turn) {
    if (__builtin_expect(!turn, 1))
        return 0;
    __asm__ volatile("");
    return 1;
}

/* For keys outside the box. The first gives the address of a cell, or NULL. */
void *memo_find_hashed(const MemoSide *side, Position key);
zm_status memo_reach_outside(Memo *memo, Position key, void **out);

static inline size_t memo_hashed_count(const Memo *memo) {
    const MemoSide *sides = memo->sides;
    return sides[0].shorts.count + sides[0].others.count + sides[1].shorts.count +
           sides[1].others.count;
}

/* About how many keys lie within the bounds of those that were set. Infinite unless all have one
 * arity that a box can have. */
double memo_bounding_volume(const Memo *memo);

/* Whether look-ups are likely to miss the cache, so that memo_prefetch pays. */
static inline bool memo_is_scattered(const MemoSide *side) {
    return side->shorts.slot_count >= 1 << 15;
}

/* A key on its way to a scattered memo: packed, hashed, and with its slot being fetched. */
typedef struct Fetch {
    ShortKey packed;
    uint64_t hash;
} Fetch;

ALWAYS_INLINE Fetch memo_prefetch(const MemoSide *side, Position key) {
    Fetch fetch = {.packed = short_key(key)};
    fetch.hash = short_hash(fetch.packed);
    size_t home = (size_t)(fetch.hash >> side->shorts.shift);
    __builtin_prefetch(side->shorts.tags + home);
    __builtin_prefetch(short_table_slot(&side->shorts, home));
    return fetch;
}

/* `fetch` is the key's, or NULL. */
ALWAYS_INLINE Cell memo_side_get(const MemoSide *side, Position key, const Fetch *fetch,
                                 bool wide) {
    size_t index;
    if (__builtin_expect(box_index(&side->box, key, &index), !fetch))
        return cell_read(memo_box_cell(side, index, wide), wide);
    const void *address = fetch && fetch->packed
                              ? short_table_find(&side->shorts, fetch->packed, fetch->hash)
                              : memo_find_hashed(side, key);
    return address ? cell_read(address, wide) : 0;
}

ALWAYS_INLINE Cell memo_get(const Memo *memo, Position key, bool wide) {
    assert(wide == memo->wide);
    return memo_side_get(&memo->sides[predicted_turn(key.turn)], key, NULL, wide);
}

/* Gives the address of the key's cell, for a caller that will set it if it is 0. The address holds
 * until `layout` changes. It cannot fail for a key that was reached before. */
ALWAYS_INLINE zm_status memo_reach(Memo *memo, Position key, bool wide, void **out) {
    assert(wide == memo->wide);
    MemoSide *side = &memo->sides[predicted_turn(key.turn)];
    size_t index;
    if (!box_index(&side->box, key, &index))
        return memo_reach_outside(memo, key, out);
    *out = memo_box_cell(side, index, wide);
    side->count += !cell_read(*out, wide);
    return ZM_OK;
}

/* It cannot fail for a key that was set before. */
ALWAYS_INLINE zm_status memo_set(Memo *memo, Position key, Cell cell) {
    void *address;
    TRY(memo_reach(memo, key, memo->wide, &address));
    cell_write(address, cell, memo->wide);
    return ZM_OK;
}
