/* Certificates of rules files. A verifier trusts neither `key` nor `unmoves`, so a second pass
 * does without them: it follows alpha-beta's proof, or else solves the position again. A value is
 * found again too, and without `regions`. */
#include "base/cleanup.h"
#include "engines/general/bound_proof.h"
#include "engines/general/proof.h"
#include "engines/tuning.h"
#include "games/rules/rules_game.h"
#include "games/rules/value_proof.h"
#include "rules/c/c_compiler.h"

#include <inttypes.h>

typedef struct Certifier {
    RulesGame *game;
    BoundProof *bounds; /* if alpha-beta found the answer, or else a literal solver */
    Solver *solver;
    Certificate *certificate;
    Goal goal;
    Winner winner;
    int64_t value;   /* the nim value or the score */
    bool is_endless; /* whether endless play decides a scored game, so that it has no score */
} Certifier;

static zm_status find_claim(Certifier *certifier, State start) {
    Solver *solver = certifier->solver;
    bool scored = certifier->game->rules->scored;
    if (certifier->bounds) {
        certifier->value = bound_proof_value(certifier->bounds);
        certifier->winner = winner_of_score(certifier->value);
        certifier->goal = scored ? GOAL_SCORE : GOAL_OUTCOME;
        return ZM_OK;
    }
    RankedEvaluation ranked;
    TRY(evaluate_state(solver, start, WINNER_FIRST, 0, false, &ranked));
    certifier->winner = ranked.evaluation.winner;
    certifier->is_endless = scored && !ranked.evaluation.has_score;
    certifier->value = scored ? (int64_t)ranked.evaluation.score : NO_NIM;
    if (solver_basis(solver, GOAL_OUTCOME).has_sums && !scored)
        TRY(solver_nim(solver, start, &certifier->value));
    certifier->goal = scored ? GOAL_SCORE : certifier->value == NO_NIM ? GOAL_OUTCOME : GOAL_NIM;
    return ZM_OK;
}

static void write_turn(const Certifier *certifier, int turn) {
    if (certifier->game->rules->partisan)
        certificate_number(certifier->certificate, turn + 1);
}

static zm_status write_position(void *user, State state, Cell cell) {
    static const char *const letters[] = {"", "L", "W", "D"};
    const Certifier *certifier = user;
    const Rules *rules = certifier->game->rules;
    Certificate *certificate = certifier->certificate;
    certificate_break(certificate);
    if (certifier->goal == GOAL_OUTCOME)
        certificate_word(certificate, letters[cell_outcome(cell).result]);
    else if (cell == CELL_NO_SCORE)
        certificate_word(certificate, letters[result_for_mover(rules->endless, state.turn)]);
    else
        certificate_number(certificate, certifier->goal == GOAL_NIM ? (int64_t)cell - CELL_KNOWN
                                                                    : cell_score(cell));
    write_turn(certifier, state.turn);
    for (const int64_t *record = state.first; record < state.end; record = record_after(record)) {
        if (record != state.first)
            certificate_word(certificate, "+");
        certificate_position(certificate, rules, record_position(record, 0));
    }
    return certificate_poll(certificate);
}

static zm_status write_bound(void *user, Position position, bool at_least, int64_t bound) {
    const Certifier *certifier = user;
    certificate_break(certifier->certificate);
    certificate_word(certifier->certificate, at_least ? ">=" : "<=");
    certificate_number(certifier->certificate, bound);
    write_turn(certifier, position.turn);
    certificate_position(certifier->certificate, certifier->game->rules, position);
    return certificate_poll(certifier->certificate);
}

/* The source alone must define the game, so --misere is written into it. */
static void write_source(const RulesGame *self, Certificate *certificate) {
    static const char *const misere[][2] = {
        [LANGUAGE_LUA] = {"(function(...)\n", "end)()\nstuck = WIN -- misere play\n"},
        [LANGUAGE_C] = {"#define stuck stuck_in_normal_play\n",
                        "#undef stuck\nconst int stuck = WIN; /* misere play */\n"}};
    assert(self->language != LANGUAGE_HOST);
    const char *const *frame = misere[self->language];
    certificate_line(certificate, "language %s", self->language == LANGUAGE_C ? "c" : "lua");
    if (self->misere)
        certificate_source(certificate, frame[0], strlen(frame[0]));
    certificate_source(certificate, text_string(&self->source), self->source.length);
    if (self->misere)
        certificate_source(certificate, frame[1], strlen(frame[1]));
}

static void write_rules(const Certifier *certifier, const Value *values, State start) {
    const Game *game = &certifier->game->game;
    Certificate *certificate = certifier->certificate;
    certificate_line(certificate, "name");
    certificate_string(certificate, game->name, strlen(game->name));
    write_source(certifier->game, certificate);
    for (size_t i = 0; i < game->parameter_count; i++) {
        certificate_line(certificate, "let %s", game->parameters[i].name);
        certificate_value(certificate, &values[i]);
    }
    if (start.turn)
        certificate_line(certificate, "first 2");
}

static zm_status write_results(Certifier *certifier, State start) {
    Certificate *certificate = certifier->certificate;
    if (certifier->goal == GOAL_OUTCOME)
        certificate_line(certificate, "winner %s", winner_name(certifier->winner));
    else if (certifier->is_endless)
        certificate_line(certificate, "endless");
    else
        certificate_line(certificate, "%s %" PRId64, certifier->goal == GOAL_NIM ? "nim" : "score",
                         certifier->value);
    if (certifier->bounds) {
        certificate_line(certificate, "bounds");
        return bound_proof_visit(certifier->bounds, write_bound, certifier);
    }
    return proof_visit(certifier->solver, certifier->goal, start, write_position, certifier);
}

/* `said` has the outcome or the winner that a search gave, or is NULL. */
static zm_status write_value(Certifier *certifier, const Value *values, const Answer *said) {
    RulesGame *self = certifier->game;
    CLEANUP(forms_release) Forms *forms = NULL;
    Form claim, found;
    TRY(forms_new(self->game.context, &forms));
    TRY(rules_game_value(&self->game, values, forms, &claim));
    State start = rules_game_start(self);
    write_rules(certifier, values, start);
    TRY(value_proof_write(certifier->certificate, self->rules, start, forms, claim, &found));
    bool wins[] = {form_sum_is_won(forms, found, FORM_ZERO, LEFT),
                   form_sum_is_won(forms, found, FORM_ZERO, RIGHT)};
    TRY(forms_status(forms));
    bool agrees = found == claim;
    if (said && answer_has(said, FIELD_OUTCOME))
        agrees &= *said->value[FIELD_OUTCOME].text == *outcome_letter(wins[LEFT], wins[RIGHT]);
    else if (said)
        agrees &= (said->winner == WINNER_FIRST) == wins[start.turn];
    return agrees ? ZM_OK
                  : fail_in_rules(self->rules, "the answer differs without key and regions, so one "
                                               "of them is wrong: --audit shows where");
}

static zm_status certify_value(Certifier *certifier, const Value *values, const Answer *said,
                               SafeFile *file) {
    TRY(certificate_begin(certifier->game->game.context, file,
                          certifier->game->rules->graph_input ? 4 : 3, "rules",
                          &certifier->certificate));
    return certificate_end(certifier->certificate, write_value(certifier, values, said));
}

/* The outcome class may exist where the value that would prove it does not. */
static zm_status certify_outcome(Certifier *certifier, const Value *values, SafeFile *file) {
    RulesGame *self = certifier->game;
    Context *context = self->game.context;
    Answer answer;
    Form value;
    answer_begin(&answer, WINNER_DRAW, METHOD_SEARCH);
    TRY(rules_game_find_values(self, FIELD_BIT(FIELD_OUTCOME), &answer));
    zm_status status = solver_value(self->variant->solver, rules_game_start(self), &value);
    if (status == ZM_BAD_INPUT)
        context_amend(context, "%.1500s (a certificate proves the outcome by way of the value)",
                      context->error.message);
    TRY(status);
    return certify_value(certifier, values, &answer, file);
}

/* Where canonical forms gave the winner, a search of the whole sum may be hopeless. Older checkers
 * read its proof, so it is still tried for a while. */
static zm_status try_to_find_claim(Certifier *certifier, State start, bool *finished) {
    enum { LONG_SEARCHES = 8 };
    const RulesGame *self = certifier->game;
    *finished = true;
    if (certifier->bounds || self->goal != GOAL_NIM || !self->rules->partisan)
        return find_claim(certifier, start);
    Effort *effort = solver_effort(certifier->solver);
    effort_limit(effort, search_tuning(effort->context)->solo_work * LONG_SEARCHES);
    return effort_unlimit(effort, find_claim(certifier, start), finished);
}

static zm_status certify_result(Certifier *certifier, const Value *values, SafeFile *file) {
    RulesGame *self = certifier->game;
    Context *context = self->game.context;
    Answer answer;
    Goal goal = self->goal;
    TRY(rules_game_solve(&self->game, values, 0, &answer));
    self->goal = goal == GOAL_NIM ? goal : self->goal; /* nim values explain an answer best */
    State start = rules_game_start(self);
    TRY(bound_proof_find(self->variant->solver, start, &certifier->bounds));
    if (!certifier->bounds)
        TRY(solver_new(self->rules, true, &certifier->solver));
    bool finished;
    TRY(try_to_find_claim(certifier, start, &finished));
    if (!finished) {
        solver_free(certifier->solver);
        certifier->solver = NULL;
        return certify_value(certifier, values, &answer, file);
    }
    bool has_score = self->rules->scored && !certifier->is_endless;
    if (answer.winner != certifier->winner || answer_has(&answer, FIELD_SCORE) != has_score ||
        (has_score && answer_integer(&answer, FIELD_SCORE) != certifier->value))
        return fail_in_rules(
            self->rules,
            "the answer differs without key and %s, so one of them is wrong: --audit shows where",
            self->rules->partisan && self->rules->ops.regions ? "regions" : "unmoves");
    /* Version 1 has no line "first 2", no bounds, and no scores where play can repeat. */
    bool is_new =
        start.turn || certifier->bounds || solver_basis(certifier->solver, GOAL_SCORE).cyclic;
    /* Version 2 has no "|" among the settings, and version 3 no graph. */
    int version = self->rules->graph_input           ? 4
                  : self->rules->settings_before_bar ? 3
                  : is_new                           ? 2
                                                     : 1;
    TRY(certificate_begin(context, file, version, "rules", &certifier->certificate));
    write_rules(certifier, values, start);
    return certificate_end(certifier->certificate, write_results(certifier, start));
}

zm_status rules_game_certify(Game *game, const Value *values, SafeFile *file) {
    Certifier certifier = {.game = (RulesGame *)game};
    if (certifier.game->language == LANGUAGE_C && !c_is_self_contained(&certifier.game->source))
        return fail_input(game->context,
                          "%s includes a file of yours, which a certificate cannot carry: paste it "
                          "in, or drop --certificate",
                          game->name);
    FieldSet wanted = certifier.game->wanted & VALUE_FIELDS;
    zm_status status = !wanted ? certify_result(&certifier, values, file)
                       : wanted == FIELD_BIT(FIELD_OUTCOME)
                           ? certify_outcome(&certifier, values, file)
                           : certify_value(&certifier, values, NULL, file);
    bound_proof_free(&certifier.bounds);
    solver_free(certifier.solver);
    return status;
}
