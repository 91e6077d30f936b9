/* The answers over some ranges, each with how many positions have it: in bulk where the game can
 * count a run without solving each position, and otherwise one by one. */
#ifndef VERBS_COUNT_COUNT_ANSWERS_H
#define VERBS_COUNT_COUNT_ANSWERS_H

#include "question/selection.h"

typedef struct AnswerSink {
    FieldSet wanted;
    Expr *where;      /* picks positions by their parameters alone; or NULL */
    uint64_t watched; /* a bit for each parameter that `where` or `count` reads */
    zm_status (*count)(void *user, const Value *values, const Answer *answer, uint64_t positions);
    void *user;
} AnswerSink;

zm_status count_answers(Question *question, const AnswerSink *sink);

/* The parameters that an expression reads, a bit for each. It may be NULL. */
uint64_t parameters_used(const Game *game, const Expr *expr);

#endif
