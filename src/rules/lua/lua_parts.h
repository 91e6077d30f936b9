/* What the files of the Lua front end share. */
#pragma once

#include "lua/sandbox.h"
#include "rules/compiled/values.h"
#include "rules/sets/subgraph_key.h"

enum { LONGEST_POSITION = 400000 };

typedef struct Compiled Compiled;

typedef struct LuaRules {
    Rules rules;
    Sandbox *sandbox;
    lua_State *lua;
    Compiled *compiled; /* runs compiled code in the interpreter's place, when it can */

    /* References into the registry. The constants are the globals that the file may only read. */
    int chunk, globals, constants, turn_name, watch_list, functions[FUNCTION_COUNT];
    int first_globals, first_constants; /* what those start with, as lists: name, value, ... */
    int builtins;                       /* see builtins_note */
    int lines[FUNCTION_COUNT];          /* where each function is defined */
    uint64_t calls, starts;             /* since the rules were configured */
    bool has_setup;
    bool has_regions; /* a function of that name is the solver's to call */
    int watched;      /* how many variables the watch list has */

    /* For a graph among the settings. */
    SetGraph graph;
    SubgraphKeys *keys; /* with key = subgraph */
    uint64_t *scratch;
    size_t scratch_room;

    Function running; /* or FUNCTION_COUNT, while the file itself or settings.setup runs */
    bool is_bound;    /* the globals have their settings */
    bool is_behind;   /* only compiled code has the present graph, and they have an earlier one */
    int turn;
    MoveList *out;
    int64_t largest;
    size_t batch;      /* the size of the list at which `to` drains it */
    bool stopped;      /* `moves` is being left early, by an error that is no fault */
    zm_status refusal; /* what the call then gives */
} LuaRules;

#define fail_in_function(self, function, ...)                                                      \
    fail_in_file((self)->rules.context, (self)->rules.path, (uint64_t)(self)->lines[function],     \
                 __VA_ARGS__)

static inline LuaRules *lua_rules_of(lua_State *lua) { return *sandbox_owner(lua); }

/* Puts to, plus, WIN and the like in the table at the top of the stack. */
void lua_words_define(LuaRules *self);

/* Puts there the words whose names a file may take for itself: prefer and subgraph. */
void lua_words_define_spare(LuaRules *self);

int lua_words_to(lua_State *lua);
int lua_words_plus(lua_State *lua);
int lua_words_sorted(lua_State *lua);
int lua_words_subgraph(lua_State *lua);

/* The result at this index, or RESULT_NONE if it is some other value. */
Result lua_words_result(lua_State *lua, int index);

/* Converts the value at this index. If a position cannot hold it, that is ZM_BAD_INPUT, and the
 * message is the caller's to write. */
zm_status lua_words_item(LuaRules *self, lua_State *lua, int index, int64_t *out);

/* Why a position cannot hold the value at this index: "the fraction 1.5 (// divides ...)". */
typedef struct LuaFault {
    char text[120];
} LuaFault;
LuaFault lua_words_fault(lua_State *lua, int index);

/* Replaces each table on the stack, from `first` on, by its items. If one is no plain list, it
 * leaves the stack as it was, and the fault completes "the table ...". */
bool lua_lists_spread(lua_State *lua, int first, LuaFault *fault);

/* Makes `first_globals` and `first_constants` for a new sandbox. It may raise an error. */
void lua_globals_begin(LuaRules *self);

/* Pushes a new table of globals, with strict reads and writes. It may raise an error. */
void lua_globals_push(LuaRules *self);

/* Pushes a parameter or a setting. It may raise an error. */
void lua_globals_push_value(lua_State *lua, const Value *value);

/* Makes the settings constants of the globals. It may raise an error. */
void lua_globals_bind(LuaRules *self);

/* Gives the globals the present graph, as is due before the interpreter runs if they are behind. */
zm_status lua_globals_catch_up(LuaRules *self);

/* Refuses a list among the settings that the file has changed, in a function on this line. */
zm_status lua_globals_check_settings(LuaRules *self, int line);

/* Takes the settings, and the graph among them if there is one. The globals stay as they are. */
zm_status lua_graph_take(LuaRules *self, const Value *settings);

/* Push a graph's table, and a table of its functions alone. They may raise an error. */
void lua_graph_push(lua_State *lua, const Value *value);
void lua_graph_push_functions(lua_State *lua);
extern const char *const graph_field_names[GRAPH_FIELD_COUNT];

/* As RulesOps.spell_item. */
bool lua_graph_spell_item(Rules *rules, int64_t item, Text *out);

/* Whether the table at the top of the stack still has the fields of the setting. */
bool lua_graph_is_intact(lua_State *lua);

/* Takes the layout and the answer from the global `problem`, a table at the top of the stack,
 * unless it is the file's own. It leaves values on the stack. */
zm_status lua_problem_read(LuaRules *self);

/* Calls `start`, which is on the stack with its arguments, and returns how many results it left.
 * From the second call on, it raises an error if `start` gives a lasting variable another value. */
int lua_watch_call_start(LuaRules *self, lua_State *lua);

/* A message handler, which makes an error a string that starts with its file and line. */
int lua_calls_locate(lua_State *lua);

/* If the message is of a number that was used as text, says how to declare text. */
void lua_calls_hint_at_type(const Rules *rules);

/* Puts what `start` returned before the parts that it added. */
zm_status lua_calls_put_first(Position returned, MoveList *out);

/* Sets the operations that call the file's functions. */
void lua_calls_set_ops(LuaRules *self);
