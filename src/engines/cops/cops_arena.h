/* Working memory that is given back in stack order. Small blocks share one region that is used
 * again and again, so that a small graph costs no allocation. */
#pragma once

#include "base/context.h"

#include <stdalign.h>

enum { ARENA_REGION = 1 << 16, ARENA_ALIGNMENT = 64 };

typedef struct ArenaMark {
    size_t used;
    struct ArenaBlock *blocks;
} ArenaMark;

/* Starts as zero bytes and a context. */
typedef struct Arena {
    Context *context;
    ArenaMark mark; /* a copy of it names the present state */
    alignas(ARENA_ALIGNMENT) unsigned char region[ARENA_REGION];
} Arena;

/* As memory_new. */
void *arena_new(Arena *arena, uint64_t count, size_t size);

/* Gives back all that came after the mark. */
void arena_release(Arena *arena, ArenaMark mark);

/* Points `array` at `count` zeroed items, or returns ZM_LIMIT from the caller. */
#define ARENA_ARRAY(arena, array, count)                                                           \
    do {                                                                                           \
        (array) = arena_new(arena, count, sizeof *(array));                                        \
        if (!(array))                                                                              \
            return ZM_LIMIT;                                                                       \
    } while (0)
