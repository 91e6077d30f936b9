/* The fields of a rules file's positions. */
#include "base/cleanup.h"
#include "base/escape.h"
#include "engines/general/determinism.h"
#include "engines/general/value_audit.h"
#include "games/rules/rules_game.h"

zm_status rules_game_find_field(RulesGame *self, Field field, Answer *answer, Goal *goal) {
    Solver *solver = self->variant->solver;
    State start = rules_game_start(self);
    int64_t number = 0;
    if (field == FIELD_WINS) {
        TRY(legal_moves_list(&self->legal, solver, start, false));
        TRY(count_winning_moves(&self->legal, &number));
        answer_set(answer, field, number);
    } else if (field == FIELD_NIM) {
        TRY(solver_nim(solver, start, &number));
        if (number != NO_NIM) {
            answer_set(answer, field, number);
            answer->winner = number ? WINNER_FIRST : WINNER_SECOND;
            *goal = GOAL_NIM;
        }
    } else {
        RankedEvaluation ranked;
        TRY(evaluate_state(solver, start, WINNER_FIRST, 0, true, &ranked));
        if (ranked.evaluation.has_score)
            answer_set(answer, FIELD_SCORE, ranked.evaluation.score);
        if (ranked.evaluation.has_plies)
            answer_set(answer, FIELD_PLIES, ranked.evaluation.plies);
        answer->winner = ranked.evaluation.winner;
        if (*goal != GOAL_NIM)
            *goal = field == FIELD_SCORE ? GOAL_SCORE : GOAL_PLIES;
    }
    return ZM_OK;
}

static zm_status find_genus(RulesGame *self, Answer *answer) {
    Variant *variant = self->variant;
    const Genus *genus;
    if (!variant->genera)
        TRY(rules_genus_new(self->rules, solver_effort(variant->solver), &variant->genera));
    TRY(rules_genus_find(variant->genera, rules_game_start(self), &genus));
    return genus_fields_set(genus, self->wanted, &self->genus, answer);
}

static zm_status find_answer(RulesGame *self, FieldSet wanted, Answer *out) {
    static const Field costly[] = {FIELD_NIM, FIELD_PLIES, FIELD_SCORE, FIELD_WINS};
    answer_begin(out, WINNER_DRAW, METHOD_SEARCH);
    self->goal = GOAL_COUNT;
    self->wanted = wanted;
    if (wanted & VALUE_FIELDS)
        TRY(rules_game_find_values(self, wanted, out));
    if (wanted & MISERE_FIELDS)
        TRY(find_genus(self, out));
    for (size_t i = 0; wanted >= FIELD_BIT(FIELD_NIM) && i < COUNT_OF(costly); i++)
        if (wanted & FIELD_BIT(costly[i]))
            TRY(rules_game_find_field(self, costly[i], out, &self->goal));
    /* Counting the winning moves proves the winner too, and the explanation prefers that proof. */
    if (self->goal == GOAL_PLIES && wanted & FIELD_BIT(FIELD_WINS))
        self->goal = self->legal.nim >= 0                                          ? GOAL_NIM
                     : solver_basis(self->variant->solver, GOAL_OUTCOME).positions ? GOAL_OUTCOME
                                                                                   : GOAL_PLIES;
    if (self->goal != GOAL_COUNT)
        return ZM_OK;
    Result result;
    TRY(solver_result(self->variant->solver, rules_game_start(self),
                      int_list_position(&self->corner, 0), &result, &self->goal));
    out->winner = winner_of(result, WINNER_FIRST);
    return ZM_OK;
}

/* A fault names its position, but in a table the settings may differ from row to row. */
__attribute__((noinline)) static zm_status name_settings(const RulesGame *self, const Value *values,
                                                         zm_status status) {
    const Game *game = &self->game;
    if (status != ZM_BAD_INPUT || !self->rules->setting_count || self->expected_rows <= 1)
        return status;
    CLEANUP(text_free) Text settings = text_new(game->context);
    for (size_t i = self->rules->parameter_count; i < game->parameter_count; i++) {
        text_format(&settings, "%s%s=", settings.length ? " " : "", game->parameters[i].name);
        value_write(&settings, &values[i]);
    }
    TRY(text_status(&settings));
    context_amend(game->context, "%.1500s (with %s)", game->context->error.message,
                  excerpt(settings.bytes, settings.length).text);
    return status;
}

static zm_status audit(RulesGame *self) {
    const Variant *variant = self->variant;
    TRY(audit_values(variant->solver, rules_game_start(self), &self->audited_values));
    if (!variant->audit)
        return ZM_OK;
    return audit_from(variant->audit, variant->solver, rules_game_start(self),
                      int_list_position(&self->corner, 0), &self->audited);
}

zm_status rules_game_solve(Game *game, const Value *values, FieldSet wanted, Answer *out) {
    RulesGame *self = (RulesGame *)game;
    self->has_findings = false;
    zm_status status = rules_game_list_start(self, values);
    if (status != ZM_OK)
        return name_settings(self, values, status);
    wanted = (wanted & game->offered) | (game->usual & FIELD_BIT(FIELD_SCORE));
    status = find_answer(self, wanted, out);
    if (status == ZM_LIMIT && context_is_stopped(game->context))
        rules_game_tell_progress(self);
    if (status != ZM_OK)
        return name_settings(self, values, status);
    self->rows++;
    if (!(self->rows & (self->rows - 1))) /* ever more rarely, so that it costs nothing */
        TRY(determinism_check(self->rules, record_position(self->start.records, self->first_turn)));
    return self->audit ? name_settings(self, values, audit(self)) : ZM_OK;
}
