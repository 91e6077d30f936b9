/* Finds a short formula for some facts, and confirms it on facts that the search never saw. */
#pragma once

#include "formulas/facts.h"

enum { CONJECTURE_LEAST_ROWS = 8, CONJECTURE_MOST_ROWS = 4000000 };

typedef struct Conjecture {
    Text claim;     /* the simplest that fits the first `fitted` rows, or empty */
    size_t fitted;  /* the other rows were held out */
    bool confirmed; /* it is right on those too */
    size_t miss;    /* if not, the first where it is wrong */
    bool is_weak;   /* the rows held out have one answer, and the others do not */
} Conjecture;

/* For ordered facts of at least CONJECTURE_LEAST_ROWS rows. Free the claim whatever the result. */
zm_status conjecture_find(const Facts *facts, Conjecture *out);

enum { MOST_MISSES = 16 };

/* Rows where a claim is wrong or has an error: the first, and others chosen evenly. */
typedef struct Misses {
    size_t count;
    size_t rows[MOST_MISSES];
} Misses;

/* Evaluates the claim as `check` does, on the rows `from` there on. */
zm_status find_misses(const Facts *facts, size_t from, const char *claim, Misses *out);
