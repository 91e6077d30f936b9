/* Every verb, in the order that help lists them. */
#ifndef VERBS_VERBS_H
#define VERBS_VERBS_H

#include "question/question.h"

extern const Verb verb_solve, verb_table, verb_count, verb_period, verb_check, verb_guess,
    verb_verify, verb_play, verb_judge, verb_plot, verb_cops, verb_merge, verb_games;

enum { VERB_COUNT = 13 };
extern const Verb *const all_verbs[VERB_COUNT];

#endif
