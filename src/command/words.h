/* A command line's words, sorted into a question. */
#ifndef COMMAND_WORDS_H
#define COMMAND_WORDS_H

#include "question/question.h"

typedef struct Words {
    const char **words;
    size_t count;
    char *bytes;
} Words;

/* Splits at blanks, as a shell would, with quotes and nothing else. Free it whatever the status. */
zm_status words_split(Context *context, const char *line, Words *out);
void words_free(Context *context, Words *words);

/* Finds a verb by name. An unknown one is ZM_BAD_INPUT, with the nearest in the message. */
zm_status verb_find(Context *context, const char *name, const Verb **out);

/* Sorts the words after the verb into options, assignments and operands. They must outlive the
 * question. */
zm_status words_read(Question *question, const char *const *words, size_t count);

/* Whether the word is read as an operand even with no -- before it. */
bool word_is_operand(const char *word);

/* Adds the words that were read, each by pack_string: those of these options, and `with_others` the
 * operands and assignments. */
void words_pack(Question *question, OptionSet options, bool with_others, Text *out);

#endif
