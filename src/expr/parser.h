/* What the files that parse expressions, statements and names share. */
#ifndef EXPR_PARSER_H
#define EXPR_PARSER_H

#include "lua/lexer.h"

enum { MAX_LOCALS = 200 };

typedef struct Parser {
    Tree *tree;
    Token token;      /* the next to be taken */
    size_t taken_end; /* where the one before it ended */
    int depth;        /* of the parser's recursion */
    int functions;    /* how many enclose this place */
    Place locals[MAX_LOCALS];
    size_t local_count;
} Parser;

static inline bool parser_is_at(const Parser *parser, const char *fixed) {
    return strcmp(parser->token.fixed, fixed) == 0;
}

zm_status parser_advance(Parser *parser);

/* Each takes a token, which must be the one wanted. */
zm_status parser_expect(Parser *parser, const char *fixed);
zm_status parser_expect_name(Parser *parser, Place *name);

/* Counts one more level of recursion. The caller takes it off `depth` again. */
zm_status parser_descend(Parser *parser);

/* Adds the last child of a node, which then ends with the last token taken. */
zm_status parser_adopt(Parser *parser, Node *parent, Node *child);

/* Parse an expression, or several between commas, as the parent's next children. */
zm_status parse_child(Parser *parser, Node *parent);
zm_status parse_children(Parser *parser, Node *parent);

/* A name or a parenthesis, with the fields, indices and calls that follow it. */
zm_status parse_suffixed(Parser *parser, Node **out);

/* From the parameters of a function to its `end`. */
zm_status parse_function(Parser *parser, Node *parent);

/* Refuses a condition that is always a number, and marks one that may be 0. */
zm_status parser_check_condition(const Parser *parser, Node *condition);

/* Gives a name, just taken, its kind. */
zm_status parser_resolve(const Parser *parser, Node *node);

#endif
