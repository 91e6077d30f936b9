/* Exact conversions between GMP's integers and ours.
 *
 * GMP's `_ui` and `_si` functions take a `long`, which has 32 bits on some targets. For a number
 * that may be larger, call the general function: mpz_mul(product, product, big_of(times)). */
#pragma once

#include "base/text.h"

#include <gmp.h>

enum { WIDE_LIMBS = 128 / GMP_NUMB_BITS };

typedef struct BigView {
    mpz_t number;
    mp_limb_t limbs[WIDE_LIMBS];
} BigView;
mpz_srcptr big_view(BigView *view, Wide number);

/* The number as a read-only GMP integer, valid to the end of the block. It allocates nothing. */
#define big_of(number) big_view(&(BigView){0}, number)

/* For CLEANUP. */
static inline void big_clear(mpz_t *number) { mpz_clear(*number); }

/* For a number from -2^127 to 2^127 - 1. */
Wide big_to_wide(mpz_srcptr big);

/* a * b % modulus, for a modulus from 1 to 2^127 - 1. */
UWide big_multiply_mod(UWide a, UWide b, UWide modulus);

/* Sets `out` to C(n, k). */
void big_binomial(mpz_t out, uint64_t n, uint32_t k);

/* Calls memory_try_for_gmp for numbers as large as this one. */
zm_status big_try_room(Context *context, mpz_srcptr big);

/* Reads a decimal integer. Other text is ZM_BAD_INPUT. */
zm_status big_read(Context *context, const char *digits, mpz_t out);

void text_add_big(Text *out, mpz_srcptr big);
