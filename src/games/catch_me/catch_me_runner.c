/* The runner is safe on a corner cell that is out of the chaser's reach, as he can always jump from
 * one such cell to another. A corner cell is a corner of a rectangle like runner_rectangle,
 * anywhere on the board: the two corners next to it are too far apart for one jump to cover both.
 */
#include "games/catch_me/catch_me_theory.h"

enum { CORNERS = 4 };

/* The cells from `low` to `high`, both included. */
typedef struct Block {
    GridCell low, high;
} Block;

GridCell runner_rectangle(const Grid *grid) {
    Wide side = catch_me_plan(grid) == PLAN_STAY ? 1 : grid->runner_reach;
    return (GridCell){approach(0, grid->rows - 1, side), approach(0, grid->columns - 1, side)};
}

static GridCell corner_of(Block block, int corner) {
    return (GridCell){corner & 1 ? block.low.x : block.high.x,
                      corner & 2 ? block.low.y : block.high.y};
}

static Block whole_board(const Grid *grid) {
    return (Block){{0, 0}, {grid->rows - 1, grid->columns - 1}};
}

/* The cells that are this corner of their rectangle. In the other plans any cell will do. */
static Block corner_cells(const Grid *grid, Plan plan, int corner) {
    Block block = whole_board(grid);
    GridCell sides = plan == PLAN_RECTANGLE ? runner_rectangle(grid) : (GridCell){0, 0};
    if (corner & 1)
        block.high.x -= sides.x;
    else
        block.low.x += sides.x;
    if (corner & 2)
        block.high.y -= sides.y;
    else
        block.low.y += sides.y;
    return block;
}

static GridCell nearest_in(Block block, GridCell cell) {
    return (GridCell){(int64_t)wide_min(wide_max(cell.x, block.low.x), block.high.x),
                      (int64_t)wide_min(wide_max(cell.y, block.low.y), block.high.y)};
}

/* Improves `*best` with the block's farthest cell from the chaser that is within a jump. That cell
 * lies on a shortest way to one of the block's corners. */
static void improve_within(const Grid *grid, Block block, GridCell chaser, GridCell runner,
                           GridCell *best) {
    GridCell entry = nearest_in(block, runner);
    Wide left = grid->runner_reach - cell_distance(runner, entry);
    for (int corner = 0; corner < CORNERS && left >= 0; corner++) {
        GridCell cell = approach_cell(entry, corner_of(block, corner), left);
        if (cell_distance(chaser, cell) > cell_distance(chaser, *best))
            *best = cell;
    }
}

GridCell runner_farthest_jump(const Grid *grid, GridCell chaser, GridCell runner) {
    GridCell best = runner;
    improve_within(grid, whole_board(grid), chaser, runner, &best);
    return best;
}

GridCell runner_jump(const Grid *grid, GridCell chaser, GridCell runner) {
    Plan plan = catch_me_plan(grid);
    if (plan == PLAN_STAY)
        return runner;
    GridCell best = chaser;
    for (int corner = 0; corner < CORNERS && plan == PLAN_RECTANGLE; corner++)
        improve_within(grid, corner_cells(grid, plan, corner), chaser, runner, &best);
    return cell_distance(chaser, best) > grid->chaser_reach
               ? best
               : runner_farthest_jump(grid, chaser, runner);
}

bool runner_is_safe(const Grid *grid, GridCell chaser, GridCell runner) {
    Plan plan = catch_me_plan(grid);
    if (plan_is_chasers(plan) || cell_distance(chaser, runner) <= grid->chaser_reach)
        return false;
    for (int corner = 0; corner < CORNERS; corner++)
        if (same_cell(nearest_in(corner_cells(grid, plan, corner), runner), runner))
            return true;
    return false;
}
