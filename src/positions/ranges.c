/* The walk through the ranges. */
#include "positions/ranges.h"

#include "base/cleanup.h"
#include "base/memory.h"
#include "positions/graphs.h"
#include "positions/literal_read.h"
#include "positions/point.h"

enum { STEPS_PER_POLL = 256, CELLS_PER_STEP = 64 };

typedef struct RangeWalk {
    const Ranges *ranges;
    RunVisitor *visit;
    void *user;
    Point *point;
    int64_t ranks[MAX_PARAMETERS];
    /* The least and the most that the axes after each add to a position's size. */
    Wide least_after[MAX_PARAMETERS], most_after[MAX_PARAMETERS];
    UWide ordinal;
    size_t steps;
    bool past_slice;
} RangeWalk;

static zm_status visit_run(RangeWalk *walk, size_t index, Span span, Wide outer_size) {
    const Ranges *ranges = walk->ranges;
    Wide low = span.low, high = span.high;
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
    if (ranges->sizes) {
        low = wide_max(low, ranges->sizes->least - outer_size);
        high = wide_min(high, ranges->sizes->most - outer_size);
    }
    if (low > high)
        return ZM_OK;
    Value *values = walk->point->values;
    values[index].kind = VALUE_INTEGER;
    values[index].number = low;
    Run run = {values, index, {(int64_t)low, (int64_t)high}, outer_size, walk->ranks};
    return walk->visit(walk->user, &run);
}

zm_status axis_span(const Ranges *ranges, const Axis *axis, size_t interval, const Value *values,
                    Span *out) {
    const Parameter *parameter = &ranges->game->parameters[axis->owner];
    Wide low = bound_value(&axis->intervals[interval].low, values);
    Wide high = bound_value(&axis->intervals[interval].high, values);
    *out = low > high ? (Span){1, 0} : (Span){(int64_t)low, (int64_t)high};
    if (low > high || (low >= parameter->least && low >= -INT64_MAX && high <= INT64_MAX))
        return ZM_OK;
    TRY(literal_check_least(ranges->context, parameter->name, parameter, low));
    return literal_check_least(ranges->context, parameter->name, parameter, high);
}

static zm_status take_steps(RangeWalk *walk, size_t steps) {
    if ((walk->steps += steps) < STEPS_PER_POLL)
        return ZM_OK;
    walk->steps = 0;
    return context_poll(walk->ranges->context);
}

/* A slice is told by ordinals, so there every position has to be counted. */
static const SizeBand *skipping_band(const Ranges *ranges) {
    return ranges->sliced ? NULL : ranges->sizes;
}

static zm_status walk_axis(RangeWalk *walk, size_t depth, Wide size);

static zm_status walk_shape(RangeWalk *walk, size_t depth, Wide size) {
    const Ranges *ranges = walk->ranges;
    FamilyValue *value = &walk->point->families[depth];
    size_t parameter = ranges->axes[depth].parameter;
    const SizeBand *band = skipping_band(ranges);
    bool is_last = depth + 1 == ranges->axis_count;
    for (bool more = family_value_first(value); more && !walk->past_slice;
         more = family_value_next(value)) {
        TRY(take_steps(walk, 1 + value->count / CELLS_PER_STEP));
        walk->ranks[parameter]++;
        if (is_last && ranges->sliced && walk->ordinal < ranges->slice_begin) {
            walk->ordinal++;
            continue;
        }
        Wide grown = ranges->sizes ? size + family_value_sum(value) : 0;
        if (band && grown + walk->least_after[depth] > band->most) {
            family_value_pass_larger(value);
            continue;
        }
        walk->point->values[parameter] = family_value_show(value);
        TRY(is_last ? visit_run(walk, ranges_width(ranges), (Span){0, 0}, grown)
                    : walk_axis(walk, depth + 1, grown));
    }
    return ZM_OK;
}

static zm_status walk_family(RangeWalk *walk, size_t depth, Wide outer_size) {
    const SizeBand *band = skipping_band(walk->ranges);
    FamilyValue *value = &walk->point->families[depth];
    const Family *family = value->family;
    TRY(family_bounds(value->context, family, walk->point->values, &value->bounds));
    Span sums = family_cell_sums(family, &value->bounds);
    walk->ranks[walk->ranges->axes[depth].parameter] = 0;
    for (int64_t size = value->bounds.size.low; size <= value->bounds.size.high; size++) {
        Span widths = family_widths(family, &value->bounds, size);
        for (int64_t width = widths.low; width <= widths.high && !walk->past_slice; width++) {
            Wide cells = family_cell_count(family, size, width);
            Wide grown = outer_size + cells * SIZE_OF_ITEM;
            if (band && (grown + cells * sums.low + walk->least_after[depth] > band->most ||
                         grown + cells * sums.high + walk->most_after[depth] < band->least))
                continue;
            TRY(family_value_reshape(value, size, width));
            TRY(walk_shape(walk, depth, grown));
        }
        TRY(take_steps(walk, 1));
    }
    return ZM_OK;
}

static zm_status walk_axis(RangeWalk *walk, size_t depth, Wide size) {
    const Ranges *ranges = walk->ranges;
    const Axis *axis = &ranges->axes[depth];
    const SizeBand *band = skipping_band(ranges);
    TRY(take_steps(walk, 1));
    if (axis->family)
        return walk_family(walk, depth, size);
    for (size_t i = 0; i < axis->interval_count && !walk->past_slice; i++) {
        Span span;
        TRY(axis_span(ranges, axis, i, walk->point->values, &span));
        if (span.low > span.high)
            continue;
        if (depth + 1 == ranges->axis_count) {
            TRY(visit_run(walk, axis->parameter, span, size));
            continue;
        }
        for (Wide value = span.low; value <= span.high && !walk->past_slice; value++) {
            if (band && size + value + walk->least_after[depth] > band->most)
                break;
            walk->point->values[axis->parameter].number = value;
            TRY(walk_axis(walk, depth + 1, size + value));
        }
    }
    return ZM_OK;
}

static zm_status walk_at_random(RangeWalk *walk) {
    const Ranges *ranges = walk->ranges;
    Wide ordinal = ranges->sliced ? (Wide)ranges->slice_begin : 0;
    Wide end = ranges->sliced ? (Wide)ranges->slice_end : ranges->random;
    ordinal = ranges->sizes ? wide_max(ordinal, ranges->sizes->least) : ordinal;
    for (; ordinal < end && (!ranges->sizes || ordinal <= ranges->sizes->most); ordinal++) {
        TRY(context_poll(ranges->context));
        TRY(point_draw(walk->point, (uint64_t)ordinal));
        for (size_t i = 0; i < ranges->axis_count; i++)
            walk->ranks[ranges->axes[i].parameter] = (int64_t)ordinal + 1;
        walk->ordinal = (UWide)ordinal;
        TRY(visit_run(walk, ranges_width(ranges), (Span){0, 0}, ordinal));
    }
    return ZM_OK;
}

static SizeBand axis_sizes(const Ranges *ranges, const Axis *axis) {
    Span span = ranges->spans[axis->parameter];
    if (!axis->family)
        return (SizeBand){span.low, span.high};
    return (SizeBand){span.low * (SIZE_OF_ITEM + axis->cell_sums.low),
                      span.high * (SIZE_OF_ITEM + axis->cell_sums.high)};
}

zm_status ranges_runs(const Ranges *ranges, RunVisitor *visit, void *user) {
    CLEANUP(point_free) Point point;
    point_begin(&point, ranges);
    RangeWalk walk = {.ranges = ranges, .visit = visit, .user = user, .point = &point};
    if (ranges->random)
        return walk_at_random(&walk);
    if (!ranges->axis_count)
        return visit_run(&walk, ranges_width(ranges), (Span){0, 0}, 0);
    for (size_t depth = ranges->axis_count - 1; depth > 0; depth--) {
        SizeBand sizes = axis_sizes(ranges, &ranges->axes[depth]);
        walk.least_after[depth - 1] = walk.least_after[depth] + sizes.least;
        walk.most_after[depth - 1] = walk.most_after[depth] + sizes.most;
    }
    return walk_axis(&walk, 0, 0);
}

Span ranges_lengths(const Ranges *ranges) {
    Span lengths = {0, 0};
    for (const Axis *axis = ranges->axes; axis < ranges->axes + ranges->axis_count; axis++)
        if (axis->family && !ranges->random) {
            lengths.low += ranges->spans[axis->parameter].low;
            lengths.high += ranges->spans[axis->parameter].high;
        }
    return lengths;
}

SizeBand ranges_sizes(const Ranges *ranges, int64_t length) {
    if (ranges->random)
        return (SizeBand){0, (Wide)ranges->random - 1};
    SizeBand sizes = {length * SIZE_OF_ITEM, length * SIZE_OF_ITEM}, item = {INT64_MAX, -INT64_MAX};
    for (const Axis *axis = ranges->axes; axis < ranges->axes + ranges->axis_count; axis++)
        if (axis->family) {
            item.least = wide_min(item.least, axis->cell_sums.low);
            item.most = wide_max(item.most, axis->cell_sums.high);
        } else {
            sizes.least += ranges->spans[axis->parameter].low;
            sizes.most += ranges->spans[axis->parameter].high;
        }
    return (SizeBand){sizes.least + length * item.least, sizes.most + length * item.most};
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
    for (Axis *axis = ranges->axes; axis < ranges->axes + ranges->axis_count; axis++) {
        if (axis->family) {
            value_free(ranges->context, &axis->family->choices);
            graphs_close(ranges->context, axis->family->source);
        }
        memory_free(ranges->context, axis->family);
        memory_free(ranges->context, axis->intervals);
    }
    ranges->axis_count = 0;
}
