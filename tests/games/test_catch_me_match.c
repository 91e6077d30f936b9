#include "games/catalogue.h"
#include "support/support.h"

typedef struct Table {
    Context *context;
    int64_t move_limit;
    Game *game;
    Match *match;
    Text text;
} Table;

static zm_status start_match(Table *table, int64_t n, int64_t m, int64_t a, int64_t b) {
    Value values[] = {value_integer(n), value_integer(m), value_integer(a), value_integer(b)};
    match_release(&table->match);
    return match_open(table->game, values, table->move_limit, &table->match);
}

static void sit_down(Table *table, Context *context, int64_t move_limit) {
    *table = (Table){.context = context, .move_limit = move_limit, .text = text_new(context)};
    Game *game;
    assert_ok(context, game_open(context, &(GameRequest){.name = "catch-me"}, &game));
    table->game = game;
}

static void begin(Table *table, Context *context, int64_t n, int64_t m, int64_t a, int64_t b) {
    sit_down(table, context, -1);
    assert_ok(context, start_match(table, n, m, a, b));
}

static void leave(Table *table) {
    match_release(&table->match);
    game_close(table->game);
    text_free(&table->text);
}

static void play(Table *table, const char *move) {
    bool legal;
    assert_ok(table->context, table->match->ops->play(table->match, move, &legal));
    if (!legal)
        fail_msg("%s", table->context->error.message);
}

static void refuse(Table *table, const char *move, const char *reason) {
    bool legal;
    assert_ok(table->context, table->match->ops->play(table->match, move, &legal));
    assert_false(legal);
    assert_contains(table->context->error.message, reason);
}

static const char *text_from(Table *table, zm_status (*write)(Match *, Text *)) {
    text_cut(&table->text, 0);
    assert_ok(table->context, write(table->match, &table->text));
    return text_string(&table->text);
}

static const char *best(Table *table) { return text_from(table, table->match->ops->best); }
static const char *picture(Table *table) { return text_from(table, table->match->ops->draw); }

static Evaluation evaluation(Table *table) {
    Evaluation found;
    assert_ok(table->context, table->match->ops->evaluate(table->match, &found));
    assert_true(found.known);
    return found;
}

static int play_out(Table *table) {
    int plies = 0;
    for (; !table->match->over; plies++)
        play(table, best(table));
    return plies;
}

static bool list_move(void *user, const Move *move) {
    Text *text = user;
    text_format(text, "%s%s%s,", move->text, *move->gloss ? " " : "", move->gloss);
    return text->length < 60;
}

static const char *moves(Table *table, MoveFilter filter) {
    text_cut(&table->text, 0);
    assert_ok(table->context,
              table->match->ops->moves(table->match, filter, list_move, &table->text));
    return text_string(&table->text);
}

static void a_bad_move_gets_its_reason_and_changes_nothing(void **state) {
    Table table;
    begin(&table, *state, 4, 5, 2, 3);
    static const char *const malformed[] = {"", "2", "2 3 4", "2,3", "2 3x", "2-3", "a b", "2.0 3"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        refuse(&table, malformed[i], "is not a move: give a cell");
    static const char *const outside[] = {"0 1",
                                          "5 1",
                                          "1 6",
                                          "-1 2",
                                          "18446744073709551617 1",
                                          "1 340282366920938463463374607431768211457"};
    for (size_t i = 0; i < COUNT_OF(outside); i++)
        refuse(&table, outside[i], "off the board: the rows are 1 to 4, and the columns 1 to 5");
    play(&table, " \t1   1\r");
    refuse(&table, "1 1", "Alex must start elsewhere");
    play(&table, "4 5");
    refuse(&table, "2 3", "from 1 1 to 2 3 is too far: its length is 3, and Yahor's may be 2");
    play(&table, "2 2");
    refuse(&table, "1 4", "Alex's may be 3");
    assert_string_equal(picture(&table),
                        "  1 2 3 4 5\n"
                        "1 . . . . +\n"
                        "2 . Y . + +\n"
                        "3 . . + + +\n"
                        "4 . + + + A\n"
                        "Yahor is on (2, 2) and Alex on (4, 5), after 1 of Yahor's "
                        "9 jumps.\n");
    leave(&table);
}

static void best_play_takes_the_capture_time(void **state) {
    Table table;
    begin(&table, *state, 5, 64, 5, 6);
    assert_int_equal(evaluation(&table).plies, 2 + 2 * 30 - 1);
    assert_int_equal(play_out(&table), 2 + 2 * 30 - 1);
    assert_int_equal(evaluation(&table).winner, WINNER_FIRST);
    leave(&table);
}

static void the_runner_wins_by_lasting_until_the_limit(void **state) {
    static const struct {
        int64_t limit, b;
        Winner winner;
        int plies;
    } cases[] = {{-1, 3, WINNER_SECOND, 2 + 2 * 20 - 1},
                 {0, 2, WINNER_SECOND, 2},
                 {8, 2, WINNER_SECOND, 2 + 2 * 8 - 1},
                 {9, 2, WINNER_FIRST, 2 + 2 * 9 - 1},
                 {INT64_MAX, 2, WINNER_FIRST, 2 + 2 * 9 - 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Table table;
        sit_down(&table, *state, cases[i].limit);
        assert_ok(table.context, start_match(&table, 10, 10, 2, cases[i].b));
        assert_int_equal(evaluation(&table).winner, cases[i].winner);
        assert_int_equal(play_out(&table), cases[i].plies);
        assert_int_equal(evaluation(&table).winner, cases[i].winner);
        leave(&table);
    }
}

static void one_cell_is_won_by_the_placement(void **state) {
    Table table;
    begin(&table, *state, 1, 1, 0, 0);
    assert_int_equal(play_out(&table), 1);
    assert_int_equal(evaluation(&table).winner, WINNER_FIRST);
    assert_string_equal(picture(&table), "  1\n1 Y\nYahor is on (1, 1).\n");
    leave(&table);
}

static void a_runner_who_lands_on_the_chaser_is_caught_by_staying(void **state) {
    Table table;
    begin(&table, *state, 1, 5, 1, 4);
    play(&table, "1 1"), play(&table, "1 5"), play(&table, "1 2"), play(&table, "1 2");
    assert_string_equal(moves(&table, MOVES_WINNING), "1 2 catches Alex,");
    assert_int_equal(play_out(&table), 1);
    leave(&table);
}

static void undo_goes_back_through_every_position(void **state) {
    Table table;
    begin(&table, *state, 6, 7, 2, 2);
    Text pictures = text_new(*state);
    size_t starts[32], plies = 0;
    for (; !table.match->over; play(&table, best(&table))) {
        starts[plies++] = pictures.length;
        text_add(&pictures, picture(&table));
    }
    while (plies--) {
        assert_ok(table.context, table.match->ops->undo(table.match));
        assert_false(table.match->over);
        assert_int_equal(table.match->turn, plies % 2 ? WINNER_SECOND : WINNER_FIRST);
        assert_string_equal(picture(&table), text_string(&pictures) + starts[plies]);
        text_cut(&pictures, starts[plies]);
    }
    text_free(&pictures);
    leave(&table);
}

static void moves_are_listed_with_their_values(void **state) {
    Table table;
    begin(&table, *state, 2, 2, 1, 1);
    assert_string_equal(moves(&table, MOVES_WINNING), "");
    play(&table, "1 2");
    assert_string_equal(moves(&table, MOVES_ALL), "1 1,2 1,2 2,");
    assert_string_equal(moves(&table, MOVES_WINNING), "2 1,");
    play(&table, "2 1");
    assert_string_equal(moves(&table, MOVES_ALL), "1 1,1 2 stays,2 2,");
    leave(&table);
}

static void a_vast_board_is_played_at_once(void **state) {
    Table table;
    begin(&table, *state, INT64_MAX, INT64_MAX, INT64_MAX - 2, INT64_MAX);
    assert_string_equal(moves(&table, MOVES_WINNING), "");
    play(&table, "1 1");
    assert_contains(moves(&table, MOVES_WINNING), "9223372036854775807 9223372036854775807,");
    play(&table, best(&table));
    refuse(&table, "9223372036854775807 9223372036854775807", "its length is 18446744073709551612");
    assert_int_equal(evaluation(&table).winner, WINNER_SECOND);
    assert_contains(picture(&table), "too large to draw");
    leave(&table);
}

static void a_blunder_on_a_large_board_is_known_and_punished(void **state) {
    Table table;
    begin(&table, *state, 1000, 1000, 2, 3);
    play(&table, "5 5");
    assert_int_equal(evaluation(&table).winner, WINNER_SECOND);
    play(&table, "4 4");
    assert_int_equal(evaluation(&table).winner, WINNER_FIRST);
    assert_string_equal(best(&table), "4 4");
    leave(&table);
}

static void each_match_is_on_its_own_board(void **state) {
    Table table;
    begin(&table, *state, 10, 10, 2, 2);
    static const int64_t sides[] = {10, 32, 32, 10};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        assert_ok(table.context, start_match(&table, sides[i], sides[i], 2, 2));
        assert_int_equal(play_out(&table), 2 * sides[i] - 1);
    }
    leave(&table);
}

static bool allow_so_many(void *user, size_t size) {
    (void)size;
    return (*(int *)user)-- > 0;
}

static void a_match_survives_each_failed_allocation(void **state) {
    Context *context = *state;
    zm_status status = ZM_LIMIT;
    for (int allowed = 0; status != ZM_OK; allowed++) {
        Table table;
        int left = allowed;
        sit_down(&table, context, -1);
        context->budget->host = (Host){.may_allocate = allow_so_many, .allocate_user = &left};
        status = start_match(&table, 6, 6, 2, 2);
        context->budget->host = (Host){0};
        assert_true(status == ZM_LIMIT || (status == ZM_OK && allowed > 0));
        assert_ok(context, start_match(&table, 6, 6, 2, 2));
        assert_int_equal(play_out(&table), 11);
        leave(&table);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_bad_move_gets_its_reason_and_changes_nothing),
        TEST(best_play_takes_the_capture_time),
        TEST(the_runner_wins_by_lasting_until_the_limit),
        TEST(one_cell_is_won_by_the_placement),
        TEST(a_runner_who_lands_on_the_chaser_is_caught_by_staying),
        TEST(undo_goes_back_through_every_position),
        TEST(moves_are_listed_with_their_values),
        TEST(a_vast_board_is_played_at_once),
        TEST(a_blunder_on_a_large_board_is_known_and_punished),
        TEST(each_match_is_on_its_own_board),
        TEST(a_match_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
