#include "base/random.h"
#include "verifier/trip.h"

#include <stdio.h>
#include <string.h>

static void periods_come_back(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"paper-strip", "G(n + 34) = G(n) for all n >= 53. No period is shorter"},
        {".770", "0.77: G(n + 12) = G(n) for all n >= 71. No"},
        {"0.4", "G(n + 34) = G(n) for all n >= 54. No"},
        {"0.127", "G(n + 4) = G(n) for all n >= 46578. No"},
        {"subtract:1,2", "G(n + 3) = G(n) for all n >= 0. No"},
        {"subtract:1,3,4", "G(n + 7) = G(n) for all n >= 0. No"},
        {"subtract:100", "G(n + 200) = G(n) for all n >= 0. No"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(round_trip("period %s", cases[i][0])->statement, cases[i][1]);
}

static void assert_nim_value_is_proved(const Trip *trip) {
    char words[64];
    snprintf(words, sizeof words, "has the nim value %s,", trip->nim);
    assert_contains(trip->statement, words);
}

static void every_short_code_comes_back(void **state) {
    (void)state;
    Random random = {1};
    for (int code = 1; code < 128; code++) {
        char name[8];
        snprintf(name, sizeof name, "%d.%02o", code / 64 * 4, code % 64);
        assert_nim_value_is_proved(round_trip("solve %s heaps=%d,0,%d --method %s", name,
                                              (int)random_below(&random, 600), code,
                                              code % 2 ? "auto" : "search"));
        round_trip("solve %s heaps=%d,%d --misere", name, (int)random_below(&random, 14), code % 7);
        if (ask_with(NULL, "period %s --limit 2000 --threads 1", name).status == ZM_OK) {
            round_trip("period %s", name);
            assert_nim_value_is_proved(round_trip("solve %s heaps=9223372036854775807,3", name));
        }
    }
}

static void named_games_come_back(void **state) {
    (void)state;
    assert_nim_value_is_proved(round_trip("solve paper-strip n=0"));
    assert_nim_value_is_proved(round_trip("solve paper-strip n=1e18"));
    assert_nim_value_is_proved(round_trip("solve grundy n=5000"));
    assert_nim_value_is_proved(round_trip("solve 0.007 n=8000"));
    assert_nim_value_is_proved(round_trip("solve subtract:2,5,7 heaps=1e15,12"));
    assert_contains(round_trip("solve 0.77 n=20 --misere")->statement, "second");
    round_trip("solve grundy n=25 --misere");
    round_trip("solve subtract:1,3,4 heaps=30,17 --misere");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(periods_come_back),
        TEST(every_short_code_comes_back),
        TEST(named_games_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
