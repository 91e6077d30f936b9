/* The values of a match's position and moves, and the choice of a best one. */
#include "games/rules/rules_match.h"

/* The work that finding `plies` may cost. It halves each time that it is not enough, but less often
 * where alpha-beta can find them with little work once the end is near. */
enum { FIRST_ALLOWANCE = 1 << 19, MOST_HALVINGS = 11, PRUNED_HALVINGS = 2 };

/* Once the plies are known here, so are they after each move, unless the solver has pruned. */
zm_status rules_match_evaluate_present(RulesMatch *self) {
    if (self->evaluated)
        return ZM_OK;
    State state = rules_match_state(self);
    Winner mover = self->match.turn;
    if (solver_has_pruned(self->solver))
        solver_expect_pruning(self->solver);
    effort_limit(self->effort, (uint64_t)FIRST_ALLOWANCE >> *self->plies_failures);
    zm_status status =
        evaluate_state(self->solver, state, mover, self->points, true, &self->present);
    TRY(effort_unlimit(self->effort, status, &self->has_plies));
    if (!self->has_plies) {
        unsigned most = solver_has_pruned(self->solver) ? PRUNED_HALVINGS : MOST_HALVINGS;
        *self->plies_failures += *self->plies_failures < most;
        TRY(evaluate_state(self->solver, state, mover, self->points, false, &self->present));
    }
    self->evaluated = true;
    return ZM_OK;
}

static zm_status evaluate_after(RulesMatch *self, size_t index, RankedEvaluation *out) {
    return evaluate_move(&self->legal, index, self->match.turn, self->points, self->has_plies, out);
}

/* The plies may cost far more after one move than after another, so each move has its own share of
 * an allowance. A share that could not even pay for copying the position is not tried. */
zm_status rules_match_evaluate_listed(RulesMatch *self, size_t index, MoveFilter filter,
                                      RankedEvaluation *out) {
    LegalMoves *legal = &self->legal;
    Winner mover = self->match.turn;
    if (self->rules->scored || (filter == MOVES_WINNING && !solver_has_pruned(self->solver)))
        return evaluate_after(self, index, out);
    if (filter == MOVES_ALL_WITH_PLIES)
        return evaluate_move(legal, index, mover, self->points, true, out);
    uint64_t share = FIRST_ALLOWANCE / legal->count;
    bool has_plies = false;
    if (self->has_plies || share > move_list_size(&self->parts)) {
        effort_limit(self->effort, share);
        zm_status status = evaluate_move(legal, index, mover, self->points, true, out);
        TRY(effort_unlimit(self->effort, status, &has_plies));
    }
    return has_plies ? ZM_OK : evaluate_move(legal, index, mover, self->points, false, out);
}

/* Alpha-beta gives no ranks, so a move that keeps its result may make no progress. Once that may
 * have happened, a side that needs an end plays by the plies, or else by retrograde analysis. */
static zm_status make_progress(RulesMatch *self) {
    const Rules *rules = self->rules;
    bool is_draw = self->present.evaluation.winner == WINNER_DRAW;
    if (!self->is_dawdling || !solver_has_pruned(self->solver) ||
        (!rules->scored && (is_draw ? rules->endless == RESULT_DRAW : self->has_plies)))
        return ZM_OK;
    if (rules->scored || is_draw) {
        if (!self->has_repeated)
            return ZM_OK;
        solver_expect_cycles(self->solver);
    }
    self->has_plies = true;
    return evaluate_state(self->solver, rules_match_state(self), self->match.turn, self->points,
                          true, &self->present);
}

/* The mover takes the greatest: a quick win, a draw or a slow loss. In a scored game a draw's place
 * is taken by all the scores, in order, and the least rank breaks a tie. */
static Wide preference(const RankedEvaluation *ranked, Winner mover) {
    const Evaluation *after = &ranked->evaluation;
    const Wide tier = (Wide)1 << 126;
    if (after->has_score)
        return (mover == WINNER_FIRST ? after->score : -after->score) * RANK_ENDLESS - ranked->rank;
    if (after->winner == other_side(mover))
        return ranked->rank - tier;
    return (after->winner == mover ? tier : 0) - ranked->rank;
}

/* Where no ranks tell moves of one value apart, the first that keeps the value will do. */
static bool is_surely_best(const RulesMatch *self, const Evaluation *after) {
    const Evaluation *present = &self->present.evaluation;
    if (present->has_plies)
        return after->winner == present->winner && after->has_plies &&
               after->plies == present->plies - 1;
    return !self->is_dawdling && after->winner == present->winner &&
           after->has_score == present->has_score && after->score == present->score;
}

static zm_status choose_best_of(RulesMatch *self, bool known_wins, size_t *out) {
    Wide most = 0;
    for (size_t i = 0; i < self->legal.count; i++) {
        RankedEvaluation after;
        bool known;
        if (known_wins)
            effort_limit(self->effort, 0);
        TRY(effort_unlimit(self->effort, evaluate_after(self, i, &after), &known));
        if (known_wins && (!known || after.evaluation.winner != self->match.turn))
            continue;
        if (*out == NO_MOVE || preference(&after, self->match.turn) > most) {
            most = preference(&after, self->match.turn);
            *out = i;
        }
        if (solver_has_pruned(self->solver) && is_surely_best(self, &after.evaluation)) {
            *out = i;
            break;
        }
    }
    return ZM_OK;
}

/* Without the plies, the search has proved one winning move, which has a lower rank than the
 * present position. Only what is known already is tried first, as the others may cost far more. */
zm_status rules_match_choose(RulesMatch *self, size_t *out) {
    TRY(rules_match_evaluate_present(self));
    TRY(make_progress(self));
    Winner winner = self->present.evaluation.winner;
    bool lacks_plies = !self->has_plies && !self->rules->scored;
    self->match.may_be_unhurried |= lacks_plies && winner != WINNER_DRAW;
    Step move = {0};
    if (solver_has_pruned(self->solver))
        TRY(solver_choose(self->solver, rules_match_state(self), self->has_plies, &move));
    *out = legal_moves_find(&self->legal, move);
    if (*out == NO_MOVE && lacks_plies && winner == self->match.turn)
        TRY(choose_best_of(self, true, out));
    return *out == NO_MOVE ? choose_best_of(self, false, out) : ZM_OK;
}

zm_status rules_match_find_lead(RulesMatch *self, size_t *out) {
    enum { JUDGING_WORK = 1 << 22 };
    int64_t wins;
    bool is_cheap = !solver_has_pruned(self->solver);
    if (!is_cheap) {
        effort_limit(self->effort, JUDGING_WORK);
        TRY(effort_unlimit(self->effort, count_winning_moves(&self->legal, &wins), &is_cheap));
    }
    return is_cheap ? ZM_OK : rules_match_choose(self, out);
}
