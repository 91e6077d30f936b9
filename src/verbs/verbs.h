/* Every verb, in the order that help lists them. */
#ifndef VERBS_VERBS_H
#define VERBS_VERBS_H

#include "question/question.h"

extern const Verb verb_solve, verb_table, verb_count, verb_period, verb_check, verb_guess,
    verb_verify, verb_play, verb_judge, verb_plot, verb_cops, verb_merge, verb_games;

/* It ends in NULL. */
extern const Verb *const all_verbs[];

/* Each refuses an unknown name, with the nearest in the message. An option's `word` is "--name" or
 * "-x", and is `length` long. */
zm_status verb_find(Context *context, const char *name, const Verb **out);
zm_status verb_find_option(Context *context, const Verb *verb, const char *word, size_t length,
                           const Option **out);

/* The option that the first verb to have one by this name has; or NULL. */
const Option *any_verb_option(const char *name);

#endif
