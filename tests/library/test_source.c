/* Games that are opened from the text of their rules, and asked more than once. */
#include "library/typed.h"

#include <stdio.h>
#include <string.h>

#define HEAD_LUA "params = {'n'}\n"
#define HEAD_C "#include <zermelo_rules.h>\nconst char *params = \"n\";\n"

static zm_status open_source(Client *client, const char *name, const char *source) {
    zm_game_close(client->game);
    return zm_game_open_source(client->solver, name, source, &client->game);
}

static zm_status solve(Client *client, int64_t n, const char *option, const char *value) {
    zm_request *request = client_request(client, "solve");
    assert_done(client, zm_set_integer(request, "n", n));
    if (option)
        assert_done(client, zm_set_text(request, option, value));
    return zm_run(request, client->game);
}

/* In these games a move takes 1 or 2. */
static void expect_winner(Client *client, int64_t n) {
    assert_done(client, solve(client, n, NULL, NULL));
    assert_string_equal(client_text(client, "winner"), n % 3 ? "first" : "second");
}

static void text_is_read_as_a_file_would_be(void **state) {
    Client *client = *state;
    static const char *const sources[][2] = {
        {"g.lua", "\xef\xbb\xbf#!/usr/bin/env zermelo\r\nparams = {'n'}\r\n"
                  "function moves(n) for k = 1, math.min(n, 2) do to(n - k) end end\r\n"},
        {"G.C", "\xef\xbb\xbf#include <zermelo_rules.h>\r\nconst char *params = \"n\";\r\n"
                "void moves(const int64_t *p, int count) {\r\n"
                "  for (int k = 1; k <= 2 && k <= *p; k++) to(*p - k); }\r\n"}};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        if (!build_takes(sources[i][0]))
            continue;
        assert_done(client, open_source(client, sources[i][0], sources[i][1]));
        expect_winner(client, 30);
        expect_winner(client, 31);
    }
    static const char *const names[] = {"g.py", "nim", "", ".lua"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_misuse(client, open_source(client, names[i], sources[0][1]), "end it in .lua or .c");
        assert_null(client->game);
    }
}

static void expect_place(Client *client, const char *name, const char *source, int64_t line) {
    zm_status status = open_source(client, name, source);
    assert_misuse(client, status == ZM_OK ? solve(client, 3, NULL, NULL) : status, "");
    const char *file = zm_error_file(client->solver);
    if (!file || strcmp(file, name) != 0 || zm_error_line(client->solver) != line)
        fail_msg("'%s' is placed in %s, on line %d", zm_error(client->solver), file ? file : "none",
                 (int)zm_error_line(client->solver));
}

static void an_error_has_its_file_and_line(void **state) {
    Client *client = *state;
    static const struct {
        const char *source;
        int64_t line;
    } lua[] = {{HEAD_LUA "\nfunction (", 3},
               {HEAD_LUA "x = 1 != 2", 2},
               {HEAD_LUA "\r\n\r\nx = nil + 1", 4},
               {HEAD_LUA "function moves(n)\n to(n .. {}) end", 3},
               {HEAD_LUA "function moves(n)\n to(0.5) end", 3},
               {HEAD_LUA "function moves(n, m)\n to(m + 1) end", 3},
               {HEAD_LUA "function moves(n)\n error('bare', 0) end", 3},
               {HEAD_LUA "function moves(n)\n error() end", 3},
               {HEAD_LUA "function moves(n)\n coroutine.wrap(function() m() end)() end", 3},
               {HEAD_LUA "function moves(n)\n return 1 end", 2},
               {HEAD_LUA "function moves() end\nfunction over() return 7 end", 3},
               {HEAD_LUA "function moves() end\nfunction start() return true end", 3},
               {HEAD_LUA "function moves() end --[=[ ]] partizan\n]=] partizan = true", 3},
               {HEAD_LUA "function moves() end\nlocal function over() end", 3},
               {HEAD_LUA "stuck = 'WIN' function moves() end", 0},
               {HEAD_LUA, 0}},
      c[] = {{HEAD_C "void moves(const int64_t *p, int count) {\n int x = ; }", 4},
             {HEAD_C "void moves(const int64_t *p, int count) {}\nconst int partizan = 1;", 4},
             {HEAD_C "void moves(const int64_t *p, int count) { to(0); gain(1); }", 0}};
    /* Lua's own messages shorten a name of 60 bytes or more. */
    static const int lengths[] = {1, 55, 56, 200};
    for (size_t i = 0; i < COUNT_OF(lua); i++)
        for (size_t k = 0; k < COUNT_OF(lengths); k++) {
            char name[256];
            snprintf(name, sizeof name, "%0*d.lua", lengths[k], 7);
            expect_place(client, name, lua[i].source, lua[i].line);
        }
    for (size_t i = 0; HAS_COMPILER && i < COUNT_OF(c); i++)
        expect_place(client, "g.c", c[i].source, c[i].line);
    assert_misuse(client, open_source(client, "g.py", ""), "");
    assert_null(zm_error_file(client->solver));
}

/* Each n from 1000 on fails in its own way, and leaves `most` wrong. */
static const char unreliable[] =
    HEAD_LUA "local most = 2\n"
             "function moves(n)\n"
             "  if n >= 1000 then most = 3 print('far') end\n"
             "  if n == 1000 then error('no') end\n"
             "  while n == 1001 do pcall(string.rep, 'x', 99) end\n"
             "  local hoard = {} while n == 1002 do hoard[#hoard + 1] = {} end\n"
             "  for k = 1, math.min(n, most) do to(n - k) end\n"
             "end";

static void cancel_at_note(void *solver, const char *text) {
    (void)text;
    zm_cancel(solver);
}

static void a_game_is_sound_after_any_failure(void **state) {
    Client *client = *state;
    assert_done(client, open_source(client, "g.lua", unreliable));
    assert_misuse(client, solve(client, 1000, NULL, NULL), "g.lua:5: no");
    expect_winner(client, 100);
    assert_status(client, solve(client, 1001, "--time", "0.05"), ZM_LIMIT, "time");
    expect_winner(client, 201);
    zm_on_note(client->solver, cancel_at_note, client->solver);
    assert_status(client, solve(client, 1001, NULL, NULL), ZM_LIMIT, "interrupted");
    zm_on_note(client->solver, NULL, NULL);
    expect_winner(client, 304);
    assert_status(client, solve(client, 1002, "--memory", "4M"), ZM_LIMIT, "memory");
    expect_winner(client, 402);
}

static void a_stop_leaves_other_games_alone(void **state) {
    Client *client = *state;
    zm_match *match;
    assert_done(client, open_source(client, "g.lua", unreliable));
    assert_done(client, zm_set_integer(client_request(client, "play"), "n", 500));
    assert_done(client, zm_match_open(client->request, client->game, &match));
    assert_done(client, zm_match_look(match));
    assert_status(client, solve(client, 1001, "--time", "0.1"), ZM_LIMIT, "time");
    assert_done(client, zm_match_play(match, "498"));
    assert_done(client, zm_match_look(match));
    assert_string_equal(client_text(client, "winner"), "first");
    zm_match_close(match);
}

/* The memo is of the first start, so the second must be refused however often it is tried. */
static void a_start_that_changes_the_rules_stays_refused(void **state) {
    Client *client = *state;
    assert_done(client,
                open_source(client, "g.lua",
                            HEAD_LUA "local most function start(n) most = n // 10 return n end\n"
                                     "function moves(n) for k = 1, math.min(n, most) do to(n - k) "
                                     "end end"));
    for (int round = 0; round < 3; round++) {
        expect_winner(client, 20 + round);
        assert_misuse(client, solve(client, 30, NULL, NULL), "start changes most");
        assert_misuse(client, solve(client, 30, NULL, NULL), "start changes most");
        assert_int_equal(zm_error_line(client->solver), 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TYPED_TEST(text_is_read_as_a_file_would_be), TYPED_TEST(an_error_has_its_file_and_line),
        TYPED_TEST(a_game_is_sound_after_any_failure), TYPED_TEST(a_stop_leaves_other_games_alone),
        TYPED_TEST(a_start_that_changes_the_rules_stays_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
