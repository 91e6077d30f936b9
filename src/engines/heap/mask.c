#include "engines/heap/mask.h"

/* Afterwards tally[m] is the count of items with evenly many bits in m, less that of the rest. */
static void walsh_hadamard(int64_t *tally, size_t size) {
    for (size_t half = 1; half < size; half *= 2)
        for (size_t start = 0; start < size; start += 2 * half)
            for (size_t i = start; i < start + half; i++) {
                int64_t low = tally[i], high = tally[i + half];
                tally[i] = low + high;
                tally[i + half] = low - high;
            }
}

/* Bit p is set if some split takes p tokens modulo 2. */
static unsigned split_parities(const HeapRules *rules) {
    unsigned parities = 0;
    for (size_t i = 0; i < rules->take_count; i++)
        if (rules->takes[i].digit & HEAP_LEAVES_TWO)
            parities |= 1u << rules->takes[i].tokens % 2;
    return parities;
}

HeapMask heap_best_mask(const HeapRules *rules, int64_t *tally, size_t bound,
                        uint64_t *rare_count) {
    walsh_hadamard(tally, 2 * bound);
    unsigned parities = split_parities(rules);
    HeapMask best = {0};
    int64_t best_lead = INT64_MIN;
    for (unsigned index = 2; index < 2 * bound; index++) {
        unsigned by_parity = index % 2, side = !by_parity || parities == 1;
        int64_t lead = side ? -tally[index] : tally[index];
        if (lead > best_lead && !(by_parity && parities == 3)) {
            best_lead = lead;
            best = (HeapMask){.bits = index / 2, .by_parity = by_parity, .side = side};
        }
    }
    *rare_count = (uint64_t)(tally[0] - best_lead) / 2;
    return best;
}
