/* How the grid search lays out positions, and how it cuts a jump into a few steps.
 *
 * The board is turned so that its rows are the long side. Each of the chaser's cells has a
 * bitboard of the runner's cells. Only the chaser's top left quarter is stored, as the rest are
 * its mirror images. */
#pragma once

#include "engines/grid/grid.h"
#include "engines/grid/grid_kernel.h"

/* Each step adds half to the reach, so 64 serve any board that fits in memory. */
enum { MAX_STEPS = 64, MAX_OFFSETS = 13 };

/* The mirrors that bring a chaser into the stored quarter. */
typedef enum Mirror { MIRROR_ROWS = 1, MIRROR_COLUMNS = 2, MIRROR_COUNT = 4 } Mirror;

/* One step of the chaser: he goes by any one of the offsets. */
typedef struct Stride {
    GridCell extent; /* the most rows and columns that he may go */
    size_t count;
    GridCell offsets[MAX_OFFSETS];
    ptrdiff_t boards[MAX_OFFSETS]; /* the same, in boards of the quarter */
} Stride;

typedef struct Layout {
    const GridKernel *kernel;
    bool turned;
    int64_t rows, columns;
    int64_t chaser_reach, runner_reach; /* at most the board's diameter */
    GridCell quarter;                   /* its rows and columns */
    size_t boards;                      /* the cells of the quarter */
    size_t row_bytes, words;            /* of each board */
} Layout;

static inline int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t most(int64_t a, int64_t b) { return a > b ? a : b; }

/* The bytes of a board for each cell of the quarter, for a grid of any size. */
double layout_bytes(const Grid *grid, Kernel kernel);

/* For a grid whose layout_bytes fit in memory. */
Layout layout_new(const Grid *grid, Kernel kernel);

/* Lists the lengths of steps that, each optional and each along one axis, reach just the cells
 * within `reach`, and never by way of a cell off the board. Returns their number. */
size_t layout_step_lengths(int64_t reach, int64_t lengths[MAX_STEPS]);

/* Lists the chaser's steps, of which there is at least one. Returns their number. */
size_t layout_strides(const Layout *layout, Stride strides[MAX_STEPS]);

/* Sets the cells from column `first` to before column `end`, on an empty board. */
void layout_fill(const Layout *layout, uint64_t *board, int64_t first, int64_t end);

/* The runner's step of this length. It keeps its masks in the two empty boards at `masks`. */
Spread layout_spread(const Layout *layout, int64_t length, uint64_t *masks);

/* Writes a mirror image of `in`, through `spare`. Each board has a spare word on each side.
 * The bits that are not cells come out arbitrary. */
void layout_mirror(const Layout *layout, Mirror mirror, uint64_t *out, const uint64_t *in,
                   uint64_t *spare);

/* From the grid's own coordinates to the layout's, or back. */
static inline GridCell layout_turn(const Layout *layout, GridCell cell) {
    return layout->turned ? (GridCell){cell.y, cell.x} : cell;
}

static inline Mirror layout_mirror_of(const Layout *layout, GridCell chaser) {
    return (chaser.x >= layout->quarter.x ? MIRROR_ROWS : 0) |
           (chaser.y >= layout->quarter.y ? MIRROR_COLUMNS : 0);
}

static inline GridCell layout_reflect(const Layout *layout, Mirror mirror, GridCell cell) {
    return (GridCell){mirror & MIRROR_ROWS ? layout->rows - 1 - cell.x : cell.x,
                      mirror & MIRROR_COLUMNS ? layout->columns - 1 - cell.y : cell.y};
}

/* The number of the board of a chaser in the quarter. */
static inline size_t layout_board(const Layout *layout, GridCell chaser) {
    return (size_t)(chaser.x * layout->quarter.y + chaser.y);
}

static inline size_t layout_bit(const Layout *layout, GridCell runner) {
    return (size_t)runner.x * 8 * layout->row_bytes + (size_t)runner.y;
}
