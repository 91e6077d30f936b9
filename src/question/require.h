/* What a verb requires of the values that were given, and the messages for what is amiss. */
#pragma once

#include "question/question.h"

/* Warns of a value such as 100,200, which is one number and may be meant as a list. */
void warn_of_grouping(Question *question);

/* Refuses the first parameter that has no value, with a command that would work. */
zm_status require_all(Question *question);

/* Refuses a range or a list where the verb wants one position. */
zm_status require_single(Question *question);
