#include "games/rules/evaluate.h"

enum { MOVES_PER_POLL = 1024 };

zm_status evaluate_state(Solver *solver, State state, Winner mover, Wide points, bool with_plies,
                         RankedEvaluation *out) {
    *out = (RankedEvaluation){.evaluation.known = true};
    Evaluation *evaluation = &out->evaluation;
    if (solver_rules(solver)->scored) {
        RankedScore value;
        TRY(solver_score(solver, state, &value));
        evaluation->has_score = !value.endless;
        evaluation->score = points + (mover == WINNER_FIRST ? value.score : -(Wide)value.score);
        evaluation->winner =
            value.endless ? winner_of(value.endless, mover) : winner_of_score(evaluation->score);
        out->rank = value.rank;
        return ZM_OK;
    }
    RankedOutcome outcome;
    TRY((with_plies ? solver_plies : solver_outcome)(solver, state, &outcome));
    evaluation->winner = winner_of(outcome.result, mover);
    evaluation->has_plies =
        with_plies && outcome.result != RESULT_DRAW && outcome.rank != RANK_ENDLESS;
    evaluation->plies = out->rank = outcome.rank;
    return ZM_OK;
}

/* A move changes one part's term of the xor, so the other parts need no second look. */
static zm_status find_nim_after(LegalMoves *legal, size_t index, int64_t *out) {
    Solver *solver = legal->solver;
    int64_t before, after;
    *out = NO_NIM;
    if (legal->nim == NIM_UNKNOWN) {
        TRY(solver_nim(solver, legal->state, &before));
        legal->nim = before;
    }
    if (legal->nim == NO_NIM)
        return ZM_OK;
    Step step = legal_moves_step(legal, index);
    const int64_t *part = legal->state.first + legal->entries[index].part_offset;
    TRY(solver_nim(solver, (State){part, record_after(part), 0}, &before));
    TRY(solver_nim(solver, (State){step.first, step.end, 0}, &after));
    if (before != NO_NIM && after != NO_NIM && !step.again)
        *out = legal->nim ^ before ^ after;
    return ZM_OK;
}

zm_status evaluate_move(LegalMoves *legal, size_t index, Winner mover, Wide points, bool with_plies,
                        RankedEvaluation *out) {
    if (index % MOVES_PER_POLL == MOVES_PER_POLL - 1)
        TRY(context_poll(legal->rules->context));
    Effort *effort = solver_effort(legal->solver);
    int64_t nim = NO_NIM;
    if (legal->is_sum && !with_plies) {
        zm_status status = find_nim_after(legal, index, &nim);
        TRY(effort_ran_out(effort, status) ? ZM_OK : status);
    }
    if (nim != NO_NIM) {
        Winner winner = winner_of(nim ? RESULT_WIN : RESULT_LOSS, other_side(mover));
        *out = (RankedEvaluation){.evaluation = {.known = true, .winner = winner}};
        return ZM_OK;
    }
    State after;
    TRY(legal_moves_after(legal, index, &after));
    /* Counted without a check, so that a known value is found under any limit. */
    effort->work += legal->is_sum ? move_list_size(&legal->after) / 2 : 0;
    Step step = legal_moves_step(legal, index);
    return evaluate_state(legal->solver, after, step.again ? mover : other_side(mover),
                          points + points_of(step, mover), with_plies, out);
}

zm_status count_winning_moves(LegalMoves *legal, int64_t *out) {
    *out = 0;
    for (size_t i = 0; i < legal->count; i++) {
        RankedEvaluation after;
        TRY(effort_spend(solver_effort(legal->solver), 0));
        TRY(evaluate_move(legal, i, WINNER_FIRST, 0, false, &after));
        *out += after.evaluation.winner == WINNER_FIRST;
    }
    return ZM_OK;
}
