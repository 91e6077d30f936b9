/* Divides a position's moves among workers, as Weill's ABDADA does. All go into the first move
 * together, since it is likely to suffice. After that, each prefers a move that no other is in.
 *
 * A mark is a position's hash, whose lowest bit says whether it was the first. Marks are hints, and
 * one that is lost or mistaken costs only time. */
#include "engines/alphabeta/parts.h"

static _Atomic uint64_t *mark_of(const AlphaBeta *search, const Node *child) {
    return &search->busy[child->hash >> 1 & (BUSY_MARKS - 1)];
}

void sharing_take(const AlphaBeta *search, Level *level, size_t place) {
    Node **open = level->open;
    size_t count = level->open_count, chosen = count;
    bool is_first = place == 0;
    for (size_t i = place; i < count && (place == 0 || chosen == count); i++) {
        uint64_t mark = atomic_load_explicit(mark_of(search, open[i]), memory_order_relaxed);
        if ((mark ^ open[i]->hash) > 1) {
            chosen = chosen < count ? chosen : i;
        } else if (place == 0 && mark % 2) {
            chosen = i;
            is_first = true;
            break;
        } else {
            is_first = false;
        }
    }
    move_open_child(level, chosen < count ? chosen : place, place);
    const Node *child = open[place];
    atomic_store_explicit(mark_of(search, child), (child->hash & ~UINT64_C(1)) | is_first,
                          memory_order_relaxed);
}

void sharing_release(const AlphaBeta *search, const Node *child) {
    atomic_store_explicit(mark_of(search, child), 0, memory_order_relaxed);
}
