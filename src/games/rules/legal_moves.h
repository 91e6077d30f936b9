/* The moves of a whole position, and where each leads. */
#pragma once

#include "engines/general/solver.h"

enum { NIM_UNKNOWN = -2 };

typedef struct LegalMove {
    size_t part;        /* the number of the part that it is made in, from 0 */
    size_t part_offset; /* of that part's record in the state */
    size_t offset;      /* of its own records */
} LegalMove;

typedef struct LegalMoves {
    Solver *solver;
    Rules *rules;
    State state;
    LegalMove *entries;
    size_t count, room;
    MoveList moves, listed, after;
    bool is_sum;
    int64_t nim; /* the state's, for the caller to keep; NIM_UNKNOWN in a new list */

    /* While it is being listed. */
    LegalMove entry;
    zm_status drained;
} LegalMoves;

/* The list must stay where it is. */
void legal_moves_init(LegalMoves *legal, Context *context);
void legal_moves_free(LegalMoves *legal);

/* Lists the moves, in the order of the parts. The state must hold only parts, and must last as long
 * as the list is used. */
zm_status legal_moves_list(LegalMoves *legal, Solver *solver, State state, bool naming);

static inline Step legal_moves_step(const LegalMoves *legal, size_t index) {
    return step_read(legal->moves.records + legal->entries[index].offset, legal->moves.next);
}

/* The index of a move that does what this one does, for a state that is no sum; or SIZE_MAX. */
size_t legal_moves_find(const LegalMoves *legal, Step move);

/* The state after a move. It lasts until the next call. */
zm_status legal_moves_after(LegalMoves *legal, size_t index, State *out);
