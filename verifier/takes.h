/* The rules of a heap game. */
#ifndef VERIFIER_TAKES_H
#define VERIFIER_TAKES_H

#include "checker.h"

/* The bits of an octal digit: what may remain of the heap. */
enum { REMAINS_NOTHING = 1, REMAINS_ONE = 2, REMAINS_TWO = 4 };

/* A move may take from `low` to `high` tokens. One that leaves two heaps has low == high. */
typedef struct Take {
    uint64_t low, high;
    int remains;
} Take;

typedef struct Takes {
    Take *items;
    size_t count;
    bool unequal; /* the two heaps must differ, as in Grundy's game */
} Takes;

/* Reads the game's name, and starts the statement with it. */
Takes takes_read(Checker *checker);

/* `rest` tokens may be split into a and rest - a for each a from 1 to this. */
static inline uint64_t takes_splits(const Takes *takes, uint64_t rest) {
    return rest == 0 ? 0 : (rest - takes->unequal) / 2;
}

/* Checks what follows the line "misere". */
void verify_misere(Checker *checker, const Takes *takes);

/* A sum of heaps, and who is said to win it. */
typedef struct MisereClaim {
    const uint64_t *heaps; /* or NULL if there is no such claim */
    size_t count;
    bool first_wins;
} MisereClaim;

/* Checks what follows the word "quotient". */
void verify_quotient(Checker *checker, const Takes *takes, MisereClaim claim);

/* Returns only if the values are those of heaps 0 to count - 1. */
void verify_nim_values(Checker *checker, const Takes *takes, const uint32_t *values, size_t count);

#endif
