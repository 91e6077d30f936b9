/* The parts of the verb solve. */
#pragma once

#include "question/question.h"
#include "question/row.h"

extern const Option option_after;

/* Tells people who wins the question's position, then how to win, then how it is known. */
zm_status solve_explain(Question *question, const Answer *answer, const Row *row);

/* Takes the status of --after or --moves. If extra work may have taken the memory that they needed,
 * closes the match, frees that memory and returns true: they are then to be tried again. */
bool solve_makes_room(Question *question, zm_status status, Match **match);

/* solve --cases */
zm_status solve_cases(Question *question);
