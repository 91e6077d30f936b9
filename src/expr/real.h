/* Numbers of any size that never round unnoticed.
 *
 * A number is held as two fractions that enclose it. They are equal unless it came from a root, a
 * logarithm or the like. An operation whose result depends on where between them the number lies,
 * such as a comparison or a floor, fails instead of guessing. */
#pragma once

#include "base/context.h"
#include "expr/operation.h"

#include <gmp.h>

/* GMP's memory is outside the budget, so this cap keeps it small. */
enum { REAL_MAX_BITS = 1 << 20 };

/* Comes before any of the functions below, unless nothing else was allocated since the last try. */
zm_status real_try_room(Context *context);

typedef struct Real {
    mpq_t low, high;
} Real;

typedef enum RealFault {
    REAL_OK,
    REAL_TOO_LARGE,
    REAL_TOO_CLOSE,
    REAL_DIVIDES_BY_ZERO,
    REAL_NOT_INTEGER,
    REAL_UNDEFINED,
    REAL_MALFORMED
} RealFault;

void real_init(Real *real);
void real_clear(Real *real);
void real_set_wide(Real *real, Wide number);

/* From a Value's text, such as "-5/4". */
void real_set_fraction(Real *real, const char *text);

/* The `value`, give or take the error of a function of the C library. */
RealFault real_set_near(Real *real, double value);

static inline bool real_is_exact(const Real *real) { return mpq_equal(real->low, real->high); }
bool real_is_integer(const Real *real);

/* Gives false if it is no integer of at most `bits` bits beside the sign. */
bool real_to_wide(const Real *real, size_t bits, Wide *out);

/* Reads a numeral as Lua has them, perhaps with a sign, and with `_` between digits. */
RealFault real_parse(Real *real, const char *text, size_t length);

/* Each replaces `a` by the result. A unary operation ignores `b`, and any may change it. */
RealFault real_apply(Operation op, Real *a, Real *b);

/* `base` is NULL for the natural logarithm. That of a power of a whole base is exact. */
RealFault real_logarithm(Real *a, Real *base);

/* For a function of the C library that rises or falls throughout. */
RealFault real_monotonic(Real *a, double (*function)(double));
