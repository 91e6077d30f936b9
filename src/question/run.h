/* Answers one question, from its words to its last byte. */
#ifndef QUESTION_RUN_H
#define QUESTION_RUN_H

#include "question/question.h"

/* The question starts as zero bytes, with its context, its output's sinks and its terminal. All
 * that it comes to hold is freed. */
zm_status question_run(Question *question, const char *const *words, size_t count);

#endif
