/* What a formula has to fit, and what a formula costs. */
#pragma once

#include "base/text.h"

enum { MAX_VARIABLES = 32 };

/* Answers and terms stay within this size, so that any two may be subtracted. */
#define LARGEST_NUMBER ((INT64_C(1) << 62) - 1)
#define NO_ANSWER INT64_MIN

/* A name in a formula: one variable, or a list of those that follow each other. */
typedef struct FormulaName {
    const char *name;
    size_t first;
    size_t items; /* 0 if it is no list */
} FormulaName;

typedef struct Facts {
    Context *context;
    const FormulaName *symbols;
    size_t symbol_count;
    size_t width, count; /* variables and rows */
    int64_t *cells;      /* each row has its variables, then its answer */
    bool are_truths;     /* answers are 0 and 1; otherwise numbers, or NO_ANSWER */
} Facts;

/* Sorts the rows by their variables' sum, and drops doubles. */
zm_status facts_order(Facts *facts);

static inline int64_t *facts_row(const Facts *facts, size_t row) {
    return facts->cells + row * (facts->width + 1);
}

static inline int64_t facts_answer(const Facts *facts, size_t row) {
    return facts_row(facts, row)[facts->width];
}

/* Adds a variable: "n", or "heaps[2]". */
void write_variable(Text *out, const Facts *facts, size_t variable);

/* An expression for `check`. Its cost is roughly the bits that it takes to state, and the simplest
 * formula is the cheapest. A search replaces the text only by one that costs less, so an empty text
 * with a cost is a bound. */
typedef struct Formula {
    Text text;
    int cost;
} Formula;

static inline void formula_restart(Formula *formula, int cost) {
    text_cut(&formula->text, 0);
    formula->cost = cost;
}

static inline int bit_length(uint64_t number) { return number ? 64 - __builtin_clzll(number) : 0; }

static inline int number_cost(int64_t number) {
    return 1 + (number < 0) + bit_length(number < 0 ? -(uint64_t)number : (uint64_t)number);
}

/* Adds " + 3", " - 3" or nothing. */
void write_offset(Text *out, int64_t offset);
