/* The parts of the verb solve. */
#ifndef VERBS_SOLVE_SOLVE_H
#define VERBS_SOLVE_SOLVE_H

#include "question/question.h"
#include "question/row.h"

extern const Option option_after;

/* A position that was solved, with the row to print. */
typedef struct Solution {
    const Value *values;
    Answer answer;
    Row row;
} Solution;

/* Tells people who wins, then how to win, then how it is known. */
zm_status solve_explain(Question *question, const Solution *solution);

/* solve --cases */
zm_status solve_cases(Question *question);

#endif
