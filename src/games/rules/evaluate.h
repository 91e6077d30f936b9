/* The solver's values, as a match and an answer state them. */
#pragma once

#include "engines/general/solver.h"
#include "games/match.h"
#include "games/rules/legal_moves.h"

/* How play ends from a state, with `points` for the first player so far. `rank` orders states of
 * one result so that a winner who takes the least makes progress. */
typedef struct RankedEvaluation {
    Evaluation evaluation;
    uint32_t rank;
} RankedEvaluation;
zm_status evaluate_state(Solver *solver, State state, Wide points, bool with_plies,
                         RankedEvaluation *out);

/* The same after one of the legal moves. */
zm_status evaluate_move(LegalMoves *legal, size_t index, Wide points, bool with_plies,
                        RankedEvaluation *out);

/* How many of the moves win for the first player. */
zm_status count_winning_moves(LegalMoves *legal, int64_t *out);

static inline Wide points_of(Step step, int turn) { return turn ? -(Wide)step.gain : step.gain; }

static inline Winner winner_of(Result result, int turn) {
    return result == RESULT_DRAW ? WINNER_DRAW : (Winner)(turn ^ (result == RESULT_LOSS));
}

static inline Winner winner_of_score(Wide score) {
    return score > 0 ? WINNER_FIRST : score < 0 ? WINNER_SECOND : WINNER_DRAW;
}
