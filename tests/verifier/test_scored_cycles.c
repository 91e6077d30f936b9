/* Version 2's proofs of scored games in which play can repeat. */
#include "verifier/forge.h"

#define LUA "game rules\nname \"test\nlanguage lua\n"

static const Terms second = {.version = 2};

#define assert_holds(body, part) assert_verdict(check_body(body, second), FINDING_PROVED, part)
#define assert_flawed(body, part) assert_verdict(check_body(body, second), FINDING_REJECTED, part)

/* The token goes to and fro between 1 and 2. From 1 the mover may stop, and gain 3. */
static const char shuttle[] = LUA "|scored = true function start() return 2 end\n"
                                  "|function moves(v)\n"
                                  "|  if v > 0 then to(3 - v) end\n"
                                  "|  if v == 1 then to(0) gain(3) end\n"
                                  "|end\n"
                                  "score -3\n0 0\n3 1\n-3 2\n";

/* Player 1, on 1, may pay 4 to stop, or pay 1 to go round. From 3 there is no way out. */
static const char toll[] = LUA "|scored = true endless = wins(2) function start() return 2 end\n"
                               "|function moves(v)\n"
                               "|  if v == 1 then to(0) gain(-4) to(2) gain(-1) again() to(3) end\n"
                               "|  if v == 2 then to(4) end\n"
                               "|  if v == 3 then to(3) gain(7) end\n"
                               "|  if v == 4 then to(1) gain(2) end\n"
                               "|end\n"
                               "score -6\n0 2 0\n-4 1 1\n6 2 4\n-6 1 2\nW 2 3\nL 1 3\n";

static void a_score_may_not_rest_on_itself(void **state) {
    (void)state;
    assert_holds(shuttle, "the score is -3, so the second player wins");
    assert_rejected(shuttle, "not earlier");
    const char *claim = "-3\n0 0\n3 1\n-3 2";
    assert_flawed(changed(shuttle, claim, "-5\n0 0\n5 1\n-5 2"), "none that is earlier");
    assert_flawed(changed(shuttle, claim, "-5\n0 0\n-5 2\n5 1"), "play may never end");
    assert_flawed(changed(shuttle, claim, "0\n0 0\n0 1\n0 2"), "does better");
    assert_flawed(changed(shuttle, "0 0\n", ""), "not listed");
}

static void endless_play_scores_nothing(void **state) {
    (void)state;
    const char *claim = "-3\n0 0\n3 1\n-3 2";
    assert_holds(changed(changed(shuttle, "gain(3)", "gain(-3)"), claim, "0\n0 0\n0 1\n0 2"),
                 "a draw");
    assert_flawed(changed(changed(shuttle, "gain(3)", "gain(-3)"), claim, "3\n0 0\n-3 1\n3 2"),
                  "play may never end");
    assert_flawed(changed(shuttle, claim, "-3\n0 0\nW 1\n-3 2"), "the result");
    assert_flawed(changed(shuttle, "score -3", "endless"), "starts with 'score'");
}

/* Each of these results is the best worth of its moves, and the order of the lines is right. */
static void no_cycle_may_score(void **state) {
    (void)state;
    const char *both = changed(shuttle, "to(3 - v)", "to(3 - v) gain(v == 2 and 1 or -1)");
    assert_flawed(changed(both, "-3\n0 0\n3 1\n-3 2", "-2\n0 0\n3 1\n-2 2"), "may lie on a cycle");
    const char *back = changed(shuttle, "to(3 - v)", "to(3 - v) gain(v == 2 and 1 or 0)");
    assert_flawed(changed(back, "-3\n0 0\n3 1\n-3 2", "-2\n0 0\n3 1\n-2 2"),
                  "the move to line 12 gains");
}

static void one_side_must_end_the_game(void **state) {
    (void)state;
    assert_holds(toll, "the score is -6, so the second player wins");
    assert_rejected(toll, "the result");
    assert_flawed(changed(toll, "-4 1 1\n6 2 4\n", "6 2 4\n-4 1 1\n"), "play may never end");
    assert_flawed(changed(toll, "6 2 4\n-6 1 2\n", "-6 1 2\n6 2 4\n"), "none that is earlier");
    assert_flawed(changed(toll, "W 2 3\nL 1 3", "7 2 3\n0 1 3"), "play may never end");
    assert_flawed(changed(toll, "W 2 3\nL 1 3", "L 2 3\nW 1 3"), "the other result");
    assert_flawed(changed(toll, "0 2 0", "W 2 0"), "ends here");

    /* Player 2 gives points away by waiting, but waiting for ever wins. */
    assert_flawed(changed(toll, "to(1) gain(2)", "to(1) gain(2) to(4) gain(-1) again()"),
                  "play may never end");
}

static void endless_play_may_be_the_claim(void **state) {
    (void)state;
    assert_holds(changed(changed(toll, "return 2", "return 3"), "score -6", "endless"),
                 "the second player wins by endless play");
    assert_flawed(changed(toll, "score -6", "endless"), "another result than is claimed");
    assert_flawed(changed(toll, "return 2", "return 3"), "another result than is claimed");
    assert_flawed(changed(toll, "score -6\n0 2 0\n-4 1 1\n6 2 4\n-6 1 2",
                          "endless\n0 2 0\nL 1 1\nW 2 4\nL 1 2"),
                  "does better");
    assert_flawed(changed(toll, "score -6", "endless\nbounds"), "the result");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_score_may_not_rest_on_itself),
        TEST(endless_play_scores_nothing),
        TEST(no_cycle_may_score),
        TEST(one_side_must_end_the_game),
        TEST(endless_play_may_be_the_claim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
