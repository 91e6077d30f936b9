/* Table functions that can be stopped, and a `pairs` whose order repeats.
 *
 * A table's length is no bound on its memory: __len, or keys at each power of two, can make it
 * 2^62. So whatever shifts elements polls as it goes. */
#include "base/sandbox_parts.h"

#include <stdlib.h>
#include <string.h>

enum { POLL_ELEMENTS = 4096, SHORT_SORT = 32 };

/* Copies `count` elements of the table at index 1 to the table at `target`. They may overlap. */
static void copy_elements(lua_State *lua, lua_Integer from, lua_Integer count, int target,
                          lua_Integer to) {
    bool backwards = to > from && to <= from + (count - 1) && lua_rawequal(lua, 1, target);
    for (lua_Integer done = 0; done < count; done++) {
        lua_Integer offset = backwards ? count - 1 - done : done;
        lua_geti(lua, 1, from + offset);
        lua_seti(lua, target, to + offset);
        if (done % POLL_ELEMENTS == POLL_ELEMENTS - 1)
            sandbox_poll(lua);
    }
}

static lua_Integer checked_length(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer length = luaL_len(lua, 1);
    luaL_argcheck(lua, length >= 0 && length < LUA_MAXINTEGER, 1, "its length is out of range");
    return length;
}

static int insert_element(lua_State *lua) {
    lua_Integer end = checked_length(lua) + 1, place = end;
    if (lua_gettop(lua) == 3) {
        place = luaL_checkinteger(lua, 2);
        luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
        if (place < end)
            copy_elements(lua, place, end - place, 1, place + 1);
    } else if (lua_gettop(lua) != 2) {
        return luaL_error(lua, "table.insert takes a list, perhaps a position, and a value");
    }
    lua_seti(lua, 1, place);
    return 0;
}

static int remove_element(lua_State *lua) {
    lua_Integer length = checked_length(lua), place = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, place == length || (place >= 1 && place <= length + 1), 2,
                  "position out of bounds");
    lua_geti(lua, 1, place);
    if (place < length)
        copy_elements(lua, place + 1, length - place, 1, place);
    lua_pushnil(lua);
    lua_seti(lua, 1, place < length ? length : place);
    return 1;
}

static int move_elements(lua_State *lua) {
    lua_Integer first = luaL_checkinteger(lua, 2), last = luaL_checkinteger(lua, 3);
    lua_Integer to = luaL_checkinteger(lua, 4), span, end;
    int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, target, LUA_TTABLE);
    if (first <= last) {
        if (__builtin_sub_overflow(last, first, &span) || span == LUA_MAXINTEGER ||
            __builtin_add_overflow(to, span, &end))
            return luaL_error(lua, "table.move was given a range past the largest integer");
        copy_elements(lua, first, span + 1, target, to);
    }
    lua_pushvalue(lua, target);
    return 1;
}

static int is_less(lua_State *lua) {
    lua_pushboolean(lua, lua_compare(lua, 1, 2, LUA_OPLT));
    return 1;
}

/* The hook sees each call of an order function, so a long sort is given one. */
static int guard_sort(lua_State *lua) {
    if (lua_istable(lua, 1) && lua_isnoneornil(lua, 2)) {
        if (lua_getmetatable(lua, 1) || lua_rawlen(lua, 1) > SHORT_SORT) {
            lua_settop(lua, 1);
            lua_pushcfunction(lua, is_less);
        }
    }
    return sandbox_run_wrapped(lua);
}

void sandbox_guard_tables(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"insert", insert_element}, {"remove", remove_element}, {"move", move_elements}, {0}};
    luaL_setfuncs(lua, functions, 0);
    sandbox_wrap(lua, "sort", guard_sort);
}

typedef struct Key {
    int type;
    lua_Number number;
    lua_Integer integer; /* tells apart integers that are one float */
    const char *text;
    size_t length;
    lua_Integer place; /* in the list of keys */
} Key;

typedef struct Walk {
    size_t count, next;
    Key keys[];
} Walk;

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(const void *left, const void *right) {
    const Key *a = left, *b = right;
    if (a->type != b->type)
        return ORDER(a->type, b->type);
    if (a->type == LUA_TSTRING) {
        int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
        return order ? order : ORDER(a->length, b->length);
    }
    return a->number != b->number ? ORDER(a->number, b->number) : ORDER(a->integer, b->integer);
}

static Key key_at_top(lua_State *lua, lua_Integer place) {
    Key key = {.type = lua_type(lua, -1), .place = place, .integer = place};
    if (key.type == LUA_TSTRING) {
        key.text = lua_tolstring(lua, -1, &key.length);
    } else if (key.type == LUA_TNUMBER) {
        key.number = lua_tonumber(lua, -1);
        key.integer = lua_tointeger(lua, -1);
    } else if (key.type == LUA_TBOOLEAN) {
        key.integer = lua_toboolean(lua, -1);
    }
    return key;
}

/* Upvalues: the table, its Walk, and the list of its keys. */
static int next_sorted(lua_State *lua) {
    Walk *walk = lua_touserdata(lua, lua_upvalueindex(2));
    while (walk->next < walk->count) {
        lua_rawgeti(lua, lua_upvalueindex(3), walk->keys[walk->next++].place);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL)
            return 2;
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    return 1;
}

static void push_sorted_walk(lua_State *lua, size_t count) {
    lua_pushvalue(lua, 1);
    Walk *walk = lua_newuserdatauv(lua, sizeof *walk + count * sizeof(Key), 0);
    walk->count = walk->next = 0;
    lua_createtable(lua, count < INT_MAX ? (int)count : 0, 0);
    for (lua_pushnil(lua); lua_next(lua, 1); walk->count++) {
        lua_Integer place = (lua_Integer)walk->count + 1;
        lua_copy(lua, -2, -1);
        walk->keys[walk->count] = key_at_top(lua, place);
        lua_rawseti(lua, -3, place);
    }
    qsort(walk->keys, walk->count, sizeof(Key), compare_keys);
    lua_pushcclosure(lua, next_sorted, 3);
}

int sandbox_pairs(lua_State *lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    size_t count = 0;
    bool has_strings = false;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1), count++)
        has_strings |= lua_type(lua, -2) == LUA_TSTRING;
    if (has_strings)
        push_sorted_walk(lua, count);
    else
        lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}
