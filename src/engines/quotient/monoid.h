/* A finite commutative monoid whose elements stand for sums of parts, and have their values. A part
 * is a heap of one size, and parts are numbered so that a move replaces one by smaller ones.
 *
 * Sums are ordered by their parts from the largest down, as words are in a dictionary. That is a
 * well-order, every move descends in it, and adding a part to two sums keeps their order. */
#pragma once

#include "base/context.h"

typedef uint16_t Element;
enum { MONOID_MAX_ORDER = UINT16_MAX };

/* The least sum that an element stands for is that of `parent`, and one more part, its largest. */
typedef struct Origin {
    uint32_t parent, part;
} Origin;

/* Elements are numbered in the order of their least sums, so 0 is the identity. */
typedef struct Monoid {
    size_t order;
    Element *products; /* x y is at x * order + y */
    uint8_t *values;   /* misère nim values, up to a ceiling; those of 0 make the P-portion */
    Origin *origins;
} Monoid;

/* Its arrays start as zeros. After a failure it is still to be freed. */
zm_status monoid_init(Context *context, Monoid *monoid, size_t order);
void monoid_free(Context *context, Monoid *monoid);

static inline const Element *monoid_row(const Monoid *monoid, size_t x) {
    return monoid->products + x * monoid->order;
}

static inline Element monoid_product(const Monoid *monoid, size_t x, size_t y) {
    return monoid_row(monoid, x)[y];
}

Element monoid_power(const Monoid *monoid, Element x, uint64_t exponent);

/* Whether its least sum is one part. These elements generate the monoid. */
static inline bool monoid_is_generator(const Monoid *monoid, size_t x) {
    return x && !monoid->origins[x].parent;
}

static inline bool monoid_is_losing(const Monoid *monoid, size_t x) { return !monoid->values[x]; }
