/* A table with a value for each heap from 0 up, and its period. */
#ifndef VERIFIER_SEQUENCE_H
#define VERIFIER_SEQUENCE_H

#include "takes.h"

typedef struct Sequence {
    const char *name;         /* of the function, in the statement */
    size_t period, preperiod; /* each below 2^31; a period of 0 is none */
    bool least;
    size_t period_line;
    uint32_t *values;
    size_t count;
} Sequence;

/* Takes what follows the word "period", and adds it to the statement. */
void sequence_read_period(Checker *checker, Sequence *sequence);

/* Takes the rest of the certificate. The values are below `order`, or are nim values if it is 0. */
void sequence_read_values(Checker *checker, Sequence *sequence, uint32_t order);

/* Returns only if the table repeats as stated, and so far that the options of each later heap have
 * the same values as those of the heap one period before it. */
void sequence_check_period(Checker *checker, const Takes *takes, const Sequence *sequence);

uint32_t sequence_at(Checker *checker, const Sequence *sequence, uint64_t heap);

#endif
