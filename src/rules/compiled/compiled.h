/* Runs the functions of Lua rules as native code whenever that is to be had, and in the interpreter
 * otherwise. No caller can tell which, but by the clock. */
#pragma once

#include "rules/lua/lua_parts.h"

/* A clone shares its code with the `original`, which is otherwise NULL. If it sets `*out`, free
 * that whatever the status. */
zm_status compiled_new(LuaRules *rules, const Compiled *original, Compiled **out);
void compiled_free(Compiled *self);

/* Puts itself in front of the interpreter's operations, which the rules must have just been given.
 */
void compiled_take_ops(Compiled *self);

/* Comes before the file is loaded again. */
void compiled_reset(Compiled *self);

/* Whether compiled code is running that does not depend on which graph it has. */
bool compiled_may_follow(const Compiled *self);

/* Seeks code before any function of the file has run. Compiled code changes nothing that lasts, so
 * for as long as that code runs, the file is as it was loaded. */
zm_status compiled_attach_early(Compiled *self);

/* Lets such code go on with the rules' new graph, if it can. If not, load the file again. */
bool compiled_follow_graph(Compiled *self);
