/* One step of a round, cut into tasks that write to different placements, so that any worker may
 * take any of them. */
#pragma once

#include "engines/cops/cops_search.h"

enum { WORDS_WORTH_A_TEAM = 1 << 15 };

typedef struct Phase Phase;
struct Phase {
    CopsSearch *search;
    zm_status (*run)(Phase *phase, CopsWorker *worker, uint32_t task);
    uint32_t tasks; /* they are taken in order */
    atomic_uint taken;
    atomic_bool enough; /* a task sets it if those that nobody has taken yet are not needed */
};

/* The workers that pay for work on so many placements. */
int phase_workers(const CopsSearch *search, size_t placements);

/* Runs the tasks, and gathers the workers' `start` and `changes` into the search. */
zm_status phase_run(Phase *phase, size_t placements);
