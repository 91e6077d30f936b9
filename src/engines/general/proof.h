/* The positions that prove a result, in an order that shows that play ends. */
#pragma once

#include "engines/general/solver.h"

/* Is given a position as its parts, and its cell for the goal. */
typedef zm_status ProofVisitor(void *user, State state, Cell cell);

/* Visits what proves the value of `start`, as docs/certificates.md asks. The solver must be
 * literal, and have solved `start` for this goal, which is not GOAL_PLIES. */
zm_status proof_visit(Solver *solver, Goal goal, State start, ProofVisitor *visit, void *user);
