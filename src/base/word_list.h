/* The words of a command line. */
#pragma once

#include "base/context.h"

typedef struct WordList {
    const char **words;
    size_t count;
    char *bytes;
} WordList;

/* Splits at blanks, as a shell would, with quotes and nothing else. Free it whatever the status. */
zm_status word_list_split(Context *context, const char *line, WordList *out);
void word_list_free(Context *context, WordList *words);

/* The length of NAME in NAME=VALUE, or 0 for another kind of word. */
size_t assigned_name_length(const char *word);

bool word_is_option(const char *word);

/* Whether the word is neither of those, and so is an operand even with no -- before it. */
bool word_is_operand(const char *word);
