/* The positions of a game of catch-me, their values and the best moves from them. */
#pragma once

#include "games/catch_me/catch_me_theory.h"
#include "games/match.h"

/* More jumps than a chaser needs on any board, and few enough to multiply by his reach. */
#define NO_JUMP_LIMIT ((Wide)1 << 64)

#define CHASER_NAME "Yahor"
#define RUNNER_NAME "Alex"

typedef enum Stage {
    CHASER_STARTS,
    RUNNER_STARTS,
    CHASER_JUMPS,
    RUNNER_JUMPS,
    CAUGHT,
    ESCAPED
} Stage;

/* All zero at the start. */
typedef struct ChasePosition {
    Stage stage;
    GridCell chaser, runner;
    Wide jumps; /* that the chaser has made */
} ChasePosition;

typedef struct Chase {
    Grid grid;
    Wide jump_limit;  /* the runner wins by surviving this many; or NO_JUMP_LIMIT */
    GridTable *table; /* for exact values, or NULL to go by the strategies */
} Chase;

static inline bool position_is_over(const ChasePosition *at) { return at->stage >= CAUGHT; }
static inline bool position_is_start(const ChasePosition *at) { return at->stage < CHASER_JUMPS; }

static inline Winner position_mover(const ChasePosition *at) {
    return at->stage == CHASER_STARTS || at->stage == CHASER_JUMPS ? WINNER_FIRST : WINNER_SECOND;
}

/* The mover's cell and his reach. A placement reaches the whole board. */
static inline GridCell position_from(const ChasePosition *at) {
    return position_mover(at) == WINNER_FIRST ? at->chaser : at->runner;
}
Wide chase_reach(const Chase *chase, const ChasePosition *at);

/* For a cell of the board, in a position that is not over. */
bool chase_allows(const Chase *chase, const ChasePosition *at, GridCell move);
ChasePosition chase_after(const Chase *chase, const ChasePosition *at, GridCell move);

/* Always known with a table. */
Evaluation chase_evaluation(const Chase *chase, const ChasePosition *at);

/* With a table, the winner hurries and the loser stalls. */
GridCell chase_best(const Chase *chase, const ChasePosition *at);

/* Some legal move, as MatchOps.vary describes it. */
GridCell chase_vary(const Chase *chase, const ChasePosition *at, Random *random);
