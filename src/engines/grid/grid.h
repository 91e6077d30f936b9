/* Pursuit on a rectangular board, by bit-parallel retrograde analysis.
 *
 * The chaser picks a cell and the runner another. They then jump in turn, the chaser first, each
 * to a cell within his reach in Manhattan distance, or stay. The chaser wins by landing on the
 * runner. */
#pragma once

#include "base/context.h"

typedef struct Grid {
    int64_t rows, columns;              /* at least 1 */
    int64_t chaser_reach, runner_reach; /* at least 0 */
} Grid;

/* A row and a column, counted from 0. */
typedef struct GridCell {
    int64_t x, y;
} GridCell;

/* Stands for the jumps that the chaser needs, where the runner escapes for ever. */
#define GRID_NEVER INT64_MAX

typedef struct GridResult {
    int64_t capture; /* the chaser's jumps when both place and play best, or GRID_NEVER */
    GridCell start;  /* the first of his best starts in reading order, if he wins */
    int64_t rounds;  /* that the search ran */
    int64_t boards;  /* that it updated: a measure of work that no kernel or thread changes */
} GridResult;

/* Refuses a board whose search would not fit in the memory that is left. A search needs about
 * 3/32 of a byte for each pair of cells. */
zm_status grid_require(Context *context, const Grid *grid);

/* Searches until some start is known to win, or none can. */
zm_status grid_solve(Context *context, const Grid *grid, GridResult *out);

/* The value of every position, in about 1.1 bytes for each pair of cells. */
typedef struct GridTable GridTable;

zm_status grid_table_new(Context *context, const Grid *grid, GridTable **out);
void grid_table_free(Context *context, GridTable *table);

const GridResult *grid_table_result(const GridTable *table);

/* Each gives the jumps that the chaser still needs under best play, or GRID_NEVER: with the runner
 * yet to be placed, with the chaser to move, and with the runner to move. A runner who has jumped
 * onto the chaser is caught by the next jump, which stays. */
int64_t grid_after_start(const GridTable *table, GridCell chaser);
int64_t grid_before_jump(const GridTable *table, GridCell chaser, GridCell runner);
int64_t grid_after_jump(const GridTable *table, GridCell chaser, GridCell runner);
