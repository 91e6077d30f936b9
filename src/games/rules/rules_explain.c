/* What `solve` says about a rules file's position. */
#include "base/extra.h"
#include "games/rules/rules_game.h"

#include <inttypes.h>

/* What listing the winning moves may cost unasked: this much work, and some times the answer's. */
enum { LISTING_WORK = 1 << 20, FREE_WORK = 1 << 24, WORK_FACTOR = 8, SHOWN_PARTS = 12 };

zm_status rules_game_note_basis(RulesGame *self, State start) {
    Solver *solver = self->variant->solver;
    if (self->basis.known)
        return ZM_OK;
    int64_t nim = NO_NIM;
    effort_limit(&solver->effort, 0);
    zm_status status = solver_nim(solver, start, &nim);
    effort_unlimit(&solver->effort);
    TRY(status == ZM_NO ? ZM_OK : status);
    Goal goal = solver->searches[GOAL_OUTCOME].finished ? GOAL_OUTCOME : GOAL_PLIES;
    goal = self->rules->scored ? GOAL_SCORE : nim != NO_NIM ? GOAL_NIM : goal;
    const Search *search = &solver->searches[goal];
    bool cyclic = solver->cyclic[goal];
    self->basis = (Basis){.known = true,
                          .cyclic = cyclic,
                          .has_sums = solver->whole || search->met_sum || state_is_sum(start),
                          .keyed = search->keyed && !cyclic,
                          .sieved = search->sieve.won,
                          .goal = goal,
                          .positions = cyclic ? solver->analysed : search->finished};
    return ZM_OK;
}

static void write_basis(const Basis *basis, bool audited, Text *out) {
    const char *method = basis->goal == GOAL_SCORE ? "minimax over"
                         : basis->goal == GOAL_NIM ? "the nim values of"
                         : basis->cyclic           ? "retrograde analysis of"
                                                   : "a search of";
    text_format(out, "%s %" PRIu64 " position%s", method, basis->positions,
                basis->positions == 1 ? "" : "s");
    text_add(out, basis->cyclic ? ", as play can repeat" : "");
    if (basis->has_sums)
        text_add(out, basis->goal == GOAL_NIM
                          ? ", combined by xor"
                          : ", with each sum as one position, as xor does not hold");
    if ((basis->keyed || basis->sieved) && !audited)
        text_format(out, ", relying on the file's %s, which --audit tests",
                    !basis->sieved ? "key"
                    : basis->keyed ? "key and unmoves"
                                   : "unmoves");
}

static zm_status write_xor(const RulesGame *self, State start, Text *out) {
    int64_t nim;
    TRY(solver_nim(self->variant->solver, start, &nim));
    text_add(out, "The parts have the nim values ");
    size_t shown = 0;
    for (const int64_t *record = start.first; record < start.end; record = record_after(record)) {
        text_add(out, shown ? ", " : "");
        if (shown++ == SHOWN_PARTS) {
            text_add(out, "...");
            break;
        }
        int64_t value;
        TRY(solver_nim(self->variant->solver, (State){record, record_after(record), 0}, &value));
        text_add_number(out, value);
    }
    text_format(out, ", whose xor is %s. ", wide_text(nim).text);
    return ZM_OK;
}

static zm_status write_result(const RulesGame *self, State start, const Answer *answer, Text *out) {
    RankedOutcome outcome = {0};
    if (self->basis.cyclic)
        TRY(solver_plies(self->variant->solver, start, &outcome));
    if (self->rules->scored)
        text_add(out, "Each side plays for the widest margin of points.");
    else if (answer->winner == WINNER_DRAW)
        text_add(out, "Neither side can force a win.");
    else if (self->basis.goal == GOAL_NIM)
        text_add(out, "The winner always moves to a position whose nim value is 0.");
    else if (outcome.rank == RANK_ENDLESS)
        text_add(out, "The winner cannot force an end, but endless play wins.");
    else if (answer->winner == WINNER_SECOND)
        text_add(out, "Every first move loses.");
    return ZM_OK;
}

static void write_notation(const LegalMoves *legal, Text *out) {
    if (!legal->count || legal_moves_step(legal, 0).name)
        return;
    text_add(out, out->length ? " " : "");
    text_add(out,
             state_is_sum(legal->state)
                 ? "A move is written as the number of a part, and what it leaves of that part."
                 : "A move is written as the position that it leaves.");
}

/* Decides which moves `solve` shows unasked. If `*listed`, the legal has the start's, with names.
 */
static zm_status afford_moves(RulesGame *self, State start, bool *listed) {
    Effort *effort = &self->variant->solver->effort;
    uint64_t work = effort->work;
    int64_t wins;
    extra_begin(self->game.context);
    effort_limit(effort, LISTING_WORK + work);
    zm_status status = legal_moves_list(&self->legal, effort, start, true);
    self->game.shows_line = *listed = status == ZM_OK;
    effort_limit(effort, FREE_WORK + WORK_FACTOR * work);
    if (status == ZM_OK)
        status = rules_game_count_wins(self, &wins);
    effort_unlimit(effort);
    self->game.lists_moves = status == ZM_OK;
    return extra_end(self->game.context, status, "the list of moves", "--moves N asks for it");
}

zm_status rules_game_explain(Game *game, const Value *values, const Answer *answer, Text *how,
                             Text *basis) {
    RulesGame *self = (RulesGame *)game;
    State start;
    TRY(rules_game_begin(self, values, &start));
    TRY(rules_game_note_basis(self, start));
    write_basis(&self->basis, self->audit, basis);
    if (state_is_sum(start) && self->basis.goal == GOAL_NIM)
        TRY(write_xor(self, start, how));

    bool listed = false;
    TRY(afford_moves(self, start, &listed));
    if (listed && !self->legal.count)
        text_add(how, "The game is over before the first move.");
    else
        TRY(write_result(self, start, answer, how));
    if (!game->lists_moves && answer->winner == WINNER_FIRST)
        text_format(how, "%sFinding the winning moves takes far longer: --moves N lists them.",
                    how->length ? " " : "");
    if (listed)
        write_notation(&self->legal, how);
    return ZM_OK;
}
