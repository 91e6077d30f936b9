/* Columns of nim values, held against one `solve` for each heap. */
#include "games/catalogue.h"
#include "support/ask.h"

#include <stdlib.h>

static Game *open_heaps(Context *context, const char *name, bool search) {
    Game *game;
    assert_ok(context, game_open(context, &(GameRequest){.name = name, .search = search}, &game));
    return game;
}

static void expect_column(Context *context, const char *name, bool search, Span span) {
    Game *game = open_heaps(context, name, search), *other = open_heaps(context, name, search);
    size_t count = (size_t)(span.high - span.low) + 1;
    int64_t *column = malloc((count + 1) * sizeof *column);
    assert_non_null(column);
    column[count] = -1;
    Value heap = value_integer(span.low);
    bool filled = false;
    assert_ok(context, game->ops->fill(game, &heap, 0, span, FIELD_NIM, column, &filled));
    assert_true(filled);
    for (size_t i = count; i--;) {
        Answer answer;
        heap = value_integer((Wide)span.low + i);
        assert_ok(context, other->ops->solve(other, &heap, FIELD_BIT(FIELD_NIM), &answer));
        assert_int_equal(column[i], answer_integer(&answer, FIELD_NIM));
    }
    assert_int_equal(column[count], -1);
    free(column);
    game_close(game);
    game_close(other);
}

static void a_column_crosses_the_preperiod_and_the_tables_end(void **state) {
    static const char *const names[] = {"paper-strip", "0.77", "0.0",
                                        "grundy",      "0.6",  "subtract:1..300"};
    Random random = {1};
    for (size_t i = 0; i < 20 * COUNT_OF(names); i++) {
        int64_t low = (int64_t)random_below(&random, 400);
        Span span = {i % 4 ? low : 0, low + (int64_t)random_below(&random, 1500)};
        expect_column(*state, names[i % COUNT_OF(names)], random_below(&random, 2), span);
    }
}

static void a_column_may_be_long_and_its_heaps_huge(void **state) {
    expect_column(*state, "paper-strip", false, (Span){7, 2200000});
    expect_column(*state, "subtract:1,3,4", true, (Span){7, 1100000});
    expect_column(*state, "paper-strip", false, (Span){INT64_MAX - 999, INT64_MAX});
    expect_column(*state, "subtract:1..300", false, (Span){INT64_MAX, INT64_MAX});
}

static void a_column_stops_when_it_is_cancelled(void **state) {
    Context *context = *state;
    Game *game = open_heaps(context, "paper-strip", false);
    Value heap = value_integer(0);
    int64_t column[1000];
    bool filled;
    Span span = {0, COUNT_OF(column) - 1};
    assert_ok(context, game->ops->fill(game, &heap, 0, span, FIELD_NIM, column, &filled));
    context->budget->cancelled = true;
    assert_fails(context, game->ops->fill(game, &heap, 0, span, FIELD_NIM, column, &filled),
                 ZM_LIMIT, "interrupted");
    game_close(game);
}

static void zm_fill_takes_single_heaps_lists_and_misere_play(void **state) {
    (void)state;
    zm_solver *solver = zm_new();
    zm_game *game;
    zm_request *single, *list;
    assert_int_equal(zm_game_open(solver, "0.77", &game), ZM_OK);
    assert_int_equal(zm_request_new(solver, "table", &single), ZM_OK);
    assert_int_equal(zm_request_new(solver, "table", &list), ZM_OK);
    assert_int_equal(zm_set_range(single, "n", 0, 299), ZM_OK);
    assert_int_equal(zm_set_notation(list, "heaps", "[5,0..299]"), ZM_OK);

    int64_t nims[300], sums[300];
    size_t count;
    assert_int_equal(zm_fill(single, game, "nim", nims, 300, &count), ZM_OK);
    assert_int_equal(count, 300);
    assert_int_equal(zm_fill(list, game, "nim", sums, 300, &count), ZM_OK);
    assert_int_equal(count, 300);
    for (int heap = 0; heap < 300; heap++) {
        assert_int_equal(nims[heap], strtoll(ask_field("nim", "solve 0.77 n=%d", heap), NULL, 10));
        assert_int_equal(sums[heap], nims[5] ^ nims[heap]);
    }

    assert_int_equal(zm_set_integer(single, "--misere", 1), ZM_OK);
    assert_int_equal(zm_set_range(single, "n", 0, 9), ZM_OK);
    assert_int_equal(zm_fill(single, game, "nim", nims, 300, &count), ZM_BAD_INPUT);
    assert_contains(zm_error(solver), "no nim values");
    assert_int_equal(zm_fill(single, game, "winner", nims, 300, &count), ZM_OK);
    assert_memory_equal(nims, ((int64_t[]){1, 2, 1, 1, 2, 1, 1, 1, 1, 2}), 10 * sizeof *nims);
    zm_request_free(single);
    zm_request_free(list);
    zm_game_close(game);
    zm_free(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_column_crosses_the_preperiod_and_the_tables_end),
                                       TEST(a_column_may_be_long_and_its_heaps_huge),
                                       TEST(a_column_stops_when_it_is_cancelled),
                                       TEST(zm_fill_takes_single_heaps_lists_and_misere_play)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
