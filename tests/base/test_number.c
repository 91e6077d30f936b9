#include "base/number.h"
#include "support/support.h"

#include <string.h>

static void spellings_of_one_number_agree(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int64_t value;
    } cases[] = {{"1000000", 1000000},
                 {"1e6", 1000000},
                 {"10^6", 1000000},
                 {"1_000_000", 1000000},
                 {"1,000,000", 1000000},
                 {"10**6", 1000000},
                 {"2.5e6", 2500000},
                 {"1E+06", 1000000},
                 {"+7", 7},
                 {"-7", -7},
                 {"10^9+7", 1000000007},
                 {"2*10^5", 200000},
                 {"2^63-1", INT64_MAX},
                 {"0e999", 0},
                 {"5.0", 5},
                 {"1^99999999999", 1},
                 {"100e-2", 1},
                 {"9223372036854775807", INT64_MAX}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t value = 0;
        assert_int_equal(number_parse(cases[i].text, strlen(cases[i].text), &value), NUMBER_OK);
        assert_int_equal(value, cases[i].value);
    }
}

static void faults_are_told_apart(void **state) {
    (void)state;
    static const char *const texts[][9] = {
        [NUMBER_MALFORMED] = {"", "x", "1x", "1,00", "0,100", "1__0", "1e", "--1"},
        [NUMBER_FRACTION] = {"1.5", "1e-1", "2^-1", "1.000", "1e-99999999999999"},
        [NUMBER_TOO_LARGE] = {"9223372036854775808", "2^63", "1e19", "10^99999999999999",
                              "99999999999999999999999999999999999999999999999"}};
    for (size_t fault = NUMBER_MALFORMED; fault <= NUMBER_TOO_LARGE; fault++)
        for (const char *const *text = texts[fault]; *text; text++) {
            int64_t value;
            assert_int_equal(number_parse(*text, strlen(*text), &value), fault);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(spellings_of_one_number_agree),
                                       TEST(faults_are_told_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
