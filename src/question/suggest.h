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

/* For a question that lacks parameters, and with no blank before it: a whole command that works.
 * If there is none that fits a message, adds what is lacking. */
void suggest_remedy(Text *out, const Question *question);
