#include "base/big.h"
#include "base/random.h"
#include "support/support.h"
#include "verbs/count/sums.h"

#include <stdlib.h>

enum { MOST = 1000 };

typedef struct Bag {
    size_t size;
    NimCount histogram[MOST];
    mpz_t counts[MOST], losing, all;
} Bag;

static Bag *bag_new(void) {
    Bag *bag = calloc(1, sizeof *bag);
    assert_non_null(bag);
    mpz_inits(bag->losing, bag->all, NULL);
    return bag;
}

static void bag_add(Bag *bag, uint64_t nim, uint64_t count) {
    mpz_init_set(bag->counts[bag->size], big_of(count));
    bag->histogram[bag->size] = (NimCount){nim, bag->counts[bag->size]};
    bag->size++;
}

static void bag_free(Bag *bag) {
    for (size_t i = 0; i < bag->size; i++)
        mpz_clear(bag->counts[i]);
    mpz_clears(bag->losing, bag->all, NULL);
    free(bag);
}

static zm_status count(Context *context, Bag *bag, Sums sums) {
    return sums_count(context, bag->histogram, bag->size, &sums, bag->losing, bag->all);
}

/* Lists the sums of a bag whose counts are all 1. */
static void list(const Bag *bag, Sums sums, size_t from, uint64_t nim, uint64_t found[2]) {
    if (!sums.copies--) {
        found[0] += nim == 0;
        found[1]++;
        return;
    }
    for (size_t i = from; i < bag->size; i++)
        list(bag, sums, sums.unordered ? i : 0, nim ^ bag->histogram[i].nim, found);
}

static const uint64_t moduli[] = {1,      2,          6,          64,        9,
                                  720720, 1000000007, 1ULL << 62, INT64_MAX, 614889782588491410};

static void counts_equal_listing(void **state) {
    Random random = {1};
    for (int round = 0; round < 600; round++) {
        Bag *bag = bag_new();
        uint64_t scale = round % 3 ? 1 : random_next(&random);
        for (uint64_t left = random_below(&random, 8); left; left--)
            bag_add(bag, random_below(&random, 9) * scale, 1);
        Sums sums = {.copies = random_below(&random, 6), .unordered = round % 2};
        uint64_t found[2] = {0};
        list(bag, sums, 0, 0, found);
        assert_ok(*state, count(*state, bag, sums));
        assert_int_equal(mpz_cmp(bag->losing, big_of(found[0])), 0);
        assert_int_equal(mpz_cmp(bag->all, big_of(found[1])), 0);
        bag_free(bag);
    }
}

static void every_modulus_agrees_with_the_exact_count(void **state) {
    Random random = {2};
    mpz_t losing, all, rest;
    mpz_inits(losing, all, rest, NULL);
    for (int round = 0; round < 200; round++) {
        Bag *bag = bag_new();
        for (uint64_t left = random_below(&random, 9); left; left--)
            bag_add(bag, random_below(&random, 16), random_next(&random) >> (round % 3 ? 61 : 0));
        Sums sums = {.copies = random_below(&random, 70), .unordered = round % 2};
        assert_ok(*state, count(*state, bag, sums));
        mpz_set(losing, bag->losing);
        mpz_set(all, bag->all);
        for (size_t i = 0; i < COUNT_OF(moduli); i++) {
            sums.modulus = moduli[i];
            assert_ok(*state, count(*state, bag, sums));
            mpz_mod(rest, losing, big_of(moduli[i]));
            assert_int_equal(mpz_cmp(bag->losing, rest), 0);
            mpz_mod(rest, all, big_of(moduli[i]));
            assert_int_equal(mpz_cmp(bag->all, rest), 0);
        }
        bag_free(bag);
    }
    mpz_clears(losing, all, rest, NULL);
}

/* An even heap has the value 0, 1 has 1, and any other the index of its least prime factor. */
static Bag *coprime_nim(uint64_t below) {
    Bag *bag = bag_new();
    uint64_t nim[MOST] = {0, 1}, primes = 1;
    for (uint64_t heap = 3; heap < below; heap += 2) {
        uint64_t factor = 3;
        while (heap % factor)
            factor += 2;
        nim[heap] = factor == heap ? ++primes : nim[factor];
    }
    for (uint64_t heap = 1; heap < below; heap++)
        bag_add(bag, nim[heap], 1);
    return bag;
}

static void coprime_nim_has_the_figures_of_project_euler_560(void **state) {
    Bag *small = coprime_nim(10), *large = coprime_nim(1000);
    assert_ok(*state, count(*state, small, (Sums){.copies = 5}));
    assert_int_equal(mpz_get_ui(small->losing), 9964);
    assert_ok(*state, count(*state, large, (Sums){.copies = 1000, .modulus = 1000000007}));
    assert_int_equal(mpz_get_ui(large->losing), 954021836);
    bag_free(small);
    bag_free(large);
}

static void a_trillion_copies_need_a_modulus_or_few_positions(void **state) {
    Bag *bag = bag_new();
    bag_add(bag, 0, 1);
    bag_add(bag, 600001, 1);
    Sums sums = {.copies = 1000000000000, .modulus = 1000};
    assert_ok(*state, count(*state, bag, sums));
    assert_int_equal(mpz_get_ui(bag->all), 376); /* 2^(100 k) ends so, and half of the sums lose */
    assert_int_equal(mpz_get_ui(bag->losing), 688);
    sums.modulus = 0;
    assert_fails(*state, count(*state, bag, sums), ZM_LIMIT, "add --mod");
    sums.unordered = true;
    assert_ok(*state, count(*state, bag, sums));
    assert_int_equal(mpz_cmp(bag->all, big_of(1000000000001)), 0);
    assert_int_equal(mpz_cmp(bag->losing, big_of(500000000001)), 0);
    sums.modulus = 999;
    assert_ok(*state, count(*state, bag, sums));
    assert_int_equal(mpz_get_ui(bag->losing), 500000000001 % 999);
    sums.modulus = 0;
    bag_add(bag, 2, 1000000000000);
    assert_fails(*state, count(*state, bag, sums), ZM_LIMIT, "lower --copies");
    sums.modulus = 1000;
    assert_fails(*state, count(*state, bag, sums), ZM_LIMIT, "of memory");
    bag_free(bag);
}

static void values_of_a_vast_span_are_refused(void **state) {
    Bag *bag = bag_new();
    for (int bit = 0; bit < 64; bit++)
        bag_add(bag, 1ULL << bit, 1);
    assert_fails(*state, count(*state, bag, (Sums){.copies = 4}), ZM_LIMIT, "span 64 bits");
    bag_free(bag);
}

static void a_long_count_can_be_cancelled(void **state) {
    Context *context = *state;
    Bag *bag = coprime_nim(1000);
    atomic_store(&context->budget->cancelled, true);
    Sums sums = {.copies = 1000000000, .unordered = true};
    assert_fails(context, count(context, bag, sums), ZM_LIMIT, "interrupted");
    bag_free(bag);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(counts_equal_listing),
                                       TEST(every_modulus_agrees_with_the_exact_count),
                                       TEST(coprime_nim_has_the_figures_of_project_euler_560),
                                       TEST(a_trillion_copies_need_a_modulus_or_few_positions),
                                       TEST(values_of_a_vast_span_are_refused),
                                       TEST(a_long_count_can_be_cancelled)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
