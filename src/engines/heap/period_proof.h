/* Proofs that a heap game's values repeat for ever. */
#pragma once

#include "engines/heap/heap_table.h"

#include <assert.h>

/* G(n + period) = G(n) for all n >= preperiod, and both are the least for which that holds.
 *
 * With n0 = max(preperiod, 1) and t = rules->most_taken, the proof is that it holds for
 *
 *     n0 <= n < 2 n0 + period + t    if the game splits heaps (Guy and Smith), or else for
 *     n0 <= n < n0 + t               as a value then depends on the t before it alone. */
typedef struct HeapPeriod {
    uint64_t period; /* 0 if none was proved */
    uint64_t preperiod;
    uint64_t last_heap; /* the largest that the proof reads */
} HeapPeriod;

/* Seeks a proof that reads no heap past `limit`, in time linear in the table, which it extends
 * little further than the proof needs. With no such proof it returns ZM_OK and a period of 0, and
 * the table reaches `limit`. So it does for Grundy's game, which no theorem covers. */
zm_status heap_prove_period(HeapTable *table, uint64_t limit, HeapPeriod *out);

/* The least heap that the period shows to have the value of `heap`. */
static inline uint64_t heap_period_reduce(const HeapPeriod *period, uint64_t heap) {
    assert(period->period);
    if (heap < period->preperiod)
        return heap;
    return period->preperiod + (heap - period->preperiod) % period->period;
}
