/* The rounds of two cops on a large board, which touch only the placements near a change. */
#include "engines/cops/cops_kernel.h"
#include "engines/cops/cops_phase.h"

enum { TASKS_FOR_A_WORKER = 8, FETCHED_AHEAD = 16 };

static bool corners_alone(Arcs steps, uint32_t cop) {
    EACH_END (robber, steps, cop) {
        bool covered = *robber != cop;
        EACH_END (end, steps, *robber)
            if (!(covered = covered && arcs_join(steps, cop, *end)))
                break;
        if (covered)
            return true;
    }
    return false;
}

/* Round 1 corners the robber only where one cop covers his whole neighbourhood, or where one covers
 * his vertex and the other a neighbour. Those two have a move to the ends of an edge. */
static zm_status mark_first_changes(CopsSearch *search) {
    uint64_t *changed = search->pairs->changed;
    size_t words = search->words;
    for (uint32_t cop = 0; cop < search->board.order; cop++) {
        EACH_END (other, search->steps, cop)
            set_add(changed + cop * words, *other);
        if (search->variant.reach || corners_alone(search->steps, cop))
            for (uint32_t other = 0; other < search->board.order; other++) {
                set_add(changed + cop * words, other);
                set_add(changed + other * words, cop);
            }
        TRY(cops_worker_spend(search->workers, 16 * (size_t)search->board.order));
    }
    return ZM_OK;
}

zm_status cops_pairs_open(Arena *arena, CopsSearch *search) {
    size_t words = search->words, size = (search->board.order + search->kernel->batch) * words;
    CopsPairs *pairs;
    ARENA_ARRAY(arena, pairs, 1);
    ARENA_ARRAY(arena, pairs->changed, size);
    ARENA_ARRAY(arena, pairs->unaffected, size);
    ARENA_ARRAY(arena, pairs->unread, size);
    pairs->sets = search->won;
    pairs->ranks = search->pending;
    pairs->tops = search->frontier;
    search->pairs = pairs;
    return mark_first_changes(search);
}

static uint32_t tasks_for(const CopsSearch *search, size_t placements) {
    int workers = phase_workers(search, placements);
    return workers > 1 ? (uint32_t)workers * TASKS_FOR_A_WORKER : 1;
}

static zm_status pull_task(Phase *phase, CopsWorker *worker, uint32_t task) {
    const CopsSearch *search = phase->search;
    uint64_t placements = search->placements, left = phase->tasks - task;
    return search->kernel->pull(
        search, worker, cops_top_from(search, (size_t)(placements * (left - 1) / phase->tasks)),
        cops_top_from(search, (size_t)(placements * left / phase->tasks)));
}

static zm_status apply_task(Phase *phase, CopsWorker *worker, uint32_t task) {
    const CopsSearch *search = phase->search;
    const CopsPairs *pairs = search->pairs;
    size_t logged = pairs->logged, words = search->words;
    for (size_t i = logged * task / phase->tasks; i < logged * (task + 1) / phase->tasks; i++) {
        uint64_t *set = search->cornered + pairs->ranks[i] * words;
        if (i + FETCHED_AHEAD < logged)
            __builtin_prefetch(search->cornered + pairs->ranks[i + FETCHED_AHEAD] * words, 1);
        for (size_t w = 0; w < words; w += 2)
            memcpy(set + w, pairs->sets + i * words + w, 2 * sizeof *set);
    }
    return cops_worker_spend(worker, logged / phase->tasks * words);
}

zm_status cops_pairs_round(CopsSearch *search) {
    CopsPairs *pairs = search->pairs;
    size_t words = search->words, expected = search->changes;
    search->kernel->plan_pull(search, search->workers);
    pairs->logged = 0;
    TRY(phase_run(&(Phase){search, pull_task, .tasks = tasks_for(search, expected)}, expected));
    size_t logged = search->start == COPS_NEVER ? pairs->logged : 0;
    if (logged)
        TRY(phase_run(&(Phase){search, apply_task, .tasks = tasks_for(search, logged)}, logged));
    memset(pairs->changed, 0, search->board.order * words * sizeof *pairs->changed);
    for (size_t i = 0; i < logged; i++) {
        uint32_t top = pairs->tops[i];
        uint32_t other = pairs->ranks[i] - (uint32_t)cops_multisets(search, 2, top);
        set_add(pairs->changed + top * words, other);
        set_add(pairs->changed + other * words, top);
    }
    search->changes = logged;
    return ZM_OK;
}
