/* Pursuit on a board by the definition, a position at a time. It shares nothing with the engine. */
#pragma once

#include "engines/grid/grid.h"

/* The jumps that the chaser needs, or GRID_NEVER, at [chaser * cells + runner], with the cells
 * numbered in reading order. */
typedef struct PlainGrid {
    int64_t cells;
    int64_t *before_jump, *after_jump;
} PlainGrid;

PlainGrid plain_grid_solve(const Grid *grid);
void plain_grid_free(PlainGrid *plain);
