/* The chaser has four tactics. Each offers a jump, and a bound on the jumps that it still needs
 * which that jump lowers whatever the runner does. He takes the jump with the least bound. */
#include "games/catch_me/catch_me_theory.h"

/* A position on the board turned so that it has no more rows than columns. */
typedef struct View {
    Grid grid;
    Wide a, b;
    bool turned, placed;
    GridCell chaser, runner; /* the runner's cell only once he is placed */
} View;

typedef struct Tactic {
    bool (*applies)(const View *view);
    GridCell (*jump)(const View *view); /* when the runner is out of reach */
    Wide (*bound)(const View *view);
} Tactic;

static GridCell turn(const View *view, GridCell cell) {
    return view->turned ? (GridCell){cell.y, cell.x} : cell;
}

static View view_of(const Grid *grid, GridCell chaser, const GridCell *runner) {
    View view = {.grid = *grid, .turned = grid->rows > grid->columns, .placed = runner != NULL};
    GridCell size = turn(&view, (GridCell){grid->rows, grid->columns});
    view.grid.rows = size.x;
    view.grid.columns = size.y;
    view.a = grid->chaser_reach;
    view.b = wide_min(grid->runner_reach, board_diameter(grid));
    view.chaser = turn(&view, chaser);
    view.runner = runner ? turn(&view, *runner) : view.chaser;
    return view;
}

/* The jumps that cover a distance, `gain` at a time. */
static Wide jumps_over(Wide distance, Wide gain) {
    return distance > 0 ? (distance - 1) / gain + 1 : 0;
}

/* The rows or columns from `from` to the edge: the one behind `towards` if the runner is held on
 * that side, or else the farther one. */
static Wide room(int64_t size, int64_t from, int64_t towards, bool held) {
    if (!held)
        return wide_max(from, size - 1 - from);
    return towards > from ? size - 1 - from : from;
}

/* The middle row or column, of the one or two, that is nearest to `at`. */
static int64_t middle_nearest(int64_t size, int64_t at) {
    return at < size / 2 ? (size - 1) / 2 : size / 2;
}

static GridCell centre_nearest(const View *view, GridCell cell) {
    return (GridCell){middle_nearest(view->grid.rows, cell.x),
                      middle_nearest(view->grid.columns, cell.y)};
}

/* How far away the runner can be when the chaser next moves. */
static Wide farthest_distance(const View *view) {
    return cell_distance(
        view->chaser, view->placed ? runner_farthest_jump(&view->grid, view->chaser, view->runner)
                                   : farthest_corner(&view->grid, view->chaser));
}

/* Straight: each round shortens the distance by a - b. */

static bool straight_applies(const View *view) { return view->a > view->b; }

/* The longer way first, which leaves the runner less room to the sides. */
static GridCell straight_jump(const View *view) {
    GridCell from = view->chaser, to = view->runner;
    Wide lead = wide_abs(to.x - from.x) - wide_abs(to.y - from.y);
    Wide down = wide_min(wide_max((view->a + lead) / 2, 0), view->a);
    return (GridCell){approach(from.x, to.x, down), approach(from.y, to.y, view->a - down)};
}

static Wide straight_bound(const View *view) {
    return 1 + jumps_over(farthest_distance(view) - view->a, view->a - view->b);
}

/* Diagonal: a runner on the chaser's diagonal cannot leave his quadrant, and one who is more
 * along one axis than the other cannot leave his side. Each jump takes a - 1 from that room. */

static bool diagonal_applies(const View *view) {
    return view->a >= view->b && view->a >= (view->grid.rows == 1 ? 1 : 2);
}

static GridCell diagonal_jump(const View *view) {
    GridCell from = view->chaser, to = view->runner;
    Wide lead = wide_abs(to.x - from.x) - wide_abs(to.y - from.y);
    Wide closing = wide_min(wide_abs(lead), view->a), pairs = (view->a - closing) / 2;
    return (GridCell){approach(from.x, to.x, pairs + (lead > 0 ? closing : 0)),
                      approach(from.y, to.y, pairs + (lead < 0 ? closing : 0))};
}

static Wide diagonal_bound(const View *view) {
    GridCell from = view->chaser, to = view->runner;
    Wide lead = wide_abs(to.x - from.x) - wide_abs(to.y - from.y);
    Wide left = room(view->grid.rows, from.x, to.x, view->placed && lead >= 0) +
                room(view->grid.columns, from.y, to.y, view->placed && lead <= 0);
    return 1 + jumps_over(left - view->a, wide_max(view->a - 1, 1));
}

/* Centre: from the middle at most one corner is out of reach. The opposite middle cell covers
 * that corner and leaves only the opposite one, which is too far for the runner. */

static bool centre_applies(const View *view) { return catch_me_plan(&view->grid) == PLAN_CENTRE; }

static bool is_in_centre(const View *view) {
    return same_cell(view->chaser, centre_nearest(view, view->chaser));
}

static GridCell centre_jump(const View *view) {
    return centre_nearest(view, is_in_centre(view) ? view->runner : view->chaser);
}

static Wide centre_bound(const View *view) { return is_in_centre(view) ? 2 : 3; }

/* Sweep: a runner who leads a chaser in the middle rows by b - a more columns than rows cannot get
 * past him. The chaser takes the middle row nearer to him, and advances as far as keeps that so. */

static bool sweep_applies(const View *view) { return catch_me_plan(&view->grid) == PLAN_SWEEP; }

static bool is_in_middle_rows(const View *view) {
    return view->chaser.x == middle_nearest(view->grid.rows, view->chaser.x);
}

/* The columns by which the runner is farther than he must be, from the chaser's column in row x. */
static Wide sweep_slack(const View *view, int64_t x) {
    return wide_abs(view->runner.y - view->chaser.y) - wide_abs(view->runner.x - x) -
           (view->b - view->a);
}

static GridCell sweep_jump(const View *view) {
    GridCell from = view->chaser;
    int64_t x = middle_nearest(view->grid.rows, view->runner.x);
    if (!is_in_middle_rows(view))
        return (GridCell){x, from.y};
    Wide steps = wide_min(view->a - wide_abs(x - from.x), sweep_slack(view, x));
    return (GridCell){x, approach(from.y, view->runner.y, steps)};
}

static Wide sweep_bound(const View *view) {
    Wide gain = wide_max(wide_min(view->a - 1, 2 * view->a - view->b - view->grid.rows + 2), 1);
    bool ready = is_in_middle_rows(view);
    bool held = ready && view->placed && sweep_slack(view, view->chaser.x) >= 0;
    Wide left = room(view->grid.columns, view->chaser.y, view->runner.y, held);
    return jumps_over(left, gain) + (ready ? 0 : 1);
}

static const Tactic tactics[] = {
    {straight_applies, straight_jump, straight_bound},
    {diagonal_applies, diagonal_jump, diagonal_bound},
    {centre_applies, centre_jump, centre_bound},
    {sweep_applies, sweep_jump, sweep_bound},
};

static Wide bound_of(const View *view) {
    if (farthest_distance(view) <= view->a)
        return 1;
    Wide bound = NO_BOUND;
    for (size_t i = 0; i < COUNT_OF(tactics); i++)
        if (tactics[i].applies(view))
            bound = wide_min(bound, tactics[i].bound(view));
    return bound;
}

GridCell chaser_jump(const Grid *grid, GridCell chaser, GridCell runner) {
    if (cell_distance(chaser, runner) <= grid->chaser_reach)
        return runner;
    View view = view_of(grid, chaser, &runner), after = view;
    GridCell best = straight_jump(&view);
    Wide best_bound = NO_BOUND;
    for (size_t i = 0; i < COUNT_OF(tactics); i++) {
        if (!tactics[i].applies(&view))
            continue;
        after.chaser = tactics[i].jump(&view);
        Wide bound = bound_of(&after);
        if (bound < best_bound) {
            best = after.chaser;
            best_bound = bound;
        }
    }
    return turn(&view, best);
}

Wide chaser_bound_after_start(const Grid *grid, GridCell chaser) {
    View view = view_of(grid, chaser, NULL);
    return board_cells(grid) == 1 ? 0 : bound_of(&view);
}

Wide chaser_bound_after_jump(const Grid *grid, GridCell chaser, GridCell runner) {
    View view = view_of(grid, chaser, &runner);
    return same_cell(chaser, runner) ? 0 : bound_of(&view);
}
