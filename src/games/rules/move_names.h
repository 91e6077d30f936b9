/* A name of its own for each legal move, as docs/rules.md describes them. */
#pragma once

#include "games/rules/legal_moves.h"

typedef struct MoveNames {
    Text texts;      /* end to end, each with a NUL */
    IntList offsets; /* of each move's text */
    KeyTable table;  /* from a text without its needless blanks to the move */
    Text name, key;
} MoveNames;

void move_names_init(MoveNames *names, Context *context);
void move_names_free(MoveNames *names);

/* The moves must have been listed with names. */
zm_status move_names_build(MoveNames *names, const LegalMoves *legal);

static inline const char *move_names_at(const MoveNames *names, size_t index) {
    return names->texts.bytes + names->offsets.at[index];
}

#define NO_MOVE SIZE_MAX

/* Gives NO_MOVE if no move has this name. Blanks count only between letters and digits. */
zm_status move_names_find(MoveNames *names, const char *text, size_t *out);

/* Whether two texts have the same sequence of numbers and words, whichever those are. */
bool move_names_alike(const char *left, const char *right);

/* Adds the parts among some records, as in "1 + 3". */
void write_parts(Rules *rules, const int64_t *first, const int64_t *end, Text *out);
