/* The thermograph that the verb value draws in place of its fields. */
#pragma once

#include "question/picture.h"
#include "verbs/value/sum.h"

extern const Option option_thermograph;

/* Whether it is asked for, or implied by the name of the -o file or by an option of pictures. */
bool picture_is_wanted(const Question *question);

/* Checks the options, reads the sum and draws it. */
zm_status picture_answer(Sum *sum);
