/* The simplest formula that is right on all of some facts. */
#ifndef FORMULAS_FIT_H
#define FORMULAS_FIT_H

#include "formulas/facts.h"

/* Looks for one that costs less than `best`. It sees only the facts that it is given, and is told
 * how many more are `held` out, since a longer period than that could not be confirmed. */
zm_status fit_formula(const Facts *facts, size_t held, Formula *best);

enum { MOST_MISSES = 16 };

/* Rows where a claim is wrong or has an error: the first, and others chosen evenly. */
typedef struct Misses {
    size_t count;
    size_t rows[MOST_MISSES];
} Misses;

/* Evaluates the claim as `check` does, on the rows `from` there on. */
zm_status find_misses(const Facts *facts, size_t from, const char *claim, Misses *out);

#endif
