/* The length of a small heap game when the winner plays to end it soon and the loser late. */
#pragma once

#include "engines/heap/heap_rules.h"

enum { PLIES_MAX_TOKENS = 48 }; /* in a sum */

typedef struct HeapPlies {
    Context *context;
    const HeapRules *rules;
    bool misere;
    uint64_t *slots; /* a hash table of sums */
    size_t slot_count, slot_room;
    uint32_t *singles; /* by the size of a lone heap, in a game that does not split */
    size_t single_count, single_room;
} HeapPlies;

static inline HeapPlies heap_plies_new(Context *context, const HeapRules *rules, bool misere) {
    return (HeapPlies){.context = context, .rules = rules, .misere = misere};
}
void heap_plies_free(HeapPlies *plies);

/* Whether so many heaps with so many tokens in all are quick to search. If so, so are their
 * options. */
bool heap_plies_cover(const HeapPlies *plies, size_t heaps, uint64_t tokens);

/* For heaps that are covered once the empty ones are left out. */
zm_status heap_plies_find(HeapPlies *plies, const uint64_t *heaps, size_t count, uint32_t *out);

/* Whether a mover would rather leave a game of length `a` than one of length `b`. */
bool heap_plies_prefer(const HeapPlies *plies, uint32_t a, uint32_t b);
