/* What search.c, which describes the stack, shares with scan.c. */
#pragma once

#include "engines/search/search.h"

enum { COUNT_BITS = 31 };

typedef struct Frame {
    size_t cursor, end; /* its pending moves */
    uint64_t best;      /* the best preference so far, or for GOAL_NIM where its options start */
    uint32_t quota;
    uint8_t turn, round; /* `round` counts its expansions */
    bool partial, open;  /* whether moves passed its quota, and whether it is CELL_OPEN */
} Frame;

struct Search {
    Rules *rules;
    Effort *effort;
    Goal goal;
    bool keyed, met_sum;
    Memo memo;
    Sieve sieve;
    uint32_t largest_nim;
    uint64_t finished, expanded, allowance, row_positions; /* positions */

    Frame *frames;
    size_t depth, frame_room;
    IntList pending, current, scanned;
    uint32_t *options; /* the nim values of the open positions' moves */
    size_t option_count, option_room;
    uint8_t *seen;
    size_t seen_room;
    MoveList list;
    zm_status drained;
    Obstacle obstacle;
};

static inline bool has_extra(Goal goal) { return goal == GOAL_NIM || goal == GOAL_SCORE; }

static inline Frame *top(const Search *search) { return &search->frames[search->depth - 1]; }

/* Stops the descent as a failure would. search_run then reports the obstacle instead. */
static inline zm_status stop_at(Search *search, Obstacle obstacle) {
    search->obstacle = obstacle;
    return ZM_LIMIT;
}

ALWAYS_INLINE Cell look_up(const Search *search, Position key, Goal goal) {
    if (goal == GOAL_OUTCOME && search->sieve.won && sieve_has(&search->sieve, key))
        return outcome_cell((RankedOutcome){RESULT_WIN, 0});
    return memo_get(&search->memo, key, goal == GOAL_SCORE);
}

/* A mover takes the greatest preference: a quick win, then a draw, then a slow loss. */
#define PREFER_LOSS (UINT64_C(1) << 32)
#define PREFER_DRAW (UINT64_C(2) << 32)
#define PREFER_WIN (UINT64_C(3) << 32)

ALWAYS_INLINE uint64_t preference(Cell cell, bool again, Goal goal) {
    RankedOutcome after = cell_outcome(cell);
    uint32_t rank = goal == GOAL_PLIES ? after.rank : 0;
    if (after.result == (again ? RESULT_WIN : RESULT_LOSS))
        return PREFER_WIN | (uint32_t)~rank;
    return (after.result == RESULT_DRAW ? PREFER_DRAW : PREFER_LOSS) | rank;
}

static inline zm_status refuse_score(const Search *search) {
    return limit_in_rules(search->rules, SCORE_TOO_LARGE);
}

/* Takes a move with a known cell into `*best`. Not for GOAL_NIM. */
ALWAYS_INLINE zm_status fold(const Search *search, uint64_t *best, Cell cell, bool again,
                             int64_t gain, Goal goal) {
    uint64_t preferred;
    if (goal == GOAL_SCORE) {
        int64_t score;
        if (!score_before(cell_score(cell), again, gain, &score))
            return refuse_score(search);
        preferred = score_cell(score);
    } else {
        preferred = preference(cell, again, goal);
    }
    *best = preferred > *best ? preferred : *best;
    return ZM_OK;
}

static inline bool is_cut_off(uint64_t best, Goal goal) {
    return goal == GOAL_OUTCOME && best >= PREFER_WIN;
}

/* Makes a move pending in the top frame, or marks the frame as partial if its quota is used. */
zm_status search_set_aside(Search *search, Position position, Position key, bool again,
                           int64_t extra);

/* Takes the moves of the search's list into the top frame. */
zm_status search_scan(Search *search);
