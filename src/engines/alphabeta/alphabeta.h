/* Alpha-beta search, for games that are too large to list. It proves bounds on a position's value,
 * learns in which order to try moves, forgets when memory is short, and may use threads.
 *
 * A value is for the player to move. It is a score, or a nim value, or else:
 *
 *     MATE - n    a win in n plies, or 1 if n is larger than that allows
 *     0           a draw
 *     n - MATE    a loss in n plies, or -1
 *
 * Every bound follows by induction from the ends of the game, so cycles cannot make one wrong. */
#pragma once

#include "engines/effort.h"
#include "engines/obstacle.h"
#include "io/journal.h"
#include "rules/rules.h"
#include "store/bound_table.h"
#include "store/cell.h"

enum { MATE = NARROW_MOST };
#define MOST_GAIN (INT64_C(1) << 48) /* of one move, either way */

typedef struct AlphaBeta AlphaBeta;

/* Where a search saves its work, under a label that tells it from other searches of one file. */
typedef struct Checkpoint {
    Journal *journal; /* or NULL */
    const char *path, *label;
} Checkpoint;

typedef struct AlphaBetaSetup {
    Rules *rules; /* these and the effort must outlive it */
    Effort *effort;
    bool finds_nim; /* whether it serves GOAL_NIM, or else the other goals */
    bool keyed;     /* whether it uses any key that the rules have */

    /* Without this, one thread does all, so the same calls always do the same. With it, only what
     * is said below to be fixed does not depend on the threads. */
    bool uses_threads;
    Checkpoint checkpoint;
    const AlphaBeta *teacher; /* if not NULL, it starts with all that this search has learnt */
} AlphaBetaSetup;

zm_status alphabeta_new(AlphaBetaSetup setup, AlphaBeta **out);
void alphabeta_free(AlphaBeta *search);

/* Whether it has a checkpoint that it can use. It may be NULL. */
bool alphabeta_is_saving(const AlphaBeta *search);

/* What is asked about one position, and how far that has got. Start from `inquiry_of`. */
typedef struct Inquiry {
    Position root;
    Goal goal;
    Interval value; /* what has been proved */

    /* A test that proves a lower bound then sets `move` to the number of a move that reaches it.
     * With a guide, which is another search of the same rules, that move is fixed: it is the first
     * such move in the guide's order. */
    bool wants_move;
    const AlphaBeta *guide;
    size_t move;
    const MoveList *moves; /* if not NULL, the root's, as rules may list them in another order */

    /* For GOAL_OUTCOME, the work that may go into deepening: looking for a short way to win. */
    uint64_t deepening_allowance;
    bool only_deepens; /* as it must where play can repeat */

    uint64_t deepening_work, other_work;
    int64_t stride; /* by which the next test passes a score's one known bound */
} Inquiry;

static inline Inquiry inquiry_of(Position root, Goal goal) {
    return (Inquiry){.root = root, .goal = goal, .value = {-UNBOUNDED, UNBOUNDED}, .stride = 1};
}

typedef enum Count {
    COUNT_WORK,
    COUNT_REPEATED_WORK, /* on positions that it had searched before */
    COUNT_POSITIONS,     /* how often it has listed one's moves */
    COUNT_HITS,          /* moves whose position the table had, but for GOAL_NIM */
    COUNT_MISSES,
    COUNT_ENTRIES, /* that it has made in its table */
    COUNT_KINDS
} Count;

/* What a search has done in all, or 0 for NULL. */
uint64_t alphabeta_count(const AlphaBeta *search, Count count);

/* Each of these stops with OBSTACLE_ALLOWANCE once the count of work passes `most`, and
 * can then be called again. What was proved is kept, even after a failure. */

/* Proves that the value is at least `threshold`, or that it is less. Not for GOAL_NIM. */
zm_status alphabeta_test(AlphaBeta *search, Inquiry *inquiry, int64_t threshold, uint64_t most,
                         Obstacle *obstacle);

/* Tests until the value is known as well as the goal needs, and gives its cell. The rank of an
 * outcome is 0. */
zm_status alphabeta_solve(AlphaBeta *search, Inquiry *inquiry, uint64_t most, Cell *out,
                          Obstacle *obstacle);

/* The threshold that the position after a move must reach for the move to reach this one, if the
 * mover moves again. Otherwise it must stay below 1 minus that. */
static inline int64_t threshold_after(int64_t threshold, int64_t gain, bool scored) {
    return scored ? threshold - gain : threshold + (threshold > 1) - (threshold < 0);
}
