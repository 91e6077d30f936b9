/* Let a move take t tokens at most, and let the map repeat every p heaps from heap s >= 1. Once it
 * has done so for 2 (s + p) + t heaps, or s + p + t where no move splits, the next heap's options
 * have the same elements as those of the heap p before it. So that heap's element serves again, and
 * the proof of the quotient, which sees only such elements, holds for all heaps. */
#include "engines/quotient/period.h"

zm_status quotient_find_period(QuotientWork *work, Quotient *quotient) {
    const QuotientRules *rules = &work->rules;
    if (!rules->is_octal || !quotient_covers(quotient, rules->most_taken + 1))
        return ZM_OK;
    const Element *map = quotient->map + quotient->first_heap;
    size_t last = (size_t)quotient_last_heap(quotient);
    /* borders[n] is the longest proper border of the last n heaps, as in Knuth, Morris and Pratt's
     * search. So their least period is n - borders[n]. */
    uint32_t *borders = memory_new(work->context, last + 1, sizeof *borders);
    if (!borders)
        return ZM_LIMIT;
    for (size_t n = 1, border = 0; n <= last; n++) {
        size_t start = last + 1 - n;
        while (border && map[start] != map[last - border])
            border = borders[border];
        border += n > 1 && map[start] == map[last - border];
        borders[n] = (uint32_t)border;
        size_t period = n - border;
        uint64_t needed = (uint64_t)(start + period) * (rules->splits ? 2 : 1) + rules->most_taken;
        if (needed > last + 1 || (quotient->period && period != quotient->period))
            continue;
        quotient->period = period;
        quotient->preperiod = start == 1 && map[0] == map[period] ? 0 : start;
        quotient->parts = quotient->first_heap + (size_t)needed;
    }
    memory_free(work->context, borders);
    return ZM_OK;
}
