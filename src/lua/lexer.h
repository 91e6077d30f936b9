/* Lua's tokens, and the signs that C has for four of them: != && || ! */
#ifndef EXPR_LEXER_H
#define EXPR_LEXER_H

#include "expr/tree.h"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMERAL,
    TOKEN_STRING,
    TOKEN_FIXED /* a keyword or a sign */
} TokenKind;

typedef struct Token {
    TokenKind kind;
    Place place;
    const char *fixed; /* as Lua spells it; "" for the other kinds */
} Token;

/* Reads the first token from `offset` on. */
zm_status token_read(const Tree *tree, size_t offset, Token *out);

#endif
