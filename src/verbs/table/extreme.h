/* table --max and --min: the rows at which an expression is greatest, or least. */
#pragma once

#include "expr/real.h"
#include "question/selection.h"

extern const Option option_max, option_min;

/* It starts as zeros. */
typedef struct Extreme {
    Selection *selection;
    Expr *expr;     /* or NULL without those options */
    FieldSet named; /* by it */
    int sign;       /* -1 for the least */
    bool has_best;
    Real best, present;
} Extreme;

/* Reads the options, and adds the expression's fields to the selection. */
zm_status extreme_begin(Extreme *extreme, Selection *selection);
void extreme_free(Extreme *extreme);

/* Walks through the ranges once, to find the extreme. */
zm_status extreme_find(Extreme *extreme);

/* Whether a solved position has it. */
zm_status extreme_is_at(Extreme *extreme, const Value *values, const Answer *answer, bool *out);
