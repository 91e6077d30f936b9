/* The moves that rules list, as the records that zermelo_rules.h describes. A move is a record of
 * the kind ZM_RULES_TO, and those that follow it up to the next. */
#pragma once

#include "store/position.h"

#define ZERMELO_RULES_HOST
#include "zermelo_rules.h"

#define USED(kind) (1U << (kind))

/* Starts as zero bytes and a context. */
typedef struct MoveList {
    Context *context;
    int64_t *records, *next, *limit;
    unsigned used;   /* USED(kind) for each kind but ZM_RULES_TO since the list was cleared */
    bool naming;     /* whether to keep what `as` says */
    bool preferring; /* and what `prefer` says */

    /* If set, rules that can be stopped call this between moves, now and then. It reads the moves
     * so far, which are then dropped, and returns whether it wants more. It runs none of their
     * code. */
    bool (*drain)(void *user);
    void *user;
    size_t least_batch; /* the size below which they do not call it */
} MoveList;

static inline int record_kind(const int64_t *record) { return (int)(record[0] & 7); }
static inline uint32_t record_count(const int64_t *record) { return (uint32_t)(record[0] >> 3); }
static inline const int64_t *record_after(const int64_t *record) {
    return record + 1 + record_count(record);
}
static inline Position record_position(const int64_t *record, int turn) {
    return (Position){record + 1, record_count(record), turn};
}
static inline bool record_is_part(const int64_t *record) {
    return record_kind(record) <= ZM_RULES_PLUS;
}

static inline size_t move_list_size(const MoveList *list) {
    return (size_t)(list->next - list->records);
}

static inline void move_list_clear(MoveList *list) {
    list->next = list->records;
    list->used = 0;
}

void move_list_free(MoveList *list);
zm_status move_list_grow(MoveList *list, size_t count);

/* Makes room for a record of `count` words. */
static inline zm_status move_list_reserve(MoveList *list, size_t count) {
    return (size_t)(list->limit - list->next) > count ? ZM_OK : move_list_grow(list, count);
}

/* Ends a record whose words were written after `list->next`. */
static inline void move_list_commit(MoveList *list, int kind, size_t count) {
    list->next[0] = (int64_t)count * 8 + kind;
    list->next += 1 + count;
    if (kind != ZM_RULES_TO)
        list->used |= USED(kind);
}

static inline zm_status move_list_add(MoveList *list, int kind, const int64_t *items,
                                      size_t count) {
    TRY(move_list_reserve(list, count));
    items_copy(list->next + 1, items, count);
    move_list_commit(list, kind, count);
    return ZM_OK;
}

/* Copies whole records from another list. */
static inline zm_status move_list_append(MoveList *list, const int64_t *first, const int64_t *end) {
    size_t size = (size_t)(end - first);
    TRY(move_list_reserve(list, size));
    items_copy(list->next, first, size);
    list->next += size;
    return ZM_OK;
}

/* The sizes of a list at which it is drained, for rules that pay a call for each move. */
enum { FIRST_BATCH = 32, LARGEST_BATCH = 2048 };

/* The size at which rules first offer to drain a list. */
static inline size_t move_list_first_batch(const MoveList *list, size_t usual) {
    return !list->drain ? SIZE_MAX : list->least_batch ? list->least_batch : usual;
}

/* Hands the moves to `drain` and drops them, and returns whether it wants more. The size at which
 * to do so again, `*batch`, grows to about `largest`. */
static inline bool move_list_drain(MoveList *list, size_t *batch, size_t largest) {
    if (move_list_size(list) < list->least_batch)
        return true;
    bool wants_more = list->drain(list->user);
    move_list_clear(list);
    *batch += *batch < largest ? *batch / 4 : 0;
    return wants_more;
}

/* A `drain` that stops the rules. Its user is a Cut, which notes what the list then holds. */
typedef struct Cut {
    MoveList *list;
    size_t size;
    unsigned used;
} Cut;
bool move_list_cut(void *cut);

zm_status move_list_add_name(MoveList *list, const char *text, size_t length);

/* Makes one move of a list that holds only parts. */
void move_list_join(MoveList *list);

/* One move. Its parts are those of its records for which record_is_part holds. */
typedef struct Step {
    const int64_t *first, *end;
    uint32_t parts;
    bool again, overflowed; /* the second, if its gains add up to more than 64 bits */
    int64_t gain;
    int64_t prefer;   /* or 0. Only the order of these means anything. */
    const char *name; /* or NULL */
} Step;

/* Reads the move that starts at `record`, in records that stop at `end`. */
ALWAYS_INLINE Step step_read(const int64_t *record, const int64_t *end) {
    Step step = {.first = record, .end = record_after(record), .parts = 1};
    for (; step.end < end && record_kind(step.end) != ZM_RULES_TO;
         step.end = record_after(step.end)) {
        int kind = record_kind(step.end);
        if (kind == ZM_RULES_PREFER)
            step.prefer = step.end[1];
        else if (kind == ZM_RULES_PLUS)
            step.parts++;
        else if (kind == ZM_RULES_GAIN)
            step.overflowed |= __builtin_add_overflow(step.gain, step.end[1], &step.gain);
        else if (kind == ZM_RULES_AGAIN)
            step.again = true;
        else
            step.name = (const char *)(step.end + 1);
    }
    return step;
}

/* Visits a list's moves:  for (Step step = {0}; step_next(list, &step);)  */
ALWAYS_INLINE bool step_next(const MoveList *list, Step *step) {
    const int64_t *record = step->end ? step->end : list->records;
    if (record == list->next)
        return false;
    *step = step_read(record, list->next);
    return true;
}

/* A whole position: the sum of the parts among some records. */
typedef struct State {
    const int64_t *first, *end;
    int turn; /* 0 or 1, even in an impartial game */
} State;

static inline State move_list_state(const MoveList *list, int turn) {
    return (State){list->records, list->next, turn};
}

static inline bool state_is_sum(State state) { return step_read(state.first, state.end).parts > 1; }
