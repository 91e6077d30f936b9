/* --checkpoint of a rules file. */
#include "support/ask.h"
#include "support/tunings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Domineering, in which a setting and a parameter both change what a position means. */
#define RULES(result)                                                                              \
    "params = {'rows'} settings = {'width'} partisan = true local height\n"                        \
    "function start(rows) height = rows return 0, '' end " result "\n"                             \
    "function moves(covered, word) for i = 0, width * height - 1 do\n"                             \
    "  local piece = (turn == 1 and 3 or 1 << width | 1) << i\n"                                   \
    "  local fits = turn == 1 and i % width < width - 1 or turn == 2 and i // width < height - "   \
    "1\n"                                                                                          \
    "  if fits and covered & piece == 0 then to(covered | piece, 'word') end\n"                    \
    "end end\n"

#define SQUARE "g.lua rows=5 width=5"
#define LARGE "g.lua rows=5 width=6"

static void begin(void) {
    SearchTuning tuning = shrunken_tuning();
    tuning.poll_work = 256;
    tune_searches(&tuning);
    write_file("g.lua", RULES(""));
}

/* Asks for a table whose last row ends so, and gives the number of positions that it took. */
static long positions_for(const char *question, const char *ending) {
    Reply reply = ask_with(NULL, "table %s --format csv --stats --threads 1", question);
    assert_contains(assert_reply(reply, ZM_OK, "").answer, ending);
    assert_contains(reply.notes, "positions: ");
    return strtol(strstr(reply.notes, "positions: ") + strlen("positions: "), NULL, 10);
}

static void a_search_that_is_stopped_again_and_again_finishes(void **state) {
    (void)state;
    begin();
    long whole = positions_for(LARGE, ",first\n");
    Reply reply = {.status = ZM_LIMIT};
    int stops = -1;
    for (double time = 0.005; reply.status == ZM_LIMIT; time *= 1.3, stops++)
        reply =
            ask_with(NULL, "solve " LARGE " --json --checkpoint saved --threads 2 --time %f", time);
    assert_string_equal(reply_field(assert_reply(reply, ZM_OK, ""), "winner"), "first");
    assert_true(stops > 0);
    assert_true(positions_for(LARGE " --checkpoint saved", ",first\n") < whole / 10);
}

static void prepared_data_and_tables_resume_with_their_own_settings(void **state) {
    (void)state;
    begin();
    write_file("g.lua",
               "settings = {'grid[]:text'} partisan = true local pieces = {{}, {}}\n"
               "function settings.setup() local cells, w = table.concat(grid, '0'), #grid[1] + 1\n"
               "  for i in cells:gmatch('()1') do for side, step in ipairs{1, w} do\n"
               "    if cells:byte(i + step) == 49 then\n"
               "      table.insert(pieces[side], (1 << step | 1) << i) end\n"
               "end end end function start() return {0} end\n"
               "function moves(covered) for _, piece in ipairs(pieces[turn]) do\n"
               "  if covered & piece == 0 then to{covered | piece} end end end");
    const char *square = "g.lua grid=11111,11111,11111,11111,11111 --checkpoint saved";
    long whole = positions_for(square, ",second\n");
    positions_for("g.lua grid=1111,1111,1111,1111 --checkpoint saved", ",first\n");
    assert_true(positions_for(square, ",second\n") < whole / 10);
}

static int marks_left;

static void cancel_at_the_last_mark(void *user, const char *text) {
    if (strstr(text, "mark") && --marks_left == 0)
        zm_cancel(user);
}

/* The order of moves is fixed, or the work would vary with what the search happens to learn. */
static void a_resumed_search_does_only_the_rest(void **state) {
    (void)state;
    begin();
    write_file("g.lua",
               RULES("local calls = 0 function over()\n"
                     "  calls = calls + 1 if calls % 1000 == 0 then print('mark') end\n"
                     "end local list = to local function to(c, w) list(c, w) prefer(c) end"));
    long whole = positions_for(SQUARE, ",second\n");
    zm_solver *solver = ask_with(NULL, "games").solver;
    zm_on_note(solver, cancel_at_the_last_mark, solver);
    marks_left = 0;
    assert_int_equal(zm_ask(solver, "table " SQUARE " --checkpoint other --threads 1"), ZM_OK);
    marks_left = -marks_left * 3 / 4;
    assert_int_equal(zm_ask(solver, "table " SQUARE " --checkpoint saved --threads 1"), ZM_LIMIT);
    assert_contains(zm_error(solver), "the work is saved in saved");
    assert_in_range(positions_for(SQUARE " --checkpoint saved", ",second\n"), 1, whole * 3 / 4);
}

static void searches_of_one_file_never_mix(void **state) {
    (void)state;
    static const char *const questions[] = {"rows=4 width=3",           "rows=3 width=4",
                                            "rows=4 width=4",           "rows=2 width=4",
                                            "rows=2 width=4 --first 2", "rows=3 width=1..5"};
    begin();
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; i < COUNT_OF(questions); i++) {
            char *expected = strdup(ask("table g.lua %s --fields winner,plies", questions[i]));
            assert_string_equal(
                ask("table g.lua %s --fields winner,plies --checkpoint saved", questions[i]),
                expected);
            free(expected);
        }
    const char *table = "g.lua rows=3 width=3..6 --checkpoint other";
    long whole = positions_for(table, "3,6,");
    assert_true(positions_for(table, "3,6,") < whole / 10);
}

static void other_rules_are_refused_and_leave_the_file_alone(void **state) {
    (void)state;
    size_t size, size_after;
    begin();
    ask("solve g.lua rows=4 width=4 --checkpoint saved");
    char *before = read_file("saved", &size);
    ask_fails(ZM_BAD_INPUT, "--misere", "solve g.lua rows=4 width=4 --checkpoint saved --misere");
    write_file("g.lua", RULES("stuck = DRAW"));
    ask_fails(ZM_BAD_INPUT, "search of the rules", "solve g.lua rows=4 width=4 --checkpoint saved");
    char *after = read_file("saved", &size_after);
    assert_int_equal(size_after, size);
    assert_memory_equal(after, before, size);
    free(before);
    free(after);
}

static void rules_that_it_cannot_tell_apart_are_not_saved(void **state) {
    (void)state;
    begin();
    write_file("take.h", "enum { TAKE = 2 };\n");
    write_file("g.c", "#include <zermelo_rules.h>\n#include \"take.h\"\n"
                      "const char *params = \"n\";\n"
                      "void moves(const int64_t *p, int n) { if (*p >= TAKE) to(*p - TAKE); }\n");
    if (HAS_COMPILER) {
        Reply reply = ask_with(NULL, "solve g.c n=6 --checkpoint saved");
        assert_contains(assert_reply(reply, ZM_OK, "").notes, "saved is not used");
        assert_int_not_equal(access("saved", F_OK), 0);
    }

    write_file("g.lua", "params = {'n'} local ids, sizes = {}, {}\n"
                        "function start(n) ids[n] = ids[n] or #sizes + 1 sizes[ids[n]] = n\n"
                        "  return ids[n] << 20 end\n"
                        "function moves(id) for left = 0, sizes[id >> 20] - 1 do\n"
                        "  to(start(left * 7 % sizes[id >> 20] // 2)) end end\n");
    Reply reply = ask_with(NULL, "solve g.lua n=5000 --checkpoint saved");
    assert_contains(assert_reply(reply, ZM_OK, "").notes, "cannot be saved");
}

static void a_damaged_file_costs_only_work(void **state) {
    (void)state;
    const char *question = "table g.lua rows=4 width=4 --fields winner,plies --checkpoint saved";
    size_t size;
    begin();
    char *expected = strdup(ask("%s", question)), *bytes = read_file("saved", &size);
    size_t opening = (size_t)(strchr(strchr(bytes, '\n') + 1, '\n') + 1 - bytes);
    for (size_t at = opening + 1; at < size; at += 1 + at / 2) {
        write_bytes("saved", bytes, at);
        assert_string_equal(ask("%s", question), expected);
        bytes[at] ^= 4;
        write_bytes("saved", bytes, size);
        bytes[at] ^= 4;
        Reply reply = ask_with(NULL, "%s", question);
        assert_string_equal(assert_reply(reply, ZM_OK, "").answer, expected);
        assert_contains(reply.notes, "warning");
        assert_string_equal(ask_with(NULL, "%s", question).notes, "");
    }
    free(expected);
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_search_that_is_stopped_again_and_again_finishes),
        TEST(a_resumed_search_does_only_the_rest),
        TEST(prepared_data_and_tables_resume_with_their_own_settings),
        TEST(searches_of_one_file_never_mix),
        TEST(other_rules_are_refused_and_leave_the_file_alone),
        TEST(rules_that_it_cannot_tell_apart_are_not_saved),
        TEST(a_damaged_file_costs_only_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
