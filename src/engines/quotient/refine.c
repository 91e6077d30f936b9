/* Adds counters to the trial until the failure is the least sum of its element. Each element then
 * takes the value of its least sum. The sums before the failure keep their right values, the
 * failure gets its own, and the later ones get a guess. */
#include "engines/quotient/refine.h"

#include "engines/quotient/cover.h"

/* Each has four states at least, so that cover_generate refuses this many. */
enum { MAX_COUNTERS = 8 };

/* Powers nearly always end by alternating. Where a part fails again and again, with ever more
 * copies, other even periods get their turn. */
static Counter counter_for(const PartSum *failure, uint32_t part) {
    uint32_t copies = 0;
    for (size_t i = 0; i < failure->count; i++)
        copies += failure->parts[i] == part;
    return (Counter){part, copies + 1, copies < 8 ? 2 : (copies - 4) / 2 * 2};
}

/* Finds the largest part of which the failure has more than the least sum of its element has. */
static bool find_excess(const Cover *cover, const PartSum *failure, uint32_t *part) {
    Pair pair = {0};
    for (size_t i = 0; i < failure->count; i++)
        pair = cover_product(cover, pair, cover->map[failure->parts[i]]);
    uint32_t x = cover_element(cover, pair);
    for (size_t i = 0; i < failure->count; i++, x = cover->origins[x].parent) {
        *part = failure->parts[i];
        if (!x || cover->origins[x].part != *part)
            return true;
    }
    return false;
}

static zm_status refine(QuotientWork *work, Cover *cover, const PartSum *failure, Quotient *out) {
    Counter counters[MAX_COUNTERS] = {0};
    size_t count = 0;
    TRY(cover_generate(work, cover, counters, count));
    for (uint32_t part; find_excess(cover, failure, &part);) {
        assert(count < MAX_COUNTERS);
        counters[count++] = counter_for(failure, part);
        TRY(cover_generate(work, cover, counters, count));
    }
    TRY(cover_mark(work, cover));
    return cover_reduce(work, cover, out);
}

zm_status quotient_refine(QuotientWork *work, const Quotient *trial, const PartSum *failure,
                          Quotient *out) {
    Cover cover = {.trial = trial, .parts = trial->parts + (failure->parts[0] == trial->parts)};
    zm_status status = refine(work, &cover, failure, out);
    cover_free(work->context, &cover);
    return status;
}
