/* Loads a Lua rules file, and reads what it declares. For new settings the file runs again, with
 * new globals, so that nothing that it worked out for the old ones survives. */
#include "rules/compiled/compiled.h"
#include "rules/lua/lua_parts.h"
#include "rules/spelling.h"

/* The stack of a function that runs under sandbox_protect. */
enum { SELF = 1, GLOBALS = 2 };

static int push_global(lua_State *lua, const char *name) {
    lua_pushstring(lua, name);
    return lua_rawget(lua, GLOBALS);
}

/* `setup` lies within `settings`, where it can take no name from a file. */
static bool push_setup(lua_State *lua) {
    if (push_global(lua, "settings") != LUA_TTABLE)
        return false;
    lua_pushliteral(lua, "setup");
    return lua_rawget(lua, -2) == LUA_TFUNCTION;
}

static zm_status read_names(LuaRules *self, const char *declaration, bool are_settings) {
    lua_State *lua = self->lua;
    bool has_setup = are_settings && push_setup(lua);
    int type = push_global(lua, declaration);
    lua_Integer count = 0, length = type == LUA_TTABLE ? (lua_Integer)lua_rawlen(lua, -1) : 0;
    for (; count < length && lua_rawgeti(lua, -1, count + 1) == LUA_TSTRING; count++) {
        size_t size;
        const char *name = lua_tolstring(lua, -1, &size);
        TRY(rules_declare(&self->rules, name, size, are_settings));
        lua_pop(lua, 1);
    }
    bool sound = type == LUA_TNIL || (type == LUA_TTABLE && count == length);
    count += has_setup;
    if (sound && type == LUA_TTABLE)
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
            sound &= count-- > 0;
    lua_settop(lua, GLOBALS);
    if (sound)
        return ZM_OK;
    return fail_in_rules(
        &self->rules, "%s must be a list of names in quotes, such as {\"n\", \"heaps[]\"}%s",
        declaration, are_settings ? ", and may have only the function setup besides" : "");
}

static zm_status read_flag(LuaRules *self, const char *name, bool *out) {
    int type = push_global(self->lua, name);
    *out = lua_toboolean(self->lua, -1);
    lua_pop(self->lua, 1);
    if (type == LUA_TNIL || type == LUA_TBOOLEAN)
        return ZM_OK;
    return fail_in_rules(&self->rules, "%s must be true or false", name);
}

static void read_result(lua_State *lua, const char *name, Result *out) {
    if (push_global(lua, name) != LUA_TNIL)
        *out = lua_words_result(lua, -1);
    lua_pop(lua, 1);
}

static zm_status read_players(LuaRules *self) {
    lua_State *lua = self->lua;
    int type = push_global(lua, "players"), list = lua_gettop(lua);
    bool is_pair = type == LUA_TTABLE && lua_rawlen(lua, list) == 2;
    for (int player = 0; player < 2 && type != LUA_TNIL; player++) {
        bool named = is_pair && lua_rawgeti(lua, list, player + 1) == LUA_TSTRING;
        TRY(rules_name_player(&self->rules, player, named ? lua_tostring(lua, -1) : NULL));
    }
    lua_settop(lua, GLOBALS);
    return ZM_OK;
}

/* A setting may hide a name of Lua's own, such as `next`, but none that means something here. */
static zm_status check_setting_names(LuaRules *self) {
    lua_State *lua = self->lua;
    const Rules *rules = &self->rules;
    for (size_t i = 0; i < rules->setting_count; i++) {
        const char *name = rules->inputs[rules->parameter_count + i].name;
        push_global(lua, name);
        lua_getglobal(lua, name);
        bool taken = !lua_rawequal(lua, -1, -2) || spelling_is_reserved(name);
        lua_pop(lua, 2);
        if (taken)
            return fail_in_rules(
                rules, "%s is a setting, and a global with another meaning: rename one", name);
    }
    return ZM_OK;
}

static bool is_defined(void *user, const char *name) {
    lua_State *lua = user;
    bool defined = push_global(lua, name) != LUA_TNIL;
    lua_getglobal(lua, name);
    defined &= !lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return defined;
}

/* C's name for it may be a slip here, but a file may keep a function that it does not use. */
static void warn_of_global_setup(LuaRules *self) {
    const Rules *rules = &self->rules;
    if (rules->setting_count && push_global(self->lua, "setup") == LUA_TFUNCTION &&
        spelling_occurs_once(rules->source, LANGUAGE_LUA, "setup"))
        context_note(rules->context,
                     "warning: %s: setup is never called: did you mean  function settings.setup()?",
                     rules->path);
    lua_settop(self->lua, GLOBALS);
}

/* A file may have its own `regions`, which it then reads, by name or through its globals. */
static bool defines_regions(const LuaRules *self) {
    const Text *source = self->rules.source;
    return push_global(self->lua, "regions") == LUA_TFUNCTION &&
           !spelling_is_read(source, "regions") && !spelling_is_read(source, "_G") &&
           !spelling_is_read(source, "_ENV");
}

static zm_status read_declarations(LuaRules *self) {
    Rules *rules = &self->rules;
    TRY(spelling_check(rules, self->rules.source, LANGUAGE_LUA, is_defined, self->lua));
    TRY(read_names(self, "params", false));
    TRY(read_names(self, "settings", true));
    TRY(check_setting_names(self));
    warn_of_global_setup(self);
    TRY(read_flag(self, "partisan", &rules->partisan));
    TRY(read_flag(self, "scored", &rules->scored));
    read_result(self->lua, "stuck", &rules->stuck);
    read_result(self->lua, "endless", &rules->endless);
    TRY(read_players(self));
    if (push_global(self->lua, "problem") == LUA_TTABLE)
        TRY(lua_problem_read(self));
    self->has_regions = defines_regions(self);
    lua_settop(self->lua, GLOBALS);
    return rules_check_declarations(rules);
}

static zm_status read_built_in_key(LuaRules *self, lua_CFunction key) {
    Rules *rules = &self->rules;
    rules->built_in_key = key == lua_words_sorted     ? KEY_SORTED
                          : key == lua_words_subgraph ? KEY_SUBGRAPH
                                                      : KEY_OF_FILE;
    if (rules->built_in_key != KEY_SUBGRAPH || self->keys)
        return ZM_OK;
    if (!rules_graph_is_setting(rules))
        return fail_in_rules(rules,
                             "key = subgraph needs a graph: add  settings = { \"G:graph\" }");
    return subgraph_keys_new(rules, &self->graph, &self->keys);
}

static zm_status read_functions(LuaRules *self) {
    lua_State *lua = self->lua;
    for (Function function = 0; function < FUNCTION_COUNT; function++) {
        const char *name = function_names[function];
        int type =
            function != FUNCTION_REGIONS || self->has_regions ? push_global(lua, name) : LUA_TNIL;
        if (type == LUA_TNIL && function == FUNCTION_MOVES)
            return fail_in_rules(&self->rules,
                                 "there is no global function moves: write one that calls to(...) "
                                 "for each move, without 'local'");
        if (type != LUA_TNIL && type != LUA_TFUNCTION)
            return fail_in_rules(&self->rules,
                                 "%s must be a function, but is a %s: rename it, or make it local",
                                 name, lua_typename(lua, type));
        if (function == FUNCTION_KEY)
            TRY(read_built_in_key(self, lua_tocfunction(lua, -1)));
        self->lines[function] = 0;
        if (type == LUA_TFUNCTION) {
            lua_Debug about;
            lua_pushvalue(lua, -1);
            lua_getinfo(lua, ">S", &about);
            self->lines[function] = about.linedefined > 0 ? about.linedefined : 1;
        } else {
            lua_pushboolean(lua, false); /* nil would free the reference's slot */
        }
        lua_rawseti(lua, LUA_REGISTRYINDEX, self->functions[function]);
        lua_settop(lua, GLOBALS);
    }
    lua_calls_set_ops(self);
    compiled_take_ops(self->compiled);
    return ZM_OK;
}

/* A file may build tables at random, and they must come out the same each time. */
static int run_file(lua_State *lua) {
    LuaRules *self = lua_touserdata(lua, SELF);
    lua_getglobal(lua, "math");
    lua_getfield(lua, -1, "randomseed");
    lua_call(lua, 0, 0);
    lua_settop(lua, SELF);
    lua_globals_push(self);
    lua_pushcfunction(lua, lua_calls_locate);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self->chunk);
    lua_pushvalue(lua, GLOBALS);
    lua_setupvalue(lua, -2, 1);
    if (lua_pcall(lua, 0, 0, GLOBALS + 1) != LUA_OK)
        lua_error(lua);
    lua_settop(lua, GLOBALS);
    zm_status status = self->rules.settings ? ZM_OK : read_declarations(self);
    if (status == ZM_OK)
        status = read_functions(self);
    lua_settop(lua, GLOBALS);
    lua_rawseti(lua, LUA_REGISTRYINDEX, self->globals);
    return status == ZM_OK ? 0 : sandbox_raise(lua, status);
}

static int new_reference(lua_State *lua) {
    lua_pushboolean(lua, false);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

/* The compiled file is at the top of the stack. */
static int make_references(lua_State *lua) {
    LuaRules *self = lua_touserdata(lua, SELF);
    self->chunk = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pushliteral(lua, "turn");
    self->turn_name = luaL_ref(lua, LUA_REGISTRYINDEX);
    self->constants = new_reference(lua);
    self->globals = new_reference(lua);
    self->watch_list = new_reference(lua);
    for (Function function = 0; function < FUNCTION_COUNT; function++)
        self->functions[function] = new_reference(lua);
    lua_globals_begin(self);
    return 0;
}

static zm_status hint_at_syntax(Context *context) {
    static const char *const hints[][2] = {
        {"near '!'", "Lua writes ~= for != and not for !"},
        {"near '&'", "Lua writes and for &&"},
        {"near '|'", "Lua writes or for ||"},
        {"syntax error near '+'", "Lua has no += or ++: write x = x + 1"},
        {"syntax error near '-'", "Lua has no -=: write x = x - 1"},
        {"near '<\\194>'", "is that a no-break space, pasted from a page? Retype it"},
        {"near '<\\226>'", "is that a curly quote or a dash, pasted from a page? Retype it"},
        {"near '//'", "a Lua comment starts with --"},
        {"near '#'", "a Lua comment starts with --"}};
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (strstr(context->error.message, hints[i][0])) {
            context_amend(context, "%.1500s (%s)", context->error.message, hints[i][1]);
            break;
        }
    return ZM_BAD_INPUT;
}

static zm_status open_sandbox(LuaRules *self) {
    Context *context = self->rules.context;
    TRY(sandbox_new(context, &self->sandbox));
    self->lua = sandbox_state(self->sandbox);
    *sandbox_owner(self->lua) = self;
    lua_pushcfunction(self->lua, make_references);
    lua_pushlightuserdata(self->lua, self);
    zm_status status = sandbox_load(self->sandbox, self->rules.path,
                                    text_string(self->rules.source), self->rules.source->length);
    TRY(status == ZM_BAD_INPUT ? hint_at_syntax(context) : status);
    return sandbox_call(self->sandbox, 2, 0);
}

/* Runs the file, in a new sandbox if there is none that can still be used. */
static zm_status load(LuaRules *self) {
    if (!self->sandbox || sandbox_has_failed(self->sandbox) || self->rules.is_stale) {
        sandbox_free(self->sandbox);
        TRY(open_sandbox(self));
    }
    return sandbox_protect(self->sandbox, run_file, self);
}

/* The solver took the functions when the file ran, and would not see new ones. */
static void refuse_new_functions(LuaRules *self) {
    lua_State *lua = self->lua;
    for (Function function = 0; function < FUNCTION_COUNT; function++) {
        if (function == FUNCTION_REGIONS && !self->has_regions)
            continue;
        bool is_set = push_global(lua, function_names[function]) != LUA_TNIL;
        lua_rawgeti(lua, LUA_REGISTRYINDEX, self->functions[function]);
        if (is_set ? !lua_rawequal(lua, -1, -2) : lua_toboolean(lua, -1))
            sandbox_raise(lua, fail_in_rules(&self->rules,
                                             "settings.setup changes %s: define it at the top of "
                                             "the file, and test the settings inside it",
                                             function_names[function]));
        lua_pop(lua, 2);
    }
}

/* Returns the line of settings.setup, or 0 if there is none. */
static int apply_settings(lua_State *lua) {
    LuaRules *self = lua_touserdata(lua, SELF);
    lua_globals_bind(self);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self->globals);
    lua_pushcfunction(lua, lua_calls_locate);
    lua_Debug about = {0};
    if ((self->has_setup = push_setup(lua))) {
        lua_pushvalue(lua, -1);
        lua_getinfo(lua, ">S", &about);
        if (lua_pcall(lua, 0, 0, GLOBALS + 1) != LUA_OK)
            lua_error(lua);
        refuse_new_functions(self);
    }
    lua_pushinteger(lua, about.linedefined);
    return 1;
}

static zm_status set_up(LuaRules *self) {
    zm_status status = sandbox_protect(self->sandbox, apply_settings, self);
    if (status == ZM_BAD_INPUT)
        lua_calls_hint_at_type(&self->rules);
    TRY(status);
    int line = (int)lua_tointeger(self->lua, -1);
    lua_pop(self->lua, 1);
    return line > 0 ? lua_globals_check_settings(self, line) : ZM_OK;
}

static zm_status configure(Rules *rules, const Value *settings) {
    LuaRules *self = (LuaRules *)rules;
    if (self->rules.settings) {
        compiled_reset(self->compiled);
        TRY(load(self));
    }
    self->calls = self->starts = 0;
    self->watched = 0;
    zm_status status = lua_graph_take(self, settings);
    if (status == ZM_OK)
        status = set_up(self);
    rules->is_stale = status != ZM_OK;
    return status;
}

/* To load the file again costs more than a small graph takes to solve. */
static zm_status change_graph(Rules *rules, const Value *settings) {
    LuaRules *self = (LuaRules *)rules;
    bool may_follow = !self->has_setup && compiled_may_follow(self->compiled);
    if (may_follow && lua_graph_take(self, settings) == ZM_OK &&
        compiled_follow_graph(self->compiled)) {
        self->is_behind = true;
        return ZM_OK;
    }
    TRY(configure(rules, settings));
    return may_follow ? compiled_attach_early(self->compiled) : ZM_OK;
}

static void close_rules(Rules *rules) {
    LuaRules *self = (LuaRules *)rules;
    compiled_free(self->compiled);
    sandbox_free(self->sandbox);
    subgraph_keys_free(self->keys);
    set_graph_free(&self->graph);
    memory_free(rules->context, self->scratch);
    memory_free(rules->context, rules);
}

static zm_status reopen(const Rules *original, Context *context, Rules **out);

static zm_status open_rules(Context *context, const char *path, const Text *source,
                            const Compiled *original, Rules **out) {
    LuaRules *self = memory_new(context, 1, sizeof *self);
    if (!self)
        return ZM_LIMIT;
    rules_init(&self->rules, context, path);
    self->rules.ops = (RulesOps){.close = close_rules,
                                 .configure = configure,
                                 .change_graph = change_graph,
                                 .reopen = reopen};
    self->rules.has_symbols = true;
    self->rules.source = source;
    self->graph.context = context;
    self->running = FUNCTION_COUNT;
    *out = &self->rules;
    TRY(compiled_new(self, original, &self->compiled));
    return load(self);
}

static zm_status reopen(const Rules *original, Context *context, Rules **out) {
    return open_rules(context, original->path, original->source,
                      ((const LuaRules *)original)->compiled, out);
}

zm_status lua_rules_open(Context *context, const char *path, const Text *source, Rules **out) {
    return open_rules(context, path, source, NULL, out);
}
