/* The games of a survey: names and patterns, from operands and from files. */
#pragma once

#include "base/text.h"

typedef struct PeriodList {
    Text words;      /* each with a NUL after it; a pattern stays one word */
    uint64_t count;  /* of games */
    uint64_t digest; /* the same for the same games, however each was spelt */
    size_t longest;  /* of the games' names */
} PeriodList;

/* A place in the list. It starts as zeros. */
typedef struct PeriodCursor {
    size_t word;
    uint64_t first; /* the number of that word's first game */
} PeriodCursor;

/* Whether the operand is a pattern, a list or a file, rather than one game's name. */
bool period_list_is_plural(const char *operand);

/* Reads and checks every game. Free `out->words` whatever the status. */
zm_status period_list_read(Context *context, const char *const *operands, size_t count,
                           PeriodList *out);

/* Adds the name of game number `index`, from 0, which is no lower than at the cursor's last use. */
void period_list_name(const PeriodList *list, PeriodCursor *cursor, uint64_t index, Text *out);
