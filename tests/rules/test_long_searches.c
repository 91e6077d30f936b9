/* Searches that are too large to list, as a user meets them. */
#include "support/ask.h"
#include "support/tunings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BOARD(name) "'" SOURCE_ROOT "/bench/boards/" name "'"

/* Alpha-beta takes over early, and soon uses threads, but polls no more than it can afford to. */
static void hurry_to_threads(void) {
    SearchTuning tuning = shrunken_tuning();
    tuning.plain_positions = 50;
    tuning.solo_work = 5000;
    tuning.shared_work = tuning.poll_work = 256;
    tuning.saved_work = 2000;
    tune_searches(&tuning);
}

static void boards_have_their_known_values(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {BOARD("four.c") " w=7 h=6 played=7,1,7,1,7,2", "winner,plies", "first,1"},
        {BOARD("four.c") " w=7 h=6 played=4,3,5,7,7,3,3,3,4,4,1,4,4,3", "winner,plies",
         "second,18"},
        {BOARD("four.c") " w=7 h=6 played=7,4,2,3,4,4,3,1,4,4,3,5", "winner,plies", "first,23"},
        {BOARD("four.c") " w=7 h=6 played=7,6,2,6,3,3,4,1,4,4,4,4,2,5", "winner,plies",
         "second,26"},
        {BOARD("four.lua") " w=7 h=6 played=7,1,7,1,7,2", "winner,plies", "first,1"},
        {"connect-four width=4 height=4", "winner", "draw"},
        {BOARD("connect-four.c") " width=5 height=4", "winner", "draw"},
        {BOARD("connect-four.c") " width=5 height=5", "winner", "draw"},
        {BOARD("connect-four.c") " width=7 height=4", "winner", "draw"},
        {BOARD("connect-four.c") " width=6 height=4", "winner,plies", "second,24"},
        {BOARD("domineering.c") " rows=6 columns=6", "winner", "first"},
        {BOARD("cram.c") " rows=5 columns=4", "nim", "2"},
        {BOARD("cram.c") " rows=7 columns=4", "nim", "3"},
        {BOARD("othello.c") " rows=4 columns=4", "score", "-8"},
        {BOARD("dots-and-boxes.c") " rows=3 columns=2", "score", "-2"},
        {BOARD("breakthrough.c") " rows=5 columns=4", "winner", "second"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (!build_takes(rows[i][0]))
            continue;
        char ending[32];
        sprintf(ending, ",%s\n", rows[i][2]);
        assert_contains(ask("table %s --fields %s --format csv", rows[i][0], rows[i][1]), ending);
    }
}

static void a_win_in_one_is_found_beside_a_vast_game(void **state) {
    (void)state;
    static const char *const vast[] = {
        "if n > 0 then to(n - 1, m) to(n - 1, m + 1) end if m > 0 then to(n, m - 1) end",
        "to(n, m) to((n + 1) % 1000003, m) to(n, (m + 1) % 1000003)", /* loopy */
        "to(n + 1, m) to(n, m + 1)"};                                 /* with endless lines */
    const char *answer = ask("solve " BOARD("mate.lua") " n=30");
    assert_contains(answer, "line:\n  mate\n");
    assert_contains(answer, "plies = 1 ");
    assert_contains(ask("solve " BOARD("mate.lua") " n=30 --moves 1"), "  ... and perhaps more");
    assert_contains(ask("solve " BOARD("mate.lua") " n=30 --moves 1 --json"), "[\"mate\"]");
    assert_null(strstr(ask("solve " BOARD("mate.lua") " n=30 --fields plies"), "quickest"));
    for (size_t i = 0; i < COUNT_OF(vast); i++) {
        char source[512];
        sprintf(source,
                "params = {'n'} function over(n) return n < 0 and LOSS end\n"
                "function moves(n, m)\n"
                "  if not m then to(n, n) as('long') to(-1, 0) as('mate') else %s end\n"
                "end\n",
                vast[i]);
        write_file("g.lua", source);
        assert_string_equal(ask("table g.lua n=1e6 --format csv --memory 200M"),
                            "n,winner\n1000000,first\n");
        assert_string_equal(ask("table g.lua n=1e6 --format csv --fields plies --memory 200M"),
                            "n,plies\n1000000,1\n");
    }
}

static void large_nim_values_stay_with_the_plain_search(void **state) {
    (void)state;
    assert_contains(ask("solve chomp rows=8 columns=9 --fields nim"), "the nim values of 24309 ");
}

static void a_full_memo_forgets_and_goes_on(void **state) {
    (void)state;
    if (HAS_COMPILER) {
        Reply reply =
            ask_with(NULL, "solve " BOARD("connect-four.c") " width=6 height=4 --memory 6M");
        assert_reply(reply, ZM_OK, "");
        assert_contains(reply.answer, "The second player");
        assert_contains(reply.notes, "the memo is full");
    }

    write_file("words.lua", "params = {'n'} function start(n) return n, '' end\n"
                            "function moves(n, word) if n > 0 then\n"
                            "  to(n - 1, word .. 'a') to(n - 1, word .. 'b')\n"
                            "end end\n");
    Reply reply = ask_with(NULL, "table words.lua n=34 --format csv --memory 8M");
    assert_reply(reply, ZM_OK, "");
    assert_string_equal(reply.answer, "n,winner\n34,second\n");
    assert_contains(reply.notes, "the memo is full");
}

static void what_cannot_fit_still_ends_at_the_limit(void **state) {
    (void)state;
    write_file("endless.lua", "params = {'n'} function moves(n) to(n + 1) to(n + 2) end\n");
    Reply reply = ask_fails(ZM_LIMIT, "ever end?", "solve endless.lua n=0 --memory 8M");
    assert_int_equal(zm_exit_code(reply.solver), 3);
    write_file("dense.lua", "params = {'x', 'y'} function moves(x, y)\n"
                            "  if x > 0 then to(x - 1, y) end if y > 0 then to(x, y - 1) end\n"
                            "end\n");
    ask_fails(ZM_LIMIT, "memory", "count dense.lua x=0..9999 y=0..9999 --memory 2M");
}

static void a_key_keeps_the_early_stop(void **state) {
    (void)state;
    write_file("wide.lua", "params = {'n'} function key(n) return n end\n"
                           "function moves(n) for left = 0, n - 1 do to(left) end end\n");
    assert_string_equal(ask("table wide.lua n=1e9 --format csv --memory 8M"),
                        "n,winner\n1000000000,first\n");
}

/* The lists are longer than a first run of `moves`, and only one move of each wins. */
static void a_key_allows_shared_scratch_and_any_order(void **state) {
    (void)state;
    write_file("g.lua", "params = {'n'} settings = {'step'} local scratch, shift = {}, 0\n"
                        "function key(n) scratch[1] = 0 return n end\n"
                        "function moves(n)\n"
                        "  scratch[1], shift = n, shift + step\n"
                        "  for i = 1, math.min(n, 300) do\n"
                        "    to(scratch[1] - 1 - (i + shift) % math.min(n, 300))\n"
                        "  end\n"
                        "end\n");
    assert_string_equal(ask("count g.lua n=0..700 step=0,150 --winner second --sum n"), "1806\n");
}

/* The start's one move leaves a heap of 2 beside a part whose one move is to itself. */
static void a_part_with_few_moves_may_have_no_nim_value(void **state) {
    (void)state;
    SearchTuning tuning = shrunken_tuning();
    tune_searches(&tuning);
    write_file("g.lua", "params = {'n'} function moves(n)\n"
                        "  if n == 9 then to(2) plus(8) elseif n == 8 then to(8)\n"
                        "  else for left = 0, n - 1 do to(left) end end\n"
                        "end\n");
    assert_string_equal(ask("table g.lua n=9 --format csv --fields winner,nim"),
                        "n,winner,nim\n9,draw,\n");
}

static void no_output_depends_on_the_threads(void **state) {
    (void)state;
    skip_unless(HAS_THREADS);
    static const char *const questions[] = {
        "solve " BOARD("domineering.c") " rows=5 columns=4",
        "solve " BOARD("domineering.c") " rows=4 columns=6",
        "solve " BOARD("domineering.c") " rows=4 columns=6 --json",
        "solve " BOARD("domineering.c") " rows=4 columns=5 --moves 99",
        "solve " BOARD("connect-four.c") " width=4 height=4 --every-move",
        "solve " BOARD("cram.c") " rows=4 columns=5",
        "solve " BOARD("othello.c") " rows=4 columns=4",
        "table " BOARD("domineering.c") " rows=3..4 columns=4..5 --fields plies,wins",
        "play " BOARD("connect-four.c") " width=4 height=4 --side first",
        "play " BOARD("domineering.c") " rows=4 columns=6 --side first",
        "play " BOARD("dots-and-boxes.c") " rows=2 columns=2 --side first"};
    static const int threads[] = {2, 7, 7};
    const char *input = "hint\n1\n2\n3\n4\nmoves\n1\n2\n3\n4\nhint\nquit\n";
    int long_searches = 0, single_moves = 0;
    hurry_to_threads();
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        Reply reply = ask_with(input, "%s --threads 1", questions[i]);
        char *expected = strdup(assert_reply(reply, ZM_OK, "").answer);
        long_searches += strstr(expected, "a long search") != NULL;
        single_moves += strstr(expected, "One winning move") != NULL;
        for (size_t k = 0; k < COUNT_OF(threads); k++)
            assert_string_equal(ask_with(input, "%s --threads %d", questions[i], threads[k]).answer,
                                expected);
        free(expected);
    }
    assert_true(long_searches >= 3 && single_moves >= 1);
}

/* Each plays Domineering on 4 rows and `n` columns, as bits of the covered cells. */
static void shared_variables_are_safe_on_threads(void **state) {
    (void)state;
#define C_RULES(variables, start, board, shift)                                                    \
    "#include <zermelo_rules.h>\n#include <stdlib.h>\n"                                            \
    "const char *params = \"n\"; const int partisan = 1; static int64_t n, seen;\n" variables      \
    "\nvoid start(const zm_value *v) { n = v->number; " start " to(0); }\n"                        \
    "void moves(const int64_t *p, int count) {\n"                                                  \
    "    for (int k = 0, shift = " shift "; k < 4 * n; k++) {\n"                                   \
    "        int64_t i = (k + shift) % (4 * n), piece = (turn == 1 ? 3 : 17LL) << i;\n"            \
    "        if ((turn == 1 ? i % 4 < 3 : i / 4 < n - 1) && !(" board " & piece))\n"               \
    "            to(" board " | piece);\n"                                                         \
    "    }\n"                                                                                      \
    "}\n"
    static const char *const files[][3] = {
        {"g.c", C_RULES("", "", "p[0]", "0"), ""},
        {"g.c",
         C_RULES("int over(const int64_t *p, int c) { seen = *p; return 0; }", "", "seen", "0"),
         ""},
        {"g.c", C_RULES("", "srand(7);", "p[0]", "rand() % 99"), "stays on one thread"},
        {"g.lua",
         "params = {'n'} partisan = true local boards, ids, last, n = {}, {}, 0\n"
         "local function id(board)\n"
         "  if not ids[board] then last = last + 1000003 boards[last], ids[board] = board, last "
         "end\n"
         "  return ids[board]\n"
         "end\n"
         "function start(columns) n = columns return id(0) end\n"
         "function moves(p) for i = 0, 4 * n - 1 do\n"
         "  local piece = (turn == 1 and 3 or 17) << i\n"
         "  if (turn == 1 and i % 4 < 3 or turn == 2 and i // 4 < n - 1)\n"
         "    and boards[p] & piece == 0 then to(id(boards[p] | piece)) end\n"
         "end end\n",
         "stays on one thread"}};
    const char *fields = "--fields winner,plies,wins --json";
    char *expected = strdup(strstr(ask("table domineering rows=4 columns=4 %s", fields), "winner"));
    hurry_to_threads();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (!build_takes(files[i][0]))
            continue;
        write_file(files[i][0], files[i][1]);
        Reply reply = ask_with(NULL, "table %s n=4 %s --threads 7", files[i][0], fields);
        assert_string_equal(strstr(assert_reply(reply, ZM_OK, "").answer, "winner"), expected);
        assert_contains(reply.notes, files[i][2]);
        assert_true(files[i][2][0] || !reply.notes[0]);
    }
    free(expected);
}

/* Besides the start's own moves, (n, 1) is a tree of n plies, and (n, 0) a single line. */
static void write_vast_game(const char *declarations, const char *first_moves) {
    char source[512];
    sprintf(source,
            "%s function start() return -1, 0 end\n"
            "function moves(n, path)\n"
            "  if n == -1 then %s\n"
            "  elseif n > 0 and path == 0 then to(n - 1, 0)\n"
            "  elseif n > 0 then for k = 1, 6 do to(n - 1, path * 7 + k | 1 << 62) end end\n"
            "end\n",
            declarations, first_moves);
    write_file("vast.lua", source);
}

/* Gives what follows `part` in the message. A slow machine gets more time. */
static const char *run_out_of_time(const char *options, const char *part) {
    Reply reply = {.error = ""};
    for (double time = 0.05; !strstr(reply.error, part) && time < 10; time *= 2) {
        reply = ask_fails(ZM_LIMIT, "--time", "solve vast.lua %s --time %g", options, time);
        assert_int_equal(zm_exit_code(reply.solver), 3);
    }
    assert_contains(reply.error, part);
    return strstr(reply.error, part) + strlen(part);
}

static void a_search_that_runs_out_of_time_says_what_it_has_proved(void **state) {
    (void)state;
    SearchTuning tuning = usual_tuning();
    tuning.plain_positions = 50;
    tune_searches(&tuning);
    write_vast_game("function over(n) return n == -2 and DRAW end", "to(40, 1) to(-2, 0)");
    run_out_of_time("", "proved so far that the first player has at least a draw");

    write_vast_game("", "to(40, 1)");
    assert_in_range(strtol(run_out_of_time("", "neither side can force a win within "), NULL, 10),
                    1, 40);

    char *rest;
    write_vast_game("", "to(60, 0) to(40, 1)");
    const char *range = run_out_of_time("--fields plies", "the first player wins, in ");
    assert_in_range(strtol(range, &rest, 10), 1, 41);
    assert_contains(rest, " to 61 plies");

    write_vast_game("scored = true", "to(0, 0) gain(5) to(40, 1) gain(6)");
    run_out_of_time("", "proved so far that the score is at least 5");

    write_vast_game("", "to(0, 0) to(1, 0) to(40, 1)");
    run_out_of_time("--fields nim", "proved so far that the nim value is at least 2");
    run_out_of_time("--fields nim --checkpoint saved", "the work is saved in saved");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(boards_have_their_known_values),
        TEST(a_win_in_one_is_found_beside_a_vast_game),
        TEST(large_nim_values_stay_with_the_plain_search),
        TEST(a_full_memo_forgets_and_goes_on),
        TEST(what_cannot_fit_still_ends_at_the_limit),
        TEST(a_key_keeps_the_early_stop),
        TEST(a_key_allows_shared_scratch_and_any_order),
        TEST(a_part_with_few_moves_may_have_no_nim_value),
        TEST(no_output_depends_on_the_threads),
        TEST(shared_variables_are_safe_on_threads),
        TEST(a_search_that_runs_out_of_time_says_what_it_has_proved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
