/* The canonical forms of a rules file's positions. */
#include "base/cleanup.h"
#include "engines/general/determinism.h"
#include "forms/notation.h"
#include "games/rules/move_names.h"
#include "games/rules/rules_game.h"

/* The outcome needs only a search for each starter, which may prune where a value may not. */
static zm_status search_for_outcome(RulesGame *self, Answer *answer) {
    Rules *rules = self->rules;
    bool wins[2];
    TRY(partisan_check_rules(rules));
    for (Player player = LEFT; player <= RIGHT; player++) {
        State start = move_list_state(&self->start, rules->partisan ? (int)player : 0);
        RankedOutcome outcome;
        TRY(solver_outcome(self->variant->solver, start, &outcome));
        if (outcome.result == RESULT_DRAW)
            return fail_in_rules(rules,
                                 "this position has no outcome class, since it is a draw if player "
                                 "%d starts: ask for winner",
                                 (int)player + 1);
        wins[player] = outcome.result == RESULT_WIN;
    }
    answer_set_value(answer, FIELD_OUTCOME, value_text(outcome_letter(wins[LEFT], wins[RIGHT])));
    return ZM_OK;
}

static zm_status refuse_weight(RulesGame *self, Forms *forms, Form value) {
    enum { SHOWN = 60 };
    CLEANUP(text_free) Text text = text_new(self->game.context);
    TRY(form_write(forms, value, SHOWN, &text));
    return fail_in_rules(self->rules, "a position of the value %s " NOT_ALL_SMALL, text.bytes);
}

zm_status rules_game_find_values(RulesGame *self, FieldSet wanted, Answer *answer) {
    if ((wanted & VALUE_FIELDS) == FIELD_BIT(FIELD_OUTCOME))
        return search_for_outcome(self, answer);
    Solver *solver = self->variant->solver;
    Forms *forms;
    Form value;
    TRY(solver_value(solver, rules_game_start(self), &value));
    TRY(solver_forms(solver, &forms));
    if (wanted & FIELD_BIT(FIELD_ATOMIC_WEIGHT) && !form_is_all_small(forms, value))
        return refuse_weight(self, forms, value);
    bool is_won = form_sum_is_won(forms, value, FORM_ZERO, self->first_turn ? RIGHT : LEFT);
    answer->winner = is_won ? WINNER_FIRST : WINNER_SECOND;
    self->goal = GOAL_NIM;
    return value_fields_set(self->game.context, forms, value, wanted,
                            self->game.cuts_forms ? LONGEST_KEPT_FORM : SIZE_MAX,
                            &self->value_texts, answer);
}

static zm_status export_value(RulesGame *self, State state, Forms *forms, Form *out) {
    Forms *own;
    TRY(solver_value(self->variant->solver, state, out));
    TRY(solver_forms(self->variant->solver, &own));
    *out = form_import(forms, own, *out);
    return forms_status(forms);
}

zm_status rules_game_value(Game *game, const Value *values, Forms *forms, Form *out) {
    RulesGame *self = (RulesGame *)game;
    TRY(rules_game_list_start(self, values));
    TRY(export_value(self, rules_game_start(self), forms, out));
    return determinism_check(self->rules, record_position(self->start.records, 0));
}

zm_status rules_game_options(Game *game, const Value *values, Forms *forms, Player player,
                             OptionVisitor *visit, void *user) {
    RulesGame *self = (RulesGame *)game;
    LegalMoves *legal = &self->legal;
    CLEANUP(move_names_free) MoveNames names;
    move_names_init(&names, game->context);
    TRY(rules_game_list_start(self, values));
    TRY(legal_moves_list(legal, self->variant->solver, move_list_state(&self->start, (int)player),
                         true));
    TRY(move_names_build(&names, legal));
    for (size_t i = 0; i < legal->count; i++) {
        State after;
        Form value;
        TRY(legal_moves_after(legal, i, &after));
        TRY(export_value(self, after, forms, &value));
        TRY(visit(user, move_names_at(&names, i), value));
    }
    return ZM_OK;
}
