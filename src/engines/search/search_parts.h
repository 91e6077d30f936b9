/* What search.c, which describes the stack, shares with scan.c. */
#pragma once

#include "engines/search/search.h"

/* The first word of a pending move:  | turn | again | the key's count: 31 bits | the count: 31 | */
enum { COUNT_BITS = 31, AGAIN_BIT = 62, TURN_BIT = 63 };

typedef struct Frame {
    size_t cursor, end; /* its pending moves */
    uint64_t best;      /* the best preference so far, or for GOAL_NIM where its options start */
    void *cell;         /* its position's, while the memo has this layout */
    uint32_t layout;
    uint8_t round; /* counts its expansions */
    bool partial;  /* whether moves passed its quota */
} Frame;

struct Search {
    Rules *rules;
    Effort *effort;
    Goal goal;
    bool keyed, met_sum, skips_roots;
    Cell root_cell; /* if it skips them */
    Memo memo;
    Sieve sieve;
    uint32_t largest_nim;
    uint64_t finished, expanded, allowance, row_positions; /* positions */

    Frame *frames, *top;
    size_t frame_room;
    uint32_t quota; /* how many more moves the expansion under way may set aside */
    int turn;       /* in the position that it expands, whose items are `current` */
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

/* Stops the descent as a failure would. search_run then reports the obstacle instead. */
static inline zm_status stop_at(Search *search, Obstacle obstacle) {
    search->obstacle = obstacle;
    return ZM_LIMIT;
}

/* A win if the sieve has the key, or else 0. */
ALWAYS_INLINE Cell sieved_cell(const Search *search, Position key, Goal goal) {
    bool is_won = goal == GOAL_OUTCOME && search->sieve.won && sieve_has(&search->sieve, key);
    return is_won ? outcome_cell((RankedOutcome){RESULT_WIN, 0}) : 0;
}

ALWAYS_INLINE Cell look_up(const Search *search, Position key, Goal goal) {
    Cell cell = sieved_cell(search, key, goal);
    return cell ? cell : memo_get(&search->memo, key, goal == GOAL_SCORE);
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

/* Makes a move pending in the top frame, or marks the frame as partial if its quota is used. A
 * search without a key passes an empty one. */
ALWAYS_INLINE zm_status set_aside(Search *search, Position position, Position key, bool again,
                                  int64_t extra, Goal goal) {
    if (search->quota == 0) {
        search->top->partial = true;
        return ZM_OK;
    }
    search->quota--;
    IntList *pending = &search->pending;
    size_t size = 1 + (size_t)has_extra(goal) + position.count + key.count;
    TRY(int_list_reserve(search->rules->context, pending, size));
    int64_t *words = pending->at + pending->count;
    search->top->end = pending->count += size;
    *words++ = (int64_t)(position.count | (uint64_t)key.count << COUNT_BITS |
                         (uint64_t)again << AGAIN_BIT | (uint64_t)position.turn << TURN_BIT);
    if (has_extra(goal))
        *words++ = extra;
    items_copy(words, position.items, position.count);
    items_copy(words + position.count, key.items, key.count);
    return ZM_OK;
}

/* Takes the moves of the search's list into the top frame. */
zm_status search_scan(Search *search);
