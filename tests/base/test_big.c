/* Conversions between GMP's integers and ours, against GMP's reading of the decimal digits. */
#include "base/big.h"
#include "support/support.h"

static const Wide LARGEST = (Wide)(~(UWide)0 >> 1);

static void numbers_of_every_width_convert_both_ways(void **state) {
    (void)state;
    mpz_t expected;
    mpz_init(expected);
    for (int shift = 0; shift < 128; shift++) {
        Wide ones = LARGEST >> shift;
        const Wide numbers[] = {ones, -ones, -ones - 1, ones / 2 + 1, ones / 3};
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            mpz_set_str(expected, wide_text(numbers[i]).text, 10);
            assert_int_equal(mpz_cmp(big_of(numbers[i]), expected), 0);
            assert_true(big_to_wide(expected) == numbers[i]);
        }
    }
    mpz_clear(expected);
}

static void a_product_is_reduced_by_a_modulus_of_any_width(void **state) {
    (void)state;
    mpz_t expected;
    mpz_init(expected);
    for (int shift = 0; shift < 127; shift++) {
        Wide a = LARGEST / 7, b = LARGEST / 11, modulus = LARGEST >> shift;
        mpz_mul(expected, big_of(a), big_of(b));
        mpz_mod(expected, expected, big_of(modulus));
        assert_true((Wide)big_multiply_mod((UWide)a, (UWide)b, (UWide)modulus) ==
                    big_to_wide(expected));
    }
    mpz_clear(expected);
}

static void a_binomial_takes_64_bits(void **state) {
    (void)state;
    mpz_t pairs;
    mpz_init(pairs);
    big_binomial(pairs, UINT64_MAX, 2);
    assert_true(big_to_wide(pairs) == (Wide)UINT64_MAX * (UINT64_MAX / 2));
    mpz_clear(pairs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_of_every_width_convert_both_ways),
        cmocka_unit_test(a_product_is_reduced_by_a_modulus_of_any_width),
        cmocka_unit_test(a_binomial_takes_64_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
