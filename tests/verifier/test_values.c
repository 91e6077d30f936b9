/* Proofs of values, made by hand and then spoiled. */
#include "base/random.h"
#include "support/ask.h"
#include "verifier/forge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Terms third = {.version = 3};
#define assert_holds(body, part) assert_verdict(check_body(body, third), FINDING_PROVED, part)
#define assert_refuted(body, part) assert_verdict(check_body(body, third), FINDING_REJECTED, part)

#define LUA "game rules\nname \"test\nlanguage lua\n"

/* Left takes one and may split the rest in two, and Right takes one or two. */
static const char heaps[] = LUA "|partisan = true\n"
                                "|function start() to(4) plus(2) end\n"
                                "|function moves(n)\n"
                                "|  if turn == 2 then for k = 1, math.min(n, 2) do to(n - k) end\n"
                                "|  elseif n == 1 then to(0)\n"
                                "|  else for a = 1, (n - 1) // 2 do to(a) plus(n - 1 - a) end end\n"
                                "|end\n"
                                "forms\n"
                                "form #1 = -2 | -2\n"
                                "form #2 = #1 | -2\n"
                                "value #2\n"
                                "0 0\n* 1\n-1 2\n"
                                "form #3 = 0 | -1\n"
                                "#3 3\n"
                                "form #4 = -1 | -1\n"
                                "sum -1 + * = #4\n"
                                "form #5 = #4 | -1\n"
                                "#5 4\n"
                                "sum #4 + -1 = #1\n"
                                "sum #5 + -1 = #2\n";

static const char star[] = LUA "|function start() return 1 end\n"
                               "|function moves(n) if n == 1 then to(0) end end\n"
                               "forms\nvalue *\n0 0\n* 1\n";

static void the_statement_has_the_value_and_the_outcome(void **state) {
    (void)state;
    assert_holds(heaps, "in lines 5 to 11, the value is {{-2|-2}|-2}, with player 1 as Left, so "
                        "the outcome is R and the second player wins.");
    assert_holds(changed(heaps, "forms\n", "first 2\nforms\n"), "R and the first player wins");
    assert_holds(star, "the value is *, with player 1 as Left, so the outcome is N and the first");
    assert_holds(changed(changed(star, "return 1", "to(1) plus(1)"), "value *", "value 0"),
                 "the outcome is P and the second");
    assert_verdict(check_body(star, (Terms){.version = 2}), FINDING_REJECTED, "'winner'");
}

static void a_form_need_not_be_canonical(void **state) {
    (void)state;
    assert_holds(changed(star, "value *", "form #1 = 0 -3/4 0 | 0 *2\nvalue #1"),
                 "the value is {0,-3/4,0|0,*2}, with");
}

static void a_wrong_line_is_named(void **state) {
    (void)state;
    assert_refuted(changed(heaps, "value #2", "value #1"), "line 15: the start position has");
    assert_refuted(changed(heaps, "-1 2\n", "-1/2 2\n"), "line 18: the options give this position");
    assert_refuted(changed(heaps, "= 0 | -1", "= * | -1"), "line 20: the options give this pos");
    assert_refuted(changed(heaps, "* = #4", "* = #3"), "line 22: the options give this sum");
    assert_refuted(changed(heaps, "sum -1 + * = #4\n", ""), "line 23: a sum that this needs");
    assert_refuted(changed(heaps, "sum #4 + -1 = #1\n", ""), "line 25: a sum that this needs");
    assert_refuted(changed(heaps, "sum #5 + -1 = #2\n", ""), "line 15: a sum that this needs");
    assert_refuted(changed(heaps, "#3 3\n", ""), "a part that this leads to is not listed");
    assert_refuted(changed(heaps, "#5 4\n", ""), "line 15: a part");
    assert_refuted(changed(heaps, "#5 4\n", "#5 4\n#5 4\n"), "listed twice");
    assert_refuted(changed(heaps, "#5 4\n", "#5 4\nsum * + -1 = #4\n"), "listed twice");
    assert_refuted(changed(heaps, "#5 4\n", "#5 4\nsum 1 + 1 = 0\n"), "has no line");
    assert_refuted(changed(heaps, "#5 4\n", "#5 4 + 0\n"), "an item should be a number");
}

static void nothing_may_rest_on_itself(void **state) {
    (void)state;
    assert_refuted(changed(heaps, "0 0\n* 1\n", "* 1\n0 0\n"), "line 16: a part");
    assert_refuted(changed(star, "to(0)", "to(0) to(1)"), "not listed earlier");
    assert_refuted(changed(heaps, "#2 = #1", "#2 = #2"), "no earlier line defines the form #2");
    assert_refuted(changed(heaps, "#2 = #1", "#2 = #0"), "the form is not between");
    assert_refuted(changed(heaps, "form #3", "form #2"), "expected '#3'");
}

static void malformed_values_are_rejected(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "expected a value"},
        {"^", "expected a value"},
        {"--1", "expected a value"},
        {"1/", "expected a value"},
        {"1*", "should end before"},
        {"*0", "the nimber is not between"},
        {"*2147483648", "the nimber is not between"},
        {"1/0", "divides 2^64"},
        {"1/3", "divides 2^64"},
        {"1/36893488147419103232", "divides 2^64"},
        {"-2305843009213693952", "below 2^61"},
        {"340282366920938463463374607431768211457", "too many digits"},
        {"42535295865117307932921825928971026431/18446744073709551616", "another value"},
        {"2305843009213693951", "another value"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char line[100];
        snprintf(line, sizeof line, "value %s", cases[i][0]);
        assert_refuted(changed(star, "value *", line), cases[i][1]);
    }
    assert_refuted(changed(heaps, "#1 = -2 | -2", "#1 = -2 -2"), "expected a value");
}

static void only_normal_play_has_values(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"stuck = WIN", "normal play"},
        {"stuck = DRAW", "normal play"},
        {"stuck = wins(1)", "normal play"},
        {"scored = true", "without scores"},
        {"function over(n) return n == 0 and WIN end", "ends otherwise"},
        {"function over(n) return n == 0 and DRAW end", "ends otherwise"},
        {"partisan = true function over(n) return n == 0 and wins(2) end", "ends otherwise"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char lines[200];
        snprintf(lines, sizeof lines, "|%s\nforms", cases[i][0]);
        assert_refuted(changed(star, "forms", lines), cases[i][1]);
    }
    assert_refuted(changed(star, "to(0)", "to(0) again()"), "'again'");
    assert_holds(changed(star, "forms", "|function over(n) return n == 0 and LOSS end\nforms"), "");
}

static void keys_and_regions_are_never_called(void **state) {
    (void)state;
    assert_holds(changed(star, "forms", "|key, regions = error, error\nforms"), "the value is *");
}

static void each_players_moves_are_asked_twice(void **state) {
    (void)state;
    const char *body = changed(heaps, "|partisan = true", "|partisan = true local calls = 0");
    assert_refuted(changed(body, "if turn == 2 then",
                           "if turn == 2 then calls = calls + 1 if calls > 5 then return end"),
                   "answer differently");
}

/* A sum with a number is right only because of this. */
static void a_form_is_rejected_just_if_it_equals_a_number(void **state) {
    (void)state;
    enum { ATOMS = 6, GAMES = 10, SIZE = 4096 };
    static char words[GAMES][8] = {"0", "*", "*2", "1", "-1", "1/2"}, texts[GAMES][SIZE];
    Random random = {3};
    for (int trial = 0, count = ATOMS; trial < 300; trial++) {
        static char lines[GAMES][SIZE], body[SIZE];
        count = count < GAMES ? count : ATOMS;
        snprintf(words[count], sizeof *words, "#%d", count - ATOMS + 1);
        char *line = lines[count], *text = stpcpy(texts[count], "{");
        line = stpcpy(stpcpy(stpcpy(stpcpy(line, lines[count - 1]), "form "), words[count]), " =");
        for (int side = 0; side < 2; side++) {
            for (int i = 0, most = (int)(random_below(&random, 8) + 4) / 5; i < most; i++) {
                uint64_t option = random_below(&random, (uint64_t)count);
                line = stpcpy(stpcpy(line, " "), words[option]);
                text = stpcpy(stpcpy(text, i ? "," : ""),
                              option < ATOMS ? words[option] : texts[option]);
            }
            line = stpcpy(line, side ? "\n" : " |");
            text = stpcpy(text, side ? "}" : "|");
        }
        bool is_number = *ask_field("temperature", "value '%s'", texts[count]) == '-';
        stpcpy(stpcpy(stpcpy(body, LUA "|start, moves = print, print\nforms\n"), lines[count]),
               "x\n");
        assert_refuted(body, is_number ? "equals a number" : "starts with 'value'");
        count += !is_number;
    }
    assert_refuted(LUA
                   "|start, moves = print, print\nforms\nform #1 = 0 | 1/18446744073709551616\n",
                   "equals a number");
}

/* The two runs of ups are equal, so their comparison goes all the way down. */
static void deep_forms_need_no_deep_stack(void **state) {
    (void)state;
    enum { DEPTH = 100000 };
    char *body;
    size_t size;
    FILE *out = open_memstream(&body, &size);
    fprintf(out, LUA "|partisan = true function start() return %d end\n", DEPTH);
    fprintf(out, "|function moves(n) if n > 0 then to((n - 1) * (turn - 1)) end end\n"
                 "forms\nform #1 = 0 | 0\nform #2 = 0 | 0\n");
    for (int form = 3; form <= 2 * DEPTH; form++)
        fprintf(out, "form #%d = 0 | #%d\n", form, form - 2);
    fprintf(out, "value #%d\n0 0\n", 2 * DEPTH);
    for (int n = 1; n <= DEPTH; n++)
        fprintf(out, "#%d %d\n", 2 * n - 1, n);
    fclose(out);
    assert_holds(body, "the value is the one that lines 8 to 200008 define, with player 1 as Left, "
                       "so the outcome is L");
    free(body);
}

/* That a nimber is at least -1 rests on each of its options. */
static void a_vast_comparison_stops_at_the_budgets(void **state) {
    (void)state;
    const char *body = changed(star, "|function moves(n) if n == 1 then",
                               "|partisan = true function moves(n) if n * turn == 2 then");
    body = changed(changed(body, "* 1\n", "-1 1\n"), "value *", "value *2147483647");
    assert_verdict(check_body(body, (Terms){.memory = 1 << 20, .version = 3}), FINDING_GAVE_UP,
                   "memory");
    assert_verdict(check_body(body, (Terms){.seconds = 0.01, .version = 3}), FINDING_GAVE_UP, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_statement_has_the_value_and_the_outcome),
        TEST(a_form_need_not_be_canonical),
        TEST(a_wrong_line_is_named),
        TEST(nothing_may_rest_on_itself),
        TEST(malformed_values_are_rejected),
        TEST(only_normal_play_has_values),
        TEST(keys_and_regions_are_never_called),
        TEST(each_players_moves_are_asked_twice),
        TEST(a_form_is_rejected_just_if_it_equals_a_number),
        TEST(deep_forms_need_no_deep_stack),
        TEST(a_vast_comparison_stops_at_the_budgets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
