/* What the files of the misère search share. */
#pragma once

#include "engines/heap/misere.h"

enum { MISERE_MODELS = 16 };

/* A game that can replace a heap in every misère sum: a heap, which may be empty, and perhaps a
 * star, which is a nim heap of one token. Two stars cancel, and one left over marks the key. */
typedef struct Substitute {
    unsigned heap : 31;
    unsigned star : 1;
} Substitute;

struct Misere {
    Context *context;
    const HeapRules *rules;
    uint32_t *primes; /* from 2 up */
    Substitute *substitutes;
    uint32_t *weights;              /* the prime of each heap's substitute, or 1 if that is empty */
    size_t room;                    /* of all three */
    size_t reduced;                 /* heaps that have a substitute and a weight */
    size_t primes_used;             /* by the heaps that stand for themselves */
    uint32_t models[MISERE_MODELS]; /* the empty heap, and then the first of those */
    MisereMemo memo;

    /* The search's stacks. */
    struct MisereFrame *frames;
    struct MisereMove *moves;
    uint32_t *heaps;
    size_t frame_count, move_count, heap_count;
    size_t frame_room, move_room, heap_room;
    uint64_t work;   /* options met since the last poll */
    bool top_is_won; /* at a pause */
};

/* As misere_solve, but it only looks in the memo. The heaps have been reached. */
zm_status misere_recall(Misere *misere, const uint64_t *heaps, size_t count, MisereResult *out);

/* As misere_reach, for the largest of these heaps. */
static inline zm_status misere_reach_all(Misere *misere, const uint64_t *heaps, size_t count) {
    uint64_t largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = heaps[i] > largest ? heaps[i] : largest;
    return misere_reach(misere, largest);
}

/* Adds a heap to `count` that ascend. */
static inline void misere_insert(uint32_t *heaps, size_t count, uint32_t heap) {
    for (; count && heaps[count - 1] > heap; count--)
        heaps[count] = heaps[count - 1];
    heaps[count] = heap;
}
