/* What `solve` adds unasked to a rules file's answer. All of it is the extra work of base/extra.h,
 * down to listing the start, so that no failure for want of memory costs the answer. */
#include "base/cleanup.h"
#include "base/extra.h"
#include "games/rules/move_names.h"
#include "games/rules/rules_game.h"

/* A field may cost this much work, and a share of the answer's. */
enum { FIELD_WORK = 1 << 19, FIELD_SHARE = 16 };

/* Listing the moves, and judging them, may cost this much, and some times the answer's. Alpha-beta
 * asks the rules more for each unit of work, and so gets fewer. */
enum { LISTING_WORK = 1 << 20, JUDGING_WORK = 1 << 24, JUDGING_FACTOR = 8 };

Findings *rules_game_findings(RulesGame *self) {
    if (!self->has_findings) {
        self->findings = (Findings){.basis = solver_basis(self->variant->solver, self->goal),
                                    .is_sum = state_is_sum(rules_game_start(self))};
        self->has_findings = true;
    }
    return &self->findings;
}

static zm_status add_field(RulesGame *self, const Value *values, Field field, uint64_t allowance,
                           Answer *answer) {
    TRY(rules_game_list_start(self, values));
    Effort *effort = solver_effort(self->variant->solver);
    Goal goal = GOAL_COUNT;
    bool finished;
    effort_limit(effort, allowance);
    return effort_unlimit(effort, rules_game_find_field(self, field, answer, &goal), &finished);
}

zm_status rules_game_add_extra_fields(Game *game, const Value *values, Answer *answer) {
    static const Field fields[] = {FIELD_WINS, FIELD_NIM, FIELD_PLIES};
    RulesGame *self = (RulesGame *)game;
    Basis basis = rules_game_findings(self)->basis;
    uint64_t work = solver_effort(self->variant->solver)->work;
    if (basis.pruned)
        solver_expect_pruning(self->variant->solver);
    uint64_t allowance = FIELD_WORK + work / FIELD_SHARE;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!(game->offered & FIELD_BIT(fields[i])) || answer_has(answer, fields[i]))
            continue;
        if (fields[i] == FIELD_WINS && answer->winner != WINNER_FIRST) {
            answer_set(answer, FIELD_WINS, 0);
            continue;
        }
        extra_begin(game->context);
        /* Each first move that alpha-beta has passed over may cost as much as the answer. */
        bool is_pruned = fields[i] == FIELD_WINS && basis.pruned && !basis.is_long;
        zm_status status =
            add_field(self, values, fields[i], allowance + (is_pruned ? 2 * work : 0), answer);
        TRY(extra_end(game->context, status, field_name(fields[i]), "--fields asks for it"));
    }
    return ZM_OK;
}

/* Finds what the explanation gives as the reason for the result. The memos hold all of it. */
static zm_status recall_reasons(Solver *solver, State start, Findings *out) {
    if (out->basis.cyclic) {
        RankedEvaluation ranked;
        TRY(evaluate_state(solver, start, WINNER_FIRST, 0, true, &ranked));
        out->wins_endlessly = ranked.rank == RANK_ENDLESS;
    }
    if (!out->is_sum || out->basis.goal != GOAL_NIM || out->basis.is_long)
        return ZM_OK;
    size_t count = 0;
    out->nim = 0;
    for (const int64_t *part = start.first; part < start.end; part = record_after(part), count++) {
        int64_t nim;
        TRY(solver_nim(solver, (State){part, record_after(part), 0}, &nim));
        if (nim == NO_NIM) /* the search has since met a position that the proof did not need */
            return ZM_OK;
        out->nim ^= nim;
        if (count < SHOWN_PARTS)
            out->part_nims[count] = nim;
    }
    out->part_count = count;
    return ZM_OK;
}

/* After a long search, no other move is cheap to judge. */
static zm_status recall_winning_move(RulesGame *self, Findings *findings) {
    Step move = solver_recall_winning_move(self->variant->solver, rules_game_start(self));
    size_t index = legal_moves_find(&self->legal, move);
    if (index >= self->legal.count)
        return ZM_OK;
    CLEANUP(move_names_free) MoveNames names;
    move_names_init(&names, self->game.context);
    TRY(move_names_build(&names, &self->legal));
    const char *name = move_names_at(&names, index);
    if (strlen(name) < sizeof findings->winning_move)
        memcpy(findings->winning_move, name, strlen(name) + 1);
    return ZM_OK;
}

static zm_status examine_moves(RulesGame *self, const Value *values, Findings *findings,
                               ShownMoves *out) {
    TRY(rules_game_list_start(self, values));
    Solver *solver = self->variant->solver;
    Effort *effort = solver_effort(solver);
    LegalMoves *legal = &self->legal;
    TRY(recall_reasons(solver, rules_game_start(self), findings));
    uint64_t work = effort->work;
    effort_limit(effort, LISTING_WORK + work);
    zm_status status = legal_moves_list(legal, solver, rules_game_start(self), true);
    TRY(effort_unlimit(effort, status, &out->best_line));
    if (!out->best_line)
        return ZM_OK;
    findings->is_over = !legal->count;
    findings->has_unnamed_moves = legal->count && !legal_moves_step(legal, 0).name;
    if (findings->basis.is_long) {
        out->best_line = false;
        return recall_winning_move(self, findings);
    }
    int64_t wins;
    uint64_t free_work = findings->basis.pruned ? JUDGING_WORK / 4 : JUDGING_WORK;
    effort_limit(effort, free_work + JUDGING_FACTOR * work);
    return effort_unlimit(effort, count_winning_moves(legal, &wins), &out->winning);
}

zm_status rules_game_add_extra_moves(Game *game, const Value *values, ShownMoves *out) {
    RulesGame *self = (RulesGame *)game;
    Findings *findings = rules_game_findings(self);
    *out = (ShownMoves){0};
    extra_begin(game->context);
    zm_status status = examine_moves(self, values, findings, out);
    findings->lists_wins = out->winning;
    return extra_end(game->context, status, "the list of moves", "--moves N asks for it");
}
