/* Table functions that can be stopped, and a sort whose order repeats.
 *
 * A table's length is no bound on its memory: __len, or keys at each power of two, can make it
 * 2^62. So whatever shifts elements polls as it goes. */
#include "lua/sandbox_parts.h"

enum { POLL_ELEMENTS = 4096, SHORT_SORT = 32, REPEATABLE_SORT = 256 };

/* Copies elements `from` to `last`, at least one, of the table at index 1 to the table at `target`.
 * They may overlap. */
static void copy_elements(lua_State *lua, lua_Integer from, lua_Integer last, int target,
                          lua_Integer to) {
    bool backwards =
        to > from && to <= last && (target == 1 || lua_compare(lua, 1, target, LUA_OPEQ));
    lua_Unsigned span = (lua_Unsigned)last - (lua_Unsigned)from;
    for (lua_Unsigned done = 0; done <= span; done++) {
        lua_Unsigned offset = backwards ? span - done : done;
        lua_geti(lua, 1, (lua_Integer)((lua_Unsigned)from + offset));
        lua_seti(lua, target, (lua_Integer)((lua_Unsigned)to + offset));
        if (done % POLL_ELEMENTS == POLL_ELEMENTS - 1)
            sandbox_poll(lua);
    }
}

static lua_Integer checked_length(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    return luaL_len(lua, 1);
}

/* Places compare without a sign, and wrap around, as in Lua: __len may give any integer. */
static int insert_element(lua_State *lua) {
    lua_Integer end = (lua_Integer)((lua_Unsigned)checked_length(lua) + 1), place = end;
    if (lua_gettop(lua) == 3) {
        place = luaL_checkinteger(lua, 2);
        luaL_argcheck(lua, (lua_Unsigned)place - 1 < (lua_Unsigned)end, 2,
                      "position out of bounds");
        if (place < end)
            copy_elements(lua, place, end - 1, 1, place + 1);
    } else if (lua_gettop(lua) != 2) {
        return luaL_error(lua, "table.insert takes a list, perhaps a position, and a value");
    }
    lua_seti(lua, 1, place);
    return 0;
}

static int remove_element(lua_State *lua) {
    lua_Integer length = checked_length(lua), place = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, place == length || (lua_Unsigned)place - 1 <= (lua_Unsigned)length, 2,
                  "position out of bounds");
    lua_geti(lua, 1, place);
    if (place < length)
        copy_elements(lua, place + 1, length, 1, place);
    lua_pushnil(lua);
    lua_seti(lua, 1, place < length ? length : place);
    return 1;
}

static int move_elements(lua_State *lua) {
    lua_Integer first = luaL_checkinteger(lua, 2), last = luaL_checkinteger(lua, 3);
    lua_Integer to = luaL_checkinteger(lua, 4), span, end;
    int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    if (luaL_getmetafield(lua, 1, "__index") == LUA_TNIL)
        luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, target, LUA_TTABLE);
    if (first <= last) {
        if (__builtin_sub_overflow(last, first, &span) || span == LUA_MAXINTEGER ||
            __builtin_add_overflow(to, span, &end))
            return luaL_error(lua, "table.move was given a range past the largest integer");
        copy_elements(lua, first, last, target, to);
    }
    lua_pushvalue(lua, target);
    return 1;
}

static int is_less(lua_State *lua) {
    lua_pushboolean(lua, lua_compare(lua, 1, 2, LUA_OPLT));
    return 1;
}

/* Orders places by their elements, and equal elements by their places. Upvalues: the elements, and
 * the order function or nil. */
static int is_earlier(lua_State *lua) {
    lua_Integer a = lua_tointeger(lua, 1), b = lua_tointeger(lua, 2);
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_rawgeti(lua, lua_upvalueindex(1), a < b ? b : a);
    lua_rawgeti(lua, lua_upvalueindex(1), a < b ? a : b);
    if (lua_isnil(lua, 3))
        lua_pushboolean(lua, lua_compare(lua, 4, 5, LUA_OPLT));
    else
        lua_call(lua, 2, 1);
    lua_pushboolean(lua, a != b && lua_toboolean(lua, -1) == (a > b));
    return 1;
}

/* Lua may choose the pivots of a longer list than REPEATABLE_SORT by the clock, which shows in the
 * order of equal elements. So there the places are sorted, of which no two are equal. */
static int sort_stably(lua_State *lua, int length) {
    enum { LIST = 1, ORDER, ELEMENTS, PLACES };
    lua_settop(lua, ORDER);
    lua_createtable(lua, length, 0);
    lua_createtable(lua, length, 0);
    copy_elements(lua, 1, length, ELEMENTS, 1);
    for (int place = 1; place <= length; place++) {
        lua_pushinteger(lua, place);
        lua_rawseti(lua, PLACES, place);
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, PLACES);
    lua_pushvalue(lua, ELEMENTS);
    lua_pushvalue(lua, ORDER);
    lua_pushcclosure(lua, is_earlier, 2);
    lua_call(lua, 2, 0);
    for (int place = 1; place <= length; place++) {
        lua_rawgeti(lua, PLACES, place);
        lua_rawget(lua, ELEMENTS);
        lua_seti(lua, LIST, place);
    }
    return 0;
}

/* The hook sees each call of an order function, so a long sort is given one. */
static int guard_sort(lua_State *lua) {
    lua_Integer length = checked_length(lua);
    bool is_plain = lua_isnoneornil(lua, 2);
    if (length > REPEATABLE_SORT && length < INT_MAX && (is_plain || lua_isfunction(lua, 2)))
        return sort_stably(lua, (int)length);
    if (is_plain && (length > SHORT_SORT || lua_getmetatable(lua, 1))) {
        lua_settop(lua, 1);
        lua_pushcfunction(lua, is_less);
    }
    return sandbox_run_wrapped(lua);
}

void sandbox_guard_tables(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"insert", insert_element}, {"remove", remove_element}, {"move", move_elements}, {0}};
    luaL_setfuncs(lua, functions, 0);
    sandbox_wrap(lua, "sort", guard_sort);
}
