#include "base/random.h"
#include "engines/plain_grid.h"
#include "support/support.h"

#include <inttypes.h>

static GridCell cell_of(const Grid *grid, int64_t number) {
    return (GridCell){number / grid->columns, number % grid->columns};
}

static void expect_jumps(const Context *context, const Grid *grid, const char *what, int64_t found,
                         int64_t expected) {
    if (found != expected)
        fail_msg("%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64
                 ", %s kernel, %d threads: %s is %" PRId64 ", not %" PRId64,
                 grid->rows, grid->columns, grid->chaser_reach, grid->runner_reach,
                 kernel_name(context->kernel), context->threads, what, found, expected);
}

static int64_t plain_after_start(const PlainGrid *plain, int64_t chaser) {
    int64_t worst = 0;
    for (int64_t runner = 0; runner < plain->cells; runner++)
        if (runner != chaser && plain->before_jump[chaser * plain->cells + runner] > worst)
            worst = plain->before_jump[chaser * plain->cells + runner];
    return worst;
}

static void expect_result(const Context *context, const Grid *grid, const PlainGrid *plain,
                          const GridResult *result) {
    int64_t capture = GRID_NEVER, start = 0;
    for (int64_t chaser = 0; chaser < plain->cells; chaser++) {
        int64_t jumps = plain_after_start(plain, chaser);
        if (jumps < capture) {
            capture = jumps;
            start = chaser;
        }
    }
    expect_jumps(context, grid, "capture", result->capture, capture);
    if (capture != GRID_NEVER)
        expect_jumps(context, grid, "the start", result->start.x * grid->columns + result->start.y,
                     start);
}

static void expect_table(Context *context, const Grid *grid, const PlainGrid *plain) {
    GridTable *table;
    assert_ok(context, grid_table_new(context, grid, &table));
    expect_result(context, grid, plain, grid_table_result(table));
    for (int64_t i = 0, position = 0; i < plain->cells; i++) {
        GridCell chaser = cell_of(grid, i), runner;
        expect_jumps(context, grid, "a start", grid_after_start(table, chaser),
                     plain_after_start(plain, i));
        for (runner.x = 0; runner.x < grid->rows; runner.x++) {
            for (runner.y = 0; runner.y < grid->columns; runner.y++, position++) {
                expect_jumps(context, grid, "a chaser's turn",
                             grid_before_jump(table, chaser, runner), plain->before_jump[position]);
                expect_jumps(context, grid, "a runner's turn",
                             grid_after_jump(table, chaser, runner), plain->after_jump[position]);
            }
        }
    }
    grid_table_free(context, table);
}

/* Every position's value, and the same amount of work, on each kernel and thread count. */
static void expect_plain_values(Context *context, Grid grid, int most_threads) {
    PlainGrid plain = plain_grid_solve(&grid);
    int64_t boards = 0;
    for (context->kernel = 0; context->kernel < KERNEL_COUNT; context->kernel++) {
        for (int threads = 1;
             threads <= threads_up_to(most_threads) && kernel_is_available(context->kernel);
             threads++) {
            GridResult result;
            context->threads = threads;
            assert_ok(context, grid_solve(context, &grid, &result));
            expect_result(context, &grid, &plain, &result);
            expect_table(context, &grid, &plain);
            boards = boards ? boards : result.boards;
            expect_jumps(context, &grid, "the work", result.boards, boards);
        }
    }
    plain_grid_free(&plain);
}

static int64_t between(Random *random, int64_t low, int64_t high) {
    return low + (int64_t)random_below(random, (uint64_t)(high - low + 1));
}

/* Mostly with reaches near those at which the winner changes, where the chases are long. */
static Grid random_grid(Random *random, int64_t narrow, int64_t wide, int64_t reach) {
    int64_t a = between(random, 0, reach), b = between(random, 0, 2 * a + 1);
    return random_below(random, 2) ? (Grid){narrow, wide, a, b} : (Grid){wide, narrow, a, b};
}

static void every_tiny_board_agrees_with_the_plain_solver(void **state) {
    for (int64_t n = 1; n <= 5; n++)
        for (int64_t m = 1; m <= 5; m++)
            for (int64_t a = 0; a <= n + m; a++)
                for (int64_t b = 0; b <= n + m; b++)
                    expect_plain_values(*state, (Grid){n, m, a, b}, 1);
}

static void random_boards_agree_with_the_plain_solver(void **state) {
    Random random = {1};
    for (int i = 0; i < 60; i++) {
        int64_t n = between(&random, 2, 17), m = between(&random, 2, 17);
        expect_plain_values(*state, random_grid(&random, n, m, 12), 1);
    }
}

static void rows_of_several_words_agree_with_the_plain_solver(void **state) {
    static const int64_t widths[] = {55, 56, 57, 63, 64, 65, 71, 72, 73, 127, 128, 129};
    Random random = {2};
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        for (int64_t n = 1; n <= 3; n++)
            expect_plain_values(*state, random_grid(&random, n, widths[i], n == 2 ? 70 : 12), 1);
}

static void steps_of_more_than_a_word_agree_with_the_plain_solver(void **state) {
    expect_plain_values(*state, (Grid){1, 520, 130, 259}, 1);
    expect_plain_values(*state, (Grid){470, 1, 215, 431}, 1);
}

static void threads_change_no_value(void **state) {
    expect_plain_values(*state, (Grid){49, 37, 2, 2}, 3);
    expect_plain_values(*state, (Grid){5, 350, 4, 4}, 2);
    expect_plain_values(*state, (Grid){1500, 1, 3, 2}, 2);
}

static void capture_times_are_those_of_exhaustive_search(void **state) {
    static const struct {
        Grid grid;
        int64_t capture;
    } known[] = {
        {{10, 10, 2, 2}, 9},     {{32, 32, 2, 2}, 31},    {{64, 64, 2, 2}, 63},
        {{64, 64, 3, 3}, 32},    {{64, 64, 8, 8}, 9},     {{7, 64, 5, 4}, 7},
        {{5, 64, 4, 4}, 11},     {{5, 64, 5, 6}, 30},     {{48, 48, 4, 5}, GRID_NEVER},
        {{1, 5000, 1, 1}, 2500}, {{5000, 1, 1, 1}, 2500},
    };
    Context *context = *state;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        for (context->threads = 1; context->threads <= threads_up_to(4); context->threads += 3) {
            GridResult result;
            assert_ok(context, grid_solve(context, &known[i].grid, &result));
            expect_jumps(context, &known[i].grid, "capture", result.capture, known[i].capture);
        }
    }
}

static void any_reach_is_searched(void **state) {
    expect_plain_values(*state, (Grid){6, 9, INT64_MAX, INT64_MAX}, 1);
    expect_plain_values(*state, (Grid){6, 9, 6, INT64_MAX}, 1);
    expect_plain_values(*state, (Grid){6, 9, INT64_MAX, 0}, 1);
}

static void a_board_too_large_is_refused_with_its_need(void **state) {
    Context *context = *state;
    GridResult result;
    GridTable *table;
    context->budget->memory_limit = 100 << 20;
    assert_fails(context, grid_solve(context, &(Grid){256, 256, 2, 2}, &result), ZM_LIMIT,
                 "the search of a 256 x 256 board needs 384 MiB");
    assert_fails(context, grid_table_new(context, &(Grid){128, 128, 2, 2}, &table), ZM_LIMIT,
                 "needs 296 MiB");
    assert_fails(context, grid_solve(context, &(Grid){INT64_MAX, INT64_MAX, 2, 2}, &result),
                 ZM_LIMIT, "needs");
    assert_fails(context, grid_solve(context, &(Grid){1, INT64_MAX, 2, 2}, &result), ZM_LIMIT,
                 "needs");
}

static void a_cancelled_search_stops(void **state) {
    Context *context = *state;
    GridResult result;
    atomic_store(&context->budget->cancelled, true);
    for (context->threads = 1; context->threads <= 2; context->threads++)
        assert_int_equal(grid_solve(context, &(Grid){64, 64, 2, 2}, &result), ZM_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_tiny_board_agrees_with_the_plain_solver),
        TEST(random_boards_agree_with_the_plain_solver),
        TEST(rows_of_several_words_agree_with_the_plain_solver),
        TEST(steps_of_more_than_a_word_agree_with_the_plain_solver),
        TEST(threads_change_no_value),
        TEST(capture_times_are_those_of_exhaustive_search),
        TEST(any_reach_is_searched),
        TEST(a_board_too_large_is_refused_with_its_need),
        TEST(a_cancelled_search_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
