#include "rules/compiled/runtime.h"

#include <math.h>

enum { FIRST_CHUNK = 16 << 10, MOST_FOR_A_CALL = 64 << 20, STEPS_PER_POLL = 1 << 12 };

static bool refuel(Run *run) {
    const Runtime *self = runtime_of(run);
    run->fuel = STEPS_PER_POLL;
    return !context_is_stopped(self->rules->rules.context) && !atomic_load(self->is_distrusted);
}

static bool logarithm(__attribute__((unused)) Run *run, Many arguments, Any *out) {
    Any number = nth(arguments, 0), base = nth(arguments, 1);
    double x = real_of(number), b = real_of(base);
    *out = any_float(base.kind == KIND_NIL ? log(x)
                     : b == 2              ? log2(x)
                     : b == 10             ? log10(x)
                                           : log(x) / log(b));
    return is_number(number) && (is_number(base) || base.kind == KIND_NIL);
}

void runtime_init(Runtime *self, LuaRules *rules, const atomic_bool *is_distrusted) {
    /* The C compiler would work out `pow` of constants more exactly than Lua does at run time. */
    static const Helpers helpers = {.refuel = refuel,
                                    .add = records_add,
                                    .read_items = records_read_items,
                                    .join = runtime_join,
                                    .make_table = table_make,
                                    .get = table_get,
                                    .set = table_set,
                                    .power = pow,
                                    .remainder = fmod,
                                    .from = records_from,
                                    .insert = list_insert,
                                    .remove = list_remove,
                                    .move = list_move,
                                    .sort = list_sort,
                                    .pack = list_pack,
                                    .type = string_of_type,
                                    .log = logarithm,
                                    .concatenate = string_concatenate,
                                    .concat = string_concat,
                                    .sub = string_sub,
                                    .collate = string_collate,
                                    .check_concat = string_check_concat,
                                    .check_format = string_check_format,
                                    .gather = sets_gather,
                                    .label = sets_label,
                                    .vertices = sets_vertices,
                                    .components = sets_components,
                                    .split = sets_split,
                                    .sorted = list_sorted,
                                    .unpack = list_unpack,
                                    .keys = table_keys,
                                    .next = list_next,
                                    .byte = string_byte,
                                    .ask_lua = runtime_ask_lua};
    *self = (Runtime){.run.host = helpers, .rules = rules, .is_distrusted = is_distrusted};
}

void runtime_clear(Runtime *self) {
    Context *context = self->rules->rules.context;
    for (Chunk *chunk; (chunk = self->chunks); memory_free(context, chunk))
        self->chunks = chunk->next;
    int_list_free(context, &self->constants);
    self->top = (Mark){0};
    self->held = self->graph_fields = 0;
    self->uses_sets = self->holds_graph = false;
    self->most_held = memory_available(context) / 4;
}

void runtime_free(Runtime *self) {
    runtime_clear(self);
    int_list_free(self->rules->rules.context, &self->position);
}

zm_status runtime_keep(Runtime *self) {
    Rules *rules = &self->rules->rules;
    size_t spare = memory_available(rules->context) / 8;
    self->kept = self->before_graph = self->top;
    if (rules_graph_is_setting(rules) && !sets_follow_graph(self))
        return ZM_LIMIT;
    self->most_held = self->held + (spare < MOST_FOR_A_CALL ? spare : MOST_FOR_A_CALL);
    self->run.constants = self->constants.at;
    self->run.is_scored = rules->scored;
    TRY(int_list_reserve(rules->context, &self->position, SHORT_RECORD));
    self->run.position = self->position.at;
    return ZM_OK;
}

void *runtime_allocate_more(Runtime *self, size_t size) {
    Chunk **link = self->top.chunk ? &self->top.chunk->next : &self->chunks;
    while (*link && size > (size_t)((*link)->end - (char *)(*link)->bytes))
        link = &(*link)->next;
    if (!*link) {
        size_t room = size + FIRST_CHUNK + self->held / 4;
        if (self->held + room > self->most_held ||
            !(*link = memory_new(self->rules->rules.context, 1, sizeof(Chunk) + room)))
            return NULL;
        (*link)->end = (char *)(*link)->bytes + room;
        self->held += room;
    }
    self->top = (Mark){*link, (char *)(*link)->bytes + size};
    return (*link)->bytes;
}

bool runtime_join(Run *run, Many head, Many tail, Many *out) {
    int64_t count = head.count + tail.count;
    Any *values = count <= LONGEST_MANY ? runtime_allocate(run, count, sizeof(Any)) : NULL;
    for (int64_t i = 0; values && i < count; i++)
        values[i] = i < head.count ? head.at[i] : tail.at[i - head.count];
    *out = (Many){values, count};
    return values;
}

bool runtime_copy_value(Run *run, const Value *value, Any *out) {
    if (value_is_graph(value))
        return sets_copy_graph(run, value, out);
    if (value->kind == VALUE_TEXT)
        return string_make(run, value->text, strlen(value->text), out);
    if (value->kind != VALUE_LIST) {
        *out = any_integer(value_int64(value));
        return true;
    }
    bool is_whole = op_table(run, (Many){0}, (Many){0}, out);
    for (size_t i = 0; is_whole && i < value->count; i++) {
        Any item;
        is_whole = runtime_copy_value(run, &value->items[i], &item) &&
                   op_set(run, *out, any_integer((int64_t)i + 1), item);
    }
    return is_whole;
}

/* The stack holds the Run and its Many, which the results replace. */
static int call_builtin(lua_State *lua) {
    Run *run = lua_touserdata(lua, 1);
    Many *values = lua_touserdata(lua, 2);
    lua_settop(lua, 0);
    luaL_checkstack(lua, (int)values->count + 2, NULL);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, runtime_of(run)->rules->builtins);
    lua_rawgeti(lua, 1, run->asked);
    for (const Any *value = values->at; value < values->at + values->count; value++)
        if (value->kind == KIND_INTEGER)
            lua_pushinteger(lua, value->bits);
        else if (value->kind == KIND_FLOAT)
            lua_pushnumber(lua, float_of(*value));
        else if (value->kind == KIND_TEXT)
            lua_pushlstring(lua, bytes_of(*value)->at, (size_t)bytes_of(*value)->length);
        else if (value->kind == KIND_BOOLEAN)
            lua_pushboolean(lua, (int)value->bits);
        else if (value->kind == KIND_NIL)
            lua_pushnil(lua);
        else
            return lua_error(lua);
    lua_call(lua, (int)values->count, LUA_MULTRET);
    int count = lua_gettop(lua) - 1;
    Any *results = runtime_allocate(run, count, sizeof(Any));
    for (int i = 0; i < count; i++)
        if (!results || !runtime_copy_scalar(run, lua, i + 2, &results[i]))
            return lua_error(lua);
    *values = (Many){results, count};
    return 0;
}

bool runtime_ask_lua(Run *run, Many arguments, Many *out) {
    lua_State *lua = runtime_of(run)->rules->lua;
    *out = arguments;
    lua_pushcfunction(lua, call_builtin);
    lua_pushlightuserdata(lua, run);
    lua_pushlightuserdata(lua, out);
    if (lua_pcall(lua, 2, 0, 0) == LUA_OK)
        return out->count <= LONGEST_MANY;
    lua_pop(lua, 1);
    return false;
}

bool runtime_copy_scalar(Run *run, lua_State *lua, int index, Any *out) {
    size_t length;
    switch (lua_type(lua, index)) {
    case LUA_TNIL:
        *out = any_nil();
        return true;
    case LUA_TBOOLEAN:
        *out = any_boolean(lua_toboolean(lua, index));
        return true;
    case LUA_TNUMBER:
        *out = lua_isinteger(lua, index) ? any_integer(lua_tointeger(lua, index))
                                         : any_float(lua_tonumber(lua, index));
        return true;
    case LUA_TLIGHTUSERDATA:
        *out = (Any){lua_words_result(lua, index), KIND_RESULT};
        return true;
    case LUA_TSTRING: {
        const char *bytes = lua_tolstring(lua, index, &length);
        return string_make(run, bytes, length, out);
    }
    default:
        *out = (Any){0, KIND_FOREIGN};
        return true;
    }
}
