/* catch-me as a user meets it: answers, limits and certificates. */
#include "support/ask.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MOST "9223372036854775807"

static const char *winner(const char *parameters) {
    return ask_field("name", "solve catch-me %s", parameters);
}

static void the_theorem_does_not_overflow(void **state) {
    (void)state;
    assert_string_equal(winner("n=" MOST " m=" MOST " a=" MOST " b=" MOST), "Yahor");
    assert_string_equal(winner("n=" MOST " m=" MOST " a=2^63-2 b=" MOST), "Yahor");
    assert_string_equal(winner("n=" MOST " m=" MOST " a=2^63-3 b=" MOST), "Alex");
    assert_string_equal(winner("n=" MOST " m=" MOST " a=1 b=1"), "Alex");
    assert_string_equal(winner("n=1 m=" MOST " a=2^62-1 b=" MOST), "Yahor");
    assert_string_equal(winner("n=1 m=" MOST " a=2^62-2 b=" MOST), "Alex");
    assert_string_equal(winner("n=2^62 m=2^62 a=2^62-1 b=2^63-2"), "Alex");
    assert_string_equal(winner("n=2^62 m=2^62 a=2^62-1 b=2^63-3"), "Yahor");
}

static void both_methods_give_one_table(void **state) {
    (void)state;
    static const char question[] = "table catch-me n=1..6 m=1..6 a=0..n+m b=0..n+m --format csv";
    char *by_theorem = strdup(ask("%s --fields name,capture", question));
    assert_string_equal(ask("%s --fields name,capture --method search", question), by_theorem);
    free(by_theorem);
}

static void capture_is_searched_for_only_when_wanted(void **state) {
    (void)state;
    assert_string_equal(ask_field("method", "solve catch-me n=10 m=10 a=2 b=2"), "closed-form");
    assert_string_equal(ask_field("capture", "solve catch-me n=10 m=10 a=2 b=2"), "null");
    assert_string_equal(ask_field("capture", "solve catch-me n=10 m=10 a=2 b=2 --fields capture"),
                        "9");
    assert_string_equal(ask_field("capture", "solve catch-me n=1 m=1 a=0 b=0 --method search"),
                        "0");
    assert_string_equal(ask_field("capture", "solve catch-me n=1e9 m=1e9 a=2 b=3 --fields capture"),
                        "null");
}

/* The answer with its line breaks taken out. */
static const char *told(const char *parameters) {
    static char text[2000];
    snprintf(text, sizeof text, "%s", ask("solve catch-me %s", parameters));
    for (char *at = text; (at = strchr(at, '\n'));)
        *at = ' ';
    return text;
}

static void each_way_to_win_is_told(void **state) {
    (void)state;
    assert_contains(told("n=1 m=1 a=0 b=0"), "nowhere to start");
    assert_contains(told("n=9 m=9 a=5 b=2"), "he gains 3 each round");
    assert_contains(told("n=9 m=9 a=2 b=2"), "diagonal");
    assert_contains(told("n=9 m=9 a=8 b=99"), "on (5, 5), from where one jump reaches every cell");
    assert_contains(told("n=4 m=4 a=3 b=5"), "he steps to (3, 3)");
    assert_contains(told("n=64 m=5 a=5 b=6"), "middle column");
    assert_contains(told("n=1 m=9 a=1 b=2"), "end of the line");
    assert_contains(told("n=9 m=9 a=0 b=0"), "Alex stays");
    assert_contains(told("n=9 m=9 a=1 b=1"), "square of four cells");
    assert_contains(told("n=4 m=4 a=3 b=6"), "corner farthest from Yahor");
    assert_contains(told("n=3 m=9 a=2 b=4"), "rectangle from (1, 1) to (3, 5)");
    assert_contains(told("n=3 m=9 a=2 b=4"), "theorem");
}

static void a_search_names_its_start_and_its_kernel(void **state) {
    (void)state;
    const char *text = told("n=64 m=7 a=5 b=4 --method search --kernel scalar");
    assert_contains(text, "in 7 jumps");
    assert_contains(text, "he starts on (");
    assert_contains(text, "on the scalar kernel");
}

static void a_search_that_cannot_fit_is_refused_before_any_row(void **state) {
    (void)state;
    ask_fails(ZM_LIMIT, "needs 384 MiB",
              "solve catch-me n=256 m=256 a=2 b=2 --method search --memory 100M");
    ask_fails(ZM_LIMIT, "needs", "solve catch-me n=" MOST " m=" MOST " a=2 b=2 --fields capture");
    Reply reply = ask_fails(ZM_LIMIT, "needs",
                            "table catch-me n=1..999 m=n a=2 b=2 --method search --memory 100M");
    assert_string_equal(reply.answer, "");
    /* Only the boards that are too large for a search are won by the runner. */
    assert_contains(
        ask("table catch-me n=2,1,1000 m=500 a=1 b=1 --fields capture --memory 100M --format csv"),
        "1,500,1,1,250\n1000,500,1,1,\n");
}

static void expect_certified(int n, int m, int a, int b) {
    char name[16];
    snprintf(
        name, sizeof name, "%s",
        ask_field("name", "solve catch-me n=%d m=%d a=%d b=%d --certificate proof", n, m, a, b));
    assert_contains(ask("verify proof"), name);
}

static void certificates_of_small_boards_pass_the_verifier(void **state) {
    (void)state;
    static const int sizes[][2] = {{1, 1}, {1, 2}, {2, 1}, {2, 2}, {6, 1}, {4, 4}, {3, 7}, {7, 2}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        for (int a = 0; a <= 4; a++)
            for (int b = 0; b < sizes[i][0] + sizes[i][1]; b++)
                expect_certified(sizes[i][0], sizes[i][1], a, b);
}

static void certificates_from_the_strategies_pass_the_verifier(void **state) {
    (void)state;
    expect_certified(70, 66, 3, 3);
    expect_certified(66, 70, 3, 1);
    expect_certified(600, 4, 5, 6);
    expect_certified(1, 3000, 1, 2);
    expect_certified(70, 70, 69, 137);
    expect_certified(70, 70, 69, 138);
    expect_certified(200, 150, 2, 3);
}

static void a_vast_board_has_no_certificate(void **state) {
    (void)state;
    ask_fails(ZM_LIMIT, "16777216 at most", "solve catch-me n=1e9 m=1e9 a=2 b=3 --certificate c");
    ask_fails(ZM_LIMIT, "needs", "solve catch-me n=4000 m=4000 a=2 b=2 --certificate c");
    assert_int_equal(access("c", F_OK), -1);
}

static void a_list_of_moves_says_where_it_may_be_short(void **state) {
    (void)state;
    assert_contains(ask("solve catch-me n=300 m=300 a=300 b=1 --moves 1e5"), "and perhaps more");
    assert_contains(ask_with(NULL, "solve catch-me n=300 m=300 a=300 b=1 --moves 1e5 --json").notes,
                    "more moves may win");
    assert_null(strstr(ask("solve catch-me n=9 m=9 a=2 b=2 --moves 1e5"), "perhaps"));
    assert_string_equal(ask_with(NULL, "solve catch-me n=300 m=300 a=2 b=3 --moves 9 --json").notes,
                        "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_theorem_does_not_overflow),
        TEST(both_methods_give_one_table),
        TEST(capture_is_searched_for_only_when_wanted),
        TEST(each_way_to_win_is_told),
        TEST(a_search_names_its_start_and_its_kernel),
        TEST(a_search_that_cannot_fit_is_refused_before_any_row),
        TEST(certificates_of_small_boards_pass_the_verifier),
        TEST(certificates_from_the_strategies_pass_the_verifier),
        TEST(a_vast_board_has_no_certificate),
        TEST(a_list_of_moves_says_where_it_may_be_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
