/* Writes expressions, one operation to a statement, in the order in which Lua evaluates them. */
#include "rules/translator/parts.h"

#include <stdio.h>

/* A list has numbers to spare for the results of its last call, or for the names that take them. */
enum { SPARE_TEMPORARIES = 256 };

static const struct {
    const char *sign, *unary, *binary;
} operators[] = {{"+", NULL, "op_add"},         {"-", "op_negate", "op_subtract"},
                 {"*", NULL, "op_multiply"},    {"//", NULL, "op_floor_divide"},
                 {"%", NULL, "op_modulo"},      {"/", NULL, "op_divide"},
                 {"^", NULL, "op_power"},       {"&", NULL, "op_and"},
                 {"|", NULL, "op_or"},          {"~", "op_complement", "op_xor"},
                 {"<<", NULL, "op_shift_left"}, {">>", NULL, "op_shift_right"},
                 {"<", NULL, "op_less"},        {"<=", NULL, "op_at_most"},
                 {">", NULL, "op_greater"},     {">=", NULL, "op_at_least"},
                 {"==", NULL, "op_equal"},      {"~=", NULL, "op_unequal"},
                 {"not", "op_not", NULL},       {"#", "op_length", NULL},
                 {"..", NULL, "op_concatenate"}};

static const char *operator_of(Translator *self, const Syntax *node) {
    size_t i = 0;
    while (!token_is(node->sign, operators[i].sign))
        i++;
    self->uses_floats |= token_is(node->sign, "/") || token_is(node->sign, "^");
    if (token_is(node->sign, "..") && self->is_label)
        return "op_label";
    self->uses_text |= token_is(node->sign, "..");
    return node->kind == SYNTAX_UNARY ? operators[i].unary : operators[i].binary;
}

LocalText local_text(const Translator *self, const Syntax *name) {
    bool is_here = facts_of(self, name)->function == self->instance->callee.node;
    LocalText out;
    snprintf(out.text, sizeof out.text, is_here ? "v%d" : "*p%d", name->number);
    return out;
}

void emit_unchanged(Translator *self, const Syntax *operand, int temporary) {
    while (operand->kind == SYNTAX_GROUP || operand->kind == SYNTAX_AND ||
           operand->kind == SYNTAX_OR)
        operand = operand->last;
    const Syntax *name = scopes_own_local(self, operand);
    if (name && facts_of(self, name)->is_assigned_within)
        need(self, operand, "is_same(t%d, %s)", temporary, local_text(self, name).text);
}

static void emit_variable(Translator *self, const Syntax *variable, int to) {
    const Syntax *name = facts_of(self, variable)->target;
    if (scopes_own_local(self, variable)) {
        if (scopes_function_named(self, name))
            refuse(self, variable, "uses the function %s as a value", SPELLING(self, variable));
        emit(self, "Any t%d = %s;\n", to, local_text(self, name).text);
    } else if (name) { /* a <const> that is no upvalue */
        if (facts_of(self, name)->value)
            emit_value_to(self, facts_of(self, name)->value, to);
        else
            refuse(self, variable, "reads %s, which has no value", SPELLING(self, variable));
    } else if (spells(self, variable, "turn") && self->rules->rules.partisan) {
        emit(self, "Any t%d = any_integer(run->turn);\n", to);
    } else {
        give_up(self, variable);
        emit(self, "Any t%d = any_nil();\n", to);
    }
}

static void emit_operation(Translator *self, const Syntax *node, const char *function, int to) {
    int left = emit_value(self, node->first);
    int right = node->kind == SYNTAX_UNARY ? 0 : emit_value(self, node->last);
    emit(self, "Any t%d; ", to);
    if (node->kind == SYNTAX_UNARY) {
        need(self, node, "%s(t%d, &t%d)", function, left, to);
    } else {
        emit_unchanged(self, node->first, left);
        need(self, node, "%s(run, t%d, t%d, &t%d)", function, left, right, to);
    }
}

int emit_condition(Translator *self, const Syntax *node, int *temporary) {
    unsigned reads = self->outer_reads;
    int truth = constant_truth(self, node);
    *temporary = emit_value(self, node);
    self->is_guarded |= self->outer_reads != reads;
    return truth;
}

static void emit_choice(Translator *self, const Syntax *node, int to) {
    bool is_or = node->kind == SYNTAX_OR, is_settled = false;
    emit(self, "Any t%d;\n", to);
    for (const Syntax *operand = node->first; operand && !is_settled; operand = operand->next) {
        int value;
        if (operand != node->first)
            emit(self, "if (%sis_true(t%d)) ", is_or ? "!" : "", to);
        emit(self, "{\n");
        if (operand->next)
            is_settled = emit_condition(self, operand, &value) == is_or;
        else
            value = emit_value(self, operand);
        emit(self, "t%d = t%d; }\n", to, value);
    }
}

static bool has_many_values(const Syntax *node) {
    return node->kind == SYNTAX_CALL || node->kind == SYNTAX_METHOD || node->kind == SYNTAX_VARARG;
}

static List emit_values(Translator *self, const Syntax *node, int to, int wanted) {
    return node->kind == SYNTAX_VARARG ? emit_spread(self, (List){to, 0, 0}, wanted)
                                       : emit_call(self, node, to, wanted);
}

/* Adds a node's value to the list. The last node adds as many as are still `wanted`, if it can. */
static List emit_item(Translator *self, List list, const Syntax *node, bool is_last, int wanted) {
    if (!is_last || !has_many_values(node)) {
        emit_value_to(self, node, list.first + list.count++);
        return list;
    }
    int more = wanted == ALL ? ALL : wanted > list.count ? wanted - list.count : 0;
    List last = emit_values(self, node, list.first + list.count, more);
    return (List){list.first, list.count + last.count, last.tail};
}

static int count_nodes(const Syntax *first, const Syntax *end) {
    int count = 0;
    for (; first != end; first = first->next)
        count++;
    return count;
}

/* Lua stores the items of a constructor in batches, between its pairs. So a key that might be an
 * item's is refused. */
static void emit_table(Translator *self, const Syntax *node, int to) {
    int size = count_nodes(node->first, NULL), pairs = new_temporaries(self, 2 * size),
        pair = pairs;
    List items = {new_temporaries(self, size + SPARE_TEMPORARIES), 0, NO_TAIL};
    bool has_any_key = false;
    for (const Syntax *field = node->first; field; field = field->next)
        if (field->kind == SYNTAX_PAIR) {
            SyntaxKind key = field->first->kind;
            has_any_key |=
                key != SYNTAX_NAME && key != SYNTAX_STRING && !spells(self, field->first, "0");
            emit_value_to(self, field->first, pair);
            emit_value_to(self, field->last, pair + 1);
            emit_unchanged(self, field->first, pair);
            pair += 2;
        } else {
            items = emit_item(self, items, field, !field->next, ALL);
        }
    if (has_any_key && pair - pairs < 2 * size)
        refuse(self, node, "makes a table with both items and keys in brackets");
    emit(self, "Any t%d; NEED(%d, op_table(run, ", to, line_of(self, node));
    emit_halves(self, items);
    emit(self, ", &t%d));\n", to);
    for (; pairs < pair; pairs += 2)
        need(self, node, "op_set(run, t%d, t%d, t%d)", to, pairs, pairs + 1);
}

static void emit_index(Translator *self, const Syntax *node, int to) {
    if (!emit_graph_field(self, node, to))
        emit_operation(self, node, "op_get", to);
}

void emit_value_to(Translator *self, const Syntax *node, int to) {
    if (!go_deeper(self, node))
        return;
    if (constant_push(self, node))
        constant_emit(self, node, to);
    else if (has_many_values(node))
        emit_values(self, node, to, 1);
    else if (node->kind == SYNTAX_VARIABLE)
        emit_variable(self, node, to);
    else if (node->kind == SYNTAX_GROUP)
        emit_value_to(self, node->first, to);
    else if (node->kind == SYNTAX_UNARY || node->kind == SYNTAX_BINARY)
        emit_operation(self, node, operator_of(self, node), to);
    else if (node->kind == SYNTAX_INDEX)
        emit_index(self, node, to);
    else if (node->kind == SYNTAX_AND || node->kind == SYNTAX_OR)
        emit_choice(self, node, to);
    else if (node->kind == SYNTAX_TABLE)
        emit_table(self, node, to);
    else
        refuse(self, node, "uses a function as a value");
    self->depth--;
}

int emit_value(Translator *self, const Syntax *node) {
    int to = new_temporaries(self, 1);
    emit_value_to(self, node, to);
    return to;
}

List emit_spread(Translator *self, List list, int count) {
    int more = count - list.count;
    for (int i = 0; i < more; i++)
        if (list.tail == NO_TAIL)
            emit(self, "Any t%d = any_nil();\n", list.first + list.count++);
        else
            emit(self, "Any t%d = nth(m%d, %d);\n", list.first + list.count++, list.tail, i);
    if (more > 0 && list.tail != NO_TAIL) {
        int rest = new_temporaries(self, 1);
        emit(self, "Many m%d = after(m%d, %d);\n", rest, list.tail, more);
        list.tail = rest;
    }
    return list;
}

List emit_list(Translator *self, const Syntax *first, const Syntax *end, int wanted) {
    List list = {new_temporaries(self, count_nodes(first, end) + SPARE_TEMPORARIES), 0, NO_TAIL};
    for (const Syntax *node = first; node != end; node = node->next)
        list = emit_item(self, list, node, node->next == end, wanted);
    return wanted == ALL ? list : (List){emit_spread(self, list, wanted).first, wanted, NO_TAIL};
}

static void emit_head(Translator *self, List list) {
    emit(self, list.count ? "(Many){(Any[]){" : "(Many){0");
    for (int i = 0; i < list.count; i++)
        emit(self, "t%d%s", list.first + i, i + 1 < list.count ? ", " : "}");
    emit(self, ", %d}", list.count);
}

void emit_halves(Translator *self, List list) {
    emit_head(self, list);
    if (list.tail == NO_TAIL)
        emit(self, ", (Many){0}");
    else
        emit(self, ", m%d", list.tail);
}

int emit_many(Translator *self, const Syntax *node, List list, bool lasts) {
    if (!list.count && list.tail != NO_TAIL && (!lasts || list.tail == 0))
        return list.tail;
    int many = new_temporaries(self, 1);
    if (list.tail == NO_TAIL) {
        emit(self, "Many m%d = ", many);
        emit_head(self, list);
        emit(self, ";\n");
    } else {
        emit_copy(self, node, list, many);
    }
    return many;
}

void emit_copy(Translator *self, const Syntax *node, List list, int to) {
    emit(self, "Many m%d; NEED(%d, run->host.join(run, ", to, line_of(self, node));
    emit_halves(self, list);
    emit(self, ", &m%d));\n", to);
}
