/* The positions that a question names: a value or a range for each of a game's parameters. */
#pragma once

#include "games/game.h"

enum { POSITIONS_PER_POLL = 256 };

/* A constant plus multiples of parameters that were typed earlier. */
typedef struct Bound {
    int64_t constant;
    size_t terms;
    struct {
        size_t parameter;
        int64_t factor;
    } term[4];
} Bound;

typedef struct Interval {
    Bound low, high;
} Interval;

/* An integer parameter that was typed as a range, a list, or in terms of another; or an item of a
 * list parameter that has ranges in it, as in heaps=0..7,0..7. Such items have places in `values`
 * and `spans` after the parameters, and a position's list points to them. */
typedef struct Axis {
    size_t parameter; /* its index in `values` and `spans` */
    size_t owner;     /* the game's parameter: the same index, or for an item that of its list */
    Interval *intervals;
    size_t interval_count;
} Axis;

/* A copy by assignment shares the memory, and may be given another slice or `sum_limit`. */
typedef struct Ranges {
    Context *context;
    const Game *game;
    Value values[MAX_PARAMETERS]; /* the first position, in the declared order */
    Axis axes[MAX_PARAMETERS];    /* in the order typed: the last varies fastest */
    size_t axis_count, item_count;
    uint64_t bound;             /* a bit for each parameter that was given */
    Span spans[MAX_PARAMETERS]; /* of each integer parameter, over the whole of the ranges */
    double positions;           /* in the whole of the ranges; an upper bound where it is vast */

    /* A shard's part: only positions with these ordinals in table order are visited. */
    bool sliced;
    UWide slice_begin, slice_end;

    /* If not NULL, positions whose axes add up to more than this are skipped, and cheaply. It is
     * read again before each run, so a visitor may lower it. */
    const Wide *sum_limit;
} Ranges;

/* Positions in a row of the table that differ in one parameter only. */
typedef struct Run {
    Value *values; /* the visitor may change values[index], and no other */
    size_t index;  /* a spare place after the parameters, if there is no axis */
    Span span;
    Wide outer_sum; /* of the other axes */
} Run;

typedef zm_status RunVisitor(void *user, const Run *run);

/* Visit in table order, until the visitor fails. Both poll, and ranges_each reports progress. */
zm_status ranges_runs(const Ranges *ranges, RunVisitor *visit, void *user);
zm_status ranges_each(const Ranges *ranges, PositionVisitor *visit, void *user);

/* How many values a position has: the parameters, and then the items that have ranges. */
static inline size_t ranges_width(const Ranges *ranges) {
    return ranges->game->parameter_count + ranges->item_count;
}

/* How many of the parameters were not given. */
static inline size_t ranges_missing(const Ranges *ranges) {
    return ranges->game->parameter_count - (size_t)__builtin_popcountll(ranges->bound);
}

/* Copies a visited position, so that it lasts as long as the ranges do. */
void ranges_copy_position(const Ranges *ranges, const Value *values, Value *out);

/* Sets `values`, `spans` and `positions` from the axes. An empty whole is ZM_BAD_INPUT. */
zm_status ranges_measure(Ranges *ranges);

/* Keeps part `index` of `count` consecutive parts of nearly equal size. */
zm_status ranges_slice(Ranges *ranges, uint64_t index, uint64_t count);

/* For a game's `prepare`. It refers to the ranges. */
Scope ranges_scope(const Ranges *ranges, FieldSet wanted);

void ranges_free(Ranges *ranges);
