/* A proof by bounds, as docs/certificates.md has it, of a value that alpha-beta has found. */
#pragma once

#include "engines/general/solver.h"

typedef struct BoundProof BoundProof;

/* For a start that the solver has solved. `*out` is NULL unless alpha-beta did that, and if the
 * proof would need sums, cycles or very long lines, or a key is wrong. Free it even on failure. */
zm_status bound_proof_find(Solver *solver, State start, BoundProof **out);
void bound_proof_free(BoundProof **place);

/* What it proves for the player to move: the score, or else 1 for a win, 0 or -1. */
int64_t bound_proof_value(const BoundProof *proof);

/* Is given each line: that the position is worth at least the bound, or else at most. */
typedef zm_status BoundVisitor(void *user, Position position, bool at_least, int64_t bound);
zm_status bound_proof_visit(BoundProof *proof, BoundVisitor *visit, void *user);
