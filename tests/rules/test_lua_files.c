/* What a sound Lua rules file may do, and how its moves are named and played. */
#include "support/ask.h"

#include <stdio.h>
#include <string.h>

static void a_line_of_play_may_be_millions_of_moves_long(void **state) {
    (void)state;
    write_file("g.lua", "params = {'n'} function moves(n) if n > 0 then to(n - 1) end end");
    assert_string_equal(ask_field("plies", "solve g.lua n=2000001 --fields plies --json"),
                        "2000001");
    write_file("g.lua", "params = {'n'} function moves(n) if n > 0 then to(n - 1) to(n) end end\n"
                        "endless = wins(2)");
    assert_string_equal(ask_field("winner", "solve g.lua n=300000 --json"), "second");
}

/* Heap n can move to each sum of smaller heaps, so its value is 2^n. */
static void a_nim_value_may_pass_a_million(void **state) {
    (void)state;
    write_file("g.lua", "params = {'n'}\n"
                        "function moves(n) for set = 0, n >= 0 and (1 << n) - 1 or -1 do\n"
                        "  to(-1) local bit, rest = 0, set\n"
                        "  while rest > 0 do if rest & 1 == 1 then plus(bit) end bit, rest = bit + "
                        "1, rest >> 1 end\n"
                        "end end");
    assert_string_equal(ask_field("nim", "solve g.lua n=20 --fields nim --json"), "1048576");
}

static void the_search_stops_at_the_first_winning_move(void **state) {
    (void)state;
    write_file("g.lua", "params = {'n'} function moves(n) for left = 0, n - 1 do to(left) end end");
    assert_string_equal(ask("count g.lua n=1e18 --memory 64M"), "1\n");
    assert_contains(ask("solve g.lua n=1e18 --memory 64M"), "takes far longer");
    write_file("g.lua", "params = {'n'} function moves(n) if n == 1 then to(0) end if n > 0 then "
                        "to(n + 1) end end");
    assert_string_equal(ask_field("nim", "solve g.lua n=1 --json --memory 64M"), "null");
    assert_contains(ask("solve g.lua n=1 --memory 64M"), "A best line:\n  0\n");
}

static void items_of_different_kinds_differ(void **state) {
    (void)state;
    write_file("g.lua",
               "params = {'n'} local tagged = 0x9d5c370000000001\n"
               "function start(n) return ({1, '1', 4 / 4, tagged, 'a\\0b', 'a\\0c', ''})[n] end\n"
               "function moves(p) if p == 1 or p == tagged or p == 'a\\0c' then to('end') end end");
    assert_string_equal(ask("count g.lua n=1..7 --sum '1 << n'"), "90\n");
    write_file("g.lua", "params = {'s'} function moves(s) if #s > 0 then to(s:sub(2)) end end");
    assert_string_equal(ask_field("plies", "solve g.lua s=0110 --json"), "4");
}

static void sorted_puts_integers_before_strings(void **state) {
    (void)state;
    write_file("g.lua", "function moves() end print(sorted('b', 10, 'a', -3, 9, 2, 2, 7))");
    assert_contains(ask_with(NULL, "solve g.lua").notes, "-3\t2\t2\t7\t9\t10\ta\tb");
}

static void each_setting_has_a_memo_and_globals_of_its_own(void **state) {
    (void)state;
    write_file("g.lua", "params = {'n'} settings = {'next'} local most\n"
                        "function moves(n) most = most or next\n"
                        "  for take = 1, math.min(n, most) do to(n - take) end end");
    ask("check g.lua n=0..40 next=1..70 --field nim --claim 'n %% (next + 1)'");
    ask("check g.lua next=1..9 n=0..40 --claim 'n %% (next + 1) ~= 0'");
}

static void a_file_that_catches_the_stop_is_still_solved(void **state) {
    (void)state;
    write_file("g.lua", "params = {'n'} function moves(n) for take = 1, math.min(n, 50) do "
                        "pcall(to, n - take) end end");
    ask("check g.lua n=400..500 --claim 'n %% 51 ~= 0'");
}

static void a_key_may_read_the_turn_while_moves_are_listed(void **state) {
    (void)state;
    write_file("g.lua",
               "params = {'n'} partisan = true function key(n) return n, turn end\n"
               "function moves(n) local mover = turn for take = 1, math.min(n, 30 + turn) do\n"
               "  to(n - take) assert(turn == mover) end end");
    assert_string_equal(ask("count g.lua n=1..200"), "31\n");
}

static void key_and_moves_may_share_a_variable(void **state) {
    (void)state;
    write_file("g.lua", "params = {'a', 'b'}\n"
                        "function key(...) h = {...} table.sort(h) return h[1], h[2] end\n"
                        "function moves(...) h = {...}\n"
                        "  for left = 0, h[1] - 1 do to(left, h[2]) end\n"
                        "  for left = 0, h[2] - 1 do to(h[1], left) end\nend");
    assert_string_equal(ask("count g.lua a=0..40 b=0..40 --winner second"), "41\n");
    assert_string_equal(ask_field("nim", "solve g.lua a=40 b=21 --json"), "61");
}

static void a_line_says_when_it_may_not_be_the_quickest(void **state) {
    (void)state;
    write_file("g.lua", "params = {'n'}\n"
                        "function moves(n) for left = 0, n - 1 do to(left) end end");
    assert_contains(ask("solve g.lua n=20000"), "may not be the quickest");
    assert_null(strstr(ask("solve g.lua n=20"), "may not be the quickest"));
}

static void a_file_is_read_as_editors_save_it(void **state) {
    (void)state;
    write_file("G.LUA", "\xef\xbb\xbf#!/usr/bin/env zermelo\r\nparams = {'n'}\r\n\r\n"
                        "function moves(n)\r\n  if n > 0 then to(n - 1) end\r\nend");
    assert_string_equal(ask_field("winner", "solve G.LUA n=3 --json --certificate c"), "first");
    assert_contains(ask("verify c"), "the first player wins");
}

static void every_move_has_a_name_of_its_own(void **state) {
    (void)state;
    write_file("g.lua", "function start() return 1 end\n"
                        "function moves(n) if n == 1 then to(0) to(0) to() to(0, 'x') plus(0)\n"
                        "  to(0) as('a', 4 / 2) to(0) as(' a\\n 2') to(0) as('0 #2') end end");
    assert_contains(ask("solve g.lua --moves 9 --json"),
                    "[\"0\",\"0 #2\",\"-\",\"0 x + 0\",\"a 2\",\"a 2 #2\",\"0 #2 #2\"]");
    assert_string_equal(ask_field("winner_after", "solve g.lua --after ' 0  x+0' --json"), "first");
    ask_fails(ZM_BAD_INPUT, "no such move: the legal ones are '0', '0 #2'",
              "solve g.lua --after a2");
    write_file("g.lua",
               "function start() plus(1) plus(2) plus(3) end\n"
               "function moves(n) if n > 0 then to(0) as(n < 3 and 'low' or 'high') end end");
    assert_contains(ask("solve g.lua --moves 9 --json"), "[\"1: low\",\"2: low\",\"high\"]");
}

static void a_given_line_shows_the_mistake(void **state) {
    (void)state;
    assert_contains(ask("solve wythoff x=10 y=7 --after '4 7; 4 6; 4 4'"),
                    "3. first: 4 4  <- this throws the win away; best was 3 5");
    assert_contains(ask("solve tic-tac-toe --after '2 2; 1 2'"),
                    "O: 1 2  <- this throws the draw away");
    assert_string_equal(ask_field("mistake", "solve deque a=10,80,90,30 --after left --json"), "1");
}

static void endless_play_is_called(void **state) {
    (void)state;
    write_file("g.lua", "endless = wins(2) function moves() to() as('wait') end");
    assert_contains(ask("solve g.lua"), "endless play wins");
    assert_contains(ask("solve g.lua"), "A best line:\n  wait; wait; wait; wait\n");
    assert_contains(ask_with("wait\n", "play g.lua --side second --move-limit 1").answer,
                    "The limit on moves is reached");
}

/* Long lists of moves are read in batches, and a draw in one must outlast the next. */
static void the_sieve_changes_no_answer_of_a_game_with_draws(void **state) {
    (void)state;
    static const char *const sieves[] = {"", "function unmoves(x, y)\n"
                                             "  local k = 1 while from(x + k, y) do k = k + 1 end\n"
                                             "  k = 1 while from(x, y + k) do k = k + 1 end\nend"};
    for (int drawn = 1; drawn < 40; drawn += 2) {
        static char tables[2][1 << 15];
        for (size_t i = 0; i < COUNT_OF(sieves); i++) {
            char source[512];
            snprintf(source, sizeof source,
                     "params = {'x', 'y'}\n"
                     "function over(x, y) return x + y == %d and DRAW end\n"
                     "function moves(x, y)\n"
                     "  for k = 1, x do to(x - k, y) end for k = 1, y do to(x, y - k) end\nend\n%s",
                     drawn, sieves[i]);
            write_file("g.lua", source);
            snprintf(tables[i], sizeof tables[i], "%s",
                     ask("table g.lua x=0..30 y=0..30 --format csv --fields winner,wins"));
            if (drawn == 3)
                assert_string_equal(ask("count g.lua x=0..20 y=0..20"), "74\n");
        }
        assert_string_equal(tables[0], tables[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_line_of_play_may_be_millions_of_moves_long),
        TEST(a_nim_value_may_pass_a_million),
        TEST(the_search_stops_at_the_first_winning_move),
        TEST(the_sieve_changes_no_answer_of_a_game_with_draws),
        TEST(items_of_different_kinds_differ),
        TEST(sorted_puts_integers_before_strings),
        TEST(each_setting_has_a_memo_and_globals_of_its_own),
        TEST(a_file_that_catches_the_stop_is_still_solved),
        TEST(a_key_may_read_the_turn_while_moves_are_listed),
        TEST(key_and_moves_may_share_a_variable),
        TEST(a_line_says_when_it_may_not_be_the_quickest),
        TEST(a_file_is_read_as_editors_save_it),
        TEST(every_move_has_a_name_of_its_own),
        TEST(a_given_line_shows_the_mistake),
        TEST(endless_play_is_called),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
