#include "support/ask.h"

#include <stdlib.h>
#include <string.h>

static void the_closed_form_equals_the_search(void **state) {
    (void)state;
    char *closed = strdup(ask("table dot n=0..3000 --format csv"));
    assert_string_equal(ask("table dot n=0..3000 --format csv --method search"), closed);
    free(closed);
    assert_string_equal(ask_field("method", "solve dot n=9"), "closed-form");
    assert_string_equal(ask_field("method", "solve dot n=9 --method search"), "search");
}

static void counts_equal_the_search(void **state) {
    (void)state;
    for (int low = 0; low < 5; low++)
        for (int high = low; high < 9; high++) {
            long counted = strtol(ask("count dot n=%d..%d", low, high), NULL, 10);
            assert_int_equal(strtol(ask("count dot n=%d..%d --method search", low, high), NULL, 10),
                             counted);
        }
    assert_string_equal(ask("count dot n=0..9223372036854775807"), "4611686018427387904\n");
}

static void the_judges_sample_is_answered(void **state) {
    (void)state;
    assert_string_equal(ask_with("4\n1\n6\n3\n98\n", "solve dot --cases").answer,
                        "Kosuke\nSakurako\nKosuke\nSakurako\n");
}

/* A published write-up has both of these the other way round, and claims about sqrt(n) moves. */
static void the_published_mistakes_are_not_made(void **state) {
    (void)state;
    assert_string_equal(ask_field("name", "solve dot n=2"), "Sakurako");
    assert_string_equal(ask_field("name", "solve dot n=5"), "Kosuke");
    assert_string_equal(ask_field("plies", "solve dot n=10000 --method search"), "10001");
}

static void the_largest_n_does_not_overflow(void **state) {
    (void)state;
    assert_string_equal(ask_field("plies", "solve dot n=2^63-1"), "9223372036854775808");
    assert_contains(ask("solve dot n=2^63-1"), "Kosuke");
    ask_fails(ZM_LIMIT, "time", "solve dot n=1e18 --method search --time 0.05");
}

static void a_short_path_is_shown(void **state) {
    (void)state;
    assert_contains(ask("solve dot n=3"), "-1, 2, -3, 4.");
    assert_contains(ask("solve dot n=98"), "..., -99.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_closed_form_equals_the_search), TEST(counts_equal_the_search),
        TEST(the_judges_sample_is_answered),     TEST(the_published_mistakes_are_not_made),
        TEST(the_largest_n_does_not_overflow),   TEST(a_short_path_is_shown)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
