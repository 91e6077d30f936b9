/* Canonical forms inside Lua, as userdata. Beside one, a string or a number stands for the value
 * that it spells. A Lua error may leave any of these functions. */
#pragma once

#include "expr/library.h"

/* Makes the metatable. The Scratch is at the bottom of the stack. */
void game_values_open(lua_State *lua);

bool is_game_value(lua_State *lua, int index);
void game_value_push(lua_State *lua, Scratch *scratch, const char *text);

/* Pushes the result for the values at two indices, which are the same for a unary operation. */
int game_value_apply(lua_State *lua, Scratch *scratch, Operation op, int a, int b);
