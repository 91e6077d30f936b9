/* The answers over some ranges, each with how many positions have it: in bulk where the game can
 * count a run without solving each position, and otherwise one by one. */
#ifndef VERBS_COUNT_COUNT_ANSWERS_H
#define VERBS_COUNT_COUNT_ANSWERS_H

#include "question/question.h"

typedef struct AnswerSink {
    FieldSet wanted;
    uint64_t watched; /* a bit for each parameter that the callbacks read */
    void *user;
    /* Tells from the parameters alone whether to solve a position. May be NULL. */
    zm_status (*admit)(void *user, const Value *values, bool *admitted);
    zm_status (*count)(void *user, const Value *values, const Answer *answer, uint64_t positions);
} AnswerSink;

zm_status count_answers(Question *question, const AnswerSink *sink);

#endif
