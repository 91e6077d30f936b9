#include "expr/lua_evaluator.h"

#include "base/escape.h"
#include "base/memory.h"
#include "expr/game_values.h"
#include "expr/translate.h"

#include <stdio.h>
#include <stdlib.h>

#define CHUNK_NAME "expression"

/* The chunk stays at the bottom of Lua's stack, and the latest result above it. */
struct LuaEvaluator {
    const Tree *tree;
    Translation translation;
    Sandbox *sandbox;
    Scratch scratch;
    const Value *values;
    Value result;
};

static void add_values(Text *out, const Tree *tree, const Value *values) {
    Text value = text_new(tree->context);
    const char *without_value = NULL;
    for (size_t i = 0, count = 0; i < tree->name_count; i++) {
        if (!tree->used[i])
            continue;
        text_cut(&value, 0);
        value_write(&value, &values[i]);
        if (values[i].kind == VALUE_NONE) {
            text_add(&value, "nil");
            without_value = tree->names[i];
        }
        text_format(out, "%s%s=%s", count++ ? " " : " (at ", tree->names[i],
                    excerpt(text_string(&value), value.length).text);
    }
    if (without_value)
        text_format(out, "; to pass over such rows, start with  %s ~= nil and", without_value);
    if (out->length)
        text_add_char(out, ')');
    out->failed |= value.failed;
    text_free(&value);
}

zm_status lua_evaluator_blame(const Tree *tree, const Value *values, Place place,
                              const char *cause) {
    Text where = text_new(tree->context);
    if (values)
        add_values(&where, tree, values);
    zm_status status = text_status(&where);
    if (status == ZM_OK)
        status = fail_at(tree, place, "%.500s%s", cause, text_string(&where));
    text_free(&where);
    return status;
}

/* Turns the line in Lua's message into a place in the expression. */
static zm_status place_error(const LuaEvaluator *evaluator, const Value *values, zm_status status) {
    if (status != ZM_BAD_INPUT)
        return status;
    const Tree *tree = evaluator->tree;
    char message[MESSAGE_SIZE], *cause = message;
    memcpy(message, tree->context->error.message, sizeof message);
    Place place = tree->root->place;
    if (strncmp(message, CHUNK_NAME ":", sizeof CHUNK_NAME) == 0) {
        uint64_t line = strtoull(message + sizeof CHUNK_NAME, &cause, 10);
        cause += strspn(cause, ": ");
        if (line >= 1 && line <= evaluator->translation.line_count)
            place = evaluator->translation.lines[line - 1];
    }
    /* Lua's own loops and functions take no box, and know one only by its type's name. */
    static const char refused_box[] = "number expected, got number)";
    char *refusal = strstr(cause, refused_box);
    if (refusal)
        snprintf(refusal, sizeof message - (size_t)(refusal - message),
                 "it takes only integers of 64 bits: scale a fraction, or use tostring)");
    return lua_evaluator_blame(tree, values, place, cause);
}

static zm_status start(LuaEvaluator *evaluator) {
    const Text *lua = &evaluator->translation.lua;
    TRY(translate(evaluator->tree, &evaluator->translation));
    TRY(sandbox_new(evaluator->tree->context, &evaluator->sandbox));
    TRY(sandbox_protect(evaluator->sandbox, library_open, &evaluator->scratch));
    return place_error(evaluator, NULL,
                       sandbox_load(evaluator->sandbox, CHUNK_NAME, lua->bytes, lua->length));
}

zm_status lua_evaluator_new(const Tree *tree, LuaEvaluator **out) {
    TRY(real_try_room(tree->context));
    LuaEvaluator *evaluator = memory_new(tree->context, 1, sizeof *evaluator);
    if (!evaluator)
        return ZM_LIMIT;
    evaluator->tree = tree;
    evaluator->scratch.text = text_new(tree->context);
    real_init(&evaluator->scratch.a);
    real_init(&evaluator->scratch.b);
    zm_status status = start(evaluator);
    if (status == ZM_OK)
        *out = evaluator;
    else
        lua_evaluator_free(evaluator);
    return status;
}

void lua_evaluator_free(LuaEvaluator *evaluator) {
    if (!evaluator)
        return;
    sandbox_free(evaluator->sandbox);
    translation_free(&evaluator->translation);
    forms_release(&evaluator->scratch.forms);
    text_free(&evaluator->scratch.text);
    real_clear(&evaluator->scratch.a);
    real_clear(&evaluator->scratch.b);
    memory_free(evaluator->tree->context, evaluator);
}

static void push_value(lua_State *lua, const Value *value, Scratch *scratch) {
    switch (value->kind) {
    case VALUE_NONE:
        lua_pushnil(lua);
        break;
    case VALUE_TRUTH:
        lua_pushboolean(lua, value->number != 0);
        break;
    case VALUE_GAME:
        game_value_push(lua, scratch, value->text);
        break;
    case VALUE_TEXT:
    case VALUE_OBJECT:
        lua_pushstring(lua, value->text);
        break;
    case VALUE_INTEGER:
        if (value->number == value_int64(value)) {
            lua_pushinteger(lua, value_int64(value));
        } else {
            box_try_room(lua);
            real_set_wide(&scratch->a, value->number);
            box_push(lua, &scratch->a);
        }
        break;
    case VALUE_DIGITS:
    case VALUE_FRACTION:
        box_try_room(lua);
        real_set_fraction(&scratch->a, value->text);
        box_push(lua, &scratch->a);
        break;
    case VALUE_LIST:
        luaL_checkstack(lua, LUA_MINSTACK, NULL);
        lua_createtable(lua, value->count < INT_MAX ? (int)value->count : 0, 0);
        for (size_t i = 0; i < value->count; i++) {
            push_value(lua, &value->items[i], scratch);
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    }
}

static Value number_at_top(lua_State *lua, Real *scratch, bool allows_fractions) {
    Wide number;
    box_try_room(lua);
    box_read(lua, -1, scratch);
    if (real_to_wide(scratch, 127, &number))
        return value_integer(number);
    box_push_text(lua, scratch);
    if (allows_fractions && real_is_exact(scratch) && !real_is_integer(scratch))
        return value_spelt(VALUE_FRACTION, lua_tostring(lua, -1));
    if (!real_is_integer(scratch))
        luaL_error(lua, "the result, %s, is not %s: round it with // or math.floor",
                   lua_tostring(lua, -1),
                   allows_fractions ? "an exact fraction" : "a whole number");
    return value_digits(lua_tostring(lua, -1));
}

/* Whatever holds the result's text is left at the top. */
static Value result_at_top(lua_State *lua, Real *scratch, bool allows_fractions) {
    if (lua_isboolean(lua, -1))
        return value_truth(lua_toboolean(lua, -1));
    if (lua_isinteger(lua, -1))
        return value_integer(lua_tointeger(lua, -1));
    if (lua_type(lua, -1) == LUA_TSTRING)
        return value_text(lua_tostring(lua, -1));
    if (box_is_number(lua, -1))
        return number_at_top(lua, scratch, allows_fractions);
    if (is_game_value(lua, -1))
        return value_spelt(VALUE_GAME, luaL_tolstring(lua, -1, NULL));
    if (!lua_isnil(lua, -1))
        luaL_error(lua, "the result is %s, where a single value is wanted",
                   box_type_phrase(lua, -1));
    return value_none();
}

/* Its arguments are the LuaEvaluator and the chunk. */
static int evaluate(lua_State *lua) {
    LuaEvaluator *evaluator = lua_touserdata(lua, 1);
    const Tree *tree = evaluator->tree;
    luaL_checkstack(lua, (int)tree->name_count + LUA_MINSTACK, NULL);
    for (size_t i = 0; i < tree->name_count; i++)
        if (tree->used[i])
            push_value(lua, &evaluator->values[i], &evaluator->scratch);
    lua_call(lua, lua_gettop(lua) - 2, 1);
    evaluator->result = result_at_top(lua, &evaluator->scratch.a, tree->allows_fractions);
    return 1;
}

zm_status lua_evaluator_run(LuaEvaluator *evaluator, const Value *values, Value *out) {
    lua_State *lua = sandbox_state(evaluator->sandbox);
    evaluator->values = values;
    lua_settop(lua, 1);
    lua_pushcfunction(lua, evaluate);
    lua_pushlightuserdata(lua, evaluator);
    lua_pushvalue(lua, 1);
    TRY(place_error(evaluator, values, sandbox_call(evaluator->sandbox, 2, 1)));
    *out = evaluator->result;
    return ZM_OK;
}
