/* The parts of a command that a message suggests. Each is added after a blank, and is quoted so
 * that a shell hands it back as it was. */
#pragma once

#include "question/question.h"

void suggest_word(Text *out, const char *word);

/* The game, by the name or path that was typed. */
void suggest_game(Text *out, const Question *question);

void suggest_assignment(Text *out, const char *name, const char *value);

/* Those that were given, and that `shown` accepts unless it is NULL. */
void suggest_options(Text *out, const Options *options, bool (*shown)(const Option *option));

/* Assignments that make a good first question about the game. */
void suggest_example(Text *out, const Game *game);

/* Assignments for the parameters that are not bound, with a range if the verb still needs one.
 * Returns false if none of them takes that range. */
bool suggest_missing(Text *out, const Question *question);
