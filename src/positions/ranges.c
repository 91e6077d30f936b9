#include "positions/ranges.h"

#include "base/memory.h"
#include "positions/literal_read.h"

/* Ranges that depend on each other are measured by walking their runs, up to this many. */
static const double MOST_MEASURED_RUNS = 1 << 26;
enum { RUNS_PER_POLL = 256 };

typedef struct RangeWalk {
    const Ranges *ranges;
    RunVisitor *visit;
    void *user;
    Value values[MAX_PARAMETERS + 1];
    Wide least_after[MAX_PARAMETERS]; /* the least that the axes after each add to the sum */
    UWide ordinal;
    unsigned steps;
    bool past_slice;
} RangeWalk;

static Wide smaller(Wide a, Wide b) { return a < b ? a : b; }
static Wide larger(Wide a, Wide b) { return a > b ? a : b; }

static Wide bound_value(const Bound *bound, const Value *values) {
    Wide sum = bound->constant;
    for (size_t i = 0; i < bound->terms; i++)
        sum += bound->term[i].factor * values[bound->term[i].parameter].number;
    return sum;
}

static zm_status visit_run(RangeWalk *walk, size_t index, Wide low, Wide high, Wide outer_sum) {
    const Ranges *ranges = walk->ranges;
    if (ranges->sliced) {
        UWide begin = walk->ordinal;
        walk->ordinal += (UWide)(high - low + 1);
        walk->past_slice = walk->ordinal >= ranges->slice_end;
        if (walk->ordinal <= ranges->slice_begin || begin >= ranges->slice_end)
            return ZM_OK;
        if (begin < ranges->slice_begin)
            low += (Wide)(ranges->slice_begin - begin);
        if (walk->past_slice)
            high -= (Wide)(walk->ordinal - ranges->slice_end);
    }
    if (ranges->sum_limit)
        high = smaller(high, *ranges->sum_limit - outer_sum);
    if (low > high)
        return ZM_OK;
    walk->values[index] = value_integer(low);
    Run run = {walk->values, index, {(int64_t)low, (int64_t)high}, outer_sum};
    return walk->visit(walk->user, &run);
}

static zm_status check_ends(const Ranges *ranges, const Axis *axis, Wide low, Wide high) {
    const Parameter *parameter = &ranges->game->parameters[axis->owner];
    if (low >= parameter->least && low >= -INT64_MAX && high <= INT64_MAX)
        return ZM_OK;
    TRY(literal_check_least(ranges->context, parameter->name, parameter, low));
    return literal_check_least(ranges->context, parameter->name, parameter, high);
}

static zm_status walk_axis(RangeWalk *walk, size_t depth, Wide sum) {
    const Ranges *ranges = walk->ranges;
    const Axis *axis = &ranges->axes[depth];
    if (++walk->steps % RUNS_PER_POLL == 0)
        TRY(context_poll(ranges->context));
    for (size_t i = 0; i < axis->interval_count && !walk->past_slice; i++) {
        Wide low = bound_value(&axis->intervals[i].low, walk->values);
        Wide high = bound_value(&axis->intervals[i].high, walk->values);
        if (low > high)
            continue;
        TRY(check_ends(ranges, axis, low, high));
        if (depth + 1 == ranges->axis_count) {
            TRY(visit_run(walk, axis->parameter, low, high, sum));
            continue;
        }
        for (Wide value = low; value <= high && !walk->past_slice; value++) {
            /* A slice is told by ordinals, so there every run has to be counted. */
            if (ranges->sum_limit && !ranges->sliced &&
                sum + value + walk->least_after[depth] > *ranges->sum_limit)
                break;
            walk->values[axis->parameter].number = value;
            TRY(walk_axis(walk, depth + 1, sum + value));
        }
    }
    return ZM_OK;
}

void ranges_copy_position(const Ranges *ranges, const Value *values, Value *out) {
    memcpy(out, values, ranges_width(ranges) * sizeof *values);
    /* Backwards, so that a list is left pointing to its first item. */
    for (size_t i = ranges->item_count ? ranges->axis_count : 0; i--;)
        if (ranges->axes[i].owner != ranges->axes[i].parameter)
            out[ranges->axes[i].owner].items = &out[ranges->axes[i].parameter];
}

zm_status ranges_runs(const Ranges *ranges, RunVisitor *visit, void *user) {
    RangeWalk walk = {.ranges = ranges, .visit = visit, .user = user};
    ranges_copy_position(ranges, ranges->values, walk.values);
    if (!ranges->axis_count)
        return visit_run(&walk, ranges->game->parameter_count, 0, 0, 0);
    for (size_t depth = ranges->axis_count - 1; depth > 0; depth--)
        walk.least_after[depth - 1] =
            walk.least_after[depth] + ranges->spans[ranges->axes[depth].parameter].low;
    return walk_axis(&walk, 0, 0);
}

typedef struct PositionWalk {
    Context *context;
    PositionVisitor *visit;
    void *user;
    uint64_t done;
    double total;
} PositionWalk;

static zm_status visit_each(void *user, const Run *run) {
    PositionWalk *each = user;
    for (int64_t value = run->span.low;; value++) {
        run->values[run->index].number = value;
        TRY(each->visit(each->user, run->values));
        if (++each->done % POSITIONS_PER_POLL == 0)
            TRY(context_progress(each->context, "positions", (double)each->done, each->total));
        if (value == run->span.high)
            return ZM_OK;
    }
}

static double visited_positions(const Ranges *ranges) {
    return ranges->sliced ? (double)(ranges->slice_end - ranges->slice_begin) : ranges->positions;
}

zm_status ranges_each(const Ranges *ranges, PositionVisitor *visit, void *user) {
    PositionWalk each = {ranges->context, visit, user, 0, visited_positions(ranges)};
    return ranges_runs(ranges, visit_each, &each);
}

/* The least or the most that a bound can be, from the spans of the parameters in it. */
static Wide bound_extreme(const Bound *bound, const Span *spans, bool most) {
    Wide sum = bound->constant;
    for (size_t i = 0; i < bound->terms; i++) {
        Span span = spans[bound->term[i].parameter];
        sum += (Wide)bound->term[i].factor *
               ((bound->term[i].factor > 0) == most ? span.high : span.low);
    }
    return larger(smaller(sum, INT64_MAX), -INT64_MAX);
}

/* Sets an axis's span, and returns how many values it may take. Exact if its bounds are numbers. */
static Wide estimate_axis(Ranges *ranges, const Axis *axis, bool *dependent) {
    Wide least = INT64_MAX, most = -INT64_MAX, count = 0;
    for (size_t i = 0; i < axis->interval_count; i++) {
        const Interval *interval = &axis->intervals[i];
        Wide low = bound_extreme(&interval->low, ranges->spans, false);
        Wide high = bound_extreme(&interval->high, ranges->spans, true);
        *dependent |= interval->low.terms || interval->high.terms;
        least = smaller(least, low);
        most = larger(most, high);
        count += larger(high - low + 1, 0);
    }
    least = larger(least, ranges->game->parameters[axis->owner].least);
    ranges->spans[axis->parameter] = (Span){(int64_t)least, (int64_t)larger(least, most)};
    return count;
}

typedef struct Extent {
    const Ranges *ranges;
    Span spans[MAX_PARAMETERS];
    int64_t first[MAX_PARAMETERS];
    UWide positions;
} Extent;

static zm_status measure_run(void *user, const Run *run) {
    Extent *extent = user;
    for (size_t i = 0; i < extent->ranges->axis_count; i++) {
        size_t parameter = extent->ranges->axes[i].parameter;
        int64_t low = value_int64(&run->values[parameter]);
        int64_t high = parameter == run->index ? run->span.high : low;
        Span *span = &extent->spans[parameter];
        if (!extent->positions)
            extent->first[parameter] = low;
        if (!extent->positions || low < span->low)
            span->low = low;
        if (!extent->positions || high > span->high)
            span->high = high;
    }
    extent->positions += (UWide)((Wide)run->span.high - run->span.low + 1);
    return ZM_OK;
}

/* Walks the runs, or only to the first position, and takes what it finds into the ranges. */
static zm_status measure_by_walking(Ranges *ranges, bool first_only) {
    Ranges walked = *ranges;
    assert(!ranges->sliced);
    walked.sliced = first_only;
    walked.slice_end = 1;
    Extent extent = {.ranges = ranges};
    TRY(ranges_runs(&walked, measure_run, &extent));
    for (size_t i = 0; i < ranges->axis_count && extent.positions; i++) {
        size_t parameter = ranges->axes[i].parameter;
        ranges->values[parameter].number = extent.first[parameter];
        if (!first_only)
            ranges->spans[parameter] = extent.spans[parameter];
    }
    if (!first_only || !extent.positions)
        ranges->positions = (double)extent.positions;
    return ZM_OK;
}

zm_status ranges_measure(Ranges *ranges) {
    for (size_t i = 0; i < ranges->game->parameter_count; i++)
        if (ranges->values[i].kind == VALUE_INTEGER)
            ranges->spans[i].low = ranges->spans[i].high = value_int64(&ranges->values[i]);
    bool dependent = false;
    double runs = ranges->positions = 1; /* a run for each value of the axes before the last */
    for (size_t i = 0; i < ranges->axis_count; i++) {
        runs = ranges->positions;
        ranges->positions *= (double)estimate_axis(ranges, &ranges->axes[i], &dependent);
    }
    if (dependent && ranges->positions > 0)
        TRY(measure_by_walking(ranges, runs > MOST_MEASURED_RUNS));
    if (ranges->positions > 0)
        return ZM_OK;
    return fail_input(ranges->context,
                      "the ranges are empty: check that each one's smaller end comes first");
}

static zm_status count_exactly(const Ranges *ranges, UWide *total) {
    Ranges copy = *ranges;
    bool dependent = false;
    *total = 1;
    for (size_t i = 0; i < ranges->axis_count; i++)
        *total *= (UWide)estimate_axis(&copy, &ranges->axes[i], &dependent);
    if (!dependent)
        return ZM_OK;
    Extent extent = {.ranges = ranges};
    TRY(ranges_runs(ranges, measure_run, &extent));
    *total = extent.positions;
    return ZM_OK;
}

zm_status ranges_slice(Ranges *ranges, uint64_t index, uint64_t count) {
    assert(index < count);
    if (ranges->positions > 1e30)
        return fail_limit(ranges->context,
                          "--shard: the ranges have over 10^30 positions: make them smaller");
    UWide total;
    TRY(count_exactly(ranges, &total));
    ranges->sliced = true;
    ranges->slice_begin = total * index / count;
    ranges->slice_end = total * (index + 1) / count;
    return ZM_OK;
}

static zm_status scope_each(const Scope *scope, PositionVisitor *visit, void *user) {
    return ranges_each(scope->source, visit, user);
}

Scope ranges_scope(const Ranges *ranges, FieldSet wanted) {
    return (Scope){ranges->values, ranges->spans, visited_positions(ranges),
                   wanted,         scope_each,    ranges};
}

void ranges_free(Ranges *ranges) {
    for (size_t i = 0; i < MAX_PARAMETERS; i++)
        value_free(ranges->context, &ranges->values[i]);
    for (size_t i = 0; i < ranges->axis_count; i++)
        memory_free(ranges->context, ranges->axes[i].intervals);
    ranges->axis_count = 0;
}
