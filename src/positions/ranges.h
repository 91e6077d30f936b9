/* The positions that a question names: a value or a range for each of a game's parameters. */
#pragma once

#include "positions/family.h"

enum { POSITIONS_PER_POLL = 256 };

/* A family; an integer parameter that was typed as a range, a list, or in terms of another; or an
 * item of a list parameter that has ranges in it, as in heaps=0..7,0..7. Such items have places in
 * `values` and `spans` after the parameters, and a position's list points to them. */
typedef struct Axis {
    size_t parameter; /* its index in `values` and `spans` */
    size_t owner;     /* the game's parameter: the same index, or for an item that of its list */
    Interval *intervals;
    size_t interval_count;

    /* A family has no intervals. Its place in `spans` bounds its number of cells. */
    Family *family;
    Span cell_sums; /* the least and the most that a cell adds to a value's sum */
    double
        most_values; /* for any one choice of the integers; an upper bound if it depends on them */
} Axis;

/* Positions are ordered by size: the shortest first, and then the least in sum. The size is the sum
 * of the integers that vary, plus SIZE_OF_ITEM for each item, character or edge of a family. That
 * of a random position is its ordinal. */
#define SIZE_OF_ITEM ((Wide)1 << 94)

typedef struct SizeBand {
    Wide least, most;
} SizeBand;

/* A copy by assignment shares the memory, and may be given another slice or `sizes`. */
typedef struct Ranges {
    Context *context;
    const Game *game;
    Value values[MAX_PARAMETERS]; /* the first position, in the declared order */
    Axis axes[MAX_PARAMETERS];    /* in the order typed: the last varies fastest */
    size_t axis_count, item_count;
    uint64_t bound;             /* a bit for each parameter that was given */
    Span spans[MAX_PARAMETERS]; /* of each integer parameter, over the whole of the ranges */
    double positions;           /* in the whole of the ranges; an upper bound where it is vast */
    double listed;              /* the most values of the families for one choice of the integers */

    /* If not 0, this many random positions stand in for all. `spans` may then be wider than they.
     */
    uint64_t random, seed;

    /* A shard's part: only positions with these ordinals in table order are visited. */
    bool sliced;
    UWide slice_begin, slice_end;

    /* If not NULL, positions of other sizes are skipped, and cheaply. It is read again before each
     * run, so a visitor may narrow it. */
    const SizeBand *sizes;
} Ranges;

/* Positions in a row of the table that differ in one integer only. The values last for the visit.
 */
typedef struct Run {
    Value *values; /* the visitor may change values[index], and no other */
    size_t index;  /* a spare place after the parameters, if the run is one position */
    Span span;
    Wide outer_size;      /* if the ranges have `sizes`, what the other axes add to a size */
    const int64_t *ranks; /* for each parameter that is a family, its value's number, from 1 */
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

static inline bool ranges_have_family(const Ranges *ranges) {
    bool found = false;
    for (size_t i = 0; i < ranges->axis_count; i++)
        found |= ranges->axes[i].family != NULL;
    return found;
}

/* The axis of several graphs, of which a game has one at most; or NULL. */
static inline const Axis *ranges_graph_axis(const Ranges *ranges) {
    for (const Axis *axis = ranges->axes; axis < ranges->axes + ranges->axis_count; axis++)
        if (axis->family && axis->family->kind == FAMILY_GRAPHS)
            return axis;
    return NULL;
}

/* One of an integer axis's intervals, at these values of the earlier axes. It may be empty. */
zm_status axis_span(const Ranges *ranges, const Axis *axis, size_t interval, const Value *values,
                    Span *out);

/* Bounds on a position's length, which is the cells of its families; and on the sizes of one
 * length. */
Span ranges_lengths(const Ranges *ranges);
SizeBand ranges_sizes(const Ranges *ranges, int64_t length);

/* Sets `values`, `spans` and `positions` from the axes. An empty whole is ZM_BAD_INPUT. */
zm_status ranges_measure(Ranges *ranges);

/* Refuses families with too many values to visit. It comes before any walk. */
zm_status ranges_require_listable(const Ranges *ranges);

/* The exact number of positions, which must be below 10^30, those of other shards included. */
zm_status ranges_count(const Ranges *ranges, UWide *total);

/* Keeps part `index` of `count` consecutive parts of nearly equal size. */
zm_status ranges_slice(Ranges *ranges, uint64_t index, uint64_t count);

/* For a game's `prepare`. It refers to the ranges. */
Scope ranges_scope(const Ranges *ranges, FieldSet wanted);

void ranges_free(Ranges *ranges);
