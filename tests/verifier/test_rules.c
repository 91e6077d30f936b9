#include "verifier/forge.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define LUA "game rules\nname \"test\nlanguage lua\n"

static const char take[] = LUA "|params = {'n'}\n"
                               "|settings = {'steps[]'}\n"
                               "|function moves(n)\n"
                               "|  for _, k in ipairs(steps) do if k <= n then to(n - k) end end\n"
                               "|end\n"
                               "let n 4\nlet steps [ 1 2 ]\n"
                               "winner first\nL 0\nW 1\nW 2\nL 3\nW 4\n";

static const char strip[] =
    LUA "|params = {'n'}\n"
        "|function moves(n) for a = 0, n - 2 do to(a) plus(n - 2 - a) end end\n"
        "let n 4\nnim 2\n0 0\n0 1\n1 2\n2 4\n";

/* From 0 the mover may wait, or go to 1, where the other player has won. */
static const char waiting[] = LUA "|function start() return 0 end\n"
                                  "|function over(x) return x == 1 and WIN end\n"
                                  "|function moves() to(0) to(1) end\n"
                                  "winner draw\nW 1\nD 0\n";

static const char sum_in_c[] = "game rules\nname \"test\nlanguage c\n"
                               "|#include <zermelo_rules.h>\n"
                               "|const char *params = \"n\", *settings = \"k\";\n"
                               "|const int stuck = WIN;\n"
                               "|static int64_t k;\n"
                               "|void setup(const zm_value *setting) { k = setting->number; }\n"
                               "|void start(const zm_value *n) { to(n->number); plus(1); }\n"
                               "|void moves(const int64_t *p, int count) {\n"
                               "|    if (p[0] >= k) { to(p[0] - k); as(\"take\"); }\n"
                               "|}\n"
                               "let n 1\nlet k 1\nwinner first\nW 0 + 0\nL 0 + 1\nW 1 + 1\n";

static void only_a_plain_list_stands_for_its_items(void **state) {
    (void)state;
    static const char *const tables[] = {"to{n - k, x = 1}", "to{[2] = n - k}",
                                         "to(setmetatable({n - k}, {}))",
                                         "local t = {} t[1] = t to(t)"};
    assert_proves(changed(take, "to(n - k)", "to({}, {{n - k}})"), "the first player wins");
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        assert_rejected(changed(take, "to(n - k)", tables[i]), "no plain list");
}

static void wins_and_losses_follow_the_rules(void **state) {
    (void)state;
    assert_proves(take, "labelled \"test\", as defined by the Lua rules in lines 5 to 9, with "
                        "n = 4, steps = [ 1 2 ], the first player wins.");
    assert_rejected(changed(take, "first", "second"), "another result than is claimed");
    assert_rejected(changed(take, "n 4", "n 5"), "start position is not listed");
    assert_rejected(changed(take, "W 1\n", ""), "options is not listed");
    assert_rejected(changed(take, "W 2\n", "L 2\n"), "does better by going to line 13");
    assert_rejected(changed(take, "L 3\n", "W 3\n"), "no option is shown");
    assert_rejected(changed(take, "L 0\n", "W 0\n"), "ends here with another result");
    assert_rejected(changed(take, "L 0\n", "L \"0\n"), "rules fail");
    assert_rejected(changed(take, "W 4\n", "W 4\nL 4\n"), "listed twice");
    assert_rejected(changed(take, "[ 1 2 ]", "[ 1 2 3 ]"), "does better");
    assert_rejected(changed(take, "|end\n", "|end stuck = WIN\n"), "ends here");
    assert_rejected(changed(take, "|end\n", " |end\n"), "must start with its '|'");
    assert_rejected(changed(take, "let n 4\n", ""), "no 'let' line");
    assert_rejected(changed(take, "let n 4\n", "let n 4\nlet n 3\n"), "given twice");
    assert_rejected(changed(take, "let n 4\n", "let n 4\nlet k 3\n"), "no parameter or setting");
    assert_rejected(changed(take, "winner first", "score 1"), "starts with 'winner'");
}

static const char *regrouped(const char *settings, const char *lets) {
    return changed(changed(take, "{'steps[]'}", settings), "let n 4\n", lets);
}

static void one_group_of_settings_is_given_whole(void **state) {
    (void)state;
    const char *first = "{'steps[]', '|', 'a'}", *second = "{'a', 'b', '|', 'steps[]'}";
    assert_proves(regrouped(first, "let n 4\n"), "first player wins");
    assert_proves(regrouped(second, "let n 4\n"), "first player wins");
    assert_rejected(regrouped(first, "let n 4\nlet a 1\n"), "no parameter or setting");
    assert_rejected(regrouped(second, "let n 4\nlet a 1\n"), "need 'b'");
    assert_rejected(regrouped(second, "let n 4\nlet b 1\n"), "no parameter or setting");
}

static void a_key_is_never_believed(void **state) {
    (void)state;
    const char *keyed = changed(take, "|end\n", "|end function key(n) return n % 3 end\n");
    assert_proves(keyed, "first player wins");
    assert_rejected(changed(keyed, "L 3\nW 4\n", ""), "start position is not listed");
}

static void nim_values_are_the_mex_of_xors(void **state) {
    (void)state;
    assert_proves(strip, "the nim value is 2, so the first player wins");
    assert_rejected(changed(changed(strip, "nim 2", "nim 3"), "2 4", "3 4"), "the nim value 2");
    assert_rejected(changed(strip, "0 1\n", ""), "is not listed");
    assert_rejected(changed(strip, "1 2\n2 4\n", "2 4\n1 2\n"), "not listed earlier");
    assert_rejected(changed(strip, "end end", "end end stuck = WIN"), "normal play");
    assert_rejected(changed(strip, "end end", "end end partisan = true"), "impartial");
    assert_rejected(changed(strip, "end end", "again() end end"), "'again'");
    assert_rejected(changed(strip, "end end", "end end function over(n) return n == 1 and WIN end"),
                    "normal play");
    assert_proves(changed(changed(strip, "nim 2", "nim 3"), "end end",
                          "end end function start(n) plus(2) return n end"),
                  "nim value is 3");
}

static void a_cycle_is_no_win(void **state) {
    (void)state;
    assert_proves(waiting, "a draw");
    assert_rejected(changed(waiting, "draw\nW 1\nD 0", "second\nW 1\nL 0"), "does better");
    assert_rejected(changed(waiting, "draw\nW 1\nD 0", "first\nW 1\nW 0"), "no option is shown");
    assert_rejected(changed(waiting, "W 1\n", ""), "is not listed");

    static const char ring[] =
        LUA "|function start() return 0 end function moves(x) to(1 - x) end\n"
            "winner first\nL 1\nW 0\n";
    assert_rejected(ring, "play may never end");
    assert_rejected(changed(ring, "L 1\nW 0", "W 0\nL 1"), "none that is earlier");
    assert_rejected(changed(ring, "winner first\nL 1\nW 0", "nim 1\n0 1\n1 0"), "listed earlier");
}

static void endless_play_may_have_a_winner(void **state) {
    (void)state;
    static const char flight[] =
        LUA "|endless = wins(2)\n"
            "|function start() return 'go on' end\n"
            "|function over(x) return x == 'stop' and DRAW end\n"
            "|function moves(x) to(x) if turn == 2 then to('stop') end end\n"
            "winner second\nL 1 \"go%20on\nW 2 \"go%20on\n";
    assert_proves(flight, "the second player wins");
    assert_rejected(changed(flight, "wins(2)", "wins(1)"), "earlier");
    assert_rejected(changed(flight, "wins(2)", "DRAW partisan = true"), "never end");
    assert_rejected(changed(flight, "wins(2)", "WIN"), "no WIN or LOSS");

    const char *draw = changed(flight, "second\nL 1 \"go%20on\nW 2 \"go%20on",
                               "draw\nD 1 \"stop\nD 2 \"go%20on\nD 1 \"go%20on");
    assert_rejected(draw, "never end");
    assert_proves(changed(draw, "wins(2)", "wins(1)"), "a draw");
}

static void scores_add_up_and_again_keeps_the_turn(void **state) {
    (void)state;
    static const char row[] =
        LUA "|params = {'row[]'} scored = true\n"
            "|function moves(a, ...)\n"
            "|  if a then to(...) gain(a) gain(1) if a < 0 then again() end end\n"
            "|end\n"
            "let row [ -3 5000000000 7 ]\n"
            "score 4999999991\n0\n8 7\n4999999993 5000000000 7\n"
            "4999999991 -3 5000000000 7\n";
    assert_proves(row, "the score is 4999999991, so the first player wins");
    assert_rejected(changed(row, "8 7", "9 7"), "no option is shown");
    assert_rejected(changed(row, "8 7", "7 7"), "does better");
    assert_rejected(changed(row, "\n0\n", "\n1\n"), "ends here");
    assert_rejected(changed(row, "0\n8 7", "8 7\n0"), "not earlier");
    assert_rejected(changed(row, "again()", ""), "no option is shown");
    assert_rejected(changed(row, "gain(1)", "gain(math.maxinteger)"), "passes 64 bits");
}

static void a_misere_sum_is_one_position(void **state) {
    (void)state;
    static const char sum[] = LUA "|stuck = WIN\n"
                                  "|function start() to(1) plus(1) end\n"
                                  "|function over(n) return n == 0 and WIN end\n"
                                  "|function moves(n) to(n - 1) end\n"
                                  "winner first\nW 0 + 0\nL 1 + 0\nW 1 + 1\n";
    assert_proves(sum, "first player wins");
    assert_rejected(changed(sum, "and WIN", "and LOSS"), "same result as 'stuck'");
    assert_rejected(changed(sum, "W 1 + 1", "W 1 + 1\nL 0 + 1"), "listed twice");
    assert_rejected(changed(sum, "first\nW 0 + 0\nL 1 + 0\nW 1 + 1", "second\nW 0\nL 1"), "start");
}

static void rules_that_change_their_answers_prove_nothing(void **state) {
    (void)state;
    assert_rejected(changed(take, "|end\n",
                            "|  if asked[n] then to(0) end asked[n] = true\n"
                            "|end asked = {}\n"),
                    "answer differently");
    assert_rejected(changed(take, "|end\n", "|  if n == 4 then to(math.random(1 << 40)) end end\n"),
                    "answer differently");
    assert_rejected(changed(take, "|end\n", "|end c = 3 function start() c = c + 1 return c end\n"),
                    "answer differently");
}

static void pairs_has_a_fixed_order(void **state) {
    (void)state;
    assert_proves(LUA "|function start() local all = ''\n"
                      "|  for k in pairs{d = 1, b = 1, a = 1, c = 1, 7} do all = all .. k end\n"
                      "|  return all, sorted('x', 2, 4 / 4) end\n"
                      "|function moves() end\nwinner second\nL \"1abcd 1 2 \"x\n",
                  "second");
}

static void a_place_in_a_string_is_not_cut_to_32_bits(void **state) {
    (void)state;
    assert_rejected(LUA "|function start() return #('abc'):sub((1 << 32) + 2) end\n"
                        "|function moves(n) if n > 0 then to(0) end end\n"
                        "winner first\nL 0\nW 2\n",
                    "the start position");
}

static const Verdict *run_lua(const char *code, Terms terms) {
    return check_body(changed(changed(take, "|end\n", "|end <code>\n"), "<code>", code), terms);
}

static void lua_cannot_reach_outside(void **state) {
    (void)state;
    static const char *const calls[] = {
        "io.open('made', 'w')", "os.exit(0)",
        "require('io')",        "load('')",
        "dofile('made')",       "loadfile('')",
        "debug.sethook()",      "package.loadlib('', '')",
        "string.dump(moves)",   "to(1.5)",
        "to({true})",           "function f() return 1 + f() end f()"};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        assert_verdict(run_lua(calls[i], (Terms){0}), FINDING_REJECTED, "the rules");
    assert_int_not_equal(access("made", F_OK), 0);
    assert_verdict(run_lua("error('\\27[2J\\n\\x9b')", (Terms){0}), FINDING_REJECTED, ": ?[2J??");
    assert_rejected(LUA "|\033LuaT\nwinner first\n", "binary chunk");
}

static void lua_is_stopped_whatever_it_does(void **state) {
    (void)state;
    static const char *const loops[] = {"while true do pcall(function() while true do end end) end",
                                        "setmetatable({}, {__gc = function() while true do end "
                                        "end}) while true do local t = {} end",
                                        "string.find(('a'):rep(5000), ('a*'):rep(30) .. 'b')",
                                        "table.move({}, 1, 1 << 60, 2)"};
    for (size_t i = 0; i < COUNT_OF(loops); i++)
        assert_verdict(run_lua(loops[i], (Terms){.seconds = 0.05}), FINDING_GAVE_UP, "stopped");
    static const char *const hogs[] = {"pcall(string.rep, 'x', 1 << 30)", "while true do to(1) end",
                                       "t = {} while true do t = {t} end"};
    for (size_t i = 0; i < COUNT_OF(hogs); i++)
        assert_verdict(run_lua(hogs[i], (Terms){.memory = 4 << 20}), FINDING_GAVE_UP, "memory");
}

static void c_rules_run_only_when_trusted(void **state) {
    (void)state;
    skip_unless(HAS_COMPILER);
    const Terms trusted = {.trust_rules = true};
    assert_int_equal(mkdir("scratch", 0700), 0);
    setenv("TMPDIR", "scratch", true);
    assert_verdict(check_body(sum_in_c, (Terms){0}), FINDING_NOT_TRIED, "--trust-rules");
    assert_verdict(check_body(sum_in_c, trusted), FINDING_PROVED, "C rules in lines 5 to 13");
    assert_verdict(check_body(changed(sum_in_c, "= WIN", "= LOSS"), trusted), FINDING_REJECTED,
                   "ends here");
    assert_verdict(check_body(changed(sum_in_c, "as(", "__builtin_trap(); as("), trusted),
                   FINDING_REJECTED, "crashed");
    assert_verdict(check_body(changed(sum_in_c, "|}\n", ""), trusted), FINDING_REJECTED,
                   "do not compile");
    assert_verdict(check_body(changed(sum_in_c, "as(", "for (;;); as("),
                              (Terms){.seconds = 0.3, .trust_rules = true}),
                   FINDING_GAVE_UP, "stopped");
    unsetenv("TMPDIR");
    assert_int_equal(rmdir("scratch"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(wins_and_losses_follow_the_rules),
        TEST(only_a_plain_list_stands_for_its_items),
        TEST(one_group_of_settings_is_given_whole),
        TEST(a_key_is_never_believed),
        TEST(nim_values_are_the_mex_of_xors),
        TEST(a_cycle_is_no_win),
        TEST(endless_play_may_have_a_winner),
        TEST(scores_add_up_and_again_keeps_the_turn),
        TEST(a_misere_sum_is_one_position),
        TEST(rules_that_change_their_answers_prove_nothing),
        TEST(pairs_has_a_fixed_order),
        TEST(a_place_in_a_string_is_not_cut_to_32_bits),
        TEST(lua_cannot_reach_outside),
        TEST(lua_is_stopped_whatever_it_does),
        TEST(c_rules_run_only_when_trusted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
