/* The course of one question: its options take effect, its verb runs, and its answer goes out. */
#pragma once

#include "question/question.h"

/* Gives the options their effect. The question starts as zero bytes, but for what is
 * asked. Free it whatever the status. */
zm_status question_begin(Question *question);

/* Its parts, which each step of a match repeats, as does `merge` once it has the options. */
zm_status question_set_budgets(Question *question);
zm_status question_choose_format(Question *question);

/* Runs the verb, to the last byte of its answer. */
zm_status question_answer(Question *question);

/* A game that came from a cache goes back there, and stays open if `keeps_memo`. */
void question_free(Question *question, bool keeps_memo);
