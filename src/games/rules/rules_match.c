/* A match of a rules file. Play counts as endless at the limit on moves or, if there is none, when
 * a position occurs for the third time. A side that can force an end never lets one repeat. */
#include "games/rules/rules_match.h"

#include "base/escape.h"
#include "store/position_keys.h"

enum { LONG_MATCH = 1000, SHOWN_MOVES = 6, LONGEST_GLOSS = 48, WORK_OF_A_NAME = 16 };

static uint64_t *visits_of(RulesMatch *self) {
    return key_table_cell(&self->visits[self->visit % 2], self->visit / 2);
}

static Cutoff find_cutoff(const RulesMatch *self) {
    if (self->move_limit < 0)
        return self->match.visits >= ENDLESS_VISITS ? CUTOFF_REPETITION : CUTOFF_NONE;
    return (int64_t)self->ply_count / 2 >= self->move_limit ? CUTOFF_LIMIT : CUTOFF_NONE;
}

static zm_status list_moves(RulesMatch *self) {
    self->named = self->evaluated = false;
    TRY(legal_moves_list(&self->legal, self->solver, rules_match_state(self), true));
    self->match.visits = *visits_of(self);
    self->match.cutoff = self->legal.count ? find_cutoff(self) : CUTOFF_NONE;
    self->match.over = self->match.cutoff || !self->legal.count;
    return ZM_OK;
}

/* Both ends of the line protocol count the visits, so the count must not depend on what the solver
 * has met. A single part is therefore its own key, as solver_position changes after the first sum.
 */
static zm_status enter_position(RulesMatch *self) {
    State state = rules_match_state(self);
    bool table = state_is_sum(state);
    Position position = record_position(state.first, 0);
    if (table)
        TRY(solver_position(self->solver, state, &position));
    position.turn = (int)self->match.turn;
    TRY(key_table_add(&self->visits[table], position, &self->visit));
    self->visit = self->visit * 2 + table;
    self->has_repeated |= ++*visits_of(self) > 1;
    self->is_dawdling |= self->has_repeated || self->ply_count > LONG_MATCH;
    return list_moves(self);
}

static zm_status name_moves(RulesMatch *self) {
    if (self->named)
        return ZM_OK;
    TRY(move_names_build(&self->names, &self->legal));
    self->effort->work += WORK_OF_A_NAME * self->legal.count;
    self->named = true;
    return ZM_OK;
}

static Evaluation evaluate_endless(const RulesMatch *self) {
    if (self->rules->scored && self->rules->endless == RESULT_DRAW)
        return (Evaluation){.known = true,
                            .winner = winner_of_score(self->points),
                            .has_score = true,
                            .score = self->points};
    Result result = result_for_mover(self->rules->endless, rules_match_state(self).turn);
    return (Evaluation){.known = true, .winner = winner_of(result, self->match.turn)};
}

static zm_status evaluate(Match *match, Evaluation *out) {
    RulesMatch *self = (RulesMatch *)match;
    if (!match->cutoff)
        TRY(rules_match_evaluate_present(self));
    *out = match->cutoff ? evaluate_endless(self) : self->present.evaluation;
    return ZM_OK;
}

static void identify_state(const RulesMatch *self, State state, size_t plies, Identity *out) {
    bool has_limit = self->move_limit >= 0 && self->move_limit != NO_MOVE_LIMIT;
    size_t head = (has_limit ? 2 * plies : 0) + (size_t)state.turn;
    text_add_bytes(&out->key, &head, sizeof head);
    text_add_bytes(&out->key, state.first, (size_t)(state.end - state.first) * sizeof *state.first);
    out->covered = (UINT64_C(1) << self->rules->parameter_count) - 1;
}

static void identify(Match *match, Identity *out) {
    const RulesMatch *self = (RulesMatch *)match;
    identify_state(self, rules_match_state(self), self->ply_count, out);
    out->points = self->points;
    out->endless = evaluate_endless(self);
}

static zm_status identify_after(Match *match, const char *move, Identity *out) {
    RulesMatch *self = (RulesMatch *)match;
    size_t index;
    State after;
    TRY(name_moves(self));
    TRY(move_names_find(&self->names, move, &index));
    TRY(legal_moves_after(&self->legal, index, &after));
    identify_state(self, after, self->ply_count + 1, out);
    out->points = self->points + points_of(legal_moves_step(&self->legal, index), match->turn);
    return ZM_OK;
}

/* A file that has `show` may hold its positions in a form that is not for people. */
static zm_status write_gloss(RulesMatch *self, size_t index) {
    Step step = legal_moves_step(&self->legal, index);
    Text *gloss = &self->gloss;
    text_cut(gloss, 0);
    if (step.name && !self->rules->ops.show) {
        text_add(gloss, "leaves ");
        write_parts(self->rules, step.first, step.end, gloss);
        text_cut(gloss, gloss->length > LONGEST_GLOSS ? 0 : gloss->length);
    }
    if (step.gain)
        text_format(gloss, "%sscores %s", gloss->length ? ", " : "", wide_text(step.gain).text);
    if (step.again)
        text_format(gloss, "%smoves again", gloss->length ? ", " : "");
    return text_status(gloss);
}

static zm_status moves(Match *match, MoveFilter filter, MoveVisitor *visit, void *user) {
    RulesMatch *self = (RulesMatch *)match;
    TRY(rules_match_evaluate_present(self));
    TRY(name_moves(self));
    size_t lead = NO_MOVE;
    match->more_are_costly = false;
    if (filter == MOVES_WINNING && self->present.evaluation.winner != match->turn)
        return ZM_OK;
    if (filter == MOVES_WINNING)
        TRY(rules_match_find_lead(self, &lead));
    match->more_are_costly = lead != NO_MOVE;
    for (size_t place = 0; place < self->legal.count; place++) {
        size_t i = lead == NO_MOVE || place > lead ? place : place ? place - 1 : lead;
        RankedEvaluation after;
        TRY(rules_match_evaluate_listed(self, i, filter, &after));
        if (filter == MOVES_WINNING && after.evaluation.winner != match->turn)
            continue;
        TRY(write_gloss(self, i));
        Move move = {move_names_at(&self->names, i), text_string(&self->gloss), after.evaluation};
        if (!visit(user, &move))
            break;
    }
    return ZM_OK;
}

static zm_status write_move(RulesMatch *self, size_t index, Text *out) {
    TRY(name_moves(self));
    text_add(out, move_names_at(&self->names, index));
    return text_status(out);
}

static zm_status best(Match *match, Text *move) {
    size_t index = 0;
    TRY(rules_match_choose((RulesMatch *)match, &index));
    return write_move((RulesMatch *)match, index, move);
}

static zm_status vary(Match *match, Random *random, Text *move) {
    RulesMatch *self = (RulesMatch *)match;
    return write_move(self, (size_t)random_below(random, self->legal.count), move);
}

/* Rules have no grammar of moves, so a text is well formed if it has the form of a legal move. */
static void refuse_move(RulesMatch *self, const char *move) {
    Context *context = self->match.context;
    size_t count = self->legal.count;
    self->match.malformed = true;
    for (size_t i = 0; i < count && self->match.malformed; i++)
        self->match.malformed = !move_names_alike(move, move_names_at(&self->names, i));
    context_say(context, "there is no such move: the legal %s", count == 1 ? "one is" : "ones are");
    for (size_t i = 0; i < count && i < SHOWN_MOVES; i++) {
        const char *name = move_names_at(&self->names, i);
        context_amend(context, "%s%s '%s'", context->error.message, i ? "," : "",
                      excerpt(name, strlen(name)).text);
    }
    if (count > SHOWN_MOVES)
        context_amend(context, "%s and %zu more", context->error.message, count - SHOWN_MOVES);
}

static void swap_lists(MoveList *a, MoveList *b) {
    MoveList held = *a;
    *a = *b;
    *b = held;
}

static zm_status play(Match *match, const char *move, bool *legal) {
    RulesMatch *self = (RulesMatch *)match;
    size_t index;
    TRY(name_moves(self));
    TRY(move_names_find(&self->names, move, &index));
    *legal = index != NO_MOVE;
    if (!*legal) {
        refuse_move(self, move);
        return ZM_OK;
    }
    State after;
    Step step = legal_moves_step(&self->legal, index);
    Ply ply = {self->legal.entries[index].part_offset,
               step.parts,
               move_list_size(&self->saved),
               match->turn,
               self->points,
               self->visit};
    const int64_t *part = self->parts.records + ply.offset;
    TRY(memory_grow(match->context, &self->plies, &self->ply_room, self->ply_count + 1,
                    sizeof ply));
    TRY(legal_moves_after(&self->legal, index, &after));
    TRY(move_list_append(&self->saved, part, record_after(part)));
    self->plies[self->ply_count++] = ply;
    self->points += points_of(step, ply.turn);
    match->turn = (Winner)(after.turn ^ self->first_turn);
    swap_lists(&self->parts, &self->legal.after);
    return enter_position(self);
}

static zm_status undo(Match *match) {
    RulesMatch *self = (RulesMatch *)match;
    assert(self->ply_count);
    Ply ply = self->plies[self->ply_count - 1];
    const int64_t *first = self->parts.records + ply.offset, *rest = first;
    for (size_t i = 0; i < ply.parts; i++)
        rest = record_after(rest);
    move_list_clear(&self->rebuilt);
    TRY(move_list_append(&self->rebuilt, self->parts.records, first));
    TRY(move_list_append(&self->rebuilt, self->saved.records + ply.saved, self->saved.next));
    TRY(move_list_append(&self->rebuilt, rest, self->parts.next));
    swap_lists(&self->parts, &self->rebuilt);
    self->saved.next = self->saved.records + ply.saved;
    --*visits_of(self);
    self->ply_count--;
    self->visit = ply.visit;
    self->points = ply.points;
    match->turn = ply.turn;
    return list_moves(self);
}

/* Pictures of several lines stand below each other, and short parts side by side. */
static zm_status write_position(RulesMatch *self, Text *out) {
    Rules *rules = self->rules;
    State state = rules_match_state(self);
    size_t number = 0;
    for (const int64_t *record = state.first; record < state.end; record = record_after(record)) {
        if (state_is_sum(state))
            text_format(out, "%s%zu: ", !number || out->bytes[out->length - 1] == '\n' ? "" : "   ",
                        number + 1);
        number++;
        if (rules->ops.show)
            TRY(rules->ops.show(rules, record_position(record, rules->partisan ? state.turn : 0),
                                out));
        else
            write_parts(rules, record, record_after(record), out);
        TRY(text_status(out));
    }
    text_add(out, out->length && out->bytes[out->length - 1] == '\n' ? "" : "\n");
    return text_status(out);
}

static zm_status draw(Match *match, Text *out) {
    RulesMatch *self = (RulesMatch *)match;
    text_cut(&self->gloss, 0);
    TRY(write_position(self, &self->gloss));
    escape_terminal(out, self->gloss.bytes, true);
    if (self->rules->scored)
        text_format(out, "The first player's points minus the second's: %s\n",
                    wide_text(self->points).text);
    if (match->cutoff)
        text_add(out, match->cutoff == CUTOFF_REPETITION
                          ? "The position has occurred three times, so play counts as endless.\n"
                          : "The limit on moves is reached, so play counts as endless.\n");
    return text_status(out);
}

static void close_match(Match *match) {
    RulesMatch *self = (RulesMatch *)match;
    move_list_free(&self->parts);
    move_list_free(&self->saved);
    move_list_free(&self->rebuilt);
    key_table_free(&self->visits[0]);
    key_table_free(&self->visits[1]);
    legal_moves_free(&self->legal);
    move_names_free(&self->names);
    text_free(&self->gloss);
    text_free(&self->form);
    memory_free(match->context, self->plies);
}

static zm_status write_form(RulesMatch *self, State start) {
    bool has_names = self->legal.count && legal_moves_step(&self->legal, 0).name;
    text_add(&self->form, has_names             ? "typed by its name"
                          : state_is_sum(start) ? "a part's number, and what the move leaves of it"
                                                : "the position that the move leaves");
    if (self->legal.count) {
        text_add(&self->form, ", such as ");
        TRY(name_moves(self));
        const char *name = move_names_at(&self->names, 0);
        text_add(&self->form, excerpt(name, strlen(name)).text);
    }
    self->match.move_form = self->form.bytes;
    return text_status(&self->form);
}

static zm_status open_match(Match *match, Game *game, const Value *values, int64_t move_limit) {
    RulesMatch *self = (RulesMatch *)match;
    RulesGame *owner = (RulesGame *)game;
    Context *context = game->context;
    Answer answer;
    TRY(rules_game_solve(game, values, 0, &answer));
    self->rules = owner->rules;
    self->solver = owner->variant->solver;
    self->effort = solver_effort(self->solver);
    self->move_limit = move_limit;
    self->first_turn = owner->first_turn;
    self->plies_failures = &owner->variant->plies_failures;
    self->parts.context = self->saved.context = self->rebuilt.context = context;
    self->visits[0].context = self->visits[1].context = context;
    self->gloss = self->form = text_new(context);
    legal_moves_init(&self->legal, context);
    move_names_init(&self->names, context);
    State start = rules_game_start(owner);
    TRY(move_list_append(&self->parts, start.first, start.end));
    TRY(enter_position(self));
    return write_form(self, start);
}

const MatchOps rules_game_match = {
    sizeof(RulesMatch), open_match,    close_match, evaluate, moves, best, vary, play, undo, draw,
    identify,           identify_after};
