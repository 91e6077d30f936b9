/* Counts the sums of K positions by their nim values, without listing them. */
#pragma once

#include "base/big.h"

/* So many positions have this nim value. A value may be named more than once. */
typedef struct NimCount {
    uint64_t nim;
    mpz_srcptr count; /* not negative */
} NimCount;

/* Which sums: `copies` positions, the same one as often as it likes. */
typedef struct Sums {
    uint64_t copies;
    bool unordered;   /* multisets rather than tuples */
    uint64_t modulus; /* from 1 to 2^63 - 1, or 0 for exact counts */
} Sums;

enum { SUMS_MAX_BITS = 1 << 27 }; /* of an exact count */

/* Sets `losing` to the number of sums whose nim values xor to 0, and `all` to the number of sums,
 * each reduced by the modulus. The caller initialises both.
 *
 * Nim values that span d bits by xor need 2^d steps, however large they are. Unordered sums then
 * need K steps for each distinct term of the transform, or one for each position if that is
 * cheaper. What cannot fit is ZM_LIMIT at once. */
zm_status sums_count(Context *context, const NimCount *histogram, size_t count, const Sums *sums,
                     mpz_t losing, mpz_t all);
