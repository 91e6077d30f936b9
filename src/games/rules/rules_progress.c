/* What a search that was stopped had proved of its start. */
#include "base/cleanup.h"
#include "games/rules/rules_game.h"

#include <inttypes.h>

static void write_range(const char *subject, Interval value, int64_t least, Text *out) {
    if (value.low > least && value.high < UNBOUNDED)
        text_format(out, "%s is from %" PRId64 " to %" PRId64, subject, value.low, value.high);
    else if (value.low > least)
        text_format(out, "%s is at least %" PRId64, subject, value.low);
    else if (value.high < UNBOUNDED)
        text_format(out, "%s is at most %" PRId64, subject, value.high);
}

/* The value is for the winner. */
static void write_length(const char *winner, Interval value, Text *out) {
    text_format(out, "the %s player wins", winner);
    if (value.low > 1)
        text_format(out, ", in %" PRId64 " to %" PRId64 " plies",
                    value.high < MATE ? MATE - value.high : 0, MATE - value.low);
}

static void write_result(Interval value, Text *out) {
    int64_t most = value.high > -value.low ? value.high : -value.low;
    if (value.low >= 1)
        write_length("first", value, out);
    else if (value.high <= -1)
        write_length("second", (Interval){-value.high, -value.low}, out);
    else if (value.low == 0 || value.high == 0)
        text_format(out, "the %s player has at least a draw", value.low ? "second" : "first");
    else if (most < MATE - 2)
        text_format(out, "neither side can force a win within %" PRId64 " plies", MATE - most - 1);
}

void rules_game_tell_progress(RulesGame *self) {
    Context *context = self->game.context;
    Error error = context->error;
    CLEANUP(text_free) Text proved = text_new(context);
    Solver *solver = self->variant->solver;
    Goal goal;
    Interval value;
    if (solver_bounds(solver, rules_game_start(self), &goal, &value) && value.low < value.high) {
        if (goal == GOAL_SCORE)
            write_range("the score", value, -UNBOUNDED, &proved);
        else if (goal == GOAL_NIM)
            write_range("the nim value", value, 0, &proved);
        else
            write_result(value, &proved);
    }
    context->error = error;
    if (proved.length && !proved.failed)
        context_amend(context, "%s; of the starting position, it is proved so far that %s",
                      context->error.message, proved.bytes);
    if (solver_has_saved(solver))
        context_amend(context, "%s; the work is saved in %s, and the same command resumes it",
                      context->error.message, self->checkpoint_path);
    else if (self->checkpoint_path)
        context_amend(context,
                      "%s; %s has none of this work, as it holds only long alpha-beta searches",
                      context->error.message, self->checkpoint_path);
}
