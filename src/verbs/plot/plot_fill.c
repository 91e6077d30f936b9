#include "verbs/plot/plot_fill.h"

/* A shorter stretch is solved sooner than tallied. */
enum { LEAST_TALLIED = 4096 };

typedef struct Filler {
    Game *game;
    Chart *chart;
    Plotted plotted;
    size_t bin;
    uint64_t solved;
    double tallied, total;
} Filler;

static zm_status add_answer(void *user, const Answer *answer, uint64_t count) {
    static const Outcome outcomes[] = {[WINNER_FIRST] = OUTCOME_FIRST,
                                       [WINNER_SECOND] = OUTCOME_SECOND,
                                       [WINNER_DRAW] = OUTCOME_DRAW};
    Filler *filler = user;
    bool has_value = answer_has(answer, filler->plotted.field);
    Sample sample = {outcomes[answer->winner], has_value,
                     has_value ? answer_integer(answer, filler->plotted.field) : 0};
    return count ? chart_add(filler->chart, filler->bin, sample, count) : ZM_OK;
}

static zm_status report(const Filler *filler) {
    return context_progress(filler->game->context, "positions",
                            (double)filler->solved + filler->tallied, filler->total);
}

static zm_status fill_bin(Filler *filler, const Run *run, Span span) {
    Game *game = filler->game;
    FieldSet wanted = FIELD_BIT(filler->plotted.field);
    bool counted = false;
    if (game->ops->tally && (Wide)span.high - span.low >= LEAST_TALLIED)
        TRY(game->ops->tally(game, run->values, run->index, span, wanted, add_answer, filler,
                             &counted));
    if (counted) {
        filler->tallied += (double)((Wide)span.high - span.low + 1);
        return report(filler);
    }
    for (int64_t value = span.low;; value++) {
        Answer answer;
        run->values[run->index].number = value;
        TRY(game->ops->solve(game, run->values, wanted, &answer));
        TRY(add_answer(filler, &answer, 1));
        if (++filler->solved % POSITIONS_PER_POLL == 0)
            TRY(report(filler));
        if (value == span.high)
            return ZM_OK;
    }
}

/* A run along a parameter that is not drawn has one position, as that parameter follows others. */
static zm_status fill_run(void *user, const Run *run) {
    Filler *filler = user;
    Plotted plotted = filler->plotted;
    for (Span span = run->span;; span.low = span.high + 1) {
        run->values[run->index].number = span.low;
        Bin bin = chart_bin(filler->chart, value_int64(&run->values[plotted.x]),
                            value_int64(&run->values[plotted.y]));
        Wide last =
            (Wide)span.low + (run->index == plotted.x ? bin.more_along_x : bin.more_along_y);
        span.high = last < run->span.high ? (int64_t)last : run->span.high;
        filler->bin = bin.index;
        TRY(fill_bin(filler, run, span));
        if (span.high == run->span.high)
            return ZM_OK;
    }
}

zm_status plot_fill(Question *question, Plotted plotted, Chart *chart) {
    Filler filler = {.game = question->game,
                     .chart = chart,
                     .plotted = plotted,
                     .total = question->ranges.positions};
    TRY(question_prepare(question, FIELD_BIT(plotted.field)));
    return ranges_runs(&question->ranges, fill_run, &filler);
}
