/* Lua's interpreter, with a count hook that costs little.
 *
 * With no thread to watch it, a sandbox has to keep a hook, and Lua then leaves its loop at every
 * instruction. But Lua also reads its `trap` flag anew at each jump and each call, so that a signal
 * can stop it. So where the count hook is the only one, this counts just those. */
#define lvm_c
#define LUA_CORE
#include "lprefix.h"

#include "ldebug.h"

static inline int count_jumps(lua_State *lua, const Instruction *next) {
    if (lua->hookmask != LUA_MASKCOUNT || lua->hookcount == 1)
        return luaG_traceexec(lua, next);
    lua->hookcount--;
    return 0;
}

#define luaG_traceexec count_jumps
#include "lvm.inc"
