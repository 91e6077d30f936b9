/* Translates the functions of loaded Lua rules to C. docs/methods/compiled-lua.md has the method.
 *
 * It works on the file as it stands between two calls, when the settings are bound and its tables
 * are made. What the functions read of all that is constant in the C. So the C holds only until the
 * interpreter next runs a function of the file, which may change anything. */
#pragma once

#include "rules/compiled/runtime.h"

#define COMPILED_HEADER "zermelo_lua.h"

/* What keeps a function in the interpreter. */
typedef struct Hindrance {
    int line;         /* or 0, if nothing does */
    char reason[160]; /* completes "it ..." */
} Hindrance;

typedef struct Translation {
    /* It defines the Entry `entry_N` for each Function N that a search calls, and for `start`
     * and `regions` if it can. It has no text of the file's, not even a name. */
    Text source;
    Hindrance hindrance;                   /* if there is one, the source is of no use */
    Hindrance of_function[FUNCTION_COUNT]; /* why it lacks one of those two */
} Translation;

/* Copies the constants into a cleared runtime. With `is_generic` that goes for numbers too, so that
 * one source serves other settings. Otherwise they are written into it, and it runs faster. */
zm_status translator_run(Runtime *runtime, bool is_generic, Translation *out);

/* Notes the functions that the translator knows, from the tables of globals and of spare words,
 * before a file can replace any. Returns the reference of a table in the registry, which maps each
 * to its number and back. It may raise an error. */
int builtins_note(lua_State *lua, int globals, int spare);
