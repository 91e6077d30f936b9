/* One stage's part in finding the value of the race's inquiry. */
#pragma once

#include "engines/general/race.h"

/* A plain search that is unlikely to win keeps a position for each so many bytes of the budget. */
enum { BUDGET_FOR_A_POSITION = 512 };

typedef struct Contest {
    Race *race;
    Stage *stage;
    Rules *rules;
    Goal goal;
    Search *plain;
    bool is_paused;    /* the plain search is; if not, it has been dropped for want of memory */
    bool has_given_up; /* alpha-beta has */
    Cell cell;
    Obstacle obstacle;
} Contest;

/* Takes the status and the obstacle of the plain search's first turn. The first stage leaves
 * OBSTACLE_ALLOWANCE if the long one is to take over. */
zm_status contest_run(Contest *contest, zm_status status);

/* The positions that the plain search deserves for each of this search's. */
double contest_plain_share(const AlphaBeta *pruning);
