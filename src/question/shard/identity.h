/* What makes two runs the same question, however each was typed and wherever it ran. */
#pragma once

#include "question/question.h"

/* Adds the question in a standard spelling. Shards and checkpoints store it, so it is fixed. */
void write_identity(Text *out, const Question *question);
