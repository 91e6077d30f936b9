/* Solves positions of one game, by whichever method its rules turn out to allow. All questions
 * share its memos. Under effort_limit on `effort`, each may also give ZM_NO, and no value. */
#ifndef ENGINES_GENERAL_SOLVER_H
#define ENGINES_GENERAL_SOLVER_H

#include "engines/search/search.h"

/* What has been found out about the game, which is not to be changed from outside. */
typedef struct Solver {
    Rules *rules;
    Rules *whole; /* once a sum has been met: the rules that the searches but GOAL_NIM's use */
    Effort effort;
    bool literal;
    Search searches[GOAL_COUNT];
    bool cyclic[GOAL_COUNT]; /* whether the goal has been handed to retrograde analysis */
    Memo graph;
    uint64_t analysed; /* the positions in it */
    bool may_sieve;
} Solver;

/* A `literal` solver takes no shortcut on trust: it ignores `key` and `unmoves`, and keeps finished
 * parts in sums. The rules must outlive it, with the same settings. */
zm_status solver_new(Rules *rules, bool literal, Solver **out);
void solver_free(Solver *solver);

/* Lets the sieve serve positions like this one, with items from 0 up to those of `corner`. */
zm_status solver_expect(Solver *solver, Position corner);

/* Whether a game with these rules can have nim values at all. */
static inline bool rules_allow_nim(const Rules *rules) {
    return !rules->partisan && !rules->scored && rules->stuck == RESULT_LOSS;
}

/* Gives NO_NIM where xor does not hold. */
enum { NO_NIM = -1 };
zm_status solver_nim(Solver *solver, State state, int64_t *out);

/* For the player to move. The first two are for games without scores, and their ranks are as
 * GOAL_OUTCOME and GOAL_PLIES have them. */
zm_status solver_outcome(Solver *solver, State state, RankedOutcome *out);
zm_status solver_plies(Solver *solver, State state, RankedOutcome *out);
zm_status solver_score(Solver *solver, State state, int64_t *out);

/* A position of the rules that the searches use. It lasts until the next call. */
zm_status solver_position(Solver *solver, State state, Position *out);

/* Solves such a position for any goal but GOAL_NIM, or gives ZM_NO on meeting the first sum. */
zm_status solver_cell(Solver *solver, Goal goal, Position position, Cell *out);

#endif
