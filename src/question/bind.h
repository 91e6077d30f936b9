/* NAME=VALUE words, matched to a game's parameters and read. */
#ifndef QUESTION_BIND_H
#define QUESTION_BIND_H

#include "question/question.h"

/* Reads the assignments into the question's `ranges` and `bound`, without measuring them. */
zm_status bind_assignments(Question *question);

/* Warns of a value such as 100,200, which is one number and may be meant as a list. */
void bind_warn_of_grouping(Question *question);

/* Refuses the first parameter that has no value, with a command that would work. */
zm_status bind_require_all(Question *question);

/* Refuses a range or a list where the verb wants one position. */
zm_status bind_require_single(Question *question);

#endif
