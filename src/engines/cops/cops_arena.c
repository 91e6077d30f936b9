#include "engines/cops/cops_arena.h"

#include "base/memory.h"

#include <string.h>

/* Stands for an allocation of its own. */
typedef struct ArenaBlock {
    alignas(ARENA_ALIGNMENT) struct ArenaBlock *next;
} ArenaBlock;

/* The address sanitizer sees the ends of whole allocations only. */
#if defined(__SANITIZE_ADDRESS__)
enum { USABLE_REGION = 1 };
#else
enum { USABLE_REGION = ARENA_REGION };
#endif

void *arena_new(Arena *arena, uint64_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        return memory_new(arena->context, count, size); /* which refuses, and names the size */
    if (arena->mark.used + bytes < USABLE_REGION) {
        void *items = memset(arena->region + arena->mark.used, 0, bytes);
        arena->mark.used += (bytes + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
        return items;
    }
    ArenaBlock *block = memory_new(arena->context, 1, sizeof *block + bytes);
    if (!block)
        return NULL;
    block->next = arena->mark.blocks;
    arena->mark.blocks = block;
    return block + 1;
}

void arena_release(Arena *arena, ArenaMark mark) {
    while (arena->mark.blocks != mark.blocks) {
        ArenaBlock *block = arena->mark.blocks;
        arena->mark.blocks = block->next;
        memory_free(arena->context, block);
    }
    arena->mark = mark;
}
