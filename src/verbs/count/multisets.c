/* With m pairs of opposite signs and b more items of sign +, the count is the coefficient of x^K in
 *
 *     (1 - x)^-b (1 - x^2)^-m,   where   (1 - x)^-n = sum of C(n + i - 1, i) x^i.
 *
 * A binomial divides by i!, which has no inverse if it shares a prime with the modulus. So the
 * powers of those primes are counted apart, and only the rest of i! is inverted. */
#include "verbs/count/multisets.h"

#include "base/big.h"
#include "base/memory.h"

enum { MAX_PRIMES = 16, POLL_MASK = (1 << 14) - 1 }; /* 16 primes multiply to more than 2^64 */

struct Multisets {
    Context *context;
    uint64_t size;
    UWide modulus;
    uint64_t primes[MAX_PRIMES]; /* those that divide the modulus, and may divide size! */
    int prime_count;
    UWide *inverses; /* [i] is the inverse of i! without those primes */
    UWide *singles;  /* the series of (1 - x)^-b */
    UWide *pairs;    /* the series of (1 - x)^-m */
};

static UWide multiply(UWide a, UWide b, UWide modulus) {
    return modulus >> 64 ? big_multiply_mod(a, b, modulus) : a * b % modulus;
}

static UWide invert(UWide unit, UWide modulus) {
    mpz_t number;
    mpz_init(number);
    bool exists = mpz_invert(number, big_of((Wide)unit), big_of((Wide)modulus));
    UWide inverse = exists ? (UWide)big_to_wide(number) : 0;
    mpz_clear(number);
    return inverse;
}

static zm_status find_primes(Multisets *multisets, uint64_t factor) {
    multisets->primes[multisets->prime_count++] = 2;
    factor >>= __builtin_ctzll(factor);
    for (uint64_t prime = 3; prime <= multisets->size && prime <= factor; prime += 2) {
        if ((prime & POLL_MASK) == POLL_MASK)
            TRY(context_poll(multisets->context));
        if (factor % prime == 0)
            multisets->primes[multisets->prime_count++] = prime;
        while (factor % prime == 0)
            factor /= prime;
    }
    return ZM_OK;
}

/* Returns the residue of a positive number without the primes, and adds `sign` to an exponent for
 * each one taken out. */
static UWide strip(const Multisets *multisets, UWide number, int64_t *exponents, int sign) {
    for (; !(number & 1); number >>= 1)
        exponents[0] += sign;
    for (int i = 1; i < multisets->prime_count; i++)
        for (; number % multisets->primes[i] == 0; number /= multisets->primes[i])
            exponents[i] += sign;
    return number % multisets->modulus;
}

static zm_status fill_inverses(Multisets *multisets) {
    int64_t unused[MAX_PRIMES] = {0};
    UWide modulus = multisets->modulus, product = 1 % modulus;
    for (uint64_t i = 1; i <= multisets->size; i++) {
        if ((i & POLL_MASK) == 0)
            TRY(context_poll(multisets->context));
        multisets->inverses[i - 1] = strip(multisets, i, unused, 0);
        product = multiply(product, multisets->inverses[i - 1], modulus);
    }
    multisets->inverses[multisets->size] = invert(product, modulus);
    for (uint64_t i = multisets->size; i > 0; i--) {
        if ((i & POLL_MASK) == 0)
            TRY(context_poll(multisets->context));
        multisets->inverses[i - 1] =
            multiply(multisets->inverses[i - 1], multisets->inverses[i], modulus);
    }
    return ZM_OK;
}

zm_status multisets_new(Context *context, uint64_t size, uint64_t factor, int shift,
                        Multisets **out) {
    *out = NULL;
    TRY(memory_require(context, 2.5 * sizeof(UWide) * (double)size,
                       "counting unordered sums of so many copies"));
    Multisets *multisets = *out = memory_new(context, 1, sizeof *multisets);
    if (!multisets)
        return ZM_LIMIT;
    *multisets = (Multisets){.context = context, .size = size, .modulus = (UWide)factor << shift};
    multisets->inverses = memory_new(context, 2 * (size + 1) + size / 2 + 1, sizeof(UWide));
    if (!multisets->inverses)
        return ZM_LIMIT;
    multisets->singles = multisets->inverses + size + 1;
    multisets->pairs = multisets->singles + size + 1;
    TRY(find_primes(multisets, factor));
    TRY(memory_try_for_gmp(context, 0));
    return fill_inverses(multisets);
}

void multisets_free(Multisets *multisets) {
    if (multisets) {
        memory_free(multisets->context, multisets->inverses);
        memory_free(multisets->context, multisets);
    }
}

/* By Kummer's theorem a prime's power in C(n, i) is at most n, so it fits. */
static UWide restore_primes(const Multisets *multisets, UWide unit, const int64_t *exponents) {
    for (int i = 0; i < multisets->prime_count; i++) {
        UWide power = 1;
        for (int64_t left = exponents[i]; left > 0; left--)
            power *= multisets->primes[i];
        if (power > 1)
            unit = multiply(unit, power % multisets->modulus, multisets->modulus);
    }
    return unit;
}

/* Sets series[i] to C(items + i - 1, i), for i up to `last`. */
static zm_status fill_series(const Multisets *multisets, UWide items, uint64_t last,
                             UWide *series) {
    int64_t exponents[MAX_PRIMES] = {0};
    UWide modulus = multisets->modulus, rising = 1 % modulus;
    series[0] = rising;
    for (uint64_t i = 1; i <= last; i++) {
        if ((i & POLL_MASK) == 0)
            TRY(context_poll(multisets->context));
        if (!items) {
            series[i] = 0;
            continue;
        }
        rising = multiply(rising, strip(multisets, items + i - 1, exponents, 1), modulus);
        strip(multisets, i, exponents, -1);
        UWide unit = multiply(rising, multisets->inverses[i], modulus);
        series[i] = restore_primes(multisets, unit, exponents);
    }
    return ZM_OK;
}

zm_status multisets_count(Multisets *multisets, UWide total, UWide bias, UWide *out) {
    uint64_t size = multisets->size;
    TRY(fill_series(multisets, bias, size, multisets->singles));
    TRY(fill_series(multisets, (total - bias) / 2, size / 2, multisets->pairs));
    UWide modulus = multisets->modulus, sum = 0;
    for (uint64_t pairs = 0; pairs <= size / 2; pairs++) {
        if ((pairs & POLL_MASK) == POLL_MASK)
            TRY(context_poll(multisets->context));
        sum += multiply(multisets->pairs[pairs], multisets->singles[size - 2 * pairs], modulus);
        sum -= sum >= modulus ? modulus : 0;
    }
    *out = sum;
    return ZM_OK;
}
