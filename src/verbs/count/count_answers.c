#include "verbs/count/count_answers.h"

enum { LEAST_TALLIED_RUN = 16 };

/* To solve this many positions one by one takes hours, so it gets a warning. */
static const double LONGEST_SILENT_WALK = 1e12;

typedef struct CountWalk {
    Game *game;
    const AnswerSink *sink;
    const Value *values;
    double done, total;
    unsigned steps;
    bool warned;
} CountWalk;

uint64_t parameters_used(const Game *game, const Expr *expr) {
    uint64_t used = 0;
    for (size_t i = 0; expr && i < game->parameter_count; i++)
        used |= (uint64_t)expr_uses(expr, i) << i;
    return used;
}

static zm_status admit(const AnswerSink *sink, const Value *values, bool *admitted) {
    *admitted = true;
    return sink->where ? expr_truth(sink->where, values, admitted) : ZM_OK;
}

static zm_status count_in_bulk(void *user, const Answer *answer, uint64_t positions) {
    const CountWalk *count = user;
    const AnswerSink *sink = count->sink;
    return positions ? sink->count(sink->user, count->values, answer, positions) : ZM_OK;
}

static zm_status count_each(CountWalk *count, const Run *run) {
    const AnswerSink *sink = count->sink;
    Game *game = count->game;
    for (int64_t value = run->span.low;; value++) {
        bool admitted;
        Answer answer;
        run->values[run->index].number = value;
        TRY(admit(sink, run->values, &admitted));
        if (admitted) {
            TRY(game->ops->solve(game, run->values, sink->wanted, &answer));
            TRY(sink->count(sink->user, run->values, &answer, 1));
        }
        if (++count->steps % POSITIONS_PER_POLL == 0)
            TRY(context_progress(game->context, "positions",
                                 count->done + (double)value - (double)run->span.low,
                                 count->total));
        if (value == run->span.high)
            return ZM_OK;
    }
}

static void warn_of_long_walk(CountWalk *count, double positions) {
    if (positions < LONGEST_SILENT_WALK || count->warned)
        return;
    count->warned = true;
    context_note(count->game->context,
                 "warning: %.3g positions are visited one by one%s, which takes hours or far "
                 "longer: narrow the ranges, or spread them with --shard",
                 positions, count->sink->watched ? " since an expression names a parameter" : "");
}

static zm_status count_run(void *user, const Run *run) {
    CountWalk *count = user;
    const AnswerSink *sink = count->sink;
    Game *game = count->game;
    double length = (double)run->span.high - (double)run->span.low + 1;
    bool counted = false, admitted;
    if (game->ops->tally && run->index < game->parameter_count &&
        !(sink->watched >> run->index & 1) && length >= LEAST_TALLIED_RUN) {
        TRY(admit(sink, run->values, &admitted));
        counted = !admitted;
        count->values = run->values;
        if (admitted)
            TRY(game->ops->tally(game, run->values, run->index, run->span, sink->wanted,
                                 count_in_bulk, count, &counted));
    }
    if (!counted) {
        warn_of_long_walk(count, length);
        TRY(count_each(count, run));
    }
    count->done += length;
    return ZM_OK;
}

/* Counts all positions at once, where they are the values of one list with ranges in it. */
static zm_status count_list(CountWalk *count, const Ranges *ranges, bool *counted) {
    const AnswerSink *sink = count->sink;
    Game *game = count->game;
    *counted = false;
    if (!ranges->item_count)
        return ZM_OK;
    /* The margin below 2^64 is for rounding. */
    if (game->ops->tally_list && !ranges->sliced && !sink->watched && !sink->where &&
        ranges->positions < 1.8e19) {
        count->values = ranges->values;
        TRY(game->ops->tally_list(game, &ranges->spans[game->parameter_count], ranges->item_count,
                                  count_in_bulk, count, counted));
    }
    if (!*counted)
        warn_of_long_walk(count, count->total);
    return ZM_OK;
}

zm_status count_answers(Question *question, const AnswerSink *sink) {
    CountWalk count = {.game = question->game,
                       .sink = sink,
                       .total = ranges_scope(&question->ranges, 0).positions};
    TRY(question_prepare(question, sink->wanted));
    bool counted;
    TRY(count_list(&count, &question->ranges, &counted));
    return counted ? ZM_OK : ranges_runs(&question->ranges, count_run, &count);
}
