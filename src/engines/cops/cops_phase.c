#include "engines/cops/cops_phase.h"

#include "parallel/team.h"

static zm_status work(Phase *phase, CopsWorker *worker) {
    for (uint32_t task; !atomic_load(&phase->enough) &&
                        (task = atomic_fetch_add(&phase->taken, 1)) < phase->tasks;)
        TRY(phase->run(phase, worker, task));
    return ZM_OK;
}

/* A member works on a copy, so that no two write to one cache line. */
static zm_status work_as_member(const Member *member, void *shared) {
    Phase *phase = shared;
    CopsWorker *home = phase->search->workers + member->index, worker = *home;
    worker.context = member->context;
    TRY(work(phase, &worker));
    home->start = worker.start;
    home->changes = worker.changes;
    return ZM_OK;
}

int phase_workers(const CopsSearch *search, size_t placements) {
    return placements * search->words >= WORDS_WORTH_A_TEAM ? search->worker_count : 1;
}

zm_status phase_run(Phase *phase, size_t placements) {
    CopsSearch *search = phase->search;
    for (int i = 0; i < search->worker_count; i++) {
        search->workers[i].start = COPS_NEVER;
        search->workers[i].changes = 0;
    }
    if (phase_workers(search, placements) > 1)
        TRY(team_run(search->context, search->worker_count, work_as_member, phase));
    else
        TRY(work(phase, search->workers));
    search->changes = 0;
    for (int i = 0; i < search->worker_count; i++) {
        cops_note_start(&search->start, search->workers[i].start);
        search->changes += search->workers[i].changes;
    }
    search->changes = (search->changes + search->words - 1) / search->words;
    return ZM_OK;
}
