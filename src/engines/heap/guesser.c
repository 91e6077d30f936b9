#include "engines/heap/guesser.h"

#include "engines/heap/kernel.h"

#include <string.h>

static uint32_t *sets_of(const Guesser *guesser, uint64_t chunk) {
    return guesser->sets + chunk % GUESS_AHEAD * 2 * guesser->planes * GUESS_CHUNK;
}

static uint32_t *spread_of(const Guesser *guesser, uint64_t chunk) {
    return guesser->spread + guesser->reach + chunk % guesser->lap * GUESS_CHUNK;
}

static uint32_t *twin_sum_of(const Guesser *guesser, size_t plane) {
    return guesser->twin_sums + plane * GUESS_TWIN_WORDS + GUESS_MOST_GAP;
}

/* Reads the indices of `count` heaps from `first`, which may be below 1. */
static void read_indices(const Guesser *guesser, uint32_t *indices, int64_t first, size_t count) {
    const HeapTable *table = guesser->table;
    HeapMask mask = guesser->counts->mask;
    if (first > 0) {
        heap_kernel(table)->read_indices(indices, table, mask, (uint64_t)first, count);
        return;
    }
    for (int64_t heap = first; heap < first + (int64_t)count; heap++) {
        unsigned value = heap > 0 ? heap_value(table, (uint64_t)heap) : 0;
        bool common = heap > 0 && heap_is_common(mask, value, (uint64_t)heap);
        *indices++ = common ? guess_index(mask, value) : GUESS_NO_INDEX;
    }
}

static void spread_chunk(const Guesser *guesser, uint32_t *spread, const uint32_t *indices) {
    for (size_t plane = 0; plane < guesser->sources; plane++, spread += guesser->spread_stride) {
        memset(spread, 0, GUESS_CHUNK * sizeof *spread);
        heap_kernel(guesser->table)
            ->mark(spread, indices, GUESS_CHUNK, (uint32_t)plane * GUESS_PLANE, guesser->shifts,
                   guesser->shift_count);
    }
}

void guesser_begin(const Guesser *guesser) {
    int64_t start = (int64_t)guesser->start;
    for (size_t back = guesser->reach; back; back -= GUESS_CHUNK) {
        read_indices(guesser, guesser->indices, start - (int64_t)back - HEAP_MAX_DIGITS,
                     GUESS_HISTORY);
        spread_chunk(guesser, spread_of(guesser, 0) - back, guesser->indices + HEAP_MAX_DIGITS);
    }
    for (const GuessBand *band = guesser->bands; band < guesser->bands + guesser->band_count;
         band++)
        if (band->plane >= guesser->planes)
            heap_kernel(guesser->table)
                ->pull(twin_sum_of(guesser, band->plane - guesser->planes),
                       spread_of(guesser, 0) - GUESS_CHUNK, band);
}

/* The spread moves down at the end of a lap, and nobody may read it meanwhile. */
uint64_t guesser_ready(const Guesser *guesser, uint64_t guessed) {
    return least(guessed + GUESS_AHEAD, (guessed / guesser->lap + 1) * guesser->lap);
}

static void pull_bands(const Guesser *guesser, uint64_t chunk, size_t first, size_t stop) {
    for (const GuessBand *band = guesser->bands + first; band < guesser->bands + stop; band++)
        heap_kernel(guesser->table)
            ->pull(sets_of(guesser, chunk) + (size_t)band->plane * GUESS_CHUNK,
                   spread_of(guesser, chunk), band);
}

static void mark_distant(const Guesser *guesser, uint64_t chunk, uint64_t rare) {
    uint32_t indices[HEAP_MAX_DIGITS + GUESS_CHUNK];
    uint32_t flip = guess_index(guesser->counts->mask, heap_value(guesser->table, rare));
    int64_t first =
        (int64_t)(guesser->start + chunk * GUESS_CHUNK) - (int64_t)(rare + guesser->least_taken);
    read_indices(guesser, indices, first - HEAP_MAX_DIGITS, COUNT_OF(indices));
    for (size_t plane = 0; plane < guesser->planes; plane++)
        if ((plane ^ flip / GUESS_PLANE) < guesser->sources)
            heap_kernel(guesser->table)
                ->mark(sets_of(guesser, chunk) + plane * GUESS_CHUNK, indices + HEAP_MAX_DIGITS,
                       GUESS_CHUNK, flip ^ (uint32_t)plane * GUESS_PLANE, guesser->shifts,
                       guesser->shift_count);
}

/* A move that leaves one heap, and that a rare one, is no GuessMove. Only the first heaps have it.
 */
static void mark_rare_remainders(const Guesser *guesser) {
    const HeapTable *table = guesser->table;
    HeapMask mask = guesser->counts->mask;
    for (size_t i = 0; i < table->rules->take_count; i++) {
        const HeapTake *take = &table->rules->takes[i];
        for (size_t at = 0; take->digit & HEAP_LEAVES_ONE && at < take->tokens; at++) {
            unsigned option = heap_value(table, guesser->start + at - take->tokens);
            size_t index = guess_index(mask, option), plane = index / GUESS_PLANE;
            if (heap_is_common(mask, option, guesser->start + at) && plane < guesser->planes)
                guesser->sets[plane * GUESS_CHUNK + at] |= UINT32_C(1) << index % GUESS_PLANE;
        }
    }
}

void guesser_prepare(const Guesser *guesser, uint64_t chunk) {
    size_t planes = guesser->gap ? 2 * guesser->planes : guesser->planes;
    memset(sets_of(guesser, chunk), 0, planes * GUESS_CHUNK * sizeof *guesser->sets);
    if (!chunk)
        mark_rare_remainders(guesser);
    pull_bands(guesser, chunk, guesser->near_count, guesser->band_count);
    for (size_t r = guesser->first_distant; r < guesser->counts->rare_count; r++)
        mark_distant(guesser, chunk, guesser->counts->rare[r]);
}

static void add_twins(const Guesser *guesser, uint32_t *sets) {
    const int32_t both[] = {0, -(int32_t)guesser->gap};
    const GuessBand band = {.terms = both, .classes = {{.terms = 2}}, .class_count = 1};
    for (size_t plane = 0; plane < guesser->planes; plane++) {
        uint32_t *twin_sum = twin_sum_of(guesser, plane);
        memcpy(twin_sum - GUESS_MOST_GAP, twin_sum + GUESS_CHUNK - GUESS_MOST_GAP,
               GUESS_MOST_GAP * sizeof *twin_sum);
        memcpy(twin_sum, sets + (guesser->planes + plane) * GUESS_CHUNK,
               GUESS_CHUNK * sizeof *twin_sum);
        heap_kernel(guesser->table)->pull(sets + plane * GUESS_CHUNK, twin_sum, &band);
    }
}

static void end_lap(const Guesser *guesser) {
    for (size_t plane = 0; plane < guesser->sources; plane++) {
        uint32_t *words = guesser->spread + plane * guesser->spread_stride;
        memmove(words, words + guesser->lap * GUESS_CHUNK, guesser->reach * sizeof *words);
    }
}

size_t guesser_guess(const Guesser *guesser, uint64_t chunk, size_t count) {
    uint32_t *indices = guesser->indices + GUESS_HISTORY;
    pull_bands(guesser, chunk, 0, guesser->near_count);
    if (guesser->gap)
        add_twins(guesser, sets_of(guesser, chunk));
    size_t guessed =
        heap_kernel(guesser->table)
            ->settle(guesser, sets_of(guesser, chunk), guesser->start + chunk * GUESS_CHUNK, count);
    if (guessed < GUESS_CHUNK)
        return guessed;
    spread_chunk(guesser, spread_of(guesser, chunk), indices);
    memmove(guesser->indices, guesser->indices + GUESS_CHUNK, GUESS_HISTORY * sizeof *indices);
    if ((chunk + 1) % guesser->lap == 0)
        end_lap(guesser);
    return guessed;
}

static inline void mark_rare_splits(const Guesser *guesser, size_t width, uint64_t rest) {
    const char *whole = heap_table_from(guesser->table, rest);
    const uint64_t *rare = guesser->counts->rare;
    const uint16_t *values = guesser->counts->rare_values;
    size_t count = guesser->counts->rare_count;
    uint8_t *seen = guesser->seen;
    while (count && rare[count - 1] >= rest)
        count--;
#pragma GCC unroll 8
    for (size_t r = 0; r < count; r++)
        seen[(size_t)values[r] ^ heap_value_in(whole - rare[r] * width, width, 0)] = 1;
}

size_t guess_beyond_planes(const Guesser *guesser, uint64_t heap) {
    const HeapTable *table = guesser->table;
    size_t indices = guesser->sources * GUESS_PLANE;
    memset(guesser->seen, 0, 2 * indices);
    for (size_t i = 0; i < table->rules->take_count; i++) {
        const HeapTake *take = &table->rules->takes[i];
        if (take->digit & HEAP_LEAVES_ONE)
            guesser->seen[heap_value(table, heap - take->tokens)] = 1;
        if (take->digit & HEAP_LEAVES_TWO && table->width == 1)
            mark_rare_splits(guesser, 1, heap - take->tokens);
        else if (take->digit & HEAP_LEAVES_TWO)
            mark_rare_splits(guesser, 2, heap - take->tokens);
    }
    for (size_t index = guesser->planes * GUESS_PLANE; index < indices; index++)
        if (!guesser->seen[guesser->values[2 * index + heap % 2]])
            return index;
    return GUESS_NO_INDEX;
}
