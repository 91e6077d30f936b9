/* Finds a best move by alpha-beta, which needs no value for the other moves. */
#include "engines/general/solver_parts.h"
#include "engines/tuning.h"

/* The least value that a best move has. `*is_exact` tells that no move has more. */
static zm_status find_threshold(Solver *solver, State state, bool with_plies, int64_t *out,
                                bool *is_exact) {
    *is_exact = true;
    if (solver->rules->scored) {
        RankedScore value;
        TRY(solver_score(solver, state, &value));
        *out = value.score;
        return ZM_OK;
    }
    RankedOutcome outcome;
    TRY((with_plies ? solver_plies : solver_outcome)(solver, state, &outcome));
    int64_t size = MATE - (int64_t)outcome.rank;
    *is_exact = outcome.result == RESULT_DRAW || (with_plies && size > 1);
    *out = outcome.result == RESULT_DRAW  ? 0
           : outcome.result == RESULT_WIN ? (*is_exact ? size : 1)
                                          : (*is_exact ? -size : -MATE);
    return ZM_OK;
}

static uint64_t after_more_work(const AlphaBeta *pruning, uint64_t work) {
    return alphabeta_count(pruning, COUNT_WORK) + work;
}

/* Takes a quicker win or a slower loss, as long as that is cheap to find. */
static zm_status improve(AlphaBeta *pruning, Inquiry *inquiry, uint64_t work) {
    uint64_t most = after_more_work(pruning, work);
    Obstacle obstacle = OBSTACLE_NONE;
    while (!obstacle && inquiry->value.low < inquiry->value.high && inquiry->value.low != -1)
        TRY(alphabeta_test(pruning, inquiry, inquiry->value.low + 1, most, &obstacle));
    return ZM_OK;
}

static zm_status test_in_long_stage(Solver *solver, Inquiry *inquiry, int64_t threshold) {
    Race *race = &solver->race;
    AlphaBeta *pruning;
    Obstacle obstacle;
    TRY(race_pruning(race, &race->long_stage, solver->rules, inquiry->goal, &pruning));
    inquiry->guide = race->first.pruning[0];
    return alphabeta_test(pruning, inquiry, threshold, UINT64_MAX, &obstacle);
}

Step solver_recall_winning_move(const Solver *solver, State state) {
    const Race *race = &solver->race;
    Position position = first_position(solver->rules, state);
    bool is_same = race->winning_move.first && !solver->whole && !state_is_sum(state) &&
                   position_equal(position, int_list_position(&race->won, race->won_turn));
    return is_same ? race->winning_move : (Step){0};
}

zm_status solver_choose(Solver *solver, State state, bool with_plies, Step *out) {
    const SearchTuning *tuning = search_tuning(solver->rules->context);
    Race *race = &solver->race;
    Goal goal = solver->rules->scored ? GOAL_SCORE : GOAL_OUTCOME;
    *out = with_plies ? (Step){0} : solver_recall_winning_move(solver, state);
    if (out->first || solver->whole || state_is_sum(state))
        return ZM_OK;
    int64_t threshold;
    bool is_exact;
    TRY(find_threshold(solver, state, with_plies, &threshold, &is_exact));
    if (solver->whole || solver->analysed || solver->has_cycles)
        return ZM_OK;
    AlphaBeta *pruning;
    Obstacle obstacle;
    Cell cell;
    TRY(race_pruning(race, &race->first, solver->rules, goal, &pruning));
    Position root = first_position(solver->rules, state);
    Inquiry inquiry = inquiry_of(root, goal);
    uint64_t most = after_more_work(pruning, tuning->solo_work);
    if (goal == GOAL_OUTCOME && threshold == 1) {
        inquiry.deepening_allowance = tuning->deepening_work;
        TRY(alphabeta_solve(pruning, &inquiry, most, &cell, &obstacle));
        threshold = inquiry.value.low > 1 ? inquiry.value.low : 1;
    }
    inquiry = inquiry_of(root, goal);
    TRY(inquiry_seek_move(&inquiry, solver->rules, &solver->choices));
    most = race_may_last(race) ? most : UINT64_MAX;
    TRY(alphabeta_test(pruning, &inquiry, threshold, most, &obstacle));
    if (obstacle == OBSTACLE_ALLOWANCE)
        TRY(test_in_long_stage(solver, &inquiry, threshold));
    else if (!obstacle && !is_exact && inquiry.move != SIZE_MAX)
        TRY(improve(pruning, &inquiry, tuning->deepening_work));
    *out = inquiry_move(&inquiry);
    return ZM_OK;
}
