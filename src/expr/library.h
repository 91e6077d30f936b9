/* The functions behind an expression's operators, and exact versions of Lua's on numbers. */
#pragma once

#include "expr/boxes.h"
#include "forms/forms.h"

/* Globals for the translation to use. An Operation's number completes the name of its function;
 * the two that test equality take a third argument, true if the types may rightly differ. */
#define LIBRARY_OPERATION "zermelo_operation_"
#define LIBRARY_CONDITION "zermelo_condition" /* returns its argument, unless that is 0 */
#define LIBRARY_KEY "zermelo_key" /* the same, unless it is too close to an integer to call */
#define LIBRARY_NUMERALS "zermelo_numerals" /* a table from any numeral to its number */

/* GMP's operands live outside Lua, so that an error that unwinds Lua's stack leaks nothing. */
typedef struct Scratch {
    Real a, b;
    Forms *forms; /* once there is a game's value */
    Text text;
} Scratch;

/* For sandbox_protect, with a Scratch that outlives the state. */
int library_open(lua_State *lua);

/* The rest is for library_lists.c. A function has two upvalues: the Scratch, and a detail such as
 * its Operation. */
static inline int library_detail(lua_State *lua) {
    return (int)lua_tointeger(lua, lua_upvalueindex(2));
}

/* Pushes the result for the values at two indices, which are the same for a unary operation. */
int library_apply(lua_State *lua, Operation op, int a, int b);

/* Whether the values at two indices are equal, as `list[i] == item` would tell. */
bool library_same_item(lua_State *lua, int a, int b);

/* Its detail is a ListOperation, other than LIST_DIGITS. */
int library_list_function(lua_State *lua);
