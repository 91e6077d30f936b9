/* The functions of lists.h for items of any kind. Text is taken apart into a table of characters,
 * and put together again. Each starts with its arguments on the stack, and ends with its result. */
#include "expr/library.h"
#include "expr/lists.h"
#include "expr/primes.h"

enum { LIST = 1, ITEM = 2, RESULT = 5 /* above all the arguments */ };

static int refuse(lua_State *lua) {
    const ListFunction *function = &list_functions[library_detail(lua)];
    return luaL_error(lua, "%s takes %s", function->name, function->takes);
}

static lua_Integer length_of(lua_State *lua, int list) {
    return (lua_Integer)lua_rawlen(lua, list);
}

static void push_item(lua_State *lua, int list, lua_Integer place) {
    sandbox_poll(lua);
    lua_rawgeti(lua, list, place);
}

static void append(lua_State *lua) { lua_rawseti(lua, RESULT, length_of(lua, RESULT) + 1); }

static lua_Integer integer_at(lua_State *lua, int index, lua_Integer otherwise, bool is_given) {
    if (is_given && !lua_isinteger(lua, index))
        refuse(lua);
    return is_given ? lua_tointeger(lua, index) : otherwise;
}

static bool item_is(lua_State *lua, lua_Integer place, int other) {
    push_item(lua, LIST, place);
    bool is_same = library_same_item(lua, lua_gettop(lua), other);
    lua_pop(lua, 1);
    return is_same;
}

static void split_text(lua_State *lua) {
    size_t length;
    const char *text = lua_tolstring(lua, LIST, &length);
    lua_newtable(lua);
    for (size_t i = 0; i < length; i++) {
        sandbox_poll(lua);
        lua_pushlstring(lua, text + i, 1);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_replace(lua, LIST);
}

static void call_table_function(lua_State *lua, const char *name, int results) {
    lua_getglobal(lua, "table");
    lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
    lua_pushvalue(lua, RESULT);
    lua_call(lua, 1, results);
}

/* Makes the result so far the list for a next step. */
static void start_again(lua_State *lua) {
    lua_settop(lua, RESULT);
    lua_replace(lua, LIST);
    lua_newtable(lua);
}

static void copy(lua_State *lua, Wide place, Wide last, Wide step) {
    for (; step > 0 ? place <= last : place >= last; place += step) {
        push_item(lua, LIST, (lua_Integer)place);
        append(lua);
    }
}

static void sort(lua_State *lua) {
    copy(lua, 1, length_of(lua, LIST), 1);
    call_table_function(lua, "sort", 0);
}

/* For each run of equal items, adds its length or else its item. */
static void add_runs(lua_State *lua, bool only_of_item, bool as_lengths) {
    lua_Integer count = length_of(lua, LIST);
    for (lua_Integer start = 1, end; start <= count; start = end) {
        push_item(lua, LIST, start);
        for (end = start + 1; end <= count && item_is(lua, end, RESULT + 1);)
            end++;
        if (as_lengths)
            lua_pushinteger(lua, end - start);
        if (!only_of_item || item_is(lua, start, ITEM))
            append(lua);
        lua_settop(lua, RESULT);
    }
}

static void slice(lua_State *lua, int arguments) {
    Stretch stretch = slice_stretch((size_t)lua_rawlen(lua, LIST), integer_at(lua, 2, 1, true),
                                    integer_at(lua, 3, -1, arguments > 2));
    lua_Integer step = integer_at(lua, 4, 1, arguments > 3);
    if (step < 1)
        refuse(lua);
    copy(lua, stretch.first, stretch.last, step);
}

static void gaps(lua_State *lua) {
    lua_pushinteger(lua, 0);
    for (lua_Integer place = 1; place <= length_of(lua, LIST); place++) {
        push_item(lua, LIST, place);
        library_apply(lua, OP_SUBTRACT, RESULT + 2, RESULT + 1);
        append(lua);
        lua_replace(lua, RESULT + 1);
    }
    lua_settop(lua, RESULT);
}

static void factors(lua_State *lua) {
    int64_t primes[MOST_PRIME_FACTORS];
    lua_Integer number = integer_at(lua, 1, 0, true);
    if (number < 1)
        refuse(lua);
    for (size_t i = 0, count = small_factors(number, primes); i < count; i++) {
        lua_pushinteger(lua, primes[i]);
        append(lua);
    }
}

static void degrees(lua_State *lua) {
    for (lua_Integer place = 1; place <= length_of(lua, LIST); place++) {
        push_item(lua, LIST, place);
        if (!lua_istable(lua, -1) || length_of(lua, -1) < 2)
            refuse(lua);
        for (int end = 1; end <= 2; end++) {
            push_item(lua, RESULT + 1, end);
            append(lua);
        }
        lua_pop(lua, 1);
    }
    call_table_function(lua, "sort", 0);
    start_again(lua);
    add_runs(lua, false, true);
}

static void map(lua_State *lua) {
    if (!lua_isfunction(lua, 2))
        refuse(lua);
    for (lua_Integer place = 1, count = length_of(lua, LIST); place <= count; place++) {
        lua_pushvalue(lua, 2);
        push_item(lua, LIST, place);
        lua_call(lua, 1, 1);
        if (lua_isnil(lua, -1))
            refuse(lua);
        append(lua);
    }
}

static void count(lua_State *lua, bool only_leading) {
    lua_Integer found = 0;
    for (lua_Integer place = 1; place <= length_of(lua, LIST); place++)
        if (item_is(lua, place, ITEM))
            found++;
        else if (only_leading)
            break;
    lua_pushinteger(lua, found);
}

static void find(lua_State *lua) {
    lua_Integer place = 1;
    while (place <= length_of(lua, LIST) && !item_is(lua, place, ITEM))
        place++;
    lua_pushinteger(lua, place <= length_of(lua, LIST) ? place : 0);
}

static void inversions(lua_State *lua) {
    lua_Integer found = 0;
    for (lua_Integer later = 1; later <= length_of(lua, LIST); later++)
        for (lua_Integer place = 1; place < later; place++) {
            push_item(lua, LIST, later);
            push_item(lua, LIST, place);
            found += lua_compare(lua, -2, -1, LUA_OPLT);
            lua_pop(lua, 2);
        }
    lua_pushinteger(lua, found);
}

static void mex(lua_State *lua) {
    for (lua_Integer place = 1; place <= length_of(lua, LIST); place++) {
        push_item(lua, LIST, place);
        if (!box_is_number(lua, -1))
            refuse(lua);
        lua_pushboolean(lua, true);
        lua_rawset(lua, RESULT);
    }
    lua_Integer least = 0;
    for (; lua_rawgeti(lua, RESULT, least) != LUA_TNIL; lua_pop(lua, 1))
        least++;
    lua_pushinteger(lua, least);
}

static bool suits(lua_State *lua, ListOperation op) {
    int arguments = lua_gettop(lua);
    if (arguments < list_functions[op].least || arguments > list_functions[op].most)
        return false;
    bool has_item = seeks_item(op) && arguments >= ITEM;
    if (lua_type(lua, LIST) != LUA_TSTRING)
        return op == LIST_FACTORS ||
               (lua_istable(lua, LIST) && !(has_item && lua_isnil(lua, ITEM)));
    if (has_item)
        return lua_type(lua, ITEM) == LUA_TSTRING && lua_rawlen(lua, ITEM) == 1;
    return op != LIST_GAPS && op != LIST_FACTORS && op != LIST_DEGREES && op != LIST_MEX;
}

int library_list_function(lua_State *lua) {
    ListOperation op = (ListOperation)library_detail(lua);
    int arguments = lua_gettop(lua);
    bool is_text = lua_type(lua, LIST) == LUA_TSTRING;
    if (!suits(lua, op))
        return refuse(lua);
    if (is_text)
        split_text(lua);
    lua_settop(lua, RESULT - 1);
    lua_newtable(lua);
    /* clang-format off */
    switch (op) {
    case LIST_SORTED:  sort(lua); break;
    case LIST_UNIQUE:  sort(lua); start_again(lua); add_runs(lua, false, false); break;
    case LIST_REVERSE: copy(lua, length_of(lua, LIST), 1, -1); break;
    case LIST_SLICE:   slice(lua, arguments); break;
    case LIST_GAPS:    gaps(lua); break;
    case LIST_RUNS:    add_runs(lua, arguments >= ITEM, true); break;
    case LIST_FACTORS: factors(lua); break;
    case LIST_DEGREES: degrees(lua); break;
    case LIST_MAP:     map(lua); break;
    case LIST_FIND:    find(lua); break;
    case LIST_INVERSIONS: inversions(lua); break;
    case LIST_MEX:     mex(lua); break;
    default:           count(lua, op == LIST_LEADING);
    }
    /* clang-format on */
    if (is_text && op <= LIST_SLICE)
        call_table_function(lua, "concat", 1);
    return 1;
}
