/* Lua's calls, tables and interpreter as one unit, with two things made cheap for WebAssembly. */
#define lvm_c
#define LUA_CORE
#include "ldo.inc"
#include "ltable.inc"

#include <stdbool.h>

enum { FAILING = -1 }; /* as a hook's count */

/* See src/lua/sandbox.h. A longjmp takes microseconds here. It is not needed where no C function
 * lies between the host's lua_pcall and the interpreter, which may then just return. */
bool lua_fail_on_return(lua_State *lua) {
    const CallInfo *frame = lua->ci->previous;
    if (!(lua->hookmask & LUA_MASKCOUNT) || !isLua(frame) || frame->callstatus & CIST_FIN ||
        GET_OPCODE(frame->u.l.savedpc[-1]) != OP_CALL)
        return false;
    while (!(frame->callstatus & CIST_FRESH))
        frame = frame->previous;
    if (frame->previous != &lua->base_ci || lua != G(lua)->mainthread || !lua->errorJmp)
        return false;
    lua->errorJmp->status = LUA_ERRRUN;
    lua->hookcount = FAILING;
    return true;
}

/* With no thread to watch it, a sandbox has to keep a hook, and Lua then leaves its loop at every
 * instruction. But Lua also reads its `trap` flag anew at each jump and each call, so that a signal
 * can stop it. So where the count hook is the only one, this counts just those. */
#define luaG_traceexec(lua, next)                                                                  \
    ({                                                                                             \
        if (lua->hookcount == FAILING) {                                                           \
            resethookcount(lua);                                                                   \
            return;                                                                                \
        }                                                                                          \
        bool is_cheap = lua->hookmask == LUA_MASKCOUNT && lua->hookcount > 1;                      \
        is_cheap ? (lua->hookcount--, 0) : (luaG_traceexec)(lua, next);                            \
    })
#include "lvm.inc"
