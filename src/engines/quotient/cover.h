/* A monoid that tells more sums apart than a trial quotient does. A sum's element is a pair: its
 * element in the trial, and how many copies it has of a few parts, as far as counters can count. */
#pragma once

#include "engines/quotient/work.h"

/* It counts up to index + period - 1, and then goes back to `index`. */
typedef struct Counter {
    uint32_t part, index, period;
} Counter;

typedef struct Pair {
    Element element;
    uint16_t counts; /* all counters, as the digits of one number */
} Pair;

/* It starts as zeros but for `trial` and `parts`. Its elements are the pairs that some sum has, and
 * are numbered in the order of their least sums. */
typedef struct Cover {
    const Quotient *trial;
    size_t parts;  /* those that the trial lacks are its identity */
    Monoid counts; /* only the products are used */
    Pair *map;     /* from parts */
    size_t order;
    Pair *pairs;
    Origin *origins;
    uint8_t *values;
    uint32_t *numbers; /* one more than the element of each pair, or 0 */
} Cover;

void cover_free(Context *context, Cover *cover);

/* Lists the elements afresh, for these counters of different parts. */
zm_status cover_generate(QuotientWork *work, Cover *cover, const Counter *counters, size_t count);

/* Gives each element the value that its least sum has by the values of its options. */
zm_status cover_mark(QuotientWork *work, Cover *cover);

/* Merges the elements that no context tells apart. `out` starts as zeros, and is to be freed even
 * after a failure. */
zm_status cover_reduce(QuotientWork *work, const Cover *cover, Quotient *out);

static inline Pair cover_product(const Cover *cover, Pair a, Pair b) {
    return (Pair){monoid_product(&cover->trial->monoid, a.element, b.element),
                  monoid_product(&cover->counts, a.counts, b.counts)};
}

static inline size_t cover_slot(const Cover *cover, Pair pair) {
    return pair.counts * cover->trial->monoid.order + pair.element;
}

static inline uint32_t cover_element(const Cover *cover, Pair pair) {
    assert(cover->numbers[cover_slot(cover, pair)]);
    return cover->numbers[cover_slot(cover, pair)] - 1;
}

static inline zm_status refuse_order(Context *context) {
    return fail_limit(context, "the quotient's search needs a monoid of more than %d elements",
                      MONOID_MAX_ORDER);
}
