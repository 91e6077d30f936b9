#include "support/ask.h"

#include <stdlib.h>
#include <string.h>

/* Guesses from one subject, and checks the claim on a wider one. `expected` may be NULL. */
static void expect_guess(const char *subject, const char *wider, const char *expected) {
    char *claim = strdup(ask_field("claim", "guess %s", subject));
    if (expected)
        assert_string_equal(claim, expected);
    assert_string_equal(ask_field("holds", "check %s --claim '%s'", wider, claim), "true");
    free(claim);
}

static void recovers_the_known_games(void **state) {
    (void)state;
    expect_guess("dot n=1..40", "dot n=1..1e4", "n % 2 == 0");
    expect_guess("dot n=1..40 --field plies", "dot n=1..1e4 --field plies", "n + 1");
    expect_guess("paper-strip n=1..200", "paper-strip n=1..1e5", NULL);
    expect_guess("paper-strip n=0..400 --field nim", "paper-strip n=0..1e5 --field nim", NULL);
    expect_guess("nim heaps=0..7,0..7,0..7", "nim heaps=0..9,0..9,0..9,0..9", "xor(heaps) ~= 0");
    expect_guess("nim heaps=0..9,0..9 --field nim", "nim heaps=0..20,0..20,5 --field nim",
                 "xor(heaps)");
    expect_guess("wythoff x=0..15 y=0..15", "wythoff x=0..120 y=0..120", NULL);
    expect_guess("wythoff x=0..30 y=x..30", "wythoff x=0..120 y=x..120", NULL);
}

static void recovers_subtraction_games(void **state) {
    (void)state;
    expect_guess("subtract:1,3,4 n=0..30", "subtract:1,3,4 n=0..1e4", "n % 7 ~= 0 and n % 7 ~= 2");
    expect_guess("subtract:1,2,3 n=0..30 --field nim", "subtract:1,2,3 n=0..1e4 --field nim",
                 "n % 4");
    expect_guess("subtract:1,2 n=0..30 --misere", "subtract:1,2 n=0..999 --misere", "n % 3 ~= 1");
    expect_guess("subtract:2,4,7 n=0..99 --field nim", "subtract:2,4,7 n=0..1e4 --field nim", NULL);
    expect_guess("subtract:2,5,7 n=0..199", "subtract:2,5,7 n=0..1e4", NULL);
    expect_guess("subtract:2,5,7 n=1..999 --field nim --where 'n % 3 == 1'",
                 "subtract:2,5,7 n=1..1e4 --field nim --where 'n % 3 == 1'", NULL);
}

static void gives_up_on_grundys_game(void **state) {
    (void)state;
    assert_contains(ask_fails(ZM_NO, "", "guess grundy n=1..2000 --field nim").answer,
                    "No formula fits");
    assert_contains(ask_fails(ZM_NO, "", "guess grundy n=1..40 --field nim --json").answer,
                    "{\"claim\":null");
    /* All heaps past 1222 win here, so a list of the 41 that lose would be confirmed. */
    ask_fails(ZM_NO, "", "guess grundy n=1..5000");
    assert_contains(ask_fails(ZM_NO, "", "guess paper-strip n=1..60").answer, "but it fails at n=");
}

static void prints_a_conjecture_and_a_check_that_runs(void **state) {
    (void)state;
    char *answer = strdup(ask("guess subtract:1,2 n=1..50 --misere --where 'winner ~= \"draw\"'"));
    assert_contains(answer, "Conjecture");
    assert_contains(answer, "fitted on the 25 smallest positions, and confirmed on the other 25");
    assert_contains(answer, "  zermelo check ");
    assert_contains(ask("%s", strstr(answer, "check ")), "holds at all 500 positions");
    free(answer);
    assert_contains(ask("guess 0.77 n=0..99"), "confirm little");
}

static void refuses_bad_input(void **state) {
    (void)state;
    ask_fails(ZM_BAD_INPUT, "8 positions or more", "guess dot n=5");
    ask_fails(ZM_BAD_INPUT, "has 4", "guess dot n=1..4,1..4,1..4");
    ask_fails(ZM_BAD_INPUT, "empty", "guess dot n=9..1");
    ask_fails(ZM_BAD_INPUT, "true nowhere", "guess dot n=1..99 --where 'n > 99'");
    ask_fails(ZM_BAD_INPUT, "no field 'nim'", "guess dot n=1..99 --field nim");
    ask_fails(ZM_BAD_INPUT, "drop the option", "guess dot n=1..99 --field name");
    ask_fails(ZM_LIMIT, "positions at most", "guess dot n=1..1e18");
    ask_fails(ZM_LIMIT, "below 2^62", "guess dot n=2^63-99..2^63-1 --field plies");
    ask_fails(ZM_LIMIT, "memory", "guess grundy n=1..999 --memory 1M");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(recovers_the_known_games), TEST(recovers_subtraction_games),
        TEST(gives_up_on_grundys_game), TEST(prints_a_conjecture_and_a_check_that_runs),
        TEST(refuses_bad_input)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
