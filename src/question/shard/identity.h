/* What makes two runs the same question, however each was typed and wherever it ran. */
#ifndef QUESTION_SHARD_IDENTITY_H
#define QUESTION_SHARD_IDENTITY_H

#include "question/question.h"

/* The options that can change an answer. A run that a fault stopped may resume with --keep-going,
 * since the summary tells what was skipped. */
#define TELLING_OPTIONS                                                                            \
    ((OPT(TOTAL) - 1) & ~((COMMON_OPTIONS & ~OPT(METHOD)) | OPT(SHARD) | OPT(STATS) |              \
                          OPT(TIME_LIMIT) | OPT(KEEP_GOING)))

/* Adds the question in a standard spelling. Shards and checkpoints store it, so it is fixed. */
void write_identity(Text *out, const Question *question);

#endif
