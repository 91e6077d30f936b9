/* Proves that a monoid and a map give the value of every sum, or finds the least sum at which
 * they fail. It takes time in proportion to the square of the order, times the number of parts that
 * bring something new. */
#pragma once

#include "engines/quotient/work.h"

/* It starts as zeros. */
typedef struct QuotientProof {
    struct ProofLevel *levels; /* one for each value below the ceiling */
    size_t level_count;
    uint8_t *options; /* whether each element is an option of the part at hand */
    Element *factors; /* the z by z g, where g is that part's element, */
    uint32_t *starts; /* and where those of each product start */
} QuotientProof;

void quotient_proof_free(Context *context, QuotientProof *proof);

/* Starts afresh. `failure` becomes the least sum whose value is wrong, or empty if none is. */
zm_status quotient_proof_check(QuotientWork *work, QuotientProof *proof, const Quotient *quotient,
                               PartSum *failure);

/* For a proof that found no failure: seeks the element that the next part can have, and extends the
 * proof to it. After an error the proof has to start afresh. */
zm_status quotient_proof_place(QuotientWork *work, QuotientProof *proof, const Quotient *quotient,
                               Element *out, bool *found);
