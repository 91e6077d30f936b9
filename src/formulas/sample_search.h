/* The searches for a formula that is right on a sample, and costs less than `best`. Their effort is
 * counted in steps and never in time, so that they find the same on every machine. */
#pragma once

#include "formulas/atoms.h"

/* What `and` or `or` costs. */
enum { JOIN_COST = 3 };

zm_status search_truths(const Atoms *atoms, Formula *best);
zm_status search_numbers(const Terms *terms, const Atoms *atoms, Formula *best);
