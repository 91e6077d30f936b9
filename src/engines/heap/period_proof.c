/* Read the table backwards from its end, and call a shift's match the number of values for which
 * G(n - shift) = G(n) holds, heap 0 left out. In a table of `count` values, a match of m gives
 * n0 + shift = count - m. So a proof is a shift whose match is long enough, and the least such
 * shift is the least period. Galil and Seiferas's string matching finds it in linear time, with no
 * memory but the few periods with which the table's end repeats. */
#include "engines/heap/period_proof.h"

#include "engines/heap/heap_store.h"

#include <assert.h>
#include <string.h>

enum {
    FIRST_COUNT = 64,
    PROBE_BYTES = 8,
    SHORT_MATCH = 4 * PROBE_BYTES,
    MAX_SQUARES = 96, /* their periods grow at least as fast as the Fibonacci numbers */
    POLL_STEPS = 1 << 20
};

/* The last `length` values have this period, and hold it twice at least. */
typedef struct Square {
    uint64_t period, length;
} Square;

typedef struct PeriodSearch {
    const HeapTable *table;
    uint64_t count, needed;
    uint64_t longest; /* no match is longer */
    Square squares[MAX_SQUARES];
    size_t square_count;
} PeriodSearch;

static const char *end_of(const PeriodSearch *search) {
    return (const char *)search->table->values + search->count * search->table->width;
}

/* The shift's match, of which `known` values are known already. */
static uint64_t match_length(const PeriodSearch *search, uint64_t shift, uint64_t known) {
    size_t width = search->table->width;
    const char *end = end_of(search), *shifted = end - shift * width;
    uint64_t bytes = known * width, all = (search->count - 1 - shift) * width;
    while (bytes + PROBE_BYTES <= all &&
           memcmp(end - bytes - PROBE_BYTES, shifted - bytes - PROBE_BYTES, PROBE_BYTES) == 0)
        bytes += PROBE_BYTES;
    while (bytes < all && *(end - bytes - 1) == *(shifted - bytes - 1))
        bytes++;
    return bytes / width;
}

/* Passes over shifts below `stop` that fail within a few values, as nearly all do. */
static uint64_t skip_mismatches(const PeriodSearch *search, uint64_t shift, uint64_t stop) {
    if (search->needed < PROBE_BYTES || search->count <= PROBE_BYTES)
        return shift;
    size_t width = search->table->width;
    const char *probe = end_of(search) - PROBE_BYTES;
    stop = least(stop, search->count - PROBE_BYTES);
    while (shift < stop && memcmp(probe, probe - shift * width, PROBE_BYTES) != 0)
        shift++;
    return shift;
}

static void note_square(PeriodSearch *search, uint64_t shift, uint64_t match) {
    size_t count = search->square_count;
    assert(count < MAX_SQUARES);
    if (match >= shift && (!count || shift + match > search->squares[count - 1].length))
        search->squares[search->square_count++] = (Square){shift, shift + match};
}

/* How much further the next shift lies that could match more. `*match` becomes what is then known
 * to match. A shift in between would be a period of the values just matched. */
static uint64_t next_step(const PeriodSearch *search, uint64_t *match) {
    uint64_t length = *match;
    *match = 0;
    if (length < SHORT_MATCH)
        return 1;
    for (size_t i = 0; i < search->square_count; i++) {
        const Square *square = &search->squares[i];
        if (2 * square->period <= length && length <= square->length) {
            *match = length - square->period;
            return square->period;
        }
    }
    return length / 2;
}

static HeapPeriod proved_period(const PeriodSearch *search, uint64_t period, uint64_t match) {
    const HeapTable *table = search->table;
    uint64_t start = search->count - match - period, t = table->rules->most_taken;
    bool from_zero = start == 1 && heap_value(table, 0) == heap_value(table, period);
    return (HeapPeriod){.period = period,
                        .preperiod = from_zero ? 0 : start,
                        .last_heap = (start + period) * (table->rules->splits ? 2 : 1) + t - 1};
}

static zm_status find_period(PeriodSearch *search, HeapPeriod *out) {
    uint64_t match = 0, next_poll = POLL_STEPS;
    for (uint64_t shift = 1; shift < search->count; shift += next_step(search, &match)) {
        if (shift >= next_poll) {
            TRY(context_poll(search->table->context));
            next_poll = shift + POLL_STEPS;
        }
        if (!match)
            shift = skip_mismatches(search, shift, next_poll);
        match = match_length(search, shift, match);
        if (match >= search->needed) {
            *out = proved_period(search, shift, match);
            break;
        }
        search->longest = most(search->longest, match);
        note_square(search, shift, match);
    }
    return ZM_OK;
}

/* The match that makes a proof among `count` values. */
static uint64_t needed_match(const HeapRules *rules, uint64_t count) {
    return rules->splits ? (count + rules->most_taken + 1) / 2 : most(rules->most_taken, 1);
}

/* The size at which to look again. No proof fits in less than `fewest` values; the least step
 * keeps the searches' total time linear. */
static uint64_t next_count(const PeriodSearch *search) {
    const HeapRules *rules = search->table->rules;
    uint64_t count = search->count, start = count - least(search->longest, count);
    uint64_t fewest = (rules->splits ? 2 * start : start) + rules->most_taken;
    return most(fewest, count + count / (rules->splits ? 16 : 4));
}

zm_status heap_prove_period(HeapTable *table, uint64_t limit, HeapPeriod *out) {
    *out = (HeapPeriod){0};
    if (table->rules->unequal)
        return heap_table_extend(table, limit);
    for (uint64_t last = least(FIRST_COUNT - 1, limit);;) {
        TRY(heap_table_extend(table, last));
        PeriodSearch search = {.table = table,
                               .count = last + 1,
                               .needed = needed_match(table->rules, last + 1),
                               .longest = PROBE_BYTES};
        TRY(find_period(&search, out));
        if (out->period || last == limit)
            return ZM_OK;
        last = least(next_count(&search) - 1, limit);
    }
}
