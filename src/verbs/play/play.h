/* The two ways of the verb play. */
#pragma once

#include "question/question.h"

/* One game against a person. */
zm_status play_person(Question *question);

/* The contestant's end of the line protocol. */
zm_status play_machine(Question *question);

/* The solver's side in a match at its start: as --side says, or else one that does not lose. */
zm_status play_choose_side(const Question *question, Match *match, Winner *out);
