/* What --help prints, from the tables of verbs and options. */
#pragma once

#include "question/question.h"

void help_overview(Text *out);
void help_verb(Text *out, const Verb *verb);

/* The overview's parts, which the man page has too. */
extern const char HELP_EXAMPLES[], HELP_VALUES[], HELP_EXIT_CODES[];
