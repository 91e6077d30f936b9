/* The robber's move, as a kernel's body.
 *
 * He is cornered on v if all his steps from v lead into `won`. On a general graph that is no shift
 * of a set, so a batch of sets is transposed into a plane, with one vector for each vertex:
 *
 *     a placement's bit of plane[v]  <=>  v is in its set
 *
 * One AND for each step then serves the whole batch, whatever the graph and its labels. Which bit
 * is whose does not matter, as the way back undoes the way there. */
#pragma once

enum { BATCH = 64 * LANES };

/* Swaps the two off-diagonal blocks of every square of side 2 * shift, in eight rows. */
SPECIALISED void swap_blocks(Lanes *rows, int apart, int shift) {
    Lanes mask = (Lanes){0} + UINT64_MAX / ((UINT64_C(1) << shift) + 1);
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        if (i & apart)
            continue;
        Lanes low = rows[i], high = rows[i + apart];
        rows[i] = lanes_select(mask, low, high << shift);
        rows[i + apart] = lanes_select(mask, low >> shift, high);
    }
}

/* Three of a transposition's six stages, on eight rows that stay in registers. */
SPECIALISED void transpose_eight(Lanes *first, int stride) {
    Lanes rows[8];
#pragma GCC unroll 8
    for (ptrdiff_t i = 0; i < 8; i++)
        rows[i] = first[i * stride];
    swap_blocks(rows, 4, 4 * stride);
    swap_blocks(rows, 2, 2 * stride);
    swap_blocks(rows, 1, stride);
#pragma GCC unroll 8
    for (ptrdiff_t i = 0; i < 8; i++)
        first[i * stride] = rows[i];
}

/* Transposes each lane of 64 vectors, as a matrix of bits. */
static void transpose_square(Lanes *square) {
    for (size_t i = 0; i < 8; i++)
        transpose_eight(square + i, 8);
    for (size_t i = 0; i < 8; i++)
        transpose_eight(square + 8 * i, 1);
}

/* Transposes each square of `side` lanes in as many rows, as a matrix of words. */
SPECIALISED void transpose_words(Lanes *rows, size_t side) {
#pragma GCC unroll 3
    for (size_t width = 1; width < side; width *= 2)
#pragma GCC unroll 8
        for (size_t i = 0; i < side; i++)
            if (!(i & width))
                lanes_swap(rows + i, rows + i + width, width);
}

/* Word w of every set goes to square w of the plane, or comes back from it. */
SPECIALISED void sort_words(Lanes *sets, Lanes *plane, bool back, size_t words) {
    size_t side = words < LANES ? words : LANES, apart = words / side;
    for (size_t group = 0; group < 64; group++)
        for (size_t part = 0; part < apart; part++) {
            Lanes rows[LANES], *set = sets + group * words + part;
            Lanes *square = plane + 64 * side * part + group;
#pragma GCC unroll 8
            for (size_t i = 0; i < side; i++)
                rows[i] = back ? square[64 * i] : set[apart * i];
            transpose_words(rows, side);
#pragma GCC unroll 8
            for (size_t i = 0; i < side; i++)
                *(back ? set + apart * i : square + 64 * i) = rows[i];
        }
}

static void load_plane(const CopsSearch *search, Lanes *sets, Lanes *plane) {
    WITH_WORDS(search->words, sort_words, sets, plane, false);
    for (size_t v = 0; v < search->board.order; v += 64)
        transpose_square(plane + v);
}

static void store_plane(const CopsSearch *search, Lanes *plane, Lanes *sets) {
    size_t order = search->board.order;
    memset(plane + order, 0, (64 * search->words - order) * sizeof *plane);
    for (size_t v = 0; v < order; v += 64)
        transpose_square(plane + v);
    WITH_WORDS(search->words, sort_words, sets, plane, true);
}

/* Returns whether any set of the batch is full. */
static bool erode_plane(const CopsSearch *search, const Lanes *restrict from, Lanes *restrict to) {
    const uint32_t *step = search->fours.ends;
    const size_t *first = search->fours.first;
    Lanes full = ~(Lanes){0};
    for (uint32_t v = 0, order = search->board.order; v < order; v++) {
        const uint32_t *stop = step + (first[v + 1] - first[v]);
        Lanes all = from[*step++];
        do
            all &= from[step[0]] & from[step[1]] & from[step[2]] & from[step[3]];
        while ((step += 4) != stop);
        to[v] = all;
        full &= from[v];
    }
    return lanes_any(full);
}

/* The worker's planes. `sets` is not transposed. */
typedef struct Planes {
    Lanes *won, *cornered, *cops, *sets;
} Planes;

static Planes planes_of(const CopsSearch *search, const CopsWorker *worker) {
    Lanes *first = (Lanes *)worker->planes;
    size_t size = 64 * search->words;
    return (Planes){first, first + size, first + 2 * size, first + 3 * size};
}

/* The placements of a batch: those listed, or those from `first` on if there is no list. */
typedef struct Batch {
    const uint32_t *placements;
    uint32_t first, count;
} Batch;

static inline uint32_t batch_rank(Batch batch, uint32_t i) {
    return batch.placements ? batch.placements[i] : batch.first + i;
}

static void list_cops(const CopsSearch *search, Batch batch, uint64_t *sets) {
    memset(sets, 0, batch.count * search->words * sizeof *sets);
    for (uint32_t i = 0; i < batch.count; i++) {
        uint32_t cops[MOST_SEARCHED_COPS];
        cops_unrank(search, batch_rank(batch, i), cops);
        for (uint32_t cop = 0; cop < search->cops; cop++)
            set_add(sets + i * search->words, cops[cop]);
    }
}

/* A fast robber's further steps. A way through a cop is no way out. */
static zm_status erode_further(const CopsSearch *search, CopsWorker *worker, const Planes *planes) {
    for (uint32_t step = 1; step < search->variant.speed && step < search->board.order; step++) {
        Lanes change = {0};
        for (uint32_t v = 0; v < search->board.order; v++) {
            Lanes closed = planes->cornered[v] | planes->cops[v];
            change |= planes->won[v] ^ closed;
            planes->won[v] = closed;
        }
        if (!lanes_any(change))
            break;
        erode_plane(search, planes->won, planes->cornered);
        TRY(cops_worker_spend(worker, search->steps.first[search->board.order]));
    }
    return ZM_OK;
}

/* Replaces each `won` in `sets` by what it corners, and notes any that is full. The unused sets of
 * a short batch hold leftovers, which never mix with the others. */
static zm_status erode_sets(const CopsSearch *search, CopsWorker *worker, Lanes *sets,
                            Batch batch) {
    Planes planes = planes_of(search, worker);
    load_plane(search, sets, planes.won);
    if (erode_plane(search, planes.won, planes.cornered))
        for (uint32_t i = 0; i < batch.count; i++)
            if (cops_is_full(search, (uint64_t *)sets + i * search->words))
                cops_note_start(&worker->start, batch_rank(batch, i));
    if (search->variant.speed > 1) {
        list_cops(search, batch, (uint64_t *)sets);
        load_plane(search, sets, planes.cops);
        TRY(erode_further(search, worker, &planes));
    }
    store_plane(search, planes.cornered, sets);
    return cops_worker_spend(worker,
                             search->words * BATCH + search->steps.first[search->board.order]);
}

SPECIALISED void gather_won(const CopsSearch *search, const uint32_t *placements, uint32_t count,
                            uint64_t *sets, size_t words) {
    const uint64_t *won = search->won;
    for (uint32_t i = 0; i < count; i++)
        for (size_t w = 0; w < words; w += LANES)
            lanes_store(sets + i * words + w, lanes_load(won + placements[i] * words + w, words),
                        words);
}

SPECIALISED void scatter_cornered(const CopsSearch *search, const uint32_t *placements,
                                  uint32_t count, const uint64_t *sets, size_t words) {
    uint64_t *cornered = search->cornered;
    uint8_t *grew = search->grew;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t *set = cornered + placements[i] * words;
        Lanes fresh = {0};
        for (size_t w = 0; w < words; w += LANES) {
            Lanes before = lanes_load(set + w, words);
            Lanes found = lanes_load(sets + i * words + w, words);
            fresh |= found & ~before;
            lanes_store(set + w, before | found, words);
        }
        grew[placements[i]] = lanes_any(fresh);
    }
}

static zm_status erode(const CopsSearch *search, CopsWorker *worker, const uint32_t *placements,
                       uint32_t count) {
    Lanes *sets = planes_of(search, worker).sets;
    WITH_WORDS(search->words, gather_won, search, placements, count, (uint64_t *)sets);
    TRY(erode_sets(search, worker, sets, (Batch){placements, .count = count}));
    WITH_WORDS(search->words, scatter_cornered, search, placements, count, (uint64_t *)sets);
    return ZM_OK;
}

/* Sets `out` to the union of `found` and `before`, and returns roughly how many words grew. */
static size_t merge_run(uint64_t *out, const uint64_t *found, const uint64_t *before, size_t size) {
    size_t w = 0, changes = 0;
    for (; w + LANES <= size; w += LANES) {
        Lanes old = lanes_load(before + w, LANES), now = lanes_load(found + w, LANES) | old;
        lanes_store(out + w, now, LANES);
        changes += lanes_any(now ^ old) ? LANES : 0;
    }
    for (; w < size; w++) {
        out[w] = found[w] | before[w];
        changes += out[w] != before[w];
    }
    return changes;
}

static zm_status erode_run(const CopsSearch *search, CopsWorker *worker, uint32_t first,
                           uint32_t count) {
    size_t words = search->words, size = count * words;
    uint64_t *run = search->won + first * words;
    Lanes *sets = (Lanes *)run;
    if (count < BATCH)
        sets = memcpy(planes_of(search, worker).sets, run, size * sizeof *run);
    TRY(erode_sets(search, worker, sets, (Batch){NULL, first, count}));
    worker->changes += merge_run(run, (uint64_t *)sets, search->cornered + first * words, size);
    return ZM_OK;
}
