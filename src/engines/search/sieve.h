/* A bit for each key in a box, set once `unmoves` has shown that it can move to a lost position. */
#ifndef ENGINES_SEARCH_SIEVE_H
#define ENGINES_SEARCH_SIEVE_H

#include "engines/effort.h"
#include "rules/rules.h"
#include "store/box.h"

/* Zero bytes make a sieve that is not in use. */
typedef struct Sieve {
    Box box;
    uint64_t *won;
    int64_t largest;
    MoveList sources;
    IntList indices;
} Sieve;

/* Covers keys from 0 to `corner`. Leaves the sieve out of use if that would take too much memory.
 */
zm_status sieve_open(Sieve *sieve, Context *context, Position corner);
void sieve_close(Sieve *sieve);

ALWAYS_INLINE bool sieve_has(const Sieve *sieve, Position key) {
    size_t index;
    return box_index(&sieve->box, key, &index) && sieve->won[index / 64] >> index % 64 & 1;
}

/* Takes the moves to marked keys out of a list of ordinary moves. */
zm_status sieve_drop_won(Sieve *sieve, Rules *rules, MoveList *list);

/* Marks all that can move to this lost position. */
zm_status sieve_mark(Sieve *sieve, Rules *rules, Position lost, Effort *effort);

#endif
