/* The parts of the verb count. */
#pragma once

#include "question/selection.h"

extern const Option option_copies, option_unordered;

/* Which positions are counted. */
typedef struct CountFilter {
    Selection selection;
    bool winners[WINNER_DRAW + 1];
} CountFilter;

/* Whether a solved position passes --winner, and a --where that names fields. */
static inline zm_status filter_passes(CountFilter *filter, const Value *values,
                                      const Answer *answer, bool *passes) {
    *passes = filter->winners[answer->winner];
    return *passes ? selection_judges(&filter->selection, values, answer, passes) : ZM_OK;
}

/* Is told that so many `positions` have this answer, and agree with `values` in each parameter that
 * an expression names. */
typedef zm_status AnswerSink(void *user, const Value *values, const Answer *answer,
                             uint64_t positions);

/* Gives the sink all answers, less those that a --where on the parameters alone passes over: in
 * bulk where the game can count a run without solving each position, and otherwise one by one. */
zm_status count_answers(const Selection *selection, AnswerSink *sink, void *user);

/* count --copies: puts the histogram of nim values in the summary, and then counts from it. */
zm_status copies_run(Question *question, CountFilter *filter);
zm_status copies_conclude(Question *question, mpz_t out);
