/* The words that a Lua rules file may use: to, plus, WIN and the rest. */
#include "rules/lua/lua_parts.h"

#include <math.h>
#include <stdio.h>

/* A result is the address of its entry, which no Lua code can forge or mistake for a number. */
static const Result results[] = {RESULT_NONE, RESULT_LOSS,       RESULT_WIN,
                                 RESULT_DRAW, RESULT_FIRST_WINS, RESULT_SECOND_WINS};

static void push_result(lua_State *lua, Result result) {
    lua_pushlightuserdata(lua, (void *)&results[result]);
}

Result lua_words_result(lua_State *lua, int index) {
    return lua_islightuserdata(lua, index) ? *(const Result *)lua_touserdata(lua, index)
                                           : RESULT_NONE;
}

/* Past 2^53 a float may be what is left of another integer. */
ALWAYS_INLINE bool read_integer(lua_State *lua, int index, int64_t *out) {
    const int64_t exact = INT64_C(1) << 53;
    if (lua_isinteger(lua, index)) {
        *out = lua_tointeger(lua, index);
        return true;
    }
    int whole = 0;
    *out = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &whole) : 0;
    return whole && *out >= -exact && *out <= exact;
}

static zm_status item_of_type(LuaRules *self, lua_State *lua, int index, int type, int64_t *out) {
    if (type != LUA_TSTRING)
        return read_integer(lua, index, out) ? rules_item_of_integer(&self->rules, *out, out)
                                             : ZM_BAD_INPUT;
    size_t length;
    const char *text = lua_tolstring(lua, index, &length);
    return rules_item_of_text(&self->rules, text, length, out);
}

zm_status lua_words_item(LuaRules *self, lua_State *lua, int index, int64_t *out) {
    return item_of_type(self, lua, index, lua_type(lua, index), out);
}

LuaFault lua_words_fault(lua_State *lua, int index) {
    LuaFault fault;
    int type = lua_type(lua, index);
    double number = lua_tonumber(lua, index);
    if (type == LUA_TNUMBER && isfinite(number) && number != floor(number))
        snprintf(fault.text, sizeof fault.text, "the fraction %.14g (// divides integers)", number);
    else if (type == LUA_TNUMBER)
        snprintf(fault.text, sizeof fault.text,
                 "the inexact float %.14g (/ and ^ give floats, and // and << do not)", number);
    else if (type == LUA_TBOOLEAN)
        snprintf(fault.text, sizeof fault.text, "a boolean (use 0 and 1)");
    else if (type <= LUA_TNIL)
        snprintf(fault.text, sizeof fault.text, "nil");
    else
        snprintf(fault.text, sizeof fault.text, "a %s",
                 type == LUA_TLIGHTUSERDATA ? "result" : lua_typename(lua, type));
    return fault;
}

/* Returns only if `may_return`, and then its caller must return to Lua at once. */
static void stop_listing(LuaRules *self, lua_State *lua, zm_status refusal, bool may_return) {
    self->stopped = true;
    self->refusal = self->refusal ? self->refusal : refusal;
    self->batch = 0;
    if (may_return && lua_fail_on_return(lua))
        return;
    lua_pushboolean(lua, false);
    lua_error(lua);
}

/* The rules must outlive a limit on extra work, as the answer may still need them. */
static void refuse(lua_State *lua, zm_status status) {
    LuaRules *self = lua_rules_of(lua);
    if (function_lists_moves(self->running) && self->rules.context->budget->extra.is_running)
        stop_listing(self, lua, status, false);
    sandbox_raise(lua, status);
}

static void check(lua_State *lua, zm_status status) {
    if (status != ZM_OK)
        refuse(lua, status);
}

static int64_t rare_item(LuaRules *self, lua_State *lua, int index, int type) {
    int64_t item = 0;
    zm_status status = item_of_type(self, lua, index, type, &item);
    if (status == ZM_BAD_INPUT)
        luaL_error(lua, "a position holds integers and strings, but item %d is %s", index,
                   lua_words_fault(lua, index).text);
    check(lua, status);
    return item;
}

/* Replaces each table among the arguments by its items. Returns how many there are then. */
static int spread_arguments(lua_State *lua, const char *word) {
    LuaFault fault;
    if (!lua_lists_spread(lua, 1, &fault))
        luaL_error(lua, "%s was given a table that %s: give it a plain list, indexed from 1", word,
                   fault.text);
    return lua_gettop(lua);
}

/* Writes the arguments as the list's next record, and returns their number. */
ALWAYS_INLINE size_t write_arguments(LuaRules *self, lua_State *lua, const char *word) {
    int count = lua_gettop(lua);
    check(lua, move_list_reserve(self->out, (size_t)count));
    int64_t *record = self->out->next;
    for (int i = 1; i <= count; i++) {
        bool plain = lua_isinteger(lua, i) && !item_has_tag(record[i] = lua_tointeger(lua, i));
        if (__builtin_expect(plain, 1))
            continue;
        int type = lua_type(lua, i);
        if (type != LUA_TTABLE) {
            record[i] = rare_item(self, lua, i, type);
            continue;
        }
        count = spread_arguments(lua, word);
        check(lua, move_list_reserve(self->out, (size_t)count));
        record = self->out->next;
        i--; /* to the first of the items that took its place */
    }
    return (size_t)count;
}

static int refuse_here(const LuaRules *self, lua_State *lua, const char *word, Function home) {
    return luaL_error(lua, "%s belongs in %s%s", word, function_names[home],
                      self->running == FUNCTION_UNMOVES ? ", and unmoves calls from" : "");
}

/* Returns whether more moves are wanted. A coroutine is not stopped, as its caller would catch the
 * error. */
static bool drain(LuaRules *self, lua_State *lua) {
    if (!self->stopped &&
        (lua != self->lua || move_list_drain(self->out, &self->batch, LARGEST_BATCH)))
        return true;
    move_list_clear(self->out);
    stop_listing(self, lua, ZM_OK, true);
    return false;
}

int lua_words_to(lua_State *lua) {
    LuaRules *self = lua_rules_of(lua);
    if (__builtin_expect(self->running > FUNCTION_REGIONS, 0))
        return refuse_here(self, lua, "to", FUNCTION_MOVES);
    if (__builtin_expect(move_list_size(self->out) >= self->batch, 0) && !drain(self, lua))
        return 0;
    move_list_commit(self->out, ZM_RULES_TO, write_arguments(self, lua, "to"));
    return 0;
}

ALWAYS_INLINE LuaRules *in_move(lua_State *lua, const char *word) {
    LuaRules *self = lua_rules_of(lua);
    if (!function_lists_moves(self->running))
        refuse_here(self, lua, word, FUNCTION_MOVES);
    if (!move_list_size(self->out))
        luaL_error(lua, "%s %s before it: call to first", word,
                   self->running == FUNCTION_MOVES ? "describes the move" : "follows the part");
    return self;
}

int lua_words_plus(lua_State *lua) {
    LuaRules *self = lua_rules_of(lua);
    if (self->running != FUNCTION_START &&
        (self->running != FUNCTION_MOVES || !move_list_size(self->out)))
        in_move(lua, "plus");
    move_list_commit(self->out, ZM_RULES_PLUS, write_arguments(self, lua, "plus"));
    return 0;
}

static int call_gain(lua_State *lua) {
    const LuaRules *self = in_move(lua, "gain");
    int64_t points;
    if (!self->rules.scored)
        return luaL_error(lua, "gain needs  scored = true  at the top of the file");
    if (!read_integer(lua, 1, &points))
        return luaL_error(lua, "gain takes an integer, and was given %s",
                          lua_words_fault(lua, 1).text);
    check(lua, move_list_add(self->out, ZM_RULES_GAIN, &points, 1));
    return 0;
}

static int call_again(lua_State *lua) {
    const LuaRules *self = in_move(lua, "again");
    if (lua_gettop(lua))
        return luaL_error(lua, "again takes no arguments: write  if ... then again() end");
    check(lua, move_list_add(self->out, ZM_RULES_AGAIN, NULL, 0));
    return 0;
}

/* A table that is no plain list may have a __tostring. */
static int name_move(const LuaRules *self, lua_State *lua) {
    (void)lua_lists_spread(lua, 1, &(LuaFault){0});
    int count = lua_gettop(lua);
    luaL_Buffer name;
    luaL_buffinit(lua, &name);
    for (int i = 1; i <= count; i++) {
        int64_t integer;
        luaL_addstring(&name, i > 1 ? " " : "");
        if (read_integer(lua, i, &integer))
            lua_pushinteger(lua, integer);
        else
            luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&name);
    }
    check(lua, move_list_add_name(self->out, luaL_buffaddr(&name), luaL_bufflen(&name)));
    return 0;
}

static int call_as(lua_State *lua) {
    const LuaRules *self = in_move(lua, "as");
    return self->out->naming ? name_move(self, lua) : 0;
}

static int call_prefer(lua_State *lua) {
    const LuaRules *self = in_move(lua, "prefer");
    if (lua_type(lua, 1) != LUA_TNUMBER)
        return luaL_error(lua, "prefer takes a number, greater for a better move, and was given %s",
                          lua_words_fault(lua, 1).text);
    int64_t rank = rank_of_preference(lua_tonumber(lua, 1));
    if (self->out->preferring)
        check(lua, move_list_add(self->out, ZM_RULES_PREFER, &rank, 1));
    return 0;
}

static int call_from(lua_State *lua) {
    LuaRules *self = lua_rules_of(lua);
    if (self->running != FUNCTION_UNMOVES)
        return luaL_error(lua, "from belongs in unmoves, and moves calls to");
    size_t count = write_arguments(self, lua, "from");
    bool inside = true;
    for (size_t i = 1; i <= count; i++)
        inside &= (uint64_t)self->out->next[i] <= (uint64_t)self->largest;
    if (inside)
        move_list_commit(self->out, ZM_RULES_FROM, count);
    lua_pushboolean(lua, inside);
    return 1;
}

static int call_wins(lua_State *lua) {
    int64_t player;
    if (!read_integer(lua, 1, &player) || player < 1 || player > 2)
        return luaL_error(lua, "wins takes a player: write wins(1) or wins(2)");
    push_result(lua, player == 1 ? RESULT_FIRST_WINS : RESULT_SECOND_WINS);
    return 1;
}

static bool comes_before(lua_State *lua, int left, int right) {
    int type = lua_type(lua, left);
    return type == lua_type(lua, right) ? lua_compare(lua, left, right, LUA_OPLT)
                                        : type == LUA_TNUMBER;
}

/* A table gives a table, since Lua would keep only the first of several results in to(sorted(a),
 * x). */
int lua_words_sorted(lua_State *lua) {
    int count = lua_gettop(lua);
    bool has_table = false;
    for (int i = 1; i <= count; i++) {
        if (lua_isstring(lua, i))
            continue;
        if (!lua_istable(lua, i))
            return luaL_error(lua, "sorted takes integers and strings, but item %d is %s", i,
                              lua_words_fault(lua, i).text);
        count = spread_arguments(lua, "sorted");
        has_table = true;
        i--;
    }
    int item = count + 1;
    /* Shell's sort, which works in place on Lua's stack. */
    for (int gap = count / 3 + 1; gap > 0; gap = gap == 1 ? 0 : gap / 3 + 1)
        for (int i = gap + 1; i <= count; i++) {
            int place = i;
            lua_pushvalue(lua, i);
            for (; place > gap && comes_before(lua, item, place - gap); place -= gap)
                lua_copy(lua, place - gap, place);
            lua_replace(lua, place);
            if (i % 1024 == 0)
                sandbox_poll(lua);
        }
    if (!has_table)
        return count;
    lua_createtable(lua, count, 0);
    lua_insert(lua, 1);
    for (int i = count; i > 0; i--)
        lua_rawseti(lua, 1, i);
    return 1;
}

int lua_words_subgraph(lua_State *lua) {
    return luaL_error(lua, "subgraph is not for calling: write  key = subgraph");
}

void lua_words_define(LuaRules *self) {
    static const luaL_Reg words[] = {
        {"to", lua_words_to}, {"plus", lua_words_plus},     {"as", call_as},
        {"gain", call_gain},  {"from", call_from},          {"again", call_again},
        {"wins", call_wins},  {"sorted", lua_words_sorted}, {NULL, NULL}};
    static const char *const names[] = {NULL, "LOSS", "WIN", "DRAW"};
    luaL_setfuncs(self->lua, words, 0);
    for (Result result = RESULT_LOSS; result <= RESULT_DRAW; result++) {
        push_result(self->lua, result);
        lua_setfield(self->lua, -2, names[result]);
    }
}

void lua_words_define_spare(LuaRules *self) {
    lua_pushcfunction(self->lua, call_prefer);
    lua_setfield(self->lua, -2, "prefer");
    lua_pushcfunction(self->lua, lua_words_subgraph);
    lua_setfield(self->lua, -2, "subgraph");
}
