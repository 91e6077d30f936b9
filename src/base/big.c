#include "base/big.h"

#include "base/memory.h"

#include <assert.h>

static void split(UWide number, mp_limb_t limbs[WIDE_LIMBS]) {
    for (int i = 0; i < WIDE_LIMBS; i++, number >>= GMP_NUMB_BITS)
        limbs[i] = (mp_limb_t)number;
}

static UWide join(const mp_limb_t *limbs, size_t count) {
    UWide number = 0;
    while (count--)
        number = number << GMP_NUMB_BITS | limbs[count];
    return number;
}

mpz_srcptr big_view(BigView *view, Wide number) {
    split(number < 0 ? -(UWide)number : (UWide)number, view->limbs);
    return mpz_roinit_n(view->number, view->limbs, number < 0 ? -WIDE_LIMBS : WIDE_LIMBS);
}

Wide big_to_wide(mpz_srcptr big) {
    assert(mpz_size(big) <= WIDE_LIMBS);
    UWide size = join(mpz_limbs_read(big), mpz_size(big));
    return (Wide)(mpz_sgn(big) < 0 ? -size : size);
}

UWide big_multiply_mod(UWide a, UWide b, UWide modulus) {
    mp_limb_t x[WIDE_LIMBS], y[WIDE_LIMBS], divisor[WIDE_LIMBS], rest[WIDE_LIMBS] = {0};
    mp_limb_t product[2 * WIDE_LIMBS], quotient[2 * WIDE_LIMBS];
    assert(modulus);
    split(a, x);
    split(b, y);
    split(modulus, divisor);
    int size = WIDE_LIMBS;
    while (!divisor[size - 1])
        size--;
    mpn_mul_n(product, x, y, WIDE_LIMBS);
    mpn_tdiv_qr(quotient, rest, 0, product, COUNT_OF(product), divisor, size);
    return join(rest, WIDE_LIMBS);
}

void big_binomial(mpz_t out, uint64_t n, uint32_t k) {
    if (n == (unsigned long)n) /* GMP has faster methods for these */
        mpz_bin_uiui(out, (unsigned long)n, k);
    else
        mpz_bin_ui(out, big_of(n), k);
}

zm_status big_try_room(Context *context, mpz_srcptr big) {
    return memory_try_for_gmp(context, (double)mpz_sizeinbase(big, 2));
}

zm_status big_read(Context *context, const char *digits, mpz_t out) {
    TRY(memory_try_for_gmp(context, 4.0 * (double)strlen(digits)));
    return mpz_set_str(out, digits, 10) == 0 ? ZM_OK : fail_input(context, "a number is malformed");
}

void text_add_big(Text *out, mpz_srcptr big) {
    if (text_reserve(out, mpz_sizeinbase(big, 10) + 2) && big_try_room(out->context, big) == ZM_OK)
        out->length += strlen(mpz_get_str(out->bytes + out->length, 10, big));
    else
        out->failed = true;
}
