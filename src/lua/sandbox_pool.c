/* The memory of a Lua state, charged to the budget. */
#include "base/memory.h"
#include "lua/sandbox_parts.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SLAB = 16 << 10, LARGEST_SLAB = 1 << 20 };

static size_t grains(size_t size) { return (size + POOL_GRAIN - 1) / POOL_GRAIN; }

static bool add_slab(Pool *pool) {
    size_t size = pool->slab_size ? pool->slab_size : FIRST_SLAB;
    PoolLink *slab = memory_new(pool->context, size, 1);
    if (!slab)
        return false;
    slab->next = pool->slabs;
    pool->slabs = slab;
    pool->unused = (char *)slab + POOL_GRAIN;
    pool->unused_size = size - POOL_GRAIN;
    pool->slab_size = size < LARGEST_SLAB ? 2 * size : size;
    return true;
}

static void *take_small(Pool *pool, size_t size) {
    PoolLink **list = &pool->free[grains(size)], *block = *list;
    if (block) {
        *list = block->next;
        return block;
    }
    size = grains(size) * POOL_GRAIN;
    if (size > pool->unused_size && !add_slab(pool))
        return NULL;
    pool->unused += size;
    pool->unused_size -= size;
    return pool->unused - size;
}

static void *resize_large(Pool *pool, void *block, size_t old_size, size_t size) {
    size_t growth = size > old_size ? size - old_size : 0;
    if (growth && memory_charge(pool->context, growth) != ZM_OK)
        return NULL;
    void *moved = realloc(block, size);
    if (!moved) {
        memory_refund(pool->context, growth);
        context_say(pool->context, "the system would not give Lua %s: free some, or lower --memory",
                    size_text((double)size).text);
    } else if (!growth) {
        memory_refund(pool->context, old_size - size);
    }
    return moved;
}

void pool_release(Pool *pool, void *block, size_t size) {
    if (size > POOL_LARGEST) {
        free(block);
        memory_refund(pool->context, size);
    } else if (block) {
        PoolLink **list = &pool->free[grains(size)], *link = block;
        link->next = *list;
        *list = link;
    }
}

void *pool_resize(Pool *pool, void *block, size_t old_size, size_t size) {
    if (size > POOL_LARGEST && (!block || old_size > POOL_LARGEST))
        return resize_large(pool, block, old_size, size);
    if (block && grains(size) == grains(old_size))
        return block;
    void *moved = size > POOL_LARGEST ? resize_large(pool, NULL, 0, size) : take_small(pool, size);
    if (moved && block) {
        memcpy(moved, block, size < old_size ? size : old_size);
        pool_release(pool, block, old_size);
    }
    return moved;
}

void pool_free(Pool *pool) {
    while (pool->slabs) {
        PoolLink *slab = pool->slabs;
        pool->slabs = slab->next;
        memory_free(pool->context, slab);
    }
}
