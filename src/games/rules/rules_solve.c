/* The fields of a rules file's positions. */
#include "base/extra.h"
#include "engines/general/determinism.h"
#include "games/rules/rules_game.h"

/* What a field that nobody asked for may cost: this much work, and a share of the answer's. */
enum { FREE_WORK = 1 << 19, WORK_SHARE = 16, MOVES_PER_POLL = 1024 };

static void drop_last_variant(RulesGame *self) {
    Variant *variant = &self->variants[--self->variant_count];
    self->dropped_positions += variant->solver ? variant->solver->effort.positions : 0;
    audit_free(variant->audit);
    solver_free(variant->solver);
    value_free(self->game.context, &variant->settings);
    value_free(self->game.context, &variant->first_start);
    *variant = (Variant){0};
    self->variant = NULL;
}

void rules_game_init_solving(RulesGame *self) {
    self->start.context = self->game.context;
    legal_moves_init(&self->legal, self->rules);
}

void rules_game_free_solving(RulesGame *self) {
    while (self->variant_count)
        drop_last_variant(self);
    legal_moves_free(&self->legal);
    move_list_free(&self->start);
    int_list_free(self->game.context, &self->corner);
}

zm_status rules_game_figures(Game *game, Figures *out) {
    const RulesGame *self = (RulesGame *)game;
    uint64_t positions = self->dropped_positions;
    for (size_t i = 0; i < self->variant_count; i++)
        positions += self->variants[i].solver->effort.positions;
    figures_add(out, "positions", value_integer(positions));
    return ZM_OK;
}

static zm_status open_variant(RulesGame *self, Variant *variant, const Value *settings) {
    Rules *rules = self->rules;
    TRY(value_copy(rules->context, settings, &variant->settings));
    TRY(solver_new(rules, false, &variant->solver));
    if (self->audit && (rules->ops.key || rules->ops.unmoves))
        TRY(audit_new(rules, &variant->audit));
    return ZM_OK;
}

static zm_status find_variant(RulesGame *self, const Value *settings, Variant **out) {
    const Context *context = self->game.context;
    for (*out = self->variants; *out < self->variants + self->variant_count; ++*out)
        if (value_equal(&(*out)->settings, settings))
            return ZM_OK;
    while (self->variant_count == MAX_VARIANTS ||
           (self->variant_count &&
            memory_available(context) < context->budget->memory_limit / 16 * 15))
        drop_last_variant(self);
    *out = &self->variants[self->variant_count++];
    zm_status status = open_variant(self, *out, settings);
    if (status != ZM_OK)
        drop_last_variant(self);
    return status;
}

static zm_status change_variant(RulesGame *self, const Value *settings) {
    static const Value none = {.kind = VALUE_NONE};
    Variant *variant;
    self->variant = NULL;
    TRY(find_variant(self, settings, &variant));
    TRY(self->rules->ops.configure(self->rules, settings->count ? variant->settings.items : &none));
    /* The rules are fresh and the memo is not. They must have seen a start that the memo has, to
     * notice one that changes them. */
    if (variant->first_start.count)
        TRY(rules_start(self->rules, variant->first_start.items, &self->start));
    self->variant = variant;
    return ZM_OK;
}

static zm_status list_start(RulesGame *self, const Value *values) {
    Rules *rules = self->rules;
    Value settings = value_list(values + rules->parameter_count, rules->setting_count);
    if (!self->variant || (settings.count && !value_equal(&self->variant->settings, &settings)))
        TRY(change_variant(self, &settings));
    TRY(rules_start(rules, values, &self->start));
    if (!settings.count || !rules->parameter_count || self->variant->first_start.count)
        return ZM_OK;
    Value parameters = value_list(values, rules->parameter_count);
    return value_copy(rules->context, &parameters, &self->variant->first_start);
}

zm_status rules_game_begin(RulesGame *self, const Value *values, State *out) {
    TRY(list_start(self, values));
    *out = move_list_state(&self->start, 0);
    return ZM_OK;
}

/* The corner of the ranges may be no position of theirs, so the rules are free to refuse it. */
zm_status rules_game_prepare(Game *game, const Scope *scope) {
    RulesGame *self = (RulesGame *)game;
    self->corner.count = 0;
    if (!self->rules->ops.unmoves)
        return ZM_OK;
    Value values[MAX_PARAMETERS + 1];
    for (size_t i = 0; i < game->parameter_count; i++) {
        bool varies = i < self->rules->parameter_count && scope->first[i].kind == VALUE_INTEGER;
        values[i] = varies ? value_integer(scope->spans[i].high) : scope->first[i];
    }
    State start;
    zm_status status = rules_game_begin(self, values, &start);
    if (status != ZM_OK)
        return status == ZM_BAD_INPUT ? ZM_OK : status;
    return int_list_add(game->context, &self->corner, start.first + 1, record_count(start.first));
}

zm_status rules_game_evaluate(Solver *solver, State state, Wide points, bool with_plies,
                              RankedEvaluation *out) {
    *out = (RankedEvaluation){.evaluation.known = true};
    Evaluation *evaluation = &out->evaluation;
    if (solver->rules->scored) {
        int64_t score;
        TRY(solver_score(solver, state, &score));
        evaluation->has_score = true;
        evaluation->score = points + (state.turn ? -(Wide)score : score);
        evaluation->winner = winner_of_score(evaluation->score);
        return ZM_OK;
    }
    RankedOutcome outcome;
    TRY((with_plies ? solver_plies : solver_outcome)(solver, state, &outcome));
    evaluation->winner = winner_of(outcome.result, state.turn);
    evaluation->has_plies =
        with_plies && outcome.result != RESULT_DRAW && outcome.rank != RANK_ENDLESS;
    evaluation->plies = out->rank = outcome.rank;
    return ZM_OK;
}

/* A move changes one part's term of the xor, so the other parts need no second look. */
static zm_status find_nim_after(Solver *solver, LegalMoves *legal, size_t index, int64_t *out) {
    int64_t before, after;
    if (legal->nim == NIM_UNKNOWN) {
        TRY(solver_nim(solver, legal->state, &before));
        legal->nim = before;
    }
    if (legal->nim == NO_NIM)
        return ZM_NO;
    Step step = legal_moves_step(legal, index);
    const int64_t *part = legal->state.first + legal->entries[index].part_offset;
    TRY(solver_nim(solver, (State){part, record_after(part), 0}, &before));
    TRY(solver_nim(solver, (State){step.first, step.end, 0}, &after));
    *out = legal->nim ^ before ^ after;
    return after == NO_NIM || step.again ? ZM_NO : ZM_OK;
}

zm_status rules_game_evaluate_after(Solver *solver, LegalMoves *legal, size_t index, Wide points,
                                    bool with_plies, RankedEvaluation *out) {
    if (index % MOVES_PER_POLL == MOVES_PER_POLL - 1)
        TRY(context_poll(legal->rules->context));
    int64_t nim = 0;
    zm_status status =
        legal->is_sum && !with_plies ? find_nim_after(solver, legal, index, &nim) : ZM_NO;
    if (status != ZM_NO) {
        Winner winner = winner_of(nim ? RESULT_WIN : RESULT_LOSS, !legal->state.turn);
        *out = (RankedEvaluation){.evaluation = {.known = true, .winner = winner}};
        return status;
    }
    State after;
    TRY(legal_moves_after(legal, index, &after));
    /* No check: what is known already must be found under any limit. */
    solver->effort.work += legal->is_sum ? move_list_size(&legal->after) / 2 : 0;
    points += points_of(legal_moves_step(legal, index), legal->state.turn);
    return rules_game_evaluate(solver, after, points, with_plies, out);
}

zm_status rules_game_count_wins(RulesGame *self, int64_t *out) {
    Solver *solver = self->variant->solver;
    *out = 0;
    for (size_t i = 0; i < self->legal.count; i++) {
        RankedEvaluation after;
        TRY(effort_spend(&solver->effort, 0));
        TRY(rules_game_evaluate_after(solver, &self->legal, i, 0, false, &after));
        *out += after.evaluation.winner == WINNER_FIRST;
    }
    return ZM_OK;
}

/* Sets the field if it has a value. Sets the winner too, and `*settled`, if that comes with it. */
static zm_status find_field(RulesGame *self, State start, Field field, Answer *answer,
                            bool *settled) {
    Solver *solver = self->variant->solver;
    int64_t number = 0;
    if (field == FIELD_WINS) {
        TRY(legal_moves_list(&self->legal, &solver->effort, start, false));
        TRY(rules_game_count_wins(self, &number));
        answer_set(answer, field, number);
    } else if (field == FIELD_NIM) {
        TRY(solver_nim(solver, start, &number));
        if (number != NO_NIM) {
            answer_set(answer, field, number);
            answer->winner = number ? WINNER_FIRST : WINNER_SECOND;
            *settled = true;
        }
    } else {
        RankedEvaluation ranked;
        TRY(rules_game_evaluate(solver, start, 0, true, &ranked));
        if (ranked.evaluation.has_score)
            answer_set(answer, FIELD_SCORE, ranked.evaluation.score);
        if (ranked.evaluation.has_plies)
            answer_set(answer, FIELD_PLIES, ranked.evaluation.plies);
        answer->winner = ranked.evaluation.winner;
        *settled = true;
    }
    return ZM_OK;
}

/* A count may do little more than this for each row, so one part goes straight to its search. */
ALWAYS_INLINE zm_status search_winner(RulesGame *self, Winner *out) {
    Solver *solver = self->variant->solver;
    const int64_t *first = self->start.records;
    Cell cell = 0;
    zm_status status = ZM_NO;
    if (!solver->whole && record_after(first) == self->start.next)
        status = solver_cell(solver, GOAL_OUTCOME, record_position(first, 0), &cell);
    RankedOutcome outcome = cell_outcome(cell);
    if (status == ZM_NO)
        status = solver_outcome(solver, move_list_state(&self->start, 0), &outcome);
    *out = winner_of(outcome.result, 0);
    return status;
}

/* Sieving from one position costs about its largest item, and a plain search may need far less. So
 * with large items that goes first, until it has cost a few sievings. ZM_NO if it is not enough. */
static zm_status search_without_sieve(RulesGame *self, Winner *out) {
    enum { LARGE_ITEM = 4096, SIEVINGS = 8 };
    Effort *effort = &self->variant->solver->effort;
    int64_t largest = position_largest(record_position(self->start.records, 0));
    int64_t corner = position_largest(int_list_position(&self->corner, 0));
    largest = corner > largest ? corner : largest;
    uint64_t allowance = largest < INT64_MAX / SIEVINGS ? (uint64_t)largest * SIEVINGS : INT64_MAX;
    if (largest < LARGE_ITEM || effort->work >= allowance)
        return ZM_NO;
    effort_limit(effort, allowance - effort->work);
    zm_status status = search_winner(self, out);
    effort_unlimit(effort);
    return status;
}

static zm_status find_winner(RulesGame *self, Winner *out) {
    Solver *solver = self->variant->solver;
    if (solver->may_sieve && !solver->searches[GOAL_OUTCOME].sieve.won) {
        zm_status status = search_without_sieve(self, out);
        if (status != ZM_NO)
            return status;
        if (self->corner.count)
            TRY(solver_expect(solver, int_list_position(&self->corner, 0)));
    }
    if (solver->may_sieve)
        TRY(solver_expect(solver, record_position(self->start.records, 0)));
    return search_winner(self, out);
}

zm_status rules_game_solve(Game *game, const Value *values, FieldSet wanted, Answer *out) {
    static const Field costly[] = {FIELD_NIM, FIELD_PLIES, FIELD_SCORE, FIELD_WINS};
    RulesGame *self = (RulesGame *)game;
    TRY(list_start(self, values));
    answer_begin(out, WINNER_DRAW, METHOD_SEARCH);
    bool settled = false;
    wanted = (wanted & game->offered) | (game->usual & FIELD_BIT(FIELD_SCORE));
    for (size_t i = 0; wanted >= FIELD_BIT(FIELD_NIM) && i < COUNT_OF(costly); i++)
        if (wanted & FIELD_BIT(costly[i]))
            TRY(find_field(self, move_list_state(&self->start, 0), costly[i], out, &settled));
    if (!settled)
        TRY(find_winner(self, &out->winner));
    self->rows++;
    if (!(self->rows & (self->rows - 1))) /* ever more rarely, so that it costs nothing */
        TRY(steady_check(self->rules, record_position(self->start.records, 0)));
    self->basis.known = false;
    const Variant *variant = self->variant;
    if (!variant->audit)
        return ZM_OK;
    return audit_from(variant->audit, variant->solver, move_list_state(&self->start, 0),
                      int_list_position(&self->corner, 0), &self->audited);
}

zm_status rules_game_enrich(Game *game, const Value *values, Answer *answer) {
    static const Field bonuses[] = {FIELD_WINS, FIELD_NIM, FIELD_PLIES};
    RulesGame *self = (RulesGame *)game;
    State start;
    TRY(rules_game_begin(self, values, &start));
    TRY(rules_game_note_basis(self, start));
    Effort *effort = &self->variant->solver->effort;
    uint64_t allowance = FREE_WORK + effort->work / WORK_SHARE;
    for (size_t i = 0; i < COUNT_OF(bonuses); i++) {
        bool settled;
        if (!(game->offered & FIELD_BIT(bonuses[i])) || answer_has(answer, bonuses[i]))
            continue;
        extra_begin(game->context);
        effort_limit(effort, allowance);
        zm_status status = find_field(self, start, bonuses[i], answer, &settled);
        effort_unlimit(effort);
        TRY(extra_end(game->context, status, field_name(bonuses[i]), "--fields asks for it"));
    }
    return ZM_OK;
}
