/* The parts of the verb solve. */
#pragma once

#include "question/question.h"
#include "question/row.h"

extern const Option option_after, option_every_move;

/* Tells people who wins the question's position, then how to win, then how it is known. */
zm_status solve_explain(Question *question, const Answer *answer, const Row *row);

/* Takes the status of the moves asked for. If extra work may have taken the memory that they
 * needed, closes the match, frees that memory and returns true: they are then to be tried again. */
bool solve_makes_room(Question *question, zm_status status, Match **match);

/* --every-move, for the match's present position: as lines for people, or as a list of objects for
 * the caller to value_free. */
zm_status solve_write_every_move(const Question *question, Match *match, Text *out);
zm_status solve_list_every_move(const Question *question, Match *match, Value *out, bool *has_more);

/* solve --cases */
zm_status solve_cases(Question *question);
