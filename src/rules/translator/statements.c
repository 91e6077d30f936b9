/* Writes statements. A function that returns a bool tells whether control may pass the statement,
 * and what cannot be reached is left out. So code that prepares a table, the first time that it
 * finds it missing, need not be in the subset. */
#include "rules/translator/parts.h"

static const Syntax *after_names(const Syntax *statement, int *count) {
    const Syntax *node = statement->first;
    for (*count = 0; node && node->kind == SYNTAX_NAME; node = node->next)
        ++*count;
    return node;
}

/* Whether calls find the name's function by themselves, so that it needs no variable. */
static bool names_a_function(Translator *self, const Syntax *name) {
    const Facts *facts = facts_of(self, name);
    if (facts->assignments || !facts->value || !constant_push(self, facts->value))
        return !facts->assignments && scopes_function_named(self, name);
    bool is_function = lua_isfunction(self->lua, -1);
    lua_pop(self->lua, 1);
    return is_function;
}

static void emit_declaration(Translator *self, const Syntax *statement) {
    int count;
    const Syntax *value = after_names(statement, &count), *name = statement->first;
    for (const Syntax *each = name; each != value; each = each->next) {
        Token next = token_at(self->tree.source, each->place.end);
        if (token_is(next, "<") &&
            place_spells(self->tree.source, token_at(self->tree.source, next.place.end).place,
                         "close"))
            refuse(self, each, "has a <close> variable");
    }
    for (; count && value && (value->next || count == 1); count--) {
        if (names_a_function(self, name))
            emit(self, "Any v%d = any_nil();\n", name->number);
        else
            emit(self, "Any v%d = t%d;\n", name->number, emit_value(self, value));
        name = name->next;
        value = value->next;
    }
    bool skips = count && value && names_a_function(self, name);
    List rest = emit_list(self, skips ? NULL : value, NULL, count);
    for (int i = 0; i < count; i++, name = name->next)
        emit(self, "Any v%d = t%d;\n", name->number, rest.first + i);
}

/* As in  t = t or prepare()  once t is set. */
static bool changes_nothing(Translator *self, const Syntax *assignment) {
    const Syntax *target = assignment->first->first, *value = assignment->first->next;
    return !target->next && !value->next && value->kind == SYNTAX_OR &&
           scopes_same_name(self, target, value->first) &&
           constant_truth(self, value->first) == 1 && !constant_is_read_only(self, target);
}

/* A variable that outlives the call is the interpreter's to set. That is fine if it is done once.
 */
static bool emit_outer_assignment(Translator *self, const Syntax *assignment,
                                  const Syntax *target) {
    const Syntax *value = assignment->first->next;
    if (changes_nothing(self, assignment))
        return true;
    if (!self->is_guarded &&
        (value->kind != SYNTAX_OR || !scopes_same_name(self, target, value->first)))
        refuse(self, target, "sets %s, which is no local of the function", SPELLING(self, target));
    give_up(self, target);
    return false;
}

/* Lua stores from right to left. `place` has the table and the key of an index. */
static void emit_stores(Translator *self, const Syntax *target, int place, int value) {
    if (target->next)
        emit_stores(self, target->next, place + 2, value + 1);
    if (target->kind == SYNTAX_INDEX)
        need(self, target, "op_set(run, t%d, t%d, t%d)", place, place + 1, value);
    else
        emit(self, "%s = t%d;\n", local_text(self, facts_of(self, target)->target).text, value);
}

static bool emit_assignment(Translator *self, const Syntax *assignment) {
    const Syntax *first = assignment->first->first, *name = scopes_own_local(self, first);
    int count = 0;
    assert(first);
    if (name && !first->next && !assignment->first->next->next &&
        scopes_function_named(self, name)) {
        emit(self, "%s = any_boolean(true);\n", local_text(self, name).text);
        return true;
    }
    for (const Syntax *target = first; target; target = target->next, count++)
        if (target->kind == SYNTAX_VARIABLE && !scopes_own_local(self, target))
            return emit_outer_assignment(self, assignment, target);
    int places = new_temporaries(self, 2 * count), place = places;
    for (const Syntax *target = first; target; target = target->next, place += 2)
        if (target->kind == SYNTAX_INDEX) {
            emit_value_to(self, target->first, place);
            emit_value_to(self, target->last, place + 1);
        }
    List values = emit_list(self, assignment->first->next, NULL, count);
    place = places;
    for (const Syntax *target = first; target; target = target->next, place += 2)
        if (target->kind == SYNTAX_INDEX) {
            emit_unchanged(self, target->first, place);
            emit_unchanged(self, target->last, place + 1);
        }
    emit_stores(self, first, places, values.first);
    return true;
}

static bool emit_if(Translator *self, const Syntax *statement) {
    bool passes = false, is_settled = false;
    int open = 0;
    for (const Syntax *node = statement->first; node && !is_settled; node = node->next) {
        const Syntax *condition = node->kind == SYNTAX_BLOCK ? NULL : node;
        int value = 0, truth = condition ? emit_condition(self, condition, &value) : 1;
        if (truth < 0)
            emit(self, "if (is_true(t%d)) ", value);
        node = condition ? node->next : node;
        passes |= truth != 0 && emit_block(self, node);
        if (truth < 0)
            emit(self, "else {\n");
        open += truth < 0;
        is_settled = truth == 1;
    }
    while (open--)
        emit(self, "}\n");
    return passes || !is_settled;
}

/* Declares the names of a loop after those that have values, and writes the rest of it. `counter`
 * is its Loop, or 0. An innermost loop that the C compiler knows to be short needs no budget. */
static void finish_loop(Translator *self, const Syntax *loop, const Syntax *name, int counter) {
    unsigned loops = ++self->instance->loops;
    for (; name->kind == SYNTAX_NAME; name = name->next)
        emit(self, "Any v%d = any_nil();\n", name->number);
    emit_block(self, loop->last);
    if (counter && loops == self->instance->loops)
        need(self, loop, "l%d.is_short || spend(run)", counter);
    else
        need(self, loop, "spend(run)");
    emit(self, "}\n");
}

static void emit_numeric_for(Translator *self, const Syntax *loop) {
    const Syntax *first = loop->first->next, *step = first->next->next;
    int start = emit_value(self, first), limit = emit_value(self, first->next);
    int by = new_temporaries(self, 1);
    if (step == loop->last)
        emit(self, "Any t%d = any_integer(1);\n", by);
    else
        emit_value_to(self, step, by);
    emit(self, "Loop l%d; ", by);
    need(self, loop, "loop_start(&l%d, t%d, t%d, t%d)", by, start, limit, by);
    emit(self, "for (; l%d.goes_on; loop_step(&l%d)) { Any v%d = l%d.at;\n", by, by,
         loop->first->number, by);
    finish_loop(self, loop, first, by);
}

static bool is_list_constructor(const Syntax *node) {
    const Syntax *field = node->first;
    while (field && field->kind != SYNTAX_PAIR)
        field = field->next;
    return node->kind == SYNTAX_TABLE && !field;
}

/* Each of these two opens a loop whose key is t`key`, and whose value is the next temporary. Over a
 * constructor, no table need be made. */
static void open_ipairs(Translator *self, const Syntax *call, int key) {
    const Syntax *list = call->last;
    bool is_made = !is_list_constructor(list);
    int source = is_made ? emit_value(self, list)
                         : emit_many(self, call, emit_list(self, list->first, NULL, ALL), true);
    emit(self, "for (Any t%d = any_integer(1);; t%d.bits++) { Any t%d", key, key, key + 1);
    if (is_made) {
        emit(self, "; ");
        need(self, call, "op_get(run, t%d, t%d, &t%d)", source, key, key + 1);
    } else {
        emit(self, " = nth(m%d, t%d.bits - 1);\n", source, key);
    }
    emit(self, "if (t%d.kind == KIND_NIL) break;\n", key + 1);
}

static void open_pairs(Translator *self, const Syntax *call, int key) {
    int table = emit_value(self, call->last);
    emit(self, "Many m%d; ", key);
    need(self, call, "run->host.keys(run, (Many){(Any[]){t%d}, 1}, &m%d)", table, key);
    emit(self, "for (int64_t i = 0, extent = extent_of(t%d);; i++) { ", table);
    need(self, call, "extent_of(t%d) <= extent", table);
    emit(self, "if (i == m%d.count) break;\nAny t%d = m%d.at[i], t%d; ", key, key, key, key + 1);
    need(self, call, "op_get(run, t%d, t%d, &t%d)", table, key, key + 1);
    emit(self, "if (t%d.kind == KIND_NIL) continue;\n", key + 1);
}

static void emit_generic_for(Translator *self, const Syntax *loop) {
    int count, key = new_temporaries(self, 2);
    const Syntax *call = after_names(loop, &count), *name = loop->first;
    const Builtin *builtin = builtin_called(self, call);
    if (!builtin || (builtin->form != FORM_IPAIRS && builtin->form != FORM_PAIRS) ||
        call->next != loop->last || call->first->next != call->last || call->kind != SYNTAX_CALL) {
        refuse(self, call, "has a loop over something other than ipairs(t) or pairs(t)");
        return;
    }
    (builtin->form == FORM_IPAIRS ? open_ipairs : open_pairs)(self, call, key);
    for (int i = 0; i < count && i < 2; i++, name = name->next)
        emit(self, "Any v%d = t%d;\n", name->number, key + i);
    finish_loop(self, loop, name, 0);
}

static bool emit_statements(Translator *self, const Syntax *block);

/* The condition of `repeat` sees the locals of its block, all of which must then be declared. */
static void emit_conditional_loop(Translator *self, const Syntax *loop) {
    self->instance->loops++;
    emit(self, "for (;;) { ");
    need(self, loop, "spend(run)");
    if (loop->kind == SYNTAX_WHILE) {
        int value;
        emit_condition(self, loop->first, &value);
        emit(self, "if (!is_true(t%d)) break;\n", value);
        emit_block(self, loop->last);
    } else if (emit_statements(self, loop->first)) {
        emit(self, "if (is_true(t%d)) break;\n", emit_value(self, loop->last));
    }
    emit(self, "}\n");
}

static bool emit_statement(Translator *self, const Syntax *node) {
    switch (node->kind) {
    case SYNTAX_LOCAL:
    case SYNTAX_LOCAL_FUNCTION:
        emit_declaration(self, node);
        return true;
    case SYNTAX_ASSIGN:
        return emit_assignment(self, node);
    case SYNTAX_IF:
        return emit_if(self, node);
    case SYNTAX_WHILE:
    case SYNTAX_REPEAT:
        emit_conditional_loop(self, node);
        return true;
    case SYNTAX_FOR:
        emit_numeric_for(self, node);
        return true;
    case SYNTAX_FOR_IN:
        emit_generic_for(self, node);
        return true;
    case SYNTAX_DO:
        return emit_block(self, node->first);
    case SYNTAX_RETURN:
        emit_return(self, node, node->first);
        return false;
    case SYNTAX_GOTO:
        need(self, node, "spend(run)");
        emit(self, "goto g%d;\n", facts_of(self, node)->target->number);
        return false;
    case SYNTAX_LABEL:
        emit(self, "g%d:;\n", node->number);
        return true;
    case SYNTAX_BREAK:
        emit(self, "break;\n");
        return false;
    case SYNTAX_EMPTY:
        return true;
    default:
        emit_call(self, node, new_temporaries(self, 1), 0);
        return true;
    }
}

/* A label may be jumped to, so nothing before one is left out: it may declare a local. */
static bool emit_statements(Translator *self, const Syntax *block) {
    const Syntax *last_label = NULL;
    for (const Syntax *node = block->first; node; node = node->next)
        last_label = node->kind == SYNTAX_LABEL ? node : last_label;
    if (!go_deeper(self, block))
        return false;
    bool passes = true;
    for (const Syntax *node = block->first; node && (passes || last_label); node = node->next) {
        passes = emit_statement(self, node);
        last_label = node == last_label ? NULL : last_label;
    }
    self->depth--;
    return passes;
}

bool emit_block(Translator *self, const Syntax *block) {
    emit(self, "{\n");
    bool passes = emit_statements(self, block);
    emit(self, "}\n");
    return passes;
}
