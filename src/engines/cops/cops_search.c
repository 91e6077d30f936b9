/* The rounds of a search: the robber's move on the frontier, and then the cops' move. */
#include "engines/cops/cops_kernel.h"
#include "engines/cops/cops_phase.h"

enum { BATCHES_IN_A_TASK = 16, ERODED_PLAINLY = 8 };

uint32_t cops_rank(const CopsSearch *search, const uint32_t *cops) {
    size_t rank = 0;
    for (uint32_t i = 0; i < search->cops; i++) {
        uint32_t place = 1;
        for (uint32_t j = 0; j < i; j++)
            place += cops[j] <= cops[i];
        for (uint32_t j = i + 1; j < search->cops; j++)
            place += cops[j] < cops[i];
        rank += cops_multisets(search, place, cops[i]);
    }
    return (uint32_t)rank;
}

void cops_unrank(const CopsSearch *search, uint32_t rank, uint32_t *cops) {
    for (uint32_t size = search->cops; size > 1; size--) {
        uint32_t top = 0;
        for (uint32_t span = search->board.order; span > 1; span -= span / 2)
            top += cops_multisets(search, size, top + span / 2) <= rank ? span / 2 : 0;
        cops[size - 1] = top;
        rank -= (uint32_t)cops_multisets(search, size, top);
    }
    cops[0] = rank;
}

uint32_t cops_top_from(const CopsSearch *search, size_t rank) {
    uint32_t low = 0, high = search->board.order;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (cops_multisets(search, search->cops, middle) < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t task_size(const CopsSearch *search) {
    return search->kernel->batch * BATCHES_IN_A_TASK;
}

static zm_status erode_task(Phase *phase, CopsWorker *worker, uint32_t task) {
    const CopsSearch *search = phase->search;
    uint32_t batch = search->kernel->batch, at = task * task_size(search);
    for (int i = 0; i < BATCHES_IN_A_TASK && at < search->frontier_size; i++, at += batch) {
        uint32_t left = search->frontier_size - at;
        TRY(search->kernel->erode(search, worker, search->frontier + at,
                                  left < batch ? left : batch));
    }
    return ZM_OK;
}

/* The move of a robber who may stay and has speed 1, for too few placements to fill a batch. */
static zm_status erode_plainly(const CopsSearch *search, uint32_t rank) {
    const uint64_t *won = search->won + rank * search->words;
    uint64_t *cornered = search->cornered + rank * search->words;
    for (size_t w = 0; w < search->words; w++) {
        uint64_t found = 0;
        for (uint64_t open = won[w] & ~cornered[w]; open; open &= open - 1) {
            bool closed = true;
            EACH_END (end, search->steps, 64 * w + (size_t)__builtin_ctzll(open))
                closed &= set_has(won, *end);
            found |= closed ? open & -open : 0;
        }
        cornered[w] |= found;
        search->grew[rank] |= found != 0;
    }
    return cops_worker_spend(search->workers, search->steps.first[search->board.order]);
}

static zm_status erode_frontier(CopsSearch *search) {
    uint32_t size = search->frontier_size;
    if (size > ERODED_PLAINLY || search->variant.active || search->variant.speed > 1) {
        Phase phase = {.search = search, .run = erode_task, .tasks = 1 + size / task_size(search)};
        return phase_run(&phase, size);
    }
    for (uint32_t i = 0; i < size; i++)
        TRY(erode_plainly(search, search->frontier[i]));
    return ZM_OK;
}

/* Lists the pending placements, and gives their number. In round 0 every `cornered` is new. */
static zm_status move_robber(CopsSearch *search, uint32_t *pending_count) {
    /* A robber who may stay, and whom only a cop's touch catches, is safe unless he is caught. */
    bool first = search->round == 0;
    if (!first || search->variant.active || search->variant.surround)
        TRY(erode_frontier(search));

    const uint32_t *frontier = search->frontier;
    uint32_t *pending = search->pending, count = 0;
    uint8_t *grew = search->grew;
    for (uint32_t i = 0, size = search->frontier_size; i < size; i++) {
        uint32_t rank = pending[count] = frontier[i];
        count += grew[rank] | first;
        grew[rank] = 0;
    }
    *pending_count = count;
    return ZM_OK;
}

/* The highest vertices have the most placements, so they go first. */
static zm_status sweep_task(Phase *phase, CopsWorker *worker, uint32_t task) {
    const CopsSearch *search = phase->search;
    return search->kernel->sweep(search, worker, search->board.order - 1 - task);
}

static zm_status sweep_all(CopsSearch *search) {
    Phase phase = {.search = search, .run = sweep_task, .tasks = search->board.order};
    TRY(phase_run(&phase, search->placements));
    uint32_t size = 0, *frontier = search->frontier;
    const uint8_t *grew = search->grew;
    for (uint32_t rank = 0, placements = search->placements; rank < placements; rank++) {
        frontier[size] = rank;
        size += grew[rank];
    }
    memset(search->grew, 0, search->placements);
    search->frontier_size = size;
    return ZM_OK;
}

/* Tasks go down the ranks, so none after the one that finds a start can have a greater one. */
static zm_status fused_task(Phase *phase, CopsWorker *worker, uint32_t task) {
    const CopsSearch *search = phase->search;
    size_t lowest = (size_t)(phase->tasks - 1 - task) * task_size(search);
    uint32_t end = cops_top_from(search, lowest),
             top = cops_top_from(search, lowest + task_size(search));
    uint32_t batch = search->kernel->batch;
    uint32_t eroded = (uint32_t)cops_multisets(search, search->cops, top);
    while (top > end) {
        TRY(search->kernel->sweep(search, worker, --top));
        uint32_t swept = (uint32_t)cops_multisets(search, search->cops, top);
        while (eroded - swept >= (top > end ? batch : 1)) {
            uint32_t count = eroded - swept < batch ? eroded - swept : batch;
            TRY(search->kernel->erode_run(search, worker, eroded -= count, count));
        }
    }
    if (worker->start != COPS_NEVER)
        atomic_store(&phase->enough, true);
    return ZM_OK;
}

static zm_status fuse_round(CopsSearch *search) {
    Phase phase = {
        .search = search, .run = fused_task, .tasks = 1 + search->placements / task_size(search)};
    TRY(phase_run(&phase, search->placements));
    uint64_t *next = search->won;
    search->won = search->cornered;
    search->cornered = next;
    return ZM_OK;
}

/* A push needs `won` whole, so a plain sweep stands between a fused round and a push. One cop's
 * first round is mostly followed by pushes. */
static zm_status play_round(CopsSearch *search) {
    uint32_t pending = (uint32_t)search->changes;
    bool after_fused = search->fused;
    if (!after_fused)
        TRY(move_robber(search, &pending));
    bool sparse = search->variant.lazy || pending * search->push_cost < 1;
    search->fused = search->may_fuse && !sparse && (search->round || search->cops > 1);
    if (search->fused)
        return fuse_round(search);
    return sparse && !after_fused ? search->kernel->push(search, pending) : sweep_all(search);
}

zm_status cops_search_round(CopsSearch *search) {
    if (search->round == COPS_NEVER - 1)
        return fail_limit(search->context,
                          "the chase lasts over %u moves, the most that are counted",
                          search->round);
    TRY(search->pairs ? cops_pairs_round(search) : play_round(search));
    search->round++;
    search->complete = !(search->fused ? search->changes : search->frontier_size);
    if (search->placements * search->words < WORDS_WORTH_A_TEAM)
        return ZM_OK;
    return context_progress(search->context, "rounds", search->round, 0);
}

static zm_status search_to_start(CopsSearch *search, uint32_t *capture, uint32_t *start) {
    while (search->start == COPS_NEVER && !search->complete)
        TRY(cops_search_round(search));
    *capture = COPS_NEVER;
    if (search->start != COPS_NEVER) {
        *capture = search->round;
        cops_unrank(search, search->start, start);
    }
    return ZM_OK;
}

zm_status cops_search_capture(Arena *arena, const CopsBoard *board, const CopsVariant *variant,
                              uint32_t cops, uint32_t *capture, uint32_t *start) {
    ArenaMark mark = arena->mark;
    CopsSearch search;
    zm_status status = cops_search_begin(arena, board, variant, cops, false, &search);
    if (status == ZM_OK)
        status = search_to_start(&search, capture, start);
    arena_release(arena, mark);
    return status;
}
