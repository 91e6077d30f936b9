/* Numbers inside Lua. One that fits is a Lua integer, and any other is a box: userdata that holds a
 * Real's limbs. Equal numbers share one box, so that they also serve as keys of tables.
 *
 * A Lua error may leave any of these functions. */
#pragma once

#include "expr/real.h"
#include "lua/sandbox.h"

#define BOX_TYPE "number"

/* Makes the metatable BOX_TYPE, and leaves it on the stack. */
void boxes_open(lua_State *lua);

bool box_is_number(lua_State *lua, int index);

/* Raises an error if real_try_room fails. */
void box_try_room(lua_State *lua);

/* Reads a number, or a string that spells one, or else raises an error. */
void box_read(lua_State *lua, int index, Real *out);
void box_push(lua_State *lua, const Real *real);

/* Pushes an integer's digits, a fraction as "7/2", or 14 digits of anything else. */
void box_push_text(lua_State *lua, const Real *real);

/* Raises the error for a fault, if it is one. */
void box_check(lua_State *lua, RealFault fault);

/* "a number", "a string", "nil" and so on. */
const char *box_type_phrase(lua_State *lua, int index);
