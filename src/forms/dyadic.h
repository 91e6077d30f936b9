/* The numbers of short games: fractions whose denominator is a power of two. */
#pragma once

#include "base/text.h"

/* The number times 2^64. It lies strictly between -2^61 and 2^61, so four can be added. */
typedef Wide Dyadic;
enum { DYADIC_FRACTION_BITS = 64, DYADIC_WHOLE_BITS = 61 };
#define DYADIC_ONE ((Dyadic)1 << DYADIC_FRACTION_BITS)
#define DYADIC_LIMITS "numbers stay below 2^61, and denominators at or below 2^64"

static inline Dyadic dyadic_of(int64_t integer) { return integer * DYADIC_ONE; }
static inline Dyadic dyadic_abs(Dyadic x) { return x < 0 ? -x : x; }
static inline int64_t dyadic_floor(Dyadic x) { return (int64_t)(x >> DYADIC_FRACTION_BITS); }

static inline bool dyadic_fits(Dyadic x) { return dyadic_abs(x) < DYADIC_ONE << DYADIC_WHOLE_BITS; }

/* The n of its lowest terms, m / 2^n. */
static inline int dyadic_exponent(Dyadic x) {
    return (uint64_t)x ? DYADIC_FRACTION_BITS - __builtin_ctzll((uint64_t)x) : 0;
}

/* numerator / 2^exponent in its lowest terms, as "-5/4" or "3". The exponent is at most 64. */
typedef struct FractionText {
    char text[2 * WIDE_DIGITS];
} FractionText;
FractionText fraction_text(Wide numerator, int exponent);

static inline FractionText dyadic_text(Dyadic x) { return fraction_text(x, DYADIC_FRACTION_BITS); }
static inline void dyadic_write(Text *out, Dyadic x) { text_add(out, dyadic_text(x).text); }
