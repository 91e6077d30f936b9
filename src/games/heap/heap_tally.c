/* Counts the heaps of each nim value in a range, which a period makes quick at any length, and the
 * sums of a heap from each of several ranges. */
#include "games/heap/heap.h"

#include "base/memory.h"

enum { POLL_HEAPS = 1 << 22 };

/* Adds `weight` to the count of the value of each heap from `begin` up to `end`, exclusive. */
static zm_status count_table(const HeapTable *table, uint64_t begin, uint64_t end, uint64_t weight,
                             uint64_t *counts) {
    while (begin < end) {
        TRY(context_poll(table->context));
        uint64_t stop = end - begin < POLL_HEAPS ? end : begin + POLL_HEAPS;
        for (; begin < stop; begin++)
            counts[heap_value(table, begin)] += weight;
    }
    return ZM_OK;
}

static zm_status count_range(const HeapValues *values, uint64_t begin, uint64_t end,
                             uint64_t *counts) {
    const HeapTable *table = &values->table;
    const HeapPeriod *period = &values->period;
    if (end <= table->count)
        return count_table(table, begin, end, 1, counts);
    uint64_t cycle = period->preperiod, cycle_end = cycle + period->period;
    if (begin < cycle) {
        TRY(count_table(table, begin, cycle, 1, counts));
        begin = cycle;
    }
    TRY(count_table(table, cycle, cycle_end, (end - begin) / period->period, counts));
    /* What is left is less than a period, and may wrap around the cycle's end. */
    uint64_t first = heap_period_reduce(period, begin), last = heap_period_reduce(period, end);
    if (first <= last)
        return count_table(table, first, last, 1, counts);
    TRY(count_table(table, first, cycle_end, 1, counts));
    return count_table(table, cycle, last, 1, counts);
}

static zm_status report(const uint64_t *counts, size_t bound, Method method, AnswerCounter *count,
                        void *user) {
    for (size_t nim = 0; nim < bound; nim++) {
        if (!counts[nim])
            continue;
        Answer answer;
        answer_begin(&answer, nim ? WINNER_FIRST : WINNER_SECOND, method);
        answer_set(&answer, FIELD_NIM, nim);
        TRY(count(user, &answer, counts[nim]));
    }
    return ZM_OK;
}

/* One more than any nim value in the table, and than any xor of them. */
static size_t value_bound(const HeapValues *values) { return (size_t)1 << 8 * values->table.width; }

/* Adds a heap from the span to the sums that `counts` has by value. `spare` is twice as long. */
static zm_status add_heap(const HeapValues *values, Span span, uint64_t *counts, uint64_t *spare) {
    size_t bound = value_bound(values);
    uint64_t *heaps = spare, *sums = spare + bound;
    memset(spare, 0, 2 * bound * sizeof *spare);
    TRY(count_range(values, (uint64_t)span.low, (uint64_t)span.high + 1, heaps));
    for (size_t nim = 0; nim < bound; nim++) {
        if (!heaps[nim])
            continue;
        TRY(context_poll(values->table.context));
        for (size_t others = 0; others < bound; others++)
            sums[nim ^ others] += heaps[nim] * counts[others];
    }
    memcpy(counts, sums, bound * sizeof *counts);
    return ZM_OK;
}

zm_status heap_tally_list(Game *base, const Span *spans, size_t items, AnswerCounter *count,
                          void *user, bool *counted) {
    HeapGame *game = heap_game_of(base);
    HeapValues *values = &game->values;
    *counted = !game->misere;
    if (!*counted)
        return ZM_OK;
    uint64_t high = 0;
    for (size_t i = 0; i < items; i++)
        high = (uint64_t)spans[i].high > high ? (uint64_t)spans[i].high : high;
    TRY(heap_values_reach(values, high));

    size_t bound = value_bound(values);
    uint64_t *counts = memory_new(base->context, 3 * bound, sizeof *counts);
    if (!counts)
        return ZM_LIMIT;
    zm_status status = count_range(values, (uint64_t)spans->low, (uint64_t)spans->high + 1, counts);
    for (size_t i = 1; i < items && status == ZM_OK; i++)
        status = add_heap(values, spans[i], counts, counts + bound);
    Method method = heap_values_repeat_at(values, high) ? METHOD_PERIOD : METHOD_SEARCH;
    if (status == ZM_OK)
        status = report(counts, bound, method, count, user);
    memory_free(base->context, counts);
    return status;
}

zm_status heap_tally(Game *base, const Value *values, size_t index, Span span, FieldSet wanted,
                     AnswerCounter *count, void *user, bool *counted) {
    (void)values, (void)wanted;
    HeapGame *game = heap_game_of(base);
    *counted = false;
    if (game->misere || index != 0 || base->parameters->depth)
        return ZM_OK;
    TRY(heap_values_reach(&game->values, (uint64_t)span.high));
    if ((uint64_t)(span.high - span.low) < value_bound(&game->values))
        return ZM_OK;
    return heap_tally_list(base, &span, 1, count, user, counted);
}
