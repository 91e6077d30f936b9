/* The parts of the verb count. */
#ifndef VERBS_COUNT_COUNT_H
#define VERBS_COUNT_COUNT_H

#include "question/row.h"
#include "verbs/count/count_answers.h"

extern const Option option_mod, option_copies, option_unordered;

/* Which positions are counted. */
typedef struct Choice {
    Row row;
    bool winners[WINNER_DRAW + 1];
    Expr *where; /* or NULL */
    FieldSet where_fields;
} Choice;

/* The parameters that an expression reads, a bit for each. It may be NULL. */
uint64_t parameters_used(const Game *game, const Expr *expr);

/* count --copies: puts the histogram of nim values in the summary, and then counts from it. */
zm_status copies_run(Question *question, Choice *choice);
zm_status copies_conclude(Question *question, mpz_t out);

#endif
