/* Depth-first search with a memo, on a stack of its own, for games that do not repeat. */
#ifndef ENGINES_SEARCH_SEARCH_H
#define ENGINES_SEARCH_SEARCH_H

#include "engines/search/sieve.h"
#include "store/cell.h"

typedef enum Goal {
    GOAL_OUTCOME, /* an outcome, ranked by when it was found; it stops at a winning move */
    GOAL_PLIES,   /* an outcome, whose rank is the plies if it is no draw */
    GOAL_NIM,
    GOAL_SCORE,
    GOAL_COUNT
} Goal;

/* Why a search gave ZM_NO. */
typedef enum Obstacle {
    OBSTACLE_EFFORT,
    OBSTACLE_SHORTCUT, /* a key repeated, or the sieve met `again`: try without them */
    OBSTACLE_CYCLE,
    OBSTACLE_SUM,   /* a move has parts, and the goal is not GOAL_NIM */
    OBSTACLE_NO_NIM /* for the search's own use */
} Obstacle;

typedef struct Frame Frame;

typedef struct Search {
    Rules *rules;
    Effort *effort;
    Goal goal;
    bool keyed;
    Memo memo;
    Sieve sieve; /* which the owner may open, for GOAL_OUTCOME */
    Obstacle obstacle;
    bool met_sum; /* for GOAL_NIM */

    Frame *frames;
    size_t depth, frame_room;
    IntList pending, current;
    uint32_t *options; /* the nim values of the open positions' moves */
    size_t option_count, option_room;
    uint8_t *seen;
    size_t seen_room;
    MoveList list;
    zm_status drained;
    uint64_t finished; /* positions */
} Search;

/* The search must stay where it is. */
void search_init(Search *search, Rules *rules, Effort *effort, Goal goal, bool keyed);
void search_free(Search *search);

/* Gives a known cell, or CELL_NO_NIM. What was learnt is kept even if it fails. */
zm_status search_run(Search *search, Position root, Cell *out);

#endif
