/* Values that are the same in every call: literals, and what the functions read from outside. */
#include "rules/translator/parts.h"

#include <inttypes.h>

enum { DEEPEST_TABLE = 32, LONGEST_WRITTEN_LIST = 64 };

static void push_spelling(Translator *self, const Syntax *node) {
    lua_pushlstring(self->lua, self->tree.source + node->place.start,
                    (size_t)place_length(node->place));
}

/* Lua reads its own numerals and escapes. */
static void push_literal(Translator *self, const Syntax *node) {
    lua_State *lua = self->lua;
    size_t length;
    lua_pushliteral(lua, "return ");
    push_spelling(self, node);
    lua_concat(lua, 2);
    const char *text = lua_tolstring(lua, -1, &length);
    if (luaL_loadbufferx(lua, text, length, "=", "t") != LUA_OK)
        lua_error(lua);
    lua_call(lua, 0, 1);
    lua_remove(lua, -2);
}

static bool push_member(Translator *self, int holder, const Syntax *variable) {
    lua_rawgeti(self->lua, LUA_REGISTRYINDEX, holder);
    push_spelling(self, variable);
    bool is_set = lua_rawget(self->lua, -2) != LUA_TNIL;
    lua_remove(self->lua, -2);
    if (!is_set)
        lua_pop(self->lua, 1);
    return is_set;
}

/* One that is not set is no constant, since reading it is an error. */
static bool push_global(Translator *self, const Syntax *variable) {
    return push_member(self, self->rules->globals, variable) ||
           (!spells(self, variable, "turn") && push_member(self, self->rules->constants, variable));
}

bool constant_is_read_only(Translator *self, const Syntax *variable) {
    bool is_found =
        !facts_of(self, variable)->target && push_member(self, self->rules->constants, variable);
    lua_pop(self->lua, is_found);
    return is_found;
}

/* Lua makes no upvalue of a <const> whose value it can work out. */
static bool push_upvalue(Translator *self, const Syntax *name) {
    Callee callee = self->instance->callee;
    const char *spelling;
    if (scopes_look_up(self, callee.root->scope, name) != name)
        return false;
    for (int i = 1; (spelling = lua_getupvalue(self->lua, callee.slot, i)); i++) {
        if (spells(self, name, spelling))
            return true;
        lua_pop(self->lua, 1);
    }
    return false;
}

/* Of the code's own locals, only those that stand for a function or a table count. */
static bool push_variable(Translator *self, const Syntax *variable) {
    const Syntax *name = facts_of(self, variable)->target;
    if (!scopes_own_local(self, variable))
        return name ? push_upvalue(self, name) : push_global(self, variable);
    const Facts *facts = facts_of(self, name);
    if (facts->assignments || !facts->value || !constant_push(self, facts->value))
        return false;
    if (lua_isfunction(self->lua, -1) || lua_istable(self->lua, -1))
        return true;
    lua_pop(self->lua, 1);
    return false;
}

static bool is_plain_table(lua_State *lua, int index) {
    if (!lua_istable(lua, index) || !lua_getmetatable(lua, index))
        return lua_istable(lua, index);
    lua_pop(lua, 1);
    return false;
}

static bool push_field(Translator *self, const Syntax *index) {
    SyntaxKind key = index->last->kind;
    if ((key != SYNTAX_NAME && key != SYNTAX_STRING && key != SYNTAX_NUMERAL) ||
        !constant_push(self, index->first))
        return false;
    bool is_known = is_plain_table(self->lua, -1) && constant_push(self, index->last);
    if (is_known && lua_rawget(self->lua, -2) != LUA_TFUNCTION && graph_is_at(self, -2)) {
        lua_pop(self->lua, 1);
        is_known = false;
    }
    lua_remove(self->lua, is_known ? -2 : -1);
    return is_known;
}

static bool push_node(Translator *self, const Syntax *node) {
    switch (node->kind) {
    case SYNTAX_NIL:
    case SYNTAX_TRUE:
    case SYNTAX_FALSE:
    case SYNTAX_NUMERAL:
    case SYNTAX_STRING:
        push_literal(self, node);
        return true;
    case SYNTAX_NAME:
        push_spelling(self, node);
        return true;
    case SYNTAX_VARIABLE:
        return push_variable(self, node);
    case SYNTAX_INDEX:
        return push_field(self, node);
    default:
        return false;
    }
}

bool constant_push(Translator *self, const Syntax *node) {
    if (!go_deeper(self, node))
        return false;
    bool is_known = push_node(self, node);
    self->depth--;
    return is_known;
}

int constant_truth(Translator *self, const Syntax *node) {
    if (node->kind == SYNTAX_UNARY && token_is(node->sign, "not")) {
        int truth = constant_truth(self, node->first);
        return truth < 0 ? truth : !truth;
    }
    bool tests_nil = node->kind == SYNTAX_BINARY && node->last->kind == SYNTAX_NIL &&
                     (token_is(node->sign, "==") || token_is(node->sign, "~="));
    if (!constant_push(self, tests_nil ? node->first : node))
        return -1;
    int truth = tests_nil ? lua_isnil(self->lua, -1) == token_is(node->sign, "==")
                          : lua_toboolean(self->lua, -1);
    lua_pop(self->lua, 1);
    return truth;
}

static void require_memory(Translator *self, bool has_memory) {
    if (!has_memory)
        luaL_error(self->lua, "its tables need more memory");
}

/* Equal strings have one copy, with its hash, so that a field is quick to find. */
static Any copy_scalar(Translator *self, int index) {
    Run *run = &self->runtime->run;
    Any value;
    require_memory(self, runtime_copy_scalar(run, self->lua, index, &value));
    if (!is_text(value))
        return value;
    Any first = table_get(self->copies, value);
    if (is_text(first))
        return first;
    ((Bytes *)bytes_of(value))->hash = table_hash(value);
    require_memory(self, table_set(run, self->copies, value, value));
    return value;
}

static Any copy_value(Translator *self, const Syntax *node, int index, int depth);

static void copy_entry(Translator *self, const Syntax *node, Table *table, int depth) {
    Run *run = &self->runtime->run;
    Any value = copy_value(self, node, -1, depth + 1), key = copy_scalar(self, -2);
    if (key.kind > KIND_TEXT)
        refuse(self, node, "reads a table with a fraction, a table or a function as a key");
    else
        require_memory(self, table_set(run, table, key, value));
}

/* A table that is met twice has one copy. Its items come first, in order, so that they are not
 * hashed. */
static Any copy_table(Translator *self, const Syntax *node, int index, int depth) {
    lua_State *lua = self->lua;
    Run *run = &self->runtime->run;
    self->runtime->holds_graph |= graph_is_at(self, index);
    Any address = any_integer(-(int64_t)((uintptr_t)lua_topointer(lua, index) / 2));
    Any copy = table_get(self->copies, address);
    if (copy.kind != KIND_NIL)
        return copy;
    require_memory(self, op_table(run, (Many){0}, (Many){0}, &copy) &&
                             table_set(run, self->copies, address, copy));
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_Integer count = 0;
    for (; lua_pushinteger(lua, count + 1), lua_rawgeti(lua, index, count + 1) != LUA_TNIL;
         count++) {
        copy_entry(self, node, table_of(copy), depth);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 2);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1))
        if (!lua_isinteger(lua, -2) || lua_tointeger(lua, -2) < 1 || lua_tointeger(lua, -2) > count)
            copy_entry(self, node, table_of(copy), depth);
    table_share(table_of(copy));
    return copy;
}

static Any copy_value(Translator *self, const Syntax *node, int index, int depth) {
    if (depth < DEEPEST_TABLE && is_plain_table(self->lua, index))
        return copy_table(self, node, lua_absindex(self->lua, index), depth);
    Any value = copy_scalar(self, index);
    self->uses_floats |= value.kind == KIND_FLOAT;
    self->uses_text |= value.kind == KIND_TEXT && node->kind != SYNTAX_NAME &&
                       !(node->kind == SYNTAX_STRING && self->is_label);
    return value;
}

/* Whether this use of a table only reads its items, so that any copy of it will do. */
static bool is_only_read(Translator *self, const Syntax *node) {
    const Syntax *user = facts_of(self, node)->parent;
    const Builtin *builtin = builtin_called(self, user);
    return user->kind == SYNTAX_UNARY || (user->kind == SYNTAX_INDEX && user->first == node) ||
           (builtin && builtin->form == FORM_IPAIRS);
}

/* Writes a short list of integers into the C, whose compiler can then see its length and items. */
static bool emit_short_list(Translator *self, const Table *list, int to) {
    bool is_short = table_is_list(list) && list->count <= LONGEST_WRITTEN_LIST;
    for (int64_t i = 1; is_short && i <= list->count; i++)
        is_short = is_integer(list->items[i]);
    if (!is_short)
        return false;
    emit(self, "static const Any a%d[] = {{0}", to);
    for (int64_t i = 1; i <= list->count; i++)
        emit(self, ", {(int64_t)0x%" PRIx64 "u, KIND_INTEGER}", (uint64_t)list->items[i].bits);
    emit(self, "};\nstatic const Table k%d = {(Any *)a%d, %d, .is_shared = true};\n", to, to,
         (int)list->count);
    emit(self, "Any t%d = any_table((Table *)&k%d);\n", to, to);
    return true;
}

void constant_emit(Translator *self, const Syntax *node, int to) {
    Any value = copy_value(self, node, -1, 0);
    IntList *constants = &self->runtime->constants;
    if (value.kind == KIND_FOREIGN)
        refuse(self, node,
               lua_isfunction(self->lua, -1) ? "uses the function %s as a value"
               : lua_istable(self->lua, -1)  ? "uses %s, which has a metatable"
                                             : "uses the coroutine %s",
               SPELLING(self, node));
    lua_pop(self->lua, 1);
    self->outer_reads += node->kind == SYNTAX_VARIABLE || node->kind == SYNTAX_INDEX;
    if (is_table(value) && !self->is_generic && is_only_read(self, node) &&
        emit_short_list(self, table_of(value), to))
        return;
    if (value.kind == KIND_TEXT || value.kind == KIND_TABLE ||
        (self->is_generic && is_number(value) && node->kind != SYNTAX_NUMERAL)) {
        emit(self, "Any t%d = {run->constants[%zu], %d};\n", to, constants->count, (int)value.kind);
        require_memory(self, int_list_push(self->tree.context, constants, value.bits) == ZM_OK);
    } else {
        emit(self, "Any t%d = {(int64_t)0x%" PRIx64 "u, %d};\n", to, (uint64_t)value.bits,
             (int)value.kind);
    }
}
