/* The parts of a command that a message suggests. Each is added after a blank, and is quoted so
 * that a shell hands it back as it was. */
#ifndef QUESTION_SUGGEST_H
#define QUESTION_SUGGEST_H

#include "question/question.h"

void command_add_word(Text *out, const char *word);

/* The game, by the name or path that was typed. */
void command_add_game(Text *out, const Question *question);

void command_add_assignment(Text *out, const char *name, const char *value);

/* Those that were given, and that `shown` accepts unless it is NULL. */
void command_add_options(Text *out, const Options *options, bool (*shown)(const Option *option));

/* Assignments that make a good first question about the game. */
void command_add_example(Text *out, const Game *game);

/* Assignments for the parameters that are not bound, with a range if the verb still needs one.
 * Returns false if none of them takes that range. */
bool command_add_missing(Text *out, const Question *question);

#endif
