/* Makes an expression's tree from Lua's syntax tree, and refuses the slips that can be seen there.
 * Statements leave no nodes: the values in them become their function's children. */
#include "base/memory.h"
#include "expr/names.h"
#include "expr/real.h"

typedef struct Builder {
    Tree *tree;
    int functions; /* how many enclose this place */
} Builder;

static Node *new_node(Tree *tree, Node node) {
    Node *made = memory_new(tree->context, 1, sizeof *made);
    if (made) {
        *made = node;
        made->older = tree->newest;
        tree->newest = made;
    }
    return made;
}

static zm_status read_numeral(const Tree *tree, Node *node) {
    Place place = node->place;
    Real real;
    Wide number = 0;
    TRY(real_try_room(tree->context));
    real_init(&real);
    RealFault fault = real_parse(&real, tree->source + place.start, place.end - place.start);
    node->kind = !fault && real_to_wide(&real, 63, &number) ? NODE_INTEGER : NODE_NUMERAL;
    node->number = (int64_t)number;
    real_clear(&real);
    if (fault == REAL_TOO_LARGE)
        return fail_at(tree, place, "this number is too large");
    if (fault)
        return fail_at(tree, place, "'%.*s' is not a number (a product needs its *, as in 2*n)",
                       TEXT_AT(tree, place));
    return ZM_OK;
}

static NodeKind string_kind(const Tree *tree, Place place) {
    for (size_t i = place.start; i < place.end; i++)
        if (is_one_of(tree->source[i], "\\\n\r"))
            return NODE_OTHER;
    return tree->source[place.start] == '[' ? NODE_OTHER : NODE_WORD;
}

static NodeKind table_kind(const Syntax *table) {
    bool is_list = table->first, is_map = table->first;
    for (const Syntax *field = table->first; field; field = field->next) {
        is_list &= field->kind != SYNTAX_PAIR;
        is_map &= field->kind == SYNTAX_PAIR && field->first->kind != SYNTAX_NAME;
    }
    return is_list ? NODE_LIST : is_map ? NODE_MAP : NODE_OTHER;
}

static void read_operator(const Syntax *syntax, Node *node) {
    static const char *const signs[OP_TOTAL] = {
        [OP_ADD] = "+",      [OP_SUBTRACT] = "-",      [OP_MULTIPLY] = "*",
        [OP_DIVIDE] = "/",   [OP_FLOOR_DIVIDE] = "//", [OP_MODULO] = "%",
        [OP_POWER] = "^",    [OP_BIT_AND] = "&",       [OP_BIT_OR] = "|",
        [OP_XOR] = "~",      [OP_SHIFT_LEFT] = "<<",   [OP_SHIFT_RIGHT] = ">>",
        [OP_EQUAL] = "==",   [OP_UNEQUAL] = "~=",      [OP_LESS] = "<",
        [OP_AT_MOST] = "<=", [OP_GREATER] = ">",       [OP_AT_LEAST] = ">=",
        [OP_NEGATE] = "-",   [OP_BIT_NOT] = "~"};
    Token sign = syntax->sign;
    node->kind = token_is(sign, "not") ? NODE_NOT : token_is(sign, "#") ? NODE_LENGTH : NODE_OTHER;
    for (Operation op = 0; op < OP_TOTAL; op++)
        if (signs[op] && token_is(sign, signs[op]) &&
            is_unary(op) == (syntax->kind == SYNTAX_UNARY)) {
            node->kind = NODE_OPERATION;
            node->op = op;
        }
}

static zm_status set_kind(const Tree *tree, const Syntax *syntax, Node *node) {
    static const NodeKind kinds[SYNTAX_NAME] = {
        [SYNTAX_NIL] = NODE_NIL,     [SYNTAX_TRUE] = NODE_TRUTH, [SYNTAX_FALSE] = NODE_TRUTH,
        [SYNTAX_GROUP] = NODE_GROUP, [SYNTAX_AND] = NODE_AND,    [SYNTAX_OR] = NODE_OR,
        [SYNTAX_INDEX] = NODE_INDEX, [SYNTAX_CALL] = NODE_CALL};
    if (syntax->kind == SYNTAX_VARIABLE)
        return resolve_name(tree, syntax, node);
    if (syntax->kind == SYNTAX_NUMERAL)
        return read_numeral(tree, node);
    node->number = syntax->kind == SYNTAX_TRUE;
    node->kind = syntax->kind == SYNTAX_STRING  ? string_kind(tree, node->place)
                 : syntax->kind == SYNTAX_TABLE ? table_kind(syntax)
                                                : kinds[syntax->kind];
    if (syntax->kind == SYNTAX_UNARY || syntax->kind == SYNTAX_BINARY)
        read_operator(syntax, node);
    return ZM_OK;
}

/* Refuses a condition that is always a number, and marks one that may be 0. */
static zm_status check_condition(const Builder *builder, Node *condition) {
    const Tree *tree = builder->tree;
    if (node_is_number(tree, condition))
        return fail_at(tree, condition->place,
                       "this is a number, and in Lua even 0 counts as true: compare it, as in "
                       "%.*s ~= 0",
                       TEXT_AT(tree, condition->place));
    condition->refuses_zero = !builder->functions && !node_is_truth(tree, condition);
    return ZM_OK;
}

static const Node *without_minus(const Node *node) {
    return node->kind == NODE_OPERATION && node->op == OP_NEGATE ? node->first : node;
}

static zm_status check_left_operand(const Tree *tree, const Node *node, Place sign) {
    const Node *left = node->first;
    NodeKind base = without_minus(node_ungrouped(left))->kind;
    /* Contest programmers mean xor by ^, so it is a power only where that is plain. */
    if (node->op == OP_POWER && base != NODE_INTEGER && base != NODE_NUMERAL)
        return fail_at(tree, sign,
                       "^ is a power in Lua, and is taken only after a number, as in 2^n: write "
                       "xor(a, b) for xor, or pow(a, b) for a power");
    if (is_ordering(node->op) && left->kind == NODE_OPERATION && gives_truth(left->op))
        return fail_at(tree, sign, "comparisons do not chain: write a < b and b < c");
    return ZM_OK;
}

/* Checks the node's last child, which was just made from `child`, a value within `syntax`. */
static zm_status check_child(const Builder *builder, const Syntax *syntax, const Syntax *child,
                             Node *node) {
    const Tree *tree = builder->tree;
    Node *last = node->last;
    switch (syntax->kind) {
    case SYNTAX_IF:
    case SYNTAX_WHILE:
    case SYNTAX_REPEAT:
        return check_condition(builder, last);
    case SYNTAX_UNARY:
        return node->kind == NODE_NOT ? check_condition(builder, last) : ZM_OK;
    case SYNTAX_AND:
    case SYNTAX_OR:
        return child->next && (node->kind == NODE_AND || node_is_number(tree, last))
                   ? check_condition(builder, last)
                   : ZM_OK;
    case SYNTAX_BINARY:
        return child->next ? check_left_operand(tree, node, syntax->sign.place) : ZM_OK;
    case SYNTAX_INDEX:
        last->is_key = !child->next;
        return ZM_OK;
    case SYNTAX_BLOCK:
    case SYNTAX_TARGETS:
        if (last->kind == NODE_GLOBAL)
            return fail_at(tree, last->place, "declare this variable with 'local'");
        return ZM_OK;
    default:
        return ZM_OK;
    }
}

static bool mentions(const Node *node, int64_t name) {
    for (const Node *child = node->first; child; child = child->next)
        if (mentions(child, name))
            return true;
    return node->kind == NODE_NAME && node->number == name;
}

/* `plies and plies > 3` asks whether there is a value, which 0 is. With && it does not. */
static void allow_tests_for_nil(const Tree *tree, const Node *conjunction) {
    for (Node *left = conjunction->first; left != conjunction->last; left = left->next)
        if (left->kind == NODE_NAME && mentions(left->next, left->number) &&
            place_spells(tree->source, token_at(tree->source, left->place.end).place, "and"))
            left->refuses_zero = false;
}

/* Lua's `for` cannot count to one of our fractions, such as n / 2, so the limit is rounded towards
 * the start. That is done where the direction is plain from the text. */
static zm_status round_limit(Tree *tree, Node *limit) {
    const Node *step = limit->next;
    if (step && without_minus(step)->kind != NODE_INTEGER)
        return ZM_OK;
    Node *inner = new_node(tree, *limit);
    if (!inner)
        return ZM_LIMIT;
    inner->next = NULL;
    limit->kind = NODE_OPERATION;
    limit->op = step && step->kind != NODE_INTEGER ? OP_CEILING : OP_FLOOR;
    limit->first = limit->last = inner;
    return ZM_OK;
}

static zm_status add_value(Builder *builder, const Syntax *syntax, Node *parent);

/* Gives the node a child for each value within `syntax`. */
static zm_status add_children(Builder *builder, const Syntax *syntax, Node *node) {
    Node *second = NULL;
    size_t values = 0;
    for (const Syntax *child = syntax->first; child; child = child->next) {
        if (syntax_is_value(child)) {
            TRY(add_value(builder, child, node));
            TRY(check_child(builder, syntax, child, node));
            second = ++values == 2 ? node->last : second;
            continue;
        }
        if (syntax->kind == SYNTAX_FOR && second)
            TRY(round_limit(builder->tree, second));
        TRY(add_children(builder, child, node));
    }
    return ZM_OK;
}

static zm_status add_value(Builder *builder, const Syntax *syntax, Node *parent) {
    Node *node = new_node(builder->tree, (Node){.place = syntax->place});
    if (!node)
        return ZM_LIMIT;
    *(parent->last ? &parent->last->next : &parent->first) = node;
    parent->last = node;
    TRY(set_kind(builder->tree, syntax, node));
    builder->functions += syntax->kind == SYNTAX_FUNCTION;
    TRY(add_children(builder, syntax, node));
    builder->functions -= syntax->kind == SYNTAX_FUNCTION;
    if (node->kind == NODE_AND)
        allow_tests_for_nil(builder->tree, node);
    return ZM_OK;
}

zm_status tree_parse(Tree *tree) {
    tree->used = memory_new(tree->context, tree->name_count, sizeof *tree->used);
    if (!tree->used)
        return ZM_LIMIT;
    if (token_at(tree->source, 0).kind == TOKEN_END)
        return fail_input(tree->context, "%s is empty: give an expression, such as '%s %% 2 == 0'",
                          tree->option, tree->name_count ? tree->names[0] : "n");
    SyntaxTree syntax;
    Node holder = {0};
    zm_status status = syntax_parse(tree->context, tree->source, &syntax);
    if (status == ZM_OK)
        status = add_value(&(Builder){.tree = tree}, syntax.root, &holder);
    else if (status == ZM_BAD_INPUT)
        tree_say(tree, syntax.fault, "%s", tree->context->error.message);
    syntax_free(&syntax);
    tree->root = holder.first;
    return status;
}
