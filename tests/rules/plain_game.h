/* Random games, and a solver for them that shares nothing with src/rules. */
#pragma once

#include "base/random.h"
#include "games/answer.h"

#include <stdio.h>

enum { MOST_NODES = 30, LARGE_NODES = 2000, MOST_MOVES = 40, MOST_PARTS = 4, NO_VALUE = -1000000 };

/* The results of zermelo_rules.h. */
enum { GOES_ON, LOSS, WIN, DRAW, ONE_WINS, TWO_WINS };

typedef struct PlainMove {
    int to, plus; /* nodes; the second may be -1 */
    int gain;
    bool again;
} PlainMove;

typedef struct PlainNode {
    int over, count;
    PlainMove moves[MOST_MOVES];
} PlainNode;

typedef struct PlainGame {
    bool cyclic, sums, partisan, scored, extra_turns, has_over;
    bool careless_tolls; /* whether a cycle may have gains for which the game is refused */
    bool is_large;       /* whether it has LARGE_NODES, with neither cycles nor sums */
    int stuck, endless, size;
    PlainNode (*nodes)[2]; /* for each turn */
} PlainGame;

/* Fills in the size, and the nodes, which last until the next call. A move leaves two parts only of
 * lower thirds of the nodes, so that a sum never has more than MOST_PARTS. */
void plain_game_fill(PlainGame *game, Random *random);

/* Starts a Lua file with the table `nodes`, by 2 * node + turn, and the settings. */
void plain_game_write(const PlainGame *game, FILE *file);

typedef struct PlainAnswer {
    Winner winner;
    int nim, plies, score, wins; /* or NO_VALUE */
    bool refused;                /* for its scored cycles; the rest then means nothing */
} PlainAnswer;

/* Solves the game from each node, with every sum as one position. */
void plain_game_solve(const PlainGame *game, PlainAnswer *out);

/* Whether the mover loses a node of an impartial game that has a nim heap beside it. */
bool plain_game_loses_beside(const PlainGame *game, int node, int heap);
