#include "games/catch_me/catch_me_play.h"

enum { VARY_ATTEMPTS = 4 };

Wide chase_reach(const Chase *chase, const ChasePosition *at) {
    if (position_is_start(at))
        return board_diameter(&chase->grid);
    return at->stage == CHASER_JUMPS ? chase->grid.chaser_reach : chase->grid.runner_reach;
}

bool chase_allows(const Chase *chase, const ChasePosition *at, GridCell move) {
    if (at->stage == RUNNER_STARTS)
        return !same_cell(move, at->chaser);
    return cell_distance(position_from(at), move) <= chase_reach(chase, at);
}

ChasePosition chase_after(const Chase *chase, const ChasePosition *at, GridCell move) {
    ChasePosition next = *at;
    if (at->stage == CHASER_STARTS) {
        next.chaser = move;
        next.stage = board_cells(&chase->grid) == 1 ? CAUGHT : RUNNER_STARTS;
    } else if (at->stage == CHASER_JUMPS) {
        next.chaser = move;
        next.jumps++;
        next.stage = same_cell(move, at->runner) ? CAUGHT : RUNNER_JUMPS;
    } else {
        next.runner = move;
        next.stage = CHASER_JUMPS;
    }
    if (next.stage != CAUGHT && !position_is_start(&next) && next.jumps == chase->jump_limit)
        next.stage = ESCAPED;
    return next;
}

static GridCell strategy_move(const Grid *grid, const ChasePosition *at) {
    switch (at->stage) {
    case CHASER_STARTS:
        return board_centre(grid);
    case RUNNER_STARTS:
        return farthest_corner(grid, at->chaser);
    case CHASER_JUMPS:
        return chaser_jump(grid, at->chaser, at->runner);
    default:
        return runner_jump(grid, at->chaser, at->runner);
    }
}

/* The jumps that the chaser needs under best play, were there no limit. */
static int64_t exact_jumps(const GridTable *table, const ChasePosition *at) {
    switch (at->stage) {
    case CHASER_STARTS:
        return grid_table_result(table)->capture;
    case RUNNER_STARTS:
        return grid_after_start(table, at->chaser);
    case CHASER_JUMPS:
        return grid_before_jump(table, at->chaser, at->runner);
    default:
        return grid_after_jump(table, at->chaser, at->runner);
    }
}

/* The most jumps that the chaser's strategy needs. */
static Wide strategy_jumps(const Grid *grid, const ChasePosition *at) {
    switch (at->stage) {
    case CHASER_STARTS:
        return chaser_bound_after_start(grid, strategy_move(grid, at));
    case RUNNER_STARTS:
        return chaser_bound_after_start(grid, at->chaser);
    case CHASER_JUMPS:
        return 1 + chaser_bound_after_jump(grid, strategy_move(grid, at), at->runner);
    default:
        return chaser_bound_after_jump(grid, at->chaser, at->runner);
    }
}

/* Whether the runner's strategy is sure to last until the limit. No start is nearer to its
 * farthest corner than the centre is, so that one stands for them all. */
static bool strategy_escapes(const Chase *chase, ChasePosition at) {
    const Grid *grid = &chase->grid;
    while (at.stage != CHASER_JUMPS && !position_is_over(&at))
        at = chase_after(chase, &at, strategy_move(grid, &at));
    if (position_is_over(&at))
        return at.stage == ESCAPED;
    Wide left = chase->jump_limit - (chase->jump_limit == NO_JUMP_LIMIT ? 0 : at.jumps);
    Wide within_time = left * grid->chaser_reach;
    return runner_is_safe(grid, at.chaser, at.runner) ||
           cell_distance(at.chaser, at.runner) > within_time;
}

/* The evaluation of a game that ends with the last of so many more jumps of the chaser's. */
static Evaluation ending_in(const ChasePosition *at, Winner winner, Wide jumps) {
    Wide plies = jumps ? 2 * jumps - 1 : 0;
    if (at->stage == CHASER_STARTS)
        plies++;
    if (at->stage != CHASER_JUMPS && (jumps || winner == WINNER_SECOND))
        plies++;
    return (Evaluation){.known = true, .winner = winner, .has_plies = true, .plies = plies};
}

static Evaluation escape(const Chase *chase, const ChasePosition *at) {
    if (chase->jump_limit == NO_JUMP_LIMIT)
        return (Evaluation){.known = true, .winner = WINNER_SECOND};
    return ending_in(at, WINNER_SECOND, chase->jump_limit - at->jumps);
}

Evaluation chase_evaluation(const Chase *chase, const ChasePosition *at) {
    if (position_is_over(at)) {
        Winner winner = at->stage == CAUGHT ? WINNER_FIRST : WINNER_SECOND;
        return (Evaluation){.known = true, .winner = winner, .has_plies = true};
    }
    Wide left = chase->jump_limit - at->jumps;
    if (chase->table) {
        int64_t jumps = exact_jumps(chase->table, at);
        bool caught = jumps != GRID_NEVER && jumps <= left;
        return caught ? ending_in(at, WINNER_FIRST, jumps) : escape(chase, at);
    }
    Wide bound = strategy_jumps(&chase->grid, at);
    if (bound <= wide_min(left, 1))
        return ending_in(at, WINNER_FIRST, bound);
    if (bound <= left)
        return (Evaluation){.known = true, .winner = WINNER_FIRST};
    return strategy_escapes(chase, *at) ? escape(chase, at) : (Evaluation){0};
}

/* Whether the chaser still needs `jumps` after the move, not counting this one. */
static bool move_leaves(const Chase *chase, const ChasePosition *at, GridCell move, int64_t jumps) {
    if (at->stage == CHASER_JUMPS)
        return grid_after_jump(chase->table, move, at->runner) == jumps;
    return !same_cell(move, at->chaser) &&
           grid_before_jump(chase->table, at->chaser, move) == jumps;
}

/* The strategy's move is tried first: it is often best, and among equals it is the natural one. */
GridCell chase_best(const Chase *chase, const ChasePosition *at) {
    GridCell natural = strategy_move(&chase->grid, at);
    if (!chase->table)
        return natural;
    int64_t jumps = exact_jumps(chase->table, at);
    if (at->stage == CHASER_STARTS)
        return jumps == GRID_NEVER ? natural : grid_table_result(chase->table)->start;
    if (at->stage == CHASER_JUMPS && jumps != GRID_NEVER)
        jumps--;
    if (move_leaves(chase, at, natural, jumps))
        return natural;
    Walk walk = walk_around(&chase->grid, position_from(at), chase_reach(chase, at));
    while (walk_next(&walk) && !move_leaves(chase, at, walk.at, jumps))
        continue;
    return walk.at;
}

/* A row or column within `steps` of `from`. The two farthest come up half of the time. */
static int64_t random_line(Random *random, int64_t size, int64_t from, Wide steps) {
    int64_t low = approach(from, 0, steps), high = approach(from, size - 1, steps);
    uint64_t kind = random_below(random, 4);
    if (kind < 2)
        return kind ? low : high;
    return low + (int64_t)random_below(random, (uint64_t)(high - low) + 1);
}

static GridCell random_cell(Random *random, const Grid *grid, GridCell from, Wide reach) {
    GridCell cell;
    if (random_below(random, 2)) {
        cell.x = random_line(random, grid->rows, from.x, reach);
        cell.y = random_line(random, grid->columns, from.y, reach - wide_abs(cell.x - from.x));
    } else {
        cell.y = random_line(random, grid->columns, from.y, reach);
        cell.x = random_line(random, grid->rows, from.x, reach - wide_abs(cell.y - from.y));
    }
    return cell;
}

/* A runner who is caught at once tests little, so he tries a few times for a cell out of reach. */
GridCell chase_vary(const Chase *chase, const ChasePosition *at, Random *random) {
    if (random_below(random, 3) == 0)
        return chase_best(chase, at);
    for (int attempt = 1; attempt <= VARY_ATTEMPTS; attempt++) {
        GridCell cell =
            random_cell(random, &chase->grid, position_from(at), chase_reach(chase, at));
        Wide distance = cell_distance(at->chaser, cell);
        if (position_mover(at) == WINNER_FIRST || distance > chase->grid.chaser_reach ||
            (attempt == VARY_ATTEMPTS && distance > 0))
            return cell;
    }
    return chase_best(chase, at);
}
