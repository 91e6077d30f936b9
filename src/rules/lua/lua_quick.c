/* Quick forms of the words that are called for each move. They take the usual call, and leave any
 * other to the plain forms. */
#include "rules/lua/lua_frame.h"
#include "rules/lua/lua_parts.h"

static LuaRules *quick_rules(const lua_State *lua) {
    return frame_base(lua)->closure->first_upvalue;
}

/* Adds a record if there is room, and all arguments are plain integers up to `largest`. */
ALWAYS_INLINE bool quick_record(MoveList *out, const lua_State *lua, int kind, uint64_t largest) {
    const LuaSlot *base = frame_base(lua);
    ptrdiff_t count = frame_top(lua) - base - 1;
    int64_t *record = out->next;
    if (out->limit - record <= count)
        return false;
    for (ptrdiff_t i = 1; i <= count; i++) {
        if (!slot_is_integer(&base[i]) || item_has_tag(base[i].integer) ||
            (uint64_t)base[i].integer > largest)
            return false;
        record[i] = base[i].integer;
    }
    move_list_commit(out, kind, (size_t)count);
    return true;
}

static bool is_in_move(const LuaRules *self) {
    return self->running == FUNCTION_MOVES && move_list_size(self->out);
}

static int quick_to(lua_State *lua) {
    const LuaRules *self = quick_rules(lua);
    bool done = self->running == FUNCTION_MOVES && move_list_size(self->out) < self->batch &&
                quick_record(self->out, lua, ZM_RULES_TO, UINT64_MAX);
    return done ? 0 : lua_words_to(lua);
}

static int quick_plus(lua_State *lua) {
    const LuaRules *self = quick_rules(lua);
    bool done = is_in_move(self) && quick_record(self->out, lua, ZM_RULES_PLUS, UINT64_MAX);
    return done ? 0 : lua_words_plus(lua);
}

static int quick_gain(lua_State *lua) {
    const LuaRules *self = quick_rules(lua);
    bool done = is_in_move(self) && self->rules.scored && frame_top(lua) - frame_base(lua) == 2 &&
                quick_record(self->out, lua, ZM_RULES_GAIN, UINT64_MAX);
    return done ? 0 : lua_words_gain(lua);
}

static int quick_as(lua_State *lua) {
    const LuaRules *self = quick_rules(lua);
    return is_in_move(self) && !self->out->naming ? 0 : lua_words_as(lua);
}

static int quick_prefer(lua_State *lua) {
    const LuaRules *self = quick_rules(lua);
    const LuaSlot *argument = frame_base(lua) + 1;
    MoveList *out = self->out;
    if (!is_in_move(self) || frame_top(lua) == argument || !slot_is_integer(argument) ||
        out->limit - out->next <= 1)
        return lua_words_prefer(lua);
    if (out->preferring) {
        out->next[1] = lua_words_rank((double)argument->integer);
        move_list_commit(out, ZM_RULES_PREFER, 1);
    }
    return 0;
}

static int quick_from(lua_State *lua) {
    const LuaRules *self = quick_rules(lua);
    if (self->running != FUNCTION_UNMOVES ||
        !quick_record(self->out, lua, ZM_RULES_FROM, (uint64_t)self->largest))
        return lua_words_from(lua);
    lua_pushboolean(lua, true);
    return 1;
}

/* Is called with an integer and a float. No pointer is followed before it is shown to be one. */
static int test_frame(lua_State *lua) {
    const LuaSlot *top = frame_top(lua);
    lua_pushinteger(lua, INT64_MIN + 5);
    bool sound =
        frame_top(lua) == top + 1 && slot_is_integer(top) && top->integer == INT64_MIN + 5 &&
        !slot_is_integer(top - 1) && slot_is_integer(top - 2) && frame_base(lua) == top - 3 &&
        frame_base(lua)->closure->function == test_frame && quick_rules(lua) == lua_rules_of(lua);
    lua_pushboolean(lua, sound);
    return 1;
}

void lua_quick_define(LuaRules *self) {
    static const luaL_Reg words[] = {{"to", quick_to},     {"plus", quick_plus},
                                     {"gain", quick_gain}, {"as", quick_as},
                                     {"from", quick_from}, {"prefer", quick_prefer}};
    lua_State *lua = self->lua;
    if (LUA_VERSION_NUM != 504 || sizeof(void *) != sizeof(lua_Integer))
        return;
    lua_pushlightuserdata(lua, self);
    lua_pushcclosure(lua, test_frame, 1);
    lua_pushinteger(lua, 1);
    lua_pushnumber(lua, 1);
    lua_call(lua, 2, 1);
    bool sound = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    for (size_t i = 0; sound && i < COUNT_OF(words); i++, lua_pop(lua, 1))
        if (lua_getfield(lua, -1, words[i].name) != LUA_TNIL) {
            lua_pushlightuserdata(lua, self);
            lua_pushcclosure(lua, words[i].func, 1);
            lua_setfield(lua, -3, words[i].name);
        }
}
