/* Who wins catch-me and how, in constant time on a board of any size.
 * docs/methods/catch-me.md has the arguments. */
#pragma once

#include "games/catch_me/catch_me_board.h"

/* The cases of the theorem, each named after the way that it is won. */
typedef enum Plan {
    PLAN_ONLY_CELL, /* the chaser wins these: the runner has nowhere to start */
    PLAN_STRAIGHT,  /* outrun him */
    PLAN_DIAGONAL,  /* get on his diagonal, and push him into a corner */
    PLAN_CENTRE,    /* stand in the middle, from where little is out of reach */
    PLAN_SWEEP,     /* advance along the middle rows, where he cannot get past */
    PLAN_STAY,      /* the runner wins these: the chaser cannot move */
    PLAN_SQUARE,    /* go round four cells */
    PLAN_CORNERS,   /* take the board's farthest corner */
    PLAN_RECTANGLE  /* keep to the corners of a rectangle that no jump covers */
} Plan;

static inline bool plan_is_chasers(Plan plan) { return plan < PLAN_STAY; }

static inline Plan catch_me_plan(const Grid *grid) {
    uint64_t height = (uint64_t)grid->rows - 1, width = (uint64_t)grid->columns - 1;
    uint64_t diameter = height + width, a = (uint64_t)grid->chaser_reach;
    uint64_t b = (uint64_t)grid->runner_reach < diameter ? (uint64_t)grid->runner_reach : diameter;
    if (diameter == 0)
        return PLAN_ONLY_CELL;
    if (a == 0)
        return PLAN_STAY;
    if (a == 1 && b == 1 && height && width)
        return PLAN_SQUARE;
    if (2 * a > diameter)
        return PLAN_CENTRE;
    if (a >= b)
        return a > b ? PLAN_STRAIGHT : PLAN_DIAGONAL;
    if (2 * a == diameter)
        return height % 2 && b == diameter ? PLAN_CORNERS : PLAN_CENTRE;
    if ((b < height ? b : height) + (b < width ? b : width) > 2 * a)
        return b == diameter ? PLAN_CORNERS : PLAN_RECTANGLE;
    return PLAN_SWEEP;
}

/* More jumps than any match lasts. */
#define NO_BOUND ((Wide)1 << 100)

/* The chaser's strategy. He starts on board_centre. From any position he catches the runner if he
 * can, makes progress if the theorem is on his side, and otherwise goes straight at him. */
GridCell chaser_jump(const Grid *grid, GridCell chaser, GridCell runner);

/* The most jumps that this strategy still needs, or NO_BOUND: with the runner yet to be placed,
 * and with the runner to move. Each of its jumps lowers the bound. */
Wide chaser_bound_after_start(const Grid *grid, GridCell chaser);
Wide chaser_bound_after_jump(const Grid *grid, GridCell chaser, GridCell runner);

/* The runner's strategy. He starts on farthest_corner. From any position he goes to a cell where
 * runner_is_safe, and otherwise as far from the chaser as he can. */
GridCell runner_jump(const Grid *grid, GridCell chaser, GridCell runner);

/* Whether, with the chaser to move, this strategy is sure to escape for ever. */
bool runner_is_safe(const Grid *grid, GridCell chaser, GridCell runner);

/* The cell of the runner's next jump that is farthest from the chaser. */
GridCell runner_farthest_jump(const Grid *grid, GridCell chaser, GridCell runner);

/* Where the runner wins, he can keep to the four corners between (0, 0) and this cell. */
GridCell runner_rectangle(const Grid *grid);
