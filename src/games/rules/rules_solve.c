/* The fields of a rules file's positions. */
#include "base/extra.h"
#include "games/rules/rules_game.h"
#include "rules/steady.h"

/* What a field that nobody asked for may cost: this much work, and a share of the answer's. */
enum { FREE_WORK = 1 << 19, WORK_SHARE = 16, MOVES_PER_POLL = 1024 };

static void drop_last_study(RulesGame *self) {
    Study *study = &self->studies[--self->study_count];
    self->dropped_positions += study->solver ? study->solver->effort.positions : 0;
    audit_free(study->audit);
    solver_free(study->solver);
    value_free(self->game.context, &study->settings);
    value_free(self->game.context, &study->first_start);
    *study = (Study){0};
    self->study = NULL;
}

void rules_game_forget(RulesGame *self) {
    while (self->study_count)
        drop_last_study(self);
}

static zm_status open_study(RulesGame *self, Study *study, const Value *settings) {
    Rules *rules = self->rules;
    TRY(value_copy(rules->context, settings, &study->settings));
    TRY(solver_new(rules, false, &study->solver));
    if (self->audit && (rules->ops.key || rules->ops.unmoves))
        TRY(audit_new(rules, &study->audit));
    return ZM_OK;
}

static zm_status find_study(RulesGame *self, const Value *settings, Study **out) {
    const Context *context = self->game.context;
    for (*out = self->studies; *out < self->studies + self->study_count; ++*out)
        if (value_equal(&(*out)->settings, settings))
            return ZM_OK;
    while (
        self->study_count == MAX_STUDIES ||
        (self->study_count && memory_available(context) < context->budget->memory_limit / 16 * 15))
        drop_last_study(self);
    *out = &self->studies[self->study_count++];
    zm_status status = open_study(self, *out, settings);
    if (status != ZM_OK)
        drop_last_study(self);
    return status;
}

static zm_status change_study(RulesGame *self, const Value *settings) {
    static const Value none = {.kind = VALUE_NONE};
    Study *study;
    self->study = NULL;
    TRY(find_study(self, settings, &study));
    TRY(self->rules->ops.configure(self->rules, settings->count ? study->settings.items : &none));
    /* The rules are fresh and the memo is not. They must have seen a start that the memo has, to
     * notice one that changes them. */
    if (study->first_start.count)
        TRY(rules_start(self->rules, study->first_start.items, &self->start));
    self->study = study;
    return ZM_OK;
}

static zm_status list_start(RulesGame *self, const Value *values) {
    Rules *rules = self->rules;
    Value settings = value_list(values + rules->parameter_count, rules->setting_count);
    if (!self->study || (settings.count && !value_equal(&self->study->settings, &settings)))
        TRY(change_study(self, &settings));
    TRY(rules_start(rules, values, &self->start));
    if (!settings.count || !rules->parameter_count || self->study->first_start.count)
        return ZM_OK;
    Value parameters = value_list(values, rules->parameter_count);
    return value_copy(rules->context, &parameters, &self->study->first_start);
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
    return words_add(game->context, &self->corner, start.first + 1, record_count(start.first));
}

zm_status rules_game_prospect(Solver *solver, State state, Wide points, bool with_plies,
                              Prospect *out) {
    *out = (Prospect){.evaluation.known = true};
    Evaluation *evaluation = &out->evaluation;
    if (solver->rules->scored) {
        int64_t score;
        TRY(solver_score(solver, state, &score));
        evaluation->has_score = true;
        evaluation->score = points + (state.turn ? -(Wide)score : score);
        evaluation->winner = winner_of_score(evaluation->score);
        return ZM_OK;
    }
    Standing standing;
    TRY((with_plies ? solver_plies : solver_outcome)(solver, state, &standing));
    evaluation->winner = winner_of(standing.result, state.turn);
    evaluation->has_plies =
        with_plies && standing.result != RESULT_DRAW && standing.rank != RANK_ENDLESS;
    evaluation->plies = out->rank = standing.rank;
    return ZM_OK;
}

/* A move changes one part's term of the xor, so the other parts need no second look. */
static zm_status find_nim_after(Solver *solver, Menu *menu, size_t index, int64_t *out) {
    int64_t before, after;
    if (menu->nim == NIM_UNKNOWN) {
        TRY(solver_nim(solver, menu->state, &before));
        menu->nim = before;
    }
    if (menu->nim == NO_NIM)
        return ZM_NO;
    Step step = menu_step(menu, index);
    const int64_t *part = menu->state.first + menu->entries[index].part_offset;
    TRY(solver_nim(solver, (State){part, record_after(part), 0}, &before));
    TRY(solver_nim(solver, (State){step.first, step.end, 0}, &after));
    *out = menu->nim ^ before ^ after;
    return after == NO_NIM || step.again ? ZM_NO : ZM_OK;
}

zm_status rules_game_prospect_after(Solver *solver, Menu *menu, size_t index, Wide points,
                                    bool with_plies, Prospect *out) {
    if (index % MOVES_PER_POLL == MOVES_PER_POLL - 1)
        TRY(context_poll(menu->rules->context));
    int64_t nim = 0;
    zm_status status =
        menu->is_sum && !with_plies ? find_nim_after(solver, menu, index, &nim) : ZM_NO;
    if (status != ZM_NO) {
        Winner winner = winner_of(nim ? RESULT_WIN : RESULT_LOSS, !menu->state.turn);
        *out = (Prospect){.evaluation = {.known = true, .winner = winner}};
        return status;
    }
    State after;
    TRY(menu_after(menu, index, &after));
    /* No check: what is known already must be found under any limit. */
    solver->effort.work += menu->is_sum ? move_list_size(&menu->after) / 2 : 0;
    points += points_of(menu_step(menu, index), menu->state.turn);
    return rules_game_prospect(solver, after, points, with_plies, out);
}

zm_status rules_game_count_wins(RulesGame *self, int64_t *out) {
    Solver *solver = self->study->solver;
    *out = 0;
    for (size_t i = 0; i < self->menu.count; i++) {
        Prospect after;
        TRY(effort_spend(&solver->effort, 0));
        TRY(rules_game_prospect_after(solver, &self->menu, i, 0, false, &after));
        *out += after.evaluation.winner == WINNER_FIRST;
    }
    return ZM_OK;
}

/* Sets the field if it has a value. Sets the winner too, and `*settled`, if that comes with it. */
static zm_status find_field(RulesGame *self, State start, Field field, Answer *answer,
                            bool *settled) {
    Solver *solver = self->study->solver;
    int64_t number = 0;
    if (field == FIELD_WINS) {
        TRY(menu_list(&self->menu, &solver->effort, start, false));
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
        Prospect prospect;
        TRY(rules_game_prospect(solver, start, 0, true, &prospect));
        if (prospect.evaluation.has_score)
            answer_set(answer, FIELD_SCORE, prospect.evaluation.score);
        if (prospect.evaluation.has_plies)
            answer_set(answer, FIELD_PLIES, prospect.evaluation.plies);
        answer->winner = prospect.evaluation.winner;
        *settled = true;
    }
    return ZM_OK;
}

/* A count may do little more than this for each row, so one part goes straight to its search. */
ALWAYS_INLINE zm_status search_winner(RulesGame *self, Winner *out) {
    Solver *solver = self->study->solver;
    const int64_t *first = self->start.records;
    Cell cell = 0;
    zm_status status = ZM_NO;
    if (!solver->whole && record_after(first) == self->start.next)
        status = solver_cell(solver, GOAL_OUTCOME, record_position(first, 0), &cell);
    Standing standing = cell_standing(cell);
    if (status == ZM_NO)
        status = solver_outcome(solver, move_list_state(&self->start, 0), &standing);
    *out = winner_of(standing.result, 0);
    return status;
}

/* Sieving from one position costs about its largest item, and a plain search may need far less. So
 * with large items that goes first, until it has cost a few sievings. ZM_NO if it is not enough. */
static zm_status search_without_sieve(RulesGame *self, Winner *out) {
    enum { LARGE_ITEM = 4096, SIEVINGS = 8 };
    Effort *effort = &self->study->solver->effort;
    int64_t largest = position_largest(record_position(self->start.records, 0));
    int64_t corner = position_largest(words_position(&self->corner, 0));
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
    Solver *solver = self->study->solver;
    if (solver->may_sieve && !solver->searches[GOAL_OUTCOME].sieve.won) {
        zm_status status = search_without_sieve(self, out);
        if (status != ZM_NO)
            return status;
        if (self->corner.count)
            TRY(solver_expect(solver, words_position(&self->corner, 0)));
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
    const Study *study = self->study;
    if (!study->audit)
        return ZM_OK;
    return audit_from(study->audit, study->solver, move_list_state(&self->start, 0),
                      words_position(&self->corner, 0), &self->audited);
}

zm_status rules_game_enrich(Game *game, const Value *values, Answer *answer) {
    static const Field bonuses[] = {FIELD_WINS, FIELD_NIM, FIELD_PLIES};
    RulesGame *self = (RulesGame *)game;
    State start;
    TRY(rules_game_begin(self, values, &start));
    TRY(rules_game_note_basis(self, start));
    Effort *effort = &self->study->solver->effort;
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
