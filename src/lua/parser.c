/* Expressions, by precedence climbing over the grammar in section 9 of Lua's manual. */
#include "expr/parser.h"

#include "base/memory.h"
#include "expr/real.h"

enum { UNARY_PRECEDENCE = 11, POWER_PRECEDENCE = 12, CONCATENATION_PRECEDENCE = 8 };

typedef struct Operator {
    const char *sign;
    int precedence;
    NodeKind kind;
    Operation op;
} Operator;

static const Operator binary_operators[] = {{"or", 1, NODE_OR, OP_TOTAL},
                                            {"and", 2, NODE_AND, OP_TOTAL},
                                            {"==", 3, NODE_OPERATION, OP_EQUAL},
                                            {"~=", 3, NODE_OPERATION, OP_UNEQUAL},
                                            {"<", 3, NODE_OPERATION, OP_LESS},
                                            {"<=", 3, NODE_OPERATION, OP_AT_MOST},
                                            {">", 3, NODE_OPERATION, OP_GREATER},
                                            {">=", 3, NODE_OPERATION, OP_AT_LEAST},
                                            {"|", 4, NODE_OPERATION, OP_BIT_OR},
                                            {"~", 5, NODE_OPERATION, OP_XOR},
                                            {"&", 6, NODE_OPERATION, OP_BIT_AND},
                                            {"<<", 7, NODE_OPERATION, OP_SHIFT_LEFT},
                                            {">>", 7, NODE_OPERATION, OP_SHIFT_RIGHT},
                                            {"..", CONCATENATION_PRECEDENCE, NODE_OTHER, OP_TOTAL},
                                            {"+", 9, NODE_OPERATION, OP_ADD},
                                            {"-", 9, NODE_OPERATION, OP_SUBTRACT},
                                            {"*", 10, NODE_OPERATION, OP_MULTIPLY},
                                            {"/", 10, NODE_OPERATION, OP_DIVIDE},
                                            {"//", 10, NODE_OPERATION, OP_FLOOR_DIVIDE},
                                            {"%", 10, NODE_OPERATION, OP_MODULO},
                                            {"^", POWER_PRECEDENCE, NODE_OPERATION, OP_POWER},
                                            {0}};

static const Operator unary_operators[] = {{"not", UNARY_PRECEDENCE, NODE_NOT, OP_TOTAL},
                                           {"#", UNARY_PRECEDENCE, NODE_LENGTH, OP_TOTAL},
                                           {"-", UNARY_PRECEDENCE, NODE_OPERATION, OP_NEGATE},
                                           {"~", UNARY_PRECEDENCE, NODE_OPERATION, OP_BIT_NOT},
                                           {0}};

static const Operator *find_operator(const Parser *parser, const Operator *operators) {
    for (; operators->sign; operators++)
        if (parser_is_at(parser, operators->sign))
            return operators;
    return NULL;
}

zm_status parser_advance(Parser *parser) {
    parser->taken_end = parser->token.place.end;
    return token_read(parser->tree, parser->taken_end, &parser->token);
}

static zm_status unexpected(const Parser *parser, const char *wanted, const char *quote) {
    const Tree *tree = parser->tree;
    Place place = parser->token.place;
    if (parser->token.kind == TOKEN_END)
        return fail_at(tree, place, "it ends too early: %s%s%s is missing", quote, wanted, quote);
    if (parser_is_at(parser, "="))
        return fail_at(tree, place, "'=' assigns: to compare, write ==");
    if (place_spells(tree, place, "xor"))
        return fail_at(tree, place, "xor is a function: write xor(a, b)");
    if (place_spells(tree, place, "mod"))
        return fail_at(tree, place, "Lua has no mod: write %%");
    return fail_at(tree, place, "%s%s%s should stand here, not '%.*s'", quote, wanted, quote,
                   TEXT_AT(tree, place));
}

zm_status parser_expect(Parser *parser, const char *fixed) {
    return parser_is_at(parser, fixed) ? parser_advance(parser) : unexpected(parser, fixed, "'");
}

zm_status parser_expect_name(Parser *parser, Place *name) {
    *name = parser->token.place;
    return parser->token.kind == TOKEN_NAME ? parser_advance(parser)
                                            : unexpected(parser, "a name", "");
}

static zm_status too_deep(const Parser *parser) {
    return fail_at(parser->tree, parser->token.place, "it nests more than %d levels deep",
                   MAX_TREE_DEPTH);
}

zm_status parser_descend(Parser *parser) {
    return ++parser->depth <= MAX_TREE_DEPTH ? ZM_OK : too_deep(parser);
}

zm_status parser_adopt(Parser *parser, Node *parent, Node *child) {
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->place.end = parser->taken_end;
    if (child->depth >= parent->depth)
        parent->depth = child->depth + 1;
    return parent->depth <= MAX_TREE_DEPTH ? ZM_OK : too_deep(parser);
}

/* Makes a node of the next token, and takes that. */
static zm_status take_node(Parser *parser, NodeKind kind, Node **out) {
    *out = tree_new_node(parser->tree, kind, parser->token.place);
    return *out ? parser_advance(parser) : ZM_LIMIT;
}

/* Replaces a node by a new one, whose first child it is. */
static zm_status wrap_node(Parser *parser, NodeKind kind, Node **node) {
    Node *child = *node, *parent = tree_new_node(parser->tree, kind, child->place);
    if (!parent)
        return ZM_LIMIT;
    *node = parent;
    return parser_adopt(parser, parent, child);
}

static zm_status parse_above(Parser *parser, int precedence, Node **out);

static zm_status parse_operand(Parser *parser, int precedence, Node *parent) {
    Node *child;
    TRY(parse_above(parser, precedence, &child));
    return parser_adopt(parser, parent, child);
}

zm_status parse_child(Parser *parser, Node *parent) { return parse_operand(parser, 0, parent); }

zm_status parse_children(Parser *parser, Node *parent) {
    TRY(parse_child(parser, parent));
    while (parser_is_at(parser, ",")) {
        TRY(parser_advance(parser));
        TRY(parse_child(parser, parent));
    }
    return ZM_OK;
}

static zm_status parse_numeral(Parser *parser, Node **out) {
    const Tree *tree = parser->tree;
    Place place = parser->token.place;
    Real real;
    Wide number = 0;
    TRY(real_try_room(tree->context));
    real_init(&real);
    RealFault fault = real_parse(&real, tree->source + place.start, place.end - place.start);
    bool is_small = !fault && real_to_wide(&real, 63, &number);
    real_clear(&real);
    if (fault == REAL_TOO_LARGE)
        return fail_at(tree, place, "this number is too large");
    if (fault)
        return fail_at(tree, place, "'%.*s' is not a number (a product needs its *, as in 2*n)",
                       TEXT_AT(tree, place));
    TRY(take_node(parser, is_small ? NODE_INTEGER : NODE_NUMERAL, out));
    (*out)->number = (int64_t)number;
    return ZM_OK;
}

static zm_status parse_string(Parser *parser, Node **out) {
    const char *text = parser->tree->source + parser->token.place.start;
    size_t length = (size_t)place_length(parser->token.place);
    bool is_word = *text != '[' && !memchr(text, '\\', length) && !memchr(text, '\n', length) &&
                   !memchr(text, '\r', length);
    return take_node(parser, is_word ? NODE_WORD : NODE_OTHER, out);
}

static zm_status parse_table_field(Parser *parser, Node *table) {
    Token after;
    TRY(token_read(parser->tree, parser->token.place.end, &after));
    bool is_named = parser->token.kind == TOKEN_NAME && strcmp(after.fixed, "=") == 0;
    NodeKind kind = parser_is_at(parser, "[") ? NODE_MAP : is_named ? NODE_OTHER : NODE_LIST;
    table->kind = !table->first || table->kind == kind ? kind : NODE_OTHER;
    if (kind == NODE_MAP) {
        TRY(parser_advance(parser));
        TRY(parse_child(parser, table));
        TRY(parser_expect(parser, "]"));
        TRY(parser_expect(parser, "="));
    } else if (is_named) {
        TRY(parser_advance(parser));
        TRY(parser_advance(parser));
    }
    return parse_child(parser, table);
}

static zm_status parse_table(Parser *parser, Node **out) {
    TRY(take_node(parser, NODE_OTHER, out));
    while (!parser_is_at(parser, "}")) {
        TRY(parse_table_field(parser, *out));
        if (!parser_is_at(parser, ",") && !parser_is_at(parser, ";"))
            break;
        TRY(parser_advance(parser));
    }
    (*out)->place.end = parser->token.place.end;
    return parser_expect(parser, "}");
}

static zm_status parse_arguments(Parser *parser, Node *call) {
    if (parser->token.kind == TOKEN_STRING || parser_is_at(parser, "{")) {
        Node *argument;
        TRY((parser_is_at(parser, "{") ? parse_table : parse_string)(parser, &argument));
        return parser_adopt(parser, call, argument);
    }
    TRY(parser_expect(parser, "("));
    if (!parser_is_at(parser, ")"))
        TRY(parse_children(parser, call));
    return parser_expect(parser, ")");
}

static zm_status parse_suffix(Parser *parser, Node **node) {
    Place name;
    bool is_index = parser_is_at(parser, "["), is_field = parser_is_at(parser, ".");
    bool is_method = parser_is_at(parser, ":");
    TRY(wrap_node(parser,
                  is_index || is_field ? NODE_INDEX
                  : is_method          ? NODE_OTHER
                                       : NODE_CALL,
                  node));
    if (is_index || is_field || is_method)
        TRY(parser_advance(parser));
    if (is_field || is_method)
        TRY(parser_expect_name(parser, &name));
    if (is_index) {
        TRY(parse_child(parser, *node));
        (*node)->last->is_key = true;
        TRY(parser_expect(parser, "]"));
    } else if (!is_field) {
        TRY(parse_arguments(parser, *node));
    }
    (*node)->place.end = parser->taken_end;
    return ZM_OK;
}

zm_status parse_suffixed(Parser *parser, Node **out) {
    if (parser->token.kind == TOKEN_NAME) {
        TRY(take_node(parser, NODE_NAME, out));
        TRY(parser_resolve(parser, *out));
    } else if (parser_is_at(parser, "(")) {
        TRY(take_node(parser, NODE_GROUP, out));
        TRY(parse_child(parser, *out));
        TRY(parser_expect(parser, ")"));
        (*out)->place.end = parser->taken_end;
    } else {
        return unexpected(parser, "a value", "");
    }
    while (parser->token.kind == TOKEN_STRING ||
           (place_length(parser->token.place) == 1 && parser->token.kind == TOKEN_FIXED &&
            strchr(".[:({", *parser->token.fixed)))
        TRY(parse_suffix(parser, out));
    return ZM_OK;
}

static zm_status parse_simple(Parser *parser, Node **out) {
    if (parser->token.kind == TOKEN_NUMERAL)
        return parse_numeral(parser, out);
    if (parser->token.kind == TOKEN_STRING)
        return parse_string(parser, out);
    if (parser_is_at(parser, "{"))
        return parse_table(parser, out);
    if (parser_is_at(parser, "nil"))
        return take_node(parser, NODE_NIL, out);
    if (parser_is_at(parser, "...") && parser->functions)
        return take_node(parser, NODE_OTHER, out);
    bool is_true = parser_is_at(parser, "true");
    if (is_true || parser_is_at(parser, "false")) {
        TRY(take_node(parser, NODE_TRUTH, out));
        (*out)->number = is_true;
        return ZM_OK;
    }
    if (!parser_is_at(parser, "function"))
        return parse_suffixed(parser, out);
    TRY(take_node(parser, NODE_OTHER, out));
    return parse_function(parser, *out);
}

zm_status parser_check_condition(const Parser *parser, Node *condition) {
    const Tree *tree = parser->tree;
    if (node_is_number(tree, condition))
        return fail_at(tree, condition->place,
                       "this is a number, and in Lua even 0 counts as true: compare it, as in "
                       "%.*s ~= 0",
                       TEXT_AT(tree, condition->place));
    condition->refuses_zero = !parser->functions && !node_is_truth(tree, condition);
    return ZM_OK;
}

static bool mentions(const Node *node, int64_t name) {
    for (const Node *child = node->first; child; child = child->next)
        if (mentions(child, name))
            return true;
    return node->kind == NODE_NAME && node->number == name;
}

/* Contest programmers mean xor by ^, so it is a power only where that is plain. */
static zm_status check_power(const Parser *parser, const Node *base) {
    base = node_ungrouped(base);
    if (base->kind == NODE_OPERATION && base->op == OP_NEGATE)
        base = base->first;
    if (base->kind == NODE_INTEGER || base->kind == NODE_NUMERAL)
        return ZM_OK;
    return fail_at(parser->tree, parser->token.place,
                   "^ is a power in Lua, and is taken only after a number, as in 2^n: write "
                   "xor(a, b) for xor, or pow(a, b) for a power");
}

static zm_status parse_logic(Parser *parser, const Operator *logic, Node **node) {
    if ((*node)->kind != logic->kind)
        TRY(wrap_node(parser, logic->kind, node));
    Node *left = (*node)->last;
    bool is_lua_style = place_spells(parser->tree, parser->token.place, logic->sign);
    if (logic->kind == NODE_AND || node_is_number(parser->tree, left))
        TRY(parser_check_condition(parser, left));
    TRY(parser_advance(parser));
    TRY(parse_operand(parser, logic->precedence, *node));
    /* `plies and plies > 3` asks whether there is a value, which 0 is. */
    if (is_lua_style && left->kind == NODE_NAME && mentions((*node)->last, left->number))
        left->refuses_zero = false;
    return ZM_OK;
}

static zm_status parse_binary(Parser *parser, const Operator *binary, Node **node) {
    if (binary->kind == NODE_AND || binary->kind == NODE_OR)
        return parse_logic(parser, binary, node);
    if (binary->op == OP_POWER)
        TRY(check_power(parser, *node));
    bool is_order = binary->op >= OP_LESS && binary->op <= OP_AT_LEAST;
    if (is_order && (*node)->kind == NODE_OPERATION && gives_truth((*node)->op))
        return fail_at(parser->tree, parser->token.place,
                       "comparisons do not chain: write a < b and b < c");
    bool binds_right =
        binary->precedence == POWER_PRECEDENCE || binary->precedence == CONCATENATION_PRECEDENCE;
    TRY(wrap_node(parser, binary->kind, node));
    (*node)->op = binary->op;
    TRY(parser_advance(parser));
    return parse_operand(parser, binary->precedence - binds_right, *node);
}

static zm_status parse_unary(Parser *parser, Node **out) {
    const Operator *unary = find_operator(parser, unary_operators);
    if (!unary)
        return parse_simple(parser, out);
    TRY(take_node(parser, unary->kind, out));
    (*out)->op = unary->op;
    TRY(parse_operand(parser, unary->precedence, *out));
    return unary->kind == NODE_NOT ? parser_check_condition(parser, (*out)->first) : ZM_OK;
}

/* An expression whose operators bind more tightly than `precedence`. */
static zm_status parse_above(Parser *parser, int precedence, Node **out) {
    TRY(parser_descend(parser));
    TRY(parse_unary(parser, out));
    const Operator *binary;
    while ((binary = find_operator(parser, binary_operators)) && binary->precedence > precedence)
        TRY(parse_binary(parser, binary, out));
    parser->depth--;
    return ZM_OK;
}

zm_status tree_parse(Tree *tree) {
    tree->used = memory_new(tree->context, tree->name_count, sizeof *tree->used);
    if (!tree->used)
        return ZM_LIMIT;
    Parser parser = {.tree = tree};
    TRY(parser_advance(&parser));
    if (parser.token.kind == TOKEN_END)
        return fail_input(tree->context, "%s is empty: give an expression, such as '%s %% 2 == 0'",
                          tree->option, tree->name_count ? tree->names[0] : "n");
    TRY(parse_above(&parser, 0, &tree->root));
    return parser.token.kind == TOKEN_END ? ZM_OK : unexpected(&parser, "an operator", "");
}
