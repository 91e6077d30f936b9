/* A search's tables, and its round 0. */
#include "engines/cops/cops_kernel.h"

#include "base/memory.h"

#include <stdio.h>

enum { WORDS_FOR_A_THREAD = 1 << 15 };

static size_t words_of(uint32_t order) {
    size_t words = ((size_t)order + 63) / 64;
    return words <= 2 ? words : words <= 4 ? 4 : (words + 7) / 8 * 8;
}

double cops_search_size(uint32_t order, uint32_t cops) {
    double set = 8.0 * (double)words_of(order);
    return cops_count_placements(order, cops) * (2 * set + 2 * sizeof(uint32_t) + 1) +
           cops_count_placements(order + 1, cops - 1) * set;
}

static zm_status check_size(Context *context, uint32_t order, uint32_t cops) {
    double bytes = cops_search_size(order, cops);
    if (bytes > (double)memory_available(context)) {
        char what[80];
        snprintf(what, sizeof what, "the search with %u cop%s on %u vertices", cops,
                 cops == 1 ? "" : "s", order);
        TRY(memory_require(context, bytes, what));
    }
    if (cops > MOST_SEARCHED_COPS || cops_count_placements(order, cops) > 4e9)
        return fail_limit(context,
                          "%u cops on %u vertices are past the search's limits of %d cops and "
                          "4e9 placements: ask about fewer cops or a smaller graph",
                          cops, order, MOST_SEARCHED_COPS);
    return ZM_OK;
}

static zm_status tabulate_multisets(Arena *arena, CopsSearch *search) {
    size_t width = (size_t)search->board.order + 1;
    ARENA_ARRAY(arena, search->multisets, (search->cops + 1) * width);
    uint32_t *row = search->multisets;
    for (size_t below = 0; below < width; below++)
        row[below] = 1;
    for (uint32_t size = 1; size <= search->cops; size++, row += width)
        for (size_t below = 1; below < width; below++)
            row[width + below] = row[width + below - 1] + row[below];
    search->placements = row[width - 1];
    return ZM_OK;
}

static zm_status list_steps(Arena *arena, CopsSearch *search) {
    const CopsBoard *board = &search->board;
    size_t *first, count = 0;
    uint32_t *ends, horizon = 0;
    ARENA_ARRAY(arena, first, (size_t)board->order + 1);
    ARENA_ARRAY(arena, ends, board->out.first[board->order] - board->out.first[0] + board->order);
    ARENA_ARRAY(arena, search->horizon, board->order);
    for (uint32_t v = 0; v < board->order; v++) {
        bool stays = !search->variant.active || !arcs_degree(board->out, v);
        EACH_END (end, board->out, v) {
            if (stays && *end > v)
                ends[count++] = v, stays = false;
            ends[count++] = *end;
        }
        if (stays)
            ends[count++] = v;
        first[v + 1] = count;
        if (ends[count - 1] >= horizon)
            horizon = ends[count - 1] + 1;
        search->horizon[v] = horizon;
    }
    search->steps = search->back_steps = (Arcs){first, ends};
    return board->directed ? arcs_reverse(arena, board->order, search->steps, &search->back_steps)
                           : ZM_OK;
}

static zm_status pad_steps(Arena *arena, CopsSearch *search) {
    uint32_t order = search->board.order, *ends;
    size_t *first, count = 0;
    ARENA_ARRAY(arena, first, (size_t)order + 1);
    ARENA_ARRAY(arena, ends, search->steps.first[order] + 4 * (size_t)order);
    for (uint32_t v = 0; v < order; v++) {
        EACH_END (end, search->steps, v)
            ends[count++] = *end;
        for (; count - first[v] < 5 || (count - first[v]) % 4 != 1; count++)
            ends[count] = ends[count - 1];
        first[v + 1] = count;
    }
    search->fours = (Arcs){first, ends};
    return ZM_OK;
}

/* A push tries every joint move, and each costs a rank and a cache miss. A sweep tries the steps
 * of each cop apart, in order. Cops are met on a vertex in proportion to its degree. */
static double estimate_push_cost(const CopsSearch *search) {
    double steps = (double)search->steps.first[search->board.order], squares = 0, moves = 1;
    for (uint32_t v = 0; v < search->board.order; v++)
        squares += (double)arcs_degree(search->steps, v) * arcs_degree(search->steps, v);
    for (uint32_t cop = 0; cop < search->cops; cop++)
        moves *= squares / steps;
    double degree = steps / search->board.order;
    return 6 * moves * search->worker_count / (search->placements * degree * search->cops);
}

static zm_status mark_zombie_steps(Arena *arena, CopsSearch *search, uint32_t *distance,
                                   uint32_t *found) {
    uint32_t order = search->board.order;
    Arcs steps = search->steps;
    ARENA_ARRAY(arena, search->toward, (uint64_t)steps.first[order] * search->words);
    for (uint32_t robber = 0; robber < order; robber++) {
        uint32_t count = arcs_explore(search->board.in, robber, COPS_NEVER, distance, found);
        for (uint32_t v = 0; v < order; v++)
            for (size_t step = steps.first[v]; step < steps.first[v + 1]; step++)
                if (distance[v] == COPS_NEVER ? steps.ends[step] == v
                                              : distance[steps.ends[step]] < distance[v])
                    set_add(search->toward + step * search->words, robber);
        arcs_forget(distance, found, count);
        TRY(cops_worker_spend(search->workers, steps.first[order]));
    }
    return ZM_OK;
}

/* Fills `cornered` with the vertices within reach of a cop. With the highest of m cops on v, those
 * are v's and those of a placement of m - 1. That has a lower rank, so one table serves all m. */
static zm_status mark_reach(Arena *arena, CopsSearch *search, uint32_t *distance, uint32_t *found) {
    size_t words = search->words;
    uint64_t *ball;
    ARENA_ARRAY(arena, ball, words);
    for (uint32_t size = 1; size <= search->cops; size++)
        for (uint32_t top = search->board.order; top--;) {
            uint32_t count =
                arcs_explore(search->board.out, top, search->variant.reach, distance, found);
            memset(ball, 0, words * sizeof *ball);
            for (uint32_t i = 0; i < count; i++)
                set_add(ball, found[i]);
            arcs_forget(distance, found, count);

            uint64_t *sets = search->cornered + cops_multisets(search, size, top) * words;
            size_t total = cops_multisets(search, size - 1, top + 1) * words;
            for (size_t at = total; at;) {
                at -= words;
                for (size_t w = 0; w < words; w++)
                    sets[at + w] = search->cornered[at + w] | ball[w];
            }
            TRY(cops_worker_spend(search->workers, total + count));
        }
    return ZM_OK;
}

/* Adds to `won` the vertices with neighbours that all hold cops. */
static void mark_surrounded(const CopsSearch *search, uint32_t rank, const uint64_t *held,
                            uint64_t *won) {
    uint32_t cops[MOST_SEARCHED_COPS];
    cops_unrank(search, rank, cops);
    for (uint32_t cop = 0; cop < search->cops; cop++)
        EACH_END (v, search->board.in, cops[cop]) {
            bool surrounded = arcs_degree(search->board.out, *v) <= search->cops;
            EACH_END (end, search->board.out, *v) {
                surrounded = surrounded && set_has(held, *end);
                if (!surrounded)
                    break;
            }
            if (surrounded)
                set_add(won, *v);
        }
}

/* Where cops surround, a cop's own vertex is in `won` because the robber may not go there, but not
 * in `cornered`, because he may leave it. */
static zm_status open_round_zero(Arena *arena, CopsSearch *search) {
    size_t words = search->words;
    bool surround = search->variant.surround;
    uint64_t *always;
    ARENA_ARRAY(arena, always, words);
    for (uint32_t v = 0; surround && v < search->board.order; v++)
        if (!arcs_degree(search->board.out, v))
            set_add(always, v);

    for (uint32_t rank = 0; rank < search->placements; rank++) {
        uint64_t *won = search->won + rank * words, *caught = search->cornered + rank * words;
        for (size_t w = 0; w < words; w++)
            won[w] = caught[w] | always[w];
        if (surround) {
            mark_surrounded(search, rank, caught, won);
            memset(caught, 0, words * sizeof *caught);
        }
        if (cops_is_full(search, won))
            search->start = rank;
        search->frontier[rank] = rank;
        TRY(cops_worker_spend(search->workers, words + 16));
    }
    search->frontier_size = search->placements;
    return ZM_OK;
}

/* Round 0 as if it had been fused: `won` stays empty, and is the same as `cornered` in truth. */
static void open_fused(CopsSearch *search) {
    search->fused = true;
    search->changes = search->placements;
    bool may_cover = search->variant.reach || search->cops >= search->board.order;
    for (uint32_t rank = 0; may_cover && rank < search->placements; rank++)
        if (cops_is_full(search, search->cornered + rank * search->words))
            search->start = rank;
}

static zm_status allocate_worker(Arena *arena, const CopsSearch *search, CopsWorker *worker) {
    worker->context = search->context;
    ARENA_ARRAY(arena, worker->planes, COPS_PLANES * search->words * search->kernel->batch);
    for (uint32_t size = 1; size < search->cops && !search->variant.lazy; size++)
        ARENA_ARRAY(arena, worker->slices[size],
                    cops_multisets(search, size, search->board.order) * search->words);
    return ZM_OK;
}

/* Threads beyond the first are added only while the budget has plenty of room for them. */
static zm_status add_workers(Arena *arena, CopsSearch *search) {
    size_t count = 1 + search->placements * search->words / WORDS_FOR_A_THREAD;
    if (count > (size_t)search->context->threads)
        count = (size_t)search->context->threads;
    double sets = cops_count_placements(search->board.order + 1, search->cops - 1) +
                  COPS_PLANES * search->kernel->batch;
    double room = (double)memory_available(search->context) / (32 * sets * (double)search->words);
    if ((double)count > 1 + room)
        count = 1 + (size_t)room;
    ARENA_ARRAY(arena, search->workers, count);
    search->worker_count = (int)count;
    for (size_t i = 0; i < count; i++)
        TRY(allocate_worker(arena, search, search->workers + i));
    return ZM_OK;
}

zm_status cops_search_begin(Arena *arena, const CopsBoard *board, const CopsVariant *variant,
                            uint32_t cops, bool keeps_won, CopsSearch *out) {
    TRY(check_size(arena->context, board->order, cops));
    *out = (CopsSearch){.context = arena->context,
                        .board = *board,
                        .variant = *variant,
                        .cops = cops,
                        .words = words_of(board->order),
                        .start = COPS_NEVER};
    out->may_fuse =
        !keeps_won && !variant->lazy && !variant->zombies && !variant->active && !variant->surround;
    ARENA_ARRAY(arena, out->everywhere, out->words);
    for (uint32_t v = 0; v < board->order; v++)
        set_add(out->everywhere, v);
    TRY(tabulate_multisets(arena, out));
    out->kernel = cops_kernel(arena->context->kernel, out->placements);
    TRY(list_steps(arena, out));
    TRY(pad_steps(arena, out));
    ARENA_ARRAY(arena, out->won, 2 * out->words * out->placements);
    out->cornered = out->won + out->words * out->placements;
    ARENA_ARRAY(arena, out->frontier, (size_t)out->placements + 1);
    ARENA_ARRAY(arena, out->pending, out->placements);
    ARENA_ARRAY(arena, out->grew, out->placements);
    TRY(add_workers(arena, out));
    out->push_cost = estimate_push_cost(out);

    uint32_t *distance, *found;
    ARENA_ARRAY(arena, distance, board->order);
    ARENA_ARRAY(arena, found, board->order);
    memset(distance, 0xff, board->order * sizeof *distance);
    if (variant->zombies)
        TRY(mark_zombie_steps(arena, out, distance, found));
    TRY(mark_reach(arena, out, distance, found));
    if (!out->may_fuse)
        return open_round_zero(arena, out);
    open_fused(out);
    return cops == 2 && out->words > 1 && !board->directed ? cops_pairs_open(arena, out) : ZM_OK;
}
