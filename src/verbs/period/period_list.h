/* The games of a survey: names and patterns, from operands and from files. */
#pragma once

#include "base/text.h"

typedef struct PeriodList {
    Text words;      /* each with a NUL after it; a pattern stays one word */
    uint64_t count;  /* of games */
    uint64_t digest; /* the same for the same games, however each was spelt */
    size_t longest;  /* of the games' names */
    size_t word;     /* where period_list_name has come to in `words`, */
    uint64_t first;  /* and the number of that word's first game */
} PeriodList;

/* Whether the operand is a pattern, a list or a file, rather than one game's name. */
bool period_list_is_plural(const char *operand);

/* Reads and checks every game. Free `out->words` whatever the status. */
zm_status period_list_read(Context *context, const char *const *operands, size_t count,
                           PeriodList *out);

/* Adds the name of game number `index`, from 0, which is no lower than in the call before. */
void period_list_name(PeriodList *list, uint64_t index, Text *out);
