/* A Lua 5.4 state for users' code, which keeps within the context's budgets whatever it does.
 *
 * It has the libraries string, table, math, utf8 and coroutine, and the basic functions but
 * dofile, loadfile, load, collectgarbage and warn. There is no string.dump and no __gc. `print`
 * goes to context_note. Runs repeat: math.random has a fixed seed, `next` and `pairs` visit keys in
 * sorted order, and table.sort does not depend on the clock.
 *
 * Callers must leave the hook and the state's extra space alone.
 *
 * Any Lua call that allocates can fail, so it belongs under sandbox_protect or sandbox_call. After
 * ZM_LIMIT or sandbox_raise, each later call fails alike, and the sandbox is only to be freed. */
#pragma once

#include "base/context.h"

#include <lauxlib.h>
#include <lua.h>

typedef struct Sandbox Sandbox;

/* The context must outlive the sandbox. One thread uses both at a time. */
zm_status sandbox_new(Context *context, Sandbox **out);
void sandbox_free(Sandbox *sandbox);

/* Ends the threads that watch this budget's sandboxes, on forks too. Call it while none runs,
 * before the budget is changed for another question: a sandbox that has not failed then serves that
 * one too. */
void sandbox_end_question(Budget *budget);

/* Lua 5.4.4 blames an earlier line for an integer's division by 0, unless a hook is set, as it is
 * only for the first moments of a question. This keeps it set, which slows Lua. */
void sandbox_track_lines(Sandbox *sandbox, bool tracks);

bool sandbox_has_failed(const Sandbox *sandbox);

lua_State *sandbox_state(const Sandbox *sandbox);

/* The sandbox of a state, or of one of its coroutines. */
static inline Sandbox *sandbox_of(lua_State *lua) { return *(Sandbox **)lua_getextraspace(lua); }

/* Where its owner may keep a pointer, which C functions reach faster than an upvalue. */
static inline void **sandbox_owner(lua_State *lua) { return (void **)sandbox_of(lua); }

Context *sandbox_context(const Sandbox *sandbox);

/* Compiles Lua text, never bytecode, and pushes it as a function. An error in it has the file
 * `name`, which must outlive the sandbox, and its message starts "name:line:". */
zm_status sandbox_load(Sandbox *sandbox, const char *name, const char *source, size_t length);

/* As lua_pcall. A Lua error is ZM_BAD_INPUT with its text as the context's message, and a budget
 * or a cancel is ZM_LIMIT. On failure the function and its arguments are gone, and nothing is
 * pushed. It may be nested, from a C function that runs on the main state. */
zm_status sandbox_call(Sandbox *sandbox, int arguments, int results);

/* The same for a C function, which finds `data` as light userdata at index 1. Whatever it returns
 * stays on the stack. */
zm_status sandbox_protect(Sandbox *sandbox, lua_CFunction function, void *data);

/* The same verdict on the `code` from a lua_pcall of the caller's own, such as one with a message
 * handler. It pops the error, if there is one. */
zm_status sandbox_outcome(Sandbox *sandbox, int code);

/* For a C function that Lua called, as `return sandbox_raise(lua, status)`: ends the run with a
 * failure whose message is in the context already. No pcall can hold it back. */
int sandbox_raise(lua_State *lua, zm_status status);

/* For a C function that Lua called, as a quicker lua_error with no message. If it gives true, the
 * function must return at once, and the call of Lua then fails. web/libraries/lua5.4.c defines it.
 */
#if defined(__wasm__)
bool lua_fail_on_return(lua_State *lua);
#else
#define lua_fail_on_return(lua) false
#endif

/* For a long loop in a C function that Lua called: does not return if a stop is due. It costs a
 * few loads. */
void sandbox_poll(lua_State *lua);
