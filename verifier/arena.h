/* The rules of a pursuit: who may go where, and when the runner is caught. */
#ifndef VERIFIER_ARENA_H
#define VERIFIER_ARENA_H

#include "checker.h"

enum { MOST_CHASERS = 64, MOST_VERTICES = 1 << 24 };

/* Ascending, in the first `chaser_count` places. */
typedef struct Chasers {
    uint32_t at[MOST_CHASERS];
} Chasers;

typedef struct Arena {
    Checker *checker;
    uint32_t order, chaser_count;

    /* A board, if it has columns. */
    int64_t rows, columns, chaser_jump, runner_jump;

    /* Or a graph, where v's arcs lead to ends[first[v]] .. ends[first[v + 1] - 1]. */
    size_t *first;
    uint32_t *ends;
    bool lazy, zombies, surround, active;
    int64_t speed, reach;
    uint32_t **distances; /* a row for each vertex, made when it is first needed */
    uint32_t *queue;
    bool *reached; /* all false between calls */
} Arena;

/* Each reads the lines between the game's name and `winner`, and starts the statement. */
Arena arena_read_board(Checker *checker);
Arena arena_read_graph(Checker *checker);

/* Whether the runner, standing here, is not caught. */
bool arena_is_free(const Arena *arena, const Chasers *chasers, uint32_t runner);

/* Whether he may end a move or place himself here, and is then free. */
bool arena_is_refuge(const Arena *arena, const Chasers *chasers, uint32_t vertex);

/* Stores the refuges to which the runner can move, and returns their number. */
size_t arena_escapes(const Arena *arena, const Chasers *chasers, uint32_t runner, uint32_t *out);

/* Stores where one chaser can be after his move, and returns their number. Only zombies look at
 * the runner. The rule for lazy chasers is left to the caller. */
size_t arena_steps(const Arena *arena, uint32_t chaser, uint32_t runner, uint32_t *out);

#endif
