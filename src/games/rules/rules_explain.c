/* What `solve` says about a rules file's position. */
#include "base/escape.h"
#include "games/rules/rules_game.h"

#include <inttypes.h>

static void write_reliance(const char *const hints[2], Text *out) {
    if (hints[0] || hints[1])
        text_format(out, ", relying on the file's %s%s%s, which --audit tests",
                    hints[0] ? hints[0] : "", hints[0] && hints[1] ? " and " : "",
                    hints[1] ? hints[1] : "");
}

static void write_basis(const Rules *rules, const Findings *findings, bool audited, Text *out) {
    const Basis *basis = &findings->basis;
    bool has_forms = basis->goal == GOAL_NIM && rules->partisan;
    const char *method = basis->cyclic               ? "retrograde analysis of"
                         : basis->pruned             ? "an alpha-beta search of"
                         : basis->goal == GOAL_SCORE ? "minimax over"
                         : has_forms                 ? "the canonical forms of"
                         : basis->goal == GOAL_NIM   ? "the nim values of"
                                                     : "a search of";
    if (basis->is_long)
        text_add(out, "a long search");
    else
        text_format(out, "%s %" PRIu64 " position%s", method, basis->positions,
                    basis->positions == 1 ? "" : "s");
    text_add(out, basis->cyclic ? ", as play can repeat" : "");
    if (basis->has_sums || findings->is_sum)
        text_add(out, has_forms ? ", added for each sum"
                      : basis->goal == GOAL_NIM
                          ? ", combined by xor"
                          : ", with each sum as one position, as xor does not hold");
    const char *const hints[] = {basis->keyed ? "key" : NULL, basis->sieved ? "unmoves"
                                                              : has_forms && rules->ops.regions
                                                                  ? "regions"
                                                                  : NULL};
    if (!audited)
        write_reliance(hints, out);
}

static void write_xor(const Findings *findings, Text *out) {
    text_add(out, "The parts have the nim values ");
    for (size_t i = 0; i < findings->part_count && i < SHOWN_PARTS; i++)
        text_format(out, "%s%" PRId64, i ? ", " : "", findings->part_nims[i]);
    text_format(out, "%s, whose xor is %" PRId64 ". ",
                findings->part_count > SHOWN_PARTS ? ", ..." : "", findings->nim);
}

static const char *way_to_score(const Rules *rules, const Findings *findings,
                                const Answer *answer) {
    if (!findings->basis.cyclic)
        return "Each side plays for the widest margin of points.";
    if (rules->endless == RESULT_DRAW)
        return "Each side plays for the widest margin of points, and endless play scores no more.";
    if (!answer_has(answer, FIELD_SCORE))
        return "The winner can make play endless, which wins whatever the points.";
    return "The side that would lose by endless play can force an end, so the points decide.";
}

static const char *way_to_win(const Rules *rules, const Findings *findings, const Answer *answer) {
    Winner winner = answer->winner;
    if (findings->is_over)
        return "The game is over before the first move.";
    if (findings->basis.goal == GOAL_SCORE)
        return way_to_score(rules, findings, answer);
    if (winner == WINNER_DRAW)
        return "Neither side can force a win.";
    if (findings->basis.goal == GOAL_NIM && rules->partisan)
        return "Player 1 wins by moving to values of 0 or more, and player 2 to values of 0 or "
               "less.";
    if (findings->basis.goal == GOAL_NIM)
        return "The winner always moves to a position whose nim value is 0.";
    if (findings->wins_endlessly)
        return "The winner cannot force an end, but endless play wins.";
    return winner == WINNER_SECOND ? "Every first move loses." : "";
}

zm_status rules_game_explain(Game *game, const Value *values, const Answer *answer, Text *how,
                             Text *basis) {
    (void)values;
    RulesGame *self = (RulesGame *)game;
    const Findings *findings = rules_game_findings(self);
    write_basis(self->rules, findings, self->audit, basis);
    if (findings->part_count)
        write_xor(findings, how);
    text_add(how, way_to_win(self->rules, findings, answer));
    if (findings->winning_move[0]) {
        text_format(how, "%sOne winning move is ", how->length ? " " : "");
        escape_terminal(how, findings->winning_move, false);
        text_add(how, ". Finding any others takes far longer: --moves N asks for up to N.");
    } else if (!findings->lists_wins && answer->winner == WINNER_FIRST)
        text_format(how,
                    "%sFinding all the winning moves takes far longer: --moves N asks for up to N.",
                    how->length ? " " : "");
    if (findings->has_unnamed_moves)
        text_format(how, "%sA move is written as %s.", how->length ? " " : "",
                    findings->is_sum ? "the number of a part, and what it leaves of that part"
                                     : "the position that it leaves");
    return ZM_OK;
}
