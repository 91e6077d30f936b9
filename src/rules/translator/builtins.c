/* The functions of Lua and of the rules that compiled code may call. They are known by their
 * values, so a file may give one another name, or its name another meaning. */
#include "rules/translator/parts.h"

#define HOST "run->host."

static const char graph[] = "the library that a graph holds";

static const Builtin builtins[] = {
    {NULL, "to", .form = FORM_TO},
    {NULL, "plus", .form = FORM_PLUS},
    {NULL, "as", .code = "call_as", .form = FORM_AS},
    {NULL, "gain", .code = "call_gain"},
    {NULL, "again", .code = "call_again"},
    {NULL, "prefer", .code = "call_prefer"},
    {NULL, "from", .results = 1, .code = HOST "from"},
    {NULL, "wins", .results = 1, .code = "call_wins"},
    {NULL, "sorted", .results = ALL, .code = HOST "sorted"},
    {NULL, "assert", .results = ALL, .code = "call_assert", .form = FORM_ASSERT},
    {NULL, "error", .form = FORM_ERROR},
    {NULL, "select", .form = FORM_SELECT},
    {NULL, "ipairs", .form = FORM_IPAIRS},
    {NULL, "pairs", .form = FORM_PAIRS},
    {NULL, "next", .results = ALL, .code = HOST "next"},
    {NULL, "type", .results = 1, .code = HOST "type", .makes = KIND_TEXT},
    {NULL, "tostring", .label = "check_tostring", .makes = KIND_TEXT},
    {NULL, "tonumber", .makes = KIND_FLOAT},
    {"math", "abs", .results = 1, .code = "call_abs"},
    {"math", "ceil", .results = 1, .code = "call_ceil"},
    {"math", "floor", .results = 1, .code = "call_floor"},
    {"math", "max", .results = 1, .code = "call_max"},
    {"math", "min", .results = 1, .code = "call_min"},
    {"math", "sqrt", .results = 1, .code = "call_sqrt", .makes = KIND_FLOAT},
    {"math", "acos", .makes = KIND_FLOAT},
    {"math", "asin", .makes = KIND_FLOAT},
    {"math", "atan", .makes = KIND_FLOAT},
    {"math", "cos", .makes = KIND_FLOAT},
    {"math", "exp", .makes = KIND_FLOAT},
    {"math", "log", .results = 1, .code = HOST "log", .makes = KIND_FLOAT},
    {"math", "modf", .makes = KIND_FLOAT},
    {"math", "sin", .makes = KIND_FLOAT},
    {"math", "tan", .makes = KIND_FLOAT},
    {"math", "fmod", .results = 1, .code = "call_fmod"},
    {"math", "tointeger", .results = 1, .code = "call_tointeger"},
    {"math", "type", .makes = KIND_TEXT},
    {"math", "ult", .results = 1, .code = "call_ult"},
    {"table", "concat", .results = 1, .code = HOST "concat", HOST "check_concat", KIND_TEXT},
    {"table", "insert", .code = "call_insert"},
    {"table", "move", .results = 1, .code = HOST "move"},
    {"table", "pack", .results = 1, .code = HOST "pack"},
    {"table", "remove", .results = 1, .code = HOST "remove"},
    {"table", "sort", .code = HOST "sort", .form = FORM_SORT},
    {"table", "unpack", .results = ALL, .code = "call_unpack"},
    {"string", "byte", .results = ALL, .code = HOST "byte"},
    {"string", "sub", .results = 1, .code = HOST "sub", .makes = KIND_TEXT},
    {"string", "char", .label = "check_char", .makes = KIND_TEXT},
    {"string", "format", .label = HOST "check_format", .makes = KIND_TEXT},
    {"string", "find", .makes = KIND_TEXT},
    {"string", "gsub", .makes = KIND_TEXT},
    {"string", "len", .makes = KIND_INTEGER},
    {"string", "lower", .makes = KIND_TEXT},
    {"string", "match", .makes = KIND_TEXT},
    {"string", "rep", .makes = KIND_TEXT},
    {"string", "reverse", .makes = KIND_TEXT},
    {"string", "upper", .makes = KIND_TEXT},
    {graph, "label", .results = 1, .code = HOST "label", "check_vertex", KIND_TEXT},
    {graph, "set", .results = 1, .code = "call_set", .form = FORM_OF_SETS},
    {graph, "open", .results = 1, .code = "call_open", .form = FORM_OF_SETS},
    {graph, "closed", .results = 1, .code = "call_closed", .form = FORM_OF_SETS},
    {graph, "vertices", .results = 1, .code = HOST "vertices", .form = FORM_OF_SETS},
    {graph, "components", .results = 1, .code = HOST "components", .form = FORM_OF_SETS},
    {graph, "split", .code = HOST "split", .form = FORM_OF_SETS}};

int builtin_number(const Builtin *builtin) { return (int)(builtin - builtins) + 1; }

int builtins_note(lua_State *lua, int globals, int spare) {
    lua_createtable(lua, COUNT_OF(builtins), COUNT_OF(builtins));
    int table = lua_gettop(lua);
    for (const Builtin *builtin = builtins; builtin < builtins + COUNT_OF(builtins); builtin++) {
        if (builtin->library == graph)
            lua_graph_push_functions(lua);
        else if (builtin->library)
            lua_getfield(lua, globals, builtin->library);
        if (lua_getfield(lua, builtin->library ? -1 : globals, builtin->name) == LUA_TNIL)
            lua_getfield(lua, spare, builtin->name);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, table, builtin_number(builtin));
        lua_pushinteger(lua, builtin_number(builtin));
        lua_rawset(lua, table);
        lua_settop(lua, table);
    }
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

/* Pushes what s:NAME is for a string. */
static void push_method(Translator *self, const Syntax *name) {
    lua_State *lua = self->lua;
    lua_pushliteral(lua, "");
    if (luaL_getmetafield(lua, -1, "__index") == LUA_TTABLE && constant_push(self, name))
        lua_rawget(lua, -2);
}

const Builtin *builtin_called(Translator *self, const Syntax *call) {
    lua_State *lua = self->lua;
    int top = lua_gettop(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self->rules->builtins);
    if (call->kind == SYNTAX_METHOD)
        push_method(self, call->first->next);
    else if (call->kind == SYNTAX_CALL)
        (void)constant_push(self, call->first);
    lua_Integer number =
        lua_isfunction(lua, -1) && lua_rawget(lua, top + 1) ? lua_tointeger(lua, -1) : 0;
    lua_settop(lua, top);
    return number ? &builtins[number - 1] : NULL;
}
