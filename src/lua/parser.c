/* Recursive descent over the grammar in section 9 of Lua's manual. Operators are parsed by
 * precedence climbing. */
#include "lua/parser.h"

#include "base/memory.h"

enum { MAX_DEPTH = 100, MAX_LOCALS = 200 };
enum { CONCATENATION_PRECEDENCE = 8, UNARY_PRECEDENCE = 11, POWER_PRECEDENCE = 12 };

typedef struct Parser {
    SyntaxTree *tree;
    Token token;      /* the next to be taken */
    size_t taken_end; /* where the one before it ended */
    int depth;        /* of the parser's recursion */
    int functions;    /* how many enclose this place; a file is one */
    bool is_file;
    const Syntax *scope;
} Parser;

#define fail_here(parser, ...)                                                                     \
    ((parser)->tree->fault = (parser)->token.place,                                                \
     fail_input((parser)->tree->context, __VA_ARGS__))

static bool is_at(const Parser *parser, const char *fixed) {
    return token_is(parser->token, fixed);
}

static bool is_before(const Parser *parser, const char *fixed) {
    return token_is(token_at(parser->tree->source, parser->token.place.end), fixed);
}

static zm_status advance(Parser *parser) {
    SyntaxTree *tree = parser->tree;
    parser->taken_end = parser->token.place.end;
    parser->token = token_at(tree->source, parser->taken_end);
    if (parser->token.kind != TOKEN_FAULT)
        return ZM_OK;
    token_say_fault(tree->context, tree->source, parser->token);
    tree->fault = parser->token.place;
    return ZM_BAD_INPUT;
}

static void say_unexpected(const Parser *parser, const char *wanted, const char *quote) {
    Context *context = parser->tree->context;
    const char *source = parser->tree->source;
    Place place = parser->tree->fault = parser->token.place;
    if (parser->token.kind == TOKEN_END)
        context_say(context, "it ends too early: %s%s%s is missing", quote, wanted, quote);
    else if (is_at(parser, "="))
        context_say(context, "'=' assigns: to compare, write ==");
    else if (place_spells(source, place, "xor"))
        context_say(context, "xor is a function: write xor(a, b)");
    else if (place_spells(source, place, "mod"))
        context_say(context, "Lua has no mod: write %%");
    else
        context_say(context, "%s%s%s should stand here, not '%.*s'", quote, wanted, quote,
                    place_length(place), source + place.start);
}
#define unexpected(...) (say_unexpected(__VA_ARGS__), (zm_status)ZM_BAD_INPUT)

static zm_status expect(Parser *parser, const char *fixed) {
    return is_at(parser, fixed) ? advance(parser) : unexpected(parser, fixed, "'");
}

static zm_status check_depth(const Parser *parser, int depth) {
    if (depth > MAX_DEPTH)
        return fail_here(parser, "it nests more than %d levels deep", MAX_DEPTH);
    return ZM_OK;
}

/* Makes a node that starts at the next token. */
static zm_status new_node(Parser *parser, SyntaxKind kind, Syntax **out) {
    SyntaxTree *tree = parser->tree;
    if (!(*out = memory_new(tree->context, 1, sizeof **out)))
        return ZM_LIMIT;
    **out = (Syntax){
        .kind = kind, .place = parser->token.place, .scope = parser->scope, .older = tree->newest};
    (*out)->number = tree->newest ? tree->newest->number + 1 : 0;
    tree->newest = *out;
    return ZM_OK;
}

/* The same, and takes that token. */
static zm_status take_node(Parser *parser, SyntaxKind kind, Syntax **out) {
    TRY(new_node(parser, kind, out));
    return advance(parser);
}

/* Adds a node's last child, which ends with the last token taken. Only values count towards the
 * depth, since the parser's own recursion bounds the rest. */
static zm_status adopt(Parser *parser, Syntax *parent, Syntax *child) {
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->place.end = child->place.end = parser->taken_end;
    int depth = child->depth + syntax_is_value(parent);
    parent->depth = depth > parent->depth ? depth : parent->depth;
    return check_depth(parser, parent->depth);
}

/* Replaces a node by a new one, whose first child it is. */
static zm_status wrap_node(Parser *parser, SyntaxKind kind, Syntax **node) {
    Syntax *child = *node;
    TRY(new_node(parser, kind, node));
    (*node)->place.start = child->place.start;
    return adopt(parser, *node, child);
}

/* Each parse_ function makes a node. Each add_ function gives a node more children. */
typedef zm_status Parse(Parser *parser, Syntax **out);
static Parse parse_expression, parse_block;

static zm_status add(Parser *parser, Syntax *parent, Parse *parse) {
    Syntax *child;
    TRY(parse(parser, &child));
    return adopt(parser, parent, child);
}

/* One or more, between commas. */
static zm_status add_list(Parser *parser, Syntax *parent, Parse *parse) {
    TRY(add(parser, parent, parse));
    while (is_at(parser, ",")) {
        TRY(advance(parser));
        TRY(add(parser, parent, parse));
    }
    return ZM_OK;
}

static zm_status add_between(Parser *parser, Syntax *parent, const char *opener, Parse *parse,
                             const char *closer) {
    TRY(expect(parser, opener));
    TRY(add(parser, parent, parse));
    return expect(parser, closer);
}

static zm_status parse_name(Parser *parser, Syntax **out) {
    return parser->token.kind == TOKEN_NAME ? take_node(parser, SYNTAX_NAME, out)
                                            : unexpected(parser, "a name", "");
}

/* The ... of a function counts as a name. */
static zm_status parse_new_name(Parser *parser, Syntax **out) {
    return is_at(parser, "...") ? take_node(parser, SYNTAX_NAME, out) : parse_name(parser, out);
}

/* An attribute such as <const> is passed over. */
static zm_status add_new_names(Parser *parser, Syntax *parent) {
    for (;;) {
        Syntax *attribute;
        TRY(add(parser, parent, parse_new_name));
        if (is_at(parser, "<")) {
            TRY(advance(parser));
            TRY(parse_name(parser, &attribute));
            TRY(expect(parser, ">"));
        }
        if (!is_at(parser, ","))
            return ZM_OK;
        TRY(advance(parser));
    }
}

/* Brings the names among a node's children into scope. */
static zm_status declare(Parser *parser, Syntax *parent) {
    for (Syntax *name = parent->first; name && name->kind == SYNTAX_NAME; name = name->next) {
        name->scope = parser->scope;
        name->scope_size = parser->scope ? parser->scope->scope_size + 1 : 1;
        parser->scope = name;
        if (name->scope_size > MAX_LOCALS) {
            parser->tree->fault = name->place;
            return fail_input(parser->tree->context, "there are more than %d variables",
                              MAX_LOCALS);
        }
    }
    return ZM_OK;
}

/* A block whose locals end with it. */
static zm_status parse_scope(Parser *parser, Syntax **out) {
    const Syntax *outer = parser->scope;
    TRY(parse_block(parser, out));
    parser->scope = outer;
    return ZM_OK;
}

/* From the parameters to `end`. */
static zm_status parse_function(Parser *parser, Syntax **out) {
    const Syntax *outer = parser->scope;
    parser->functions++;
    TRY(new_node(parser, SYNTAX_FUNCTION, out));
    (*out)->sign = parser->token;
    TRY(expect(parser, "("));
    if (!is_at(parser, ")"))
        TRY(add_new_names(parser, *out));
    TRY(declare(parser, *out));
    TRY(add_between(parser, *out, ")", parse_block, "end"));
    parser->functions--;
    parser->scope = outer;
    return ZM_OK;
}

static zm_status parse_table_field(Parser *parser, Syntax **out) {
    bool is_named = parser->token.kind == TOKEN_NAME && is_before(parser, "=");
    if (!is_named && !is_at(parser, "["))
        return parse_expression(parser, out);
    TRY(new_node(parser, SYNTAX_PAIR, out));
    TRY(is_named ? add(parser, *out, parse_name)
                 : add_between(parser, *out, "[", parse_expression, "]"));
    TRY(expect(parser, "="));
    return add(parser, *out, parse_expression);
}

static zm_status parse_table_or_string(Parser *parser, Syntax **out) {
    if (parser->token.kind == TOKEN_STRING)
        return take_node(parser, SYNTAX_STRING, out);
    TRY(take_node(parser, SYNTAX_TABLE, out));
    while (!is_at(parser, "}")) {
        TRY(add(parser, *out, parse_table_field));
        if (!is_at(parser, ",") && !is_at(parser, ";"))
            break;
        TRY(advance(parser));
    }
    return expect(parser, "}");
}

static bool is_at_table_or_string(const Parser *parser) {
    return parser->token.kind == TOKEN_STRING || is_at(parser, "{");
}

static zm_status add_arguments(Parser *parser, Syntax *call) {
    if (is_at_table_or_string(parser))
        return add(parser, call, parse_table_or_string);
    TRY(expect(parser, "("));
    if (!is_at(parser, ")"))
        TRY(add_list(parser, call, parse_expression));
    return expect(parser, ")");
}

static zm_status parse_primary(Parser *parser, Syntax **out) {
    if (parser->token.kind == TOKEN_NAME)
        return take_node(parser, SYNTAX_VARIABLE, out);
    if (!is_at(parser, "("))
        return unexpected(parser, "a value", "");
    TRY(new_node(parser, SYNTAX_GROUP, out));
    return add_between(parser, *out, "(", parse_expression, ")");
}

/* A name or a parenthesis, with the fields, indices and calls that follow it. */
static zm_status parse_suffixed(Parser *parser, Syntax **out) {
    TRY(parse_primary(parser, out));
    for (;;) {
        if (is_at(parser, "[")) {
            TRY(wrap_node(parser, SYNTAX_INDEX, out));
            TRY(add_between(parser, *out, "[", parse_expression, "]"));
        } else if (is_at(parser, ".") || is_at(parser, ":")) {
            TRY(wrap_node(parser, is_at(parser, ".") ? SYNTAX_INDEX : SYNTAX_METHOD, out));
            TRY(advance(parser));
            TRY(add(parser, *out, parse_name));
            if ((*out)->kind == SYNTAX_METHOD)
                TRY(add_arguments(parser, *out));
        } else if (is_at(parser, "(") || is_at_table_or_string(parser)) {
            TRY(wrap_node(parser, SYNTAX_CALL, out));
            TRY(add_arguments(parser, *out));
        } else {
            return ZM_OK;
        }
    }
}

static zm_status parse_simple(Parser *parser, Syntax **out) {
    static const char *const literals[] = {[SYNTAX_NIL] = "nil",
                                           [SYNTAX_TRUE] = "true",
                                           [SYNTAX_FALSE] = "false",
                                           [SYNTAX_VARARG] = "..."};
    for (SyntaxKind kind = 0; kind < COUNT_OF(literals); kind++)
        if (is_at(parser, literals[kind]) && (kind != SYNTAX_VARARG || parser->functions))
            return take_node(parser, kind, out);
    if (parser->token.kind == TOKEN_NUMERAL)
        return take_node(parser, SYNTAX_NUMERAL, out);
    if (is_at_table_or_string(parser))
        return parse_table_or_string(parser, out);
    if (!is_at(parser, "function"))
        return parse_suffixed(parser, out);
    size_t start = parser->token.place.start;
    TRY(advance(parser));
    TRY(parse_function(parser, out));
    (*out)->place.start = start;
    return ZM_OK;
}

/* Of the next token as a binary operator, or 0. */
static int binary_precedence(const Parser *parser) {
    static const char *const levels[][7] = {{0},
                                            {"or"},
                                            {"and"},
                                            {"==", "~=", "<", "<=", ">", ">="},
                                            {"|"},
                                            {"~"},
                                            {"&"},
                                            {"<<", ">>"},
                                            {".."},
                                            {"+", "-"},
                                            {"*", "/", "//", "%"},
                                            {0},
                                            {"^"}};
    for (int level = 0; level <= POWER_PRECEDENCE; level++)
        for (const char *const *sign = levels[level]; *sign; sign++)
            if (is_at(parser, *sign))
                return level;
    return 0;
}

static zm_status parse_above(Parser *parser, int precedence, Syntax **out);

/* Takes an operator, and the operand after it. */
static zm_status add_operand(Parser *parser, Syntax *parent, int precedence) {
    Syntax *operand;
    parent->sign = parser->token;
    TRY(advance(parser));
    TRY(parse_above(parser, precedence, &operand));
    return adopt(parser, parent, operand);
}

/* An expression whose operators bind more tightly than `precedence`. */
static zm_status parse_above(Parser *parser, int precedence, Syntax **out) {
    TRY(check_depth(parser, ++parser->depth));
    if (is_at(parser, "not") || is_at(parser, "#") || is_at(parser, "-") || is_at(parser, "~")) {
        TRY(new_node(parser, SYNTAX_UNARY, out));
        TRY(add_operand(parser, *out, UNARY_PRECEDENCE));
    } else {
        TRY(parse_simple(parser, out));
    }
    for (int level; (level = binary_precedence(parser)) > precedence;) {
        SyntaxKind kind = is_at(parser, "and")  ? SYNTAX_AND
                          : is_at(parser, "or") ? SYNTAX_OR
                                                : SYNTAX_BINARY;
        bool binds_right = level == POWER_PRECEDENCE || level == CONCATENATION_PRECEDENCE;
        if (kind == SYNTAX_BINARY || kind != (*out)->kind)
            TRY(wrap_node(parser, kind, out));
        TRY(add_operand(parser, *out, level - binds_right));
    }
    parser->depth--;
    return ZM_OK;
}

static zm_status parse_expression(Parser *parser, Syntax **out) {
    return parse_above(parser, 0, out);
}

static bool is_at_block_end(const Parser *parser) {
    return parser->token.kind == TOKEN_END || is_at(parser, "end") || is_at(parser, "else") ||
           is_at(parser, "elseif") || is_at(parser, "until");
}

/* Each of the statements below has had its keyword taken. */
static zm_status add_if(Parser *parser, Syntax *statement) {
    for (;;) {
        TRY(add(parser, statement, parse_expression));
        TRY(expect(parser, "then"));
        TRY(add(parser, statement, parse_scope));
        if (!is_at(parser, "elseif"))
            break;
        TRY(advance(parser));
    }
    return is_at(parser, "else") ? add_between(parser, statement, "else", parse_scope, "end")
                                 : expect(parser, "end");
}

static zm_status add_while(Parser *parser, Syntax *statement) {
    TRY(add(parser, statement, parse_expression));
    return add_between(parser, statement, "do", parse_scope, "end");
}

static zm_status add_do(Parser *parser, Syntax *statement) {
    TRY(add(parser, statement, parse_scope));
    return expect(parser, "end");
}

/* The condition sees the block's locals. */
static zm_status add_repeat(Parser *parser, Syntax *statement) {
    const Syntax *outer = parser->scope;
    TRY(add(parser, statement, parse_block));
    TRY(expect(parser, "until"));
    TRY(add(parser, statement, parse_expression));
    parser->scope = outer;
    return ZM_OK;
}

/* Names, and then values after `=` or `in`, which do not see those names yet. */
static zm_status add_declaration(Parser *parser, Syntax *statement) {
    TRY(add_new_names(parser, statement));
    if (is_at(parser, "=") || is_at(parser, "in")) {
        TRY(advance(parser));
        TRY(add_list(parser, statement, parse_expression));
    }
    return declare(parser, statement);
}

static zm_status add_for(Parser *parser, Syntax *statement) {
    const Syntax *outer = parser->scope;
    statement->kind = is_before(parser, "=") ? SYNTAX_FOR : SYNTAX_FOR_IN;
    TRY(add_declaration(parser, statement));
    TRY(add_between(parser, statement, "do", parse_block, "end"));
    parser->scope = outer;
    return ZM_OK;
}

static zm_status add_local(Parser *parser, Syntax *statement) {
    if (!is_at(parser, "function"))
        return add_declaration(parser, statement);
    statement->kind = SYNTAX_LOCAL_FUNCTION;
    TRY(advance(parser));
    TRY(add(parser, statement, parse_name));
    TRY(declare(parser, statement));
    return add(parser, statement, parse_function);
}

static zm_status add_return(Parser *parser, Syntax *statement) {
    return is_at_block_end(parser) || is_at(parser, ";")
               ? ZM_OK
               : add_list(parser, statement, parse_expression);
}

static zm_status add_label(Parser *parser, Syntax *statement) {
    TRY(add(parser, statement, parse_name));
    return statement->kind == SYNTAX_LABEL ? expect(parser, "::") : ZM_OK;
}

static zm_status parse_call_or_assignment(Parser *parser, Syntax **out) {
    TRY(parse_suffixed(parser, out));
    if (!is_at(parser, "=") && !is_at(parser, ","))
        return ZM_OK;
    TRY(wrap_node(parser, SYNTAX_TARGETS, out));
    if (is_at(parser, ",")) {
        TRY(advance(parser));
        TRY(add_list(parser, *out, parse_suffixed));
    }
    TRY(wrap_node(parser, SYNTAX_ASSIGN, out));
    TRY(expect(parser, "="));
    return add_list(parser, *out, parse_expression);
}

static zm_status parse_function_statement(Parser *parser, Syntax **out) {
    if (!parser->is_file)
        return fail_here(parser, "write 'local function' here");
    Token keyword = parser->token;
    TRY(advance(parser));
    TRY(parse_name(parser, out));
    (*out)->kind = SYNTAX_VARIABLE;
    while (is_at(parser, ".") || is_at(parser, ":")) {
        TRY(wrap_node(parser, SYNTAX_INDEX, out));
        TRY(advance(parser));
        TRY(add(parser, *out, parse_name));
    }
    TRY(wrap_node(parser, SYNTAX_TARGETS, out));
    TRY(wrap_node(parser, SYNTAX_ASSIGN, out));
    TRY(add(parser, *out, parse_function));
    (*out)->place.start = keyword.place.start;
    (*out)->last->sign = keyword;
    return ZM_OK;
}

static zm_status parse_statement(Parser *parser, Syntax **out) {
    static const struct {
        const char *opener;
        SyntaxKind kind;
        zm_status (*add_rest)(Parser *parser, Syntax *statement);
    } statements[] = {{"if", SYNTAX_IF, add_if},
                      {"while", SYNTAX_WHILE, add_while},
                      {"do", SYNTAX_DO, add_do},
                      {"for", SYNTAX_FOR, add_for},
                      {"repeat", SYNTAX_REPEAT, add_repeat},
                      {"local", SYNTAX_LOCAL, add_local},
                      {"return", SYNTAX_RETURN, add_return},
                      {"goto", SYNTAX_GOTO, add_label},
                      {"::", SYNTAX_LABEL, add_label},
                      {"break", SYNTAX_BREAK, NULL},
                      {";", SYNTAX_EMPTY, NULL}};
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        if (is_at(parser, statements[i].opener)) {
            TRY(take_node(parser, statements[i].kind, out));
            return statements[i].add_rest ? statements[i].add_rest(parser, *out) : ZM_OK;
        }
    return (is_at(parser, "function") ? parse_function_statement : parse_call_or_assignment)(parser,
                                                                                             out);
}

static zm_status parse_block(Parser *parser, Syntax **out) {
    TRY(check_depth(parser, ++parser->depth));
    TRY(new_node(parser, SYNTAX_BLOCK, out));
    if (is_at_block_end(parser))
        (*out)->place.start = parser->taken_end;
    while (!is_at_block_end(parser))
        TRY(add(parser, *out, parse_statement));
    parser->depth--;
    return ZM_OK;
}

static zm_status parse_all(Context *context, const char *source, bool is_file, SyntaxTree *out) {
    *out = (SyntaxTree){.context = context, .source = source};
    Parser parser = {.tree = out, .functions = is_file, .is_file = is_file};
    TRY(advance(&parser));
    TRY((is_file ? parse_block : parse_expression)(&parser, &out->root));
    out->root->place.end = parser.taken_end;
    if (parser.token.kind != TOKEN_END)
        return unexpected(&parser, is_file ? "a statement" : "an operator", "");
    return ZM_OK;
}

zm_status syntax_parse(Context *context, const char *source, SyntaxTree *out) {
    return parse_all(context, source, false, out);
}

zm_status syntax_parse_file(Context *context, const char *source, SyntaxTree *out) {
    return parse_all(context, source, true, out);
}

void syntax_free(SyntaxTree *tree) {
    while (tree->newest) {
        Syntax *node = tree->newest;
        tree->newest = node->older;
        memory_free(tree->context, node);
    }
}

bool syntax_sees_local(const char *source, const Syntax *variable, const char *name) {
    for (const Syntax *local = variable->scope; local; local = local->scope)
        if (place_spells(source, local->place, name))
            return true;
    return false;
}
