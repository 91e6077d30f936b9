/* The ranges are walked in bands of growing size, so that a small counterexample is found at once
 * however vast they are. Within a band, each counterexample lowers the limit for the rest. */
#include "verbs/check/check.h"

enum {
    BAND_GROWTH = 4,
    /* In ranges of many positions, the tiny ones are tried before the game prepares for all. */
    MANY_POSITIONS = 10000,
    TINY_SIZE = 64
};

typedef struct Band {
    Check *check;
    const Tester *tester;
    Wide least; /* the smallest size in the band */
    uint64_t visited;
    double total;
} Band;

void check_fail(Check *check, const Value *values, Wide size) {
    check->failed = true;
    check->size = size;
    check->size_limit = size - 1;
    ranges_copy_position(&check->selection.question->ranges, values, check->position);
    text_cut(&check->said, 0);
}

static zm_status walk_run(void *user, const Run *run) {
    Band *band = user;
    Check *check = band->check;
    Wide value = band->least - run->outer_sum;
    for (value = value > run->span.low ? value : run->span.low;
         value <= run->span.high && run->outer_sum + value <= check->size_limit; value++) {
        Answer answer;
        bool picked;
        run->values[run->index].number = value;
        TRY(selection_solve(&check->selection, run->values, &answer, &picked));
        check->checked += picked;
        if (picked)
            TRY(band->tester->examine(band->tester->user, run->values, &answer,
                                      run->outer_sum + value));
        if (++band->visited % POSITIONS_PER_POLL == 0)
            TRY(context_progress(check->selection.question->context, "positions",
                                 (double)band->visited, band->total));
    }
    return ZM_OK;
}

zm_status check_walk(Check *check, const Tester *tester) {
    Question *question = check->selection.question;
    Ranges ranges = question->ranges;
    ranges.sum_limit = &check->size_limit;
    Wide least = 0, most = 0;
    for (size_t i = 0; i < ranges.axis_count; i++) {
        least += ranges.spans[ranges.axes[i].parameter].low;
        most += ranges.spans[ranges.axes[i].parameter].high;
    }
    Band band = {check, tester, least, 0, ranges_scope(&ranges, 0).positions};
    bool prepared = false;
    /* A shard has to count its way to its slice, which is not worth doing for each band. */
    for (Wide width = ranges.sliced ? most - least + 1 : 1; !check->failed && band.least <= most;
         width *= BAND_GROWTH) {
        check->size_limit = least + width - 1;
        if (!prepared && (band.total <= MANY_POSITIONS || width > TINY_SIZE || least > TINY_SIZE)) {
            TRY(question_prepare(question, check->selection.wanted));
            prepared = true;
        }
        TRY(ranges_runs(&ranges, walk_run, &band));
        if (tester->flush)
            TRY(tester->flush(tester->user));
        band.least = least + width;
    }
    return ZM_OK;
}

typedef struct SmallerCount {
    Check *check;
    Wide limit, count;
} SmallerCount;

static bool is_counterexample(const Check *check, const Value *values) {
    const Ranges *ranges = &check->selection.question->ranges;
    for (size_t i = 0; i < ranges->axis_count; i++) {
        size_t parameter = ranges->axes[i].parameter;
        if (values[parameter].number != check->position[parameter].number)
            return false;
    }
    return true;
}

static zm_status count_picked(SmallerCount *smaller, const Run *run) {
    Selection *selection = &smaller->check->selection;
    for (Wide value = run->span.low; value <= run->span.high; value++) {
        Answer answer;
        bool picked;
        run->values[run->index].number = value;
        TRY(selection->where_fields ? selection_solve(selection, run->values, &answer, &picked)
                                    : expr_truth(selection->where, run->values, &picked));
        smaller->count += picked;
        if (value % POSITIONS_PER_POLL == 0)
            TRY(context_poll(selection->question->context));
    }
    return ZM_OK;
}

static zm_status count_run(void *user, const Run *run) {
    SmallerCount *smaller = user;
    if (smaller->check->selection.where)
        TRY(count_picked(smaller, run));
    else
        smaller->count += (Wide)run->span.high - run->span.low + 1;
    run->values[run->index].number = run->span.high;
    if (is_counterexample(smaller->check, run->values))
        smaller->limit = smaller->check->size - 1;
    return ZM_OK;
}

zm_status check_count_smaller(Check *check, Wide *out) {
    SmallerCount smaller = {check, check->size, 0};
    Ranges whole = check->selection.question->ranges;
    whole.sliced = false;
    whole.sum_limit = &smaller.limit;
    TRY(ranges_runs(&whole, count_run, &smaller));
    *out = smaller.count;
    return ZM_OK;
}
