/* Misère play, where the player who cannot move wins. Nim values say nothing about it, so whole
 * multisets of heaps are searched. */
#pragma once

#include "engines/heap/heap_rules.h"
#include "engines/heap/misere_memo.h"

enum { MISERE_MAX_HEAP = 10000000, MISERE_TURN = 1 << 16 /* options */ };

typedef struct Misere Misere;

/* The context and the rules must outlive it. */
zm_status misere_new(Context *context, const HeapRules *rules, Misere **out);
void misere_free(Misere *misere);

/* Makes ready for heaps up to `largest`, or refuses them. The calls below do it themselves. */
zm_status misere_reach(Misere *misere, uint64_t largest);

/* Whether the player to move wins. What it learns serves later calls, even if it fails. */
zm_status misere_solve(Misere *misere, const uint64_t *heaps, size_t count, bool *won);

/* The same in turns. After each MISERE_TURN of work, that of earlier calls included, the result is
 * MISERE_UNKNOWN, and misere_resume goes on unless another call has come between. */
zm_status misere_begin(Misere *misere, const uint64_t *heaps, size_t count, MisereResult *out);
zm_status misere_resume(Misere *misere, MisereResult *out);

/* How many positions it has solved and kept. */
uint64_t misere_positions(const Misere *misere);

/* Is told of a position, whose heaps ascend and each have a move. */
typedef zm_status MisereVisitor(void *user, const uint64_t *heaps, size_t count, bool won);

/* Visits each position of a proof once: these heaps, a lost option of each won position that has
 * any option, and all options of each lost one. */
zm_status misere_prove(Misere *misere, const uint64_t *heaps, size_t count, MisereVisitor *visit,
                       void *user);
