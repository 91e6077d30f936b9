#include "expr/game_values.h"

#include "forms/notation.h"

#define GAME_TYPE "game value"

static void check(lua_State *lua, zm_status status) {
    if (status != ZM_OK)
        sandbox_raise(lua, status);
}

bool is_game_value(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TUSERDATA && luaL_testudata(lua, index, GAME_TYPE);
}

static int push_form(lua_State *lua, Scratch *scratch, Form form) {
    check(lua, forms_status(scratch->forms));
    *(Form *)lua_newuserdatauv(lua, sizeof form, 0) = form;
    luaL_setmetatable(lua, GAME_TYPE);
    return 1;
}

static Form read_text(lua_State *lua, Scratch *scratch, const char *text) {
    Form form;
    if (!scratch->forms)
        check(lua, forms_new(sandbox_context(sandbox_of(lua)), &scratch->forms));
    check(lua, form_read(scratch->forms, &(Reading){.place = "in a value", .source = text}, &form));
    return form;
}

void game_value_push(lua_State *lua, Scratch *scratch, const char *text) {
    push_form(lua, scratch, read_text(lua, scratch, text));
}

static Form form_at(lua_State *lua, Scratch *scratch, int index) {
    if (is_game_value(lua, index))
        return *(const Form *)lua_touserdata(lua, index);
    if (!box_is_number(lua, index) && !lua_isstring(lua, index))
        luaL_error(lua, "this needs a game's value, such as \"1/2*\", not %s",
                   box_type_phrase(lua, index));
    return read_text(lua, scratch, luaL_tolstring(lua, index, NULL));
}

static int compare(lua_State *lua, Forms *forms, Operation op, Form a, Form b) {
    bool is_above = form_at_most(forms, b, a), is_below = form_at_most(forms, a, b);
    int64_t result = op == OP_UNEQUAL; /* for games that are confused with each other */
    check(lua, forms_status(forms));
    if (is_above || is_below)
        small_apply(op, is_above, is_below, &result);
    lua_pushboolean(lua, result != 0);
    return 1;
}

int game_value_apply(lua_State *lua, Scratch *scratch, Operation op, int a, int b) {
    Forms *forms = scratch->forms;
    if (op == OP_MULTIPLY && (lua_isinteger(lua, a) || lua_isinteger(lua, b))) {
        int times = lua_isinteger(lua, a) ? a : b;
        Form form = form_at(lua, scratch, a + b - times);
        return push_form(lua, scratch, form_times(forms, lua_tointeger(lua, times), form));
    }
    Form x = form_at(lua, scratch, a), y = form_at(lua, scratch, b);
    if (is_ordering(op) || op == OP_EQUAL || op == OP_UNEQUAL)
        return compare(lua, forms, op, x, y);
    if (op != OP_ADD && op != OP_SUBTRACT && op != OP_NEGATE)
        return luaL_error(lua, "games' values can only be compared, added, subtracted, and "
                               "multiplied by integers: use mean or a stop for a number");
    return push_form(lua, scratch,
                     (op == OP_ADD ? form_add : form_subtract)(forms, op == OP_NEGATE ? 0 : x, y));
}

static int to_string(lua_State *lua) {
    Scratch *scratch = lua_touserdata(lua, lua_upvalueindex(1));
    text_cut(&scratch->text, 0);
    check(lua, form_write(scratch->forms, form_at(lua, scratch, 1), SIZE_MAX, &scratch->text));
    lua_pushstring(lua, scratch->text.bytes);
    return 1;
}

static int concatenate(lua_State *lua) {
    luaL_tolstring(lua, 1, NULL);
    luaL_tolstring(lua, 2, NULL);
    lua_concat(lua, 2);
    return 1;
}

static int refuse_as_text(lua_State *lua) {
    return luaL_error(lua, "a game's value is no text: write tostring(value) for that");
}

void game_values_open(lua_State *lua) {
    static const luaL_Reg functions[] = {{"__tostring", to_string},
                                         {"__concat", concatenate},
                                         {"__index", refuse_as_text},
                                         {"__len", refuse_as_text},
                                         {0}};
    luaL_newmetatable(lua, GAME_TYPE);
    lua_pushvalue(lua, 1);
    luaL_setfuncs(lua, functions, 1);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
}
