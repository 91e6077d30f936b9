/* Scored games in which play can repeat, as a user meets them. */
#include "support/ask.h"

/* Awale with two pits a side. */
static const char sow[] =
    "params = {'a', 'b', 'c', 'd'} scored = true\n"
    "function moves(...) for i = 1, 2 do\n"
    "  local p = {...}\n"
    "  local s, j, g = p[i], i, 0\n"
    "  if s > 0 then\n"
    "    p[i] = 0\n"
    "    while s > 0 do j = j % 4 + 1 if j ~= i then p[j], s = p[j] + 1, s - 1 end end\n"
    "    while j > 2 and (p[j] == 2 or p[j] == 3) do g, p[j], j = g + p[j], 0, j - 1 end\n"
    "    to(p[3], p[4], p[1], p[2]) gain(g) as(i)\n"
    "  end\n"
    "end end\n";

/* Player 1 pays the toll of each edge that the token takes. */
#define TOLL                                                                                       \
    "params = {'v'} settings = {'edges[][]'} scored = true endless = wins(2)\n"                    \
    "function moves(v) for _, e in ipairs(edges) do\n"                                             \
    "  if e[1] == v then to(e[2]) gain(turn == 1 and -e[3] or e[3]) end\n"                         \
    "end end\n"

static void seeds_may_be_sown_for_ever(void **state) {
    (void)state;
    write_file("sow.lua", sow);
    assert_string_equal(ask_field("score", "solve sow.lua a=4 b=4 c=4 d=4"), "1");
    const char *answer = ask("solve sow.lua a=4 b=4 c=4 d=4");
    assert_contains(answer, "endless play scores no");
    assert_contains(answer, "retrograde analysis");
}

static void the_side_that_must_end_the_game_pays_the_tolls(void **state) {
    (void)state;
    const char *edges = "edges=[[1,2,1],[1,3,9],[2,1,1],[2,3,1],[4,4,1],[5,4,-2],[5,3,1]]";
    write_file("toll.lua", TOLL);
    assert_string_equal(ask_field("score", "solve toll.lua v=1 %s", edges), "-9");
    assert_contains(ask("solve toll.lua v=1 %s", edges), "can force an end");
    assert_string_equal(ask_field("score", "solve toll.lua v=4 %s", edges), "null");
    assert_string_equal(ask_field("winner", "solve toll.lua v=4 %s", edges), "second");
    assert_contains(ask("solve toll.lua v=4 %s", edges), "can make play endless");

    assert_string_equal(ask_field("score", "solve toll.lua v=1 %s --first 2", edges), "9");
    assert_string_equal(ask_field("score", "solve toll.lua v=5 %s --first 2", edges), "null");
    assert_string_equal(ask_field("winner", "solve toll.lua v=5 %s --first 2", edges), "first");
    ask("solve toll.lua v=5 %s --first 2 --certificate proof", edges);
    assert_contains(ask("verify proof"), "the first player wins by endless play");
}

static void endless_play_throws_away_a_win_on_points(void **state) {
    (void)state;
    const char *edges = "edges=[[1,2,-5],[1,3,-1],[2,2,-1]]";
    write_file("toll.lua", TOLL);
    assert_string_equal(ask_field("score", "solve toll.lua v=1 %s", edges), "1");
    assert_contains(ask("solve toll.lua v=1 %s --after 2", edges),
                    "throws the win away; best was 3");
}

static void a_match_that_is_cut_off_goes_to_the_endless_side(void **state) {
    (void)state;
    write_file("toll.lua", TOLL);
    Reply reply = ask_with("1\n1\n", "play toll.lua v=1 edges=[[1,1,-1]] --side second");
    assert_reply(reply, ZM_OK, "");
    assert_contains(reply.answer, "second's: 4\nThe position has occurred three times");
    assert_contains(reply.answer, "The game is over: Zermelo wins");
}

/* Going round keeps the score too, and is listed first. */
static void best_play_leaves_a_cycle(void **state) {
    (void)state;
    write_file("toll.lua", TOLL);
    assert_contains(ask("solve toll.lua v=1 edges=[[1,2,0],[2,1,0],[1,3,4]]"), "line:\n  3\n");
    write_file("g.lua", "params = {'v'} scored = true\n"
                        "function moves(v)\n"
                        "  if v > 0 then to(3 - v) end\n"
                        "  if v == 1 then to(0) gain(3) end\n"
                        "end\n");
    assert_contains(ask("solve g.lua v=2"), "line:\n  1; 0\n");
}

static void a_refusal_names_the_move_and_the_fix(void **state) {
    (void)state;
    write_file("g.lua", "params = {'v'} scored = true\n"
                        "function moves(v) to(v % 3 + 1) gain(v == 2 and 7 or 0) end\n");
    Reply reply = ask_fails(ZM_BAD_INPUT, "return to (2) after its move to (3), which gains 7",
                            "solve g.lua v=0");
    assert_contains(reply.error, "put a count of the moves left");
    write_file("toll.lua", TOLL);
    ask_fails(ZM_BAD_INPUT, "favours player 1, who must end the game",
              "solve toll.lua v=1 edges=[[1,2,-1],[2,1,-1],[1,3,0]]");
}

static void a_score_that_overflows_is_no_answer(void **state) {
    (void)state;
    write_file("toll.lua", TOLL);
    ask_fails(ZM_LIMIT, "a score passes",
              "solve toll.lua v=1 edges=[[1,1,0],[1,2,5e18],[2,3,5e18]]");
    write_file("g.lua", "params = {'v'} scored = true\n"
                        "function moves(v)\n"
                        "  if v == 1 then to(1) to(2) end\n"
                        "  if v == 2 then to(3) gain(math.maxinteger) gain(1) end\n"
                        "end\n");
    ask_fails(ZM_LIMIT, "2^63", "solve g.lua v=1");
}

static void an_audit_tells_endless_play_from_a_score(void **state) {
    (void)state;
    write_file("toll.lua", TOLL "function key(v) return math.min(v, 2) end\n");
    ask_fails(ZM_BAD_INPUT, "by endless play",
              "solve toll.lua v=1 edges=[[1,2,0],[1,3,0],[3,3,0]] --audit");
}

/* One component, with an exit at each position, and a different score for each. */
static void a_long_ring_is_solved(void **state) {
    (void)state;
    write_file("ring.lua",
               "params = {'v'} scored = true endless = wins(2)\n"
               "function moves(v) if v >= 0 then\n"
               "  to((v + 1) % 200000) gain(turn == 1 and -1 or 1)\n"
               "  if turn == 1 then to(-1) gain(v == 199998 and 0 or -1000000 + v) end\n"
               "end end\n");
    assert_string_equal(ask_field("score", "solve ring.lua v=0"), "-199998");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(seeds_may_be_sown_for_ever),
        TEST(the_side_that_must_end_the_game_pays_the_tolls),
        TEST(endless_play_throws_away_a_win_on_points),
        TEST(a_match_that_is_cut_off_goes_to_the_endless_side),
        TEST(best_play_leaves_a_cycle),
        TEST(a_refusal_names_the_move_and_the_fix),
        TEST(a_score_that_overflows_is_no_answer),
        TEST(an_audit_tells_endless_play_from_a_score),
        TEST(a_long_ring_is_solved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
