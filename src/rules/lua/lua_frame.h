/* Reads a C function's arguments straight from Lua's stack.
 *
 * A move is one call of `to`, and the API's four calls to read it cost a third of a search. Every
 * release of Lua 5.4 lays these fields out alike, but none promises to. So they are used only after
 * lua_quick_define has held them against the API, which otherwise does the job. */
#pragma once

#include <lua.h>
#include <stdbool.h>

#define MAY_ALIAS __attribute__((may_alias))

typedef struct MAY_ALIAS LuaClosure {
    void *next;
    unsigned char type, marks, upvalue_count;
    void *grey;
    lua_CFunction function;
    void *first_upvalue;
} LuaClosure;

typedef struct MAY_ALIAS LuaSlot {
    union {
        lua_Integer integer;
        const LuaClosure *closure;
    };
    unsigned char type;
} LuaSlot;

typedef struct MAY_ALIAS LuaThread {
    void *next;
    unsigned char type, marks, status, allows_hooks;
    unsigned short call_count;
    const LuaSlot *top;
    void *shared;
    const struct MAY_ALIAS { const LuaSlot *function; } * call;
} LuaThread;

/* The running function's slot. Its arguments follow it, up to the top. */
static inline const LuaSlot *frame_base(const lua_State *lua) {
    return ((const LuaThread *)lua)->call->function;
}
static inline const LuaSlot *frame_top(const lua_State *lua) {
    return ((const LuaThread *)lua)->top;
}
static inline bool slot_is_integer(const LuaSlot *slot) { return slot->type == LUA_TNUMBER; }
