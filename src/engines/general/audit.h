/* Tests a file's `key` and `unmoves`, which the solver takes on trust, against its `moves`. */
#pragma once

#include "engines/general/solver.h"

typedef struct Audit Audit;

/* The rules must outlive it, with the same settings whenever it is used. */
zm_status audit_new(Rules *rules, Audit **out);
void audit_free(Audit *audit);

/* Tests all that `start` can reach and that was not tested before, and adds their number to
 * `*count`. `corner` holds the largest integers of the question, and may be empty. A disagreement
 * is ZM_BAD_INPUT, and the message shows its position. */
zm_status audit_from(Audit *audit, Solver *solver, State start, Position corner, uint64_t *count);
