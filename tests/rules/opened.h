/* Rules that a test calls itself, with no solver between. */
#pragma once

#include "rules/rules.h"
#include "support/support.h"

typedef struct Opened {
    Text source;
    Rules *rules;
    MoveList list;
} Opened;

/* Opens and configures "g.lua" or "g.c". The C source is given the header. */
void opened_begin(Opened *opened, Context *context, const char *path, const char *source,
                  const Value *settings);
void opened_end(Opened *opened);

/* Lists the moves of a position of one integer. */
zm_status list_moves_of(Rules *rules, int64_t item, MoveList *out);
