/* What the sandbox's own files share. */
#pragma once

#include "lua/sandbox.h"

/* Lua's blocks are mostly small, and it states their size when it frees them. So they are cut
 * from slabs, and kept on a free list for each size. */
enum { POOL_GRAIN = 8, POOL_LARGEST = 512 };

_Static_assert(_Alignof(union { LUAI_MAXALIGN; }) <= POOL_GRAIN, "Lua needs no wider alignment");

typedef struct PoolLink {
    struct PoolLink *next;
} PoolLink;

typedef struct Pool {
    Context *context;
    PoolLink *free[POOL_LARGEST / POOL_GRAIN + 1];
    PoolLink *slabs;
    char *unused; /* the rest of the latest slab */
    size_t unused_size, slab_size;
} Pool;

/* As realloc, for a `size` above 0. `old_size` is 0 if there is no block. */
void *pool_resize(Pool *pool, void *block, size_t old_size, size_t size);
void pool_release(Pool *pool, void *block, size_t size);
void pool_free(Pool *pool);

/* Whether the run must end, so that no more of the user's code may start. */
bool sandbox_is_stopping(const Sandbox *sandbox);

/* Makes a state or a new coroutine notice stops by itself. */
void sandbox_hook_polls(lua_State *lua);

/* Sets the globals. */
int sandbox_open_libraries(lua_State *lua);

/* Each replaces, in the library at the top of the stack, what could run long without a poll. */
void sandbox_guard_patterns(lua_State *lua);
void sandbox_guard_tables(lua_State *lua);

/* Replaces `next` and `pairs` in the globals at the top of the stack. */
void sandbox_order_keys(lua_State *lua);

/* Each block that Lua holds lies just after its number, in the order of their making. A table, a
 * closure and a coroutine's extra space each start a block. */
typedef lua_Integer Serial;
static inline Serial sandbox_serial(const void *block) { return ((const Serial *)block)[-1]; }

/* Replaces a function of the library at the top of the stack by `guard`, whose upvalue it is. */
void sandbox_wrap(lua_State *lua, const char *name, lua_CFunction guard);

/* Runs the wrapped function in the guard's own frame, so that errors keep their name and line. */
static inline int sandbox_run_wrapped(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}
