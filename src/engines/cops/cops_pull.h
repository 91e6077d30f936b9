/* A whole round of two cops on a large undirected board, as a kernel's body. In most rounds most
 * placements have no move to one that changed, and are never touched. The others get their `won`
 * afresh, straight into a batch for the robber's move. See CopsPairs for the three matrices. */
#pragma once

static void erode_rows(const CopsSearch *search, const CopsWorker *worker, uint64_t *matrix) {
    Planes planes = planes_of(search, worker);
    for (size_t row = 0; row < search->board.order; row += BATCH) {
        Lanes *sets = (Lanes *)(matrix + row * search->words);
        load_plane(search, sets, planes.won);
        erode_plane(search, planes.won, planes.cornered);
        store_plane(search, planes.cornered, sets);
    }
}

/* The bits of word w that stand for the vertices up to `top`. */
static inline uint64_t bits_up_to(uint32_t top, size_t w) {
    return w < top / 64 ? UINT64_MAX : w == top / 64 ? UINT64_MAX >> (63 - top % 64) : 0;
}

static void plan_pull(const CopsSearch *search, CopsWorker *worker) {
    const CopsPairs *pairs = search->pairs;
    size_t words = search->words;
    for (uint32_t top = 0; top < search->board.order; top++)
        for (size_t w = 0; w < words; w += LANES) {
            Lanes changed =
                unite_steps(pairs->changed + w, search->fours.ends + search->fours.first[top],
                            search->fours.ends + search->fours.first[top + 1], words);
            lanes_store(pairs->unaffected + top * words + w, ~changed, words);
        }
    erode_rows(search, worker, pairs->unaffected);
    for (uint32_t top = 0; top < search->board.order; top++)
        for (size_t w = 0; w < words; w++)
            pairs->unread[top * words + w] =
                pairs->unaffected[top * words + w] | ~bits_up_to(top, w);
    erode_rows(search, worker, pairs->unread);
}

/* The placements whose `won` waits in the worker's planes. */
typedef struct PendingBatch {
    uint32_t count, ranks[BATCH], tops[BATCH];
} PendingBatch;

SPECIALISED void log_changes(const CopsSearch *search, PendingBatch *pulled, uint64_t *sets,
                             size_t words) {
    const uint64_t *cornered = search->cornered;
    size_t kept = 0;
    for (size_t i = 0, count = pulled->count; i < count; i++) {
        uint32_t rank = pulled->ranks[i];
        Lanes fresh = {0};
        for (size_t w = 0; w < words; w += LANES) {
            Lanes before = lanes_load(cornered + rank * words + w, words);
            Lanes after = before | lanes_load(sets + i * words + w, words);
            fresh |= after ^ before;
            lanes_store(sets + kept * words + w, after, words);
        }
        pulled->ranks[kept] = rank;
        pulled->tops[kept] = pulled->tops[i];
        kept += lanes_any(fresh);
    }
    CopsPairs *pairs = search->pairs;
    size_t at = atomic_fetch_add(&pairs->logged, kept);
    memcpy(pairs->sets + at * words, sets, kept * words * sizeof *sets);
    memcpy(pairs->ranks + at, pulled->ranks, kept * sizeof *pairs->ranks);
    memcpy(pairs->tops + at, pulled->tops, kept * sizeof *pairs->tops);
}

static zm_status finish_pulled(const CopsSearch *search, CopsWorker *worker, PendingBatch *pulled) {
    Lanes *sets = planes_of(search, worker).sets;
    TRY(erode_sets(search, worker, sets, (Batch){pulled->ranks, .count = pulled->count}));
    WITH_WORDS(search->words, log_changes, search, pulled, (uint64_t *)sets);
    pulled->count = 0;
    return ZM_OK;
}

/* As make_row, but only where the row will be read. */
SPECIALISED void pull_row(const CopsSearch *search, uint64_t *row, uint32_t top, size_t words) {
    const uint64_t *cornered = search->cornered, *unread = search->pairs->unread + top * words;
    const uint32_t *pairs = pair_ranks(search);
    const uint32_t *first = search->fours.ends + search->fours.first[top];
    const uint32_t *stop = search->fours.ends + search->fours.first[top + 1];
    uint32_t last = search->horizon[top] - 1;
    for (const uint32_t *step = first; step + 1 != stop; step += 4) {
        FiveSteps five = five_steps(pairs, step);
        for (size_t w = 0; w <= last / 64; w++)
            for (uint64_t rest = ~unread[w] & bits_up_to(last, w); rest; rest &= rest - 1)
                unite_pairs(&five, pairs, cornered, 64 * w + (size_t)__builtin_ctzll(rest), row,
                            step != first, words);
    }
}

SPECIALISED zm_status pull_top(const CopsSearch *search, CopsWorker *worker, PendingBatch *pulled,
                               uint32_t top, size_t words) {
    const Arcs fours = search->fours;
    const uint64_t *unaffected = search->pairs->unaffected + top * words;
    uint64_t *row = worker->slices[1], *sets = (uint64_t *)planes_of(search, worker).sets;
    uint32_t rank = pair_ranks(search)[top];
    size_t count = pulled->count;
    /* The row of the table that the tops just below will be the first to read. */
    uint32_t next_row = fours.ends[fours.first[top > 2 ? top - 2 : 0]];
    const uint64_t *ahead = search->cornered + pair_ranks(search)[next_row] * words;
    pull_row(search, row, top, words);
    for (size_t word = 0; word <= top / 64; word++)
        for (uint64_t rest = ~unaffected[word] & bits_up_to(top, word); rest; rest &= rest - 1) {
            size_t v = 64 * word + (size_t)__builtin_ctzll(rest);
            __builtin_prefetch(ahead + v * words, 0, 2);
            const uint32_t *step = fours.ends + fours.first[v];
            const uint32_t *stop = fours.ends + fours.first[v + 1];
            for (size_t w = 0; w < words; w += LANES)
                lanes_store(sets + count * words + w, unite_steps(row + w, step, stop, words),
                            words);
            pulled->ranks[count] = rank + (uint32_t)v;
            pulled->tops[count] = top;
            if (++count < BATCH)
                continue;
            pulled->count = BATCH;
            TRY(finish_pulled(search, worker, pulled));
            count = 0;
        }
    pulled->count = (uint32_t)count;
    return ZM_OK;
}

static zm_status pull(const CopsSearch *search, CopsWorker *worker, uint32_t low, uint32_t high) {
    PendingBatch pulled;
    pulled.count = 0;
    for (uint32_t top = high; top-- > low && worker->start == COPS_NEVER;)
        TRY(WITH_WORDS(search->words, pull_top, search, worker, &pulled, top));
    return pulled.count ? finish_pulled(search, worker, &pulled) : ZM_OK;
}
