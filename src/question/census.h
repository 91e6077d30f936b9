/* A question over the graphs of a file or a pipe: a stream of pieces, which go to the threads,
 * and of which shards and checkpoints take their share. */
#pragma once

#include "question/selection.h"

typedef struct CensusVisitor {
    /* Is told each position that a --where on the parameters alone lets through, in the order of
     * the input, on the calling thread. */
    zm_status (*solved)(void *user, const Value *values, const Answer *answer);

    /* Leaves all that the verb holds in the output or the summary, as a piece ends. */
    zm_status (*flush)(void *user);
    void *user;
} CensusVisitor;

/* Whether the question's ranges are such a stream, and are not to be walked. */
bool census_is_due(const Question *question);

/* Solves for the selection's `wanted`. It comes before any output. */
zm_status census_run(const Selection *selection, CensusVisitor visitor);
