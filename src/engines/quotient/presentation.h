/* A monoid by generators and relations. The generators are a to z, then a1 to z1, and so on, and
 * none is a product of the others. An element's word, such as "1" or "ab^2c", is its least product
 * of generators, in the order that monoid.h gives to sums. */
#pragma once

#include "base/value.h"
#include "engines/quotient/monoid.h"

/* Lists of text. */
typedef struct Presentation {
    Value words; /* by element */
    Value generators;
    Value losing; /* the P-portion, in the order of its words */
    /* Such as "b^3=b". Each left side is no element's word, though all its proper divisors are. So
     * they rewrite any product to its word. */
    Value relations;
} Presentation;

/* It does not poll, so that work that was stopped can still be shown. `out` starts as zeros, and is
 * to be freed even after a failure. */
zm_status monoid_present(Context *context, const Monoid *monoid, Presentation *out);
void presentation_free(Context *context, Presentation *presentation);
