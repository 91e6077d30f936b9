/* A graph as Lua rules see it, and the functions on its sets of vertices. */
#include "rules/lua/lua_parts.h"

enum {
    REST = MOST_SETS,
    COMPONENT,
    PART,
    SPELT,
    SCRATCH_SETS
}; /* after the arguments of a function */

const char *const graph_field_names[GRAPH_FIELD_COUNT] = {"order", "neighbours", "all"};

static const SetGraph *graph_of(lua_State *lua) { return &lua_rules_of(lua)->graph; }
static const char *graph_name(lua_State *lua) { return lua_rules_of(lua)->rules.graph_input->name; }

/* One of SCRATCH_SETS sets. Before each there is a word to spare, for the start of its string. */
static uint64_t *scratch(lua_State *lua, int index) {
    LuaRules *self = lua_rules_of(lua);
    return self->scratch + (size_t)index * (self->graph.words + 1) + 1;
}

static uint64_t *empty_set(lua_State *lua, int index) {
    return memset(scratch(lua, index), 0, graph_of(lua)->words * sizeof(uint64_t));
}

static void push_set(lua_State *lua, uint64_t *set) {
    const SetGraph *graph = graph_of(lua);
    size_t length = set_graph_is_small(graph) ? 0 : set_string_length(graph, set);
    set[-1] = (uint64_t)SET_MARK << 56;
    if (length)
        lua_pushlstring(lua, (char *)set - 1, length);
    else
        lua_pushinteger(lua, (lua_Integer)*set);
}

/* A `function` of NULL is an operator. */
static void refuse_argument(lua_State *lua, int index, const char *function, const char *wanted) {
    LuaFault fault = lua_words_fault(lua, index);
    bool is_method = index == 1 && lua_istable(lua, 1) && lua_getfield(lua, 1, "order");
    luaL_error(lua, "%s takes %s, and was given %s",
               function ? lua_pushfstring(lua, "%s.%s", graph_name(lua), function)
                        : "an operator on the sets of a large graph",
               wanted,
               is_method                   ? "the graph: write a dot before its name, not a colon"
               : lua_isinteger(lua, index) ? lua_tostring(lua, index)
                                           : fault.text);
}

static uint32_t read_vertex(lua_State *lua, int index, const char *function) {
    uint32_t order = graph_of(lua)->graph.order;
    lua_Integer vertex = lua_type(lua, index) == LUA_TNUMBER ? lua_tointeger(lua, index) : 0;
    if (vertex < 1 || vertex > order) {
        lua_settop(lua, index);
        refuse_argument(lua, index, function,
                        lua_pushfstring(lua, "vertices from 1 to %d", (int)order));
    }
    return (uint32_t)vertex - 1;
}

static uint64_t *read_set(lua_State *lua, int index, const char *function, uint64_t *out) {
    size_t length = 0;
    const char *string =
        lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &length) : NULL;
    if ((!string && !lua_isinteger(lua, index)) ||
        !set_read(graph_of(lua), string, length, string ? 0 : lua_tointeger(lua, index), out)) {
        lua_settop(lua, index);
        refuse_argument(lua, index, function,
                        lua_pushfstring(lua, "sets of vertices, such as %s.all and %s.set(v)",
                                        graph_name(lua), graph_name(lua)));
    }
    set_trim(graph_of(lua), out);
    return out;
}

static int gather(lua_State *lua, const char *function, bool with_own, bool with_neighbours) {
    const Graph *graph = &graph_of(lua)->graph;
    uint64_t *set = empty_set(lua, 0);
    (void)lua_lists_spread(lua, 1, &(LuaFault){0});
    for (int i = 1; i <= lua_gettop(lua); i++) {
        uint32_t v = read_vertex(lua, i, function), room[SMALL_ORDER];
        size_t count = 0;
        const uint32_t *ends = with_neighbours ? graph_neighbours(graph, v, room, &count) : NULL;
        while (count)
            set_add(set, ends[--count]);
        if (with_own)
            set_add(set, v);
    }
    push_set(lua, set);
    return 1;
}

static int call_set(lua_State *lua) { return gather(lua, "set", true, false); }
static int call_open(lua_State *lua) { return gather(lua, "open", false, true); }
static int call_closed(lua_State *lua) { return gather(lua, "closed", true, true); }

static int call_label(lua_State *lua) {
    char room[WIDE_DIGITS];
    lua_pushstring(lua, graph_label(&graph_of(lua)->graph, read_vertex(lua, 1, "label"), room));
    return 1;
}

static int call_vertices(lua_State *lua) {
    const SetGraph *graph = graph_of(lua);
    const uint64_t *set = read_set(lua, 1, "vertices", scratch(lua, 0));
    int count = 0;
    for (size_t i = 0; i < graph->words; i++)
        count += __builtin_popcountll(set[i]);
    lua_createtable(lua, count, 0);
    count = 0;
    for (uint32_t v = 0; (v = set_next(graph, set, v)) < graph->graph.order; v++) {
        lua_pushinteger(lua, v + 1);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

/* Takes the next component out of `rest`, whose least vertex is `*least` or later. */
static uint64_t *take_component(lua_State *lua, uint64_t *rest, uint32_t *least) {
    const SetGraph *graph = graph_of(lua);
    uint64_t *component = empty_set(lua, COMPONENT);
    sandbox_poll(lua);
    if ((*least = set_next(graph, rest, *least)) == graph->graph.order)
        return NULL;
    for (uint32_t count = set_take_component(graph, rest, *least); count;)
        set_add(component, graph->queue[--count]);
    return component;
}

static int call_components(lua_State *lua) {
    uint64_t *rest = read_set(lua, 1, "components", scratch(lua, 0)), *component;
    uint32_t least = 0;
    lua_newtable(lua);
    for (lua_Integer count = 1; (component = take_component(lua, rest, &least)); count++) {
        push_set(lua, component);
        lua_rawseti(lua, -2, count);
    }
    return 1;
}

static int call_split(lua_State *lua) {
    size_t words = graph_of(lua)->words;
    int count = lua_gettop(lua);
    if (!count || count > MOST_SETS)
        return luaL_error(lua, "%s.split takes 1 to %d sets", graph_name(lua), MOST_SETS);
    uint64_t *rest = empty_set(lua, REST);
    for (int i = 0; i < count; i++) {
        const uint64_t *set = read_set(lua, i + 1, "split", scratch(lua, i));
        for (size_t word = 0; word < words; word++)
            rest[word] |= set[word];
    }
    uint32_t least = 0;
    for (bool is_first = true; take_component(lua, rest, &least) || is_first; is_first = false) {
        const uint64_t *component = scratch(lua, COMPONENT);
        uint64_t *part = scratch(lua, PART);
        lua_pushcfunction(lua, is_first ? lua_words_to : lua_words_plus);
        for (int i = 0; i < count; i++) {
            const uint64_t *set = scratch(lua, i);
            for (size_t word = 0; word < words; word++)
                part[word] = set[word] & component[word];
            push_set(lua, part);
        }
        lua_call(lua, count, 0);
    }
    return 0;
}

/* An operator on the strings of a large graph's sets. Upvalue: which one, as for lua_arith. */
static int operate(lua_State *lua) {
    lua_Integer operation = lua_tointeger(lua, lua_upvalueindex(1));
    uint64_t *a = read_set(lua, 1, NULL, scratch(lua, 0));
    const uint64_t *b = read_set(lua, 2, NULL, scratch(lua, 1));
    for (size_t i = 0; i < graph_of(lua)->words; i++)
        a[i] = operation == LUA_OPBAND   ? a[i] & b[i]
               : operation == LUA_OPBOR  ? a[i] | b[i]
               : operation == LUA_OPBXOR ? a[i] ^ b[i]
                                         : ~a[i];
    set_trim(graph_of(lua), a);
    push_set(lua, a);
    return 1;
}

static void set_operators(lua_State *lua) {
    static const char *const names[] = {[LUA_OPBAND] = "__band",
                                        [LUA_OPBOR] = "__bor",
                                        [LUA_OPBXOR] = "__bxor",
                                        [LUA_OPBNOT] = "__bnot"};
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    for (int operation = 0; operation < (int)COUNT_OF(names); operation++) {
        if (!names[operation])
            continue;
        lua_pushinteger(lua, operation);
        lua_pushcclosure(lua, operate, 1);
        lua_setfield(lua, -2, names[operation]);
    }
    lua_pop(lua, 2);
}

void lua_graph_push_functions(lua_State *lua) {
    static const luaL_Reg functions[] = {{"set", call_set},
                                         {"open", call_open},
                                         {"closed", call_closed},
                                         {"vertices", call_vertices},
                                         {"components", call_components},
                                         {"split", call_split},
                                         {"label", call_label},
                                         {NULL, NULL}};
    lua_createtable(lua, 0, COUNT_OF(functions) + GRAPH_FIELD_COUNT);
    luaL_setfuncs(lua, functions, 0);
}

static void push_neighbours(lua_State *lua, const Graph *graph, uint32_t v) {
    uint32_t room[SMALL_ORDER];
    size_t count;
    const uint32_t *ends = graph_neighbours(graph, v, room, &count);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushinteger(lua, ends[i] + 1);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

static void push_field(lua_State *lua, const Graph *graph, GraphField field) {
    if (field == GRAPH_ORDER) {
        lua_pushinteger(lua, graph->order);
        return;
    }
    if (field == GRAPH_ALL) {
        uint64_t *all = memset(scratch(lua, 0), 0xff, graph_of(lua)->words * sizeof *all);
        set_trim(graph_of(lua), all);
        push_set(lua, all);
        return;
    }
    lua_createtable(lua, (int)graph->order, 0);
    for (uint32_t v = 0; v < graph->order; v++) {
        push_neighbours(lua, graph, v);
        lua_rawseti(lua, -2, v + 1);
        sandbox_poll(lua);
    }
}

void lua_graph_push(lua_State *lua, const Value *value) {
    bool has_sets = rules_graph_is_setting(&lua_rules_of(lua)->rules);
    Graph graph;
    graph_view(value, &graph);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (has_sets && graph.order > SMALL_ORDER)
        set_operators(lua);
    if (has_sets)
        lua_graph_push_functions(lua);
    else
        lua_newtable(lua);
    for (GraphField field = 0; field < (has_sets ? GRAPH_FIELD_COUNT : GRAPH_ALL); field++) {
        push_field(lua, &graph, field);
        lua_setfield(lua, -2, graph_field_names[field]);
    }
}

/* Pops a value, and tells whether it is this integer. */
static bool pop_is(lua_State *lua, lua_Integer integer) {
    bool is_equal = lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == integer;
    lua_pop(lua, 1);
    return is_equal;
}

static bool has_neighbours(lua_State *lua, const Graph *graph, uint32_t v) {
    uint32_t room[SMALL_ORDER];
    size_t count;
    const uint32_t *ends = graph_neighbours(graph, v, room, &count);
    bool is_intact = lua_rawgeti(lua, -1, v + 1) == LUA_TTABLE && lua_rawlen(lua, -1) == count;
    for (size_t i = 0; is_intact && i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        is_intact = pop_is(lua, ends[i] + 1);
    }
    lua_pop(lua, 1);
    return is_intact;
}

bool lua_graph_is_intact(lua_State *lua) {
    const Graph *graph = &graph_of(lua)->graph;
    int table = lua_gettop(lua);
    bool is_intact = true;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    for (GraphField field = 0; is_intact && field < GRAPH_FIELD_COUNT; field++) {
        int type = lua_getfield(lua, table, graph_field_names[field]);
        if (field == GRAPH_NEIGHBOURS) {
            is_intact = type == LUA_TTABLE && lua_rawlen(lua, -1) == graph->order;
            for (uint32_t v = 0; is_intact && v < graph->order; v++)
                is_intact = has_neighbours(lua, graph, v);
        } else {
            push_field(lua, graph, field);
            is_intact = lua_rawequal(lua, -1, -2);
        }
        lua_settop(lua, table);
    }
    return is_intact;
}

/* An integer is known to be a set only under key = subgraph. */
bool lua_graph_spell_item(Rules *rules, int64_t item, Text *out) {
    LuaRules *self = (LuaRules *)rules;
    uint64_t *room = scratch(self->lua, SPELT);
    size_t length = 0;
    int64_t integer;
    const char *string = rules_read_item(&self->rules, item, &length, &integer);
    if ((!string && self->rules.built_in_key != KEY_SUBGRAPH) ||
        !set_read(&self->graph, string, length, integer, room) || set_trim(&self->graph, room))
        return false;
    set_write(&self->graph, room, out);
    return true;
}

zm_status lua_graph_take(LuaRules *self, const Value *settings) {
    Rules *rules = &self->rules;
    rules->settings = settings;
    if (!rules_graph_is_setting(rules))
        return ZM_OK;
    TRY(set_graph_take(&self->graph, rules_graph(rules)));
    rules->item_work = (unsigned)self->graph.words - 1;
    size_t words = SCRATCH_SETS * (self->graph.words + 1);
    return words <= self->scratch_room ? ZM_OK
                                       : memory_grow(rules->context, &self->scratch,
                                                     &self->scratch_room, words, sizeof(uint64_t));
}
