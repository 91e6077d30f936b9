/* Tests `key` and `regions` against the canonical forms that `moves` alone gives. */
#pragma once

#include "engines/general/solver.h"

/* If the solver has sought values with `regions`, visits all that the start can reach, and adds
 * their number to `*positions`. A position whose two values differ is ZM_BAD_INPUT. */
zm_status audit_values(Solver *solver, State start, uint64_t *positions);
