/* Answers that repeat in one variable, or in a simple function of all, but for a few exceptions.
 * Numbers may also rise by a constant, the saltus, with each period. */
#pragma once

#include "formulas/facts.h"

enum { MOST_PERIOD = 1000 };

/* Replaces `best` by a cheaper formula, if the facts show a period of at most `longest` twice. */
zm_status fit_period(const Facts *facts, size_t longest, Formula *best);

/* Answers as a function of a key, which takes every `step`th value from `first` on. */
typedef struct Sequence {
    const char *key; /* as a factor in an expression */
    int64_t first, step;
    const int64_t *answers;
    size_t count;
    size_t period; /* in steps; the last `period` answers are the pattern */
    int64_t saltus;
} Sequence;

/* Adds the formula, and gives its cost; or -1 if it has too many exceptions to be one. */
int period_write(const Sequence *sequence, bool of_truths, Text *out);
