/* Writes calls. The function that each one calls has to be known beforehand. */
#include "rules/translator/parts.h"

void emit_record(Translator *self, const Syntax *node, int kind, List items) {
    if (items.tail == NO_TAIL && items.count <= SHORT_RECORD) {
        emit(self, "if (has_room(run, %d)", kind);
        for (int i = 0; i < items.count; i++)
            emit(self, " && is_item(t%d)", items.first + i);
        emit(self, ") { int64_t *item = add_record(run, %d, %d);", kind, items.count);
        for (int i = 0; i < items.count; i++)
            emit(self, " item[%d] = t%d.bits;", i, items.first + i);
        emit(self, " }\nelse ");
    }
    emit(self, "{ NEED(%d, run->host.add(run, %d, ", line_of(self, node), kind);
    emit_halves(self, items);
    emit(self, ")); }\n");
}

/* The nodes from `first` on, after a value that is already in the temporary `head`. */
static List emit_after(Translator *self, int head, const Syntax *first) {
    List rest = emit_list(self, first, NULL, ALL);
    List all = {new_temporaries(self, 1 + rest.count), 1 + rest.count, rest.tail};
    for (int i = 0; i < all.count; i++)
        emit(self, "Any t%d = t%d;\n", all.first + i, i ? rest.first + i - 1 : head);
    return all;
}

/* 1 for function(a, b) return a < b end, -1 for its reverse, and otherwise 0. */
static int direction_of(const Translator *self, const Syntax *order) {
    const Syntax *name = facts_of(self, order)->target;
    const Syntax *function =
        name && !facts_of(self, name)->assignments ? scopes_function_named(self, name) : order;
    bool has_rest;
    if (!function || function->kind != SYNTAX_FUNCTION ||
        count_parameters(self, function, &has_rest) != 2)
        return 0;
    const Syntax *body = function->last->first, *a = function->first, *b = a->next;
    const Syntax *test = body && body->kind == SYNTAX_RETURN ? body->first : NULL;
    if (!test || test->next || test->kind != SYNTAX_BINARY)
        return 0;
    const Syntax *left = facts_of(self, test->first)->target,
                 *right = facts_of(self, test->last)->target;
    return (token_is(test->sign, "<") - token_is(test->sign, ">")) *
           ((left == a && right == b) - (left == b && right == a));
}

/* With any other order, equal elements would show which way Lua sorts. */
static List emit_sort_arguments(Translator *self, const Syntax *call, const Syntax *list) {
    const Syntax *order = list ? list->next : NULL;
    int direction = !order ? 1 : order->next ? 0 : direction_of(self, order);
    if (!direction)
        refuse(self, call, "sorts with an order of its own");
    List arguments = emit_list(self, list, order, order ? 1 : ALL);
    if (arguments.count != 1 || arguments.tail != NO_TAIL)
        refuse(self, call, "sorts the results of a call");
    return emit_spread(self, arguments, direction < 0 ? 2 : 1);
}

/* A label may be passed only to what makes another. */
static List emit_arguments(Translator *self, const Syntax *call, const Builtin *builtin) {
    const Syntax *first = call->first->next;
    bool was_label = self->is_label;
    int head = 0;
    if (builtin->form == FORM_SORT)
        return emit_sort_arguments(self, call, first);
    self->is_label &= builtin->label != NULL;
    if (call->kind == SYNTAX_METHOD) {
        head = emit_value(self, call->first);
        need(self, call, "t%d.kind == KIND_TEXT", head);
        first = first->next;
    } else if (builtin->form == FORM_ASSERT && first && first->next) {
        head = emit_value(self, first);
        first = first->next;
    }
    self->is_label |= builtin->form == FORM_AS || (builtin->form == FORM_ASSERT && head);
    List arguments = head ? emit_after(self, head, first) : emit_list(self, first, NULL, ALL);
    self->is_label = was_label;
    return arguments;
}

static List emit_select(Translator *self, const Syntax *call, int to) {
    const Syntax *place = call->first->next;
    if (!place || !place->next) {
        refuse(self, call, "calls select with one argument");
        return (List){to, 0, NO_TAIL};
    }
    bool counts = spells(self, place, "'#'") || spells(self, place, "\"#\"");
    int index = counts ? 0 : emit_value(self, place);
    int values = emit_many(self, call, emit_list(self, place->next, NULL, ALL), false);
    if (counts) {
        emit(self, "Any t%d = any_integer(m%d.count);\n", to, values);
        return (List){to, 1, NO_TAIL};
    }
    emit(self, "Many m%d; ", to);
    need(self, call, "call_select(t%d, m%d, &m%d)", index, values, to);
    return (List){to, 0, to};
}

static List emit_plain_builtin(Translator *self, const Syntax *call, const Builtin *builtin,
                               int to) {
    List arguments = emit_arguments(self, call, builtin);
    int many = emit_many(self, call, arguments, false), results = builtin->results;
    const char *code = builtin->code;
    if (builtin->form == FORM_OF_SETS)
        graph_require_sets(self, call);
    if (builtin->label && self->is_label) {
        code = builtin->label;
        results = 1;
    } else {
        self->uses_floats |= builtin->makes == KIND_FLOAT;
        self->uses_text |= builtin->makes == KIND_TEXT;
    }
    if (!builtin->code)
        emit(self, "run->asked = %d;\n", builtin_number(builtin));
    if (!code) {
        code = "run->host.ask_lua";
        results = ALL;
    }
    if (results == 0) {
        need(self, call, "%s(run, m%d, NULL)", code, many);
    } else {
        emit(self, results == 1 ? "Any t%d; " : "Many m%d; ", to);
        need(self, call, "%s(run, m%d, &%c%d)", code, many, results == 1 ? 't' : 'm', to);
    }
    return results == ALL ? (List){to, 0, to} : (List){to, results, NO_TAIL};
}

static List emit_builtin(Translator *self, const Syntax *call, const Builtin *builtin, int to) {
    Form form = builtin->form;
    if (call->kind == SYNTAX_METHOD && form != FORM_PLAIN)
        refuse(self, call, "calls %s as a method", builtin->name);
    else if (form == FORM_IPAIRS || form == FORM_PAIRS)
        refuse(self, call, "calls %s outside the head of a loop", builtin->name);
    else if (form == FORM_ERROR)
        give_up(self, call);
    else if (form == FORM_TO || form == FORM_PLUS)
        emit_record(self, call, form == FORM_TO ? ZM_RULES_TO : ZM_RULES_PLUS,
                    emit_arguments(self, call, builtin));
    else
        return form == FORM_SELECT ? emit_select(self, call, to)
                                   : emit_plain_builtin(self, call, builtin, to);
    return (List){to, 0, NO_TAIL};
}

bool callee_of_closure(Translator *self, const Syntax *local, const char *global, Callee *out) {
    lua_State *lua = self->lua;
    const Syntax *node = lua_iscfunction(lua, -1) ? NULL : scopes_find_closure(self, local, global);
    *out = (Callee){node, node, lua_topointer(lua, -1), lua_gettop(lua)};
    return node;
}

static bool find_closure(Translator *self, const Syntax *function, Callee *out) {
    const Syntax *local = facts_of(self, function)->target;
    return callee_of_closure(
        self, local, !local && function->kind == SYNTAX_VARIABLE ? SPELLING(self, function) : NULL,
        out);
}

/* It may leave a value on Lua's stack. One that is not set yet may be by the next translation. */
static bool find_callee(Translator *self, const Syntax *call, Callee *out) {
    const Syntax *function = call->first, *name = scopes_own_local(self, function);
    *out = self->instance->callee;
    if (call->kind == SYNTAX_METHOD) {
        refuse(self, call, "calls the method %s", SPELLING(self, function->next));
        return false;
    }
    if (name && facts_of(self, name)->assignments)
        need(self, call, "is_true(%s)", local_text(self, name).text);
    if (name && (out->node = scopes_function_named(self, name)))
        return true;
    bool is_known = constant_push(self, function);
    if (is_known ? !lua_isfunction(self->lua, -1) && !lua_istable(self->lua, -1)
                 : function->kind == SYNTAX_VARIABLE && !name)
        give_up(self, call);
    else if (!is_known || lua_istable(self->lua, -1))
        refuse(self, call, "calls a function that is passed or stored as a value");
    else if (find_closure(self, function, out))
        return true;
    else
        refuse(self, call,
               lua_iscfunction(self->lua, -1) ? "calls %s"
                                              : "calls %s, which is a method, or shares its line",
               SPELLING(self, function));
    return false;
}

List emit_call_of(Translator *self, const Syntax *node, Callee callee, List arguments, int to,
                  int wanted) {
    Instance *instance = instance_for(self, node, callee, wanted);
    if (instance && wanted == ALL && instance->is_written && instance->results >= 0 &&
        instance->results <= MOST_FIXED_RESULTS)
        instance = instance_for(self, node, callee, wanted = instance->results);
    if (!instance)
        return (List){to, 0, NO_TAIL};
    bool has_rest;
    int count = count_parameters(self, callee.node, &has_rest);
    arguments = emit_spread(self, arguments, count);
    List rest = {arguments.first + count, arguments.count - count, arguments.tail};
    int many = has_rest ? emit_many(self, node, rest, true) : 0;

    /* Calls without loops can take long too. Each cycle of them has one of an unfinished instance.
     */
    self->instance->has_calls = true;
    instance->is_recursive |= !instance->is_written;
    self->instance->size += is_inlined(instance) ? instance->size : 0;
    if (instance->has_calls || !instance->is_written)
        need(self, node, "spend(run)%s", instance->is_written ? "" : " && may_recurse(run, depth)");
    for (int i = 0; i < wanted; i++)
        emit(self, "Any t%d; ", to + i);
    if (wanted == ALL)
        emit(self, "Many m%d; ", to);
    emit(self, "CALL(f%d(run, depth + 1", (int)(instance - self->instances));
    if (has_rest) /* they take room on Lua's stack */
        emit(self, " + (int)(m%d.count / 64)", many);
    for (const Syntax *name = NULL; (name = next_captured(self, callee, name));)
        emit(self, ", &%s", local_text(self, name).text);
    for (int i = 0; i < count; i++)
        emit(self, ", t%d", arguments.first + i);
    if (has_rest)
        emit(self, ", m%d", many);
    for (int i = 0; i < wanted; i++)
        emit(self, ", &t%d", to + i);
    if (wanted == ALL)
        emit(self, ", &m%d", to);
    emit(self, "));\n");
    return wanted == ALL ? (List){to, 0, to} : (List){to, wanted, NO_TAIL};
}

List emit_call(Translator *self, const Syntax *call, int to, int wanted) {
    List results = {to, 0, NO_TAIL};
    if (!go_deeper(self, call))
        return results;
    const Builtin *builtin = builtin_called(self, call);
    int top = lua_gettop(self->lua);
    Callee callee;
    if (builtin) {
        results = emit_builtin(self, call, builtin, to);
    } else if (find_callee(self, call, &callee)) {
        bool has_rest;
        int count = count_parameters(self, callee.node, &has_rest);
        List arguments = emit_list(self, call->first->next, NULL, has_rest ? ALL : count);
        results = emit_call_of(self, call, callee, arguments, to, wanted);
    }
    lua_settop(self->lua, top);
    self->depth--;
    return emit_spread(self, results, wanted);
}
