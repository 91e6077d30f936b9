/* Numerals, read exactly: 1e18 is an integer, and 0.1 is a tenth. */
#include "expr/real.h"

#include <ctype.h>

enum { MAX_NUMERAL = 10000 };

typedef struct Scan {
    const char *at, *end;
} Scan;

static bool take(Scan *scan, char lower_case) {
    bool found = scan->at < scan->end && tolower((unsigned char)*scan->at) == lower_case;
    scan->at += found;
    return found;
}

static bool take_sign(Scan *scan) { return !take(scan, '+') && take(scan, '-'); }

static bool is_digit_at(const Scan *scan, const char *at, unsigned base) {
    return at < scan->end && (base == 16 ? isxdigit((unsigned char)*at) : *at >= '0' && *at <= '9');
}

/* Appends a run of digits to `number`, and returns how many there were. */
static unsigned take_digits(Scan *scan, unsigned base, mpz_ptr number) {
    unsigned count = 0;
    for (; is_digit_at(scan, scan->at, base); count++) {
        int digit = tolower((unsigned char)*scan->at++);
        mpz_mul_ui(number, number, base);
        mpz_add_ui(number, number, (unsigned)(digit <= '9' ? digit - '0' : digit - 'a' + 10));
        if (is_digit_at(scan, scan->at + 1, base))
            take(scan, '_');
    }
    return count;
}

static RealFault scale_by_exponent(Scan *scan, Real *real, unsigned radix) {
    Real scale, exponent;
    real_init(&scale);
    real_init(&exponent);
    bool negative = take_sign(scan);
    RealFault fault = take_digits(scan, 10, mpq_numref(exponent.low)) ? REAL_OK : REAL_MALFORMED;
    mpq_set(exponent.high, exponent.low);
    real_set_wide(&scale, radix);
    fault = fault ? fault : real_apply(OP_POWER, &scale, &exponent);
    fault = fault ? fault : real_apply(negative ? OP_DIVIDE : OP_MULTIPLY, real, &scale);
    real_clear(&scale);
    real_clear(&exponent);
    return fault;
}

RealFault real_parse(Real *real, const char *text, size_t length) {
    if (length > MAX_NUMERAL)
        return REAL_TOO_LARGE;
    Scan scan = {text, text + length};
    bool negative = take_sign(&scan);
    Scan prefix = scan;
    unsigned base = take(&prefix, '0') && take(&prefix, 'x') ? 16 : 10;
    if (base == 16)
        scan = prefix;

    mpq_set_ui(real->low, 0, 1);
    unsigned whole = take_digits(&scan, base, mpq_numref(real->low));
    unsigned places = take(&scan, '.') ? take_digits(&scan, base, mpq_numref(real->low)) : 0;
    mpz_ui_pow_ui(mpq_denref(real->low), base, places);
    mpq_canonicalize(real->low);
    if (negative)
        mpq_neg(real->low, real->low);
    mpq_set(real->high, real->low);

    RealFault fault = REAL_OK;
    if (take(&scan, base == 16 ? 'p' : 'e'))
        fault = scale_by_exponent(&scan, real, base == 16 ? 2 : 10);
    return whole + places == 0 || scan.at != scan.end ? REAL_MALFORMED : fault;
}
