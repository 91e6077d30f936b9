/* A bit for each key in a box, set once `unmoves` has shown that it can move to a lost position. */
#pragma once

#include "engines/effort.h"
#include "rules/rules.h"
#include "store/box.h"

typedef struct Sieve {
    Rules *rules;
    Effort *effort;
    bool is_allowed;   /* the owner sets it, and the search then reports its lost positions */
    bool is_too_large; /* the last box that was asked for did not fit the memory */
    Box box;
    uint64_t *won; /* NULL while the sieve is out of use */
    int64_t largest;
    MoveList lost; /* all so far, so that a new box can be marked without a search */
    size_t marked; /* the offset of the first that has not marked this box */
    MoveList sources;
    IntList indices;
} Sieve;

void sieve_init(Sieve *sieve, Rules *rules, Effort *effort);
void sieve_free(Sieve *sieve);

/* Whether the box has the keys of all positions from 0 to `corner`. */
bool sieve_covers(const Sieve *sieve, Position corner);

/* Grows the box to hold them. If that would take too much memory, it only sets `is_too_large`. */
zm_status sieve_cover(Sieve *sieve, Position corner);

/* A start may lie outside the box, which is worth growing only once this holds. */
static inline bool sieve_is_far_too_small(const Sieve *sieve, Position start) {
    return !sieve->won || position_largest(start) / 2 > sieve->largest;
}

ALWAYS_INLINE bool sieve_has(const Sieve *sieve, Position key) {
    size_t index;
    return box_index(&sieve->box, key, &index) && sieve->won[index / 64] >> index % 64 & 1;
}

/* Takes the moves to marked keys out of a list of ordinary moves. */
zm_status sieve_drop_won(Sieve *sieve, MoveList *list);

/* Marks all that can move to this lost position, in this box and in any later one. */
zm_status sieve_add_lost(Sieve *sieve, Position lost);
