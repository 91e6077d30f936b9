/* How each kind of value lies in a memo's cell.
 *
 *     0           not known
 *     1           open: on the line of play that is being searched
 *     2           has no nim value
 *     3           has no score, as endless play decides
 *     outcome     (rank + 1) * 4 + result
 *     nim value   value + 4
 *     score       score + 2^63
 */
#pragma once

#include "store/memo.h"

/* The kind of value that is sought. Each has a memo of its own. */
typedef enum Goal {
    GOAL_OUTCOME, /* ranked by when it was found; the search stops at a winning move */
    GOAL_PLIES,   /* an outcome whose rank is the plies, if it is no draw */
    GOAL_NIM,
    GOAL_SCORE,
    GOAL_COUNT
} Goal;

enum { CELL_OPEN = 1, CELL_NO_NIM = 2, CELL_NO_SCORE = 3, CELL_KNOWN = 4 };

/* A result for the player to move, and a rank that proves progress: whoever needs the game to end
 * can always move to the same result at a lower rank, and the other side cannot avoid that. */
typedef struct RankedOutcome {
    Result result;
    uint32_t rank;
} RankedOutcome;

/* The rank of a result that rests on endless play. */
enum { RANK_ENDLESS = (1 << 30) - 2 };

static inline Cell outcome_cell(RankedOutcome outcome) {
    return ((Cell)outcome.rank + 1) << 2 | outcome.result;
}

static inline RankedOutcome cell_outcome(Cell cell) {
    return (RankedOutcome){(Result)(cell & 3), (uint32_t)(cell >> 2) - 1};
}

static inline Cell score_cell(int64_t score) { return (Cell)score ^ UINT64_C(1) << 63; }
static inline int64_t cell_score(Cell cell) { return (int64_t)(cell ^ UINT64_C(1) << 63); }

/* The score of a move, for its mover, from that of the position it leaves. False if no cell holds
 * it, and the message is then SCORE_TOO_LARGE. */
static inline bool score_before(int64_t after, bool again, int64_t gain, int64_t *out) {
    return !__builtin_add_overflow(again ? after : -after, gain, out) &&
           score_cell(*out) >= CELL_KNOWN;
}
#define SCORE_TOO_LARGE "a score passes 2^63 - 4: scale the points down"

/* A score for the player to move. Whoever needs the game to end makes progress by taking the least
 * rank among the best moves. Every rank is 0 if play cannot repeat. */
typedef struct RankedScore {
    Result endless; /* a win or a loss, if endless play decides and there is no score; or none */
    int64_t score;
    uint32_t rank;
} RankedScore;
