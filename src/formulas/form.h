/* A form is a formula for numbers without a condition: a sum of multiples of terms and a constant,
 * perhaps divided or reduced by another. */
#pragma once

#include "formulas/terms.h"

enum { FORM_TERMS = 6 };

typedef struct LinearForm {
    int cost;
    size_t count;
    const Term *terms[FORM_TERMS];
    int64_t factors[FORM_TERMS];
    int64_t constant, divisor, modulus; /* the last two are 0 if there is none */
} LinearForm;

/* Each replaces `best` if a cheaper form gives the answers, and returns whether it did. */

/* On some rows, with one of the `most` cheapest terms or with a linear form of the variables. */
bool linear_form_fit(const Terms *terms, size_t most, Rows rows, LinearForm *best);

/* On all rows, with two terms. */
zm_status linear_form_fit_pair(const Terms *terms, LinearForm *best, bool *found);

void linear_form_write(Text *out, const Facts *facts, const LinearForm *form);
