#include "expr/real.h"

#include "base/big.h"
#include "base/memory.h"

#include <float.h>
#include <math.h>

enum { ROOT_EXTRA_BITS = 256 };

/* A real has four parts, so it counts as one number of four times the size. */
zm_status real_try_room(Context *context) {
    return memory_try_for_gmp(context, 4.0 * REAL_MAX_BITS);
}

void real_init(Real *real) { mpq_inits(real->low, real->high, NULL); }
void real_clear(Real *real) { mpq_clears(real->low, real->high, NULL); }

static mpz_ptr integer_of(Real *real) { return mpq_numref(real->low); }

/* Makes the real the integer that is the numerator of its `low`. */
static RealFault become_integer(Real *real) {
    mpz_set_ui(mpq_denref(real->low), 1);
    mpq_set(real->high, real->low);
    return REAL_OK;
}

void real_set_wide(Real *real, Wide number) {
    mpz_set(integer_of(real), big_of(number));
    become_integer(real);
}

static RealFault become_small(Real *real, Wide number) {
    real_set_wide(real, number);
    return REAL_OK;
}

void real_set_fraction(Real *real, const char *text) {
    mpq_set_str(real->low, text, 10);
    mpq_set(real->high, real->low);
}

RealFault real_set_near(Real *real, double value) {
    double error = fabs(value) * 64 * DBL_EPSILON + DBL_MIN;
    if (!isfinite(fabs(value) + error))
        return isnan(value) ? REAL_UNDEFINED : REAL_TOO_LARGE;
    mpq_set_d(real->low, value - error);
    mpq_set_d(real->high, value + error);
    return REAL_OK;
}

bool real_is_integer(const Real *real) {
    return mpz_cmp_ui(mpq_denref(real->low), 1) == 0 && real_is_exact(real);
}

bool real_to_wide(const Real *real, size_t bits, Wide *out) {
    mpz_srcptr number = mpq_numref(real->low);
    if (!real_is_integer(real))
        return false;
    size_t size = mpz_sizeinbase(number, 2);
    bool is_least = mpz_sgn(number) < 0 && size == bits + 1 && mpz_scan1(number, 0) == bits;
    bool fits = size <= bits || is_least;
    *out = fits ? big_to_wide(number) : 0;
    return fits;
}

static size_t bits_of(mpq_srcptr fraction) {
    size_t above = mpz_sizeinbase(mpq_numref(fraction), 2);
    size_t below = mpz_sizeinbase(mpq_denref(fraction), 2);
    return above > below ? above : below;
}

static bool may_be_zero(const Real *real) {
    return mpq_sgn(real->low) <= 0 && mpq_sgn(real->high) >= 0;
}

static void order_ends(Real *real) {
    if (mpq_cmp(real->low, real->high) > 0)
        mpq_swap(real->low, real->high);
}

static RealFault negate(Real *a) {
    mpq_neg(a->low, a->low);
    mpq_neg(a->high, a->high);
    mpq_swap(a->low, a->high);
    return REAL_OK;
}

static RealFault add(Real *a, const Real *b) {
    mpq_add(a->low, a->low, b->low);
    mpq_add(a->high, a->high, b->high);
    return REAL_OK;
}

/* Widens `a` to take in the fraction. */
static void enclose(Real *a, mpq_srcptr fraction) {
    if (mpq_cmp(fraction, a->low) < 0)
        mpq_set(a->low, fraction);
    if (mpq_cmp(fraction, a->high) > 0)
        mpq_set(a->high, fraction);
}

static RealFault multiply(Real *a, const Real *b) {
    if (real_is_exact(b)) {
        mpq_mul(a->low, a->low, b->low);
        mpq_mul(a->high, a->high, b->low);
        order_ends(a);
        return REAL_OK;
    }
    Real other;
    real_init(&other);
    mpq_mul(other.low, a->low, b->high);
    mpq_mul(other.high, a->high, b->low);
    mpq_mul(a->low, a->low, b->low);
    mpq_mul(a->high, a->high, b->high);
    order_ends(a);
    enclose(a, other.low);
    enclose(a, other.high);
    real_clear(&other);
    return REAL_OK;
}

static RealFault invert(Real *a) {
    if (may_be_zero(a))
        return real_is_exact(a) ? REAL_DIVIDES_BY_ZERO : REAL_TOO_CLOSE;
    mpq_inv(a->low, a->low);
    mpq_inv(a->high, a->high);
    mpq_swap(a->low, a->high);
    return REAL_OK;
}

static RealFault divide(Real *a, Real *b) {
    RealFault fault = invert(b);
    return fault ? fault : multiply(a, b);
}

static RealFault round_by(Real *a, void (*quotient)(mpz_ptr, mpz_srcptr, mpz_srcptr)) {
    quotient(mpq_numref(a->low), mpq_numref(a->low), mpq_denref(a->low));
    quotient(mpq_numref(a->high), mpq_numref(a->high), mpq_denref(a->high));
    bool agree = mpz_cmp(mpq_numref(a->low), mpq_numref(a->high)) == 0;
    become_integer(a);
    return agree ? REAL_OK : REAL_TOO_CLOSE;
}

static RealFault floor_divide(Real *a, Real *b) {
    RealFault fault = divide(a, b);
    return fault ? fault : round_by(a, mpz_fdiv_q);
}

static RealFault modulo(Real *a, Real *b) {
    Real multiple;
    real_init(&multiple);
    add(&multiple, a);
    RealFault fault = floor_divide(&multiple, b);
    if (!fault) {
        divide(&multiple, b); /* b was inverted */
        negate(&multiple);
        add(a, &multiple);
    }
    real_clear(&multiple);
    return fault;
}

/* The root of a fraction that is not negative: exact if it is a fraction, or else rounded. */
static void take_root(mpq_ptr fraction, uint32_t degree, bool upwards) {
    mpz_ptr above = mpq_numref(fraction), below = mpq_denref(fraction);
    mp_bitcnt_t precision = ROOT_EXTRA_BITS + bits_of(fraction);
    mpz_t scale;
    mpz_init(scale);
    mpz_pow_ui(scale, below, degree - 1);
    mpz_mul(above, above, scale);
    mpz_clear(scale);
    mpz_mul_2exp(above, above, precision * degree);
    if (!mpz_root(above, above, degree) && upwards)
        mpz_add_ui(above, above, 1);
    mpz_mul_2exp(below, below, precision);
    mpq_canonicalize(fraction);
}

static RealFault root(Real *a, mpz_srcptr degree) {
    if (mpq_sgn(a->low) < 0)
        return mpq_sgn(a->high) < 0 ? REAL_UNDEFINED : REAL_TOO_CLOSE;
    size_t bits = ROOT_EXTRA_BITS + bits_of(a->low) + bits_of(a->high);
    if (mpz_cmp_ui(degree, (uint32_t)(REAL_MAX_BITS / bits)) > 0)
        return REAL_TOO_LARGE;
    take_root(a->low, (uint32_t)mpz_get_ui(degree), false);
    take_root(a->high, (uint32_t)mpz_get_ui(degree), true);
    return REAL_OK;
}

static RealFault whole_power(Real *a, mpz_srcptr exponent) {
    if (may_be_zero(a) && !real_is_exact(a))
        return REAL_TOO_CLOSE;
    size_t bits = bits_of(a->low) > bits_of(a->high) ? bits_of(a->low) : bits_of(a->high);
    uint32_t times =
        (uint32_t)mpz_get_ui(exponent); /* all of it, wherever more than parity counts */
    if (bits == 1 && mpz_sgn(exponent)) /* a power of 0, 1 or -1 depends on the parity alone */
        times = 2 + times % 2;
    else if (bits > 1 && mpz_cmpabs_ui(exponent, (uint32_t)(REAL_MAX_BITS / (bits - 1))) > 0)
        return REAL_TOO_LARGE;
    mpz_ptr parts[] = {mpq_numref(a->low), mpq_denref(a->low), mpq_numref(a->high),
                       mpq_denref(a->high)};
    for (size_t i = 0; i < 4; i++)
        mpz_pow_ui(parts[i], parts[i], times);
    order_ends(a);
    return mpz_sgn(exponent) < 0 ? invert(a) : REAL_OK;
}

static RealFault power(Real *a, const Real *b) {
    if (!real_is_exact(b))
        return REAL_TOO_CLOSE;
    RealFault fault = real_is_integer(b) ? REAL_OK : root(a, mpq_denref(b->low));
    return fault ? fault : whole_power(a, mpq_numref(b->low));
}

static RealFault square_root(Real *a, Real *scratch) {
    real_set_wide(scratch, 2);
    return root(a, integer_of(scratch));
}

static RealFault absolute(Real *a) {
    if (mpq_sgn(a->high) <= 0)
        return negate(a);
    if (mpq_sgn(a->low) < 0) {
        mpq_neg(a->low, a->low);
        order_ends(a);
        mpq_set_ui(a->low, 0, 1);
    }
    return REAL_OK;
}

static RealFault choose(Real *a, const Real *b, bool larger) {
    if ((mpq_cmp(b->low, a->low) > 0) == larger)
        mpq_set(a->low, b->low);
    if ((mpq_cmp(b->high, a->high) > 0) == larger)
        mpq_set(a->high, b->high);
    return REAL_OK;
}

static RealFault compare(Operation op, Real *a, const Real *b) {
    int order = mpq_cmp(a->high, b->low) < 0 ? -1 : mpq_cmp(a->low, b->high) > 0;
    if (order == 0 && !(real_is_exact(a) && real_is_exact(b)))
        return REAL_TOO_CLOSE;
    int64_t truth = 0;
    small_apply(op, order, 0, &truth);
    return become_small(a, truth);
}

static RealFault shift_left(mpz_ptr a, mpz_srcptr count) {
    bool is_far = mpz_cmpabs_ui(count, REAL_MAX_BITS) > 0;
    if (mpz_sgn(count) < 0)
        mpz_fdiv_q_2exp(a, a, is_far ? 2 * REAL_MAX_BITS : (uint32_t)mpz_get_ui(count));
    else if (!is_far)
        mpz_mul_2exp(a, a, (uint32_t)mpz_get_ui(count));
    else if (mpz_sgn(a))
        return REAL_TOO_LARGE;
    return REAL_OK;
}

/* Gessel's test: 5n^2 + 4 or 5n^2 - 4 is a square. */
static bool is_fibonacci(mpz_ptr n) {
    if (mpz_sgn(n) < 0)
        return false;
    mpz_mul(n, n, n);
    mpz_mul_ui(n, n, 5);
    mpz_add_ui(n, n, 4);
    if (mpz_perfect_square_p(n))
        return true;
    mpz_sub_ui(n, n, 8);
    return mpz_perfect_square_p(n);
}

static RealFault apply_to_integers(Operation op, mpz_ptr a, mpz_ptr b) {
    if ((op == OP_ISQRT || op == OP_POPCOUNT) && mpz_sgn(a) < 0)
        return REAL_UNDEFINED;
    /* GMP's test for primes is certain only below 2^64. */
    if (op == OP_IS_PRIME && mpz_sgn(a) > 0 && mpz_sizeinbase(a, 2) > 63)
        return REAL_UNDEFINED;
    /* clang-format off */
    switch (op) {
    case OP_BIT_AND:      mpz_and(a, a, b); break;
    case OP_BIT_OR:       mpz_ior(a, a, b); break;
    case OP_XOR:          mpz_xor(a, a, b); break;
    case OP_GCD:          mpz_gcd(a, a, b); break;
    case OP_BIT_NOT:      mpz_com(a, a); break;
    case OP_ISQRT:        mpz_sqrt(a, a); break;
    case OP_POPCOUNT:     mpz_set_ui(a, (uint32_t)mpz_popcount(a)); break;
    case OP_IS_SQUARE:    mpz_set_ui(a, mpz_perfect_square_p(a) != 0); break;
    case OP_IS_PRIME:     mpz_set_ui(a, mpz_sgn(a) > 0 && mpz_probab_prime_p(a, 24)); break;
    case OP_IS_FIBONACCI: mpz_set_ui(a, is_fibonacci(a)); break;
    case OP_SHIFT_RIGHT:  mpz_neg(b, b); return shift_left(a, b);
    default:              return shift_left(a, b);
    }
    /* clang-format on */
    return REAL_OK;
}

static RealFault apply_whole(Operation op, Real *a, Real *b) {
    if (!real_is_integer(a) || (!is_unary(op) && !real_is_integer(b)))
        return REAL_NOT_INTEGER;
    RealFault fault = apply_to_integers(op, integer_of(a), integer_of(b));
    become_integer(a);
    return fault;
}

static RealFault apply(Operation op, Real *a, Real *b) {
    if (op >= OP_EQUAL && op <= OP_AT_LEAST)
        return compare(op, a, b);
    /* clang-format off */
    switch (op) {
    case OP_ADD:          return add(a, b);
    case OP_SUBTRACT:     negate(b); return add(a, b);
    case OP_MULTIPLY:     return multiply(a, b);
    case OP_DIVIDE:       return divide(a, b);
    case OP_FLOOR_DIVIDE: return floor_divide(a, b);
    case OP_MODULO:       return modulo(a, b);
    case OP_POWER:        return power(a, b);
    case OP_MIN:          return choose(a, b, false);
    case OP_MAX:          return choose(a, b, true);
    case OP_NEGATE:       return negate(a);
    case OP_ABS:          return absolute(a);
    case OP_FLOOR:        return round_by(a, mpz_fdiv_q);
    case OP_CEILING:      return round_by(a, mpz_cdiv_q);
    case OP_SQRT:         return square_root(a, b);
    default:              return apply_whole(op, a, b);
    }
    /* clang-format on */
}

RealFault real_apply(Operation op, Real *a, Real *b) {
    RealFault fault = apply(op, a, b);
    bool too_large = bits_of(a->low) > REAL_MAX_BITS || bits_of(a->high) > REAL_MAX_BITS;
    return !fault && too_large ? REAL_TOO_LARGE : fault;
}

/* The nearest double on one side of the fraction. */
static double outer_double(mpq_srcptr fraction, double side) {
    if (bits_of(fraction) < DBL_MANT_DIG && mpz_cmp_ui(mpq_denref(fraction), 1) == 0)
        return mpq_get_d(fraction);
    return nextafter(mpq_get_d(fraction), side);
}

RealFault real_monotonic(Real *a, double (*function)(double)) {
    double one = function(outer_double(a->low, -INFINITY));
    double other = function(outer_double(a->high, INFINITY));
    Real end;
    real_init(&end);
    RealFault fault = real_set_near(a, one);
    if (!fault && !(fault = real_set_near(&end, other))) {
        enclose(a, end.low);
        enclose(a, end.high);
    }
    real_clear(&end);
    return fault;
}

/* Near 1 it goes by the distance from 1, which keeps its sign however small that is. */
static RealFault natural_logarithm(Real *a) {
    if (mpq_sgn(a->low) <= 0)
        return mpq_sgn(a->high) <= 0 ? REAL_UNDEFINED : REAL_TOO_CLOSE;
    if (mpq_cmp_ui(a->low, 1, 2) < 0 || mpq_cmp_ui(a->high, 2, 1) > 0)
        return real_monotonic(a, log);
    mpz_sub(mpq_numref(a->low), mpq_numref(a->low), mpq_denref(a->low));
    mpz_sub(mpq_numref(a->high), mpq_numref(a->high), mpq_denref(a->high));
    return may_be_zero(a) && real_is_exact(a) ? REAL_OK : real_monotonic(a, log1p);
}

static double rough_log2(mpz_srcptr number) {
    long exponent; /* GMP's type: it counts bits, and 32 bits are enough */
    double fraction = mpz_get_d_2exp(&exponent, number);
    return log2(fraction) + (double)exponent;
}

/* Divides `a` by the nearest power of a whole base, and sets `exponent` to that power's. */
static RealFault take_out_power(Real *a, Real *base, Real *exponent) {
    if (!real_is_integer(base) || mpq_cmp_ui(base->low, 2, 1) < 0 || mpq_sgn(a->low) <= 0)
        return REAL_OK;
    double bits = rough_log2(mpq_numref(a->low)) - rough_log2(mpq_denref(a->low));
    real_set_wide(exponent, lround(bits / rough_log2(integer_of(base))));
    Real nearest;
    real_init(&nearest);
    add(&nearest, base);
    RealFault fault = power(&nearest, exponent);
    if (!fault)
        fault = divide(a, &nearest);
    real_clear(&nearest);
    return fault;
}

RealFault real_logarithm(Real *a, Real *base) {
    if (!base)
        return natural_logarithm(a);
    Real exponent;
    real_init(&exponent);
    RealFault fault = take_out_power(a, base, &exponent);
    fault = fault ? fault : natural_logarithm(a);
    fault = fault ? fault : natural_logarithm(base);
    fault = fault ? fault : divide(a, base);
    fault = fault ? fault : add(a, &exponent);
    real_clear(&exponent);
    return fault;
}
