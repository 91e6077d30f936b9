/* The values that a question gives, matched to a game's parameters. */
#pragma once

#include "positions/ranges.h"

typedef enum Given { GIVEN_AS_TYPED, GIVEN_VALUE, GIVEN_SPAN } Given;

/* NAME=VALUE. A program may give a value or a span, and then `text` is only for messages. */
typedef struct Assignment {
    const char *name;
    const char *text; /* as it was typed, or as it would be */
    Given given;
    Value value;
    Span span;
} Assignment;

typedef struct BindRules {
    bool lists_may_range; /* as in heaps=0..7,0..7 */
    bool always_streams;  /* graphs are left unread, even if they are few or none */
} BindRules;

/* Starts the ranges with these assignments, without measuring them. Where the game has two forms of
 * position, the assignments choose one. Free the ranges whatever the status. */
zm_status bind_assignments(Ranges *ranges, Game *game, const Assignment *assignments, size_t count,
                           BindRules rules);
