/* One Lua file, opened twice: to be interpreted, and to be compiled. */
#pragma once

#include "rules/compiled/parts.h"
#include "support/support.h"

typedef struct Twins {
    Text source;
    Rules *rules[2]; /* the second is compiled */
    MoveList lists[2];
    uint64_t sound_calls; /* those that ended without an error */
    uint64_t given_up;    /* those of them that the compiled code left to the interpreter */
    bool has_given_up;    /* in the latest call */
} Twins;

/* The code is compiled so that anything undefined in C ends the test. */
void twins_open(Twins *twins, Context *context, const char *source);
void twins_close(Twins *twins);

/* Asks both for a position's result, moves and key. Fails unless those are the same, or the errors
 * are. Gives the status. */
zm_status twins_compare(Twins *twins, const int64_t *items, uint32_t count);
