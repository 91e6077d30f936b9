/* What the functions read of the rules' graph. It is no constant of the C, so that one translation
 * can serve a whole census. */
#include "rules/translator/parts.h"

bool graph_is_at(Translator *self, int index) {
    const Rules *rules = &self->rules->rules;
    lua_State *lua = self->lua;
    if (!rules_graph_is_setting(rules) || !lua_istable(lua, index))
        return false;
    const void *table = lua_topointer(lua, index);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self->rules->constants);
    lua_getfield(lua, -1, rules->graph_input->name);
    bool is_graph = lua_topointer(lua, -1) == table;
    lua_pop(lua, 2);
    return is_graph;
}

/* Gives GRAPH_FIELD_COUNT if the node reads none. */
static GraphField graph_field_of(Translator *self, const Syntax *node) {
    int top = lua_gettop(self->lua);
    GraphField field = GRAPH_FIELD_COUNT;
    if (node->kind == SYNTAX_INDEX && node->last->kind == SYNTAX_NAME &&
        rules_graph_is_setting(&self->rules->rules) && node->first->kind == SYNTAX_VARIABLE &&
        constant_push(self, node->first) && graph_is_at(self, -1))
        for (field = 0; field < GRAPH_FIELD_COUNT; field++)
            if (spells(self, node->last, graph_field_names[field]))
                break;
    lua_settop(self->lua, top);
    return field;
}

void graph_require_sets(Translator *self, const Syntax *node) {
    self->runtime->uses_sets = true;
    if (!set_graph_is_small(&self->rules->graph))
        refuse(self, node, "uses the sets of a graph of more than %d vertices", SMALL_ORDER);
}

bool emit_graph_field(Translator *self, const Syntax *node, int to) {
    GraphField field = graph_field_of(self, node);
    if (field == GRAPH_FIELD_COUNT)
        return false;
    if (field == GRAPH_ALL)
        graph_require_sets(self, node);
    self->runtime->graph_fields |= 1U << field;
    self->outer_reads++;
    emit(self, "Any t%d = {run->graph_fields[%d].bits, %d};\n", to, (int)field,
         field == GRAPH_NEIGHBOURS ? KIND_TABLE : KIND_INTEGER);
    return true;
}
