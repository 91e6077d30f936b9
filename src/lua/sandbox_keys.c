/* `next` and `pairs`, in an order that depends on the keys alone. Lua's own follows a hash that is
 * seeded afresh for each run, and the addresses of objects. verifier/replay_lua.c has the same
 * order.
 *
 *     false, true  <  results  <  numbers  <  strings, by their bytes  <  objects, oldest first
 *
 * A traversal works on a sorted list of the keys that the table had when it began. */
#include "lua/sandbox_parts.h"

#include <stdlib.h>
#include <string.h>

/* Keys compare by these members, from the first to the last. */
typedef struct Key {
    int type;
    lua_Number number;
    lua_Integer integer;
    const char *bytes;
    size_t length;
    lua_Integer place; /* in the list of keys, which the order ignores */
} Key;

/* Its user value is the list of keys. */
typedef struct Walk {
    size_t count, done;
    Key keys[];
} Walk;

static int compare_keys(const void *left, const void *right) {
    const Key *a = left, *b = right;
    if (a->type != b->type)
        return ORDER(a->type, b->type);
    if (a->number != b->number)
        return ORDER(a->number, b->number);
    if (a->integer != b->integer)
        return ORDER(a->integer, b->integer);
    size_t shorter = a->length < b->length ? a->length : b->length;
    int order = shorter ? memcmp(a->bytes, b->bytes, shorter) : 0;
    return order ? order : ORDER(a->length, b->length);
}

/* A C function without upvalues is no object of Lua's making. */
static bool is_built_in(lua_State *lua, int index) {
    if (!lua_iscfunction(lua, index) || !lua_getupvalue(lua, index, 1))
        return lua_iscfunction(lua, index);
    lua_pop(lua, 1);
    return false;
}

static Key key_at(lua_State *lua, int index) {
    Key key = {.type = lua_type(lua, index)};
    if (key.type == LUA_TSTRING) {
        key.bytes = lua_tolstring(lua, index, &key.length);
    } else if (key.type == LUA_TNUMBER) {
        /* Many integers round to one float, and the largest of them to the float 2^63. */
        int is_whole;
        key.number = lua_tonumber(lua, index);
        key.integer = lua_tointegerx(lua, index, &is_whole);
        if (!is_whole && key.number > 0)
            key = (Key){key.type, key.number, LUA_MAXINTEGER, "+", 1, 0};
    } else if (key.type == LUA_TBOOLEAN) {
        key.integer = lua_toboolean(lua, index);
    } else if (key.type == LUA_TUSERDATA) {
        key.bytes = lua_touserdata(lua, index);
        key.length = (size_t)lua_rawlen(lua, index);
    } else if (key.type == LUA_TLIGHTUSERDATA || is_built_in(lua, index)) {
        key.integer = (lua_Integer)(uintptr_t)lua_topointer(lua, index);
    } else {
        key.number = 1; /* after the built-in functions */
        key.integer =
            sandbox_serial(key.type == LUA_TTHREAD ? lua_getextraspace(lua_tothread(lua, index))
                                                   : lua_topointer(lua, index));
    }
    return key;
}

/* Counts the keys of the table at index 1, and tells whether Lua visits them as 1, 2, 3, ... */
static size_t count_keys(lua_State *lua, bool *is_list) {
    lua_Integer count = 0;
    *is_list = true;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        count++;
        *is_list = *is_list && lua_isinteger(lua, -2) && lua_tointeger(lua, -2) == count;
    }
    return (size_t)count;
}

/* Pushes a Walk over the table at index 1, which has `count` keys at most. */
static Walk *push_walk(lua_State *lua, size_t count) {
    bool fits = count < (SIZE_MAX - sizeof(Walk)) / sizeof(Key); /* or else Lua refuses */
    Walk *walk = lua_newuserdatauv(lua, fits ? sizeof *walk + count * sizeof(Key) : SIZE_MAX, 1);
    walk->count = walk->done = 0;
    lua_createtable(lua, count < INT_MAX ? (int)count : 0, 0);
    for (lua_pushnil(lua); lua_next(lua, 1); walk->count++) {
        Key *key = &walk->keys[walk->count];
        lua_copy(lua, -2, -1);
        *key = key_at(lua, -1);
        key->place = (lua_Integer)walk->count + 1;
        lua_rawseti(lua, -3, key->place);
    }
    lua_setiuservalue(lua, -2, 1);
    qsort(walk->keys, walk->count, sizeof(Key), compare_keys);
    return walk;
}

/* Pushes the next key that still has a value, and that value, or else nil. */
static int push_entry(lua_State *lua, int table, int walk_index) {
    Walk *walk = lua_touserdata(lua, walk_index);
    lua_getiuservalue(lua, walk_index, 1);
    while (walk->done < walk->count) {
        lua_rawgeti(lua, -1, walk->keys[walk->done++].place);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL)
            return 2;
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    return 1;
}

/* Returns the entry with the least key. That needs no list, so a test for emptiness makes none. */
static int push_first_entry(lua_State *lua) {
    Key least = {0};
    lua_settop(lua, 2);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        Key key = key_at(lua, -2);
        if (lua_isnil(lua, 2) || compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(lua, -2, 2);
        }
    }
    if (lua_isnil(lua, 2))
        return 1;
    lua_pushvalue(lua, 2);
    lua_rawget(lua, 1);
    return 2;
}

/* Pops a Walk or nil, as what `next` remembers of the table at index 1. */
static void remember(lua_State *lua) {
    lua_pushvalue(lua, 1);
    lua_insert(lua, -2);
    lua_rawset(lua, lua_upvalueindex(1));
}

/* Upvalue: the Walk of each table that is being traversed, in a table with weak keys. */
static int next_in_order(lua_State *lua) {
    enum { KEY = 2, WALK = 3 };
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, KEY);
    lua_pushvalue(lua, 1);
    lua_rawget(lua, lua_upvalueindex(1));
    Walk *walk = lua_touserdata(lua, WALK);
    if (lua_isnil(lua, KEY)) {
        if (walk) {
            lua_pushnil(lua);
            remember(lua);
        }
        return push_first_entry(lua);
    }
    Key after = key_at(lua, KEY);
    if (!walk || compare_keys(&after, &walk->keys[walk->done - 1]) != 0) {
        bool is_list;
        walk = push_walk(lua, count_keys(lua, &is_list));
        while (walk->done < walk->count && compare_keys(&walk->keys[walk->done], &after) <= 0)
            walk->done++;
        lua_copy(lua, -1, WALK);
        remember(lua);
    }
    int results = push_entry(lua, 1, WALK);
    if (results == 1) {
        lua_pushnil(lua);
        remember(lua);
    }
    return results;
}

/* Upvalues: the table, and its Walk. */
static int step_walk(lua_State *lua) {
    return push_entry(lua, lua_upvalueindex(1), lua_upvalueindex(2));
}

static int finish_pairs(lua_State *lua, int status, lua_KContext context) {
    (void)lua, (void)status, (void)context;
    return 3;
}

/* Upvalue: Lua's own `next`, which serves a plain list, and refuses what is no table. */
static int pairs_in_order(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_callk(lua, 1, 3, 0, finish_pairs);
        return 3;
    }
    bool is_list = true;
    size_t count = lua_istable(lua, 1) ? count_keys(lua, &is_list) : 0;
    if (is_list) {
        lua_pushvalue(lua, lua_upvalueindex(1));
    } else {
        lua_pushvalue(lua, 1);
        push_walk(lua, count);
        lua_pushcclosure(lua, step_walk, 2);
    }
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

void sandbox_order_keys(lua_State *lua) {
    lua_getfield(lua, -1, "next");
    lua_pushcclosure(lua, pairs_in_order, 1);
    lua_setfield(lua, -2, "pairs");
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_pushcclosure(lua, next_in_order, 1);
    lua_setfield(lua, -2, "next");
}
