/* Runs rules in Lua. The state is never closed, as its memory is freed with the checker's. So
 * `reject` may jump straight out of it, past any pcall. */
#include "replay.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

/* Where the file's functions stay on the stack. */
enum { SLOT_GLOBALS = 1, SLOT_PARAMS, SLOT_START, SLOT_OVER, SLOT_MOVES };

/* Takes away what reaches outside, and adds what docs/rules.md promises: among that, an order of
 * keys and of equal elements that is the same on every run. */
static const char prelude[] =
    "dofile, loadfile, load, collectgarbage, warn, string.dump = nil\n"
    "local plain_next, type, sort, unpack = next, type, table.sort, table.unpack\n"
    "local error, plain_pairs, seed = error, pairs, math.randomseed\n"
    "local rawget, rawequal, move = rawget, rawequal, table.move\n"
    "function print() end\n"
    "function as() end\n"
    "function math.randomseed(a, ...) return seed(a or 0, ...) end\n"
    "seed(0)\n"
    "local before, one_wins, two_wins, spread = ...\n"
    "local winners = {one_wins, two_wins}\n"
    "function wins(player) return winners[player] or error('no such player', 2) end\n"
    "function sorted(...)\n"
    "  local given, all = {...}, {spread(...)}\n"
    "  sort(all, before)\n"
    "  for i = 1, #given do if type(given[i]) == 'table' then return all end end\n"
    "  return unpack(all)\n"
    "end\n"
    "local function walk(t, after)\n"
    "  local keys, i = {}, 0\n"
    "  for k in plain_next, t do\n"
    "    if after == nil or before(after, k) then keys[#keys + 1] = k end\n"
    "  end\n"
    "  sort(keys, before)\n"
    "  return function()\n"
    "    repeat i = i + 1 until i > #keys or rawget(t, keys[i]) ~= nil\n"
    "    if i <= #keys then return keys[i], rawget(t, keys[i]) end\n"
    "    return nil\n"
    "  end\n"
    "end\n"
    "local walks = setmetatable({}, {__mode = 'k'})\n"
    "function next(t, key)\n"
    "  local open = walks[t]\n"
    "  if key == nil then\n"
    "    for k in plain_next, t do if key == nil or before(k, key) then key = k end end\n"
    "    open = nil\n"
    "  else\n"
    "    if not (open and rawequal(open.key, key)) then open = {step = walk(t, key)} end\n"
    "    key = open.step()\n"
    "    open.key = key\n"
    "  end\n"
    "  walks[t] = key ~= nil and open or nil\n"
    "  if key == nil then return nil end\n"
    "  return key, rawget(t, key)\n"
    "end\n"
    "function pairs(...)\n"
    "  local step, t, first = plain_pairs(...)\n"
    "  if step ~= plain_next or type(t) ~= 'table' then return step, t, first end\n"
    "  local count = 0\n"
    "  for k in step, t do\n"
    "    count = count + 1\n"
    "    if k ~= count then return walk(t), t, nil end\n"
    "  end\n"
    "  return step, t, first\n"
    "end\n"
    "function table.sort(t, less)\n"
    "  if type(t) ~= 'table' or #t <= 256 then return sort(t, less) end\n"
    "  if less == nil then less = function(a, b) return a < b end end\n"
    "  local items, places = move(t, 1, #t, 1, {}), {}\n"
    "  for i = 1, #t do places[i] = i end\n"
    "  sort(places, function(i, j)\n"
    "    if i < j then return not less(items[j], items[i]) end\n"
    "    return i > j and less(items[i], items[j])\n"
    "  end)\n"
    "  for i = 1, #places do t[i] = items[places[i]] end\n"
    "end\n"
    "local function unset(_, name) error(name .. ' is not set', 2) end\n"
    "setmetatable(_G, {__index = setmetatable({prefer = as, subgraph = as}, {__index = unset})})\n";

/* A result is the address of its number here, which no Lua code can forge. */
static const Ending endings[] = {ENDING_NONE, ENDING_LOSS,     ENDING_WIN,
                                 ENDING_DRAW, ENDING_ONE_WINS, ENDING_TWO_WINS};

static Replay *replay_of(lua_State *lua) { return *(Replay **)lua_getextraspace(lua); }

/* Each block lies just after its number, in the order of their making. */
static void *resize(void *user, void *block, size_t old_size, size_t size) {
    Replay *replay = user;
    (void)old_size;
    spend(replay->checker, !block); /* a new coroutine may end before its own hook is due */
    if (size > PTRDIFF_MAX)
        run_out_of_memory(replay->checker);
    uint64_t *start = reallocate(replay->checker, block ? (uint64_t *)block - 1 : NULL,
                                 size ? sizeof *start + size : 0);
    if (!start)
        return NULL;
    if (!block)
        *start = replay->blocks_made++;
    return start + 1;
}

/* What orders keys of one type that are no numbers and no strings. A table, a closure and a
 * coroutine's extra space each start a block. */
static uint64_t rank_at(lua_State *lua, int index) {
    if (lua_isboolean(lua, index) || lua_isnil(lua, index))
        return (uint64_t)lua_toboolean(lua, index);
    if (lua_isuserdata(lua, index) ||
        (lua_iscfunction(lua, index) && !lua_getupvalue(lua, index, 1)))
        return (uintptr_t)lua_topointer(lua, index);
    const uint64_t *block = lua_isthread(lua, index) ? lua_getextraspace(lua_tothread(lua, index))
                                                     : lua_topointer(lua, index);
    return UINT64_C(1) << 63 | block[-1];
}

static bool is_before(lua_State *lua) {
    if (lua_type(lua, 1) != lua_type(lua, 2))
        return lua_type(lua, 1) < lua_type(lua, 2);
    if (lua_type(lua, 1) == LUA_TNUMBER)
        return lua_compare(lua, 1, 2, LUA_OPLT);
    if (lua_type(lua, 1) != LUA_TSTRING)
        return rank_at(lua, 1) < rank_at(lua, 2);
    Token a, b;
    a.text = lua_tolstring(lua, 1, &a.size);
    b.text = lua_tolstring(lua, 2, &b.size);
    int order = memcmp(a.text, b.text, a.size < b.size ? a.size : b.size);
    return order ? order < 0 : a.size < b.size;
}

static int call_before(lua_State *lua) {
    lua_pushboolean(lua, is_before(lua));
    return 1;
}

static int fail(lua_State *lua) {
    reject(replay_of(lua)->checker, "the rules fail: %.300s",
           lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "an error that is no text");
}

static int64_t integer_at(lua_State *lua, int index) {
    const int64_t exact = INT64_C(1) << 53;
    int whole = 0;
    int64_t number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &whole) : 0;
    if (!whole || ((number > exact || number < -exact) && !lua_isinteger(lua, index)))
        reject(replay_of(lua)->checker, "the rules give a %s that is no exact integer",
               luaL_typename(lua, index));
    return number;
}

/* Pushes the value, or if it is a table, each of its items in the same way. */
static void push_spread(lua_State *lua, int index, int depth) {
    luaL_checkstack(lua, LUA_MINSTACK, "the position is too long");
    if (!lua_istable(lua, index)) {
        lua_pushvalue(lua, index);
        return;
    }
    if (depth == 32 || lua_getmetatable(lua, index))
        reject(replay_of(lua)->checker, "the rules give a table that is no plain list");
    lua_Integer keys = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1))
        keys++;
    for (lua_Integer i = 1; i <= keys; i++) {
        int item = lua_gettop(lua) + 1;
        if (lua_rawgeti(lua, index, i) == LUA_TNIL)
            reject(replay_of(lua)->checker, "the rules give a table that is no plain list");
        push_spread(lua, item, depth + 1);
        lua_remove(lua, item);
    }
}

/* Spreads the values from `first` on, and returns the index from which the items then lie. */
static int spread_from(lua_State *lua, int first) {
    int last = lua_gettop(lua);
    bool has_table = false;
    for (int index = first; index <= last; index++)
        has_table |= lua_istable(lua, index);
    for (int index = first; has_table && index <= last; index++)
        push_spread(lua, index, 0);
    return has_table ? last + 1 : first;
}

static int call_spread(lua_State *lua) {
    int first = spread_from(lua, 1);
    return lua_gettop(lua) - first + 1;
}

static void add_items(lua_State *lua, int first) {
    for (int index = first, last = lua_gettop(lua); index <= last; index++) {
        if (lua_type(lua, index) == LUA_TSTRING) {
            Token string;
            string.text = lua_tolstring(lua, index, &string.size);
            replay_string(replay_of(lua), string);
        } else {
            replay_integer(replay_of(lua), integer_at(lua, index));
        }
    }
}

static int call_to(lua_State *lua) {
    replay_to(replay_of(lua));
    add_items(lua, spread_from(lua, 1));
    return 0;
}

static int call_plus(lua_State *lua) {
    replay_plus(replay_of(lua));
    add_items(lua, spread_from(lua, 1));
    return 0;
}

static int call_gain(lua_State *lua) {
    replay_gain(replay_of(lua), integer_at(lua, 1));
    return 0;
}

static int call_again(lua_State *lua) {
    replay_again(replay_of(lua));
    return 0;
}

static Ending ending_at_top(lua_State *lua, Ending otherwise) {
    if (lua_toboolean(lua, -1) && !lua_islightuserdata(lua, -1))
        reject(replay_of(lua)->checker, "the rules give a %s as a result", luaL_typename(lua, -1));
    return lua_toboolean(lua, -1) ? *(const Ending *)lua_touserdata(lua, -1) : otherwise;
}

static void push_datum(lua_State *lua, const Datum *datum, bool spread) {
    luaL_checkstack(lua, 2, "the position is too long");
    if (datum->kind == DATUM_ABSENT)
        lua_pushboolean(lua, false);
    else if (datum->kind == DATUM_NUMBER)
        lua_pushinteger(lua, datum->number);
    else if (datum->kind == DATUM_STRING)
        lua_pushlstring(lua, datum->string.text, datum->string.size);
    else if (!spread)
        lua_newtable(lua);
    for (size_t i = 0; i < datum->count; i++) {
        push_datum(lua, &datum->items[i], spread);
        if (!spread)
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

static void load_text(lua_State *lua, Token text, const char *name) {
    if (luaL_loadbufferx(lua, text.text, text.size, name, "t") != LUA_OK)
        fail(lua);
}

static void push_input(lua_State *lua, const Let *input, bool is_setting, bool spread) {
    if (input->is_graph)
        lua_getfield(lua, LUA_REGISTRYINDEX, "graph");
    push_datum(lua, &input->value, spread && !input->is_graph);
    if (input->is_graph) {
        lua_pushboolean(lua, is_setting);
        lua_call(lua, 2, 1);
    }
}

/* The `params` or `settings` at `slot`, with their values. The names lie in that table. */
static Inputs declared(lua_State *lua, int slot) {
    Inputs inputs = {0};
    for (size_t index = 1; lua_istable(lua, slot) && index <= lua_rawlen(lua, slot); index++) {
        if (lua_rawgeti(lua, slot, (lua_Integer)index) != LUA_TSTRING)
            reject(replay_of(lua)->checker, "the rules declare a name that is no string");
        Token name;
        name.text = lua_tolstring(lua, -1, &name.size);
        replay_declare(replay_of(lua), &inputs, name);
        lua_pop(lua, 1);
    }
    replay_bind(replay_of(lua), &inputs);
    return inputs;
}

static void set_turn(const Replay *replay, int turn) {
    if (replay->partisan) {
        lua_pushinteger(replay->language, turn);
        lua_setfield(replay->language, SLOT_GLOBALS, "turn");
    }
}

static void start(Replay *replay) {
    lua_State *lua = replay->language;
    set_turn(replay, 1);
    bool has_start = !lua_isnil(lua, SLOT_START);
    if (has_start)
        lua_pushvalue(lua, SLOT_START);
    Inputs parameters = declared(lua, SLOT_PARAMS);
    for (size_t i = 0; i < parameters.count; i++)
        push_input(lua, &parameters.at[i], false, !has_start);
    if (has_start)
        lua_call(lua, lua_gettop(lua) - SLOT_MOVES - 1, LUA_MULTRET);
    int first = spread_from(lua, SLOT_MOVES + 1);
    if (lua_gettop(lua) >= first || replay->sheet.count == 0) {
        replay_to(replay);
        add_items(lua, first);
    }
    lua_settop(lua, SLOT_MOVES);
}

/* Leaves the function's first result on the stack. */
static void call_on_part(lua_State *lua, int slot, Token part) {
    luaL_checkstack(lua, (int)(part.size < INT32_MAX ? part.size / 9 : INT32_MAX / 9) + 1,
                    "the position is too long");
    lua_pushvalue(lua, slot);
    int count = 0;
    for (const char *at = part.text; at < part.text + part.size; count++) {
        int64_t number;
        memcpy(&number, at + 1, sizeof number);
        bool is_string = *at == 's';
        at += 1 + sizeof number;
        if (is_string)
            lua_pushlstring(lua, at, (size_t)number);
        else
            lua_pushinteger(lua, number);
        at += is_string ? number : 0;
    }
    lua_call(lua, count, 1);
}

static Ending play(Replay *replay, Token part, int turn) {
    lua_State *lua = replay->language;
    Ending ending = ENDING_NONE;
    set_turn(replay, turn);
    if (!lua_isnil(lua, SLOT_OVER)) {
        call_on_part(lua, SLOT_OVER, part);
        ending = ending_at_top(lua, ENDING_NONE);
    }
    if (ending == ENDING_NONE && !replay->only_over)
        call_on_part(lua, SLOT_MOVES, part);
    lua_settop(lua, SLOT_MOVES);
    return ending;
}

static void push_defined(lua_State *lua, const char *name) {
    lua_pushstring(lua, name);
    lua_rawget(lua, SLOT_GLOBALS);
}

static void push_ending(lua_State *lua, Ending ending) {
    lua_pushlightuserdata(lua, (void *)&endings[ending]);
}

static void open_sandbox(lua_State *lua) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8}};
    static const luaL_Reg calls[] = {
        {"to", call_to}, {"plus", call_plus}, {"gain", call_gain}, {"again", call_again}, {0}};
    static const char *const results[] = {NULL, "LOSS", "WIN", "DRAW"};
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
    lua_settop(lua, SLOT_GLOBALS);
    luaL_setfuncs(lua, calls, 0);
    for (Ending ending = ENDING_LOSS; ending <= ENDING_DRAW; ending++) {
        push_ending(lua, ending);
        lua_setfield(lua, SLOT_GLOBALS, results[ending]);
    }
    load_text(lua, (Token){prelude, sizeof prelude - 1}, "=prelude");
    lua_pushcfunction(lua, call_before);
    push_ending(lua, ENDING_ONE_WINS);
    push_ending(lua, ENDING_TWO_WINS);
    lua_pushcfunction(lua, call_spread);
    lua_call(lua, 4, 0);
    load_text(lua, (Token){graph_prelude, strlen(graph_prelude)}, "=graph");
    lua_pushcfunction(lua, call_spread);
    lua_call(lua, 1, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, "graph");
}

static void read_definitions(Replay *replay, lua_State *lua) {
    static const char *const kept[] = {"params", "start", "over", "moves"};
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
        push_defined(lua, kept[i]);
    push_defined(lua, "partisan");
    replay->partisan = lua_toboolean(lua, -1);
    push_defined(lua, "scored");
    replay->scored = lua_toboolean(lua, -1);
    push_defined(lua, "stuck");
    replay->stuck = ending_at_top(lua, ENDING_LOSS);
    push_defined(lua, "endless");
    replay->endless = ending_at_top(lua, ENDING_DRAW);

    push_defined(lua, "settings");
    Inputs settings = declared(lua, lua_gettop(lua));
    for (const Let *let = settings.at; let < settings.at + settings.count; let++) {
        lua_pushlstring(lua, let->name.text, let->name.size);
        push_input(lua, let, true, false);
        lua_rawset(lua, SLOT_GLOBALS);
    }
    lua_settop(lua, SLOT_MOVES);
}

static void call_setup(lua_State *lua) {
    push_defined(lua, "settings");
    lua_pushliteral(lua, "setup");
    if (lua_istable(lua, -2) && lua_rawget(lua, -2) == LUA_TFUNCTION) {
        lua_pushinteger(lua, 1);
        lua_setfield(lua, SLOT_GLOBALS, "turn");
        lua_call(lua, 0, 0);
    }
    lua_settop(lua, SLOT_MOVES);
}

static void heed(lua_State *lua, lua_Debug *event) {
    (void)event;
    heed_host(replay_of(lua)->checker);
}

void replay_load_lua(Replay *replay) {
    enum { STEPS = 1000 };
    lua_State *lua = lua_newstate(resize, replay);
    *(Replay **)lua_getextraspace(lua) = replay;
    lua_atpanic(lua, fail);
    if (replay->checker->host->should_stop)
        lua_sethook(lua, heed, LUA_MASKCOUNT, STEPS);
    open_sandbox(lua);
    load_text(lua, replay->source, "=rules");
    lua_call(lua, 0, 0);
    read_definitions(replay, lua);
    call_setup(lua);
    replay->language = lua;
    replay->start = start;
    replay->play = play;
}
