/* The positions that a root can reach, with their moves turned around. */
#pragma once

#include "engines/effort.h"
#include "rules/rules.h"
#include "store/cell.h"

typedef struct GameNode {
    uint32_t cell;      /* an outcome, or 0 */
    uint32_t undecided; /* its moves that are not yet known to be bad for the mover */
} GameNode;

/* Starts as zero bytes, the rules, the effort and the memo. */
typedef struct GameGraph {
    Rules *rules;
    Effort *effort;
    Memo *memo;
    Context *context;
    bool met_sum;

    GameNode *nodes;
    uint8_t *turns;
    size_t count, edge_count;
    IntList leaves;  /* (rank + 1) * 2^32 + node, in rising order; none has RANK_ENDLESS */
    uint32_t *queue; /* room for each node */

    /* The moves into node n are those from first_source[n] to first_source[n + 1] - 1. */
    size_t *first_source;
    uint32_t *sources; /* node * 2 + again */
    int64_t *gains;    /* or NULL, in a game without scores */

    /* For building it. */
    IntList positions; /* for each node: count * 2 + turn, then its items; or -1 for an old leaf */
    uint32_t *targets; /* node * 2 + again */
    IntList target_gains;
    size_t node_room, turn_room, edge_room;
    MoveList list;
} GameGraph;

/* Only the leaves get cells: the positions that the memo has, and the ends of the game, which have
 * rank 0 and are draws if it is scored. Stops short, and sets `met_sum`, if a move has parts. */
zm_status game_graph_build(GameGraph *graph, Position root);

/* For a message about a node that is no leaf. It takes linear time. */
PositionText game_graph_text(const GameGraph *graph, size_t node);

/* Frees the graph, even after a failure. If it is `solved`, the memo gets each node's cell, or the
 * result of endless play where there is none. If not, the memo is left as it was before. */
void game_graph_close(GameGraph *graph, bool solved);
