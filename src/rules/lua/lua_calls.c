/* Calls the functions of a Lua rules file, in the interpreter. */
#include "rules/lua/lua_parts.h"

enum { SPARE_SLOTS = 4 };

int lua_calls_locate(lua_State *lua) {
    if (lua_type(lua, 1) == LUA_TBOOLEAN && !lua_toboolean(lua, 1)) /* a stop, and no fault */
        return 1;
    lua_Debug frame;
    int level = 1;
    do {
        if (!lua_getstack(lua, level++, &frame))
            return 1;
        lua_getinfo(lua, "Sl", &frame);
    } while (frame.currentline <= 0);
    const char *text = lua_isstring(lua, 1) ? lua_tostring(lua, 1) : "error was given no message";
    size_t length = strlen(frame.short_src);
    if (strncmp(text, frame.short_src, length) != 0 || text[length] != ':')
        lua_pushfstring(lua, "%s:%d: %s", frame.short_src, frame.currentline, text);
    return 1;
}

static void set_turn(LuaRules *self, int turn) {
    if (turn == self->turn || !self->rules.partisan)
        return;
    lua_State *lua = self->lua;
    self->turn = turn;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self->constants);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self->turn_name);
    lua_pushinteger(lua, turn + 1);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

typedef struct Arguments {
    LuaRules *self;
    Position position;
    const Value *parameters; /* if not NULL, they are passed instead */
} Arguments;

/* Making a string or a table can raise an error, so it is done under the same protection as the
 * call. The stack holds the function and the Arguments. */
static int call_with_objects(lua_State *lua) {
    const Arguments *arguments = lua_touserdata(lua, 2);
    const Rules *rules = &arguments->self->rules;
    lua_settop(lua, 1);
    for (size_t i = 0; arguments->parameters && i < rules->parameter_count; i++)
        lua_globals_push_value(lua, &arguments->parameters[i]);
    if (arguments->parameters)
        return lua_watch_call_start(arguments->self, lua);
    luaL_checkstack(lua, (int)arguments->position.count, NULL);
    for (uint32_t i = 0; i < arguments->position.count; i++) {
        size_t length;
        int64_t integer;
        const char *text = rules_read_item(rules, arguments->position.items[i], &length, &integer);
        if (text)
            lua_pushlstring(lua, text, length);
        else
            lua_pushinteger(lua, integer);
    }
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

static zm_status refuse_length(LuaRules *self, uint32_t count) {
    if (count <= LONGEST_POSITION)
        TRY(sandbox_outcome(self->sandbox, LUA_OK));
    return limit_in_rules(&self->rules,
                          "a position has %u items, and Lua takes %d: make the list a setting",
                          count, LONGEST_POSITION);
}

/* Leaves the results above index `*base` + 1. The caller cuts the stack back to `*base`. */
ALWAYS_INLINE zm_status call(Function function, Arguments arguments, int *base) {
    LuaRules *self = arguments.self;
    lua_State *lua = self->lua;
    Position position = arguments.position;
    *base = lua_gettop(lua);
    if (self->is_behind)
        TRY(lua_globals_catch_up(self));
    if (position.count > LUA_MINSTACK - 2 * SPARE_SLOTS &&
        (position.count > LONGEST_POSITION ||
         !lua_checkstack(lua, (int)position.count + SPARE_SLOTS)))
        return refuse_length(self, position.count);
    bool plain = !arguments.parameters;
    for (uint32_t i = 0; i < position.count; i++)
        plain &= !item_has_tag(position.items[i]);
    set_turn(self, position.turn);
    lua_pushcfunction(lua, lua_calls_locate);
    if (!plain)
        lua_pushcfunction(lua, call_with_objects);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self->functions[function]);
    for (uint32_t i = 0; plain && i < position.count; i++)
        lua_pushinteger(lua, position.items[i]);
    if (!plain)
        lua_pushlightuserdata(lua, &arguments);
    self->running = function;
    int code = lua_pcall(lua, plain ? (int)position.count : 2, LUA_MULTRET, *base + 1);
    self->running = FUNCTION_COUNT;
    if (!self->stopped)
        return sandbox_outcome(self->sandbox, code);
    lua_settop(lua, *base + 1);
    return ZM_OK;
}

/* Lua fills missing arguments with nil, and then blames the line that uses one. */
static void hint_at_arguments(LuaRules *self, Function function, Position position) {
    Context *context = self->rules.context;
    lua_Debug about;
    lua_rawgeti(self->lua, LUA_REGISTRYINDEX, self->functions[function]);
    lua_getinfo(self->lua, ">u", &about);
    if (about.nparams > position.count && strstr(context->error.message, " nil"))
        context_amend(context, "%.1500s (the position is too short: %s takes %d, and it has %u)",
                      context->error.message, function_names[function], about.nparams,
                      position.count);
}

/* The digits of an untyped value are read as a number, which has no methods and no length. Lua
 * names the variable, and that is often the input's name too. */
void lua_calls_hint_at_type(const Rules *rules) {
    const char *message = rules->context->error.message;
    if (!strstr(message, "index a number value") && !strstr(message, "length of a number value"))
        return;
    const char *quote = strstr(message, " '");
    const Input *end = rules->inputs + rules->parameter_count + rules->setting_count, *best = NULL;
    bool is_item = strstr(message, "(field '?')");
    for (const Input *input = rules->inputs; input < end; input++) {
        size_t length = strlen(input->name);
        bool is_named =
            quote && !strncmp(quote + 2, input->name, length) && quote[2 + length] == '\'';
        if (!input->is_text && !input->is_graph &&
            (!best || is_named || (is_item && input->depth && !best->depth)))
            best = input;
    }
    if (best)
        rules_suggest_text(rules->context, best->name, best->depth);
}

static void mark_if_stale(LuaRules *self, zm_status status) {
    self->rules.is_stale |= status == ZM_BAD_INPUT || sandbox_has_failed(self->sandbox);
}

static zm_status leave(LuaRules *self, Function function, Position position, int base,
                       zm_status status) {
    lua_settop(self->lua, base);
    if (status == ZM_OK)
        return ZM_OK;
    mark_if_stale(self, status);
    status = rules_blame(&self->rules, status, function_names[function], position);
    if (status == ZM_BAD_INPUT) {
        hint_at_arguments(self, function, position);
        lua_calls_hint_at_type(&self->rules);
    }
    return status;
}

static zm_status read_position(LuaRules *self, Function function, int base);

static zm_status read_spread_position(LuaRules *self, Function function, int base) {
    LuaFault fault;
    if (lua_lists_spread(self->lua, base + 2, &fault))
        return read_position(self, function, base);
    TRY(sandbox_outcome(self->sandbox, LUA_OK));
    return fail_in_function(self, function,
                            "%s returns a table that %s: return a plain list, indexed from 1",
                            function_names[function], fault.text);
}

/* Reads a call's results into `rules.key`. */
static zm_status read_position(LuaRules *self, Function function, int base) {
    lua_State *lua = self->lua;
    IntList *items = &self->rules.key;
    int count = lua_gettop(lua) - base - 1;
    items->count = 0;
    TRY(int_list_reserve(self->rules.context, items, (size_t)count));
    for (int i = 0; i < count; i++) {
        int index = base + 2 + i;
        int64_t *item = &items->at[items->count++];
        if (lua_isinteger(lua, index) && !item_has_tag(*item = lua_tointeger(lua, index)))
            continue;
        if (lua_istable(lua, index))
            return read_spread_position(self, function, base);
        zm_status status = lua_words_item(self, lua, index, item);
        if (status == ZM_BAD_INPUT)
            return fail_in_function(
                self, function, "%s must return integers and strings, but item %d is %s",
                function_names[function], i + 1, lua_words_fault(lua, index).text);
        TRY(status);
    }
    return ZM_OK;
}

zm_status lua_calls_put_first(Position returned, MoveList *out) {
    size_t size = move_list_size(out);
    if (returned.count || !size) {
        TRY(move_list_add(out, ZM_RULES_TO, returned.items, returned.count));
        memmove(out->records + 1 + returned.count, out->records, size * sizeof(int64_t));
        out->records[0] = (int64_t)returned.count * 8;
        items_copy(out->records + 1, returned.items, returned.count);
    }
    move_list_join(out);
    return ZM_OK;
}

/* Comparing lists after each call would cost too much, so it is done ever more rarely. */
static zm_status watch_settings(LuaRules *self, Function function) {
    self->calls++;
    if (self->calls & (self->calls - 1) || !self->rules.setting_count)
        return ZM_OK;
    return lua_globals_check_settings(self, self->lines[function]);
}

static zm_status call_start(Rules *rules, const Value *parameters, MoveList *out) {
    LuaRules *self = (LuaRules *)rules;
    int base;
    self->out = out;
    self->batch = SIZE_MAX;
    zm_status status = call(FUNCTION_START, (Arguments){self, {0}, parameters}, &base);
    if (status == ZM_OK)
        status = read_position(self, FUNCTION_START, base);
    lua_settop(self->lua, base);
    if (status == ZM_OK)
        status = watch_settings(self, FUNCTION_START);
    if (status == ZM_OK)
        return lua_calls_put_first(int_list_position(&rules->key, 0), out);
    mark_if_stale(self, status);
    status = rules_blame_start(rules, status, parameters);
    if (status == ZM_BAD_INPUT)
        lua_calls_hint_at_type(rules);
    return status;
}

static zm_status refuse_return(LuaRules *self, Function function, int index) {
    if (function == FUNCTION_REGIONS)
        return fail_in_function(
            self, function,
            "regions returns a %s, but must name the parts with to(...) and plus(...): "
            "if it is not meant for the solver, rename it",
            luaL_typename(self->lua, index));
    if (lua_words_result(self->lua, index))
        return fail_in_function(self, function,
                                "%s returns a result: return it from a function named over",
                                function_names[function]);
    return fail_in_function(self, function, "%s returns a %s, but must call %s(...) for each move",
                            function_names[function], luaL_typename(self->lua, index),
                            function == FUNCTION_MOVES ? "to" : "from");
}

ALWAYS_INLINE zm_status call_listing(LuaRules *self, Function function, Position position) {
    int base;
    zm_status status = call(function, (Arguments){self, position, NULL}, &base);
    bool stopped = self->stopped;
    if (stopped) {
        status = self->refusal;
        self->stopped = false;
        self->refusal = ZM_OK;
    }
    if (status == ZM_OK && lua_toboolean(self->lua, base + 2))
        status = refuse_return(self, function, base + 2);
    if (status == ZM_OK && !stopped)
        status = watch_settings(self, function);
    return leave(self, function, position, base, status);
}

static zm_status call_moves(Rules *rules, Position position, MoveList *out) {
    LuaRules *self = (LuaRules *)rules;
    self->out = out;
    self->batch = move_list_first_batch(out, FIRST_BATCH);
    return call_listing(self, FUNCTION_MOVES, position);
}

static zm_status call_regions(Rules *rules, Position position, MoveList *out) {
    LuaRules *self = (LuaRules *)rules;
    self->out = out;
    self->batch = SIZE_MAX;
    return call_listing(self, FUNCTION_REGIONS, position);
}

static zm_status call_unmoves(Rules *rules, Position position, int64_t largest, MoveList *out) {
    LuaRules *self = (LuaRules *)rules;
    self->out = out;
    self->largest = largest;
    return call_listing(self, FUNCTION_UNMOVES, position);
}

static zm_status read_result(LuaRules *self, int index, Result *out) {
    *out = lua_words_result(self->lua, index);
    if (!*out)
        return fail_in_function(
            self, FUNCTION_OVER,
            "over returns a %s, but must return nil, WIN, LOSS, DRAW or wins(player)",
            luaL_typename(self->lua, index));
    if (*out > RESULT_DRAW && !self->rules.partisan)
        return fail_in_function(self, FUNCTION_OVER,
                                "over returns wins(%d), which needs  partisan = true",
                                (int)*out - RESULT_DRAW);
    return ZM_OK;
}

static zm_status call_over(Rules *rules, Position position, Result *out) {
    LuaRules *self = (LuaRules *)rules;
    int base;
    zm_status status = call(FUNCTION_OVER, (Arguments){self, position, NULL}, &base);
    *out = RESULT_NONE;
    if (status == ZM_OK && lua_toboolean(self->lua, base + 2))
        status = read_result(self, base + 2, out);
    return leave(self, FUNCTION_OVER, position, base, status);
}

static zm_status call_key(Rules *rules, Position *position) {
    LuaRules *self = (LuaRules *)rules;
    int base;
    zm_status status = call(FUNCTION_KEY, (Arguments){self, *position, NULL}, &base);
    if (status == ZM_OK && position->count && lua_gettop(self->lua) == base + 1)
        status = fail_in_function(self, FUNCTION_KEY, "key returns nothing: end it with a return");
    if (status == ZM_OK)
        status = read_position(self, FUNCTION_KEY, base);
    status = leave(self, FUNCTION_KEY, *position, base, status);
    *position = int_list_position(&rules->key, position->turn);
    return status;
}

/* Symbols sort in another order than their strings, which serves a key as well. */
static zm_status sort_key(Rules *rules, Position *position) {
    rules->key.count = 0;
    TRY(int_list_add(rules->context, &rules->key, position->items, position->count));
    items_sort(rules->key.at, position->count);
    position->items = rules->key.at;
    return ZM_OK;
}

static zm_status key_by_subgraph(Rules *rules, Position *position) {
    return subgraph_key(((LuaRules *)rules)->keys, position);
}

static zm_status call_show(Rules *rules, Position position, Text *out) {
    LuaRules *self = (LuaRules *)rules;
    lua_State *lua = self->lua;
    int base;
    zm_status status = call(FUNCTION_SHOW, (Arguments){self, position, NULL}, &base);
    if (status == ZM_OK && lua_type(lua, base + 2) == LUA_TSTRING)
        text_add(out, lua_tostring(lua, base + 2));
    else if (status == ZM_OK && lua_isinteger(lua, base + 2))
        text_add_number(out, lua_tointeger(lua, base + 2));
    else if (status == ZM_OK)
        status = fail_in_function(self, FUNCTION_SHOW, "show returns %s, but must return a string",
                                  luaL_typename(lua, base + 2));
    return leave(self, FUNCTION_SHOW, position, base, status);
}

void lua_calls_set_ops(LuaRules *self) {
    RulesOps *ops = &self->rules.ops;
    const int *lines = self->lines;
    ops->start = lines[FUNCTION_START] ? call_start : NULL;
    ops->moves = call_moves;
    ops->regions = lines[FUNCTION_REGIONS] ? call_regions : NULL;
    ops->over = lines[FUNCTION_OVER] ? call_over : NULL;
    ops->key = self->rules.built_in_key == KEY_SORTED     ? sort_key
               : self->rules.built_in_key == KEY_SUBGRAPH ? key_by_subgraph
               : lines[FUNCTION_KEY]                      ? call_key
                                                          : NULL;
    ops->unmoves = lines[FUNCTION_UNMOVES] ? call_unmoves : NULL;
    ops->spell_item = rules_graph_is_setting(&self->rules) ? lua_graph_spell_item : NULL;
    ops->show = lines[FUNCTION_SHOW] ? call_show : NULL;
}
