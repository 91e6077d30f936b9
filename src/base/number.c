#include "base/number.h"

#include "base/slice.h"
#include "base/wide.h"

/* Terms may pass 2^63 on the way to a result that fits. Past this ceiling they are too large. */
#define CEILING ((Wide)1 << 120)

typedef struct Scan {
    const char *at, *end;
    NumberFault fault;
} Scan;

static void note_fault(Scan *scan, NumberFault fault) {
    if (scan->fault == NUMBER_OK || fault == NUMBER_MALFORMED)
        scan->fault = fault;
}

static bool digit_at(const Scan *scan, size_t ahead) {
    return ahead < (size_t)(scan->end - scan->at) && is_digit(scan->at[ahead]);
}

static bool take(Scan *scan, const char *word) {
    size_t length = strlen(word);
    if (length > (size_t)(scan->end - scan->at) || memcmp(scan->at, word, length) != 0)
        return false;
    scan->at += length;
    return true;
}

static Wide bounded(Scan *scan, Wide number) {
    if (number < CEILING && number > -CEILING)
        return number;
    note_fault(scan, NUMBER_TOO_LARGE);
    return 0;
}

static Wide times(Scan *scan, Wide a, Wide b) {
    Wide product;
    return bounded(scan, __builtin_mul_overflow(a, b, &product) ? CEILING : product);
}

static Wide power(Scan *scan, Wide base, Wide exponent) {
    if (base <= 1)
        return exponent ? base : 1;
    Wide result = 1;
    for (; exponent > 0 && result; exponent--)
        result = times(scan, result, base);
    return result;
}

/* Appends a run of digits to `*number`, and returns how many there were. */
static Wide digits(Scan *scan, Wide *number) {
    Wide count = 0;
    if (!digit_at(scan, 0))
        note_fault(scan, NUMBER_MALFORMED);
    for (; digit_at(scan, 0); count++) {
        *number = bounded(scan, *number * 10 + (*scan->at++ - '0'));
        if (digit_at(scan, 1) && (*scan->at == '_' || *scan->at == '\''))
            scan->at++;
    }
    return count;
}

static Wide grouped_digits(Scan *scan) {
    Wide number = 0, leading = digits(scan, &number);
    bool may_group = leading <= 3 && number > 0;
    while (take(scan, ","))
        if (digits(scan, &number) != 3 || !may_group)
            note_fault(scan, NUMBER_MALFORMED);
    return number;
}

static Wide signed_exponent(Scan *scan) {
    bool negative = !take(scan, "+") && take(scan, "-");
    Wide exponent = 0;
    digits(scan, &exponent);
    return negative ? -exponent : exponent;
}

static Wide decimal(Scan *scan) {
    Wide number = grouped_digits(scan), shift = 0;
    if (take(scan, "."))
        shift = -digits(scan, &number);
    /* 1.000 is a thousand in much of Europe, so it is not quietly read as one. */
    bool may_be_grouped = shift == -3;
    if (take(scan, "e") || take(scan, "E"))
        shift += signed_exponent(scan);
    else if (may_be_grouped)
        note_fault(scan, NUMBER_FRACTION);
    for (; shift < 0 && number; shift++, number /= 10)
        if (number % 10)
            note_fault(scan, NUMBER_FRACTION);
    return number ? times(scan, number, power(scan, 10, shift)) : 0;
}

static Wide factor(Scan *scan) {
    Wide base = decimal(scan);
    if (!take(scan, "^") && !take(scan, "**"))
        return base;
    Wide exponent = signed_exponent(scan);
    if (exponent < 0)
        note_fault(scan, NUMBER_FRACTION);
    return power(scan, base, exponent);
}

static Wide term(Scan *scan) {
    Wide product = factor(scan);
    while (take(scan, "*"))
        product = times(scan, product, factor(scan));
    return product;
}

static bool parse_plain(const char *text, size_t length, int64_t *out) {
    enum { SAFE_DIGITS = 18 };
    if (!length || length > SAFE_DIGITS)
        return false;
    int64_t number = 0;
    for (size_t i = 0; i < length; i++) {
        if (!is_digit(text[i]))
            return false;
        number = number * 10 + (text[i] - '0');
    }
    *out = number;
    return true;
}

NumberFault number_parse(const char *text, size_t length, int64_t *out) {
    if (parse_plain(text, length, out))
        return NUMBER_OK;
    Scan scan = {text, text + length, NUMBER_OK};
    Wide sum = 0;
    bool negative = !take(&scan, "+") && take(&scan, "-");
    do {
        Wide next = term(&scan);
        sum = bounded(&scan, negative ? sum - next : sum + next);
        negative = take(&scan, "-");
    } while (negative || take(&scan, "+"));
    if (scan.at != scan.end)
        note_fault(&scan, NUMBER_MALFORMED);
    if (sum > INT64_MAX || sum < -INT64_MAX)
        note_fault(&scan, NUMBER_TOO_LARGE);
    if (scan.fault == NUMBER_OK)
        *out = (int64_t)sum;
    return scan.fault;
}

zm_status number_read(Context *context, const char *place, const char *text, size_t length,
                      int64_t *out) {
    NumberFault fault = number_parse(text, length, out);
    if (fault == NUMBER_OK)
        return ZM_OK;
    Excerpt word = excerpt(text, length);
    if (fault == NUMBER_TOO_LARGE)
        return fail_input(context,
                          "%s: %s is too large: integers go up to 9223372036854775807 (2^63-1)",
                          place, word.text);
    if (fault == NUMBER_FRACTION)
        return fail_input(context,
                          "%s: %s is not written as a whole number: write one such as 25, 1000 or "
                          "1e6",
                          place, word.text);
    if (!length)
        return fail_input(context, "%s: a number is missing: write one such as 25 or 1e6", place);
    return fail_input(context, "%s: '%s' is not a number: write one such as 25, 1e6 or 2^20", place,
                      word.text);
}
