/* The sandbox's globals: Lua's libraries, less what reaches outside or could outlast a stop.
 *
 * Lua runs no hook inside a finaliser, nor, after an error from a hook, inside a message handler or
 * the __close of a dead coroutine. The guards here keep users' code out of those three places. */
#include "lua/sandbox_parts.h"

#include <lualib.h>

void sandbox_wrap(lua_State *lua, const char *name, lua_CFunction guard) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, guard, 1);
    lua_setfield(lua, -2, name);
}

static void drop(lua_State *lua, const char *name) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
}

static int print_note(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1)
            luaL_addchar(&line, '\t');
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    context_note(sandbox_context(sandbox_of(lua)), "%s", lua_tostring(lua, -1));
    return 0;
}

static int guard_setmetatable(lua_State *lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, 2) != LUA_TNIL)
            return luaL_error(lua, "__gc is not available, as a finaliser cannot be stopped");
        lua_pop(lua, 1);
    }
    return sandbox_run_wrapped(lua);
}

static int handle_unless_stopping(lua_State *lua) {
    if (!sandbox_is_stopping(sandbox_of(lua))) {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, lua_gettop(lua) - 1, 1);
    }
    return 1;
}

static int guard_xpcall(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_unless_stopping, 1);
    lua_replace(lua, 2);
    return sandbox_run_wrapped(lua);
}

static void guard_basics(lua_State *lua) {
    static const char *const unsafe[] = {"dofile", "loadfile", "load", "collectgarbage", "warn"};
    for (size_t i = 0; i < COUNT_OF(unsafe); i++)
        drop(lua, unsafe[i]);
    lua_pushcfunction(lua, print_note);
    lua_setfield(lua, -2, "print");
    sandbox_order_keys(lua);
    sandbox_wrap(lua, "setmetatable", guard_setmetatable);
    sandbox_wrap(lua, "xpcall", guard_xpcall);
}

static int create_coroutine(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_State *coroutine = lua_newthread(lua);
    sandbox_hook_polls(coroutine);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, coroutine, 1);
    return 1;
}

static int guard_close(lua_State *lua) {
    sandbox_poll(lua);
    return sandbox_run_wrapped(lua);
}

/* Upvalues: coroutine.resume, coroutine.close, and the coroutine. It is closed through the library,
 * since releases of Lua 5.4 disagree on the function for that in C. */
static int resume_wrapped(lua_State *lua) {
    lua_State *coroutine = lua_tothread(lua, lua_upvalueindex(3));
    lua_pushvalue(lua, lua_upvalueindex(3));
    lua_insert(lua, 1);
    int results = sandbox_run_wrapped(lua);
    sandbox_poll(lua);
    if (lua_toboolean(lua, -results))
        return results - 1;
    if (lua_status(coroutine) > LUA_YIELD) {
        lua_pushvalue(lua, lua_upvalueindex(2));
        lua_pushvalue(lua, lua_upvalueindex(3));
        lua_call(lua, 1, 2);
        if (lua_toboolean(lua, -2))
            lua_pop(lua, 2);
    }
    if (lua_type(lua, -1) == LUA_TSTRING) {
        luaL_where(lua, 1);
        lua_insert(lua, -2);
        lua_concat(lua, 2);
    }
    return lua_error(lua);
}

/* Upvalues: coroutine.resume and coroutine.close. */
static int wrap_coroutine(lua_State *lua) {
    create_coroutine(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_rotate(lua, -3, -1);
    lua_pushcclosure(lua, resume_wrapped, 3);
    return 1;
}

static void guard_coroutines(lua_State *lua) {
    lua_pushcfunction(lua, create_coroutine);
    lua_setfield(lua, -2, "create");
    lua_getfield(lua, -1, "resume");
    lua_getfield(lua, -2, "close");
    lua_pushcclosure(lua, wrap_coroutine, 2);
    lua_setfield(lua, -2, "wrap");
    sandbox_wrap(lua, "close", guard_close);
}

/* Copies of nothing need no memory, so the budget would not end them. */
static int guard_rep(lua_State *lua) {
    size_t length, separator_length;
    luaL_checklstring(lua, 1, &length);
    luaL_checkinteger(lua, 2);
    luaL_optlstring(lua, 3, "", &separator_length);
    if (length + separator_length > 0)
        return sandbox_run_wrapped(lua);
    lua_pushliteral(lua, "");
    return 1;
}

static void guard_strings(lua_State *lua) {
    drop(lua, "dump");
    sandbox_wrap(lua, "rep", guard_rep);
    sandbox_guard_patterns(lua);
}

/* Without an argument, Lua would seed from the clock. */
static int guard_randomseed(lua_State *lua) {
    if (lua_isnone(lua, 1))
        lua_pushinteger(lua, 0);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

static void guard_math(lua_State *lua) {
    sandbox_wrap(lua, "randomseed", guard_randomseed);
    lua_getfield(lua, -1, "randomseed");
    lua_call(lua, 0, 0);
}

int sandbox_open_libraries(lua_State *lua) {
    static const struct {
        const char *name;
        lua_CFunction open;
        void (*guard)(lua_State *lua);
    } libraries[] = {{LUA_GNAME, luaopen_base, guard_basics},
                     {LUA_COLIBNAME, luaopen_coroutine, guard_coroutines},
                     {LUA_TABLIBNAME, luaopen_table, sandbox_guard_tables},
                     {LUA_STRLIBNAME, luaopen_string, guard_strings},
                     {LUA_MATHLIBNAME, luaopen_math, guard_math},
                     {LUA_UTF8LIBNAME, luaopen_utf8, NULL}};
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].open, true);
        if (libraries[i].guard)
            libraries[i].guard(lua);
        lua_pop(lua, 1);
    }
    return 0;
}
