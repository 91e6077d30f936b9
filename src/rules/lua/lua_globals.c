/* A rules file's globals. What it may only read lies in a second table, behind the first:
 *
 *     globals  --__index-->  constants (settings, turn, stuck, ...)  --__index-->  an error
 *
 * So reading a constant runs no function, and writing one reaches __newindex. The only functions
 * among the constants are spare words, which a global or a setting of the same name may hide. */
#include "base/nearest.h"
#include "rules/lua/lua_parts.h"
#include "rules/translator/translator.h"

static const char *const declarations[] = {"partisan", "scored", "stuck", "endless", NULL};

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names;
}

/* Whether the file lists the name under `declaration`, "params" or "settings". */
static bool is_declared(lua_State *lua, int globals, const char *declaration, const char *name) {
    bool found = false;
    size_t length = strlen(name);
    lua_pushstring(lua, declaration);
    bool listed = lua_rawget(lua, globals) == LUA_TTABLE;
    for (int i = 1; listed && !found; i++) {
        listed = lua_rawgeti(lua, -1, i) == LUA_TSTRING;
        const char *entry = listed ? lua_tostring(lua, -1) : "";
        found = listed && strcspn(entry, "[:") == length && strncmp(entry, name, length) == 0;
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return found;
}

static void offer_keys(lua_State *lua, int table, Nearest *nearest) {
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING)
            nearest_offer(nearest, lua_tostring(lua, -2));
}

/* Upvalue: the globals. */
static int refuse_read(lua_State *lua) {
    static const char *const outside[] = {"io",   "os",       "require", "package",        "dofile",
                                          "load", "loadfile", "debug",   "collectgarbage", NULL};
    static const char *const in_math[] = {"min", "max", "abs", "floor", "ceil", "sqrt", NULL};
    int globals = lua_upvalueindex(1);
    const char *name = luaL_tolstring(lua, 2, NULL);
    if (is_declared(lua, globals, "settings", name))
        return luaL_error(lua,
                          "the setting %s has its value only inside the functions: prepare data "
                          "from it in  function settings.setup()",
                          name);
    if (is_declared(lua, globals, "params", name))
        return luaL_error(lua,
                          "the parameter %s only chooses the start: take it as an argument, or "
                          "move it from params to settings",
                          name);
    if (strcmp(name, "turn") == 0)
        return luaL_error(lua, "turn needs  partisan = true, and is known only in the functions");
    if (is_among(name, outside))
        return luaL_error(lua, "%s is not available: rules cannot reach files, programs or code",
                          name);
    if (is_among(name, in_math))
        return luaL_error(lua, "the global '%s' is not set: did you mean math.%s?", name, name);
    Nearest nearest = nearest_to(name);
    offer_keys(lua, globals, &nearest);
    offer_keys(lua, 1, &nearest);
    if (nearest.name)
        return luaL_error(lua, "the global '%s' is not set: did you mean %s?", name, nearest.name);
    return luaL_error(lua, "the global '%s' is not set: check its spelling, or declare it local",
                      name);
}

/* Upvalue: the constants. */
static int guard_write(lua_State *lua) {
    const char *name = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    if (lua_rules_of(lua)->is_bound && is_among(name, declarations))
        return luaL_error(lua, "%s cannot change during play: set it at the top of the file", name);
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, lua_upvalueindex(1));
    if ((type != LUA_TNIL && type != LUA_TFUNCTION) || strcmp(name, "turn") == 0)
        return luaL_error(lua, "%s is read-only: copy it to a local, or keep it in the position",
                          name);
    lua_settop(lua, 3);
    lua_rawset(lua, 1);
    return 0;
}

static void set_guard(LuaRules *self, const char *event, lua_CFunction guard, int other) {
    lua_pushvalue(self->lua, other);
    lua_pushcclosure(self->lua, guard, 1);
    lua_setfield(self->lua, -2, event);
}

/* Pops a table, and returns a reference to the list of its keys and values. */
static int keep_as_list(lua_State *lua) {
    int table = lua_gettop(lua), list = table + 1;
    lua_Integer length = 0;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table); length += 2) {
        lua_rawseti(lua, list, length + 2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, list, length + 1);
    }
    lua_remove(lua, table);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

static void push_table_of(lua_State *lua, int kept_list, int room) {
    lua_createtable(lua, 0, room);
    int table = lua_gettop(lua), list = table + 1;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, kept_list);
    for (lua_Integer i = (lua_Integer)lua_rawlen(lua, list); i > 0; i -= 2) {
        lua_rawgeti(lua, list, i - 1);
        lua_rawgeti(lua, list, i);
        lua_rawset(lua, table);
    }
    lua_pop(lua, 1);
}

void lua_globals_begin(LuaRules *self) {
    lua_State *lua = self->lua;
    lua_newtable(lua);
    int globals = lua_gettop(lua);
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_rawset(lua, globals)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    lua_pop(lua, 1);
    lua_words_define(self);
    lua_newtable(lua);
    lua_words_define_spare(self);
    self->builtins = builtins_note(lua, globals, globals + 1);
    self->first_constants = keep_as_list(lua);
    self->first_globals = keep_as_list(lua);
}

void lua_globals_push(LuaRules *self) {
    enum { ROOM = 128, CONSTANTS_ROOM = 8 }; /* more than are used, so that few names collide */
    lua_State *lua = self->lua;
    self->is_bound = false;
    push_table_of(lua, self->first_globals, ROOM);
    int globals = lua_gettop(lua), constants = globals + 1;
    lua_pushvalue(lua, globals);
    lua_setfield(lua, globals, "_G");

    push_table_of(lua, self->first_constants, CONSTANTS_ROOM);
    lua_newtable(lua);
    set_guard(self, "__index", refuse_read, globals);
    lua_setmetatable(lua, constants);
    lua_createtable(lua, 0, 2);
    set_guard(self, "__newindex", guard_write, constants);
    lua_pushvalue(lua, constants);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, globals);
    lua_rawseti(lua, LUA_REGISTRYINDEX, self->constants);
}

void lua_globals_push_value(lua_State *lua, const Value *value) {
    luaL_checkstack(lua, 2, NULL);
    if (value_is_graph(value)) {
        lua_graph_push(lua, value);
    } else if (value->kind == VALUE_TEXT) {
        lua_pushstring(lua, value->text);
    } else if (value->kind == VALUE_LIST) {
        lua_createtable(lua, value->count < INT32_MAX ? (int)value->count : 0, 0);
        for (size_t i = 0; i < value->count; i++) {
            lua_globals_push_value(lua, &value->items[i]);
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (value->kind == VALUE_NONE) {
        lua_pushboolean(lua, false);
    } else {
        lua_pushinteger(lua, value_int64(value));
    }
}

/* Pops a value into the constants, which lie below it. */
static void make_constant(lua_State *lua, int globals, const char *name) {
    lua_setfield(lua, -2, name);
    lua_pushstring(lua, name);
    lua_pushnil(lua);
    lua_rawset(lua, globals);
}

void lua_globals_bind(LuaRules *self) {
    lua_State *lua = self->lua;
    const Rules *rules = &self->rules;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self->globals);
    int globals = lua_gettop(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self->constants);
    for (const char *const *name = declarations; *name; name++) {
        lua_pushstring(lua, *name);
        lua_rawget(lua, globals);
        make_constant(lua, globals, *name);
    }
    for (size_t i = 0; i < rules->setting_count; i++) {
        lua_globals_push_value(lua, &self->rules.settings[i]);
        make_constant(lua, globals, rules->inputs[rules->parameter_count + i].name);
    }
    self->turn = 0;
    if (rules->partisan) {
        lua_pushinteger(lua, 1);
        make_constant(lua, globals, "turn");
    }
    lua_settop(lua, globals - 1);
    self->is_bound = true;
    self->is_behind = false;
}

static int bind_graph(lua_State *lua) {
    LuaRules *self = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self->constants);
    lua_graph_push(lua, rules_graph(&self->rules));
    lua_setfield(lua, -2, self->rules.graph_input->name);
    self->is_behind = false;
    return 0;
}

zm_status lua_globals_catch_up(LuaRules *self) {
    return self->is_behind ? sandbox_protect(self->sandbox, bind_graph, self) : ZM_OK;
}

/* Pops a value, and tells whether it is this one. */
static bool pop_equal(lua_State *lua, const Value *value) {
    bool equal;
    if (value_is_graph(value)) {
        equal = lua_istable(lua, -1) && lua_graph_is_intact(lua);
    } else if (value->kind == VALUE_LIST) {
        luaL_checkstack(lua, 1, NULL);
        equal = lua_istable(lua, -1) && lua_rawlen(lua, -1) == value->count;
        for (size_t i = 0; equal && i < value->count; i++) {
            lua_rawgeti(lua, -1, (lua_Integer)i + 1);
            equal = pop_equal(lua, &value->items[i]);
        }
    } else {
        lua_globals_push_value(lua, value);
        equal = lua_rawequal(lua, -1, -2);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return equal;
}

typedef struct Inspection {
    LuaRules *self;
    const Input *changed;
} Inspection;

static int inspect_settings(lua_State *lua) {
    Inspection *inspection = lua_touserdata(lua, 1);
    const LuaRules *self = inspection->self;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self->constants);
    for (size_t i = 0; i < self->rules.setting_count; i++) {
        const Input *input = &self->rules.inputs[self->rules.parameter_count + i];
        lua_getfield(lua, -1, input->name);
        if (!pop_equal(lua, &self->rules.settings[i]))
            inspection->changed = input;
    }
    return 0;
}

zm_status lua_globals_check_settings(LuaRules *self, int line) {
    Inspection inspection = {self, NULL};
    TRY(lua_globals_catch_up(self));
    TRY(sandbox_protect(self->sandbox, inspect_settings, &inspection));
    if (!inspection.changed)
        return ZM_OK;
    self->rules.has_hidden_state = true;
    return fail_in_file(self->rules.context, self->rules.path, (uint64_t)line,
                        "the %s %s is read-only, and was changed: work on a copy of it",
                        inspection.changed->is_graph ? "graph" : "list", inspection.changed->name);
}
