/* The bodies of functions. Statements leave no nodes: parsing them finds their expressions, which
 * become the function's children, and the scopes of their variables. Lua checks the rest. */
#include "expr/parser.h"

static zm_status parse_block(Parser *parser, Node *function);

static zm_status declare(Parser *parser) {
    if (parser->local_count == MAX_LOCALS)
        return fail_at(parser->tree, parser->token.place, "there are more than %d variables",
                       MAX_LOCALS);
    return parser_expect_name(parser, &parser->locals[parser->local_count++]);
}

static zm_status skip_attribute(Parser *parser) {
    Place name;
    if (!parser_is_at(parser, "<"))
        return ZM_OK;
    TRY(parser_advance(parser));
    TRY(parser_expect_name(parser, &name));
    return parser_expect(parser, ">");
}

static zm_status declare_list(Parser *parser) {
    for (;;) {
        if (parser_is_at(parser, "..."))
            return parser_advance(parser);
        TRY(declare(parser));
        TRY(skip_attribute(parser));
        if (!parser_is_at(parser, ","))
            return ZM_OK;
        TRY(parser_advance(parser));
    }
}

/* Names, and then values after `=` or `in`, which do not see those names yet. */
static zm_status parse_declaration(Parser *parser, Node *function) {
    size_t outer = parser->local_count;
    TRY(declare_list(parser));
    if (!parser_is_at(parser, "=") && !parser_is_at(parser, "in"))
        return ZM_OK;
    size_t count = parser->local_count - outer;
    Place declared[MAX_LOCALS];
    memcpy(declared, parser->locals + outer, count * sizeof *declared);
    parser->local_count = outer;
    TRY(parser_advance(parser));
    TRY(parse_children(parser, function));
    memcpy(parser->locals + outer, declared, count * sizeof *declared);
    parser->local_count = outer + count;
    return ZM_OK;
}

static zm_status parse_scope(Parser *parser, const char *opener, Node *function) {
    size_t outer = parser->local_count;
    TRY(parser_expect(parser, opener));
    TRY(parse_block(parser, function));
    parser->local_count = outer;
    return ZM_OK;
}

static zm_status parse_do(Parser *parser, Node *function) {
    TRY(parse_scope(parser, "do", function));
    return parser_expect(parser, "end");
}

/* Takes the keyword before the condition too. */
static zm_status parse_condition(Parser *parser, Node *function) {
    TRY(parser_advance(parser));
    TRY(parse_child(parser, function));
    return parser_check_condition(parser, function->last);
}

static zm_status parse_if(Parser *parser, Node *function) {
    do {
        TRY(parse_condition(parser, function));
        TRY(parse_scope(parser, "then", function));
    } while (parser_is_at(parser, "elseif"));
    if (parser_is_at(parser, "else"))
        TRY(parse_scope(parser, "else", function));
    return parser_expect(parser, "end");
}

static zm_status parse_while(Parser *parser, Node *function) {
    TRY(parse_condition(parser, function));
    return parse_do(parser, function);
}

static zm_status parse_repeat(Parser *parser, Node *function) {
    size_t outer = parser->local_count;
    TRY(parser_advance(parser));
    TRY(parse_block(parser, function));
    TRY(parser_is_at(parser, "until") ? parse_condition(parser, function)
                                      : parser_expect(parser, "until"));
    parser->local_count = outer;
    return ZM_OK;
}

/* Lua's `for` cannot count to one of our fractions, such as n / 2, so the limit is rounded towards
 * the start. That is done where the direction is plain from the text. */
static zm_status round_limit(Parser *parser, Node *limit) {
    const Node *step = limit->next;
    bool falls = step && step->kind == NODE_OPERATION && step->op == OP_NEGATE &&
                 step->first->kind == NODE_INTEGER;
    if (step && !falls && step->kind != NODE_INTEGER)
        return ZM_OK;
    Node *inner = tree_new_node(parser->tree, limit->kind, limit->place);
    if (!inner)
        return ZM_LIMIT;
    Node *older = inner->older;
    *inner = *limit;
    inner->older = older;
    inner->next = NULL;
    limit->kind = NODE_OPERATION;
    limit->op = falls ? OP_CEILING : OP_FLOOR;
    limit->first = limit->last = inner;
    return ZM_OK;
}

static zm_status parse_for(Parser *parser, Node *function) {
    size_t outer = parser->local_count;
    Node *before = function->last;
    Token after_name;
    TRY(parser_advance(parser));
    TRY(token_read(parser->tree, parser->token.place.end, &after_name));
    TRY(parse_declaration(parser, function));
    Node *start = before ? before->next : function->first;
    if (strcmp(after_name.fixed, "=") == 0 && start && start->next)
        TRY(round_limit(parser, start->next));
    TRY(parse_do(parser, function));
    parser->local_count = outer;
    return ZM_OK;
}

static zm_status parse_local(Parser *parser, Node *function) {
    TRY(parser_advance(parser));
    if (!parser_is_at(parser, "function"))
        return parse_declaration(parser, function);
    TRY(parser_advance(parser));
    TRY(declare(parser));
    return parse_function(parser, function);
}

static bool is_at_block_end(const Parser *parser) {
    return parser->token.kind == TOKEN_END || parser_is_at(parser, "end") ||
           parser_is_at(parser, "else") || parser_is_at(parser, "elseif") ||
           parser_is_at(parser, "until");
}

static zm_status parse_return(Parser *parser, Node *function) {
    TRY(parser_advance(parser));
    return is_at_block_end(parser) || parser_is_at(parser, ";") ? ZM_OK
                                                                : parse_children(parser, function);
}

static zm_status parse_jump(Parser *parser, Node *function) {
    (void)function;
    Place name;
    bool is_label = parser_is_at(parser, "::"), has_name = is_label || parser_is_at(parser, "goto");
    TRY(parser_advance(parser));
    if (has_name)
        TRY(parser_expect_name(parser, &name));
    return is_label ? parser_expect(parser, "::") : ZM_OK;
}

static zm_status refuse_global_function(Parser *parser, Node *function) {
    (void)function;
    return fail_at(parser->tree, parser->token.place, "write 'local function' here");
}

static zm_status parse_call_or_assignment(Parser *parser, Node *function) {
    for (;;) {
        Node *target;
        TRY(parse_suffixed(parser, &target));
        TRY(parser_adopt(parser, function, target));
        if (target->kind == NODE_GLOBAL)
            return fail_at(parser->tree, target->place, "declare this variable with 'local'");
        bool assigns = parser_is_at(parser, "=");
        if (!assigns && !parser_is_at(parser, ","))
            return ZM_OK;
        TRY(parser_advance(parser));
        if (assigns)
            return parse_children(parser, function);
    }
}

static zm_status parse_statement(Parser *parser, Node *function) {
    static const struct {
        const char *opener;
        zm_status (*parse)(Parser *parser, Node *function);
    } statements[] = {{"if", parse_if},         {"while", parse_while},
                      {"do", parse_do},         {"for", parse_for},
                      {"repeat", parse_repeat}, {"local", parse_local},
                      {"return", parse_return}, {"function", refuse_global_function},
                      {"break", parse_jump},    {"goto", parse_jump},
                      {"::", parse_jump},       {";", parse_jump}};
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        if (parser_is_at(parser, statements[i].opener))
            return statements[i].parse(parser, function);
    return parse_call_or_assignment(parser, function);
}

static zm_status parse_block(Parser *parser, Node *function) {
    TRY(parser_descend(parser));
    while (!is_at_block_end(parser))
        TRY(parse_statement(parser, function));
    parser->depth--;
    return ZM_OK;
}

zm_status parse_function(Parser *parser, Node *parent) {
    size_t outer = parser->local_count;
    parser->functions++;
    TRY(parser_expect(parser, "("));
    if (!parser_is_at(parser, ")"))
        TRY(declare_list(parser));
    TRY(parse_scope(parser, ")", parent));
    TRY(parser_expect(parser, "end"));
    parent->place.end = parser->taken_end;
    parser->functions--;
    parser->local_count = outer;
    return ZM_OK;
}
