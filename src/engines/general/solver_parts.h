/* What the files of this folder know of a solver. */
#pragma once

#include "engines/general/race.h"
#include "engines/general/solver.h"
#include "engines/retrograde/retrograde.h"

/* Whether canonical forms or a search is to find the outcome of a partisan sum. */
typedef struct Turns {
    bool is_for_values, has_given_up;
    unsigned round;    /* how often both have had a turn; each round doubles the allowance */
    uint64_t searched; /* the work of the search in this round */
} Turns;

struct Solver {
    Rules *rules;
    Rules *whole; /* once a sum has been met: the rules of all goals but GOAL_NIM */
    bool literal, only_searches;
    Race race;
    MoveList choices;        /* those of the latest solver_choose */
    Sieve *sieve;            /* that of GOAL_OUTCOME */
    bool cyclic[GOAL_COUNT]; /* whether the goal has been handed to retrograde analysis */
    Analysis analysis;       /* what that has found */
    uint64_t analysed;       /* the positions in it */
    bool is_graph_large;     /* a first analysis with a small allowance did not finish */
    bool has_cycles;         /* solver_expect_cycles was called */
    bool has_results;        /* whether solver_result has given one */
    Forms *forms;            /* once canonical forms have been sought, as are the next */
    Partisan *partisan, *auditor;

    /* About the present question. */
    Effort effort;
    uint64_t small_positions; /* how many it may need before it counts as large */
    unsigned inherited;       /* a bit for each goal of which earlier questions left values */
    bool sieve_has_corner;    /* whether the sieve has been fitted to its largest start */
    Goal outcome_goal;        /* whose values gave the latest outcome */
    Turns turns;
};

static inline Rules *solver_rules_for(const Solver *solver, Goal goal) {
    return solver->whole && goal != GOAL_NIM ? solver->whole : solver->rules;
}

/* The state's first part as the searches store it: an impartial position has no turn. */
static inline Position first_position(const Rules *rules, State state) {
    return record_position(state.first, rules->partisan ? state.turn : 0);
}

/* What a cell of GOAL_SCORE means, to the engine that now has that goal. */
static inline RankedScore solver_read_score(const Solver *solver, Cell cell) {
    return solver->cyclic[GOAL_SCORE] ? analysis_score(&solver->analysis, cell)
                                      : (RankedScore){.score = cell_score(cell)};
}

/* The outcome of a state in a game with sums. The first leaves `*out` alone where the second
 * is all that remains. */
zm_status solver_take_turns(Solver *solver, State state, RankedOutcome *out);
zm_status solver_search_whole(Solver *solver, State state, RankedOutcome *out);
void solver_forget_values(Solver *solver);

/* Comes before the search of solver_result. Sets `*out` if none is needed. */
zm_status solver_try_shortcuts(Solver *solver, State start, Position corner, Result *out);
