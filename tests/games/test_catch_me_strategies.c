/* The theorem and the strategies, held against search from every position of small boards. */
#include "games/catch_me/catch_me_play.h"
#include "support/support.h"

enum { SIDE = 8, CELLS = SIDE * SIDE };

#include <inttypes.h>

#define expect(grid, claim)                                                                        \
    do {                                                                                           \
        if (!(claim))                                                                              \
            fail_msg("%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 ": not %s", (grid)->rows,      \
                     (grid)->columns, (grid)->chaser_reach, (grid)->runner_reach, #claim);         \
    } while (0)

typedef void GridCheck(Context *context, const Grid *grid);

/* Returns the number of cases, whose reaches run up to n + m + `extra`. */
static int for_each_grid(Context *context, int64_t side, int64_t extra, GridCheck *check) {
    int cases = 0;
    for (int64_t n = 1; n <= side; n++)
        for (int64_t m = 1; m <= side; m++)
            for (int64_t a = 0; a <= n + m + extra; a++)
                for (int64_t b = 0; b <= n + m + extra; b++, cases++)
                    check(context, &(Grid){n, m, a, b});
    return cases;
}

static Walk all_cells(const Grid *grid) {
    return walk_around(grid, (GridCell){0, 0}, board_diameter(grid));
}

static bool on_board(const Grid *grid, GridCell cell) {
    return cell.x >= 0 && cell.x < grid->rows && cell.y >= 0 && cell.y < grid->columns;
}

static void check_theorem(Context *context, const Grid *grid) {
    GridResult result;
    assert_ok(context, grid_solve(context, grid, &result));
    expect(grid, plan_is_chasers(catch_me_plan(grid)) == (result.capture != GRID_NEVER));
}

static void the_theorem_agrees_with_search(void **state) {
    assert_int_equal(for_each_grid(*state, 10, 0, check_theorem), 16050);
}

/* The longest that each position, with the runner to move, lasts; 0 until it is known. */
typedef struct Duel {
    Chase chase;
    Winner strategist;
    int jumps[CELLS][CELLS];
} Duel;

static int *memo_of(Duel *duel, const ChasePosition *at) {
    return &duel->jumps[at->chaser.x * SIDE + at->chaser.y][at->runner.x * SIDE + at->runner.y];
}

/* Plays the strategy against every reply, and returns the most jumps that are still made. A line
 * that comes back to a position is a win for the runner, so only his strategy may allow one. */
static int walk_replies(Duel *duel, ChasePosition at) {
    const Grid *grid = &duel->chase.grid;
    if (position_is_over(&at)) {
        expect(grid, duel->strategist == WINNER_FIRST && at.stage == CAUGHT);
        return 0;
    }
    int unused = 0, *memo = at.stage == RUNNER_JUMPS ? memo_of(duel, &at) : &unused, most = 0;
    expect(grid, *memo >= 0 || duel->strategist == WINNER_SECOND);
    if (*memo)
        return *memo;
    *memo = -1;
    at.jumps = 0;
    if (position_mover(&at) == duel->strategist) {
        GridCell move = chase_best(&duel->chase, &at);
        expect(grid, on_board(grid, move) && chase_allows(&duel->chase, &at, move));
        most = walk_replies(duel, chase_after(&duel->chase, &at, move));
    } else {
        for (Walk walk = all_cells(grid); walk_next(&walk);) {
            if (!chase_allows(&duel->chase, &at, walk.at))
                continue;
            int jumps = walk_replies(duel, chase_after(&duel->chase, &at, walk.at));
            most = jumps > most ? jumps : most;
        }
    }
    *memo = duel->strategist == WINNER_FIRST ? most + (at.stage == CHASER_JUMPS) : -1;
    return *memo;
}

static void check_duel(Context *context, const Grid *grid) {
    (void)context;
    Duel duel = {.chase = {.grid = *grid, .jump_limit = grid->rows + grid->columns}};
    duel.strategist = plan_is_chasers(catch_me_plan(grid)) ? WINNER_FIRST : WINNER_SECOND;
    ChasePosition start = {.stage = CHASER_STARTS};
    Evaluation evaluation = chase_evaluation(&duel.chase, &start);
    expect(grid, evaluation.known && evaluation.winner == duel.strategist);
    expect(grid, walk_replies(&duel, start) <= duel.chase.jump_limit);
}

static void both_strategies_beat_every_reply(void **state) {
    for_each_grid(*state, SIDE, -1, check_duel);
}

static void check_bounds_from(const Grid *grid, GridCell chaser, GridCell runner, Wide bound,
                              Wide reach) {
    for (Walk walk = walk_around(grid, runner, reach); walk_next(&walk);) {
        GridCell jump = chaser_jump(grid, chaser, walk.at);
        expect(grid, on_board(grid, jump) && cell_distance(chaser, jump) <= grid->chaser_reach);
        expect(grid, bound == NO_BOUND || same_cell(chaser, walk.at) ||
                         chaser_bound_after_jump(grid, jump, walk.at) < bound);
    }
}

static void check_safety_from(const Grid *grid, GridCell chaser, GridCell runner) {
    for (Walk walk = walk_around(grid, chaser, grid->chaser_reach); walk_next(&walk);) {
        GridCell jump = runner_jump(grid, walk.at, runner);
        expect(grid, on_board(grid, jump) && cell_distance(runner, jump) <= grid->runner_reach);
        expect(grid, !same_cell(walk.at, runner) && runner_is_safe(grid, walk.at, jump));
    }
}

/* One step of each induction, from a position that no strategy need have led to. */
static void check_invariants_at(const Grid *grid, GridCell chaser, GridCell runner) {
    Wide bound = chaser_bound_after_jump(grid, chaser, runner);
    expect(grid, bound < NO_BOUND || !plan_is_chasers(catch_me_plan(grid)));
    if (bound)
        check_bounds_from(grid, chaser, runner, bound, grid->runner_reach);
    if (runner_is_safe(grid, chaser, runner))
        check_safety_from(grid, chaser, runner);
}

static int64_t below(Random *random, int64_t bound) {
    return (int64_t)random_below(random, (uint64_t)bound);
}

static void the_invariants_hold_from_any_position(void **state) {
    (void)state;
    Random random = {1};
    for (int i = 0; i < 40000; i++) {
        int64_t n = 1 + below(&random, 9), m = 1 + below(&random, 40), a = below(&random, 9);
        Grid grid = {i % 2 ? n : m, i % 2 ? m : n, a, below(&random, 2 * a + 2)};
        GridCell chaser = {below(&random, grid.rows), below(&random, grid.columns)};
        check_invariants_at(&grid, chaser,
                            (GridCell){below(&random, grid.rows), below(&random, grid.columns)});
        if (i % 16 == 0)
            check_bounds_from(&grid, chaser, chaser, chaser_bound_after_start(&grid, chaser),
                              board_diameter(&grid));
    }
}

/* How much the mover likes an evaluation: a quick win most, and a quick loss least. */
static Wide merit(Evaluation evaluation, Winner mover) {
    return evaluation.winner == mover ? 1000 - evaluation.plies : evaluation.plies - 1000;
}

/* The exact evaluation is the best of its moves' evaluations, and the strategies never contradict
 * it. */
static void check_evaluation(const Chase *exact, const ChasePosition *at) {
    const Grid *grid = &exact->grid;
    Evaluation evaluation = chase_evaluation(exact, at);
    Evaluation guess = chase_evaluation(&(Chase){*grid, exact->jump_limit, NULL}, at);
    expect(grid, evaluation.known && evaluation.has_plies);
    expect(grid, !guess.known || guess.winner == evaluation.winner);
    expect(grid, !guess.has_plies || guess.plies == evaluation.plies);

    Winner mover = position_mover(at);
    ChasePosition next = chase_after(exact, at, chase_best(exact, at));
    Evaluation best = chase_evaluation(exact, &next);
    expect(grid, chase_allows(exact, at, chase_best(exact, at)));
    expect(grid, best.winner == evaluation.winner && best.plies + 1 == evaluation.plies);
    for (Walk walk = all_cells(grid); walk_next(&walk);) {
        next = chase_after(exact, at, walk.at);
        expect(grid, !chase_allows(exact, at, walk.at) ||
                         merit(chase_evaluation(exact, &next), mover) <= merit(best, mover));
    }
}

static void check_random_games(Context *context, const Grid *grid) {
    Chase chase = {.grid = *grid};
    Random random = {(uint64_t)(grid->rows * 1000 + grid->chaser_reach * 30 + grid->runner_reach)};
    assert_ok(context, grid_table_new(context, grid, &chase.table));
    for (int game = 0; game < 6; game++) {
        chase.jump_limit = game < 4 ? game : grid->rows + grid->columns;
        for (ChasePosition at = {.stage = CHASER_STARTS}; !position_is_over(&at);) {
            check_evaluation(&chase, &at);
            GridCell move = chase_vary(&chase, &at, &random);
            expect(grid, on_board(grid, move) && chase_allows(&chase, &at, move));
            at = chase_after(&chase, &at, move);
        }
    }
    grid_table_free(context, chase.table);
}

static void evaluations_are_exact_under_any_limit(void **state) {
    for_each_grid(*state, SIDE, -2, check_random_games);
}

static void check_vast_game(const Grid *grid, Random *random) {
    Chase chase = {.grid = *grid, .jump_limit = (Wide)grid->rows + grid->columns};
    Winner winner = plan_is_chasers(catch_me_plan(grid)) ? WINNER_FIRST : WINNER_SECOND;
    ChasePosition at = {.stage = CHASER_STARTS};
    for (int ply = 0; ply < 60 && !position_is_over(&at); ply++) {
        GridCell move = position_mover(&at) == winner ? chase_best(&chase, &at)
                                                      : chase_vary(&chase, &at, random);
        expect(grid, on_board(grid, move) && chase_allows(&chase, &at, move));
        at = chase_after(&chase, &at, move);
        Evaluation evaluation = chase_evaluation(&chase, &at);
        expect(grid, evaluation.known && evaluation.winner == winner);
    }
}

static void the_winner_keeps_his_win_on_vast_boards(void **state) {
    (void)state;
    static const int64_t sizes[] = {
        0,        1, 2, 5, 999999999, 1000000000, INT64_MAX / 2, INT64_MAX / 2 + 1, INT64_MAX - 1,
        INT64_MAX};
    Random random = {2};
    for (size_t n = 1; n < COUNT_OF(sizes); n++)
        for (size_t m = 1; m < COUNT_OF(sizes); m++)
            for (size_t a = 0; a < COUNT_OF(sizes); a++)
                for (size_t b = 0; b < COUNT_OF(sizes); b++)
                    check_vast_game(&(Grid){sizes[n], sizes[m], sizes[a], sizes[b]}, &random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_theorem_agrees_with_search),          TEST(both_strategies_beat_every_reply),
        TEST(the_invariants_hold_from_any_position),   TEST(evaluations_are_exact_under_any_limit),
        TEST(the_winner_keeps_his_win_on_vast_boards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
