/* The cheapest terms, with one for each list of values on the sample. */
#pragma once

#include "formulas/term.h"
#include "store/key_table.h"

enum { MOST_TERM_COST = 63, VARIABLE_COST = 2 };

typedef struct Terms {
    const Sample *sample;
    const Term **sorted; /* all but the constants, cheapest first */
    size_t count;
    const Term *variables[MAX_VARIABLES]; /* those that differ, and are not too large */
    size_t variable_count;

    /* For building. */
    Term *store;
    int64_t (*values)[SAMPLE_ROWS]; /* of each that is stored */
    size_t stored, limit, tries;
    KeyTable seen; /* from a list of values, by its hash, to 1 + the index of its cheapest term */
    zm_status status;
    Term *first[MOST_TERM_COST + 1], *last[MOST_TERM_COST + 1];
    const Term *constants[LARGEST_CONSTANT + 1];
    uint64_t weights[SAMPLE_ROWS];
} Terms;

/* Starts from a struct with only its sample, to be freed whatever the result. It makes about `most`
 * terms, each cheaper than `bound`. */
zm_status terms_build(Terms *terms, size_t most, int bound);
void terms_free(Terms *terms);

/* The shape that a term with these values would have. */
uint64_t terms_shape(const Terms *terms, const int64_t *values);

/* Adds a term that has no values yet. Gives it, or one as cheap with the same values; or NULL
 * if it is undefined on the sample, or constant, or if there is no room. */
const Term *terms_add(Terms *terms, Term wanted);

/* The same at the usual cost. An operand of a binary kind that is NULL gives NULL. */
const Term *terms_combine(Terms *terms, TermKind kind, const Term *left, const Term *right);

/* These add terms that games often have, but that an enumeration would reach too late. */
void terms_add_folds(Terms *terms);
void terms_add_linear_forms(Terms *terms);
zm_status terms_add_beatty(Terms *terms, int bound);
