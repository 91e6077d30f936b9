/* Finds the name that a misspelt word was meant to be. */
#pragma once

#include <stddef.h>

typedef struct Nearest {
    const char *word;
    const char *name; /* the best so far, or NULL while none is close; not copied */
    size_t distance;
} Nearest;

static inline Nearest nearest_to(const char *word) { return (Nearest){.word = word}; }

void nearest_offer(Nearest *nearest, const char *name);
