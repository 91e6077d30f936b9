/* The verb plot, and the thermographs of value: errors, terminal pictures, and users' text. */
#include "api/solver_handle.h"
#include "base/escape.h"
#include "base/random.h"
#include "support/ask.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Questions with it would fail differently, or never end, if they began to solve. */
#define VAST "catch-me n=9000..9999 m=9999 a=2 b=2 --method search"

static void bad_input_is_refused_before_solving(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {VAST " -o old.gif", "end it in .svg or .png"},
        {VAST " -o picture", "end it in .svg or .png"},
        {VAST " -o no/folder.svg", "cannot write it"},
        {VAST " -o old.svg --size 10x10", "from 400x300 to 8000x8000"},
        {VAST " --size 800", "in characters"},
        {VAST " -o old.svg --field nim", "no field 'nim'"},
        {VAST " -o old.svg --wrap 0", "--wrap"},
        {"catch-me n=2..9 m=2..9 a=2..3 b=2 -o old.svg", "a is a third"},
        {"catch-me n=2..9 m=2..9 a=2 b=2 --wrap 3 -o old.svg", "--wrap folds one range"},
        {"catch-me n=2 m=n a=2 b=2 -o old.svg", "single position"},
        {"dot n=9..1 -o old.svg", "empty"}};
    const char *const kept[] = {"old.gif", "old.svg"};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        write_file(kept[i], "whole");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ask_fails(ZM_BAD_INPUT, cases[i][1], "plot %s", cases[i][0]);
    ask_fails(ZM_LIMIT, "memory", "plot " VAST " -o old.svg --memory 100M");
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        char *text = read_file(kept[i], NULL);
        assert_string_equal(text, "whole");
        free(text);
    }
    assert_int_not_equal(access("picture", F_OK), 0);
}

static void a_period_is_marked_only_where_it_is_proved(void **state) {
    (void)state;
    assert_contains(ask("plot paper-strip n=0..20"), "proved: period 34, preperiod 53");
    assert_contains(ask("plot 0.77 n=0..200 --field winner"), "proved: period 12, preperiod 71");
    assert_contains(ask("plot paper-strip n=0..200"), "┐ period");
    assert_null(strstr(ask("plot grundy n=0..200"), "period"));
    assert_null(strstr(ask("plot paper-strip n=0..200 --method search"), "period"));
    assert_null(strstr(ask("plot paper-strip n=0..20 --misere"), "period"));
}

static void a_fold_lines_up_residues(void **state) {
    (void)state;
    assert_contains(ask("plot subtract:1,2 n=1..7 --wrap 3"), "0 ┤   1 2\n3 ┤ 0 1 2\n6 ┤ 0 1\n");
}

static void the_other_parameters_stand_under_the_title(void **state) {
    (void)state;
    write_file("two.lua", "params = {'n', 'N'} function moves(n, N) end\n");
    assert_contains(ask("plot two.lua n=1..9 N=5 --misere"), "\nN=5, misère play\n");
    assert_contains(ask("plot cops graph=petersen k=1..3 --variant lazy"),
                    "\ngraph=petersen, lazy\n");
    assert_contains(ask("plot catch-me N=2..9 m=n a=2 b=3"), "\nm=n a=2 b=3\n");
}

/* Hackenbush, on the stalk that the binary digits of n spell after the first. */
static void write_stalk(void) {
    write_file("stalk.lua", "params = {'n'} partisan = true\n"
                            "function moves(n) while n > 1 do\n"
                            "  if n % 2 + 1 == turn then to(n // 2) end n = n // 2\n"
                            "end end\n");
}

static void fractions_are_shown_exactly(void **state) {
    (void)state;
    write_stalk();
    const char *fold = ask("plot stalk.lua n=1..15 --field value --wrap 8");
    assert_contains(fold, "0 ┤         0    1   -1    2  1/2 -1/2   -2\n"
                          "8 ┤    3  3/2  3/4  1/4 -1/4 -3/4 -3/2   -3\n");
    assert_contains(ask("plot stalk.lua n=9..11 --field mean"),
                    "3/2 ┤ •\n5/4 ┤\n  1 ┤\n3/4 ┤     •\n1/2 ┤\n1/4 ┤         •\n");
    assert_contains(ask("plot domineering rows=2..3 columns=3..4 --field temperature"),
                    "4 ┤    0 -1/2\n3 ┤  5/4    1\n");
    assert_contains(ask("plot domineering rows=2..3 columns=3..4 --field birthday"),
                    "4 ┤ 4 3\n3 ┤ 3 2\n");
    assert_contains(ask("plot stalk.lua n=2^61+2^60-1..2^61+2^60 --field mean --wrap 2"),
                    "┤ -1/1152921504606846976\n");
}

static void outcome_classes_are_never_averaged(void **state) {
    (void)state;
    write_stalk();
    assert_contains(ask("plot domineering rows=1..3 columns=1..2 --field outcome"),
                    "2 ┤ R N N\n1 ┤ P L L\n");
    assert_contains(ask("plot stalk.lua n=1..3 --field outcome"),
                    "L ┤     •\nN ┤\nP ┤ o\nR ┤         o\n");
    const char *binned = ask("plot stalk.lua n=0..399 --field outcome --wrap 400 --size 60x12");
    assert_contains(binned, "▒ mixed");
    assert_contains(binned, "LLLL");
    assert_null(strchr(binned, 'N'));
}

static void a_form_that_is_no_number_is_refused(void **state) {
    (void)state;
    ask_fails(ZM_BAD_INPUT,
              "at rows=2 columns=2 it is +-1, and plot draws only numbers: draw outcome",
              "plot domineering rows=2 columns=1..3 --field value");
    write_file("take.lua", "params = {'n'} function moves(n) if n > 0 then to(n - 1) end end\n");
    ask_fails(ZM_BAD_INPUT, "at n=1 it is *,", "plot take.lua n=0..3 --field value");
    assert_contains(ask("plot take.lua n=0..3 --field atomic_weight"), "\n0 ┤ o   •   o   •\n");
}

static void tallies_draw_what_solving_each_position_draws(void **state) {
    static const char *const questions[] = {"dot n=1..3e6 --field winner", "0.77 n=5..3e6",
                                            "subtract:2,5,7 n=0..3e6 --wrap 1e6"};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        char *tallied = strdup(ask("plot %s --size 40x20", questions[i]));
        /* A list of short ranges is too short to tally. */
        char *range = strstr(questions[i], "n="), *rest = strstr(range, "3e6") + 3;
        Text pieces = text_new(*state);
        for (long low = strtol(range + 2, NULL, 10); low <= 3000000; low += 4000)
            text_format(&pieces, "%s%ld..%ld", pieces.length ? "," : "", low,
                        low + 3999 < 3000000 ? low + 3999 : 3000000);
        assert_string_equal(ask("plot %.*sn=%s%s --size 40x20", (int)(range - questions[i]),
                                questions[i], pieces.bytes, rest),
                            tallied);
        text_free(&pieces);
        free(tallied);
    }
    assert_contains(ask("plot paper-strip n=0..2^63-1"), "8e18");
}

/* Checks that only colours are set, and that none outlasts its line. */
static void expect_fit(const char *picture, int width, int height) {
    int column = 0, lines = 0;
    bool coloured = false;
    while (*picture) {
        if (*picture == '\033') {
            size_t length = 2 + strspn(picture + 2, "0123456789;");
            assert_true(picture[1] == '[' && picture[length] == 'm');
            coloured = length > 3;
            picture += length + 1;
        } else if (*picture == '\n') {
            assert_false(coloured);
            column = 0;
            lines++;
            picture++;
        } else {
            assert_true(utf8_length(picture) && utf8_code(picture) >= ' ');
            assert_in_range(++column, 1, width);
            picture += utf8_length(picture);
        }
    }
    assert_in_range(lines, 5, height);
}

static const char *const KINDS[] = {"domineering rows=1..3 columns=1..6 --field temperature",
                                    "domineering rows=1..3 columns=1..6 --field outcome",
                                    "domineering rows=2 columns=1..9 --field mean",
                                    "domineering rows=2 columns=1..9 --field outcome",
                                    "paper-strip n=0..150",
                                    "grundy n=0..9000",
                                    "dot n=2^63-50..2^63-1",
                                    "paper-strip n=0..999 --wrap 34",
                                    "grundy n=0..3000 --wrap 60",
                                    "dot n=1..9 --wrap 2^63-1",
                                    "catch-me n=2..300 m=n..300 a=2 b=3",
                                    "catch-me n=2..6 m=2..6 a=2 b=3 --field capture",
                                    "catch-me n=2..9 m=n a=2 b=3 --field capture",
                                    "catch-me n=5..9 m=n a=2 b=3 --field capture"};

static void pictures_fit_any_terminal(void **state) {
    (void)state;
    Random random = {4};
    zm_solver *solver = zm_new();
    for (size_t trial = 0; trial < 12 * COUNT_OF(KINDS); trial++) {
        bool least = trial < 2 * COUNT_OF(KINDS), colour = trial / COUNT_OF(KINDS) % 2;
        int width = 40 + (least ? 0 : (int)(random_next(&random) % 150));
        int height = 12 + (least ? 0 : (int)(random_next(&random) % 60));
        char question[200];
        snprintf(question, sizeof question, "plot %s", KINDS[trial % COUNT_OF(KINDS)]);
        zm_set_terminal(solver, width, height, colour);
        assert_int_equal(zm_ask(solver, question), ZM_OK);
        expect_fit(zm_answer(solver), width, height);
        assert_true(colour || !strchr(zm_answer(solver), '\033'));
    }
    zm_free(solver);
}

static void thermographs_fit_any_terminal(void **state) {
    (void)state;
    static const char *const games[] = {"3",
                                        "-5/8",
                                        "^",
                                        "{2|-1/2}",
                                        "+-1/1024",
                                        "+-1000000000",
                                        "{{30|12},{16|15},{40|{20|2}}|{-3|-9},{0|{-4|-20}}}",
                                        "1/18446744073709551616",
                                        "{2305843009213693951|-2305843009213693951}",
                                        "1152921504606846975 + 1/18446744073709551616 + *"};
    Random random = {5};
    for (size_t trial = 0; trial < 12 * COUNT_OF(games); trial++) {
        int width = 40 + (int)(random_next(&random) % (trial + 1));
        int height = 12 + (int)(random_next(&random) % (trial + 1));
        expect_fit(ask("value '%s' --thermograph --size %dx%d", games[trial % COUNT_OF(games)],
                       width, height),
                   width, height - 1);
    }
}

static void a_thermograph_has_left_on_the_left(void **state) {
    (void)state;
    assert_string_equal(ask("value '{3|1||0}' --thermograph"),
                        "{3|1||0}\n"
                        "temperature 1, mean 1, stops 1 and 0\n"
                        "temperature\n"
                        "   │     ↑ 1\n"
                        "   │     │\n"
                        "   │     │\n"
                        " 1 ┤     •\n"
                        "   │     │\\\n"
                        "   │     │ \\\n"
                        "   │     │  \\\n"
                        " 0 ┤── 1 •───• 0 ──────\n"
                        "   │     │    \\\n"
                        "   │     │     \\\n"
                        "   │     │      \\\n"
                        "-1 ┤     │       \\\n"
                        "   └─────┬───┬───┬─────\n"
                        "         1   0  -1\n"
                        "          ← value\n");
    ask("value '{3|1||0}' --thermograph -o text.txt");
    char *text = read_file("text.txt", NULL);
    assert_string_equal(text, ask("value '{3|1||0}' --thermograph"));
    free(text);
}

static void a_thermograph_takes_the_place_of_the_fields(void **state) {
    (void)state;
    ask_fails(ZM_BAD_INPUT, "--json is for the fields", "value 1 --json -o none.svg");
    ask_fails(ZM_BAD_INPUT, "--fields is for the fields", "value 1 --thermograph --fields mean");
    ask_fails(ZM_BAD_INPUT, "add --thermograph", "value 1 --size 80x20");
    ask_fails(ZM_BAD_INPUT, "add --thermograph", "value 1 --title one -o none.txt");
    ask_fails(ZM_BAD_INPUT, "in pixels", "value 1 --size 80x20 -o none.svg");
    ask_fails(ZM_BAD_INPUT, "^", "value '{1|' -o none.svg");
    assert_int_not_equal(access("none.svg", F_OK), 0);
    ask("value 1 --json -o fields.json");
    char *text = read_file("fields.json", NULL);
    assert_contains(text, "\"temperature\":\"-1\"");
    free(text);
}

static void users_text_stays_text(void **state) {
    (void)state;
    const char *title = "<a>&\033[2J\xc2\x9b\xff\n\xef\xbf\xbf é";
    const char *shown = "\\x1b[2J\\xc2\\x9b\\xff\\x0a\\xef\\xbf\\xbf é";
    write_file("\033<b>.lua", "params = {'n'} players = {'<i>', 'R&D'}\n"
                              "function moves(n) if n > 0 then to(n - 1) end end\n");
    assert_contains(ask("plot dot n=1..9 --title '%s'", title), shown);
    const char *picture = ask("plot '\033<b>.lua' n=1..9");
    assert_null(strchr(picture, '\033'));
    assert_contains(picture, "<i> (first) wins");

    ask("plot '\033<b>.lua' n=1..9 -o text.svg --title '%s'", title);
    char *svg = read_file("text.svg", NULL);
    assert_contains(svg, ">&lt;a&gt;&amp;\\x1b[2J");
    assert_contains(svg, shown);
    assert_contains(svg, ">&lt;i&gt; (first) wins</text>");
    assert_contains(svg, ">R&amp;D (second) wins</text>");
    free(svg);
    ask("plot dot n=1..9 -o text.png --title '%s'", title);

    assert_contains(ask("value 1 --thermograph --title '%s'", title), shown);
    ask("value '^<2>\t+ 1' -o text.svg");
    svg = read_file("text.svg", NULL);
    assert_contains(svg, ">^&lt;2&gt;\\x09+ 1</text>");
    free(svg);
}

static bool allow_some(void *user, size_t size) {
    (void)size;
    return atomic_fetch_sub((atomic_long *)user, 1) != 0;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    static const char *const questions[] = {"plot dot n=1..3000 --size 400x300 -o a.svg",
                                            "plot dot n=1..400 --wrap 20 -o a.png",
                                            "plot 0.77 n=0..1e4 --size 400x300 -o a.png",
                                            "plot dot n=1..4e4 --wrap 201 --field winner -o a.svg",
                                            "plot dot n=1..900",
                                            "plot 0.77 n=0..1e4 -o a.pdf",
                                            "value {3|1||0} -o a.pdf",
                                            "value {3|1||0} -o a.svg",
                                            "value {3|1||0} --size 400x300 -o a.png",
                                            "value {3|1||0} --thermograph",
                                            "plot dot n=1..90 --wrap 9"};
    zm_solver *solver = zm_new();
    atomic_long left;
    solver_budget(solver)->host.may_allocate = allow_some;
    solver_budget(solver)->host.allocate_user = &left;
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        for (long allowed = 0;; allowed++) {
            left = allowed;
            zm_status status = zm_ask(solver, questions[i]);
            assert_int_equal(status, left < 0 ? ZM_LIMIT : ZM_OK);
            solver_forget(solver);
            assert_int_equal(solver_budget(solver)->memory_used, 0);
            bool written = unlink("a.svg") == 0 || unlink("a.png") == 0 || unlink("a.pdf") == 0;
            assert_int_equal(written, status == ZM_OK && strstr(questions[i], " -o "));
            if (status == ZM_OK)
                break;
        }
    zm_free(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(bad_input_is_refused_before_solving),
                                       TEST(a_period_is_marked_only_where_it_is_proved),
                                       TEST(a_fold_lines_up_residues),
                                       TEST(the_other_parameters_stand_under_the_title),
                                       TEST(fractions_are_shown_exactly),
                                       TEST(outcome_classes_are_never_averaged),
                                       TEST(a_form_that_is_no_number_is_refused),
                                       TEST(tallies_draw_what_solving_each_position_draws),
                                       TEST(pictures_fit_any_terminal),
                                       TEST(thermographs_fit_any_terminal),
                                       TEST(a_thermograph_has_left_on_the_left),
                                       TEST(a_thermograph_takes_the_place_of_the_fields),
                                       TEST(users_text_stays_text),
                                       TEST(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
