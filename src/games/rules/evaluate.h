/* The solver's values, as a match and an answer state them. */
#pragma once

#include "engines/general/solver.h"
#include "games/match.h"
#include "games/rules/legal_moves.h"

/* How play ends from a state, with the side `mover` to move and `points` for the first side so far.
 * The first side is whoever started, while a state's turn is the player that the rules see. `rank`
 * orders states of one result so that a winner who takes the least makes progress. */
typedef struct RankedEvaluation {
    Evaluation evaluation;
    uint32_t rank;
} RankedEvaluation;
zm_status evaluate_state(Solver *solver, State state, Winner mover, Wide points, bool with_plies,
                         RankedEvaluation *out);

/* The same after `mover` makes one of the legal moves. */
zm_status evaluate_move(LegalMoves *legal, size_t index, Winner mover, Wide points, bool with_plies,
                        RankedEvaluation *out);

/* How many of the moves win for the player who makes them. */
zm_status count_winning_moves(LegalMoves *legal, int64_t *out);

static inline Wide points_of(Step step, Winner mover) {
    return mover == WINNER_FIRST ? step.gain : -(Wide)step.gain;
}

static inline Winner winner_of(Result result, Winner mover) {
    return result == RESULT_DRAW ? WINNER_DRAW : result == RESULT_LOSS ? other_side(mover) : mover;
}

static inline Winner winner_of_score(Wide score) {
    return score > 0 ? WINNER_FIRST : score < 0 ? WINNER_SECOND : WINNER_DRAW;
}
