/* The cops' move, as a kernel's body.
 *
 * The cops move one at a time, the highest first. Once the highest are fixed, with m cops left,
 *
 *     slices[m][M] = the union of cornered[M + where the fixed cops go], over all their steps
 *
 * for each multiset M of m vertices. A slice is made from the one above it, is used at once by all
 * placements that share those highest cops, and so stays in the cache. The cops that are left stand
 * no higher than the last one fixed, so a slice is needed only below that vertex's horizon. */
#pragma once

/* Adds `count` sets to as many others. A zombie's step has a mask, and any other has NULL. */
SPECIALISED void add_sets(uint64_t *restrict to, const uint64_t *restrict from, size_t count,
                          const uint64_t *mask, size_t words) {
    size_t w = 0;
    for (; !mask && words < LANES && w + LANES <= count * words; w += LANES)
        *(Lanes *)(to + w) |= *(const Lanes *)(from + w);
    for (; w < count * words; w += words)
        for (size_t i = 0; i < words; i += LANES) {
            Lanes more = lanes_load(from + w + i, words);
            if (mask)
                more &= lanes_load(mask + i, words);
            lanes_store(to + w + i, lanes_load(to + w + i, words) | more, words);
        }
}

static inline const uint32_t *pair_ranks(const CopsSearch *search) {
    return search->multisets + 2 * ((size_t)search->board.order + 1);
}

SPECIALISED void add_row(const uint32_t *pairs, uint64_t *to, const uint64_t *from, uint32_t v,
                         uint32_t bound, const uint64_t *mask, size_t words) {
    add_sets(to, from + pairs[v] * words, v + 1, mask, words);
    for (uint32_t x = v + 1; x < bound; x++)
        add_sets(to + x * words, from + (pairs[x] + v) * words, 1, mask, words);
}

/* Adds from[M + v] to to[M], for each multiset M of `size` vertices below `bound`. Where v is the
 * highest of M + v, the sets lie in one run, of which the first `done` are left out. */
static void add_slice(const CopsSearch *search, uint64_t *to, const uint64_t *from, uint32_t size,
                      uint32_t v, uint32_t bound, size_t done, const uint64_t *mask) {
    size_t words = search->words;
    if (size == 1) {
        WITH_WORDS(words, add_row, pair_ranks(search), to, from, v, bound, mask);
        return;
    }
    WITH_WORDS(words, add_sets, to + done * words,
               from + (cops_multisets(search, size + 1, v) + done) * words,
               cops_multisets(search, size, v + 1) - done, mask);
    for (uint32_t top = v + 1; top < bound; top++)
        add_slice(search, to + cops_multisets(search, size, top) * words,
                  from + cops_multisets(search, size + 1, top) * words, size - 1, v, top + 1, 0,
                  mask);
}

/* Makes the start of the slice for a cop on v, as far as the sets of all his steps lie in runs and
 * fill whole vectors. Returns the number of sets. */
SPECIALISED size_t unite_runs(const CopsSearch *search, uint64_t *slice, const uint64_t *above,
                              uint32_t size, uint32_t v, size_t words) {
    const uint32_t *step = search->fours.ends + search->fours.first[v];
    const uint32_t *stop = search->fours.ends + search->fours.first[v + 1];
    const uint32_t *begin = search->multisets + (size + 1) * ((size_t)search->board.order + 1);
    size_t vectors = cops_multisets(search, size, *step + 1) * words / LANES;
    const Lanes *so_far = (const Lanes *)(above + begin[*step++] * words);
    for (Lanes *to = (Lanes *)slice; step != stop; step += 4, so_far = to) {
        const Lanes *runs[4];
        for (size_t i = 0; i < 4; i++)
            runs[i] = (const Lanes *)(above + begin[step[i]] * words);
        for (size_t i = 0; i < vectors; i++)
            to[i] = so_far[i] | runs[0][i] | runs[1][i] | runs[2][i] | runs[3][i];
    }
    return vectors * LANES / words;
}

typedef struct FiveSteps {
    size_t ends[5], begins[5]; /* and the first rank of a pair whose higher cop is there */
} FiveSteps;

SPECIALISED FiveSteps five_steps(const uint32_t *pairs, const uint32_t *step) {
    FiveSteps five;
    for (size_t i = 0; i < 5; i++)
        five.begins[i] = pairs[five.ends[i] = step[i]];
    return five;
}

/* Sets row[x] to the union over the pairs of x and the end of a step, or adds that to it. Of the
 * two ways to rank a pair, the right one gives more. */
SPECIALISED void unite_pairs(const FiveSteps *five, const uint32_t *pairs, const uint64_t *above,
                             size_t x, uint64_t *row, bool adds, size_t words) {
    const uint64_t *sets[5];
#pragma GCC unroll 5
    for (size_t i = 0; i < 5; i++) {
        size_t one = five->begins[i] + x, other = pairs[x] + five->ends[i];
        sets[i] = above + (one > other ? one : other) * words;
    }
    for (size_t w = 0; w < words; w += LANES) {
        Lanes all = adds ? lanes_load(row + x * words + w, words) : (Lanes){0};
#pragma GCC unroll 5
        for (size_t i = 0; i < 5; i++)
            all |= lanes_load(sets[i] + w, words);
        lanes_store(row + x * words + w, all, words);
    }
}

/* Makes the slice for the last cop. */
SPECIALISED void make_row(const CopsSearch *search, uint64_t *row, const uint64_t *above,
                          uint32_t v, size_t words) {
    const uint32_t *pairs = pair_ranks(search);
    const uint32_t *first = search->fours.ends + search->fours.first[v];
    const uint32_t *stop = search->fours.ends + search->fours.first[v + 1];
    size_t done = unite_runs(search, row, above, 1, v, words), bound = search->horizon[v];
    for (const uint32_t *step = first; step + 1 != stop; step += 4) {
        FiveSteps five = five_steps(pairs, step);
        for (size_t x = done; x < bound; x++)
            unite_pairs(&five, pairs, above, x, row, step != first, words);
    }
}

static void make_slice(const CopsSearch *search, uint64_t *slice, const uint64_t *above,
                       uint32_t size, uint32_t v) {
    size_t words = search->words, done = 0;
    if (size == 1 && !search->toward) {
        WITH_WORDS(words, make_row, search, slice, above, v);
        return;
    }
    if (!search->toward)
        done = WITH_WORDS(words, unite_runs, search, slice, above, size, v);
    size_t count = cops_multisets(search, size, search->horizon[v]);
    memset(slice + done * words, 0, (count - done) * words * sizeof *slice);
    for (size_t step = search->steps.first[v]; step < search->steps.first[v + 1]; step++)
        add_slice(search, slice, above, size, search->steps.ends[step], search->horizon[v], done,
                  search->toward ? search->toward + step * words : NULL);
}

SPECIALISED Lanes unite_steps(const uint64_t *row, const uint32_t *step, const uint32_t *stop,
                              size_t words) {
    Lanes all = lanes_load(row + *step++ * words, words);
    do
        all |= lanes_load(row + step[0] * words, words) | lanes_load(row + step[1] * words, words) |
               lanes_load(row + step[2] * words, words) | lanes_load(row + step[3] * words, words);
    while ((step += 4) != stop);
    return all;
}

SPECIALISED Lanes unite_zombie_steps(const CopsSearch *search, const uint64_t *row, uint32_t v,
                                     size_t w, size_t words) {
    Lanes all = {0};
    for (size_t step = search->steps.first[v]; step < search->steps.first[v + 1]; step++)
        all |= lanes_load(row + search->steps.ends[step] * words + w, words) &
               lanes_load(search->toward + step * words + w, words);
    return all;
}

/* These move the lowest cop from each vertex in [low, high), where `rank` has him on vertex 0. */
SPECIALISED void overwrite_won(const CopsSearch *search, const uint64_t *row, size_t rank,
                               uint32_t low, uint32_t high, size_t words) {
    const Arcs fours = search->fours;
    uint64_t *won = search->won + (rank + low) * words;
    const uint32_t *step = fours.ends + fours.first[low];
    for (size_t v = low; v < high; v++, won += words) {
        const uint32_t *stop = fours.ends + fours.first[v + 1];
        for (size_t w = 0; w < words; w += LANES)
            lanes_store(won + w, unite_steps(row + w, step, stop, words), words);
        step = stop;
    }
}

SPECIALISED void add_to_won(const CopsSearch *search, CopsWorker *worker, const uint64_t *row,
                            size_t rank, uint32_t low, uint32_t high, size_t words) {
    const Arcs fours = search->fours;
    const uint64_t *everywhere = search->everywhere;
    uint64_t *won = search->won + (rank + low) * words;
    uint8_t *grew = search->grew + rank;
    bool zombies = search->toward;
    for (uint32_t v = low; v < high; v++, won += words) {
        const uint32_t *step = fours.ends + fours.first[v], *stop = fours.ends + fours.first[v + 1];
        Lanes fresh = {0}, missing = {0};
        for (size_t w = 0; w < words; w += LANES) {
            Lanes before = lanes_load(won + w, words);
            Lanes after = before | (zombies ? unite_zombie_steps(search, row, v, w, words)
                                            : unite_steps(row + w, step, stop, words));
            lanes_store(won + w, after, words);
            fresh |= after ^ before;
            missing |= after ^ lanes_load(everywhere + w, words);
        }
        grew[v] = lanes_any(fresh);
        if (!lanes_any(missing))
            cops_note_start(&worker->start, (uint32_t)(rank + v));
    }
}

static void move_last_cop(const CopsSearch *search, CopsWorker *worker, const uint64_t *row,
                          size_t rank, uint32_t low, uint32_t high) {
    if (search->fused)
        WITH_WORDS(search->words, overwrite_won, search, row, rank, low, high);
    else
        WITH_WORDS(search->words, add_to_won, search, worker, row, rank, low, high);
}

/* Moves the highest of `left` cops from v, and then the others from wherever they may be. */
static zm_status move_cops(const CopsSearch *search, CopsWorker *worker, const uint64_t *above,
                           uint32_t left, uint32_t v, size_t rank) {
    uint32_t size = left - 1;
    uint64_t *slice = worker->slices[size];
    make_slice(search, slice, above, size, v);
    TRY(cops_worker_spend(worker, cops_multisets(search, size, search->horizon[v]) * search->words *
                                      arcs_degree(search->steps, v)));
    rank += cops_multisets(search, left, v);
    if (size == 1)
        move_last_cop(search, worker, slice, rank, 0, v + 1);
    else
        for (uint32_t next = 0; next <= v; next++)
            TRY(move_cops(search, worker, slice, size, next, rank));
    return ZM_OK;
}

static zm_status sweep(const CopsSearch *search, CopsWorker *worker, uint32_t top) {
    if (search->cops > 1)
        return move_cops(search, worker, search->cornered, search->cops, top, 0);
    move_last_cop(search, worker, search->cornered, 0, top, top + 1);
    return cops_worker_spend(worker, search->words * arcs_degree(search->steps, top));
}
