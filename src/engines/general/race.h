/* The plain search and alpha-beta, taking turns on one position until one of them has its value. */
#pragma once

#include "engines/alphabeta/alphabeta.h"
#include "engines/search/search.h"

/* A search of each kind. Those that are NULL are made when they are first needed. */
typedef struct Stage {
    Effort *effort;
    Search *plain[GOAL_COUNT];
    AlphaBeta *pruning[2]; /* the second is for GOAL_NIM */
} Stage;

/* The first stage runs on one thread, so it always does the same, and all limited work stays there.
 * Other work moves on to the long stage once it has lasted a while. Nothing but exact values and
 * fixed moves comes back from that, so none of them depends on its threads. Whether it meets a
 * rare fault in the rules does. */
typedef struct Race {
    Stage first, long_stage;
    Effort long_effort;
    Checkpoint checkpoint;
    bool distrusts_key, has_warned; /* the second, that the checkpoint goes unused */
    bool is_unsuited[GOAL_COUNT];   /* alpha-beta has had to give up */
    bool is_crowded[GOAL_COUNT];    /* the plain search has run out of memory */
    bool has_pruned[GOAL_COUNT], is_long[GOAL_COUNT]; /* whether a value came that way */

    /* The latest position that alpha-beta was given, and what it proved. */
    IntList root;
    Inquiry inquiry;

    /* A move that the long stage found to win the first position that it was given. */
    IntList won;
    int won_turn;
    MoveList won_moves;
    Step winning_move; /* one of those, unless its `first` is NULL */
} Race;

zm_status race_init(Race *race, Rules *rules, Effort *effort, bool literal);
void race_free(Race *race);

/* Another question may have another budget, so both searches get another chance. */
void race_next_question(Race *race);

/* Lets the plain searches of the first stage do this many positions before they next take turns. */
void race_allow(Race *race, uint64_t positions);

/* Forgets all that it knows for the goals other than GOAL_NIM, which are now about other rules. */
void race_change_rules(Race *race, Rules *rules, bool keyed);

/* Goes on from a search_run of the first stage that gave this status and `*obstacle`. It then gives
 * a cell, or else OBSTACLE_CYCLE, OBSTACLE_SUM or OBSTACLE_NO_NIM. */
zm_status race_go_on(Race *race, Rules *rules, Goal goal, Position root, zm_status status,
                     Cell *out, Obstacle *obstacle);

/* Looks briefly for a short win or loss, in a game that can repeat. Gives 0 if it finds none. */
zm_status race_deepen(Race *race, Rules *rules, Goal goal, Position root, Cell *out);

/* Frees the alpha-beta searches for nim values, or those for the other goals. */
void race_drop_pruning(Race *race, bool nim);

/* A stage's alpha-beta search for the goal. */
zm_status race_pruning(Race *race, Stage *stage, Rules *rules, Goal goal, AlphaBeta **out);

/* Has the inquiry seek a move, among those that it lists in `list`, unless they are too many. */
zm_status inquiry_seek_move(Inquiry *inquiry, Rules *rules, MoveList *list);

/* The move that it has found. Its `first` is NULL if there is none. */
Step inquiry_move(const Inquiry *inquiry);

/* Whether the present work may use the long stage. */
static inline bool race_may_last(const Race *race) {
    const Effort *effort = race->first.effort;
    return !effort->limited && !effort->context->budget->extra.is_running;
}
