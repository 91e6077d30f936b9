/* play through a pipe: for a person, and as a contestant. */
#include "support/ask.h"

#include <string.h>

static const char *play(const char *input, const char *words) {
    return assert_reply(ask_with(input, "play %s", words), ZM_OK, "").answer;
}

static void the_solver_takes_the_winning_side(void **state) {
    (void)state;
    assert_contains(play("", "paper-strip n=6"), "You are the second player");
    assert_contains(play("", "paper-strip n=6"), "Zermelo plays 3.");
    assert_contains(play("", "paper-strip n=5"), "You are the first player");
    assert_contains(play("", "catch-me n=4 m=4 a=2 b=3"), "You are Yahor");
}

static void a_bad_move_gets_the_reason_and_another_try(void **state) {
    (void)state;
    const char *answer = play("\r\n0 1\r\nup\r\n2 2\r\n4 4\r\n", "catch-me n=4 m=4 a=2 b=3");
    assert_contains(answer, "Try again: '0 1' is off the board");
    assert_contains(answer, "Try again: 'up' is not a move");
    assert_contains(answer, "You play 2 2.");
    assert_contains(answer, "is too far");
    assert_contains(answer, "The game is left unfinished");
}

static void a_person_can_win_and_the_solver_punishes_a_slip(void **state) {
    (void)state;
    assert_contains(play("2\n", "paper-strip n=4 --side second"), "over: your side wins");
    assert_contains(play("1\n", "paper-strip n=4 --side second"), "over: Zermelo wins");
}

static void moves_are_listed_with_their_values(void **state) {
    (void)state;
    const char *answer = play("MOVES\nhint\n", "paper-strip n=4 --side second");
    assert_contains(answer, "  1         Zermelo wins");
    assert_contains(answer, "  2         your side wins");
    assert_contains(answer, "Play 2: then your side wins");
    assert_contains(play("moves\n", "paper-strip n=1e18 --side second --moves 3"), "and more");
}

static void undo_takes_back_both_sides_moves(void **state) {
    (void)state;
    const char *answer = play("undo\n1\nundo\nundo\n1\n", "paper-strip n=9");
    assert_contains(answer, "no move to take back");
    assert_contains(strstr(answer, "taken back"), "no move to take back");
    assert_contains(strstr(answer, "taken back"), "You play 1.");
}

static void typed_control_codes_are_not_echoed(void **state) {
    (void)state;
    assert_null(strchr(play("\033[2J\n", "paper-strip n=9"), '\033'));
}

static void the_contestant_speaks_the_line_protocol(void **state) {
    (void)state;
    assert_string_equal(play("4\nend\n\n5\r\n1\r\nEND\r\n0\nend\n", "paper-strip --machine"),
                        "first\n2\nsecond\n3\nsecond\n");
    assert_string_equal(play("end\n", "paper-strip n=4 --machine"), "first\n2\n");
    assert_string_equal(play("1 1\nend\n", "catch-me a=0 b=0 --machine"), "first\n1 1\n");
    assert_string_equal(play("", "catch-me --machine"), "");
}

static void the_contestant_refuses_a_judge_that_errs(void **state) {
    (void)state;
    assert_reply(ask_with("5\n9\n", "play paper-strip --machine"), ZM_BAD_INPUT, "line 2");
    assert_reply(ask_with("4\n1\n", "play paper-strip --machine"), ZM_BAD_INPUT, "is over");
    assert_reply(ask_with("4 4 2\n1 1\n", "play catch-me --machine"), ZM_BAD_INPUT, "too few");
    assert_reply(ask_with("5\n", "play paper-strip n=5 --machine"), ZM_BAD_INPUT, "leave them off");
    assert_reply(ask_with("4 4\n", "play dot --machine"), ZM_BAD_INPUT, "too many");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(the_solver_takes_the_winning_side),
                                       TEST(a_bad_move_gets_the_reason_and_another_try),
                                       TEST(a_person_can_win_and_the_solver_punishes_a_slip),
                                       TEST(moves_are_listed_with_their_values),
                                       TEST(undo_takes_back_both_sides_moves),
                                       TEST(typed_control_codes_are_not_echoed),
                                       TEST(the_contestant_speaks_the_line_protocol),
                                       TEST(the_contestant_refuses_a_judge_that_errs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
