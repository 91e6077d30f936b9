#include "verbs/judge/verdict.h"

#include "base/escape.h"
#include "question/line.h"
#include "question/row.h"

#include <inttypes.h>

Verdict verdict_new(Context *context) {
    Text empty = text_new(context);
    return (Verdict){
        .reason = empty, .position = empty, .move = empty, .better = empty, .transcript = empty};
}

void verdict_free(Verdict *verdict) {
    text_free(&verdict->reason);
    text_free(&verdict->position);
    text_free(&verdict->move);
    text_free(&verdict->better);
    text_free(&verdict->transcript);
}

zm_status verdict_status(const Verdict *verdict) {
    bool failed = verdict->reason.failed || verdict->position.failed || verdict->move.failed ||
                  verdict->better.failed || verdict->transcript.failed;
    return failed ? ZM_LIMIT : ZM_OK;
}

const char *fault_name(Fault fault) {
    static const char *const names[] = {"accepted",  "wrong-side", "mistake", "illegal",
                                        "malformed", "time-out",   "flood",   "ended"};
    return names[fault];
}

void verdict_blame(Verdict *verdict, Fault fault, const char *reason) {
    verdict->fault = fault;
    verdict->move_number = 0;
    text_cut(&verdict->move, 0);
    text_cut(&verdict->better, 0);
    text_cut(&verdict->reason, 0);
    text_add(&verdict->reason, reason);
}

void verdict_blame_side(Verdict *verdict, const Game *game, Winner taken, const Evaluation *start) {
    verdict_blame(verdict, FAULT_WRONG_SIDE, "");
    text_add(&verdict->better, winner_name(start->winner));
    text_format(&verdict->reason, "it chose the wrong side, %s: ",
                taken == WINNER_DRAW ? "a draw" : side_text(game, taken, false).text);
    write_evaluation(&verdict->reason, game, start);
}

static void name_move(Verdict *verdict, Fault fault, uint64_t number, const char *move) {
    verdict_blame(verdict, fault, "");
    verdict->move_number = number;
    text_add(&verdict->move, move);
    text_format(&verdict->reason, "move %" PRIu64 ", '%s', ", number,
                excerpt(move, strlen(move)).text);
}

void verdict_blame_refusal(Verdict *verdict, const Match *match, uint64_t number,
                           const char *move) {
    char cause[MESSAGE_SIZE];
    memcpy(cause, verdict->reason.context->error.message, sizeof cause);
    name_move(verdict, match->malformed ? FAULT_MALFORMED : FAULT_ILLEGAL, number, move);
    text_format(&verdict->reason, "is %s: %s", fault_name(verdict->fault), cause);
}

zm_status verdict_blame_move(Verdict *verdict, Match *match, uint64_t number, const char *move,
                             const Evaluation *start, const Evaluation *after) {
    name_move(verdict, FAULT_MISTAKE, number, move);
    TRY(match->ops->undo(match));
    TRY(match->ops->best(match, &verdict->better));
    const char *result = start->winner == WINNER_DRAW ? "draw" : "win";
    Excerpt better = excerpt(verdict->better.bytes, verdict->better.length);
    if (!after->known)
        text_format(&verdict->reason, "left a proved %s, and the game was then lost: ", result);
    else if (after->winner == start->winner)
        text_add(&verdict->reason, "gave points away: ");
    else
        text_format(&verdict->reason, "lost the %s: ", result);
    text_format(&verdict->reason, "'%s' would have kept %s", better.text,
                after->known && after->winner == start->winner ? "them" : "it");
    return play_own_move(match, &verdict->move);
}

void verdict_end_case(Verdict *verdict, const Game *game, const Value *values) {
    if (verdict->fault)
        write_position(&verdict->position, game, values);
    else
        verdict->passed++;
}

void verdict_write(Text *out, const Verdict *verdict) {
    const Text *position = &verdict->position;
    if (position->length)
        text_format(out, "%s: ", excerpt(position->bytes, position->length).text);
    escape_terminal(out, text_string(&verdict->reason), false);
}
