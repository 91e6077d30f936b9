/* Every verb, in the order that help lists them. */
#pragma once

#include "question/question.h"

/* The one list of them. The folder verbs/NAME defines verb_NAME. */
/* clang-format off */
#define EACH_VERB(X) X(solve) X(table) X(count) X(period) X(quotient) X(value) X(check) X(guess) \
                     X(verify) X(play) X(judge) X(pack) X(plot) X(cops) X(merge) X(games)
/* clang-format on */

#define DECLARE_VERB(name) extern const Verb verb_##name;
EACH_VERB(DECLARE_VERB)

/* It ends in NULL. */
extern const Verb *const all_verbs[];

/* Each refuses an unknown name, with the nearest in the message. An option's `word` is "--name" or
 * "-x", and is `length` long. */
zm_status verb_find(Context *context, const char *name, const Verb **out);
zm_status verb_find_option(Context *context, const Verb *verb, const char *word, size_t length,
                           const Option **out);

/* The option that the first verb to have one by this name has; or NULL. */
const Option *any_verb_option(const char *name);
