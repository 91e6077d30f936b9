/* Misère quotients of heap games, after Plambeck and Siegel. docs/methods/quotients.md has the
 * method. */
#pragma once

#include "engines/quotient/monoid.h"

#include <assert.h>

/* Moves that leave the heaps (left, rest - left), for each left with first <= left < end. */
typedef struct QuotientCuts {
    uint64_t rest, first, end;
} QuotientCuts;

typedef struct QuotientRules {
    const void *game;
    /* Gives a heap's moves in runs, counted from 0, and returns false after the last run. */
    bool (*cuts)(const void *game, uint64_t heap, size_t run, QuotientCuts *out);
    bool is_octal;       /* so that the periodicity theorem applies, with these two: */
    bool splits;         /* some move leaves two heaps */
    uint64_t most_taken; /* by one move */
    uint8_t ceiling;     /* larger misère nim values count as this; 1 tells only who wins */
    uint32_t nim_heaps;  /* sums may also hold nim heaps of up to so many tokens */
} QuotientRules;

/* A sum has the value of the product of its parts' elements, and no smaller monoid gives all sums
 * their values. The parts are the nim heaps from 0 up, and then the
 * game's heaps from 0 up. */
typedef struct Quotient {
    Monoid monoid;
    Element *map; /* from parts */
    size_t parts, room;
    size_t first_heap;  /* the part that is the game's heap 0 */
    uint64_t period;    /* the least of the map from heaps; 0 if none is proved */
    uint64_t preperiod; /* the least heap from which it holds */
} Quotient;

typedef struct QuotientSolver QuotientSolver;

/* The context and the rules' game must outlive it. On failure `*out` is NULL. */
zm_status quotient_solver_new(Context *context, const QuotientRules *rules, QuotientSolver **out);
void quotient_solver_free(QuotientSolver *solver);

/* Extends the quotient until it covers `heap`, or has a period, or `steps` more steps are spent. A
 * step takes about a nanosecond. To run out of them is no failure, and a later call carries on.
 * After a failure too, the quotient is right as far as it goes. */
zm_status quotient_solver_extend(QuotientSolver *solver, uint64_t heap, uint64_t steps);

/* Frees the work on the next heap, and keeps what is proved. */
void quotient_solver_rest(QuotientSolver *solver);

/* What is proved so far. It changes with each extension. */
const Quotient *quotient_solver_result(const QuotientSolver *solver);

/* The last heap that it maps without a period; or, with one, the last that its proof reads. */
static inline uint64_t quotient_last_heap(const Quotient *quotient) {
    return (uint64_t)quotient->parts - quotient->first_heap - 1;
}

static inline bool quotient_covers(const Quotient *quotient, uint64_t heap) {
    return quotient->period ||
           (quotient->parts > quotient->first_heap && heap <= quotient_last_heap(quotient));
}

static inline Element quotient_of_heap(const Quotient *quotient, uint64_t heap) {
    assert(quotient_covers(quotient, heap));
    if (heap > quotient_last_heap(quotient))
        heap = quotient->preperiod + (heap - quotient->preperiod) % quotient->period;
    return quotient->map[quotient->first_heap + heap];
}

static inline Element quotient_of_sum(const Quotient *quotient, const uint64_t *heaps,
                                      size_t count) {
    Element sum = 0;
    for (size_t i = 0; i < count; i++)
        sum = monoid_product(&quotient->monoid, sum, quotient_of_heap(quotient, heaps[i]));
    return sum;
}
